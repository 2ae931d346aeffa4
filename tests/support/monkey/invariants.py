"""What must hold after anything that anybody does at a table."""

import ctypes
import json
import logging
import re
import threading
from collections import defaultdict
from contextlib import contextmanager

from bot.ui.links import Link
from rules.engine.errors import Refusal
from tests.support.monkey.belongings import wrongs
from tests.support.traffic import answer_to, controls_of, messages, on_ping, tap_of, text_of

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
        self._carded = set()
        on_ping(table, self._check_ping)

        def note(refusal, *args, original=Refusal.__init__, **fields):
            original(refusal, *args, **fields)
            raised.append(refusal)

        monkeypatch.setattr(Refusal, "__init__", note)

    async def step(self, told, doing, actor=None, named=()):
        """Await `doing` and check all. It may ping and seat those whom the actor has `named`."""
        self.diary.append(told)
        self._named = set(named)
        self._raised.clear()
        before, requests = self.stored, len(self.table.env.http_requests)
        posts = self._posts()
        result = await doing
        self.stored = self._load()
        if result is not None:
            self._check_answer(result, self.table.env.http_requests[requests:])
            if reply := answer_to(self.table, result):
                self._check_reply(reply, before)
        self._check_seats(before, {actor, *named})
        self._check_progress()
        for wrong in wrongs(before, self.stored, actor, posted=bool(self._posts() - posts)):
            self._fault(wrong)
        if before.running and not self.stored.running and self.stored.game:
            await self._check_export()
        self._check_log()
        return result

    def _posts(self):
        return {message.id for message in messages(self.table) if message.visible_to(0)}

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
        reasons = {_letters(r.told(gm=gm)) for r in self._raised for gm in (True, False)}
        if _letters(text) in reasons or _DID_NOTHING.search(text):
            self.refusals += 1
            free = _HOUSEKEEPING | (_KEPT_FOR_A_SECOND_TRY if controls_of(reply) else set())
            rows = self.stored.rows
            if changed := sorted(
                name for name in rows.keys() - free if rows[name] != before.rows[name]
            ):
                self._fault(f"A refusal changed the tables {changed}")

    def _check_seats(self, before, seating):
        """An undo may give back a seat that was once taken.

        A kept ship brings its crew, and a rematch the last fight's.
        """
        now = self.stored
        seating = seating.union(*(k.crew for k in now.kept.values() if k.held_by == now.game))
        if now.game != before.game and not now.gms:
            seating |= {seat.user for seat in before.seats}
        for seat in now.seats:
            if seat.user not in seating and (now.game, seat) not in self._granted:
                self._fault("Someone sits in a ship that they never boarded", seat.ship)
            self._granted.add((now.game, seat))

    def _check_progress(self):
        """A running fight waits for someone or for a clock, and a decided one has its card."""
        now = self.stored
        seated = {seat.user for seat in now.seats}
        if now.running and now.decided:
            if not now.gms:
                self._fault("A fight with no GM is decided, and has not ended")
            elif not self._is_offered(Link.END_DECIDED):
                self._fault("A fight is decided, and nobody is offered its end")
        elif now.running and (now.round or not now.gms):
            if not (now.asked or now.has_a_clock or (now.gms and (now.stopped or now.deserted))):
                self._fault("A fight waits for nobody")
            if not (now.gms or now.stopped or now.has_a_clock or len(seated) == 1):
                self._fault("With no GM, someone can keep the others waiting for ever")
        elif now.fought and not now.running and now.game not in self._carded:
            self._carded.add(now.game)
            if not self._is_offered("replayed"):
                self._fault("A fight has ended without its card")
        held = [kept for kept in now.kept.values() if kept.held_by == now.game]
        if held and not now.running:
            self._fault("A battle that has ended holds a kept ship")
        if not now.gms and any(not kept.keepers & seated for kept in held):
            self._fault("A kept ship is left to strangers")

    def _is_offered(self, tap):
        controls = (c for message in reversed(messages(self.table)) for c in controls_of(message))
        return any(control["custom_id"] == f"{tap}:{self.stored.game}" for control in controls)

    def check_can_act(self, user, turn):
        """`turn` is what /turn has just given them."""
        taps = {tap_of(control) for control in controls_of(answer_to(self.table, turn))}
        if user in self.stored.asked and not taps:
            self._fault("A fight waits for someone to whom /turn offers nothing")

    def _check_ping(self, message):
        self.pings += 1
        stored = self._load(message.channel_id)
        needed = *stored.needed, *stored.to_come
        welcome = {*needed, *self._named}.union(*(self.deputies[user] for user in needed))
        if not controls_of(message):
            # News for a deputy, or a hidden player's call for the GM to pass on.
            welcome = welcome.union(
                self._load(message.channel_id).in_charge, *self.deputies.values()
            )
        if any(tap_of(control) == "whisper_read" for control in controls_of(message)):
            # Its one listener may have been picked some steps ago.
            welcome = set(list(message.ping_user_ids)[:1])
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
