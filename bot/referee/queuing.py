"""Queued orders: storing them, typing them, and playing them when their place comes."""

from dataclasses import replace

from bot.referee.acting import turn_post
from bot.referee.commit import Committed, commit
from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.actions.action import Request, Section
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import one_line
from rules.engine.moves.legal import conceivable, legal_moves
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import finish
from rules.engine.planning.orders import Orders
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.log import Cause
from rules.engine.state.names import fold
from rules.engine.state.ship import Control, Ship

SLOTS = ("maneuver", "second", "third", "shot", "fallback")


def choices(viewpoint: Viewpoint, seat: Seat) -> dict[str, list[LegalMove]]:
    """What each slot can hold: first what is legal as things stand, then what may become so."""
    seen = next_turn(viewpoint, seat)
    ship = seen.ships[seat.ship.callsign]
    legal = legal_moves(viewpoint.rules, seen, ship, seat.part)
    later = conceivable(viewpoint.rules, seen, ship, seat.part)
    every = list({move.code: move for move in (*legal, *later)}.values())
    shots = [move for move in every if move.action.menu is Section.SHOTS]
    others = [move for move in every if move.action.menu is not Section.SHOTS]
    return dict(zip(SLOTS, (others, every, every, shots, every), strict=True))


def next_turn(viewpoint: Viewpoint, seat: Seat) -> Battle:
    """In the ship's view. Whoever is done plans its next, while the crew still plays this one."""
    battle = viewpoint.battle
    if seat.own_part in seat.ship.done:
        battle = battle.but(due=tuple(key for key in battle.due if key != seat.ship.callsign))
    return autopilot.as_if_due(battle, seat.ship)


def fitting(typed: str, offered: list[LegalMove]) -> list[LegalMove]:
    """The choices in which each typed word begins a word: "close t1", "t2 laser"."""
    if exact := [c for c in offered if fold(typed) in (fold(c.code), fold(c.label))]:
        return exact[:1]
    words = fold(typed.replace(",", " ").replace(":", " ").replace("/", " ")).split()
    texts = ((c, f" {fold(c.label)} {fold(c.code.replace('|', ' '))}") for c in offered)
    return [move for move, text in texts if all(f" {word}" in text for word in words)]


def queued(viewpoint: Viewpoint, seat: Seat) -> Orders:
    """New orders have the fallback that their owner chose for the last."""
    table, key = viewpoint.table, (seat.ship.callsign, seat.own_part)
    if mine := next((orders for orders in table.orders if orders.seat == key), None):
        return mine
    call_me = any(orders.call_me for _, orders in table.carried_out if orders.seat == key)
    return Orders(ship=key[0], part=key[1], call_me=call_me).given_in(viewpoint.battle)


def queue(viewpoint: Viewpoint, seat: Seat, typed: dict[str, str], say: str = "") -> Committed:
    """Fill the given slots, and keep the others."""
    if not (typed or (say and queued(viewpoint, seat).requests)):
        raise Malformed("Give a maneuver, a shot or a fallback. /turn offers them as menus.")
    if say and seat.part != viewpoint.me.id:
        raise Illegal("A line goes only with your own character's orders. Use /say.")
    require_plannable(seat)
    offered, requests = choices(viewpoint, seat), {}
    for slot, text in typed.items():
        found = fitting(text, offered[slot])
        if not found:
            raise Malformed(f"“{text}” is no {slot} that {seat.ship} has. Pick one from the list.")
        if len(found) > 1:
            raise Ambiguous(f"Which {slot}?", slot, [(c.code, c.label) for c in found])
        requests[slot] = found[0].request(seat.part)
    orders = queued(viewpoint, seat)
    orders = _filled(viewpoint, orders, requests) if requests else orders
    orders = orders.but(say=one_line(say) or orders.say)
    return replace_orders(viewpoint, [seat], orders.given_in(viewpoint.battle, *requests.values()))


def _filled(viewpoint: Viewpoint, orders: Orders, typed: dict[str, Request]) -> Orders:
    """The moves lie in the slots in order, but a shot is never first and only a shot is last."""
    actions, moves = viewpoint.rules.actions, orders.left
    is_shot = [actions[move.action].menu is Section.SHOTS for move in moves]
    earlier, shot = (moves[:-1], moves[-1]) if moves and is_shot[-1] else (moves, None)
    slots = dict(enumerate(earlier, bool(earlier and is_shot[0])))
    slots |= {place: typed[slot] for place, slot in enumerate(SLOTS[:3]) if slot in typed}
    in_order = [*(slots[place] for place in sorted(slots)), typed.get("shot", shot)]
    return Orders(
        ship=orders.ship,
        part=orders.part,
        moves=tuple(filter(None, in_order)),
        fallback=typed.get("fallback", orders.fallback),
        call_me=orders.call_me,
        say=orders.say,
        ids=orders.ids,
        fighting=orders.fighting,
    )


def why_no_orders(seat: Seat) -> Illegal | None:
    if not seat.ship.active:
        return Illegal(f"{seat.ship} is {seat.ship.status}, and cannot act.")
    if not seat.as_player and NPC not in seat.ship.parts:
        return Illegal(f"{seat.ship}'s own crew queues its orders. You can act for it in its turn.")
    return None


def require_plannable(seat: Seat) -> None:
    if refusal := why_no_orders(seat):
        raise refusal


def lurking(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.lurking and ship.takes_turns]


def spring(viewpoint: Viewpoint, ships: list[Ship]) -> Committed:
    """Have the autopilot fly these lurking ships from their next turn on, until they are seen."""
    if not (ships and all(ship.lurking for ship in ships)):
        raise Illegal("That is for hidden ships.", gm_cure="/gm screen shows how things stand.")
    new = (
        Orders(ship=s.callsign, part=NPC, autopilot=True).given_in(viewpoint.battle) for s in ships
    )
    return replace_orders(viewpoint, _gm_seats(ships), *new)


def sprung(viewpoint: Viewpoint, ships: list[Ship]) -> bool:
    return all(queued(viewpoint, seat).autopilot for seat in _gm_seats(ships))


def call_off(viewpoint: Viewpoint, ships: list[Ship]) -> Committed:
    """Have these lurking ships hold still again."""
    return replace_orders(viewpoint, _gm_seats(ships))


def _gm_seats(ships: list[Ship]) -> list[Seat]:
    return [Seat(ship, EVERY_PART) for ship in ships]


def clear(viewpoint: Viewpoint, seat: Seat) -> Committed:
    """The choice of a fallback stays."""
    old = queued(viewpoint, seat)
    empty = Orders(ship=old.ship, part=old.part, call_me=old.call_me).given_in(viewpoint.battle)
    return replace_orders(viewpoint, [seat], empty)


def replace_orders(viewpoint: Viewpoint, seats: list[Seat], *new: Orders) -> Committed:
    old = [queued(viewpoint, seat) for seat in seats]
    orders = (*(other for other in viewpoint.table.orders if other not in old), *new)
    return commit(viewpoint, Cause.TABLE, table=viewpoint.table.but(orders=orders))


def carry_out(viewpoint: Viewpoint, orders: Orders, early: int = 0) -> Committed:
    """If the orders fall short and leave something to do, their owner is called."""

    def change(play: RuledPlay) -> None:
        play.orders.remove(orders)
        if autopilot.obey(play, orders, early):
            finish(play, play.battle.ships[orders.ship], orders.part)

    post, say = turn_post(viewpoint), "" if orders.played else orders.say
    # The step is its owner's, so that their line is forgotten with them.
    owner = replace(viewpoint, me=viewpoint.people.get(orders.part, viewpoint.me))
    result = commit(owner, Cause.ORDERS, change, ship=orders.ship, say=say, post=post)
    return result._replace(viewpoint=viewpoint.at(result.viewpoint.game))


def plays_at_once(viewpoint: Viewpoint, seat: Seat) -> bool:
    return queued(viewpoint, seat) in waiting.ready_orders(viewpoint)


def intent(viewpoint: Viewpoint, ship: Ship) -> str:
    """What a lurking ship will do."""
    orders = queued(viewpoint, Seat(ship, EVERY_PART))
    if orders.given:
        return "follow your orders"
    if orders.autopilot or viewpoint.battle.control_of(ship) is Control.AUTOMATIC:
        return f"fly by autopilot, with the tactic {ship.tactic}"
    return "hold still"
