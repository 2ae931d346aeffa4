"""The demo's battles, set up with the commands that people would type."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import simcord


class DemoTable(NamedTuple):
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    ann: simcord.MemberActor
    ben: simcord.MemberActor

    async def begin(self, **totals: int) -> None:
        """The players go first, so that the page opens on something to tap."""
        for ship, total in totals.items():
            await self.gm.slash(self.channel, "initiative set", ship=ship, total=total)
        await self.gm.slash(self.channel, "initiative close")


SetUp = Callable[[DemoTable], Awaitable[None]]


async def play(table: DemoTable) -> None:
    await table.ann.slash(table.channel, "play", rules="starwars", scenario="patrol")


async def star_wars(table: DemoTable) -> None:
    channel, gm, ann, ben = table
    await gm.slash(channel, "battle start", rules="starwars", name="Picket line")
    await ann.slash(channel, "ship launch", ship="x-wing", callsign="R5", name="Red Five")
    await ben.slash(channel, "ship launch", ship="x-wing", callsign="R2", name="Red Two")
    await gm.slash(channel, "gm add", ship="fighter", count=3, callsign="T1", range="short")
    await table.begin(R5=21, R2=18, T1=14, T2=14, T3=14)


async def starfinder(table: DemoTable) -> None:
    channel, gm, ann, ben = table
    await gm.slash(channel, "battle start", rules="starfinder", name="Raiders")
    await ann.slash(channel, "ship launch", ship="explorer", callsign="B1", name="Far Lantern")
    await ben.slash(channel, "ship board", ship="B1", seat="gunner")
    await gm.slash(channel, "gm add", ship="raider", count=2, callsign="R1", range="8")
    await gm.slash(channel, "gm add", ship="raider", callsign="R3", range="12", arc="port")
    await table.begin(B1=21, R1=14, R2=14, R3=9)


TABLES: dict[str, SetUp] = {"play": play, "star-wars": star_wars, "starfinder": starfinder}
"""By the name of the channel. The browser opens on the first."""
