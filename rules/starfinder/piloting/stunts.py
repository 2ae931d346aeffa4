"""The pilot's actions that need a Piloting check."""

from collections.abc import Callable
from functools import partial

from rules.engine.actions.action import Param, Provenance
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.events import Fact
from rules.engine.state.names import whole_number
from rules.engine.state.positions import FRONT
from rules.starfinder.battle import StarfinderMove, StarfinderParam, StarfinderPlay
from rules.starfinder.crew import natural_twenty, skills
from rules.starfinder.crew.duties import Duty, Mastery, tier_dc
from rules.starfinder.design import Arc, Maneuverability, Role, Skill
from rules.starfinder.effects import ALONGSIDE, TURNING, EffectKind
from rules.starfinder.params import ARC_LABELS, TARGET, has_contact
from rules.starfinder.piloting import movement
from rules.starfinder.piloting.helm import (
    FREE_FLIGHT,
    course_about_target,
    flying_on,
    hexes_about_target,
    not_held,
    shift_defenses,
)
from rules.starfinder.ship import ARCS, StarfinderShip
from rules.starfinder.weapons import lingering

STUNT = Duty(Role.PILOT, push=True)
_TURN = Duty(Role.PILOT, push=True, subjects=(TURNING,))
_GAMBIT = Duty(Role.PILOT, mastery=Mastery(skills.PILOTING_RANKS, 12))

_QUARTERS = {"port": 1, "starboard": -1}
_UNWIELDY = {Maneuverability.CLUMSY: -4, Maneuverability.POOR: -2}


def piloting(move: StarfinderMove, dc: int, duty: Duty = STUNT) -> Check:
    strain = tier_dc(0, move.ship) if move.ship.under(EffectKind.FULL_POWER) else 0
    battle, ship = move.battle, move.ship
    check = duty.check(move, Skill.PILOTING, dc + strain)
    near = (
        effect
        for effect in ship.effects
        if ALONGSIDE in effect.applies_to and battle.range(ship, battle.ships[effect.against]) == 1
    )
    return check._replace(
        effects=[*check.effects, *near], target_modifiers=[Modifier("Full Power", strain)]
    )


def stunt_check(move: StarfinderMove) -> Check:
    return piloting(move, tier_dc(10, move.ship))


def turn_check(move: StarfinderMove) -> Check:
    return piloting(move, tier_dc(10, move.ship, 1.5 if move.ship.fast else 1), _TURN)


def spin_check(move: StarfinderMove) -> Check:
    return piloting(move, tier_dc(15, move.ship, 3 if move.ship.fast else 1.5), _TURN)


def _if_botched(play: StarfinderPlay, move: StarfinderMove, roll: Roll, penalty: int) -> None:
    if roll.margin <= -5:
        shift_defenses(play, move.ship, "botched stunt", penalty)


def _up_to(move: StarfinderMove, most: int) -> int:
    return whole_number(move["hexes"], "The hexes flown", 0, most) if move["hexes"] else most


def _within(most: Callable[[StarfinderShip], int], move: StarfinderMove) -> None:
    """Too many hexes are refused before anything is spent."""
    _up_to(move, most(move.ship))


def _slow_for_turn(play: StarfinderPlay, ship: StarfinderShip, hexes: int) -> None:
    movement.fly(play, ship, hexes)
    movement.set_speed(play, ship, min(ship.speed, ship.half_speed))


def _quarters_to_arc(move: StarfinderMove) -> int:
    return (ARCS.index(Arc(move["arc"])) - move.battle.arc(move.ship, move.target)) % len(ARCS)


def _changes_facing(move: StarfinderMove) -> bool:
    return _quarters_to_arc(move) != 0


def maneuverability(ship: StarfinderShip) -> Maneuverability:
    steps = list(Maneuverability)
    return steps[
        max(0, steps.index(ship.design.maneuverability) - len(ship.under(EffectKind.VORTEX)))
    ]


def _retreating_course(move: StarfinderMove) -> movement.Course:
    return course_about_target(move, hexes_about_target(move), +1)


def _target_not_forward(move: StarfinderMove) -> Illegal | None:
    if move.battle.arc(move.ship, move.target) == FRONT:
        return Illegal(
            f"{move.target} is in your forward arc.", "Turn away from it before you back off."
        )
    return None


def _back_off(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    course = _retreating_course(move) if roll.success else course_about_target(move, 1, +1)
    if natural_twenty.reward(play, move, roll, "Back Off"):
        course = course_about_target(move, movement.full_move(move.ship), +1)
    movement.steer(play, move.ship, course)
    _if_botched(play, move, roll, -4)
    verb = "backs off" if roll.success else "barely backs off"
    movement.announce(play, move.ship, verb, move.target, toward="from")


def _turn(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, direction, turned = move.ship, move["direction"], roll.success
    natural_twenty.reward(play, move, roll, "Turn")
    _slow_for_turn(play, ship, _up_to(move, movement.half_move(ship)))
    if turned:
        movement.rotate(play, ship, _QUARTERS[direction])
    deed = f"turns hard to {direction}" if turned else f"fails to turn to {direction}"
    movement.announce(play, ship, deed, turned=turned)


def _barrel_roll(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship = move.ship
    movement.fly(play, ship, movement.half_move(ship))
    if roll.success:
        play.afflict(ship, Effect(kind=EffectKind.INVERTED, label="Barrel Roll"))
        play.tell(
            Fact.CONDITION,
            "Its port and starboard guns and shields change places until its next turn.",
        )
        lingering.shake_off(play, ship)
        natural_twenty.reward(play, move, roll, "Barrel Roll")
    _if_botched(play, move, roll, -4)
    movement.announce(play, ship, "rolls over" if roll.success else "fails to roll over")


def _evade(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship = move.ship
    movement.fly(play, ship, movement.full_move(ship))
    if roll.success:
        shift_defenses(play, ship, "Evade", +2, routine=True)
        natural_twenty.reward(play, move, roll, "Evade")
    _if_botched(play, move, roll, -2)
    evades = "evades for +2 AC and TL" if ship.people else "evades"
    movement.announce(play, ship, evades if roll.success else "fails to evade")


def _flip_and_burn(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, flipped = move.ship, roll.success
    flawless = natural_twenty.reward(play, move, roll, "Flip and Burn")
    (movement.fly if flawless else _slow_for_turn)(play, ship, movement.half_move(ship))
    if flipped:
        movement.rotate(play, ship, 2)
        lingering.shake_off(play, ship)
    movement.announce(play, ship, "flips and burns" if flipped else "fails to flip", turned=flipped)


def _turn_in_place(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, turned = move.ship, roll.success
    natural_twenty.reward(play, move, roll, "Turn in Place")
    if turned:
        movement.set_speed(play, ship, 0)
        movement.rotate(play, ship, _quarters_to_arc(move))
    else:
        _slow_for_turn(play, ship, movement.half_move(ship))
    shift_defenses(play, ship, "unwieldy turn", _UNWIELDY.get(maneuverability(ship), 0))
    deed = "stops and turns in place" if turned else "fails to turn in place"
    movement.announce(play, ship, deed, move.target, turned=turned)


def _gambit(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, speed, turned = move.ship, movement.full_move(move.ship), roll.success
    natural_twenty.reward(play, move, roll, "Audacious Gambit")
    movement.fly(play, ship, _up_to(move, speed) if turned else speed)
    if turned:
        movement.rotate(play, ship, _quarters_to_arc(move))
    deed = "pulls off an audacious gambit" if turned else "fails its gambit and flies on"
    movement.announce(play, ship, deed, move.target, turned=turned)


_DIRECTION: StarfinderParam = Param(
    "direction", "Which way", choices={side: side for side in _QUARTERS}, required=True
)
_ARC: StarfinderParam = Param("arc", "The arc to show the target", choices=ARC_LABELS)
_HEXES: StarfinderParam = Param("hexes", "Fly less far first", default="", number=True)

EVERYDAY = (
    STUNT.checked_action(
        "helm turn",
        "Turn",
        "Fly up to half speed, then turn 90°",
        _turn,
        check=turn_check,
        provenance=Provenance.SOURCE,
        params=(_DIRECTION, _HEXES),
        needs=(not_held,),
        limits=(partial(_within, movement.half_move),),
    ),
    STUNT.checked_action(
        "helm back-off",
        "Back Off",
        "Open the distance by your speed, or by half if abeam",
        _back_off,
        check=stunt_check,
        provenance=Provenance.SOURCE,
        params=(TARGET,),
        needs=(not_held, has_contact),
        limits=(_target_not_forward,),
        amounts_to=lambda move: frozenset(_retreating_course(move).items()),
        effect=lambda move: movement.forecast(move.battle, move.ship, _retreating_course(move)),
    ),
    STUNT.checked_action(
        "helm evade",
        "Evade",
        "Fly at your speed, with +2 AC and TL",
        _evade,
        effect=lambda move: f"+2 AC and TL. {flying_on(move)}",
        check=stunt_check,
        provenance=Provenance.SOURCE,
        needs=FREE_FLIGHT,
    ),
)

OCCASIONAL = (
    STUNT.checked_action(
        "helm barrel-roll",
        "Barrel Roll",
        "Fly at half speed, and swap port and starboard",
        _barrel_roll,
        check=stunt_check,
        provenance=Provenance.SOURCE,
        needs=FREE_FLIGHT,
    ),
    STUNT.checked_action(
        "helm flip-and-burn",
        "Flip and Burn",
        "Fly at half speed, then turn 180°",
        _flip_and_burn,
        check=spin_check,
        provenance=Provenance.SOURCE,
        needs=FREE_FLIGHT,
    ),
    STUNT.checked_action(
        "helm turn-in-place",
        "Turn in Place",
        "Stop, and show an opponent any arc",
        _turn_in_place,
        check=spin_check,
        provenance=Provenance.SOURCE,
        params=(TARGET, _ARC),
        needs=(*FREE_FLIGHT, has_contact),
        amounts_to=_quarters_to_arc,
        offered=_changes_facing,
    ),
    _GAMBIT.checked_action(
        "helm gambit",
        "Audacious Gambit",
        "Fly, then show an opponent any arc (12 ranks, 1 RP)",
        _gambit,
        check=lambda move: piloting(move, tier_dc(20, move.ship), _GAMBIT),
        provenance=Provenance.SOURCE,
        params=(TARGET, _ARC, _HEXES),
        needs=(*FREE_FLIGHT, has_contact),
        limits=(partial(_within, movement.full_move),),
        amounts_to=_quarters_to_arc,
        offered=_changes_facing,
    ),
)
