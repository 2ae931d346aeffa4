"""What happens unasked: queued orders, automatic ships, reminders and deadlines."""

from collections.abc import Callable

from bot.referee import orders, running, waiting
from bot.referee.commit import commit
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting, visit
from rules.engine import autopilot, initiative, perform, turns
from rules.engine.battle import Battle
from rules.engine.crew import NPC
from rules.engine.log import Cause
from rules.engine.play import Play
from rules.engine.ship import Control, Tactic
from storage.records import Awaited, Post, PostKind, Timeout, Wait

_RESULT = Post(PostKind.RESULT)


def advance(referee: Referee, game: int) -> bool:
    """Take a battle's next automatic step, if it has one."""
    sitting = visit(referee, game)
    if not sitting:
        return False
    if ready := waiting.ready_orders(sitting):
        orders.carry_out(sitting, ready[0])
    elif ships := waiting.automatic_ships(sitting):
        battle = sitting.battle
        if ships[0] in (following := running.runnable(battle)):
            ships = [s for s in following if waiting.control_of(battle, s) is Control.AUTOMATIC]
        running.fly(sitting, ships, NPC, _RESULT)
    elif [w.key for w in waiting.waits(sitting)] != [w.key for w in sitting.table.waits]:
        commit(sitting, Cause.TABLE)  # Someone has gone away or come back.
    elif sitting.now > referee.vouched_until:
        return False
    elif late := _reached(sitting, waiting.deadline):
        _time_out(
            sitting, [w for w in late if (w.kind, w.person) == (late[0].kind, late[0].person)]
        )
    elif slow := _reached(sitting, waiting.reminder):
        _remind(sitting, slow)
    else:
        referee.store.games.set_alarm(sitting.game, alarm := waiting.alarm(sitting))
        referee.wake_by(alarm)
        return False
    return True


def _reached(sitting: Sitting, when: Callable[[Sitting, Wait], float | None]) -> list[Wait]:
    moments = ((wait, when(sitting, wait)) for wait in sitting.table.waits)
    return [wait for wait, moment in moments if moment is not None and moment <= sitting.now]


def _remind(sitting: Sitting, slow: list[Wait]) -> None:
    waits = tuple(w.but(reminded=True) if w in slow else w for w in sitting.table.waits)
    post = Post(PostKind.REMINDER, tuple(dict.fromkeys(wait.person for wait in slow)))
    commit(sitting, Cause.TABLE, table=sitting.table.but(waits=waits), post=post)


def _time_out(sitting: Sitting, late: list[Wait]) -> None:
    """All of one person's ships go in one step, and so in one post."""

    def change(play: Play[Battle]) -> None:
        for wait in late:
            _stand_in(play, wait, sitting.table.timeout)
            turns.settle(play)
            if len(play.battle.sides_left) < 2:
                break

    shown = late[0].ship if late[0].kind is not Awaited.INITIATIVE else ""
    cause = Cause.ABSENCE if waiting.is_excused(sitting, late[0]) else Cause.TIMEOUT
    commit(sitting, cause, change, ship=shown, post=_RESULT)


def _stand_in(play: Play[Battle], wait: Wait, timeout: Timeout) -> None:
    battle = play.battle
    ship = battle.ships.get(wait.ship)
    if not ship:
        _close_call(play)
    elif wait.kind is Awaited.INITIATIVE:
        initiative.roll(play, ship)
    elif wait.kind is Awaited.ANSWER:
        for question in battle.questions:
            if question.id == wait.number:
                perform.answer_by_default(play, question)
    elif wait.number == battle.turn and wait.ship in battle.due:
        if timeout is Timeout.SKIP:
            with play.scene(ship):
                play.headline(f"{ship} is out of time, and its turn is skipped")
            turns.finish(play, ship, wait.part)
        else:
            autopilot.fly(play, ship, wait.part, Tactic.CAUTIOUS)
            play.tell(f"The cautious autopilot stood in aboard {ship}.")


def _close_call(play: Play[Battle]) -> None:
    if play.battle.sides_left:
        initiative.close(play)
    else:
        play.update(calling=False)
        play.headline("The initiative call lapses, for there are no ships")
