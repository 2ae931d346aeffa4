"""Finding the changes that would make a fight easier or harder, by fighting each one."""

from collections.abc import Generator, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from rules.engine.dice.roller import Roller
from rules.engine.errors import Refusal
from rules.engine.state.battle import Battle
from rules.engine.turns.step import step
from rules.forecast.changes import Change
from rules.forecast.fights import Fight, fights, require_a_fight
from rules.forecast.ladders import Ladder, ladders
from rules.forecast.tally import Difficulty, Tally
from rules.registry import RULE_SETS

MOST_OFFERS = 3

_AIMS = {Difficulty.EASY: 0.05, Difficulty.FAIR: 0.27, Difficulty.HARD: 0.55}
"""The peril in the midst of each."""
_NEAR_ENOUGH = 0.08
_A_DIFFERENCE = 0.15
"""A change that moves the figures less is not worth a tap."""
_HOPELESS = 0.1
"""No change is offered that leaves the players less of a chance."""
_FIGHTS_TO_PROBE, _FIGHTS_TO_OFFER = 12, 30


class Offer(NamedTuple):
    change: Change
    tally: Tally


class Trial:
    """A battle, and its fights so far."""

    def __init__(self, battle: Battle, seed: str) -> None:
        self.tally = Tally.of(battle)
        self._fights = fights(battle, seed)

    def fight(self, count: int = 1) -> Iterator[Fight]:
        for fight in islice(self._fights, count):
            self.tally = self.tally.plus(fight)
            yield fight


class Study:
    """A battle's forecast and those of its changes.

    Its methods yield every fight, so that whoever keeps the time can stop them.
    """

    def __init__(self, battle: Battle, seed: str) -> None:
        self._battle, self._seed = battle, seed
        self._as_it_is = Trial(battle, seed)
        self._changed: dict[Change, Trial] = {}
        self.searched = False
        """The search was not cut short."""

    @property
    def tally(self) -> Tally:
        return self._as_it_is.tally

    @property
    def offers(self) -> list[Offer]:
        """The changes that matter most, easiest first. A fair fight is offered both ways."""
        tried = (Offer(change, trial.tally) for change, trial in self._changed.items())
        useful = [offer for offer in tried if self._matters(offer.tally)]
        ranked = [
            sorted(
                (offer for offer in useful if self._is_harder(offer.tally) == harder),
                key=lambda offer: (offer.tally.difficulty != aim, _miss(offer.tally, aim)),
            )
            for harder, aim in self._aims()
        ]
        best = islice(filter(None, chain.from_iterable(zip_longest(*ranked))), MOST_OFFERS)
        return sorted(best, key=lambda offer: offer.tally.peril)

    def fight(self, count: int) -> Iterator[Fight]:
        return self._as_it_is.fight(count)

    def search(self) -> Iterator[Fight]:
        """Until enough changes have reached the next difficulty, or every lever is tried."""
        ways = [
            [(ladder, harder, aim) for ladder in ladders(self._battle, self.tally, harder=harder)]
            for harder, aim in self._aims()
        ]
        for ladder, harder, aim in filter(None, chain.from_iterable(zip_longest(*ways))):
            change = yield from self._climb(ladder, aim, harder=harder)
            # Fresh dice, since the change was chosen for how its first fights happened to go.
            if change and (trial := self._trial(change, "offer")):
                yield from trial.fight(_FIGHTS_TO_OFFER)
                self._changed[change] = trial
            aims = {aim for _, aim in self._aims()}
            if sum(offer.tally.difficulty in aims for offer in self.offers) == MOST_OFFERS:
                break
        self.searched = True

    def refine(self, margin: float) -> Iterator[Fight]:
        """Until the forecast is that sure, and each offer half as sure."""
        yield from self._as_it_is.fight()
        while True:
            doubts = {self._changed[o.change]: o.tally.doubt / 2 for o in self.offers}
            doubts[self._as_it_is] = self.tally.doubt
            trial = max(doubts, key=doubts.__getitem__)
            if doubts[trial] <= margin:
                return
            yield from trial.fight(_FIGHTS_TO_PROBE)

    def _aims(self) -> list[tuple[bool, Difficulty]]:
        """Each neighbouring difficulty, and whether it is the harder."""
        now = self.tally.difficulty
        return [(level > now, level) for level in Difficulty if abs(level - now) == 1]

    def _climb(
        self, ladder: Ladder, aim: Difficulty, *, harder: bool
    ) -> Generator[Fight, None, Change | None]:
        """The rung that comes nearest to the aim, found by halving, if it makes a difference."""
        probed: dict[Change, Tally] = {}
        while ladder:
            # The lower rungs are the likelier, and with fewer ships the quicker to fight.
            rung = len(ladder) // 3
            if not (trial := self._trial(ladder[rung], "probe")):
                ladder = ladder[:rung]
                continue
            yield from trial.fight(_FIGHTS_TO_PROBE)
            probed[ladder[rung]] = trial.tally
            if _miss(trial.tally, aim) <= _NEAR_ENOUGH:
                break
            too_far = (trial.tally.peril > _AIMS[aim]) == harder
            ladder = ladder[:rung] if too_far else ladder[rung + 1 :]
        useful = (c for c, t in probed.items() if self._matters(t) and self._is_harder(t) == harder)
        return min(useful, key=lambda change: _miss(probed[change], aim), default=None)

    def _trial(self, change: Change, purpose: str) -> Trial | None:
        """None if the GM could not make that change, or it would leave nothing to fight."""
        rules, seed = RULE_SETS[self._battle.rules], f"{self._seed} {purpose}"
        try:
            battle = step(rules, self._battle, change.make, Roller(seed), worded=False).battle
            require_a_fight(battle)
        except Refusal:
            return None
        return Trial(battle, seed)

    def _is_harder(self, other: Tally) -> bool:
        return other.ship_lost - other.chance > self.tally.ship_lost - self.tally.chance

    def _matters(self, other: Tally) -> bool:
        now = self.tally
        if other.chance < min(_HOPELESS, now.chance):
            return False
        moved = max(abs(other.chance - now.chance), abs(other.ship_lost - now.ship_lost))
        return moved >= _A_DIFFERENCE / (1 if other.difficulty is now.difficulty else 1.5)


def _miss(tally: Tally, aim: Difficulty) -> float:
    return abs(tally.peril - _AIMS[aim])
