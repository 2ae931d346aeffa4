"""A replay from the stored bytes. It runs in a process of its own, which does all the reading."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.render.picture import Scenery
from bot.render.replay import Moment, animate
from bot.render.shots import in_the_news
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Character
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.engine.state.views import GM, Viewer, view
from storage.packing import DAMAGE
from storage.unread import UnreadBattle, UnreadStep


class Footage(NamedTuple):
    """A fight with its secrets still in, and who is to watch it."""

    runs: Sequence[tuple[Sequence[UnreadStep], UnreadBattle]]
    """The steps of each moment, and the state that they leave."""
    characters: Mapping[int, Character]
    viewer: Viewer
    parts: Sequence[int]
    """The people whose seats the viewer plays, themselves first."""

    def moments(self) -> Iterator[Moment]:
        """A damaged state gives way to the one before it."""
        battle = None
        for run, state in self.runs:
            with suppress(*DAMAGE):
                battle = state.read().with_characters(self.characters)
            if not battle:
                continue
            seen = view(battle, GM if self.viewer.gm else Viewer.of_player(battle, *self.parts))
            steps = [step.read().seen_by(self.viewer) for step in run]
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
