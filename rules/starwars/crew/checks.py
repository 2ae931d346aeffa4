"""Pilot checks, crew checks and Defense, with every modifier that applies to them."""

from collections.abc import Sequence

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier
from rules.engine.state.crew import Member
from rules.engine.state.effects import ATTACKS, DEFENSE, OTHER_CHECKS, PILOTING
from rules.starwars.battle import StarWarsBattle, StarWarsMove
from rules.starwars.crew.skills import ENGINEERING, GUNNERY, PILOT_SKILL
from rules.starwars.scales import ARCS, HOUSE
from rules.starwars.ship import Stance, StarWarsShip

DAMAGE = "damage"
"""The subject of an effect that adds to each of a ship's hits."""
COVER = "cover"
"""The kind of effect that a wingman bears while it covers another ship."""

_DODGE = {Stance.DEFENSIVE: 2, Stance.ALL_OUT: 4}
_EXPERT_DODGE = {Stance.DEFENSIVE: 3, Stance.ALL_OUT: 6}
_EXPERT_RANKS = 6


def conditions(battle: StarWarsBattle, ship: StarWarsShip, subject: str) -> list[Modifier]:
    """What its speed and control add to its Pilot checks or its attacks."""
    modifiers = [Modifier("speed", HOUSE(battle, f"{subject}-{ship.speed}"))]
    if ship.out_of_control:
        modifiers.append(Modifier("no control", HOUSE(battle, "control-penalty")))
    return modifiers


def pilot_check(
    battle: StarWarsBattle,
    ship: StarWarsShip,
    dc: int | None = None,
    extra: Sequence[Modifier] = (),
    member: Member | None = None,
) -> Check:
    """The pilot rolls it, unless another member is given."""
    member = member or ship.pilot
    modifiers = [
        ship.skill(member, PILOT_SKILL),
        Modifier("size", ship.size_modifier),
        *conditions(battle, ship, PILOTING),
        *extra,
    ]
    effects = ship.effects_on(PILOTING, member=member.key)
    return Check(ship, modifiers, dc, effects=effects, member=member)


def crew_check(ship: StarWarsShip, member: Member, dc: int, skill: str = ENGINEERING) -> Check:
    effects = ship.effects_on(OTHER_CHECKS, member=member.key)
    return Check(ship, [ship.skill(member, skill)], dc, effects=effects)


def skill_check(move: StarWarsMove, skill: str, dc: int) -> Check:
    """A check of any skill. Pilot and Gunnery take the ship's size, speed and state."""
    battle, ship, member = move.battle, move.ship, move.member
    if skill == PILOT_SKILL:
        return pilot_check(battle, ship, dc, member=member)
    if skill != GUNNERY:
        return crew_check(ship, member, dc, skill)
    own = ship.skill(member, GUNNERY), Modifier("size", ship.size_modifier)
    effects = ship.effects_on(ATTACKS, member=member.key)
    return Check(ship, [*own, *conditions(battle, ship, ATTACKS)], dc, effects=effects)


def dodge(ship: StarWarsShip, stance: Stance | None) -> int:
    if not stance:
        return 0
    skills = ship.pilot.skills
    feat = "capital_feat" if ship.capital else "starfighter_feat"
    expert = skills.get("piloting_ranks", 0) >= _EXPERT_RANKS and skills.get(feat)
    return (_EXPERT_DODGE if expert else _DODGE)[stance]


def cover_for(battle: StarWarsBattle, ship: StarWarsShip) -> int:
    """What a wingman's cover adds to its Defense. Two are no better than one."""
    covers = (effect for mate in battle.wing(ship) for effect in mate.under(COVER))
    return max((cover.value for cover in covers if cover.against == ship.callsign), default=0)


def defense(
    battle: StarWarsBattle, target: StarWarsShip, attacker: StarWarsShip
) -> tuple[int, list[Modifier]]:
    """The total, and what it holds beyond the printed figure.

    A pursuer ignores its quarry's speed, for better or worse. An object has none.
    """
    speed = 0 if target.is_object else HOUSE(battle, f"defense-{target.speed}")
    arc = ARCS[battle.arc(target, attacker)]
    effects = target.effects_on(DEFENSE, against=attacker.callsign, arc=arc)
    modifiers = [
        Modifier("speed", speed),
        Modifier("pursued", -speed * (attacker.quarry == target.callsign)),
        Modifier("dodge", dodge(target, target.stance)),
        Modifier("covered", cover_for(battle, target)),
        *(Modifier(effect.label, effect.value) for effect in effects),
    ]
    return target.design.defense + sum(modifier.value for modifier in modifiers), modifiers
