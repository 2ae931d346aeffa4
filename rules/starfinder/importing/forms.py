"""The forms in which a Starfinder ship is edited."""

from rules.importing.editing import Forms, Roster
from rules.starfinder.design import Arc, Skill

_SHIP = {
    "Name and frame": {
        "name": "Name",
        "tier": "Tier",
        "size": "Size",
        "frame": "Frame",
        "complement": "Complement",
    },
    "Speed": {
        "speed": "Speed",
        "maneuverability": "Maneuverability",
        "piloting_modifier": "Modifier to Piloting",
    },
    "AC and TL": {
        "ac": "AC",
        "tl": "TL",
        "pilot_ranks": "Ranks in Piloting within AC and TL",
        "countermeasures": "Countermeasures within TL",
    },
    "Hull": {
        "hp": "Hull Points (HP)",
        "dt": "Damage Threshold (DT)",
        "ct": "Critical Threshold (CT)",
        "fortified_hull": "Fortified hull's bonus within CT",
        "fortification": "Reinforced bulkheads, in percent",
    },
    "Shields": {f"shields.{arc}": f"{arc.title()} Shield Points" for arc in Arc},
    "Deflector": {
        "deflector.value": "Defense value (DV)",
        "deflector.ac": "Deflector's bonus within AC",
        "deflector.tl": "Deflector's bonus within TL",
    },
    "Ablative armor": {f"ablative_armor.{arc}": f"{arc.title()} ablative armor" for arc in Arc},
    "Computer and sensors": {
        "computer_bonus": "Computer's bonus",
        "computer_nodes": "Computer's nodes",
        "anti_hacking": "Anti-hacking systems",
        "sensor_range": "Sensor range in hexes",
        "sensor_modifier": "Sensor modifier",
    },
    "Power and bays": {"pcu": "Power core (PCU)", "bays": "Expansion bays, one on each line"},
    "Against boarders": {
        "security": "Security's bonus to Boarding Resistance",
        "antipersonnel": "Antipersonnel weapon's bonus",
    },
}
_WEAPON = {
    "Attack": {
        "name": "Name",
        "mount": "Arc",
        "damage": "Damage, such as 4d8",
        "range": "Range increment in hexes",
        "weapon_class": "Class",
    },
    "Tracking and shots": {
        "tracking": "Tracking",
        "speed": "Tracking speed",
        "limited_fire": "Limited fire (empty for no limit)",
        "linked": "Linked",
        "attack": "A creature's own attack bonus",
    },
    "Properties": {
        "properties": "Core properties",
        "point": "Point bonus (empty for none)",
        "irradiate": "Irradiate",
        "other_properties": "Other properties, such as rail 1d8",
    },
}


def _bonuses(*skills: Skill) -> dict[str, str]:
    return {skill.value: f"{skill.title()} bonus" for skill in skills}


_CREW = {
    "Role": {"role": "Role", "count": "How many", "ranks": "Ranks, or level"},
    "Ship skills": _bonuses(
        Skill.PILOTING, Skill.GUNNERY, Skill.ENGINEERING, Skill.COMPUTERS, Skill.MYSTICISM
    ),
    "Other skills": _bonuses(
        Skill.DIPLOMACY, Skill.INTIMIDATE, Skill.BLUFF, Skill.ACROBATICS, Skill.ATHLETICS
    ),
}

FORMS = Forms(
    _SHIP,
    {
        "weapons": Roster("weapon", _WEAPON),
        "crew": Roster("crew member", _CREW, known_by="role", distinct=True),
    },
)
