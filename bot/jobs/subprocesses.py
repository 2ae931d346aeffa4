"""Running a generator in another process, whose crash, hang or greed costs nothing else.

`multiprocessing` would either fork a process that has threads, or run the host's main script again.
"""

import atexit
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from bot.jobs.worker import LENGTH, OUT_OF_MEMORY

T = TypeVar("T")
_Process = subprocess.Popen[bytes]

_IMPORT_ROOT = Path(__file__).parents[2]
_MOST_BYTES = 10 * 2**20


class Failed(Exception):
    """The process crashed or was stopped. Any traceback is on standard error."""


class OverLimit(Failed):
    """The work took too long or too much memory, or its result was too large."""


class _Spare:
    """One idle process, since starting one takes far longer than reading a paste."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._lock = threading.Lock()

    def swap(self, process: _Process | None) -> _Process | None:
        with self._lock:
            self._process, before = process, self._process
        return before

    def take(self) -> _Process:
        process = self.swap(None)
        if process and process.poll() is None:
            return process
        _end(process)
        return _start()

    def put(self, process: _Process | None) -> None:
        _end(self.swap(process))

    def fill(self) -> None:
        self.put(self.take())


def _start() -> _Process:
    command = [sys.executable, "-c", "from bot.jobs.worker import serve; serve()"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=_IMPORT_ROOT
    )


def _end(process: _Process | None) -> None:
    if process:
        with suppress(OSError), process:
            process.kill()


SPARE = _Spare()
atexit.register(SPARE.put, None)


class Subprocess(Generic[T]):
    """An iterator over what `work()` yields. The work and its results must be picklable.

    The work is sent, and its time begins, when the first result is asked for.
    """

    def __init__(
        self, work: Callable[[], Iterable[T]], seconds: float, most_bytes: int = _MOST_BYTES
    ) -> None:
        """`most_bytes` is for each result, as it is pickled."""
        self._task, self._most_bytes = (work, seconds), most_bytes
        self._process = SPARE.take()
        self._timer = threading.Timer(seconds, self.stop)
        self._timer.daemon = True
        self._finished = self._stopped = False

    def __iter__(self) -> "Subprocess[T]":
        return self

    def __next__(self) -> T:
        if not self._timer.ident:
            self._timer.start()
            self._send()
        [length] = LENGTH.unpack(self._read(LENGTH.size))
        if length > self._most_bytes:
            raise OverLimit(f"a result of {length} bytes")
        if not length:
            self._finished = True
            raise StopIteration
        result: T = pickle.loads(self._read(length))
        return result

    def _send(self) -> None:
        """If the process is dead, reading will say why."""
        assert self._process.stdin
        with suppress(OSError):
            pickle.dump(self._task, self._process.stdin)
            self._process.stdin.flush()

    def _read(self, length: int) -> bytes:
        assert self._process.stdout
        if len(content := self._process.stdout.read(length)) == length:
            return content
        code = self._process.wait()
        if self._stopped or code == OUT_OF_MEMORY:
            raise OverLimit("out of time" if self._stopped else "out of memory")
        raise Failed(f"exit code {code}")

    def stop(self) -> None:
        """End its time now. Safe while another thread waits for a result."""
        self._stopped = True
        self._process.kill()

    def close(self) -> None:
        """A process that finished its work is used again. Any other is killed and replaced."""
        self._timer.cancel()
        if self._timer.ident:
            self._timer.join()
        # The timer refers back to this object, and the cycle would keep an upload in memory.
        del self._timer
        if self._finished and not self._stopped:
            SPARE.put(self._process)
        else:
            _end(self._process)
            SPARE.fill()
