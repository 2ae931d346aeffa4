"""What a crew has chosen ahead of its turn, in a cockpit's words."""

from bot.features.turn import planning
from bot.present import plans
from bot.present.text import fit, safe, small
from bot.referee.scheduling import teamwork
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine.state.crew import Member
from rules.engine.words import in_words, spaced


def name_of(member: Member) -> str:
    seat = spaced(member.seat)
    return f"{member.name} ({seat})" if member.name else f"The {seat}"


def lines(viewpoint: Viewpoint, seat: Seat) -> list[str]:
    ship = viewpoint.seen.ships[seat.ship.callsign]
    chosen = {orders.part: orders for orders in planning.crewmates(viewpoint, seat)}
    told = [
        small(safe(f"{name_of(member)} chose: "))
        + plans.chosen(viewpoint.rules, viewpoint.seen, orders)
        for member in ship.people
        if (orders := chosen.get(member.person))
    ]
    rules, busy = viewpoint.rules, ship.done if ship.callsign in viewpoint.battle.due else ()
    now = ship if ship.callsign in viewpoint.battle.due else ship.refreshed()
    mine = teamwork.first_place(rules, now, seat.part)
    first = [
        spaced(member.seat)
        for member in ship.people
        if member.person not in (*chosen, *busy) and seat.as_player
        if teamwork.first_place(rules, now, member.person) < mine
    ]
    if first:
        seats = in_words(dict.fromkeys(first))
        waits = planning.plans_now(viewpoint, seat)
        then = "Your choice waits for theirs." if waits else "They are best played before you."
        told.append(small(f"Yet to act: {seats}. {then}"))
    return [fit(told, 600, "…and others.")] if told else []
