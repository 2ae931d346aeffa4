"""Firing a weapon."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS
from rules.engine.state.events import Attempt, Fact, Result
from rules.engine.state.figures import SPECIAL
from rules.starwars import terrain
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay, hostile, target_param
from rules.starwars.crew.budget import ATTACK, FIRE, an_attack_action_left, fired, in_step
from rules.starwars.crew.checks import DAMAGE, conditions, defense
from rules.starwars.design import Weapon, WeaponKind
from rules.starwars.piloting import stances
from rules.starwars.piloting.flying import flying_alone, powered
from rules.starwars.piloting.formation import out_of_arc
from rules.starwars.piloting.tractor import seize
from rules.starwars.scales import ARCS, HOUSE, range_name
from rules.starwars.ship import GUNNER, PILOT, Stance
from rules.starwars.weapons import damage, sharing

_NORMAL = "normal"
_THREAT = 20
_VERBS = {Result.CRITICAL: "scores a critical hit on", Result.HIT: "hits", Result.MISS: "misses"}


def _weapon(move: StarWarsMove) -> Weapon:
    return move.ship.weapons[move["weapon"]]


def _weapon_labels(move: StarWarsMove) -> Mapping[str, str]:
    return move.ship.weapon_labels


def _rolls_damage(weapon: Weapon) -> bool:
    return weapon.kind is not WeaponKind.TRACTOR and weapon.damage != SPECIAL


def _turns_defensive(move: StarWarsMove) -> bool:
    return move["mode"] == Stance.DEFENSIVE and not move.ship.stance


def _under_its_guns(move: StarWarsMove) -> bool:
    cell = move.battle.cell(move.ship, move.target)
    return not hostile(move) and any(cell in weapon.cells for weapon in move.ship.design.weapons)


# Preconditions


def _free_to_attack(move: StarWarsMove) -> Illegal | None:
    if not move.ship.design.weapons:
        return Illegal(f"{move.ship} is unarmed.", "It can still maneuver, defend or ram.")
    if move.ship.stance is Stance.ALL_OUT:
        return Illegal(f"{move.ship} is on all-out defense, and cannot attack until its next turn.")
    return None


def _ready(move: StarWarsMove) -> Illegal | None:
    ship, key = move.ship, move["weapon"]
    if ship.shots_left(key) == 0:
        return Illegal(
            f"{ship} has no shots left for its {_weapon(move).name}.", "Fire another weapon."
        )
    if key in fired(ship):
        return Illegal(
            f"{ship} has fired its {_weapon(move).name} this turn.", "Fire another weapon."
        )
    return None


def _has_a_range(move: StarWarsMove) -> Illegal | None:
    if (weapon := _weapon(move)).reach:
        return None
    return Illegal(f"The stat block gives no range for the {weapon.name}.", "Fire another weapon.")


def _in_range(move: StarWarsMove) -> Illegal | None:
    weapon, distance = _weapon(move), move.battle.range(move.ship, move.target)
    if distance in weapon.reach:
        return None
    nearest = min(weapon.reach, key=lambda band: abs(band - distance))
    return Illegal(
        f"is at {range_name(distance)} range, out of reach of the {weapon.name}.",
        f"{'Close' if nearest < distance else 'Open'} to {range_name(nearest)} range.",
        of=move.target,
    )


def _in_arc(move: StarWarsMove) -> Illegal | None:
    return out_of_arc(move, [ARCS.index(arc) for arc in _weapon(move).arcs])


def _can_be_held(move: StarWarsMove) -> Illegal | None:
    target = move.target
    immovable = target.is_object or not target.active
    if _weapon(move).kind is WeaponKind.TRACTOR and (target.captor or immovable):
        state = "already held" if target.captor else "an object" if target.active else target.status
        return Illegal(
            f"{target} is {state}, so a tractor beam would do nothing.", "Name another ship."
        )
    return None


def _may_turn_defensive(move: StarWarsMove) -> Illegal | None:
    if not _turns_defensive(move):
        return None
    if move.member.seat != PILOT and move.member.person:
        return Illegal("Only the pilot can choose to fight defensively.", "Leave the mode out.")
    return stances.not_yet_fired(move)


# The roll


def _check(move: StarWarsMove) -> Check:
    battle, ship, target, weapon = move.battle, move.ship, move.target, _weapon(move)
    distance = battle.range(ship, target)
    defensive = ship.stance is Stance.DEFENSIVE or _turns_defensive(move)
    modifiers = [
        ship.skill(move.member, "gunnery", weapon.crew_bonus),
        Modifier("size", ship.size_modifier),
        Modifier("fire control", weapon.attack - weapon.crew_bonus - ship.size_modifier),
        Modifier("range", weapon.reach.get(distance, 0)),
        *conditions(battle, ship, ATTACKS),
        terrain.obscured(battle, distance),
        Modifier("defensive", stances.DEFENSIVE_PENALTY * defensive),
        Modifier("wing", HOUSE(battle, "wing-bonus") * len(in_step(battle, ship))),
    ]
    needed, reasons = defense(battle, target, ship)
    effects = ship.effects_on(ATTACKS, member=move.member.key, against=target.callsign)
    return Check(
        ship,
        modifiers,
        needed,
        "Defense",
        target,
        naturals=True,
        to_hit=True,
        effects=effects,
        target_modifiers=reasons,
    )


def _odds(move: StarWarsMove) -> Odds:
    check, weapon = _check(move), _weapon(move)
    dr = move.target.design.dr - move.ship.shift(DAMAGE)
    if not _rolls_damage(weapon):
        return Odds.of(check)
    times = HOUSE(move.battle, "critical-multiplier")
    return Odds.of(check, damage.of_a_shot(weapon.damage, check.chance, times, dr))


def _caution(move: StarWarsMove) -> str | None:
    left = move.ship.shots_left(move["weapon"])
    if left is None:
        return None
    return f"Spends {'your last shot' if left == 1 else f'one of your {left} shots'}, hit or miss."


def _fire(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, target, weapon, check = move.ship, move.target, _weapon(move), _check(move)
    if _turns_defensive(move):
        stances.adopt(play, ship, Stance.DEFENSIVE)
    attack = play.check(check)
    critical = attack.natural == _THREAT and _rolls_damage(weapon) and _confirmed(play, check)
    result = Result.CRITICAL if critical else Result.HIT if attack.success else Result.MISS
    words: dict[str, Any] = {
        "verb": _VERBS[result],
        "using": _using(move, hit=attack.success),
        "weapons": [weapon.name],
    }
    if attack.success and _rolls_damage(weapon):
        dealt = _deal_damage(play, move, critical=critical)
        words["attempts"] = [damage.as_attempt(play, target, result, weapon.means)]
        damage.headline(play, "{ship} {verb} {target}{using}", target, dealt, result, **words)
    else:
        attempts = [Attempt(target.id, result, weapon.means)]
        play.headline("{ship} {verb} {target}{using}", result, attempts=attempts, **words)
        if attack.success and weapon.kind is WeaponKind.TRACTOR:
            seize(play, ship, target)
        elif attack.success:
            play.tell(
                Fact.NOTE, "The weapon's effect is special, and the GM rules on it.", for_gm=True
            )
    _spend_a_shot(play, move)


def _using(move: StarWarsMove, *, hit: bool) -> str:
    """A ship's one ordinary gun goes without saying, and so does what an NPC missed with."""
    weapon = _weapon(move)
    guns = [w for w in move.ship.design.weapons if w.kind is WeaponKind.NORMAL and not w.ammunition]
    return "" if guns == [weapon] or not (hit or move.member.person) else f" with {weapon.name}"


def _confirmed(play: StarWarsPlay, check: Check) -> bool:
    confirmed = play.check(check._replace(purpose="tries to confirm")).success
    if not confirmed:
        play.tell(Fact.NOTE, "The critical is not confirmed.")
    return confirmed


def _deal_damage(play: StarWarsPlay, move: StarWarsMove, *, critical: bool) -> int:
    weapon = _weapon(move)
    rolled = play.roll("Damage", weapon.damage, damage=True).total
    times = HOUSE(play.battle, "critical-multiplier") if critical else 1
    if critical:
        template = "Critical hit: {rolled} × {times} = {total}."
        play.tell(
            Fact.NOTE, template, rolled=rolled, times=times, total=rolled * times, routine=True
        )
    if power := move.ship.shift(DAMAGE):
        play.tell(Fact.NOTE, "Power to the weapons: +{power} damage.", power=power, routine=True)
    ion = weapon.kind is WeaponKind.ION
    extras = Modifier("critical", rolled * (times - 1)), Modifier("power", power)
    return damage.strike(play, move.target, rolled, *extras, attacker=move.ship, ion=ion)


def _spend_a_shot(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, key = move.ship, move["weapon"]
    if left := ship.shots_left(key):
        play.spend_shot(ship, key)
        play.tell(Fact.NOTE, "Shots left: {left} → {now}.", left=left, now=left - 1, routine=True)


SHOOT: StarWarsAction = Action(
    FIRE,
    "Fire",
    "Fire a weapon at a ship in its arc and range",
    Provenance.SOURCE,
    _fire,
    menu=Section.SHOTS,
    seats=(GUNNER, PILOT),
    cost=ATTACK,
    params=(
        replace(target_param("Which opponent"), promising=_under_its_guns),
        Param("weapon", "Which weapon", options=_weapon_labels),
        Param(
            "mode",
            "fight defensively",
            choices={_NORMAL: "normal", Stance.DEFENSIVE.value: "defensive"},
            default=_NORMAL,
        ),
    ),
    needs=(flying_alone, powered, _free_to_attack, an_attack_action_left),
    lasting_limits=(hostile, _ready, _has_a_range, sharing.not_a_gunners_own),
    limits=(_in_range, _in_arc, _can_be_held, _may_turn_defensive, sharing.leaves_gunners_a_shot),
    odds=_odds,
    caution=_caution,
    reveals=True,
)
