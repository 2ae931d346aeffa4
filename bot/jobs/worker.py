"""The other process. It takes one task after another, and sends back what each yields."""

import faulthandler
import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import IO, Any, NamedTuple, TypeVar

from rules.engine.errors import Refusal

T = TypeVar("T")

LENGTH = struct.Struct("!I")
"""Stands before each pickled result. A length of nothing ends the task."""
OUT_OF_MEMORY = 12
"""An exit code."""
MOST_MEMORY = 512 * 2**20

_NICENESS = 10
_READY_FOR = ("bot.jobs.uploads", "rules.registry", "rules.importing.ship_file")


class Refused(NamedTuple):
    """A refusal as data. Pickling one would call its constructor without its fields."""

    kind: type[Refusal]
    args: tuple[Any, ...]
    fields: dict[str, Any]

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(type(refusal), refusal.args, vars(refusal))

    def refusal(self) -> Refusal:
        refusal = self.kind.__new__(self.kind, *self.args)
        vars(refusal).update(self.fields)
        return refusal


def attempt(work: Callable[..., T], *args: Any) -> Iterator[T | Refused]:
    """A plain call as a task. It yields what is returned, or `Refused`."""
    try:
        yield work(*args)
    except Refusal as refusal:
        yield Refused.of(refusal)


def serve() -> None:
    """Until the parent hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    for module in _READY_FOR:
        import_module(module)
    _confine()
    try:
        while True:
            _do(*pickle.load(sys.stdin.buffer), results=results)
    except (EOFError, BrokenPipeError):
        os._exit(0)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def _confine() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def _do(work: Callable[[], Iterable[Any]], seconds: float, *, results: IO[bytes]) -> None:
    # The parent keeps the time. This is for a worker that outlives it.
    faulthandler.dump_traceback_later(2 * seconds, exit=True)
    for result in work():
        _send(pickle.dumps(result), results)
    faulthandler.cancel_dump_traceback_later()
    _send(b"", results)


def _send(content: bytes, results: IO[bytes]) -> None:
    results.write(LENGTH.pack(len(content)) + content)
    results.flush()
