"""Working a tractor beam that has taken hold, and breaking free of one."""

from collections.abc import Mapping

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.names import titles
from rules.starfinder.battle import (
    HOUSE,
    Beam,
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderPlay,
)
from rules.starfinder.crew.duties import tier_dc
from rules.starfinder.design import Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.piloting import movement
from rules.starfinder.piloting.helm import PILOT
from rules.starfinder.piloting.stunts import piloting
from rules.starfinder.ship import StarfinderShip

_DIRECTIONS = {"pull": -1, "push": 1}
_RELEASE = "release"


def reaches(battle: StarfinderBattle, beam: Beam) -> bool:
    """A rehearsal runs on a view, in which the holder's weapon may be unknown."""
    gun = battle.ships[beam.holder].guns.get(beam.weapon)
    return not gun or battle.positions.range(beam.holder, beam.held) <= gun.reach()


def _let_go(play: StarfinderPlay, held: StarfinderShip) -> None:
    play.update(beams=tuple(beam for beam in play.battle.beams if beam.held != held.callsign))


def _catch(move: StarfinderMove) -> Mapping[str, str]:
    battle = move.battle
    return titles(battle.ships[b.held] for b in battle.beams if b.holder == move.ship.callsign)


def _holding(move: StarfinderMove) -> Illegal | None:
    if _catch(move):
        return None
    return Illegal(f"{move.ship} holds no ship.", "Hit one with a tractor beam.")


def _not_yet_moved(move: StarfinderMove) -> Illegal | None:
    hauls = (made for made in move.ship.moves_made if made.action == _WORK.command)
    if move["move"] != _RELEASE and any(made.args["target"] == move["target"] for made in hauls):
        return Illegal(f"The beam has moved {move.target} this turn.", "Wait for the next.")
    return None


def _room_to_pull(move: StarfinderMove) -> Illegal | None:
    if move["move"] == "pull" and move.battle.range(move.ship, move.target) == 1:
        return Illegal(
            f"{move.target} is alongside already.", "Push it, release it or leave it there."
        )
    return None


def _work(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship, target, verb = move.ship, move.target, move["move"]
    if verb == _RELEASE:
        _let_go(play, target)
        play.headline("{ship} releases {target}", says="beam")
        return
    hexes = _DIRECTIONS[verb] * HOUSE(move.battle, "tractor-hexes")
    movement.displace(play, target, {ship.callsign: hexes})
    change = f"{move.battle.range(ship, target)} → {play.battle.range(ship, target)}"
    play.headline("{ship}'s tractor beam moves {target}: {change}", change=change)


def _holder(move: StarfinderMove) -> StarfinderShip:
    beam = move.battle.beam_on(move.ship)
    return move.battle.ships[
        beam.holder if beam else move.ship.under(EffectKind.ANCHORED)[0].against
    ]


def _is_held(move: StarfinderMove) -> Illegal | None:
    if move.battle.beam_on(move.ship) or move.ship.under(EffectKind.ANCHORED):
        return None
    return Illegal(f"No beam holds {move.ship}, and no anchor.", "Fly on.")


def _escape_check(move: StarfinderMove) -> Check:
    holder = _holder(move)
    return piloting(move, tier_dc(15, holder), PILOT)._replace(against=holder)


def _break_free(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    ship, free = move.ship, roll.success
    if move.battle.beam_on(ship):
        hold, state = "tractor beam", "beam"
        if free:
            _let_go(play, ship)
    else:
        hold = state = "anchor"
        play.lift(ship, ship.under(EffectKind.ANCHORED)[:free])
        movement.fly(play, ship, movement.half_move(ship) if free else movement.full_move(ship))
    play.headline(
        "{ship} {verb} free of {target}'s {hold}",
        target=_holder(move),
        says=state if free else "",
        verb="breaks" if free else "fails to break",
        hold=hold,
    )


_WORK: StarfinderAction = Action(
    "helm tractor",
    "Tractor beam",
    "Pull, push or release a ship that you hold",
    Provenance.HOUSE,
    _work,
    menu=Section.MANEUVERS,
    seats=(Role.GUNNER.value, Role.PILOT.value),
    params=(
        Param("move", "What to do", choices={verb: verb for verb in (*_DIRECTIONS, _RELEASE)}),
        Param("target", "Which held ship", options=_catch),
    ),
    needs=(_holding,),
    limits=(_not_yet_moved, _room_to_pull),
)

ACTIONS = (
    _WORK,
    PILOT.checked_action(
        "helm break-free",
        "Break free",
        "Escape from a tractor beam or an anchor",
        _break_free,
        check=_escape_check,
        needs=(_is_held,),
    ),
)
