"""What the battle's terrain does to shots and escapes, and which rolls it calls for."""

from rules.engine.dice.rolls import Modifier
from rules.engine.state.terrain import Region, Severity
from rules.starwars.battle import StarWarsBattle
from rules.starwars.design import Speed
from rules.starwars.scales import HOUSE, POINT_BLANK, SENSOR, SPEEDS


def fought_in(battle: StarWarsBattle, region: Region) -> bool:
    return battle.terrain is not None and battle.terrain.kind is region


def obscured(battle: StarWarsBattle, distance: int) -> Modifier:
    """What a nebula does to an attack at this range."""
    hazy = distance > POINT_BLANK and fought_in(battle, Region.NEBULA)
    return Modifier("nebula", HOUSE(battle, "nebula-penalty") * hazy)


def escape_range(battle: StarWarsBattle) -> int:
    """The nearest range from which opening is an escape."""
    return HOUSE(battle, "nebula-escape-range") if fought_in(battle, Region.NEBULA) else SENSOR


def asteroid_dc(battle: StarWarsBattle, speed: Speed, side: str) -> int | None:
    """To get through a round at this speed. None where no asteroid is met."""
    if not (battle.terrain and fought_in(battle, Region.ASTEROIDS)) or speed is Speed.STOPPED:
        return None
    severity = battle.terrain.severity
    if severity is Severity.LIGHT and SPEEDS.index(speed) < HOUSE(battle, "light-field-speed"):
        return None
    harder = HOUSE(battle, "severe-field-dc") * (severity is Severity.SEVERE)
    return battle.terrain.dc_for(side, HOUSE(battle, "asteroid-dc") + harder)


def storm_dc(battle: StarWarsBattle, side: str) -> int | None:
    if not (battle.terrain and fought_in(battle, Region.STORM)):
        return None
    return battle.terrain.dc_for(side, HOUSE(battle, "storm-dc"))
