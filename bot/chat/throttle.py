"""The limit on one person's rate of commands."""

from collections import Counter
from collections.abc import Callable

from rules.engine.errors import Illegal

PER_MINUTE = 600


class Throttle:
    """Counts within each minute and forgets at its end, so that memory stays flat."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began = clock()
        self._counts: Counter[int] = Counter()

    def admit(self, user: int) -> None:
        if not 0 <= self._clock() - self._began < 60:
            self._began, self._counts = self._clock(), Counter()
        self._counts[user] += 1
        if self._counts[user] > PER_MINUTE:
            raise Illegal(f"That is more than {PER_MINUTE} commands in a minute. Wait a little.")
