"""Collisions, with a ship or a hazard. One roll serves both parties."""

from rules.engine.dice.rolls import Modifier
from rules.engine.state.events import Fact
from rules.starwars.battle import StarWarsBattle, StarWarsPlay
from rules.starwars.design import Size
from rules.starwars.scales import HOUSE, SPEEDS, larger_by
from rules.starwars.ship import StarWarsShip
from rules.starwars.weapons.damage import strike


def dice(battle: StarWarsBattle, *ships: StarWarsShip) -> str:
    """Multiplied for the speed of the fastest."""
    speed = max((ship.speed for ship in ships), key=SPEEDS.index)
    pool, times = HOUSE(battle, "collision-dice"), HOUSE(battle, f"collision-{speed}")
    return f"{pool}d10" if times == 1 else f"{pool}d10x{times}"


def multiplier(battle: StarWarsBattle, ship: StarWarsShip, obstacle: Size) -> int:
    """It goes worse for a ship that is much the smaller."""
    outsized = larger_by(obstacle, ship.design.size) >= HOUSE(battle, "outsized-steps")
    return HOUSE(battle, "outsized-multiplier") if outsized else 1


def roll_damage(play: StarWarsPlay, *ships: StarWarsShip) -> int:
    return play.roll("Collision", dice(play.battle, *ships), damage=True).total


def take(
    play: StarWarsPlay,
    ship: StarWarsShip,
    rolled: int,
    obstacle: Size,
    attacker: StarWarsShip | None = None,
    *,
    headlined: bool = True,
) -> int:
    """Returns the damage that got past DR."""
    times = multiplier(play.battle, ship, obstacle)
    if times > 1:
        play.tell(
            Fact.NOTE,
            "{ship} is much the smaller: {rolled} × {times} = {total}.",
            ship=ship,
            rolled=rolled,
            times=times,
            total=rolled * times,
            routine=True,
        )
    outsized = Modifier("as the smaller", rolled * (times - 1))
    return strike(play, ship, rolled, outsized, attacker=attacker, headlined=headlined)
