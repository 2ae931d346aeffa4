"""Opposed Pilot checks: one roll by the actor, against one by each ship that resists."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from rules.engine.actions.checks import D20, Check, Odds
from rules.engine.dice.rolls import Modifier
from rules.engine.state.events import Fact
from rules.starwars.battle import StarWarsBattle, StarWarsPlay
from rules.starwars.crew.checks import pilot_check
from rules.starwars.ship import StarWarsShip

EDGE = 5
"""What every advantage in a contest is worth."""

MOST_REROLLS = 5
"""After so many ties running, the ship that resists has held its own."""


class Rival(NamedTuple):
    ship: StarWarsShip
    bonus: Modifier
    """What the rival gains."""
    edge: int = 0
    """What the actor gains against this rival."""


class Contest(NamedTuple):
    actor: Check
    rivals: tuple[Check, ...]

    @classmethod
    def between(
        cls, battle: StarWarsBattle, ship: StarWarsShip, rivals: Sequence[Rival], edge: str = ""
    ) -> "Contest":
        """`edge` labels what the actor gains.

        One roll cannot carry a different bonus against each rival, so it carries the least,
        and the rest comes off the roll of the rival that it applies against.
        """
        least = min((rival.edge for rival in rivals), default=0)
        resisting = (
            pilot_check(
                battle, rival.ship, extra=[rival.bonus, Modifier("outpaced", least - rival.edge)]
            )._replace(purpose="resists")
            for rival in rivals
        )
        return cls(pilot_check(battle, ship, extra=[Modifier(edge, least)]), tuple(resisting))

    @property
    def odds(self) -> Odds | None:
        """Of beating every rival."""
        if not self.rivals:
            return None
        ours, *theirs = (_spread(check, self.actor.bonus) for check in (self.actor, *self.rivals))
        return Odds(_chance(ours, tuple(theirs)))

    def lost_to(self, play: StarWarsPlay) -> set[str]:
        """Roll it, unless nobody resists. Returns the callsigns of the rivals that win."""
        if not self.rivals:
            return set()
        ours = _standing(play, self.actor)
        standings = [_standing(play, rival) for rival in self.rivals]
        return {
            rival.ship.callsign
            for rival, theirs in zip(self.rivals, standings, strict=True)
            if not self._beats(play, rival, ours, theirs)
        }

    def _beats(
        self, play: StarWarsPlay, rival: Check, ours: tuple[int, int], theirs: tuple[int, int]
    ) -> bool:
        for _ in range(MOST_REROLLS):
            if ours != theirs:
                break
            play.tell(Fact.NOTE, "{ship} and {target} tie, and roll again.", target=rival.ship)
            ours, theirs = _standing(play, self.actor), _standing(play, rival)
        if ours[0] == theirs[0] and ours != theirs:
            winner = (self.actor if ours > theirs else rival).ship
            template = "A tie with {target} goes to the larger modifier: {winner}'s."
            play.tell(Fact.NOTE, template, target=rival.ship, winner=winner)
        return ours > theirs


def _standing(play: StarWarsPlay, check: Check) -> tuple[int, int]:
    """The total, and then the modifier, which breaks a tie."""
    result = play.check(check)
    return result.total, result.bonus


_Spread = tuple[tuple[int, float], ...]
"""Each bonus that a check may have once its Force dice are rolled, with its chance."""


def _spread(check: Check, zero: int) -> _Spread:
    return tuple((bonus - zero, chance) for bonus, chance in check.bonuses.items())


def chance_to_win(lead: int) -> float:
    """Against one rival, for an actor whose bonus is greater by so much."""
    return _chance(((0, 1),), (((-lead, 1),),))


@lru_cache(maxsize=1024)
def _chance(ours: _Spread, rivals: tuple[_Spread, ...]) -> float:
    rematches = [(rival, _rematch(ours, rival)) for rival in rivals]
    return sum(
        chance * prod(_chance_with(face, bonus, *rematch) for rematch in rematches)
        for face, (bonus, chance) in product(D20, ours)
    ) / len(D20)


@lru_cache(maxsize=1024)
def _rematch(ours: _Spread, rival: _Spread) -> float:
    """The chance of winning a contest that is rolled until it is no tie between equals."""
    won, not_lost = (
        sum(p * _chance_with(face, bonus, rival, tie) for face, (bonus, p) in product(D20, ours))
        / len(D20)
        for tie in (0, 1)
    )
    return won / (won + 1 - not_lost)


def _chance_with(face: int, bonus: int, rival: _Spread, rematch: float) -> float:
    """Of beating one rival with this face and bonus."""
    total = 0.0
    for theirs, chance in rival:
        level = face + bonus - theirs  # The rival's face that would tie.
        tie = rematch if bonus == theirs else bonus > theirs
        total += chance * (min(max(level - 1, 0), len(D20)) + tie * (level in D20))
    return total / len(D20)
