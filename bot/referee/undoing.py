"""Undo and rewind. Each is a new step that brings back an earlier state; the dice roll on."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import pairwise

from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal, Malformed
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario.latecomers import with_latecomers
from rules.engine.state.battle import Battle
from rules.engine.state.events import GM_ONLY, Event, Fact, MemberRef
from rules.engine.state.log import Cause, Step, Waypoint, timeline
from rules.engine.state.pieces import Piece
from rules.engine.state.restoring import restored, with_secrets_kept
from rules.engine.state.ship import Ship
from rules.engine.state.views import view
from rules.engine.words import in_words
from storage.records import Post, Table

_OFFERED_TURNS = 25


def undo(viewpoint: Viewpoint, post: Post | None = None) -> Committed:
    last, unseen = _last_step(viewpoint)
    if not viewpoint.is_gm:
        _require_harmless(viewpoint, last)
    headline = "The GM takes back a step" if viewpoint.is_gm else "{who} takes back a step"
    return _restore(viewpoint, Cause.UNDO, _before(last), headline, last, unseen, post)


def _not_yours() -> Illegal:
    return Illegal("The last step was not your action.", gm_cure="Ask the GM to /undo it.")


def _before(step: Step) -> int:
    """The state to which undoing a step returns."""
    return step.back_to if step.cause is Cause.UNDO else step.revision - 1


def _last_step(viewpoint: Viewpoint) -> tuple[Step, list[Step]]:
    """The latest step that I know of and that can be undone, and the secret ones after it."""
    history, head = viewpoint.store.history, viewpoint.table.head
    unseen: list[Step] = []
    while head:
        step = history.step(viewpoint.game, head)
        if step.cause is Cause.UNDO:  # Of a player's undo, only the secrets that it kept remain.
            step = step.but(audience=GM_ONLY, events=tuple(e for e in step.events if e.secret))
        if viewpoint.is_gm or step.seen_by(viewpoint.viewer).events:
            return step, unseen
        unseen.insert(0, step)
        head = history.step(viewpoint.game, _before(step)).head
    raise Illegal("There is nothing to undo.")


def _require_harmless(viewpoint: Viewpoint, last: Step) -> None:
    if last.person != viewpoint.me.id or last.cause is not Cause.ACTION:
        raise _not_yours()
    if any(event.roll for event in last.seen_by(viewpoint.viewer).events):
        raise Illegal("That step rolled dice, so you cannot undo it.", gm_cure="The GM can.")
    before = viewpoint.store.history.battle_after(viewpoint.game, last.revision - 1)
    if _known(viewpoint, before) != _known(viewpoint, viewpoint.battle):
        raise Illegal("That step revealed something, so you cannot undo it.", gm_cure="The GM can.")


def _known(viewpoint: Viewpoint, battle: Battle) -> dict[int, object]:
    sides = sorted(viewpoint.viewer.sides)
    ships = view(battle, viewpoint.viewer).ships.values()
    return {ship.id: (ship.hidden, [ship.learned.get(side) for side in sides]) for ship in ships}


def redo(viewpoint: Viewpoint, revision: int = 0) -> Committed:
    """Take back the latest undo or rewind, if nothing has been done since."""
    steps = viewpoint.store.history.steps(viewpoint.game, most=_OFFERED_TURNS)
    last = next((s for s in reversed(steps) if s.cause.undoable or s.back_to), None)
    if not (last and last.back_to and revision in (0, last.revision)):
        raise Illegal(
            "That is no longer the last step.", gm_cure="Use /gm rewind to go back further."
        )
    headline = f"The GM takes back the {last.cause}"
    return _restore(viewpoint, Cause.UNDO, last.revision - 1, headline, last)


def _turn_openings(viewpoint: Viewpoint) -> tuple[list[Waypoint], list[Waypoint]]:
    """The steps with which turns began, latest first: those that stand, and those taken back."""
    steps = viewpoint.store.history.waypoints(viewpoint.game)
    standing = timeline(steps)
    openings = [b for a, b in pairwise(steps) if b.round and b.turn != a.turn and not b.back_to]
    return (
        [step for step in reversed(openings) if step.revision in standing],
        [step for step in reversed(openings) if step.revision not in standing],
    )


def turn_choices(viewpoint: Viewpoint) -> dict[str, str]:
    """The latest turns that a rewind can return to."""
    standing, abandoned = _turn_openings(viewpoint)
    steps, choices = [*standing, *abandoned][:_OFFERED_TURNS], {}
    for step in steps:
        state = viewpoint.store.history.battle_after(viewpoint.game, step.revision)
        due = ", ".join(state.due)
        mark = " (taken back)" if step in abandoned else ""
        choices[f"step {step.revision}"] = f"Step {step.revision}: round {step.round}, {due}{mark}"
    return choices


def rewind(viewpoint: Viewpoint, to: str) -> Committed:
    """Return to the start of a turn, given as "step 12", or of a round, given as its number."""
    standing, abandoned = _turn_openings(viewpoint)
    places = {f"step {step.revision}": step.revision for step in (*standing, *abandoned)}
    # A round is meant as it stands. One that was taken back whole is meant as it was first played.
    for step in (*abandoned, *standing):
        places[str(step.round)] = places[f"round {step.round}"] = step.revision
    if not (target := places.get(" ".join(to.casefold().partition(":")[0].split()))):
        raise Malformed(f"No turn is called “{to}”. Pick one from the list, or give a round.")
    then = viewpoint.store.history.battle_after(viewpoint.game, target)
    headline = f"The GM rewinds to round {then.round}"
    return _restore(viewpoint, Cause.REWIND, target, headline, then=then)


def _due_in_the_open(battle: Battle) -> list[Ship]:
    return [battle.ships[key] for key in battle.due if not battle.ships[key].hidden]


def _restore(
    viewpoint: Viewpoint,
    cause: Cause,
    revision: int,
    headline: str,
    undone: Step | None = None,
    unseen: Sequence[Step] = (),
    post: Post | None = None,
    then: Battle | None = None,
) -> Committed:
    """`unseen` are secret steps after the one that is undone. They stay in force.

    `then` is the state after that `revision`, if it is loaded already.
    """
    game, history = viewpoint.game, viewpoint.store.history
    then, after = then or history.battle_after(game, revision), None
    if undone:
        latest = undone.revision == game.revision
        after = game.battle if latest else history.battle_after(game, undone.revision)
    battle = restored(then, game.battle, game.table.characters, after)
    head = history.step(game, revision).head
    if after and unseen:
        if (after.round, after.due) != (game.battle.round, game.battle.due):
            raise _not_yours()
        battle = with_secrets_kept(battle, after, game.battle)
        head = game.revision + 1
    staying, pieces = _added_since(viewpoint, battle, after)
    if staying or pieces:
        battle = with_latecomers(viewpoint.rules, battle, game.battle, staying, pieces)
    table = _with_orders_back(game.table, battle, revision).but(head=head)
    # Only now are the callsigns settled.
    if cause is Cause.REWIND and (due := _due_in_the_open(battle)):
        headline += f": {in_words(due)} to act"

    def change(play: RuledPlay) -> None:
        play.take_back_to(battle)
        play.events += _account(headline, undone)
        if undone and undone.cause is Cause.UNDO and game.table.head < head <= revision:
            play.events += (e.recalled(Fact.REDONE) for e in _highlights(history.step(game, head)))
        play.events += (e.recalled(Fact.KEPT) for step in unseen for e in _highlights(step))
        if shown := [s for s in battle.ships.values() if s.id in staying and not s.hidden]:
            play.tell(Fact.UNDO, "Still in the battle: {target}.", target=shown)

    in_sight = (*_due_in_the_open(battle), *(s for s in battle.ships.values() if not s.hidden))
    centre = undone.ship if undone else next((ship.callsign for ship in in_sight), "")
    return commit(viewpoint, cause, change, table=table, ship=centre, post=post, back_to=revision)


def _added_since(
    viewpoint: Viewpoint, then: Battle, undone: Battle | None
) -> tuple[dict[int, Battle], list[Piece]]:
    """The ships and pieces that stay though `then` lacks them, and each ship's state to go by.

    An undo takes out only what its one step added, and no ship that someone has boarded since.
    """
    now, own = viewpoint.battle, undone or then
    earlier = {ship.id for ship in then.ships.values()}
    crews = {ship.id: {member.person for member in ship.people} for ship in own.ships.values()}
    ships = [
        ship.id
        for ship in now.ships.values()
        if ship.id not in earlier
        if ship.id not in crews or any(m.person not in crews[ship.id] for m in ship.people)
    ]
    known = {piece.id for piece in (*then.pieces, *own.pieces)}
    pieces = [piece for piece in now.pieces if piece.id not in known]
    if undone:
        return dict.fromkeys(ships, now), pieces
    return _as_they_arrived(viewpoint, ships), pieces


def _as_they_arrived(viewpoint: Viewpoint, ships: list[int]) -> dict[int, Battle]:
    """Ids are given in order and never again, so the step that gave one is found by halving."""
    state = cache(partial(viewpoint.store.history.battle_after, viewpoint.game))
    revisions = range(1, viewpoint.game.revision + 1)

    def arrival(ship: int) -> Battle:
        since = revisions[bisect_left(revisions, ship, key=lambda r: state(r).entered) :]
        first = state(since[0])
        if not any(s.id == ship for s in first.ships.values()):
            return viewpoint.battle
        carriers = any(s.has_hangar for s in viewpoint.battle.ships.values())
        return (carriers and _once_docked(ship, map(state, since))) or first

    return {ship: arrival(ship) for ship in ships}


def _once_docked(ship: int, states: Iterable[Battle]) -> Battle | None:
    """A ship is added first and docked afterwards. None if it flew before that."""
    for battle in states:
        found = next((each for each in battle.ships.values() if each.id == ship), None)
        if not found or found.moves_made or found.last_turn:
            return None
        if found.carrier:
            return battle
    return None


def _account(headline: str, undone: Step | None) -> list[Event]:
    """Whoever could not see a step is not told that it was taken back."""
    audience = undone.audience if undone else None
    voided = _highlights(undone) if undone and undone.cause.undoable else []
    member = (
        MemberRef("", undone.person) if undone and undone.person and "{who}" in headline else None
    )
    told = Event(kind=Fact.UNDO, headline=True, wording=headline, member=member, audience=audience)
    return [told, *(event.recalled(Fact.UNDONE) for event in voided)]


def _highlights(step: Step) -> Sequence[Event]:
    return [event for event in step.events if event.headline] or step.events[:1]


def _with_orders_back(table: Table, then: Battle, revision: int) -> Table:
    """Orders that have now not run wait again. Someone whose turn it is gets a call instead."""
    whole = [orders for orders in table.orders if not orders.played]
    queued = {orders.seat for orders in whole}
    back = [
        (ran, orders)
        for ran, orders in table.carried_out
        if ran > revision and orders.ship not in then.due and orders.seat not in queued
    ]
    return table.but(
        orders=(*whole, *(orders.but(played=0) for _, orders in back)),
        carried_out=tuple(entry for entry in table.carried_out if entry not in back),
    )
