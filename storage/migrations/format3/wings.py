"""A wingman of format 2 noted who had formed its wing, which the autopilot no longer asks."""

from storage.migrations.format3.stored import Json


def forget_who_formed_wings(battle: Json) -> None:
    for ship in battle["ships"].values():
        ship.pop("formed_up", None)
