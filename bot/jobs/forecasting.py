"""A forecast against the clock. It runs in a process of its own, so it imports only the rules."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.engine.state.battle import Battle
from rules.forecast.balance import Offer, Study
from rules.forecast.tally import Tally

SECONDS = 30
MARGIN = 0.05
"""It is refined until it is this sure, or for that long."""

_FIRST_ANSWER_SECONDS = 1
_SECONDS_BETWEEN_ANSWERS = 4
_SEARCH_FROM, _SEARCH_UNTIL = 6, 26
"""In seconds. Changes are tried once the fight's own difficulty is fairly sure."""


class Forecast(NamedTuple):
    tally: Tally
    offers: tuple[Offer, ...]
    final: bool = False
    searched: bool = False
    """There was time to try every change."""


def forecasts(
    battle: Battle, seed: str, clock: Callable[[], float] = time.monotonic
) -> Iterator[Forecast]:
    """An answer soon, a better one every few seconds, and the final one."""
    study, began, due = Study(battle, seed), clock(), float(_FIRST_ANSWER_SECONDS)
    for work, until in (
        (study.refine(1.5 * MARGIN), _SEARCH_FROM),
        (study.search(), _SEARCH_UNTIL),
        (study.refine(MARGIN), SECONDS),
    ):
        for _ in work:
            if (elapsed := clock() - began) >= due:
                due = elapsed + _SECONDS_BETWEEN_ANSWERS
                yield Forecast(study.tally, tuple(study.offers))
            if elapsed >= until:
                break
    yield Forecast(study.tally, tuple(study.offers), final=True, searched=study.searched)
