"""What a crew does: actions, answers, ending a turn, and plain rolls."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from bot.referee.commit import Committed, commit, turn_post, unsaved
from bot.referee.viewpoint import Seat, Viewpoint, enrolled
from rules.engine import autopilot
from rules.engine.actions.action import Request
from rules.engine.errors import Illegal
from rules.engine.moves import perform
from rules.engine.moves.legal import bind
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import finish
from rules.engine.planning.candidates import PlanStep
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Question
from rules.engine.state.crew import NPC
from rules.engine.state.events import GM_ONLY, Audience, Fact
from rules.engine.state.log import Cause
from rules.engine.state.views import own_view
from rules.engine.turns import order_of_play
from rules.registry import RULE_SETS, Rules
from storage.records import Pace


class Visibility(StrEnum):
    PUBLIC = "public"
    ME_AND_GM = "me-and-gm"
    GM_ONLY = "gm-only"


def act(
    viewpoint: Viewpoint,
    action: str,
    args: Mapping[str, str],
    *,
    ship: str = "",
    mod: int = 0,
    say: str = "",
    tapped: bool = False,
) -> Committed:
    """Take an action. One that is `tapped` in the cockpit joins its turn's public post."""
    if action not in viewpoint.rules.actions:
        raise Illegal(_wrong_rules(viewpoint.rules, action))
    seat = viewpoint.seat(ship, answering=action)
    request = Request(ship=seat.ship.callsign, action=action, args=args, part=seat.part, mod=mod)
    # Standing orders are a setting, and no part of play.
    cause = Cause.TABLE if viewpoint.rules.actions[action].private else Cause.ACTION

    def change(play: RuledPlay) -> None:
        perform.perform(play, request)
        if cause.undoable:
            _finish_if_spent(play, viewpoint, seat, tapped=tapped)

    if cause is Cause.TABLE and not args:
        return unsaved(viewpoint, change)
    post = turn_post(viewpoint) if tapped else None
    return commit(viewpoint, cause, change, ship=request.ship, say=say, post=post)


def fly_plan(
    viewpoint: Viewpoint, seat: Seat, steps: Sequence[PlanStep], *, sure: bool
) -> tuple[Committed, autopilot.Halt | None]:
    """Make a plan's moves in one step, as far as they stay wise."""
    halts = []

    def change(play: RuledPlay) -> None:
        halts.append(autopilot.fly_as_shown(play, *seat, steps, sure=sure))

    ship, post = seat.ship.callsign, turn_post(viewpoint)
    return commit(viewpoint, Cause.ACTION, change, ship=ship, post=post), halts[0]


def _wrong_rules(rules: Rules, action: str) -> str:
    owner = next(other for other in RULE_SETS.values() if action in other.actions)
    name = action.partition(" ")[2]
    twins = [command for command in rules.actions if command.partition(" ")[2] == name]
    alike = (a.command for a in rules.own_actions if a.menu is owner.actions[action].menu)
    instead = twins[0] if name and twins else next(alike, "help").partition(" ")[0]
    return (
        f"/{action} is for {owner.title}. This battle is {rules.title}: use /{instead}, or /turn."
    )


def _finish_if_spent(play: RuledPlay, viewpoint: Viewpoint, seat: Seat, *, tapped: bool) -> None:
    """Nobody should wait a day, or spend a tap, on a /done that is only a formality."""
    ship = play.now(seat.ship)
    if (
        (tapped or viewpoint.table.pace is Pace.POST)
        and ship.callsign in play.battle.due
        and seat.part not in ship.done
        and perform.has_nothing_left(play, ship, seat.part)
    ):
        finish(play, ship, seat.part)


def done_caution(viewpoint: Viewpoint, seat: Seat) -> str | None:
    """What ending my part of the turn would waste or risk."""
    if not viewpoint.is_due(seat):
        return None
    return viewpoint.rules.done_caution(*own_view(viewpoint.battle, seat.ship), seat.part)


def done(viewpoint: Viewpoint, ship: str = "", say: str = "", *, tapped: bool = False) -> Committed:
    seat = viewpoint.seat(ship)
    return commit(
        viewpoint,
        Cause.ACTION,
        lambda play: order_of_play.done(play, viewpoint.seen, *seat),
        ship=seat.ship.callsign,
        say=say,
        post=turn_post(viewpoint) if tapped else None,
    )


def answer(
    viewpoint: Viewpoint, first: int, number: int, last: int = 0, kind: str = ""
) -> Committed:
    """Answer a question, or for each of my ships one of a run of questions of one kind."""
    mine = my_questions(viewpoint, first, last, kind)

    def change(play: RuledPlay) -> None:
        for question in mine:
            seat = viewpoint.seat(question.ship)
            perform.answer(play, question, number, seat.part)
            _finish_if_spent(play, viewpoint, seat, tapped=False)

    return commit(viewpoint, Cause.ACTION, change, ship=mine[0].ship)


def answer_as_move(viewpoint: Viewpoint, question: Question, number: int) -> LegalMove | None:
    """The move that an answer would make, if it makes one."""
    chosen, seat = question.answers[number], viewpoint.seat(question.ship)
    if not chosen.action:
        return None
    request = Request(ship=question.ship, action=chosen.action, args=chosen.args, part=seat.part)
    return bind(viewpoint.rules, own_view(viewpoint.battle, seat.ship)[0], request)


def my_questions(viewpoint: Viewpoint, first: int, last: int, kind: str) -> list[Question]:
    open_ = [
        question
        for question in viewpoint.seen.questions
        if question.id == first or (first < question.id <= last and question.kind == kind)
    ]
    if not open_:
        raise Illegal("That choice has been made, or has passed. /turn shows where things stand.")
    return _put_to_me(viewpoint, open_) if last else open_


def _put_to_me(viewpoint: Viewpoint, questions: list[Question]) -> list[Question]:
    """A shared button must not let the GM answer for the players by accident."""
    ships = viewpoint.battle.ships
    asked = [q for q in questions if ships[q.ship].commander in viewpoint.parts]
    unflown = [q for q in questions if viewpoint.is_gm and ships[q.ship].commander == NPC]
    if not (asked or unflown):
        raise Illegal("None of your ships has that choice to make. /turn shows where things stand.")
    # Ships in the open come first, for the first one's template goes with the reply.
    return sorted(unflown or asked, key=lambda question: ships[question.ship].hidden)


def roll(viewpoint: Viewpoint, notation: str, reason: str, visible: Visibility) -> Committed:
    viewpoint = enrolled(viewpoint)
    audiences = {
        Visibility.ME_AND_GM: Audience((viewpoint.me.id,), deputies=False),
        Visibility.GM_ONLY: GM_ONLY,
    }
    audience = audiences.get(visible)

    def change(play: RuledPlay) -> None:
        with play.scene(audience=audience):
            play.roll("Roll", notation)
        if audience and not viewpoint.is_gm:
            play.tell(Fact.NOTE, "A player rolls in secret.")

    return commit(viewpoint, Cause.ROLL, change, say=reason, private_to=audience)
