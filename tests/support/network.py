"""A network between the bot and the simulated Discord: a round trip, and one shared uplink.

Its clock is the process's CPU time, and jumps ahead whenever the bot has nothing to do but wait.
So a fight takes seconds to measure, and a busy machine hardly moves the figures.
"""

import asyncio
import json
import time
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.chat.workers import Workers

ROUND_TRIP = 0.150
UPLINK = 5_000_000 / 8
"""Bytes a second."""

_DEFERS = (5, 6)
_QUIET_PASSES = 20


@dataclass
class Call:
    method: str
    counted: bool
    """Toward the token's 50 a second, from which an interaction's own endpoints are exempt."""
    body: dict
    files: list[bytes]
    size: int
    began: float
    unsent: float
    ended: float = float("inf")
    over: asyncio.Future = field(default_factory=asyncio.Future)

    @property
    def defers(self):
        return self.body.get("type") in _DEFERS and not self.counted


class Network:
    def __init__(self):
        self.calls = []
        self._under_way = []
        self._working = 0
        self._skipped = 0
        self._moved = self.now

    @property
    def now(self):
        return time.process_time() + self._skipped

    def carrying(self, request, *, counted):
        async def carried(client, route, *args, **options):
            parts = options.get("form") or options.get("multipart")
            body = options.get("json") or options.get("payload") or {}
            body = json.loads(parts[0]["value"]) if parts else body
            files = [file.fp.getvalue() for file in options.get("files") or ()]
            size = len(json.dumps(body)) + sum(map(len, files))
            self._move()
            call = Call(route.method, counted, body, files, size, self.now, size)
            self.calls.append(call)
            self._under_way.append(call)
            await call.over
            return await request(client, route, *args, **options)

        return carried

    def watching(self, run):
        async def watched(*args, **options):
            self._working += 1
            try:
                return await run(*args, **options)
            finally:
                self._working -= 1

        return watched

    async def run(self):
        quiet = 0
        while True:
            waiting = self._under_way and not self._working
            await asyncio.sleep(0 if waiting else 0.003)
            quiet = quiet + 1 if waiting and not self._working else 0
            if quiet > _QUIET_PASSES:
                self._skipped += max(0, self._next_change() - self.now)
                quiet = 0
            self._move()

    def _uploading(self):
        return [call for call in self._under_way if call.unsent]

    def _next_change(self):
        uploading = self._uploading()
        uploaded = (self._moved + call.unsent * len(uploading) / UPLINK for call in uploading)
        return min((*uploaded, *(call.ended for call in self._under_way)))

    def _move(self):
        """Uploads share the line equally. A call ends one round trip after its last byte."""
        now = self.now
        while self._under_way and self._moved < now:
            until, uploading = min(now, self._next_change()), self._uploading()
            for call in uploading:
                call.unsent -= (until - self._moved) * UPLINK / len(uploading)
                if call.unsent < 1:
                    call.unsent, call.ended = 0, until + ROUND_TRIP
            for call in [call for call in self._under_way if call.ended <= until]:
                self._under_way.remove(call)
                call.over.set_result(None)
            self._moved = until
        self._moved = now


@asynccontextmanager
async def slow_network():
    network = Network()
    with ExitStack() as stack:
        for transport, counted in ((FakeHTTPClient, True), (FakeWebhookAdapter, False)):
            carried = network.carrying(transport.request, counted=counted)
            stack.enter_context(patch.object(transport, "request", carried))
        stack.enter_context(patch.object(Workers, "run", network.watching(Workers.run)))
        stack.callback(asyncio.create_task(network.run()).cancel)
        yield network
