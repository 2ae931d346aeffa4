"""The one queue for work in other processes. People take turns, one job each."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any, NamedTuple, TypeVar

from bot.jobs.subprocesses import OverLimit, Subprocess
from bot.jobs.worker import Refused, attempt
from rules.engine.errors import Illegal, Malformed

T = TypeVar("T")

OPENING_SECONDS = 15
_MOST_OPENED_BYTES = 4 * 2**20
_LONGEST_WAIT_SECONDS = 600
"""Discord takes an answer for a quarter of an hour."""
_TOO_MUCH = (
    "That takes more time or memory to open than I can give it. Nothing has changed. "
    "Send a smaller or simpler file."
)
_END: Any = object()


class Lane(NamedTuple):
    """Each has its own places, so that a paste never waits for a forecast."""

    name: str
    places: int
    most_each: int
    """How many jobs one person may have in it, running or waiting."""


UPLOADS = Lane("uploads", places=2, most_each=5)
LONG = Lane("forecasts or replays", places=3, most_each=2)


class JobQueue:
    def __init__(self) -> None:
        self._places = {lane: asyncio.Semaphore(lane.places) for lane in (UPLOADS, LONG)}
        self._own: defaultdict[tuple[Lane, int], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._jobs: Counter[tuple[Lane, int]] = Counter()
        self._waiters = ThreadPoolExecutor(UPLOADS.places + LONG.places, thread_name_prefix="job")
        self._streaming: set[Subprocess[Any]] = set()
        self.stopping = False

    def require_running(self) -> None:
        if self.stopping:
            raise Illegal("I am restarting, and did nothing. Try again in a minute.")

    def require_room(self, lane: Lane, person: int) -> None:
        if self._jobs[lane, person] >= lane.most_each:
            raise Illegal(
                f"You have {lane.most_each} {lane.name} under way. Try again when one is done."
            )

    def must_wait(self, lane: Lane, person: int) -> bool:
        return bool(self._jobs[lane, person]) or self._places[lane].locked()

    @asynccontextmanager
    async def turn(self, lane: Lane, person: int) -> AsyncIterator[None]:
        """Only a person's first job stands in line, so their next goes behind everyone else's."""
        self.require_room(lane, person)
        key = lane, person
        self._jobs[key] += 1
        try:
            async with AsyncExitStack() as held:
                try:
                    async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                        await held.enter_async_context(self._own[key])
                        await held.enter_async_context(self._places[lane])
                except TimeoutError:
                    raise Illegal(f"I am too busy with {lane.name}. Try again later.") from None
                self.require_running()
                yield
        finally:
            self._jobs[key] -= 1
            if not self._jobs[key]:
                del self._jobs[key], self._own[key]

    async def opened(self, work: Callable[..., T], *args: Any) -> T | Refused:
        """`open_elsewhere`, during a turn among the `UPLOADS`."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._waiters, partial(open_elsewhere, work, *args))

    async def results(
        self, work: Callable[[], Iterable[Any]], seconds: float, then: Callable[[Any], T]
    ) -> AsyncGenerator[T, None]:
        """Each result, during a turn among the `LONG`. `then` is applied off the event loop."""
        loop = asyncio.get_running_loop()
        with closing(Subprocess(work, seconds)) as process:
            self._streaming.add(process)
            following = partial(next, map(then, process), _END)
            try:
                while (result := await loop.run_in_executor(self._waiters, following)) is not _END:
                    yield result
            finally:
                self._streaming.discard(process)

    def stop(self) -> None:
        """Long work is cut off, an upload that is being opened is not, and no more begins."""
        self.stopping = True
        for process in self._streaming:
            process.stop()

    def close(self) -> None:
        self._waiters.shutdown()


def open_elsewhere(work: Callable[..., T], *args: Any) -> T | Refused:
    """What a function makes of an upload, in another process."""
    task = partial(attempt, work, *args)
    with closing(Subprocess(task, OPENING_SECONDS, _MOST_OPENED_BYTES)) as process:
        try:
            [result] = process
        except OverLimit:
            return Refused.of(Malformed(_TOO_MUCH))
    return result
