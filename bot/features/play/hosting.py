"""What is done about a player who holds up a battle with no GM, or a fight that nobody flies."""

from bot.referee.commit import Committed, commit
from bot.referee.scheduling import automatic
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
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
    change = automatic.standing_in(viewpoint, waits)
    return commit(viewpoint, Cause.ABSENCE, change, ship=waits[0].ship)


def unseat(viewpoint: Viewpoint, person: int) -> Committed:
    if person not in viewpoint.cast:
        raise Illegal("They have no seat in this fight any more.")

    def change(play: RuledPlay) -> None:
        automatic.vacate(play, person, "The host frees {who}'s seat aboard {ship}")

    return commit(viewpoint, Cause.TABLE, change)


def play_out(viewpoint: Viewpoint) -> Committed:
    if not any(wait.kind is Awaited.PILOT for wait in viewpoint.table.waits):
        raise Illegal("The fight has gone on since, so nothing was done.")
    return automatic.play_out(viewpoint)
