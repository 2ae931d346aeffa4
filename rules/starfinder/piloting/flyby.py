"""The Flyby stunt, which a house number turns on."""

from rules.engine.actions.action import Param, Provenance
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.positions import FRONT, REAR
from rules.starfinder.battle import HOUSE, StarfinderBattle, StarfinderMove, StarfinderPlay
from rules.starfinder.crew import natural_twenty
from rules.starfinder.crew.duties import tier_dc
from rules.starfinder.design import Arc
from rules.starfinder.effects import EffectKind
from rules.starfinder.params import ARC_LABELS, TARGET, has_contact
from rules.starfinder.piloting import movement
from rules.starfinder.piloting.helm import FREE_FLIGHT
from rules.starfinder.piloting.stunts import STUNT, piloting
from rules.starfinder.weapons import free_shots, lingering


def allowed(battle: StarfinderBattle) -> bool:
    return bool(HOUSE(battle, "flyby"))


def in_play(move: StarfinderMove) -> Illegal | None:
    if allowed(move.battle):
        return None
    return Illegal(
        "Flyby is a house rule, and it is off.",
        gm_cure="The GM can set flyby to 1 with /gm house-rule.",
    )


def _in_its_path(move: StarfinderMove) -> Illegal | None:
    battle, ship, target = move.battle, move.ship, move.target
    if battle.arc(ship, target) != FRONT:
        return Illegal(f"{target} is not in your forward arc.", "Turn toward it first.")
    if (distance := battle.range(ship, target)) > (speed := movement.full_move(ship)):
        return Illegal(
            f"{target} is {distance} hexes off, and your speed is {speed}.", "Speed up, or close."
        )
    return None


def check(move: StarfinderMove) -> Check:
    return piloting(move, tier_dc(15, move.target))._replace(against=move.target)


def _beyond(move: StarfinderMove) -> int:
    return max(1, movement.full_move(move.ship) - move.battle.range(move.ship, move.target))


def _fly_by(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    battle, ship, target = move.battle, move.ship, move.target
    flyby = Effect(kind=EffectKind.FLYBY, label="Flyby", against=target.callsign)
    if roll.success:
        flyby = flyby.but(arc=move["arc"], quadrant=move["quadrant"])
    play.afflict(ship, flyby)
    course = movement.ahead(battle, ship, movement.full_move(ship))
    course[target.callsign] = _beyond(move) - battle.range(ship, target)
    movement.steer(play, ship, course, moving=True)
    play.place(ship, target, arc=REAR)
    if roll.success:
        lingering.shake_off(play, ship)
        template = "{ship} flies by {target}: its {arc} guns have the {quadrant} quadrant at 1 hex"
        play.headline(
            template,
            says=flyby.state,
            arc=move["arc"],
            quadrant=move["quadrant"],
            deed="sweeps past {target} with {arc} guns bearing",
        )
        natural_twenty.reward(play, move, roll, "Flyby", against=target.callsign)
    else:
        play.deed("botches its flyby of {target}", says=flyby.state)
        free_shots.punish_flyby(play, target, ship)


FLYBY = STUNT.checked_action(
    "helm flyby",
    "Flyby",
    "Fly past a ship, and fire at any quadrant from 1 hex",
    _fly_by,
    check=check,
    provenance=Provenance.HOUSE,
    params=(
        TARGET,
        Param("arc", "Your guns that fire", ARC_LABELS, default=Arc.FORWARD.value),
        Param("quadrant", "Where they strike", ARC_LABELS, default=Arc.AFT.value, listed=True),
    ),
    needs=(in_play, *FREE_FLIGHT, has_contact),
    limits=(_in_its_path,),
    exists=lambda battle, _: allowed(battle),
    effect=lambda move: f"Fire from 1 hex, and end {_beyond(move)} past {move.target}",
    reveals=True,
)
