"""What a crew does: actions, answers, ending a turn, and plain rolls."""

from collections.abc import Mapping
from enum import StrEnum

from bot.referee.commit import Result, commit
from bot.referee.sitting import Seat, Sitting, enrolled
from rules.engine import perform, turns
from rules.engine.actions import Command
from rules.engine.battle import Battle, Question
from rules.engine.crew import NPC
from rules.engine.errors import Illegal
from rules.engine.log import Cause
from rules.engine.play import Play
from rules.registry import RULE_SETS, Rules
from storage.records import Pace, Post, PostKind

_LOOK_BACK = 40


class Visibility(StrEnum):
    PUBLIC = "public"
    ME_AND_GM = "me-and-gm"
    GM_ONLY = "gm-only"


def act(
    sitting: Sitting,
    action: str,
    args: Mapping[str, str],
    *,
    ship: str = "",
    mod: int = 0,
    say: str = "",
    tapped: bool = False,
) -> Result:
    """Take an action. One that is `tapped` in the cockpit joins its turn's public post."""
    if action not in sitting.rules.actions:
        raise Illegal(_wrong_rules(sitting.rules, action))
    seat = sitting.seat(ship, answering=action)
    command = Command(ship=seat.ship.callsign, action=action, args=args, by=seat.by, mod=mod)

    def change(play: Play[Battle]) -> None:
        perform.perform(play, command)
        _finish_if_spent(play, sitting, seat, tapped=tapped)

    post = _turn_post(sitting, seat) if tapped else None
    return commit(sitting, Cause.ACTION, change, ship=command.ship, say=say, post=post)


def _wrong_rules(rules: Rules, action: str) -> str:
    owner = next(other for other in RULE_SETS.values() if action in other.actions)
    name = action.partition(" ")[2]
    twins = [command for command in rules.actions if command.partition(" ")[2] == name]
    alike = (a.command for a in rules.own_actions if a.menu is owner.actions[action].menu)
    instead = twins[0] if name and twins else next(alike, "help").partition(" ")[0]
    return (
        f"/{action} is for {owner.title}. This battle is {rules.title}: use /{instead}, or /turn."
    )


def _finish_if_spent(play: Play[Battle], sitting: Sitting, seat: Seat, *, tapped: bool) -> None:
    """Nobody should wait a day, or spend a tap, on a /done that is only a formality."""
    if (tapped or sitting.table.pace is Pace.POST) and sitting.is_due(seat):
        ship = play.now(seat.ship)
        asked = any(question.ship == ship.callsign for question in play.battle.questions)
        if not asked and not play.rules.left(play.battle, ship, seat.by):
            turns.finish(play, ship, seat.by)


def _turn_post(sitting: Sitting, seat: Seat) -> Post:
    return Post(PostKind.RESULT, gather=f"{sitting.battle.turn}:{seat.ship.callsign}")


def done(sitting: Sitting, ship: str = "", say: str = "", *, tapped: bool = False) -> Result:
    seat = sitting.seat(ship)
    return commit(
        sitting,
        Cause.ACTION,
        lambda play: turns.done(play, sitting.seen, *seat),
        ship=seat.ship.callsign,
        say=say,
        post=_turn_post(sitting, seat) if tapped else None,
    )


def answer(sitting: Sitting, first: int, number: int, last: int = 0, kind: str = "") -> Result:
    """Answer a question, or for each of my ships one of a run of questions of one kind."""
    open_ = [
        question
        for question in sitting.seen.questions
        if question.id == first or (first < question.id <= last and question.kind == kind)
    ]
    if not open_:
        raise Illegal("That choice has been made, or has passed. /turn shows where things stand.")
    mine = _put_to_me(sitting, open_) if last else open_

    def change(play: Play[Battle]) -> None:
        for question in mine:
            seat = sitting.seat(question.ship)
            perform.answer(play, question, number, seat.by)
            _finish_if_spent(play, sitting, seat, tapped=False)

    return commit(sitting, Cause.ACTION, change, ship=mine[0].ship)


def _put_to_me(sitting: Sitting, questions: list[Question]) -> list[Question]:
    """A shared button must not let the GM answer for the players by accident."""
    ships = sitting.battle.ships
    asked = [q for q in questions if ships[q.ship].commander in sitting.parts]
    unflown = [q for q in questions if sitting.is_gm and ships[q.ship].commander == NPC]
    if not (asked or unflown):
        raise Illegal("None of your ships has that choice to make. /turn shows where things stand.")
    # Ships in the open come first, so that the reply is public if any of it can be.
    return sorted(unflown or asked, key=lambda question: ships[question.ship].hidden)


def is_stale(sitting: Sitting, revision: int) -> bool:
    """Whether a panel drawn at that revision is out of date for me.

    Other people's steps in the same turn do not count: the action is checked again anyway.
    """
    if revision == sitting.game.revision:
        return False
    drawn, *since = sitting.store.history.steps(sitting.game, revision, most=_LOOK_BACK)
    return (drawn.revision, drawn.turn) != (revision, sitting.battle.turn) or any(
        step.cause in (Cause.UNDO, Cause.REWIND)
        or (step.person == sitting.me.id and step.cause.undoable)
        for step in since
    )


def roll(sitting: Sitting, notation: str, reason: str, visible: Visibility) -> Result:
    sitting = enrolled(sitting)
    readers = {Visibility.ME_AND_GM: sitting.me.id, Visibility.GM_ONLY: NPC}

    def change(play: Play[Battle]) -> None:
        with play.scene(reader=readers.get(visible)):
            play.roll("Roll", notation)
        if visible in readers and not sitting.is_gm:
            play.tell("A player rolls in secret.")

    return commit(sitting, Cause.ROLL, change, say=reason)
