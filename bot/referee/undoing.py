"""Undo and rewind. Each is a new step that brings back an earlier state; the dice roll on."""

from bot.referee.commit import Result, commit
from bot.referee.sitting import Sitting
from rules.engine.battle import Battle
from rules.engine.errors import Illegal, Malformed
from rules.engine.events import Event, Kind
from rules.engine.log import Cause, Step
from rules.engine.play import Play
from rules.engine.ship import Ship
from rules.engine.words import in_words
from storage.records import Post, Table

_OFFERED_TURNS = 25


def undo(sitting: Sitting, post: Post | None = None) -> Result:
    history, head = sitting.store.history, sitting.table.head
    if not head:
        raise Illegal("There is nothing to undo.")
    last = history.step(sitting.game, head)
    if not sitting.is_gm:
        _require_harmless(sitting, last)
    who = "The GM" if sitting.is_gm else "A player"
    return _restore(sitting, Cause.UNDO, head - 1, f"{who} takes back a step", last, post)


def _require_harmless(sitting: Sitting, last: Step) -> None:
    if last.person != sitting.me.id or last.cause is not Cause.ACTION:
        raise Illegal("The last step was not your action. Ask the GM to /undo it.")
    if any(event.roll for event in last.events):
        raise Illegal("That step rolled dice, so only the GM can undo it.")
    before = sitting.store.history.battle_after(sitting.game, last.revision - 1)
    if _secrets(before) != _secrets(sitting.battle):
        raise Illegal("That step revealed something, so only the GM can undo it.")


def _secrets(battle: Battle) -> list[object]:
    return [(callsign, ship.hidden, ship.learned) for callsign, ship in battle.ships.items()]


def redo(sitting: Sitting, revision: int = 0) -> Result:
    """Take back the latest undo or rewind, if nothing has been done since."""
    sitting.require_gm()
    steps = sitting.store.history.steps(sitting.game, most=_OFFERED_TURNS)
    last = next((s for s in reversed(steps) if s.cause not in (Cause.TABLE, Cause.ROLL)), None)
    if (
        not last
        or last.cause not in (Cause.UNDO, Cause.REWIND)
        or revision not in (0, last.revision)
    ):
        raise Illegal("That is no longer the last step. Use /gm rewind to go back further.")
    headline = f"The GM takes back the {last.cause}"
    return _restore(sitting, Cause.UNDO, last.revision - 1, headline, last)


def turn_choices(sitting: Sitting) -> dict[str, str]:
    """The latest turns that a rewind can return to."""
    sitting.require_gm()
    history, choices = sitting.store.history, {}
    for revision, round_ in history.turn_openings(sitting.game)[:_OFFERED_TURNS]:
        due = ", ".join(history.battle_after(sitting.game, revision).due)
        choices[f"step {revision}"] = f"Round {round_}: {due} (step {revision})"
    return choices


def rewind(sitting: Sitting, to: str) -> Result:
    """Return to the start of a turn, given as "step 12", or of a round, given as its number."""
    sitting.require_gm()
    openings = sitting.store.history.turn_openings(sitting.game)[::-1]
    places = {f"step {revision}": revision for revision, _ in openings}
    # A round that was played again after a rewind is meant as it was played last.
    for (revision, round_), (_, earlier) in zip(openings, [(0, 0), *openings], strict=False):
        if round_ > earlier:
            places[str(round_)] = places[f"round {round_}"] = revision
    if not (target := places.get(" ".join(to.casefold().split()))):
        raise Malformed(f"No turn is called “{to}”. Pick one from the list, or give a round.")
    then = sitting.store.history.battle_after(sitting.game, target)
    whose = f": {in_words(due)} to act" if (due := _due_in_the_open(then)) else ""
    return _restore(sitting, Cause.REWIND, target, f"The GM rewinds to round {then.round}{whose}")


def _due_in_the_open(battle: Battle) -> list[Ship]:
    return [battle.ships[key] for key in battle.due if not battle.ships[key].hidden]


def _restore(
    sitting: Sitting,
    cause: Cause,
    revision: int,
    headline: str,
    undone: Step | None = None,
    post: Post | None = None,
) -> Result:
    history = sitting.store.history
    battle = _with_todays_table(history.battle_after(sitting.game, revision), sitting.battle)
    # Whoever could not see a step is not told that it was taken back.
    first = undone.events[0] if undone and undone.events else Event(text="")
    secrecy = first.model_dump(include={"aboard", "crew", "reader"})
    back_to = revision if cause is Cause.REWIND else 0
    told = [Event(text=headline, kind=Kind.HEADLINE, back_to=back_to, **secrecy)]
    if undone and undone.cause.undoable:
        deeds = [event for event in undone.events if event.kind is Kind.HEADLINE] or [first]
        told += (
            deed.but(text=f"Undone: {deed.text}", kind=Kind.DETAIL, exact="", roll=None)
            for deed in deeds
        )

    def change(play: Play[Battle]) -> None:
        play.battle = battle
        play.events += told

    table = _with_orders_back(sitting.table, battle, revision)
    table = table.but(head=history.step(sitting.game, revision).head)
    in_sight = (*_due_in_the_open(battle), *(s for s in battle.ships.values() if not s.hidden))
    centre = undone.ship if undone else next((ship.callsign for ship in in_sight), "")
    return commit(sitting, cause, change, table=table, ship=centre, post=post)


def _with_orders_back(table: Table, then: Battle, revision: int) -> Table:
    """Orders that have now not run wait again. Someone whose turn it is gets a call instead."""
    queued = {orders.seat for orders in table.orders}
    back = [
        (ran, orders)
        for ran, orders in table.carried_out
        if ran > revision and orders.ship not in then.due and orders.seat not in queued
    ]
    return table.but(
        orders=(*table.orders, *(orders for _, orders in back)),
        carried_out=tuple(entry for entry in table.carried_out if entry not in back),
    )


def _with_todays_table(then: Battle, now: Battle) -> Battle:
    """Seats and settings stay as they are, and no turn or question gets a used number."""
    ships = {
        callsign: ship.but(people=now.ships[callsign].people) if callsign in now.ships else ship
        for callsign, ship in then.ships.items()
    }
    turn = now.turn + (then.round != now.round or not {*then.due} & {*now.due})
    return then.but(ships=ships, options=now.options, turn=turn, asked=now.asked)
