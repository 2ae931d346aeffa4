"""The science officer's actions against an opponent's systems."""

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS, Effect, Until
from rules.engine.state.events import Fact
from rules.engine.words import spaced
from rules.starfinder import terrain
from rules.starfinder.battle import StarfinderMove, StarfinderParam, StarfinderPlay
from rules.starfinder.crew import natural_twenty, prospects, skills
from rules.starfinder.crew.duties import Duty, Mastery, tier_dc
from rules.starfinder.crew.officers import in_time_for
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import SENSING, EffectKind
from rules.starfinder.params import TARGET, for_a_character, has_contact, still_fighting
from rules.starfinder.piloting.chase import active_sensor_range, senses
from rules.starfinder.weapons.damage import CRITICAL_TABLE
from rules.starfinder.weapons.mounts import range_penalty

_TARGET_SYSTEM = Duty(Role.SCIENCE_OFFICER, push=True)
_LOCK_ON = Duty(
    Role.SCIENCE_OFFICER,
    push=True,
    once=True,
    mastery=Mastery(skills.COMPUTERS_RANKS, 6),
    subjects=(SENSING,),
)
_JAM = Duty(Role.SCIENCE_OFFICER, mastery=Mastery(skills.COMPUTERS_RANKS, 12))


def probe(move: StarfinderMove, duty: Duty, *extra: Modifier) -> Check:
    """A check against an opponent's tier and countermeasures."""
    target = move.target
    dc = tier_dc(5, target) + target.design.countermeasures
    return duty.check(move, skills.SKILL_OF[duty.role], dc, extra, against=target)


def range_modifier(move: StarfinderMove) -> Modifier:
    increment = terrain.sensed(move.battle, move.ship.design.sensor_range)
    return Modifier("range", range_penalty(move.battle.range(move.ship, move.target), increment))


def sensor_check(move: StarfinderMove, duty: Duty) -> Check:
    design = move.ship.design
    return probe(
        move,
        duty,
        skills.equipment(move, Skill.COMPUTERS, "sensors", design.sensor_modifier),
        range_modifier(move),
        *terrain.obscurity(move.battle),
    )


def has_sensors(move: StarfinderMove) -> Illegal | None:
    if not move.ship.design.sensor_range:
        return Illegal(f"{move.ship} has no sensors.", "Try /crew visual-identification.")
    return None


def on_sensors(move: StarfinderMove) -> Illegal | None:
    ship = move.ship
    if not senses(move.battle, ship, move.target):
        reach = active_sensor_range(move.battle, ship)
        return Illegal(f"{move.target} is beyond the sensors' {reach} hexes.", "Close in.")
    return None


def _target_system(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, target, row = move.ship, move.target, move["system"]
    if not roll.success:
        play.headline("{who} fails to target {target}'s {system}", system=spaced(row))
        return
    aim = Effect(kind=EffectKind.AIMED, label="Target System", system=row)
    play.renew(ship, aim.but(until=Until.REMOVED, against=target.callsign))
    play.headline("{who} targets {target}'s {system}", system=spaced(row))
    play.tell(
        Fact.CONDITION,
        "The next hit on it is critical on a 19 or 20, and its first critical goes there.",
        routine=True,
    )
    natural_twenty.reward(play, move, roll, "Target System", against=target.callsign, system=row)


def _a_shot_at_it(move: StarfinderMove) -> Illegal | None:
    if prospects.guns_with_a_shot(move.battle, move.ship, move.target):
        return None
    return Illegal(
        f"No weapon can fire on {move.target} this turn.", "Lock on to another opponent."
    )


def _lock_on(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    target = move.target
    if roll.success:
        lock = Effect(kind=EffectKind.LOCKED_ON, label="Lock On", value=2, applies_to=(ATTACKS,))
        play.afflict(move.ship, lock.but(against=target.callsign))
        play.headline("{who} locks on to {target}: +2 gunnery this round", says=lock.state)
        natural_twenty.reward(play, move, roll, "Lock On")
    else:
        play.headline("{who} fails to lock on to {target}")


def _jam(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    target = move.target
    if roll.success:
        jammed = Effect(kind=EffectKind.JAMMED, label="jammed", until=Until.TURN_ENDS)
        play.afflict(target, jammed)
        play.headline(
            "{who} jams {target}: next turn its gunners keep the worse of two rolls",
            says=jammed.state,
        )
        natural_twenty.reward(play, move, roll, "Improve Countermeasures")
    else:
        play.headline("{who} fails to jam {target}")


_SYSTEM: StarfinderParam = Param(
    "system",
    "Which system; weapons if you don't say",
    choices={row: spaced(row) for row in CRITICAL_TABLE},
    default="weapons",
    listed=True,
)

ACTIONS = (
    _TARGET_SYSTEM.checked_action(
        "crew target-system",
        "Target System",
        "Science: make the next hit likelier to cripple a system",
        _target_system,
        check=lambda move: sensor_check(move, _TARGET_SYSTEM),
        params=(TARGET, _SYSTEM),
        needs=(has_contact, has_sensors),
        limits=(on_sensors,),
        offered=for_a_character(_SYSTEM),
    ),
    _LOCK_ON.checked_action(
        "crew lock-on",
        "Lock On",
        "Science: +2 gunnery against one ship (6 ranks, 1 RP)",
        _lock_on,
        effect=lambda move: f"+2 gunnery against {move.target} this turn",
        check=lambda move: probe(move, _LOCK_ON),
        params=(TARGET,),
        needs=(has_contact,),
        limits=(
            in_time_for(Role.GUNNER, "Choose another action, such as /crew target-system."),
            _a_shot_at_it,
        ),
    ),
    _JAM.checked_action(
        "crew improve-countermeasures",
        "Improve Countermeasures",
        "Science: spoil an opponent's aim (12 ranks, 1 RP)",
        _jam,
        check=lambda move: probe(move, _JAM),
        params=(TARGET,),
        needs=(has_contact,),
        lasting_limits=(still_fighting,),
        reveals=True,
    ),
)
