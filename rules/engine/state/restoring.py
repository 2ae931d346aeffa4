"""An earlier state of a battle, brought back with what is not part of play left as it is."""

from collections.abc import Container

from rules.engine.state.battle import PIECES, Battle
from rules.engine.state.pieces import Consequence
from rules.engine.state.ship import Ship


def restored(then: Battle, now: Battle, people: Container[int], undone: Battle | None) -> Battle:
    """Seats and settings stay as they are, and no turn, question or ship gets a used number.

    `people` are those who may still hold a seat. `undone` is the state after the one step that is
    taken back: a setting that this step changed goes back with it.
    """
    present, after = _by_id(now), _by_id(undone or then)
    fired = {trigger.id: trigger.fired for trigger in now.triggers}
    routed = {
        key
        for t in then.triggers
        if fired.get(t.id, 0) != t.fired and t.id in fired
        if t.then in (Consequence.FLEE, Consequence.TACTIC)
        for key in t.ships
    }

    def settled(ship: Ship) -> Ship:
        if ship.id not in present:
            return ship.but(people=tuple(m for m in ship.people if m.person in people))
        changed = after.get(ship.id, ship)
        kept = (name for name in ship.SETTINGS if getattr(changed, name) == getattr(ship, name))
        settings = {name: getattr(present[ship.id], name) for name in kept}
        if ship.callsign in routed:
            settings["tactic"] = ship.tactic
        return ship.but(**settings)

    return then.but(
        ships={callsign: settled(ship) for callsign, ship in then.ships.items()},
        options=now.options,
        turn=now.turn + (then.round != now.round or not {*then.due} & {*now.due}),
        asked=now.asked,
        entered=now.entered,
        written=now.written,
    )


def _by_id(battle: Battle) -> dict[int, Ship]:
    return {ship.id: ship for ship in battle.ships.values()}


def with_secrets_kept(then: Battle, undone: Battle, now: Battle) -> Battle:
    """With each hidden ship or piece that has come, gone or changed since `undone` as it is now.

    All three states have the same ships in the open.
    """
    hidden = (key for battle in (undone, now) for key, s in battle.ships.items() if s.hidden)
    changed = [key for key in dict.fromkeys(hidden) if _state(undone, key) != _state(now, key)]
    battle = then.without(*(key for key in changed if key in then.ships))
    for callsign in (key for key in now.ships if key in changed):
        around = now.positions.around(callsign)
        battle = battle.adding(now.ships[callsign], [around[other] for other in battle.ships])
    return _with_pieces_kept(battle, then, undone, now).but(
        due=tuple(key for key in then.due if key in battle.ships),
        acted=tuple(key for key in then.acted if key in battle.ships),
        questions=(*battle.questions, *(q for q in now.questions if q.ship in changed)),
    )


def _with_pieces_kept(battle: Battle, then: Battle, undone: Battle, now: Battle) -> Battle:
    earlier = {piece.id: piece for piece in then.pieces}
    battle = battle.but(**dict.fromkeys(PIECES.values(), ()))
    for piece in now.pieces:
        battle = battle.with_piece(
            earlier.get(piece.id, piece) if piece in undone.pieces else piece
        )
    return battle


def _state(battle: Battle, callsign: str) -> object:
    if callsign not in battle.ships:
        return None
    asked = [question for question in battle.questions if question.ship == callsign]
    return battle.ships[callsign], battle.positions.around(callsign), asked
