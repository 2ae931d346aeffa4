"""The initiative call, which opens the fight."""

from bot.referee.commit import Result, commit
from bot.referee.sitting import Sitting
from rules.engine import initiative
from rules.engine.battle import Battle
from rules.engine.errors import Ambiguous
from rules.engine.log import Cause
from rules.engine.names import title
from rules.engine.play import Play


def call_initiative(sitting: Sitting) -> Result:
    sitting.require_gm()
    return commit(sitting, Cause.SETUP, initiative.call)


def roll_initiative(sitting: Sitting, typed: str = "", mod: int = 0, say: str = "") -> Result:
    """Roll for the named ship, or for each of mine that has not."""
    seats = [sitting.seat(typed)] if typed or not sitting.seats() else sitting.seats()
    ships = [seat.ship for seat in seats if typed or seat.by or not seat.ship.people]
    if not ships:
        options = [(seat.ship.callsign, title(seat.ship)) for seat in seats]
        raise Ambiguous("For which ship?", "ship", options)
    # Ships in the open come first, so that the reply is public if any of it can be.
    waiting = sorted((s for s in ships if s.initiative is None), key=lambda ship: ship.hidden)

    def change(play: Play[Battle]) -> None:
        initiative.roll(play, (waiting or ships)[0], mod)
        for ship in waiting[1:]:
            if play.now(ship).initiative is None:
                initiative.roll(play, ship, mod)

    return commit(sitting, Cause.SETUP, change, say=say)


def close_initiative(sitting: Sitting) -> Result:
    sitting.require_gm()
    return commit(sitting, Cause.SETUP, initiative.close)
