"""Drawing a replay. It runs in a process of its own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.picture import Scenery
from bot.render.replay import Moment, animate
from bot.render.shots import in_the_news
from rules.engine.state.battle import Battle
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.engine.state.views import GM, Viewer, view


class Footage(NamedTuple):
    """A fight with its secrets still in, and who is to watch it."""

    runs: Sequence[tuple[Sequence[Step], Battle]]
    """The steps of each moment as the viewer saw them, and the state that they leave."""
    viewer: Viewer
    parts: Sequence[int]
    """The people whose seats the viewer plays, themselves first."""

    def moments(self) -> Iterator[Moment]:
        for steps, battle in self.runs:
            seen = view(battle, GM if self.viewer.gm else Viewer.of_player(battle, *self.parts))
            if ship := _followed(seen, self.parts[0], steps):
                yield Moment(seen, ship.callsign, steps)


def play_back(footage: Footage, heading: tuple[str, str], scenery: Scenery) -> Iterator[bytes]:
    """Yields the one file, which is empty if the viewer never saw a ship."""
    moments = list(footage.moments())
    yield animate(moments, heading, scenery) if moments else b""


def _followed(seen: Battle, person: int, steps: Sequence[Step]) -> Ship | None:
    """The viewer's own ship for as long as it is in the fight, or else a player's."""
    news, sides = in_the_news(seen, steps), seen.player_sides

    def claim(ship: Ship) -> tuple[bool, ...]:
        there = not ship.is_object and (ship.active or ship.callsign in news)
        return there, bool(ship.aboard(person)), bool(ship.people), ship.side in sides

    return max(seen.ships.values(), key=claim, default=None)
