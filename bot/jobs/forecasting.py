"""A forecast against the clock. It runs in a process of its own, so it imports only the rules."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.engine.state.battle import Battle
from rules.forecast import balance
from rules.forecast.fights import fights
from rules.forecast.tally import Tally

SECONDS = 20
MARGIN = 0.05
"""It is refined until it is this sure, or for that long."""

_FIRST_ANSWER_SECONDS = 1
_SECONDS_BETWEEN_ANSWERS = 3
_OFFERS_FROM, _OFFERS_UNTIL = 8, 17
"""In seconds. Adjustments are tried once the fight's own difficulty is fairly sure."""


class Forecast(NamedTuple):
    tally: Tally
    offers: tuple[balance.Offer, ...]
    final: bool = False


def forecasts(
    battle: Battle, seed: str, clock: Callable[[], float] = time.monotonic
) -> Iterator[Forecast]:
    """An answer soon, a better one every few seconds, and the final one."""
    began, due = clock(), float(_FIRST_ANSWER_SECONDS)
    for forecast in _after_each_fight(battle, seed, lambda: clock() - began):
        if (elapsed := clock() - began) >= due:
            due = elapsed + _SECONDS_BETWEEN_ANSWERS
            yield forecast
    # More fights may have shown that the battle is as hard as one of its alternatives.
    offers = (o for o in forecast.offers if o.tally.difficulty is not forecast.tally.difficulty)
    yield Forecast(forecast.tally, tuple(offers), final=True)


def _after_each_fight(
    battle: Battle, seed: str, elapsed: Callable[[], float]
) -> Iterator[Forecast]:
    fought = fights(battle, seed)
    tally = Tally.of(battle, next(fought))
    offers: tuple[balance.Offer, ...] = ()

    def refined(until: float) -> Iterator[Forecast]:
        nonlocal tally
        yield Forecast(tally, offers)
        while tally.margin > MARGIN and elapsed() < until:
            tally = tally.plus(next(fought))
            yield Forecast(tally, offers)

    yield from refined(_OFFERS_FROM)
    for offer in balance.search(battle, tally.difficulty, seed):
        offers += (offer,) if offer else ()
        yield Forecast(tally, offers)
        if elapsed() >= _OFFERS_UNTIL:
            break
    yield from refined(SECONDS)
