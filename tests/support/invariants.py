"""What must hold after anything that anybody does at a table."""

import ctypes
import json
import logging
import re
import threading
from collections import defaultdict
from contextlib import contextmanager

from rules.engine.errors import Refusal
from tests.support.traffic import answer_to, controls_of, on_ping, text_of

HANG_SECONDS = 40
"""A guard against endless loops, hundreds of times longer than a step."""

_APOLOGY = re.compile("something went wrong|database is locked")
_DID_NOTHING = re.compile("nothing was (done|run)|not done twice")
_HOUSEKEEPING = {"setting"}
_KEPT_FOR_A_SECOND_TRY = {"draft"}


class Hang(Exception):
    """Raised inside a thread that has run for too long, so that its traceback shows where."""


@contextmanager
def hang_guard(bystanders):
    """A thread cannot be killed, and one that spins would keep the test from ever ending."""
    over = threading.Event()

    def interrupt():
        while not over.wait(HANG_SECONDS):
            for thread in {*threading.enumerate()} - {*bystanders, threading.current_thread()}:
                ident = ctypes.c_ulong(thread.ident)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Hang))

    guard = threading.Thread(target=interrupt)
    guard.start()
    try:
        yield
    finally:
        over.set()
        guard.join()


def _letters(text):
    return re.sub(r"[\W_]", "", text)


class Invariants:
    """Watches a table. `faults` holds the first instance of each kind of fault."""

    def __init__(self, table, load, monkeypatch, caplog):
        self.table, self._caplog = table, caplog
        self._load = lambda channel=None: load(table.url, channel or table.channel.id)
        self.stored = self._load()
        self.diary, self.faults = [], {}
        self.pings = self.refusals = 0
        self.deputies = defaultdict(set)
        self._granted = set()
        self._named = set()
        self._records_read = 0
        self._raised = raised = []
        on_ping(table, self._check_ping)

        def note(refusal, *args):
            Exception.__init__(refusal, *args)
            raised.append(refusal)

        monkeypatch.setattr(Refusal, "__init__", note)

    async def step(self, told, doing, *, named=(), seating=()):
        """Await `doing` and check all. It may ping the `named`, and seat those in `seating`."""
        self.diary.append(told)
        self._named = set(named)
        self._raised.clear()
        before, requests = self.stored, len(self.table.env.http_requests)
        result = await doing
        self.stored = self._load()
        if result is not None:
            self._check_answer(result, self.table.env.http_requests[requests:])
            if reply := answer_to(self.table, result):
                self._check_reply(reply, before)
        self._check_seats(before, seating)
        if self.stored.game and self.stored.rows["step"] != before.rows["step"]:
            await self._check_export()
        self._check_log()
        return result

    def _fault(self, kind, detail=""):
        recent = "\n".join(f"    {line}" for line in self.diary[-8:])
        self.faults.setdefault(kind, f"{kind} {detail}\n  at step {len(self.diary)}:\n{recent}")

    def _check_answer(self, result, requests):
        if not result.acknowledged:
            self._fault("An interaction was not answered")
        elif result.deferred and not any("/webhooks/" in request.path for request in requests):
            self._fault("A deferred interaction was never answered")

    def _check_reply(self, reply, before):
        text = text_of(reply)
        self.diary[-1] += f" → {text[:110]!r}"
        if _APOLOGY.search(text):
            self._fault("The bot apologised")
        reasons = {_letters(str(refusal)) for refusal in self._raised}
        if _letters(text) in reasons or _DID_NOTHING.search(text):
            self.refusals += 1
            free = _HOUSEKEEPING | (_KEPT_FOR_A_SECOND_TRY if controls_of(reply) else set())
            rows = self.stored.rows
            if changed := sorted(
                name for name in rows.keys() - free if rows[name] != before.rows[name]
            ):
                self._fault(f"A refusal changed the tables {changed}")

    def _check_seats(self, before, seating):
        """An undo may give back a seat that was once taken, and a hidden ship may be renamed."""
        now = self.stored
        renamed = {
            (seat.user, seat.design)
            for seat in before.seats - now.seats
            if seat.callsign in before.hidden
        }
        for seat in now.seats:
            earned = seat.user in seating or (seat.user, seat.design) in renamed
            if not earned and (now.game, seat) not in self._granted:
                self._fault("Someone sits in a ship that they never boarded", seat[1:])
            self._granted.add((now.game, seat))

    def _check_ping(self, message):
        self.pings += 1
        needed = self._load(message.channel_id).needed
        welcome = {*needed, *self._named}.union(*(self.deputies[user] for user in needed))
        if message.mention_everyone or {*message.ping_user_ids, *message.ping_role_ids} - welcome:
            self._fault("Someone was pinged who is not waited for", repr(text_of(message)))

    async def _check_export(self):
        table = self.table
        gms = (who for who in (table.gm, *table.players) if who.id in self.stored.gms)
        result = await next(gms, table.gm).slash(table.channel, "battle export", format="json")
        files = result.response.attachments
        if not (files and json.loads(await files[0].read())["steps"]):
            self._fault("The battle cannot be exported")

    def _check_log(self):
        """Discord never fails here, so a warning of the bot's means a message that it refused."""
        for record in self._caplog.records[self._records_read :]:
            least = logging.WARNING if record.name.startswith("bot.") else logging.ERROR
            if record.levelno >= least:
                cause = repr(record.exc_info[1])[:80] if record.exc_info else ""
                self._fault(f"Logged: {record.msg} {cause}", logging.Formatter().format(record))
        self._records_read = len(self._caplog.records)
        for error in self.table.env.errors:
            self._fault(f"Uncaught: {error!r}")
