"""Turn calls and reminders: who is waited for, and who is notified."""

from collections.abc import Sequence

from bot.features.turn import lookups
from bot.present import cards
from bot.present.text import fit, mention, moment, safe, small
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.links import Link
from bot.ui.notifying import MENTIONS_IN_A_LINE
from bot.ui.reply import PLAIN_LENGTH, Button, Reply, Row
from bot.ui.result import call_buttons, questions
from bot.ui.telling import UNSEEN, awaited, due, namer
from rules.engine.state.crew import NPC, Character
from rules.engine.state.names import title
from rules.engine.turns.order_of_play import next_up
from rules.engine.words import spaced
from storage.records import Awaited, Pace, Wait

_NAMED_NEXT = 6
_CLOSE = "tap Close to start round 1"
_ROWS = 5
"""Discord's limit for a plain message."""


def _buttons(game: int) -> list[Button]:
    return [Link.TAKE_TURN.button(game), lookups.scope.button(game, "", 0), Link.RECAP.button(game)]


def _coming(viewpoint: Viewpoint, waits: Sequence[Wait]) -> list[str]:
    """Who is next. Nobody is told who has chosen already."""
    turn = any(wait.kind is Awaited.TURN for wait in waits)
    if not (coming := [ship.callsign for ship in next_up(viewpoint.public.seen)] if turn else []):
        return []
    line = f"Next: {', '.join(coming[:_NAMED_NEXT])}{'…' * (len(coming) > _NAMED_NEXT)}"
    return [
        small(line + " · Take turn works before you are due." * (viewpoint.table.pace is Pace.POST))
    ]


def _choices(
    viewpoint: Viewpoint, waits: Sequence[Wait], also: Sequence[str] = ()
) -> tuple[list[str], list[Row]]:
    open_ = viewpoint.public.seen.questions
    numbers = {wait.number for wait in waits if wait.kind is Awaited.ANSWER}
    # The ship that is due may face the same, and its crew will reach for these buttons too.
    kinds = {q.kind for q in open_ if q.id in numbers}
    return questions(viewpoint, [q for q in open_ if q.kind in kinds or q.ship in also])


def still_to_act(viewpoint: Viewpoint, waits: Sequence[Wait]) -> tuple[list[str], list[Row]]:
    """What is left of a call under the results that have taken its place."""
    asked, rows = _choices(viewpoint, waits, viewpoint.public.seen.due)
    duties = fit(list(map(small, _duties(viewpoint, waits))), 600, "/battle status has the rest.")
    coming = _coming(viewpoint, waits) if viewpoint.table.pace is Pace.POST else []
    lines = [small("Still to act:"), duties, *asked, *coming]
    return lines, [*rows, _buttons(viewpoint.game.id), hooks.TURN_CALL(viewpoint)]


def bare_call(viewpoint: Viewpoint, waits: list[Wait]) -> Reply:
    users = delivery.mentioned(viewpoint, waits)[:MENTIONS_IN_A_LINE]
    text = f"{' '.join(map(mention, users))} The battle is waiting."
    return Reply(text, [_buttons(viewpoint.game.id)], public=True, plain=True, users=users)


def turn_call(viewpoint: Viewpoint, waits: Sequence[Wait]) -> Reply:
    seen, game = viewpoint.public.seen, viewpoint.game.id
    asked, rows = _choices(viewpoint, waits)
    turn = any(wait.kind is Awaited.TURN for wait in waits)
    if seen.on_foot:
        heading = f"round {seen.round}: {safe(str(seen.on_foot))}"
    elif seen.round:
        heading = f"round {seen.round}: your {'turn' if turn else 'choice'}"
    else:
        heading = "roll for initiative" if seen.calling else "before the fight"
    text = [
        f"**{safe(cards.battle_name(seen))}, {heading}**",
        fit(
            _duties(viewpoint, waits),
            PLAIN_LENGTH - 600 - sum(map(len, asked)),
            "/battle status has the rest.",
        ),
        *asked,
        *map(small, cards.progress(seen)),
        *_coming(viewpoint, waits),
    ]
    rolling = call_buttons(game) if seen.calling or not (waits[0].ship or seen.round) else []
    buttons = [*rolling, *_buttons(game)]
    rows = [*rows, buttons, hooks.TURN_CALL(viewpoint)]
    return Reply("\n".join(text), rows[-_ROWS:], public=True, plain=True)


def round_call(viewpoint: Viewpoint, waits: Sequence[Wait]) -> Reply:
    seen = viewpoint.public.seen
    text = [
        f"**{safe(cards.battle_name(seen))}, round {seen.round}: choose your turn**",
        fit(_duties(viewpoint, waits), PLAIN_LENGTH - 400, "/battle status has the rest."),
        small("What you choose is played when your place comes. This is your one call this round."),
    ]
    return Reply("\n".join(text), [_buttons(viewpoint.game.id)], public=True, plain=True)


def _duties(viewpoint: Viewpoint, waits: Sequence[Wait]) -> list[str]:
    """A line for each person, with the ships or seats that wait for them.

    Of a hidden ship nothing is said, not even who is aboard it.
    """
    seen, name = viewpoint.public.seen, namer(viewpoint)
    duties: dict[int, tuple[Wait, list[str]]] = {}
    for wait in delivery.in_the_open(viewpoint, waits):
        _, ships = duties.setdefault(wait.person, (wait, []))
        if ship := seen.ships.get(wait.ship):
            member = ship.aboard(wait.part) if len(ship.people) > 1 else None
            named = ship.callsign if wait.part == NPC else title(ship)
            duty = f"{ship.callsign} {spaced(member.seat)}" if member else named
            character = safe(viewpoint.table.characters.get(wait.part, Character()).name)
            standing_in = wait.part not in (NPC, wait.person) and wait.part in viewpoint.people
            whose = f" for {name(wait.part)}" if standing_in else ""
            ships.append(", ".join(filter(None, (character, safe(duty)))) + whose)
    lines = []
    for person, (wait, ships) in duties.items():
        gms_part = "say how it went, under Take turn" if seen.on_foot else _CLOSE
        otherwise = "your move" if wait.ship else gms_part
        duty = ", ".join(dict.fromkeys(ships)) or otherwise
        lines.append((f"{name(person)}: {duty}", wait))
    unseen = [wait for wait in waits if delivery.is_unseen(viewpoint.public, wait)]
    lines += [(f"{UNSEEN}: your move", wait) for wait in unseen[:1]]
    limits = [waiting.deadline(viewpoint, wait) for _, wait in lines]
    if len(lines) > 1 and limits[0] and len({int(at or 0) for at in limits}) == 1:
        return [*(line for line, _ in lines), f"All due {moment(limits[0])}"]
    return [line + due(viewpoint, wait) for line, wait in lines]


def reminder(viewpoint: Viewpoint, waits: list[Wait]) -> Reply:
    first = {awaited(viewpoint.public, wait): wait for wait in reversed(waits)}
    lines = [
        f"{name}, the battle is waiting for you{due(viewpoint, w)}" for name, w in first.items()
    ]
    heading = f"**Reminder: {safe(cards.battle_name(viewpoint.battle))}**"
    text = fit([heading, *lines], PLAIN_LENGTH, "/battle status has the rest.")
    return Reply(text, [_buttons(viewpoint.game.id)], public=True, plain=True)
