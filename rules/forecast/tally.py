"""What many fights come to."""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from itertools import filterfalse
from math import sqrt
from statistics import NormalDist, fmean, median_low
from typing import Any, NamedTuple

from rules.engine.state.battle import Battle
from rules.forecast.fights import Ending, Fight

_Z = NormalDist().inv_cdf(0.975)


class Difficulty(IntEnum):
    EASY = 0
    FAIR = 1
    HARD = 2

    def __str__(self) -> str:
        return self.name.lower()


class Bar(NamedTuple):
    """What a fight must clear to be no harder than some difficulty."""

    won: float
    ship_lost: float


BARS = {Difficulty.EASY: Bar(0.85, 0.15), Difficulty.FAIR: Bar(0.55, 0.35)}


def _margin(share: float, n: int) -> float:
    """The farther end of Wilson's 95% interval, which is honest even if every fight is won."""
    spread = _Z * sqrt(share * (1 - share) / n + (_Z / (2 * n)) ** 2)
    return (_Z**2 / n * abs(share - 0.5) + spread) / (1 + _Z**2 / n)


class Tally(NamedTuple):
    ours: frozenset[str]
    """The players' sides."""
    sides: tuple[str, ...]
    fights: tuple[Fight, ...] = ()

    @classmethod
    def of(cls, battle: Battle, *fights: Fight) -> "Tally":
        sides = dict.fromkeys(ship.side for ship in battle.ships.values() if ship.fights)
        return cls(battle.player_sides, tuple(sides), fights)

    def plus(self, fight: Fight) -> "Tally":
        return self._replace(fights=(*self.fights, fight))

    @property
    def chance(self) -> float:
        """That the players win."""
        return fmean(fight.winner in self.ours for fight in self.fights)

    @property
    def margin(self) -> float:
        """Of the chance."""
        return _margin(self.chance, len(self.fights))

    @property
    def peril(self) -> float:
        """One figure to compare fights by: the likelier of not winning and of losing a ship."""
        return max(1 - self.chance, self.ship_lost)

    @property
    def doubt(self) -> float:
        """The wider margin of the two figures that the difficulty rests on."""
        return max(self.margin, _margin(self.ship_lost, len(self.fights)))

    @property
    def difficulty(self) -> Difficulty:
        won, lost = self.chance, self.ship_lost
        cleared = (level for level, bar in BARS.items() if won >= bar.won and lost <= bar.ship_lost)
        return next(cleared, Difficulty.HARD)

    def split(self, test: Callable[[Fight], bool]) -> tuple["Tally", "Tally"]:
        """The fights that pass, and the rest."""
        passed, rest = filter(test, self.fights), filterfalse(test, self.fights)
        return self._replace(fights=tuple(passed)), self._replace(fights=tuple(rest))

    def endings(self, *, won: bool) -> Counter[Ending]:
        return Counter(f.ending for f in self.fights if (f.winner in self.ours) == won)

    @property
    def harm(self) -> Counter[str]:
        """The damage that each enemy has dealt in all the fights, though it be none."""
        harm = Counter[str]()
        for fight in self.fights:
            harm.update(fight.harm)
        return harm

    @property
    def losses(self) -> Counter[str]:
        """In how many fights each of the players' ships was lost."""
        return Counter(callsign for fight in self.fights for callsign in fight.lost)

    @property
    def undecided(self) -> float:
        return fmean(fight.winner is None for fight in self.fights)

    @property
    def rounds(self) -> int:
        return median_low(fight.rounds for fight in self.fights)

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The lengths between which four fights in five lie."""
        lengths = sorted(fight.rounds for fight in self.fights)
        return lengths[len(lengths) // 10], lengths[-1 - len(lengths) // 10]

    @property
    def hull_lost(self) -> float:
        return fmean(fight.hull_lost for fight in self.fights)

    @property
    def ship_lost(self) -> float:
        """The chance that a player's ship is disabled, destroyed or captured."""
        return fmean(bool(fight.lost) for fight in self.fights)

    def report(self) -> dict[str, Any]:
        """As JSON data."""
        winners = Counter(fight.winner for fight in self.fights)
        actions = sum((fight.actions for fight in self.fights), Counter[str]())
        sides = dict.fromkeys([*self.sides, *filter(None, winners)])
        return {
            "fights": len(self.fights),
            "wins": {side: round(winners[side] / len(self.fights), 4) for side in sides},
            "undecided": round(self.undecided, 4),
            "margin": round(self.margin, 4),
            "difficulty": str(self.difficulty),
            "rounds": self.rounds,
            "hull_lost": round(self.hull_lost, 4),
            "ship_lost": round(self.ship_lost, 4),
            "endings": [
                {"won": won, **ending._asdict(), "share": round(count / len(self.fights), 4)}
                for won in (True, False)
                for ending, count in self.endings(won=won).most_common()
            ],
            "actions": dict(actions.most_common()),
        }
