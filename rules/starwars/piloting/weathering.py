"""The rolls that terrain calls for as a round ends. Nobody is asked, so nobody waits."""

from rules.engine.state.events import Fact
from rules.engine.state.outcome import outcome
from rules.starwars import terrain
from rules.starwars.battle import Hazard, StarWarsPlay
from rules.starwars.crew.checks import pilot_check
from rules.starwars.piloting.hazards import steer_around
from rules.starwars.scales import HOUSE
from rules.starwars.ship import StarWarsShip
from rules.starwars.weapons import damage


def weather(play: StarWarsPlay) -> None:
    if not play.battle.terrain or outcome(play.battle):
        return
    for ship in play.battle.ships.values():
        if ship.active and not (ship.is_object or ship.carrier or ship.in_reserve):
            with play.scene(ship, Fact.MANEUVER, member=ship.pilot):
                _thread_asteroids(play, ship)
                _ride_out_storm(play, ship)


def _thread_asteroids(play: StarWarsPlay, ship: StarWarsShip) -> None:
    if (dc := terrain.asteroid_dc(play.battle, ship.speed, ship.side)) is not None:
        asteroid = Hazard("an asteroid", ship.design.size)
        steer_around(play, ship, asteroid, pilot_check(play.battle, ship, dc), routine=True)


def _ride_out_storm(play: StarWarsPlay, ship: StarWarsShip) -> None:
    battle = play.battle
    if (dc := terrain.storm_dc(battle, ship.side)) is None:
        return
    if play.check(pilot_check(battle, ship, dc)).success:
        play.deed("rides out the storm", routine=True)
        return
    rolled = play.roll("Storm", f"{HOUSE(battle, 'storm-dice')}d10", damage=True).total
    dealt = damage.strike(play, ship, rolled, ion=True)
    damage.headline(play, "{ship} is struck by the storm", ship, dealt)
