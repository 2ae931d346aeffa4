"""What happens unasked: queued orders, automatic ships, reminders and deadlines."""

from collections.abc import Callable
from functools import partial

from bot.referee import gm_ships, lifecycle, queuing
from bot.referee.commit import Committed, commit
from bot.referee.referee import Referee
from bot.referee.scheduling import clocks, delivery, no_gm, teamwork, waiting
from bot.referee.viewpoint import Viewpoint, load_unattended
from rules.engine import autopilot
from rules.engine.moves import blows, perform
from rules.engine.moves.perform import finish
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import seats
from rules.engine.state.boarding import Verdict
from rules.engine.state.crew import NPC
from rules.engine.state.events import Fact
from rules.engine.state.log import Cause
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Tactic
from rules.engine.turns import initiative, on_foot
from rules.engine.turns.step import Change, settle
from storage.records import Awaited, Pause, Post, PostKind, Timeout, Wait

_RESULT = Post(PostKind.RESULT)


def advance(viewpoint: Viewpoint) -> bool:
    """Take a battle's next automatic step, if it has one."""
    referee, game = viewpoint.referee, viewpoint.game.id
    if game in referee.turned_away:
        # The database refused someone's step, so everybody's time starts again.
        clocks.give_back(viewpoint, 0)
        referee.turned_away.discard(game)
    elif _is_outdated(viewpoint):
        commit(viewpoint, Cause.TABLE)
    elif waiting.opens_unasked(viewpoint):
        commit(viewpoint, Cause.AUTOPILOT, _open_the_fight, post=_RESULT)
    elif waiting.resumes_unasked(viewpoint):
        resume = partial(on_foot.resume, verdict=Verdict.UNDECIDED)
        commit(viewpoint, Cause.AUTOPILOT, resume, post=_RESULT)
    elif _help_is_late(viewpoint):
        _time_out(viewpoint, _late(viewpoint))
    elif ready := waiting.ready_orders(viewpoint):
        queuing.carry_out(viewpoint, ready[0], teamwork.early_moves(viewpoint, ready[0]))
    elif ships := waiting.ships_to_fly(viewpoint):
        if ships[0] in (following := gm_ships.runnable(viewpoint.battle)):
            ships = [ship for ship in following if waiting.flies_unasked(viewpoint, ship)]
        gm_ships.fly(viewpoint, ships, NPC, _RESULT)
    else:
        return viewpoint.now <= referee.vouched_until and _keep_time(viewpoint)
    return True


def stall(referee: Referee, game: int) -> bool:
    """An automatic step has failed. A pause keeps it from being tried at every sweep."""
    viewpoint = load_unattended(referee, game)
    if not viewpoint or viewpoint.table.paused or viewpoint.table.ended:
        return False
    text = "I could not take the next step by myself, so the battle is paused"
    cure = "Any action resumes it" if viewpoint.table.gms else "/battle resume tries again"
    lifecycle.note(viewpoint, f"{text}. {cure}", paused=Pause.IDLE)
    return True


def _is_outdated(viewpoint: Viewpoint) -> bool:
    """Its record was damaged, someone has gone away or come back, or it should have ended."""
    table = viewpoint.table
    if not (table.gms or table.ended) and no_gm.is_finished(viewpoint.battle, table):
        return True
    stored = [wait.key for wait in table.waits]
    return viewpoint.game.damaged or [wait.key for wait in waiting.waits(viewpoint)] != stored


def _keep_time(viewpoint: Viewpoint) -> bool:
    """Act on a deadline or a reminder, or else set the alarm for the next."""
    late, slow = _late(viewpoint), _reached(viewpoint, waiting.reminder)
    if not (late or slow):
        viewpoint.store.games.set_alarm(viewpoint.game, alarm := waiting.alarm(viewpoint))
        viewpoint.referee.wake_by(alarm)
        return False
    if viewpoint.store.outbox.owes(viewpoint.game.id):
        # Clocks stand while a post is held up. Sending it leads here again.
        viewpoint.store.games.set_alarm(viewpoint.game, None)
        return False
    if late:
        _time_out(viewpoint, late)
    else:
        _remind(viewpoint, slow)
    return True


def _late(viewpoint: Viewpoint) -> list[Wait]:
    """The waits to stand in for next: one person's, of one kind and one stage."""
    stage = partial(teamwork.stage_of, viewpoint)
    late = sorted(_reached(viewpoint, waiting.stand_in_time), key=stage)
    keys = [(wait.kind, wait.person, stage(wait)) for wait in late]
    return [wait for wait, key in zip(late, keys, strict=True) if key == keys[0]]


def _help_is_late(viewpoint: Viewpoint) -> bool:
    """A stand-in's help goes ahead of queued orders and NPC crews, as long as the clocks run."""
    turns = (wait for wait in _late(viewpoint) if wait.kind is Awaited.TURN)
    return (
        any(teamwork.stage_of(viewpoint, wait) is teamwork.Stage.HELP for wait in turns)
        and viewpoint.now <= viewpoint.referee.vouched_until
        and not viewpoint.store.outbox.owes(viewpoint.game.id)
    )


def _reached(viewpoint: Viewpoint, when: Callable[[Viewpoint, Wait], float | None]) -> list[Wait]:
    moments = ((wait, when(viewpoint, wait)) for wait in viewpoint.table.waits)
    return [wait for wait, moment in moments if moment is not None and moment <= viewpoint.now]


def _remind(viewpoint: Viewpoint, slow: list[Wait]) -> None:
    waits = tuple(w.but(reminded=True) if w in slow else w for w in viewpoint.table.waits)
    people = tuple(dict.fromkeys(wait.person for wait in slow))
    post = Post(PostKind.REMINDER, people, delivery.reminder_key(viewpoint.battle))
    commit(viewpoint, Cause.TABLE, table=viewpoint.table.but(waits=waits), post=post)


def _open_the_fight(play: RuledPlay) -> None:
    for question in play.battle.questions:
        if play.battle.ships[question.ship].commander == NPC:
            perform.answer_by_default(play, question)
    if play.battle.calling:
        _close_call(play)


def play_out(viewpoint: Viewpoint) -> Committed:
    """Let the autopilot finish a fight. With nobody aboard at all, it is simply over."""
    if viewpoint.battle.round and no_gm.is_crewed(viewpoint.battle):
        return lifecycle.note(viewpoint, "The autopilot plays out the fight", playing_out=True)
    return lifecycle.note(viewpoint, "Nobody is flying, so the battle ends", ended=True, orders=())


def vacate(play: RuledPlay, person: int, headline: str) -> None:
    for ship in play.battle.ships.values():
        if member := ship.aboard(person):
            with play.scene(ship, member=member):
                seats.unseat(play, ship, person)
                play.headline(headline)


def _time_out(viewpoint: Viewpoint, late: list[Wait]) -> None:
    """With no GM, whoever misses two deadlines running loses their seat, unless they host."""
    table, wait = viewpoint.table, late[0]
    excused = waiting.is_excused(viewpoint, wait)
    warned = wait.person in table.missed and not (table.gms or excused)
    if wait.kind is Awaited.PILOT:
        play_out(viewpoint)
    elif warned and wait.person != viewpoint.host:
        headline = "{who} has missed two turns, and the autopilot takes their seat aboard {ship}"
        table = table.but(missed=tuple(person for person in table.missed if person != wait.person))
        change = partial(vacate, person=wait.person, headline=headline)
        commit(viewpoint, Cause.TABLE, change, table=table)
    else:
        if not (table.gms or excused or warned) and wait.kind is Awaited.TURN:
            table = table.but(missed=(*table.missed, wait.person))
        shown = wait.ship if wait.kind is not Awaited.INITIATIVE else ""
        cause = Cause.ABSENCE if excused else Cause.TIMEOUT
        commit(
            viewpoint, cause, standing_in(viewpoint, late), table=table, ship=shown, post=_RESULT
        )


def standing_in(viewpoint: Viewpoint, waits: list[Wait]) -> Change:
    """These go in one step, and so in one post."""

    def change(play: RuledPlay) -> None:
        for wait in waits:
            _stand_in(play, wait, viewpoint.table.timeout)
            settle(play)
            if outcome(play.battle) or autopilot.is_spent(play):
                break

    return change


def _stand_in(play: RuledPlay, wait: Wait, timeout: Timeout) -> None:
    battle = play.battle
    ship = battle.ships.get(wait.ship)
    if blows.held_interval(battle):
        return  # It falls as the step settles.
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
            with play.scene(ship, Fact.TURN_END):
                play.headline("{ship} is out of time, and its turn is skipped")
            finish(play, ship, wait.part)
        else:
            autopilot.fly(play, ship, wait.part, Tactic.CAUTIOUS)
            note = "The cautious autopilot stood in aboard {ship}."
            play.tell(Fact.NOTE, note, ship=ship, member=ship.aboard(wait.part))


def _close_call(play: RuledPlay) -> None:
    if play.battle.sides_left:
        initiative.close(play)
    else:
        play.update(calling=False)
        play.headline("The initiative call lapses, for there are no ships")
