"""The words of an owed post, chosen as it is sent: turn calls, reminders, results and the board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.chat.messages import lookups, screen
from bot.chat.messages.board import board, call_buttons
from bot.chat.messages.parts import namer
from bot.chat.messages.result import questions, report
from bot.chat.reply import Button, Reply, Tone
from bot.present.text import fit, mention, moment, safe, small
from bot.referee import delivery, waiting
from bot.referee.commit import call_key
from bot.referee.sitting import Sitting
from rules.engine.crew import NPC
from rules.engine.names import title
from rules.engine.turns import next_up
from rules.engine.words import spaced
from storage.records import Awaited, Post, PostKind, Wait

_MOST_PINGS = 100
_NAMED_NEXT = 6


class Letter(NamedTuple):
    reply: Reply | None = None
    """None if events have overtaken the post."""
    edits: int | None = None
    postscript: Reply | None = None


def compose(sitting: Sitting, post: Post) -> Letter:
    store, game = sitting.store, sitting.game
    earlier, message = store.outbox.gathered(game, post.gather) if post.gather else ([], None)
    if post.kind is PostKind.BOARD:
        return Letter(board(sitting), message) if message else Letter()
    if post.kind is PostKind.RESULT:
        steps = [store.history.step(game, revision) for revision in (*earlier, post.revision)]
        if post.revision != game.revision:
            then = store.history.battle_after(game, post.revision)
            sitting = sitting.at(game._replace(battle=then, revision=post.revision))
        return Letter(report(sitting.public, steps, public=True), message)
    waits = delivery.still_awaited(sitting, post)
    if post.kind is PostKind.REMINDER:
        return _notifying(sitting, waits, _reminder(sitting, waits)) if waits else Letter()
    if waits:
        return _notifying(sitting, waits, _turn_call(sitting, waits))
    waits = delivery.called(sitting)
    present = message and waits and post.gather == call_key(game.battle)
    return Letter(_turn_call(sitting, waits), message) if present else Letter()


def _notifying(sitting: Sitting, waits: list[Wait], reply: Reply) -> Letter:
    """Silence is set for a whole message, so those asleep get a line of their own."""
    awake, asleep = (
        [p.discord_id for p in group[:_MOST_PINGS]] for group in delivery.to_notify(sitting, waits)
    )
    if not (awake and asleep):
        return Letter(replace(reply, users=awake or asleep, silent=bool(asleep)))
    line = small(f"{' '.join(map(mention, asleep))} For when you wake: the battle waits for you.")
    return Letter(replace(reply, users=awake), postscript=Reply(line, users=asleep, silent=True))


def _buttons(game: int) -> list[Button]:
    return [
        Button("Take turn", screen.take_turn.id(game), Tone.MAIN),
        Button("Scope", lookups.scoped.id(game, "", 0)),
        Button("Recap", lookups.recapped.id(game)),
    ]


def _until(sitting: Sitting, wait: Wait) -> str:
    deadline = waiting.deadline(sitting, wait)
    return f" · due {moment(deadline)}" if deadline else ""


def _turn_call(sitting: Sitting, waits: Sequence[Wait]) -> Reply:
    seen, game = sitting.public.seen, sitting.game.id
    numbers = {wait.number for wait in waits if wait.kind is Awaited.ANSWER}
    # The ship that is due may face the same, and its crew will reach for these buttons too.
    kinds = {q.kind for q in seen.questions if q.id in numbers}
    asked, rows = questions(sitting, [q for q in seen.questions if q.kind in kinds])
    turn = any(wait.kind is Awaited.TURN for wait in waits)
    coming = [ship.callsign for ship in next_up(seen)] if turn else []
    after = ", ".join(coming[:_NAMED_NEXT]) + ("…" if len(coming) > _NAMED_NEXT else "")
    if seen.round:
        heading = f"Round {seen.round}: your {'turn' if turn else 'choice'}"
    else:
        heading = "Roll for initiative" if seen.calling else "Before the fight"
    text = [
        f"**{heading}**",
        fit(_duties(sitting, waits), 2600, "/battle status has the rest."),
        *asked,
        *([small(f"Next: {after}")] if coming else []),
    ]
    rolling = call_buttons(game) if seen.calling else []
    return Reply("\n".join(text), [*rows, rolling, _buttons(game)], public=True)


def _duties(sitting: Sitting, waits: Sequence[Wait]) -> list[str]:
    """A line for each person, with the ships or seats that wait for them."""
    seen, name = sitting.public.seen, namer(sitting)
    duties: dict[int, tuple[Wait, list[str]]] = {}
    for wait in waits:
        _, ships = duties.setdefault(wait.person, (wait, []))
        if ship := seen.ships.get(wait.ship):
            member = ship.aboard(wait.part) if len(ship.people) > 1 else None
            named = ship.callsign if wait.part == NPC else title(ship)
            ships.append(f"{ship.callsign} {spaced(member.seat)}" if member else named)
    otherwise = "close the call when you are ready" if seen.calling else "your move"
    return [
        f"{name(person)}: {safe(', '.join(dict.fromkeys(ships))) or otherwise}"
        + _until(sitting, wait)
        for person, (wait, ships) in duties.items()
    ]


def _reminder(sitting: Sitting, waits: list[Wait]) -> Reply:
    name, first = namer(sitting), {wait.person: wait for wait in reversed(waits)}
    lines = [
        f"{name(p)}, the battle is waiting for you{_until(sitting, w)}" for p, w in first.items()
    ]
    text = fit(["**Reminder**", *lines], 3600, "/battle status has the rest.")
    return Reply(text, [_buttons(sitting.game.id)], public=True)
