"""Running a generator in a process of its own, whose crash or hang costs nothing else.

`multiprocessing` would either fork a process that has threads, or run the host's main script again.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_NICENESS = 10
_IMPORT_ROOT = Path(__file__).parent.parent


class Failed(Exception):
    """The process crashed, ran out of time or was stopped. Its traceback is on standard error."""


class Subprocess(Generic[T]):
    """An iterator over what `work()` yields. The work and its results must be picklable.

    The work is pickled by the thread that asks for the first result, so making one is quick.
    """

    def __init__(self, work: Callable[[], Iterable[T]], seconds: float) -> None:
        self._task = work, seconds
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=_IMPORT_ROOT,
        )

    def __iter__(self) -> "Subprocess[T]":
        return self

    def __next__(self) -> T:
        process = self._process
        assert process.stdin and process.stdout
        try:
            if not process.stdin.closed:
                with process.stdin:
                    pickle.dump(self._task, process.stdin)
            result: T = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            if code := process.wait():
                raise Failed(f"exit code {code}") from None
            raise StopIteration from None
        return result

    def stop(self) -> None:
        """Safe while another thread waits for a result."""
        self._process.kill()

    def close(self) -> None:
        with self._process:
            self.stop()


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    work: Callable[[], Iterable[Any]]
    work, seconds = pickle.load(sys.stdin.buffer)
    # This watchdog needs neither the interpreter's lock nor a living parent.
    faulthandler.dump_traceback_later(seconds, exit=True)
    for result in work():
        pickle.dump(result, results)
        results.flush()


if __name__ == "__main__":
    _serve()
