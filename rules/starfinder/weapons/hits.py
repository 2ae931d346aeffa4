"""What a weapon does once it has hit: its damage, and then its properties."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.engine.dice.formula import HIGHEST_FACE
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.state.effects import Until
from rules.engine.state.events import Fact, Result
from rules.engine.state.figures import SPECIAL
from rules.starfinder.battle import StarfinderPlay
from rules.starfinder.design import Arc
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import damage
from rules.starfinder.weapons.afflictions import ON_HIT
from rules.starfinder.weapons.mounts import Gun
from rules.starfinder.weapons.strike import Strike
from rules.starfinder.weapons.traits import Traits, Use


class Hit(NamedTuple):
    target: StarfinderShip
    arc: Arc
    """The quadrant that is struck."""
    roll: Roll
    precise: bool = False


def lowest_face(ship: StarfinderShip, gun: Gun) -> int:
    """What a 1 on a damage die counts as. With power diverted to the weapons, it is 2."""
    if ship.under(EffectKind.REDLINED):
        return HIGHEST_FACE
    empowered = any(effect.weapon == gun.key for effect in ship.under(EffectKind.EMPOWERED))
    return 2 if empowered or ship.under(EffectKind.SUPERCHARGED) else 1


def as_it_strikes(gun: Gun) -> Traits:
    """A melee weapon glances off a deflector as a ram does."""
    melee = gun.is_melee and gun.traits.use is Use.FIRED
    return replace(gun.traits, glances=True) if melee else gun.traits


def land(
    play: StarfinderPlay, ship: StarfinderShip, gun: Gun, hits: Sequence[Hit], *extras: Modifier
) -> int:
    """Resolve one weapon's hits, which share one damage roll. Returns the damage dealt in all."""
    stopped = gun.traits.stopped_by_shields
    harmed = [hit for hit in hits if not (stopped and play.now(hit.target).shields.at(hit.arc))]
    rolls = gun.weapon.damage != SPECIAL
    parts = [extra for extra in extras if extra.value]
    if harmed and rolls:
        parts.insert(0, Modifier("rolled", _roll(play, ship, gun, gun.weapon.damage)))
    dealt = sum(_strike(play, ship, gun, hit, parts if hit in harmed else ()) for hit in hits)
    if hits and (others := gun.traits.unapplied):
        play.tell(
            Fact.NOTE,
            "For the GM to apply: {properties}.",
            properties=", ".join(others),
            for_gm=True,
        )
    return dealt


def _roll(play: StarfinderPlay, ship: StarfinderShip, gun: Gun, dice: str) -> int:
    lowest = lowest_face(play.now(ship), gun)
    return max(0, play.roll("{gun}", dice, gun=gun.label, damage=True, lowest=lowest).total)


def _strike(
    play: StarfinderPlay, ship: StarfinderShip, gun: Gun, hit: Hit, parts: Sequence[Modifier]
) -> int:
    traits, target = as_it_strikes(gun), play.now(hit.target)
    aimed_at = "" if traits.deliberate else _take_aim(play, ship, target)
    least, natural = gun.least_damage, hit.roll.natural
    blow = damage.Blow(0, hit.arc, traits, least, natural, hit.precise, aimed_at, headlined=True)
    blow = blow._replace(keen=bool(play.now(ship).under(EffectKind.KEEN)))
    harm, dealt = damage.Harm(), 0
    if parts:
        fives = hit.roll.margin // 5 if traits.per_five else 0
        rail = sum(_roll(play, ship, gun, traits.per_five) for _ in range(fives))
        parts = [*parts, Modifier("for its margin", rail)]
        harm = damage.deal(play, target, blow._replace(amount=sum(part.value for part in parts)))
        dealt = credit(play, ship, target, parts, harm)
        if harm.pierced:
            _try_weak_spot(play, ship, play.now(target), harm.armor + harm.hull)
    afflicting = [(name, value) for name, value in traits.properties if name in ON_HIT]
    if afflicting and play.now(target).present:
        strike = Strike(
            play,
            target.callsign,
            firer=ship,
            gun=gun,
            arc=hit.arc,
            distance=play.battle.range(ship, target),
            natural=natural,
            margin=hit.roll.margin,
            critical=blow.critical,
            aimed_at=aimed_at,
            met_shield=bool(target.screens.at(hit.arc)),
            harm=harm,
        )
        for name, value in afflicting:
            ON_HIT[name](value, strike)
    return dealt


def credit(
    play: StarfinderPlay,
    ship: StarfinderShip,
    target: StarfinderShip,
    parts: Sequence[Modifier],
    harm: damage.Harm,
) -> int:
    """Record a blow on a target, given as it was before. Returns the damage that may be told."""
    rolled = sum(part.value for part in parts)
    # Beside the roll, the exact figure would give away a shield, a deflector or a threshold.
    dealt = sum(harm) if play.battle.numbers_known(target) else rolled * any(harm)
    kill = Result.KILL if target.active and not play.now(target).active else None
    counted = [part for part in (*parts, Modifier("stopped", dealt - rolled)) if part.value]
    play.tell(Fact.DAMAGE, "", kill, ship=ship, target=target, amount=dealt, parts=counted)
    return dealt


def _take_aim(play: StarfinderPlay, ship: StarfinderShip, target: StarfinderShip) -> str:
    """Use up the ship's Target System on a target. Returns the row that it chose, if any."""
    for aim in play.now(ship).against(target, EffectKind.AIMED):
        if aim.until is Until.REMOVED:  # A natural 20 gives a second, which lasts the round.
            play.lift(ship, [aim])
        return aim.system
    return ""


def _try_weak_spot(
    play: StarfinderPlay, ship: StarfinderShip, target: StarfinderShip, points: int
) -> None:
    """Use up what a natural 20 on a Scan has found."""
    spots = play.now(ship).against(target, EffectKind.WEAK_SPOT)
    play.lift(ship, spots)
    exposed = spots and target.present and not target.is_object
    if exposed and play.roll("Weak spot on {ship}", "1d100", ship=target).total <= 25:
        damage.take_criticals(play, target, [""], points, routine=True)
