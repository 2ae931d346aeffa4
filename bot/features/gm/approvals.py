"""The GM's approval, given ahead, for the autopilot to take the next turn of their ships."""

from bot.referee.commit import Committed, commit
from bot.referee.queuing import replace_orders
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine import autopilot
from rules.engine.planning.orders import Orders
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control, Ship
from storage.records import Pace, Table

PROPOSALS_SHOWN = 12


def approvable(viewpoint: Viewpoint) -> list[Ship]:
    """The ships in the open whose next turn would be proposed to the GM."""
    battle = viewpoint.battle
    if not battle.round or battle.decided:
        return []
    planned = [o.ship for o in viewpoint.table.orders if o.part == NPC and o.given]
    planned += (ship.callsign for ship in approved(viewpoint))
    waiting = (s for s in battle.ships.values() if s.takes_turns and s.callsign not in battle.due)
    # A wingman has a turn of its own as soon as its wing parts.
    return [
        ship
        for leader in waiting
        for ship in battle.flying_with(leader)
        if NPC in ship.parts and not ship.hidden and ship.callsign not in planned
        if battle.control_of(ship) is Control.PROPOSED
    ]


def approved(viewpoint: Viewpoint) -> list[Ship]:
    """Those that will take their next turn unasked."""
    battle = viewpoint.battle
    ships = ((battle.ships[o.ship], o.approved) for o in viewpoint.table.orders)
    return [ship for ship, round_ in ships if 0 < round_ == _next_round_of(battle, ship)]


def _next_round_of(battle: Battle, ship: Ship) -> int:
    return battle.round + (ship.callsign in battle.acted)


def this_round(viewpoint: Viewpoint) -> list[Ship]:
    """By post the GM looks in once a round, so Run all covers these too."""
    battle, by_post = viewpoint.battle, viewpoint.table.pace is Pace.POST
    ships = approvable(viewpoint) if by_post and not battle.on_foot else []
    return [ship for ship in ships if ship.callsign not in battle.acted]


def approving(viewpoint: Viewpoint, ships: list[Ship], shown: Battle | None = None) -> Table:
    """Each keeps the aim of the plan that it had in the battle as it was `shown`."""
    battle, callsigns = viewpoint.battle, {ship.callsign for ship in ships}
    new = [
        Orders(ship=ship.callsign, part=NPC, approved=_next_round_of(battle, ship)).given_in(battle)
        for ship in ships
    ]
    for place, ship in enumerate(ships[:PROPOSALS_SHOWN]):
        if shown and (then := shown.ships.get(ship.callsign)):
            for plan in autopilot.plans(viewpoint.rules, shown, then, NPC, most=1):
                new[place] = new[place].but(intent=plan.intent)
    kept = (o for o in viewpoint.table.orders if o.part != NPC or o.ship not in callsigns)
    return viewpoint.table.but(orders=(*kept, *new))


def approve(viewpoint: Viewpoint) -> Committed:
    """Let the autopilot take each of the GM's ships' next turn when it comes."""
    return commit(viewpoint, Cause.TABLE, table=approving(viewpoint, approvable(viewpoint)))


def withdraw_approval(viewpoint: Viewpoint) -> Committed:
    return replace_orders(viewpoint, [Seat(ship, EVERY_PART) for ship in approved(viewpoint)])
