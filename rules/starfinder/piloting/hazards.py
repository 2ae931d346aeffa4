"""What asteroids and storms do to a ship as its turn ends."""

from rules.engine.state.events import Audience, Fact
from rules.engine.state.terrain import Region, Severity
from rules.starfinder.battle import StarfinderPlay
from rules.starfinder.crew.duties import attempt, reflex, tier_dc
from rules.starfinder.design import Arc
from rules.starfinder.piloting import movement
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.terrain import severity_of
from rules.starfinder.weapons.strike import Victim

_QUADRANTS = (Arc.FORWARD, Arc.PORT, Arc.STARBOARD, Arc.AFT)
"""By the faces of a d4."""
_LIGHTNING = {Severity.LIGHT: (25, 18), Severity.DENSE: (50, 23), Severity.SEVERE: (75, 28)}
"""The percent chance of a strike, and the DC to avoid it."""


def weather(play: StarfinderPlay, ship: StarfinderShip) -> None:
    ship = play.now(ship)
    if not ship.takes_turns:
        return
    if severity := severity_of(play.battle, Region.ASTEROIDS):
        _asteroids(play, ship, severity)
    elif severity := severity_of(play.battle, Region.STORM):
        _storm(play, ship, severity)


def _asteroids(play: StarfinderPlay, ship: StarfinderShip, severity: Severity) -> None:
    if not ship.tally.moved or (severity is Severity.LIGHT and not ship.fast):
        return
    dc = tier_dc(15 if severity is Severity.SEVERE else 10, ship)
    if not _dodges(play, ship, dc, "An asteroid", "4d6") and play.now(ship).active:
        to_port = play.roll("Spin of {ship}", "1d2", ship=ship).total == 1
        movement.rotate(play, ship, 1 if to_port else -1)
        play.tell(Fact.NOTE, "{ship} is spun to {side}.", side="port" if to_port else "starboard")


def _storm(play: StarfinderPlay, ship: StarfinderShip, severity: Severity) -> None:
    chance, dc = _LIGHTNING[severity]
    if play.roll("Lightning near {ship}", "1d100", ship=ship).total <= chance:
        dice = f"1d6x{max(1, int(ship.design.tier))}"
        _dodges(play, ship, dc, "Lightning", dice, play.battle.privy_to(ship))


def _dodges(
    play: StarfinderPlay,
    ship: StarfinderShip,
    dc: int,
    peril: str,
    dice: str,
    audience: Audience | None = None,
) -> bool:
    assert play.battle.terrain, "only terrain calls for this"
    dc = play.battle.terrain.dc_for(ship.side, dc)
    with play.scene(ship):
        dodged = attempt(play, *reflex(play.battle, ship, dc)).success
        if dodged:
            play.deed(
                "dodges {peril}", kind=Fact.MANEUVER, routine=not ship.people, peril=peril.lower()
            )
        else:
            arc = _QUADRANTS[play.roll("Quadrant of {ship}", "1d4", ship=ship).total - 1]
            Victim(play, ship.callsign).suffer(peril, dice, arc, audience)
    return dodged
