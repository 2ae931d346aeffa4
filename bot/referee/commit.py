"""Save, then speak: the one way in which a battle changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.referee import hooks
from bot.referee.scheduling import no_gm, round_call, waiting
from bot.referee.viewpoint import Viewpoint
from rules.engine.dice.roller import Roller
from rules.engine.model import one_line
from rules.engine.planning.orders import Orders
from rules.engine.state.battle import Battle
from rules.engine.state.events import GM_ONLY, Audience, Event
from rules.engine.state.log import Cause, Step
from rules.engine.turns.step import Change, step
from storage.errors import Unavailable
from storage.games import StepToSave
from storage.kept import KeptToSave
from storage.people import STRANGER
from storage.records import Awaited, Pace, Pause, Post, PostKind, Table, Wait

IDLE_ROUNDS = 2
BOARD = "board"
"""The gathering key of the lobby and initiative message."""

_FALLS_IDLE = Event(
    headline=True,
    wording="Nobody has acted for two rounds, so the battle is paused. Any action resumes it",
)
_WAS_DAMAGED = Event(
    headline=True,
    wording="My record of this battle was damaged. It goes on from the last state that I can read",
)


class Committed(NamedTuple):
    viewpoint: Viewpoint
    """After the step."""
    step: Step
    owed: bool
    """Posts or automatic steps should follow the reply."""

    @property
    def secret(self) -> bool:
        return self.step.audience is not None


def commit(
    viewpoint: Viewpoint,
    cause: Cause,
    change: Change = lambda _: None,
    *,
    table: Table | None = None,
    ship: str | Callable[[Battle], str] = "",
    say: str = "",
    post: Post | None = None,
    back_to: int = 0,
    private_to: Audience | None = None,
    kept: KeptToSave | None = None,
) -> Committed:
    """Make a change, and write it with everything that follows in one transaction.

    `ship` is whose step it is, which may depend on what happens.
    `post` is for a step that no reply will announce.
    `private_to` is for a secret step of which the channel is told something all the same.
    `kept` is the kept ship that it launches or makes.
    """
    before, referee = viewpoint.game, viewpoint.referee
    table = table or before.table
    roller = Roller(table.seeds[-1].secret, table.drawn, table.drawn_secretly, referee.dice)
    # A deadline has passed, so nobody is asked anything more.
    asking = cause not in (Cause.TIMEOUT, Cause.ABSENCE) and waiting.gm_is_at_hand(viewpoint)
    battle, events, orders, audience = step(
        viewpoint.rules, before.battle, change, roller, table.orders, gm_at_hand=asking
    )
    revision = before.revision + 1
    # A GM's secret step would show if it woke the battle.
    if not (viewpoint.is_gm and all(event.secret for event in events)):
        table = _attend(viewpoint, cause, battle, table)
    answered = table.ended and viewpoint.caller
    if not table.gms:
        no_gm.require_welcome(viewpoint.me.id, battle, table)
        table = no_gm.kept_going(before.table, battle, table)
        events = tuple(event for event in events if not event.for_gm)
        # A short deadline must not run out on a gunner while the pilot is still flying.
        if cause is Cause.ACTION and table.pace is Pace.LIVE:
            table = table.but(waits=tuple(wait.but(since=viewpoint.now) for wait in table.waits))
    crews = (member for ship in battle.ships.values() for member in ship.people)
    table = _with_orders(table, battle, orders, revision).but(
        characters={**table.characters, **{member.person: member.character for member in crews}},
        drawn=roller.drawn,
        drawn_secretly=roller.drawn_secretly,
        head=revision if cause.undoable else table.head,
    )
    if table.paused is Pause.IDLE and not before.table.paused and cause is not Cause.TABLE:
        events = (*events, _FALLS_IDLE)
    if before.damaged:
        events = (*events, _WAS_DAMAGED)
    after = _moved_on(viewpoint, battle, table)
    logged = Step(
        revision=revision,
        cause=cause,
        at=viewpoint.now,
        round=battle.round,
        turn=battle.turn,
        head=table.head,
        back_to=back_to,
        audience=private_to or audience,
        person=None if viewpoint.me.id == STRANGER else viewpoint.me.id,
        ship=ship if isinstance(ship, str) else ship(battle),
        say=one_line(say),
        events=events,
    )
    unwritten = hooks.Unwritten(after.game, logged, [kept] if kept else [])
    game, logged, kept_ships = hooks.STEP(viewpoint, unwritten)
    posts, wake_at = _posts(viewpoint, after, logged, post), waiting.alarm(after)
    # The reply to /battle end is the card. Any other end owes it.
    if table.ended and not (before.table.ended or answered):
        posts.append(Post(PostKind.CARD))
    # Whoever has a character here is listed, so that forgetting them finds this battle.
    newcomers = table.characters.keys() - before.table.characters.keys()
    same = before.id and not newcomers and _involved(after) == _involved(viewpoint)
    players = None if same else (_involved(after) & after.people.keys()) | newcomers
    request = viewpoint.caller and viewpoint.caller.request
    try:
        saved = viewpoint.store.games.save(
            StepToSave(game, logged, request, posts, wake_at, players, kept_ships)
        )
    except Unavailable:
        if viewpoint.caller and before.id:
            referee.turned_away.add(before.id)
        raise
    referee.wake_by(viewpoint.now if posts else wake_at)
    owed = bool(posts) or (wake_at is not None and wake_at <= viewpoint.now)
    return Committed(after.at(saved), logged, owed)


def unsaved(viewpoint: Viewpoint, change: Change) -> Committed:
    """What a change would say, for one that changes nothing."""
    battle, table = viewpoint.battle, viewpoint.table
    events = step(viewpoint.rules, battle, change, Roller()).events
    told = Step(
        revision=0,
        cause=Cause.TABLE,
        at=viewpoint.now,
        round=battle.round,
        turn=battle.turn,
        head=table.head,
        audience=GM_ONLY,
        events=events,
    )
    return Committed(viewpoint, told, owed=False)


def _with_orders(table: Table, battle: Battle, left: Sequence[Orders], revision: int) -> Table:
    """Orders that this step ran are noted for an undo, and those without a seat are dropped."""
    ran = {orders.seat: (revision, orders) for orders in table.orders if orders not in left}
    earlier = (entry for entry in table.carried_out if entry[1].seat not in ran)
    return table.but(
        orders=tuple(filter(None, (orders.kept_in(battle) for orders in left))),
        carried_out=(*earlier, *ran.values()),
    )


def _attend(viewpoint: Viewpoint, cause: Cause, battle: Battle, table: Table) -> Table:
    """A person's step wakes a battle that stopped by itself; two rounds without one stop it."""
    if viewpoint.caller is None and cause is not Cause.ORDERS:
        if cause is Cause.TABLE or table.paused is Pause.GM:
            return table
        idle = battle.round - table.attended > IDLE_ROUNDS
        # With no GM, only a player can end a pause, so it comes at their turn.
        idle = idle and bool(table.gms or no_gm.waits_for_a_player(battle))
        return table.but(paused=Pause.IDLE if idle else None, holding=False)
    if cause.is_aside:
        return table
    return table.but(
        attended=min(viewpoint.battle.round, battle.round),
        missed=tuple(person for person in table.missed if person != viewpoint.me.id),
        paused=Pause.GM if table.paused is Pause.GM else None,
        holding=cause in (Cause.UNDO, Cause.REWIND) or (table.holding and cause is Cause.OVERRIDE),
    )


def _moved_on(viewpoint: Viewpoint, battle: Battle, table: Table) -> Viewpoint:
    game = viewpoint.game._replace(
        revision=viewpoint.game.revision + 1, battle=battle, table=table, damaged=False
    )
    after, resumed = viewpoint.at(game), viewpoint.table.paused and not table.paused
    # A clock that starts gives everyone their full time, and a call that tells them so.
    if resumed or waiting.is_timed(after) > waiting.is_timed(viewpoint):
        after = after.awaiting(())
    after = after.awaiting(waiting.waits(after))
    if table.pace is Pace.LIVE and not table.ahead:
        return after
    return after.at(game._replace(table=round_call.kept_up(after)))


def _deadlines(viewpoint: Viewpoint) -> dict[int, float | None]:
    return {wait.person: waiting.deadline(viewpoint, wait) for wait in viewpoint.table.waits}


def _involved(viewpoint: Viewpoint) -> set[int]:
    return viewpoint.cast | {wait.person for wait in viewpoint.table.waits}


def call_key(battle: Battle) -> str:
    """The gathering key of the present turn's call."""
    return f"call:{battle.turn}"


def turn_post(viewpoint: Viewpoint) -> Post:
    """It edits the turn's message, and so leaves a cockpit where it is on the screen."""
    return Post(PostKind.RESULT, gather=call_key(viewpoint.battle))


def _posts(before: Viewpoint, after: Viewpoint, logged: Step, post: Post | None) -> list[Post]:
    posts = []
    told = logged.public_events
    if post and (told or post.kind is not PostKind.RESULT):
        posts.append(post)
    elif told and (logged.audience or not (before.caller or before.table.ended)):
        posts.append(Post(PostKind.RESULT))
    # A ship or a piece can go into hiding by a step of which nothing is told.
    lobby = not before.battle.round and before.game.id and before.table.gms
    if lobby and (told or _on_show(before) != _on_show(after)):
        posts.append(Post(PostKind.BOARD, gather=BOARD))
    if round_call.announced(after.table, logged.revision):
        posts.append(Post(PostKind.ROUND, gather=round_call.key(after)))
    new = (wait for wait in after.table.waits if wait.revision == logged.revision)
    # While people remain due, the call is edited to show who has yet to act, and by when.
    if any(not after.table.gms or _needs_a_call(wait, logged) for wait in new) or (
        after.battle.round and after.table.waits and _deadlines(after) != _deadlines(before)
    ):
        posts.append(Post(PostKind.CALL, gather=call_key(after.battle)))
    return posts


def _on_show(viewpoint: Viewpoint) -> object:
    seen = viewpoint.public.seen
    return seen.ships.keys(), seen.pieces


def _needs_a_call(wait: Wait, logged: Step) -> bool:
    """The GM's own call for initiative does its pinging, and whoever has just joined sees it."""
    seen_to = logged.cause is Cause.SETUP or wait.person == logged.person
    return not (wait.kind is Awaited.INITIATIVE and seen_to)
