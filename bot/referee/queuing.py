"""Queued orders: a turn's actions and a fallback, checked again when they run."""

from dataclasses import replace

from bot.referee.acting import turn_post
from bot.referee.commit import Committed, commit
from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.actions.action import Section
from rules.engine.actions.orders import Orders
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import one_line
from rules.engine.moves.following import follow
from rules.engine.moves.legal import conceivable, legal_moves
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import finish
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.log import Cause
from rules.engine.state.names import fold
from rules.engine.state.ship import Control, Ship
from storage.records import Pace

SLOTS = ("maneuver", "second", "third", "shot", "fallback")


def plans(viewpoint: Viewpoint, seat: Seat) -> dict[str, list[LegalMove]]:
    """What each slot can hold: first what is legal as things stand, then what may become so."""
    seen = autopilot.as_if_due(_past_my_turn(viewpoint.battle, seat), seat.ship)
    ship = seen.ships[seat.ship.callsign]
    legal = legal_moves(viewpoint.rules, seen, ship, seat.part)
    later = conceivable(viewpoint.rules, seen, ship, seat.part)
    every = list({move.code: move for move in (*legal, *later)}.values())
    shots = [move for move in every if move.action.menu is Section.SHOTS]
    others = [move for move in every if move.action.menu is not Section.SHOTS]
    return dict(zip(SLOTS, (others, every, every, shots, every), strict=True))


def _past_my_turn(battle: Battle, seat: Seat) -> Battle:
    """Whoever is done plans for the ship's next turn, though its crew is still playing this one."""
    if seat.own_part not in seat.ship.done:
        return battle
    return battle.but(due=tuple(key for key in battle.due if key != seat.ship.callsign))


def fitting(typed: str, choices: list[LegalMove]) -> list[LegalMove]:
    """The choices in which each typed word begins a word: "close t1", "t2 laser"."""
    if exact := [c for c in choices if fold(typed) in (fold(c.code), fold(c.label))]:
        return exact[:1]
    words = fold(typed.replace(",", " ").replace(":", " ").replace("/", " ")).split()
    texts = ((c, f" {fold(c.label)} {fold(c.code.replace('|', ' '))}") for c in choices)
    return [move for move, text in texts if all(f" {word}" in text for word in words)]


def queued(viewpoint: Viewpoint, seat: Seat) -> Orders:
    key = seat.ship.callsign, seat.own_part
    mine = (orders for orders in viewpoint.table.orders if orders.seat == key)
    return next(mine, Orders(ship=key[0], part=key[1]))


def queue(viewpoint: Viewpoint, seat: Seat, typed: dict[str, str], say: str = "") -> Committed:
    """Fill the given slots, and keep the others."""
    if not (typed or (say and queued(viewpoint, seat).requests)):
        raise Malformed("Give a maneuver, a shot or a fallback. /turn offers them as menus.")
    if say and seat.part != viewpoint.me.id:
        raise Illegal("A line goes only with your own character's orders. Use /say.")
    _require_plannable(seat)
    offered, requests = plans(viewpoint, seat), {}
    for slot, text in typed.items():
        found = fitting(text, offered[slot])
        if not found:
            raise Malformed(f"“{text}” is no {slot} that {seat.ship} has. Pick one from the list.")
        if len(found) > 1:
            raise Ambiguous(f"Which {slot}?", slot, [(c.code, c.label) for c in found])
        requests[slot] = found[0].request(seat.part)
    orders = queued(viewpoint, seat).but(autopilot=False, approved=0, **requests)
    orders = orders.but(say=one_line(say) or orders.say)
    return replace_orders(viewpoint, [seat], orders.given_in(viewpoint.battle, *requests.values()))


def _require_plannable(seat: Seat) -> None:
    if not seat.ship.active:
        raise Illegal(f"{seat.ship} is {seat.ship.status}, and cannot act.")
    if not seat.as_player and NPC not in seat.ship.parts:
        raise Illegal(f"{seat.ship}'s own crew queues its orders. You can act for it in its turn.")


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


def queue_suggested(viewpoint: Viewpoint, seat: Seat) -> Committed:
    """The turn that the autopilot would take as things stand, in place of any other orders."""
    _require_plannable(seat)
    battle = _past_my_turn(viewpoint.battle, seat)
    moves = autopilot.propose(viewpoint.rules, battle, seat.ship, seat.own_part)
    requests = [move.request(seat.part) for move in moves]
    if not requests:
        raise Illegal("I have nothing to suggest yet. Pick your orders from the menus.")
    # Slots run in their order, so only a closing shot goes in the last. Where a crew has more to
    # do than fits, the flying and firing that end its turn are kept.
    is_shot = [move.action.menu is Section.SHOTS for move in moves]
    earlier, shot = (requests[:-1], requests[-1]) if is_shot[-1] else (requests, None)
    slots = ("second", "third") if is_shot[0] else ("maneuver", "second", "third")
    filled = dict(zip(slots, earlier[-len(slots) :], strict=False))
    orders = Orders(ship=seat.ship.callsign, part=seat.own_part).but(shot=shot, **filled)
    return replace_orders(viewpoint, [seat], orders.given_in(viewpoint.battle, *requests))


def clear(viewpoint: Viewpoint, seat: Seat) -> Committed:
    return replace_orders(viewpoint, [seat])


def replace_orders(viewpoint: Viewpoint, seats: list[Seat], *new: Orders) -> Committed:
    old = [queued(viewpoint, seat) for seat in seats]
    orders = (*(other for other in viewpoint.table.orders if other not in old), *new)
    return commit(viewpoint, Cause.TABLE, table=viewpoint.table.but(orders=orders))


def carry_out(viewpoint: Viewpoint, orders: Orders) -> Committed:
    """If the orders fall short and leave something to do, their owner is called."""

    def change(play: RuledPlay) -> None:
        play.orders.remove(orders)
        if follow(play, orders):
            finish(play, play.battle.ships[orders.ship], orders.part)

    # The step is its owner's, so that their line is forgotten with them.
    viewpoint = replace(viewpoint, me=viewpoint.people.get(orders.part, viewpoint.me))
    post = turn_post(viewpoint)
    return commit(viewpoint, Cause.ORDERS, change, ship=orders.ship, say=orders.say, post=post)


def worth_offering(viewpoint: Viewpoint, seat: Seat) -> bool:
    """Orders that would run at once are better given as actions."""
    held = waiting.waits_for_pilot(viewpoint, seat.ship, seat.own_part)
    return seat.ship.active and (not viewpoint.is_due(seat) or held)


def is_wanted(viewpoint: Viewpoint, seat: Seat) -> bool:
    """By post, orders given between one's turns spare the others a wait."""
    battle, ship = viewpoint.battle, seat.ship
    under_way = viewpoint.table.pace is Pace.POST and battle.round > 0 and not battle.decided
    idle = ship.active and not (ship.lurking or viewpoint.is_due(seat))
    return under_way and idle and not queued(viewpoint, seat).requests


def intent(viewpoint: Viewpoint, ship: Ship) -> str:
    """What a lurking ship will do."""
    orders = queued(viewpoint, Seat(ship, EVERY_PART))
    if orders.requests:
        return "follow your orders"
    if orders.autopilot or viewpoint.battle.control_of(ship) is Control.AUTOMATIC:
        return f"fly by autopilot, with the tactic {ship.tactic}"
    return "hold still"
