"""The forms in which a Star Wars ship is edited."""

from rules.importing.editing import Forms, Roster

_SHIP = {
    "Name and class": {
        "name": "Name",
        "ship_class": "Class",
        "size": "Size",
        "max_speed": "Maximum speed",
    },
    "Defenses": {
        "defense": "Defense, without speed",
        "armor": "Armor bonus within Defense",
        "shields": "Shield points",
        "hull": "Hull points",
        "dr": "Damage reduction (DR)",
    },
    "Crew and drive": {
        "crew": "Crew size",
        "passengers": "Passengers",
        "crew_bonus": "Crew quality, from +0 to +12",
        "hyperdrive": "Hyperdrive",
        "astromech": "Astromech",
    },
}
_WEAPON = {
    "Attack": {
        "name": "Name",
        "arcs": "Fire arcs, or “turret”",
        "attack": "Attack bonus, without speed",
        "crew_bonus": "The crew's part of that bonus",
        "damage": "Damage, such as 4d10x2",
    },
    "Ranges": {
        "ranges.point_blank": "Point blank modifier (empty for n/a)",
        "ranges.short": "Short range modifier (empty for n/a)",
        "ranges.medium": "Medium range modifier (empty for n/a)",
        "ranges.long": "Long range modifier (empty for n/a)",
    },
    "Kind and shots": {"kind": "Kind", "ammunition": "Shots (empty for no limit)"},
}

FORMS = Forms(
    _SHIP, {"weapons": Roster("weapon", _WEAPON, start={"ranges": {"point_blank": 0, "short": 0}})}
)
