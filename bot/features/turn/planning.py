"""Choosing a turn before it can be played: in the cockpit, or by typing its moves into slots."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bot.referee import queuing
from bot.referee.commit import Committed
from bot.referee.scheduling import teamwork, waiting
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.actions.action import Request, Section
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import one_line
from rules.engine.moves import following
from rules.engine.moves.legal import conceivable, legal_moves
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import finish, has_nothing_left
from rules.engine.moves.rehearsal import Rehearsal
from rules.engine.planning.candidates import Aim, Intent
from rules.engine.planning.orders import Orders
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC, Part
from rules.engine.state.names import fold
from rules.engine.state.ship import Ship
from storage.records import Pace

SLOTS = ("maneuver", "second", "third", "shot", "fallback")
_AIMS = {Section.SHOTS: Aim.STRIKE, Section.DEFEND: Aim.DEFEND}


class Ahead(NamedTuple):
    """A turn as it would stand after what has been chosen, if every roll went well."""

    orders: Orders
    seen: Battle
    ship: Ship
    mark: int
    """Changes with the orders, and with the turn that they are for."""


def why_no_orders(seat: Seat) -> Illegal | None:
    if not seat.ship.active:
        return Illegal(f"{seat.ship} is {seat.ship.status}, and cannot act.")
    if seat.ship.is_object:
        return Illegal(f"{seat.ship} is an object, and takes no turns.")
    if not seat.as_player and NPC not in seat.ship.parts:
        return Illegal(f"{seat.ship}'s own crew queues its orders. You can act for it in its turn.")
    return None


def require_plannable(seat: Seat) -> None:
    if refusal := why_no_orders(seat):
        raise refusal


def may_plan(seat: Seat) -> bool:
    return seat.ship.takes_turns and (seat.as_player or NPC in seat.ship.parts)


def plans_now(viewpoint: Viewpoint, seat: Seat) -> bool:
    """Whether the cockpit keeps this seat's choices, and does not play them at once."""
    battle, ship = viewpoint.battle, seat.ship
    if not (battle.round and may_plan(seat)) or battle.decided or ship.lurking:
        return False
    if not viewpoint.is_due(seat):
        return True
    if not seat.as_player or viewpoint.table.holding:
        return False
    by_post = viewpoint.table.pace is Pace.POST and not viewpoint.table.paused
    return by_post and teamwork.would_be_early(viewpoint, ship, seat.part)


def seat_of(viewpoint: Viewpoint, ship: str, part: Part) -> Seat:
    """A deputy may have several parts aboard one ship."""
    seat = viewpoint.seat(ship)
    if part != seat.part and not (part in viewpoint.parts and seat.ship.aboard(part)):
        raise Illegal("You no longer play that seat. /turn opens your cockpit.")
    return seat._replace(part=part)


def other_seats(viewpoint: Viewpoint, seat: Seat) -> list[Seat]:
    parts = (part for part in viewpoint.parts if part != seat.part and seat.ship.aboard(part))
    return [seat._replace(part=part) for part in parts]


def crewmates(viewpoint: Viewpoint, seat: Seat) -> list[Orders]:
    """What the others aboard have chosen. The GM sees no player's, and no player the GM's."""
    aboard = (o for o in viewpoint.table.orders if o.ship == seat.ship.callsign and o.given)
    return [o for o in aboard if seat.as_player and o.part not in (seat.part, NPC)]


def next_turn(viewpoint: Viewpoint, seat: Seat) -> Battle:
    """In the ship's view. Whoever is done plans its next, while the crew still plays this one."""
    battle = viewpoint.battle
    if seat.own_part in seat.ship.done:
        battle = battle.but(due=tuple(key for key in battle.due if key != seat.ship.callsign))
    return autopilot.as_if_due(battle, seat.ship)


def ahead(viewpoint: Viewpoint, seat: Seat) -> Ahead:
    orders = queuing.queued(viewpoint, seat)
    play = _rehearsal(viewpoint, seat, orders)
    battle, ship = viewpoint.battle, play.battle.ships[seat.ship.callsign]
    played = ship.callsign in battle.acted or (
        ship.callsign in battle.due and seat.own_part in seat.ship.done
    )
    turn = battle.round + played, ship.id, orders.moves, orders.played
    return Ahead(orders, play.battle, ship, crc32(repr(turn).encode()))


def _rehearsal(viewpoint: Viewpoint, seat: Seat, orders: Orders) -> Rehearsal:
    """After the crewmates' choices that come first, and then its own."""
    rules = viewpoint.rules
    play = Rehearsal(rules, next_turn(viewpoint, seat))
    ship = play.battle.ships[seat.ship.callsign]
    mine = teamwork.first_place(rules, ship, seat.own_part)
    for other in sorted(
        crewmates(viewpoint, seat), key=lambda o: teamwork.next_place(rules, ship, o)
    ):
        before = sum(place < mine for place in teamwork.places(rules, ship, other))
        for move in other.left[:before]:
            following.attempt(play, other, move)
        if before == len(other.left) and not other.open_ended:
            finish(play, ship, other.part)
    for move in orders.left:
        following.attempt(play, orders, move)
    return play


def plans(viewpoint: Viewpoint, turn: Ahead) -> list[autopilot.Plan]:
    return autopilot.plans(viewpoint.rules, turn.seen, turn.ship, turn.orders.part)


def keep(
    viewpoint: Viewpoint, seat: Seat, moves: Sequence[LegalMove], intent: Intent | None = None
) -> Committed:
    """Add to the orders. A plan, with its `intent`, ends the turn, and a single move need not."""
    require_plannable(seat)
    old, requests = queuing.queued(viewpoint, seat), [m.request(seat.own_part) for m in moves]
    orders = old.but(
        moves=(*old.moves, *requests),
        confirmed=(*old.confirmed, *(move.action.command for move in moves if move.caution)),
        autopilot=False,
        approved=0,
    ).given_in(viewpoint.battle, *requests)
    if intent:
        orders = orders.but(intent=intent, open_ended=False)
    else:
        spent = has_nothing_left(_rehearsal(viewpoint, seat, orders), seat.ship, orders.part)
        orders = orders.but(intent=_intent(old, moves[0]), open_ended=not spent)
    return queuing.replace_orders(viewpoint, [seat], orders)


def _intent(orders: Orders, move: LegalMove) -> Intent | None:
    """Of moves that are picked one by one. A maneuver alone does not say what it is for."""
    target = next((ship.callsign for ship in move.targets), "")
    if aim := _AIMS.get(move.action.menu):
        return Intent(aim=aim, target=target)
    helps = move.action.menu is Section.CREW and move.member.person and not orders.moves
    return Intent(aim=Aim.SUPPORT, target=target) if helps else orders.intent


def close(viewpoint: Viewpoint, seat: Seat) -> Committed:
    """End the turn after what is chosen, which may be nothing."""
    require_plannable(seat)
    orders = queuing.queued(viewpoint, seat)
    orders = orders.but(open_ended=False, passing=not orders.requests, autopilot=False, approved=0)
    return queuing.replace_orders(viewpoint, [seat], orders)


def set_fallback(viewpoint: Viewpoint, seat: Seat, *, call_me: bool) -> Committed:
    require_plannable(seat)
    orders = queuing.queued(viewpoint, seat).but(call_me=call_me)
    return queuing.replace_orders(viewpoint, [seat], orders)


def clear(viewpoint: Viewpoint, seat: Seat) -> Committed:
    """The choice of a fallback stays."""
    old = queuing.queued(viewpoint, seat)
    empty = Orders(ship=old.ship, part=old.part, call_me=old.call_me).given_in(viewpoint.battle)
    return queuing.replace_orders(viewpoint, [seat], empty)


def plays_at_once(viewpoint: Viewpoint, seat: Seat) -> bool:
    return queuing.queued(viewpoint, seat) in waiting.ready_orders(viewpoint)


# Typed orders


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


def fitting(typed: str, offered: list[LegalMove]) -> list[LegalMove]:
    """The choices in which each typed word begins a word: "close t1", "t2 laser"."""
    if exact := [c for c in offered if fold(typed) in (fold(c.code), fold(c.label))]:
        return exact[:1]
    words = fold(typed.replace(",", " ").replace(":", " ").replace("/", " ")).split()
    texts = ((c, f" {fold(c.label)} {fold(c.code.replace('|', ' '))}") for c in offered)
    return [move for move, text in texts if all(f" {word}" in text for word in words)]


def queue(viewpoint: Viewpoint, seat: Seat, typed: dict[str, str], say: str = "") -> Committed:
    """Fill the given slots, and keep the others."""
    if not (typed or (say and queuing.queued(viewpoint, seat).requests)):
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
    orders = queuing.queued(viewpoint, seat)
    orders = _filled(viewpoint, orders, requests) if requests else orders
    orders = orders.but(say=one_line(say) or orders.say)
    return queuing.replace_orders(
        viewpoint, [seat], orders.given_in(viewpoint.battle, *requests.values())
    )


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
