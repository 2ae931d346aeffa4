"""The pilot's actions that need no check, and what bars a maneuver."""

from collections.abc import Mapping

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.effects import DEFENSE, Effect, Until
from rules.engine.state.events import Fact
from rules.engine.state.names import whole_number
from rules.engine.state.positions import FRONT, REAR
from rules.engine.words import counted, signed
from rules.starfinder.battle import StarfinderAction, StarfinderMove, StarfinderPlay
from rules.starfinder.crew import skills
from rules.starfinder.crew.duties import Duty, Mastery
from rules.starfinder.design import Role
from rules.starfinder.effects import SPEED, EffectKind
from rules.starfinder.params import TARGET, has_contact
from rules.starfinder.piloting import movement
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import System

PILOT = Duty(Role.PILOT)
FULL_POWER = Duty(Role.PILOT, push=True, mastery=Mastery(skills.PILOTING_RANKS, 6))
_GLIDE = Duty(Role.PILOT, minor="glide")


def not_held(move: StarfinderMove) -> Illegal | None:
    if beam := move.battle.beam_on(move.ship):
        holder = move.battle.ships[beam.holder]
        return Illegal(f"{move.ship} is held by {holder}'s tractor beam.", "Try /helm break-free.")
    return None


def not_in_chase(move: StarfinderMove) -> Illegal | None:
    if move.battle.chases_of(move.ship):
        return Illegal(
            "A chase allows only Turn, Close, Back Off and Hold.", "Leave it with /helm end-chase."
        )
    return None


FREE_FLIGHT = (not_held, not_in_chase)


def shift_defenses(
    play: StarfinderPlay, ship: StarfinderShip, label: str, value: int, *, routine: bool = False
) -> None:
    if value:
        play.afflict(
            ship, Effect(kind=EffectKind.STUNT, label=label, value=value, applies_to=(DEFENSE,))
        )
        play.tell(
            Fact.CONDITION,
            "{ship} has {value} AC and TL until its next turn.",
            ship=ship,
            routine=routine,
            value=signed(value),
        )


def course_about_target(move: StarfinderMove, hexes: int, sign: int) -> movement.Course:
    """Toward the target or away. To everyone else it is as if the ship flew that far."""
    return movement.ahead(move.battle, move.ship, hexes) | {move["target"]: sign * hexes}


def hexes_about_target(move: StarfinderMove, boost: int = 0) -> int:
    """Its speed along the line to the target, and half of that with the target abeam."""
    speed = movement.full_move(move.ship) + boost
    return speed if move.battle.arc(move.ship, move.target) in (FRONT, REAR) else speed // 2


def _fly(play: StarfinderPlay, move: StarfinderMove) -> None:
    hexes = movement.full_move(move.ship)
    movement.fly(play, move.ship, hexes)
    movement.announce(play, move.ship, f"flies {counted(hexes, 'hex')}")


def _hold(play: StarfinderPlay, move: StarfinderMove) -> None:
    play.deed("holds its distance", deed="holds steady", routine=True)


def _closing_course(move: StarfinderMove) -> movement.Course:
    pull = sum(
        e.value for e in move.ship.due_this_turn(EffectKind.TETHERED) if e.against == move["target"]
    )
    return course_about_target(move, hexes_about_target(move, pull), -1)


def _target_not_aft(move: StarfinderMove) -> Illegal | None:
    if move.battle.arc(move.ship, move.target) == REAR:
        return Illegal(
            f"{move.target} is in your aft arc.", "Turn, or Flip and Burn, before you close."
        )
    return None


def _close(play: StarfinderPlay, move: StarfinderMove) -> None:
    movement.steer(play, move.ship, _closing_course(move))
    movement.announce(play, move.ship, "closes", move.target, toward="on")


def burn(ship: StarfinderShip) -> int:
    return 3 * (ship.top_speed + ship.shift(SPEED)) // 2


def flying_on(move: StarfinderMove) -> str:
    return movement.forecast_ahead(move.battle, move.ship, movement.full_move(move.ship))


def _full_power(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship, hexes = move.ship, burn(move.ship)
    movement.fly(play, ship, hexes)
    play.renew(
        ship, Effect(kind=EffectKind.FULL_POWER, label="Full Power", until=Until.TURN_ENDS, turns=2)
    )
    play.tell(
        Fact.CONDITION, "Through its next turn {ship} counts as fast, and its stunts are harder."
    )
    movement.announce(play, ship, f"burns {counted(hexes, 'hex')} at full power")


def _glide(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship = move.ship
    movement.fly(play, ship, movement.half_move(ship))
    if move.member.person and move.member.seat != Role.PILOT:
        ranks = move.member.skills.get(skills.PILOTING_RANKS, 0)
        shift_defenses(play, ship, "Glide", max(0, ranks - ship.pilot_ranks))
    movement.announce(play, ship, "glides")


def speeds_in_reach(ship: StarfinderShip) -> range:
    slack = ship.half_speed - ship.tally.throttled
    return range(max(0, ship.speed - slack), min(ship.top_speed, ship.speed + slack) + 1)


def _useful_speeds(move: StarfinderMove) -> Mapping[str, str]:
    ship, reach = move.ship, speeds_in_reach(move.ship)
    marks = {*reach[:1], ship.half_speed, *reach[-1:]}
    names = {0: " (stopped)", ship.half_speed: " (half)", ship.top_speed: " (full)"}
    return {str(speed): f"{speed}{names.get(speed, '')}" for speed in sorted(marks, reverse=True)}


def _speed_in_reach(move: StarfinderMove) -> Illegal | None:
    ship, reach = move.ship, speeds_in_reach(move.ship)
    speed = whole_number(move["to"], f"{ship}'s speed", 0, ship.design.speed)
    if len(reach) < 2:
        return Illegal(f"{ship} can change its speed no further this turn.", "Wait for its next.")
    if speed == ship.speed:
        return Illegal(
            f"{ship} is at speed {speed} already.", f"Choose from {reach[0]} to {reach[-1]}."
        )
    if speed not in reach:
        return Illegal(
            f"{ship} can change its speed by {ship.half_speed} a turn, up to {ship.top_speed}.",
            f"Choose from {reach[0]} to {reach[-1]}.",
        )
    return None


def _change_speed(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship = move.ship
    speed = whole_number(move["to"], "A speed", 0, ship.design.speed)
    movement.set_speed(play, ship, speed)
    tally = play.now(ship).tally
    play.change(ship, tally=tally.but(throttled=tally.throttled + abs(speed - ship.speed)))
    verb = "accelerates" if speed > ship.speed else "slows"
    play.deed(
        verb, change=f"speed {ship.speed} → {speed}", deed=f"{verb} to speed {speed}", routine=True
    )


_SPEED: StarfinderAction = Action(
    "helm speed",
    "Change speed",
    "Speed up or slow by half your maximum, as well as acting",
    Provenance.SOURCE,
    _change_speed,
    menu=Section.MANEUVERS,
    seats=(Role.PILOT.value,),
    params=(Param("to", "The new speed", options=_useful_speeds, required=True, number=True),),
    needs=(lambda move: PILOT.hindrance(move.ship, System.ENGINES),),
    lasting_limits=(_speed_in_reach,),
)

EVERYDAY = (
    _SPEED,
    PILOT.action(
        "helm close",
        "Close",
        "Near an opponent by your speed, or by half if it is abeam",
        _close,
        provenance=Provenance.HOUSE,
        params=(TARGET,),
        needs=(not_held, has_contact),
        limits=(_target_not_aft,),
        amounts_to=lambda move: frozenset(_closing_course(move).items()),
        effect=lambda move: movement.forecast(move.battle, move.ship, _closing_course(move)),
    ),
)

OCCASIONAL = (
    PILOT.action(
        "helm fly",
        "Fly",
        "Fly straight ahead at your speed",
        _fly,
        effect=flying_on,
        provenance=Provenance.SOURCE,
        needs=FREE_FLIGHT,
    ),
    PILOT.action(
        "helm hold", "Hold", "Keep your distance and facing", _hold, provenance=Provenance.HOUSE
    ),
    FULL_POWER.action(
        "helm full-power",
        "Full Power",
        "Fly 1.5 times your maximum speed (6 ranks, 1 RP)",
        _full_power,
        effect=lambda move: (
            movement.forecast_ahead(move.battle, move.ship, burn(move.ship))
            + "; stunts are harder next turn"
        ),
        provenance=Provenance.SOURCE,
        needs=FREE_FLIGHT,
    ),
    _GLIDE.action(
        "helm glide",
        "Glide",
        "Minor action: fly at half speed when no pilot acts",
        _glide,
        needs=FREE_FLIGHT,
        offered_to=lambda move: _GLIDE.stands_in(move, System.ENGINES),
    ),
)
