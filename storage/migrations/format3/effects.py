"""An effect of format 2 had one `detail`, whose meaning went by its kind."""

from storage.migrations.format3.stored import Json

_WEAPON = ("anchored", "disarmed", "enchanted", "hacked", "readied")
_SYSTEM = ("aimed", "held-together", "infested", "scrambled")
_PACKED = {"flyby": ("arc", "quadrant"), "smoldering": ("arc", "dice")}
_FIELDS = {
    **dict.fromkeys(_WEAPON, "weapon"),
    **dict.fromkeys(_SYSTEM, "system"),
    **dict.fromkeys(("stirred", "taunted"), "phase"),
    "vandalized": "dice",
}


def name_details(battle: Json) -> None:
    for ship in battle["ships"].values():
        for effect in ship.get("effects", ()):
            kind, detail = effect["kind"], effect.pop("detail", "")
            if detail and kind in _PACKED:
                effect.update(zip(_PACKED[kind], detail.split(maxsplit=1), strict=True))
            elif detail:
                effect[_FIELDS.get(kind, "arc")] = detail
