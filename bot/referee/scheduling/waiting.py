"""Whom a battle waits for, and until when. All of it follows from the battle and its table."""

from collections.abc import Iterator
from math import inf

from bot.referee.scheduling import no_gm, teamwork
from bot.referee.scheduling.quiet import after_quiet
from bot.referee.viewpoint import Viewpoint
from rules.engine.actions.hangars import LAUNCH
from rules.engine.planning.orders import Orders
from rules.engine.state.crew import NPC
from rules.engine.state.ship import Control, Ship
from rules.engine.turns.initiative import unrolled
from storage.records import Awaited, Pace, Pause, Timeout, Wait

_HOUR = 3600
LIVE_MINUTES, LIVE_MINUTES_AFTER_A_MISS = 5, 2
"""The deadlines of a live fight with no GM."""


def runs_by_itself(viewpoint: Viewpoint) -> bool:
    table, battle = viewpoint.table, viewpoint.battle
    # With no GM, a player's pause stops only the clocks: nobody else could fly the enemy.
    paused = table.paused is Pause.IDLE or (table.paused and table.gms)
    stopped = table.ended or paused or table.holding or battle.decided
    asking = battle.held_blow and gm_is_at_hand(viewpoint)
    return not (stopped or asking or no_gm.needs_a_pilot(battle, table))


def gm_is_at_hand(viewpoint: Viewpoint) -> bool:
    """Whether the autopilot can stop and ask before it takes a player's ship out."""
    wanted = viewpoint.battle.options.ask_before_last_blow and bool(viewpoint.table.gms)
    return wanted and not viewpoint.is_away(viewpoint.gm_on_duty)


def is_timed(viewpoint: Viewpoint) -> bool:
    """With no GM, nobody may keep others waiting for ever. A lone player takes their time."""
    table = viewpoint.table
    if table.gms:
        return table.has_deadlines
    alone = len(viewpoint.cast) == 1 and no_gm.is_flown(viewpoint.battle)
    return table.has_deadlines or not (table.paused or alone)


def opens_unasked(viewpoint: Viewpoint) -> bool:
    """Before round 1, whether the referee has a missing GM's part to play."""
    battle = viewpoint.battle
    if battle.round or viewpoint.table.gms or not runs_by_itself(viewpoint):
        return False
    return battle.calling or any(battle.ships[q.ship].commander == NPC for q in battle.questions)


def is_automatic(viewpoint: Viewpoint, ship: Ship) -> bool:
    return not viewpoint.table.gms or viewpoint.battle.control_of(ship) is Control.AUTOMATIC


def automatic_ships(viewpoint: Viewpoint) -> list[Ship]:
    """The due ships whose NPC crew the autopilot plays unasked."""
    battle = viewpoint.battle
    due = (battle.ships[callsign] for callsign in battle.due if runs_by_itself(viewpoint))
    return [ship for ship in due if NPC in ship.waiting_for and flies_unasked(viewpoint, ship)]


def ships_to_fly(viewpoint: Viewpoint) -> list[Ship]:
    """Those, unless every player sits in a hangar: the fight would be over before they launched."""
    battle = viewpoint.battle
    crewed = [ship for ship in battle.ships.values() if ship.people and ship.active]
    asked = any(battle.question(ship, LAUNCH) and not ship.hidden for ship in crewed)
    return [] if asked and all(ship.carrier for ship in crewed) else automatic_ships(viewpoint)


def resumes_unasked(viewpoint: Viewpoint) -> bool:
    """The GM who held the battle for a fight on foot has gone."""
    return bool(viewpoint.battle.on_foot) and not (viewpoint.table.gms or viewpoint.table.ended)


def flies_unasked(viewpoint: Viewpoint, ship: Ship) -> bool:
    battle = viewpoint.battle
    approved = (o.ship for o in viewpoint.table.orders if o.approved == battle.round > 0)
    return is_automatic(viewpoint, ship) or ship.callsign in approved


def orders_in_hand(viewpoint: Viewpoint) -> list[Orders]:
    """The queued orders whose turn has come."""
    battle = viewpoint.battle
    return [
        orders
        for orders in viewpoint.table.orders
        if runs_by_itself(viewpoint)
        and orders.given
        and orders.ship in battle.due
        and orders.part in battle.ships[orders.ship].waiting_for
    ]


def ready_orders(viewpoint: Viewpoint) -> list[Orders]:
    """Those that can run now, in the order that helps."""
    ships, ready = viewpoint.battle.ships, []
    for orders in orders_in_hand(viewpoint):
        waits = (wait for wait in viewpoint.table.waits if wait.ship == orders.ship)
        late = [w.part for w in waits if (deadline(viewpoint, w) or inf) <= viewpoint.now]
        ready += [] if teamwork.is_held(viewpoint, orders, late) else [orders]
    return sorted(ready, key=lambda o: teamwork.next_place(viewpoint.rules, ships[o.ship], o))


def _needs(viewpoint: Viewpoint) -> Iterator[tuple[Awaited, int, str, int]]:
    battle, table = viewpoint.battle, viewpoint.table
    if no_gm.needs_a_pilot(battle, table):
        yield Awaited.PILOT, 0, "", NPC
        return
    if opens_unasked(viewpoint) or resumes_unasked(viewpoint):
        return
    if battle.on_foot:
        yield Awaited.ANSWER, 0, "", NPC
        return
    if not (table.gms or battle.round or battle.calling or battle.questions):
        yield Awaited.INITIATIVE, 0, "", NPC
    if battle.calling:
        for ship in unrolled(battle):
            if ship.people:
                yield Awaited.INITIATIVE, 0, ship.callsign, ship.commander or ship.people[0].person
        yield Awaited.INITIATIVE, 0, "", NPC
    for question in battle.questions:
        # A call would give a hidden ship away, and an automatic one has nobody to call. Their
        # questions wait for their turns.
        asked = battle.ships[question.ship]
        unattended = asked.commander == NPC and is_automatic(viewpoint, asked)
        if question.ship not in battle.due and not (asked.hidden or unattended):
            yield Awaited.ANSWER, question.id, question.ship, asked.commander
    seen_to = {orders.seat for orders in orders_in_hand(viewpoint)}
    seen_to |= {(ship.callsign, NPC) for ship in automatic_ships(viewpoint)}
    for callsign in battle.due:
        for part in battle.ships[callsign].waiting_for:
            if (callsign, part) not in seen_to:
                yield Awaited.TURN, battle.turn, callsign, part


def waits(viewpoint: Viewpoint) -> tuple[Wait, ...]:
    """What is waited for now. A wait that was there already keeps its clock."""
    if viewpoint.table.ended or viewpoint.battle.decided:
        return ()
    known = {wait.key: wait for wait in viewpoint.table.waits}
    found = []
    for kind, number, ship, part in _needs(viewpoint):
        if ship and part == NPC and not viewpoint.table.gms:
            continue  # The autopilot plays it, as soon as the battle runs again.
        person = viewpoint.player_of(part) or viewpoint.host
        wait = known.get((kind, number, ship, part, person)) or Wait(
            kind=kind,
            number=number,
            ship=ship,
            part=part,
            person=person,
            revision=viewpoint.game.revision,
            since=viewpoint.now,
        )
        found.append(wait)
    return tuple(found)


def deadline(viewpoint: Viewpoint, wait: Wait) -> float | None:
    if not is_timed(viewpoint) or wait.kind is Awaited.PLAN:
        return None
    if viewpoint.battle.on_foot:
        return None  # Nobody but the GM can say how it went.
    if wait.ship:
        return _time_allowed(viewpoint, wait)
    # An initiative call stays open for as long as anyone in it has time left.
    call = (other for other in viewpoint.table.waits if other.kind is Awaited.INITIATIVE)
    return max(_time_allowed(viewpoint, other) for other in (wait, *call))


def stand_in_time(viewpoint: Viewpoint, wait: Wait) -> float | None:
    """Its deadline, but the autopilot holds its fire for the pilot, whose own deadline runs on."""
    ship, flown = viewpoint.battle.ships.get(wait.ship), viewpoint.table.timeout is not Timeout.SKIP
    if ship and flown and teamwork.holds_fire(viewpoint, ship, wait):
        return None
    return deadline(viewpoint, wait)


def is_excused(viewpoint: Viewpoint, wait: Wait) -> bool:
    """Its person is away, so they are not called, and the referee stands in without delay."""
    return viewpoint.is_away(wait.person) and is_timed(viewpoint) and not viewpoint.table.holding


def _time_allowed(viewpoint: Viewpoint, wait: Wait) -> float:
    table = viewpoint.table
    if is_excused(viewpoint, wait):
        return wait.since
    if table.pace is Pace.LIVE:
        minutes = LIVE_MINUTES_AFTER_A_MISS if wait.person in table.missed else LIVE_MINUTES
        return wait.since + minutes * 60
    return after_quiet(wait.since + table.deadline_hours * _HOUR, viewpoint.profile(wait.person))


def reminder(viewpoint: Viewpoint, wait: Wait) -> float | None:
    table, profile = viewpoint.table, viewpoint.profile(wait.person)
    delay = table.nudge_minutes * 60 if table.pace is Pace.LIVE else table.reminder_hours * _HOUR
    if wait.reminded or table.paused or not delay:
        return None
    # Whoever was away has had no call, and hears of the wait as they return.
    due = profile.away_until if profile.away_until > wait.since else wait.since + delay
    moment = after_quiet(max(due, viewpoint.now), profile)
    too_late = deadline(viewpoint, wait)
    return moment if too_late is None or moment < too_late else None


def _homecoming(viewpoint: Viewpoint, wait: Wait) -> float | None:
    """When the absent person returns, for whom someone else is asked."""
    usual = wait.part or next(iter(viewpoint.table.gms), NPC)
    return viewpoint.profile(usual).away_until if viewpoint.is_away(usual) else None


def alarm(viewpoint: Viewpoint) -> float | None:
    """When the battle next needs attention that nobody has asked for."""
    unasked = opens_unasked(viewpoint) or resumes_unasked(viewpoint)
    if unasked or ready_orders(viewpoint) or ships_to_fly(viewpoint):
        return viewpoint.now
    events = (reminder, stand_in_time, _homecoming)
    moments = [when(viewpoint, wait) for wait in viewpoint.table.waits for when in events]
    if orders_in_hand(viewpoint):  # They wait for a crewmate until that one's deadline.
        moments += [
            m for w in viewpoint.table.waits if (m := deadline(viewpoint, w)) and m > viewpoint.now
        ]
    return min((moment for moment in moments if moment is not None), default=None)
