"""What hits have left on a ship: its toll as each turn ends, and the ways to be rid of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.events import Fact
from rules.engine.state.names import titles
from rules.engine.words import spaced
from rules.starfinder.battle import StarfinderAction, StarfinderMove, StarfinderPlay
from rules.starfinder.crew import budget, skills
from rules.starfinder.crew.duties import Duty, attempt, tier_dc
from rules.starfinder.design import Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import afflictions, aiming
from rules.starfinder.weapons.strike import Victim


class Lingering(NamedTuple):
    """An effect that a hit leaves on a ship, what it goes on doing, and how to be rid of it."""

    kind: EffectKind
    words: str
    each_turn: Callable[[Victim, Sequence[Effect]], None] | None = None
    """As the ship's turn ends."""
    cleared_by: Role | None = None
    base_dc: int = 15
    tiers: float = 1.5
    """What multiplies a tier in the DC: the attacker's if the effect names it, or the ship's."""
    shaken_off: bool = False
    """A Barrel Roll, a Flip and Burn or a Flyby ends it."""


_ALL = (
    Lingering(EffectKind.ANCHORED, "anchor", cleared_by=Role.ENGINEER),
    Lingering(EffectKind.BUGGED, "tracking bug", cleared_by=Role.ENGINEER, base_dc=10),
    Lingering(EffectKind.HACKED, "hack", cleared_by=Role.SCIENCE_OFFICER),
    Lingering(EffectKind.SMOLDERING, "fire", afflictions.burn),
    Lingering(EffectKind.INFESTED, "spores", afflictions.spread, Role.ENGINEER, tiers=1),
    Lingering(
        EffectKind.VANDALIZED,
        "vandal drones",
        afflictions.rend,
        Role.ENGINEER,
        tiers=2,
        shaken_off=True,
    ),
)
LINGERING = {lingering.kind.value: lingering for lingering in _ALL}


def take_toll(play: StarfinderPlay, ship: StarfinderShip) -> None:
    for kind, lingering in LINGERING.items() if ship.effects else ():
        ship = play.now(ship)
        if lingering.each_turn and ship.present and (effects := ship.under(kind)):
            with play.scene(ship):
                lingering.each_turn(Victim(play, ship.callsign), effects)


def shake_off(play: StarfinderPlay, ship: StarfinderShip) -> None:
    for kind, lingering in LINGERING.items():
        if lingering.shaken_off and (effects := ship.under(kind)):
            play.lift(ship, effects)
            play.tell(Fact.CONDITION, "{ship} shakes off the {what}.", what=lingering.words)


def cut_anchors(play: StarfinderPlay) -> None:
    """A chain holds only between two ships that are in sight, and on different sides."""
    for held, anchor in play.battle.anchors:
        holder = play.battle.ships[anchor.against]
        if any(s.hidden or not s.present for s in (holder, held)) or holder.side == held.side:
            play.lift(held, [anchor])


def troubles(ship: StarfinderShip) -> Mapping[str, str]:
    """Those that a crew member can clear, by kind."""
    return {k: each.words for k, each in LINGERING.items() if each.cleared_by and ship.under(k)}


def _troubled(move: StarfinderMove) -> Illegal | None:
    if troubles(move.ship):
        return None
    return Illegal(f"No weapon has left anything on {move.ship} to clear.")


def _duty(move: StarfinderMove) -> Duty:
    return Duty(Role(move.member.seat), systemless=True)


def _in_the_seat(move: StarfinderMove) -> Illegal | None:
    lingering = LINGERING[move["trouble"]]
    if lingering.cleared_by in (None, move.member.seat):
        return None
    seat = spaced(str(lingering.cleared_by))
    return Illegal(
        f"It takes the {seat} to clear the {lingering.words}.", "Change seats with /ship board."
    )


def _to_clear(move: StarfinderMove) -> list[Effect]:
    """What several ships have left is cleared one ship's at a time."""
    effects = move.ship.under(move["trouble"])
    return [effect for effect in effects if effect.against == effects[0].against]


def _check(move: StarfinderMove) -> Check:
    lingering, duty = LINGERING[move["trouble"]], _duty(move)
    source = move.battle.ships.get(_to_clear(move)[0].against)
    dc = tier_dc(lingering.base_dc, source or move.ship, lingering.tiers)
    guards = move.ship.design.anti_hacking if lingering.kind is EffectKind.HACKED else 0
    return duty.check(
        move, skills.SKILL_OF[duty.role], dc, [Modifier("anti-hacking", guards)], source
    )


def _clear(play: StarfinderPlay, move: StarfinderMove) -> None:
    cleared = attempt(play, move, _check(move)).success
    if cleared:
        play.lift(move.ship, _to_clear(move))
    verb, what = "clears" if cleared else "fails to clear", LINGERING[move["trouble"]].words
    play.headline("{who} {verb} the {what}", verb=verb, what=what)


def _anchored(move: StarfinderMove) -> Mapping[str, str]:
    return titles(held for held, _ in aiming.anchors_of(move.battle, move.ship))


def _anchoring(move: StarfinderMove) -> Illegal | None:
    return None if _anchored(move) else Illegal(f"{move.ship} has anchored no ship.")


def _detach(play: StarfinderPlay, move: StarfinderMove) -> None:
    play.lift(move.target, [anchor for _, anchor in aiming.anchors_of(move.battle, move.ship)])
    play.headline("{ship} detaches its anchor from {target}", says="anchor")


ACTIONS: tuple[StarfinderAction, ...] = (
    Action(
        "assist clear",
        "Clear",
        "Be rid of spores, drones, an anchor, a bug or a hack",
        Provenance.LATER,
        _clear,
        menu=Section.CREW,
        seats=(Role.ENGINEER.value, Role.SCIENCE_OFFICER.value),
        cost=budget.own_action,
        params=(Param("trouble", "What to clear", options=lambda move: troubles(move.ship)),),
        needs=(_troubled, budget.an_action_left),
        lasting_limits=(_in_the_seat,),
        exists=lambda _, ship: bool(troubles(ship)),
        odds=lambda move: Odds.of(_check(move)),
    ),
    Action(
        "assist detach",
        "Detach anchor",
        "Let go of an anchored ship, as well as acting",
        Provenance.LATER,
        _detach,
        menu=Section.CREW,
        seats=(Role.GUNNER.value, Role.ENGINEER.value),
        params=(Param("target", "Which anchored ship", options=_anchored),),
        needs=(_anchoring,),
        exists=lambda battle, ship: bool(aiming.anchors_of(battle, ship)),
    ),
)
