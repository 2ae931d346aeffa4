"""The result of a step: headline, breakdowns, what is left, and the actor's picture."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.present import cards
from bot.present.focus import focus
from bot.present.text import MESSAGE, fit, safe, small
from bot.referee.commit import Committed
from bot.referee.viewpoint import Viewpoint
from bot.ui.links import Link
from bot.ui.paging import AFRESH
from bot.ui.pictures import picture
from bot.ui.reply import Button, ButtonStyle, Reply, Row
from bot.ui.telling import narrator
from rules.engine.moves.search import not_due
from rules.engine.state.battle import Answer, Question
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.log import Cause, Step
from rules.engine.state.ship import Ship
from storage.records import Detail, Pace

_ROOM_FOR_STEPS = 2600
_QUESTIONS_SHOWN = 4


def announce(result: Committed, *more: str) -> Reply:
    """The reply to a step: public, unless it began in secret."""
    viewpoint = result.viewpoint if result.secret else result.viewpoint.public
    reply = report(viewpoint, [result.step], more, public=not result.secret)
    return following(result, replace(reply, tells_of=viewpoint.game) if reply.public else reply)


def following(result: Committed, reply: Reply) -> Reply:
    """When nobody is waited for any more, the last call is still to be taken down."""
    viewpoint = result.viewpoint
    over = (viewpoint.battle.round or viewpoint.table.ended) and not viewpoint.table.waits
    return replace(reply, follow_up=[viewpoint.game.id] if result.owed or over else [])


def report(
    viewpoint: Viewpoint,
    logged: Sequence[Step],
    more: Sequence[str] = (),
    *,
    public: bool,
    prompting: bool = True,
) -> Reply:
    """Unless it is `prompting`, it does not say what the ship may do next."""
    seen, game, last = viewpoint.seen, viewpoint.game, logged[-1]
    steps = [step.seen_by(viewpoint.viewer) for step in logged]
    text, shortened = account(viewpoint, steps, _ROOM_FOR_STEPS)
    lines, buttons = [text, *more], []
    if shortened or (public and last.cause is Cause.ROLL and last.audience):
        buttons.append(
            Button("Rolls", Link.ROLLS.id(game.id, logged[0].revision, last.revision, AFRESH))
        )
    if last.cause in (Cause.UNDO, Cause.REWIND) and game.table.gms:
        buttons.append(Button("Take back (GM)", Link.TAKE_BACK.id(game.id, last.revision)))
    ship = seen.ships.get(last.ship)
    if ship and prompting and (left := _left(viewpoint, ship, last)):
        lines.append(left)
        buttons.append(Button("Cockpit", Link.COCKPIT.id(game.id, ship.callsign), ButtonStyle.MAIN))
        buttons.append(Button("Done", Link.FINISH_TURN.id(game.id, game.revision, ship.callsign)))
    elif ship and prompting and _ended_a_posted_turn(viewpoint, ship, last):
        buttons.append(Button("Plan ahead", Link.PLANNER.id(game.id, ship.callsign)))
    # A ship that is not due is asked by a call of its own, and none under another ship's result.
    offered = [q for q in seen.questions if q.ship in seen.due and last.ship in ("", q.ship)]
    asked, rows = questions(
        viewpoint, offered if prompting and last.cause.undoable and not seen.decided else []
    )
    if seen.decided and last.cause.undoable and game.table.gms:
        buttons.insert(0, Button("End battle (GM)", Link.END_DECIDED.id(game.id), ButtonStyle.MAIN))
    drawn = picture(viewpoint, focus(seen, steps, last.ship) if public else last.ship, steps)
    if ship and not drawn:
        lines += cards.surroundings(seen, ship)
    text = fit("\n".join([*lines, *asked]).split("\n"), MESSAGE, "/scope has the rest.")
    return Reply(text, [*rows, buttons], drawn, public=public)


def _left(viewpoint: Viewpoint, ship: Ship, step: Step) -> str:
    """What the ship may still do, while the part of whoever took this action is open."""
    seen = viewpoint.seen
    part = step.person if step.person and ship.aboard(step.person) else EVERY_PART
    if step.cause is not Cause.ACTION or seen.decided or not_due(seen, ship, part):
        return ""
    left = safe(viewpoint.rules.left(seen, ship, part) or "nothing")
    caution = viewpoint.rules.done_caution(seen, ship, part)
    return f"Left this turn: {left}" + (f"\n{safe(caution)}" if caution else "")


def _ended_a_posted_turn(viewpoint: Viewpoint, ship: Ship, step: Step) -> bool:
    by_post = viewpoint.table.pace is Pace.POST and not viewpoint.seen.decided
    played = step.cause is Cause.ACTION and step.person and ship.aboard(step.person)
    return (
        by_post
        and ship.active
        and bool(played and not_due(viewpoint.seen, ship, step.person or NPC))
    )


def account(viewpoint: Viewpoint, steps: Sequence[Step], room: int) -> tuple[str, bool]:
    """Steps in as much of the table's detail as fits, and whether Rolls has more."""
    teller = narrator(viewpoint)
    if viewpoint.table.detail is Detail.FULL or all(step.cause.is_aside for step in steps):
        full = "\n".join(teller.in_full(steps))
        if len(full) <= room:
            return full, False
    lines = teller.story(steps)
    if len("\n".join(lines)) > room:
        lines = teller.story(steps, rolls=False)
    more = any(event.roll or event.routine for step in steps for event in step.events)
    return fit(lines, room, "Rolls has the rest."), more or len("\n".join(lines)) > room


def questions(viewpoint: Viewpoint, open_: Sequence[Question]) -> tuple[list[str], list[Row]]:
    """Offered choices. Those with the same answers share a row, where each taps for their own."""
    runs = [list(run) for _, run in groupby(open_, lambda q: (q.kind, q.answers))]
    shown, game = runs[:_QUESTIONS_SHOWN], viewpoint.game.id
    rows: list[Row] = []
    for first, *others in shown:
        span = (others[-1].id, first.kind) if others else ()
        whose = f"{first.ship}: " if len(runs) > 1 and not others else ""
        rows.append(
            [
                Button(
                    whose + answer.label,
                    Link.ANSWER.id(game, first.id, number, *span),
                    _style(viewpoint, answer),
                )
                for number, answer in enumerate(first.answers)
            ]
        )
    lines = cards.asked(question for run in shown for question in run)
    lines += [small("The other ships answer from Take turn.")] if len(runs) > len(shown) else []
    return [fit(lines, 800, "/turn has the rest.")] if lines else [], rows


def _style(viewpoint: Viewpoint, answer: Answer) -> ButtonStyle:
    if not answer.action:
        return ButtonStyle.PLAIN
    return (
        ButtonStyle.DANGER if viewpoint.rules.actions[answer.action].caution else ButtonStyle.MAIN
    )


def call_buttons(game: int) -> list[Button]:
    """Of an initiative call."""
    return [
        Button("Roll", Link.ROLL_INITIATIVE.id(game), ButtonStyle.MAIN),
        Button("Close", Link.BEGIN.id(game)),
    ]
