"""What a scenario's test needs of each rule set, and the GM's hand in it."""

from typing import NamedTuple


class Kit(NamedTuple):
    rules: str
    ours: str
    theirs: str
    near: str
    far: str
    skill: str


STAR_WARS = Kit("starwars", "x-wing", "fighter", "point-blank", "long", "computers")
STARFINDER = Kit("starfinder", "explorer", "raider", "1", "30", "computers")


async def gm(table, command, /, **options):
    return await table.say(table.gm, command, **options)


async def play_round(table):
    start = (await table.export())["round"]
    while (record := await table.export())["round"] == start:
        shown = await gm(table, "gm skip", ship=record["due"][0])
    return shown
