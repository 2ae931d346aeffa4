"""The initiative call, which opens the fight."""

from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Ambiguous
from rules.engine.ruleset import RuledPlay
from rules.engine.state.log import Cause
from rules.engine.state.names import title
from rules.engine.turns import initiative


def call_initiative(viewpoint: Viewpoint) -> Committed:
    return commit(viewpoint, Cause.SETUP, initiative.call)


def roll_initiative(
    viewpoint: Viewpoint, typed: str = "", mod: int = 0, say: str = ""
) -> Committed:
    """Roll for the named ship, or for each of mine that has not."""
    seats = [viewpoint.seat(typed)] if typed or not viewpoint.seats() else viewpoint.seats()
    ships = [seat.ship for seat in seats if typed or seat.as_player or not seat.ship.people]
    if not ships:
        options = [(seat.ship.callsign, title(seat.ship)) for seat in seats]
        raise Ambiguous("For which ship?", "ship", options)
    waiting = [ship for ship in ships if ship.initiative is None]

    def change(play: RuledPlay) -> None:
        initiative.roll(play, (waiting or ships)[0], mod)
        for ship in waiting[1:]:
            if play.now(ship).initiative is None:
                initiative.roll(play, ship, mod)

    return commit(viewpoint, Cause.SETUP, change, say=say)


def close_initiative(viewpoint: Viewpoint) -> Committed:
    return commit(viewpoint, Cause.SETUP, initiative.close)
