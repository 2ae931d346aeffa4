"""What is done about a player who holds up a battle with no GM, or a fight that nobody flies."""

from functools import partial

from bot.referee.commit import Committed, commit
from bot.referee.scheduling import automatic
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause
from storage.records import Awaited, Wait


def holding_up(viewpoint: Viewpoint) -> list[Wait]:
    """The waits that the host could skip."""
    host = viewpoint.host
    return [wait for wait in viewpoint.table.waits if host and wait.ship and wait.person != host]


def skip(viewpoint: Viewpoint) -> Committed:
    """The autopilot plays for whomever else the fight is waiting for."""
    if not (waits := holding_up(viewpoint)):
        raise Illegal("The fight is waiting for no other player, so there is nothing to skip.")
    change, table = automatic.standing_in(viewpoint, waits), viewpoint.table
    missed = tuple(dict.fromkeys((*table.missed, *(wait.person for wait in waits))))
    return commit(
        viewpoint, Cause.ABSENCE, change, table=table.but(missed=missed), ship=waits[0].ship
    )


def unseat(viewpoint: Viewpoint, person: int) -> Committed:
    """With no GM, they cannot come back into this fight."""
    table = viewpoint.table
    if not any(ship.aboard(person) for ship in viewpoint.battle.ships.values()):
        raise Illegal("They have no seat in this fight.")
    if person == viewpoint.me.id:
        raise Illegal("That is your own seat.", "/ship leave gives it up.")
    headline = f"The {'GM' if table.gms else 'host'} frees {{who}}'s seat aboard {{ship}}"
    table = table if table.gms else table.but(unseated=(*table.unseated, person))
    change = partial(automatic.vacate, person=person, headline=headline)
    return commit(viewpoint, Cause.TABLE, change, table=table)


def play_out(viewpoint: Viewpoint) -> Committed:
    if not any(wait.kind is Awaited.PILOT for wait in viewpoint.table.waits):
        raise Illegal("A player is flying, so the autopilot does not play out the fight.")
    return automatic.play_out(viewpoint)
