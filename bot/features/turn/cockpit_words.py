"""What a cockpit says: what was missed, how things stand, the crew's choices and one's own."""

from collections.abc import Sequence

from bot.features.turn import planning
from bot.present import cards, plans, reasons
from bot.present.text import fit, safe, small
from bot.referee.scheduling import teamwork
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui import catching_up
from bot.ui.telling import narrator
from rules.engine.actions.action import Section
from rules.engine.autopilot import Plan
from rules.engine.moves.following import is_refusal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.search import not_due
from rules.engine.scenario import joining
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC, Member, Part
from rules.engine.state.events import Event
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view
from rules.engine.words import in_words, spaced

_RECAP_LINES = 6


def since_last_time(viewpoint: Viewpoint) -> list[str]:
    steps, teller = catching_up.missed(viewpoint), narrator(viewpoint)
    refusals = _last_refusals(viewpoint, steps)
    refused = fit([f"- {teller.names.sentence(event)}" for event in refusals], 400, "…and more.")
    rest = [s.but(events=tuple(e for e in s.events if e not in refusals)) for s in steps]
    happened = catching_up.caught_up(viewpoint, rest, _RECAP_LINES)
    told = list(filter(None, (refused, fit(happened, 1100, "Recap has the rest."))))
    return [small("Since you last acted"), *told] if told else []


def _last_refusals(viewpoint: Viewpoint, steps: Sequence[Step]) -> list[Event]:
    """Of my own queued orders. Nothing else tells me of them, however much has happened since."""
    mine = {NPC, *viewpoint.parts}
    for step in reversed(steps):
        refusals = filter(is_refusal, step.events)
        if found := [e for e in refusals if e.audience and mine.issuperset(e.audience.people)]:
            return found
    return []


def state_of(seen: Battle, ship: Ship, part: Part) -> list[str]:
    """One crew member's help is shown only to whoever plays them."""
    mine = {"", *(member.key for member in ship.crew_of(part))}
    ship = ship.but(effects=tuple(effect for effect in ship.effects if effect.member in mine))
    contacts = fit(cards.contacts(seen, ship), 700, "Scope has the rest.")
    return [cards.ship_line(ship), *map(small, cards.progress(seen)), *filter(None, [contacts])]


def name_of(member: Member) -> str:
    seat = spaced(member.seat)
    return f"{member.name} ({seat})" if member.name else f"The {seat}"


def crewmates(viewpoint: Viewpoint, seat: Seat) -> list[str]:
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


def prospects(
    viewpoint: Viewpoint, seat: Seat, legal: Sequence[LegalMove], offered: Sequence[Plan]
) -> list[str]:
    """What is left and the plans for it, or else why there is nothing to do."""
    seen, ship = viewpoint.seen, viewpoint.seen.ships[seat.ship.callsign]
    if seen.decided:
        return [
            f"The fight is over{', unless the GM has more in store' * bool(viewpoint.table.gms)}."
        ]
    if not ship.active:
        free = not viewpoint.table.gms and joining.free_seat(viewpoint.rules, viewpoint.public.seen)
        return [f"{free[0]} has room for you. Tap **Join** on the latest call."] if free else []
    if not_due(seen, ship, seat.part):
        return [_why_wait(seen, ship)]
    own = own_view(viewpoint.battle, seat.ship)
    can_fire = any(offered.action.menu is Section.SHOTS for offered in legal)
    return [
        small(f"Left this turn: {safe(viewpoint.rules.left(seen, ship, seat.part) or 'nothing')}"),
        *([] if can_fire else reasons.why_no_shot(viewpoint.rules, *own, seat.part)),
        *(plans.offered(offered) or ["Suggested: end your turn"]),
        *(small(f"Suggested: only {safe(p.moves[0].label)}") for p in offered[:1] if p.moves[1:]),
    ]


def _why_wait(seen: Battle, ship: Ship) -> str:
    if seen.on_foot:
        return "The battle waits until the GM says how the fight on foot went."
    if seen.round and ship.carrier:
        if ship.callsign in seen.acted:
            return (
                "A docked ship has no turn. I ask you whether to launch as the next round begins."
            )
        return "A docked ship has no turn. Launch now, and you fly from the next round."
    if not seen.round and any(question.ship == ship.callsign for question in seen.questions):
        return "Choose, and the fight begins."
    if not seen.round:
        return "The fight has not begun. I ping you when it is your turn."
    if ship.callsign in seen.due:
        return "You are done for this turn. The rest of the crew is still to act."
    if reason := ship.why_no_turns:
        return safe(reason)
    return f"It is the turn of {in_words(seen.due or ['others'])}. I ping you when it is yours."
