"""The weapon properties. Each is one entry here, with its rule and its traits."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from rules.engine.actions.action import Provenance
from rules.engine.dice.formula import parse
from rules.engine.errors import Malformed
from rules.engine.words import spaced
from rules.starfinder.design import Property, Radiation, Size, Weapon
from rules.starfinder.weapons.traits import PLAIN, Penalty, Traits, Use

CORE, LATER, HOUSE = Provenance.CORE, Provenance.LATER, Provenance.HOUSE


def _nothing(text: str) -> str | None:
    return None if text else ""


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,5}", text) else None


def _count(text: str) -> int | None:
    return number if (number := _number(text)) and number > 0 else None


def _dice(text: str) -> str | None:
    try:
        return str(parse(text))
    except Malformed:
        return None


class WeaponProperty(NamedTuple):
    name: str
    provenance: Provenance
    rule: str
    traits: Traits | Callable[[Any], Traits] = PLAIN
    """Or a function of the value that is printed after the name."""
    takes: Callable[[str], object] = _nothing
    """Reads that value. None leaves the property to the GM."""

    def given(self, value: object) -> Traits:
        traits = self.traits(value) if callable(self.traits) else self.traits
        return traits.plus(Traits(properties=((self.name, value),)))


_SIZES = list(Size)
_BOMBARDING = dict.fromkeys(_SIZES[:3], -4) | dict.fromkeys(_SIZES[3:6], -2)

PROPERTIES = (
    WeaponProperty(
        "anchoring",
        HOUSE,
        "The distance cannot rise above what it was at the hit, and the weapon cannot fire, until"
        " its crew detach it, or the target's engineer or pilot makes DC 15 + 1.5 × its tier.",
    ),
    WeaponProperty(
        "array",
        HOUSE,
        "It attacks every opponent seen in its arc at −4, with one damage roll.",
        Traits(sweeps=True, penalties=(Penalty("array", dict.fromkeys(Size, -4)),), wear=2),
    ),
    WeaponProperty(
        "automated",
        LATER,
        "If nobody fires it, it shoots at the nearest enemy in range as the turn ends, with the"
        " ship's tier as its bonus. It holds fire in a chase, in hiding, while it is being"
        " readied, and under /orders standing automated:hold.",
        Traits(automatic=True),
    ),
    WeaponProperty(
        "breaching",
        HOUSE,
        "A ship's breaching pods are fired forward by Shoot, as a tracking weapon of range 20 and"
        " speed 8. A shield stops one. Otherwise it deals 1d6 past any Damage Threshold, and its"
        " boarders attack from the next round.",
        Traits(manned=True, deliberate=True, stopped_by_shields=True, ignores_threshold=True),
    ),
    WeaponProperty("broad arc", CORE, "It reaches a neighboring arc at −2.", Traits(off_arc=-2)),
    WeaponProperty(
        "bugging",
        LATER,
        "A hit leaves a tracking bug, until an engineer makes DC 10 + 1.5 × the attacker's tier.",
    ),
    WeaponProperty(
        "burrowing",
        LATER,
        "It reaches 5 hexes. Half of its damage passes shields, and a Damage Threshold is halved.",
        Traits(short=True, one_increment=True, burrows=True),
    ),
    WeaponProperty(
        "buster",
        LATER,
        "What passes a shield is split between the two beside it, and half of the rest reaches"
        " the hull. In the target's next turn, diverting to shields is 5 harder.",
        Traits(spills=True, wear=2, always_wears=True),
    ),
    WeaponProperty(
        "death field",
        LATER,
        "It does its least damage to a hull. The living aboard take the listed dice, or 1 for"
        " each die behind a shield.",
        Traits(least_to_hull=True, wear=2, always_wears=True),
        _dice,
    ),
    WeaponProperty(
        "deployed",
        HOUSE,
        "Its drones are not ships here. The weapon is automated, reaches one increment, and has"
        " the nine attacks of its three drones.",
        Traits(automatic=True, one_increment=True, shots=9),
    ),
    WeaponProperty(
        "EMP",
        CORE,
        "After any damage that it prints, it worsens a system for 1d4 rounds, or two on a"
        " critical. Any shield stops that. An engineer can Patch each hit as a glitching system.",
    ),
    WeaponProperty(
        "force field",
        LATER,
        "It adds the Shield Points of the quadrant that it fires from, up to the listed number,"
        " which the quadrant then loses. With none it cannot fire.",
        lambda points: Traits(shield_fed=points),
        _count,
    ),
    WeaponProperty(
        "gravity tether",
        LATER,
        "In the attacker's next turn its speed is 2 higher for a Close on the target.",
    ),
    WeaponProperty(
        "gravity well",
        LATER,
        "It needs power diverted to the weapons, and is aimed at TL. Through its next turn the"
        " target has half its speed and handles a step worse.",
        Traits(needs_power=True, electronic=True),
    ),
    WeaponProperty(
        "hacking",
        HOUSE,
        "A gunner aims it at TL plus anti-hacking systems. For 1 round, and 1 more per 5 over, the"
        " target's computer nodes are penalties on its first checks: 1 worse from a heavy weapon,"
        " and on one more check from a capital. A science officer ends it at DC 15 + 1.5 × the"
        " attacker's tier.",
        Traits(electronic=True, hacks=True),
    ),
    WeaponProperty(
        "intimidating",
        HOUSE,
        "In the next turn the captain may taunt the target again, or has +2 Intimidate for a"
        " first Taunt.",
    ),
    WeaponProperty(
        "irradiate",
        CORE,
        "The living crew suffer that level of radiation for 1d4 rounds. The ship is unaffected.",
        takes=lambda level: level if level in tuple(Radiation) else None,
    ),
    WeaponProperty(
        "jamming",
        LATER,
        "One limited-fire weapon in the arc that is hit cannot fire in its ship's next turn.",
    ),
    WeaponProperty(
        "limited fire", CORE, "It has so many shots in a fight.", lambda n: Traits(shots=n), _count
    ),
    WeaponProperty(
        "line",
        HOUSE,
        "The GM names any other ships in the line, which the same rolls strike.",
        Traits(passes_through=True, wear=2),
    ),
    WeaponProperty(
        "mine",
        HOUSE,
        "A gunner lays so many. An enemy in the aft arc that closes the distance is attacked by"
        " one, against TL, at +4 TL in the round that they are laid. A mine that misses stays.",
        lambda mines: Traits(use=Use.LAID, mines=mines, electronic=True),
        _count,
    ),
    WeaponProperty(
        "mystical",
        HOUSE,
        "A character uses the better of gunnery and the mystic gunnery that /me import read.",
        Traits(mystical=True),
    ),
    WeaponProperty(
        "nav scram",
        HOUSE,
        "It is aimed at TL. The target keeps the worse of two Piloting rolls: on one check in its"
        " next turn, on all of them from a heavy weapon, and for 1d3 rounds from a capital.",
        Traits(electronic=True),
    ),
    WeaponProperty(
        "numbing",
        LATER,
        "If it damages the hull, the crew make Fortitude DC 10 + 1.5 × the attacker's tier or have"
        " −2 for 1d3 rounds. The NPCs save as one. Without a Fortitude, the bonus is half the"
        " ranks.",
    ),
    WeaponProperty(
        "orbital",
        LATER,
        "It has −4 against Medium and smaller ships, and −2 against Large to Gargantuan.",
        Traits(penalties=(Penalty("orbital", _BOMBARDING),)),
        str,
    ),
    WeaponProperty(
        "pod",
        LATER,
        "Hull damage in its quadrant wrecks it. A critical to that arc's weapons explodes its"
        " shots, each for its least damage.",
        Traits(fragile=True),
    ),
    WeaponProperty(
        "point",
        CORE,
        "It reaches 5 hexes, and has a free shot at one missile a round with the listed bonus.",
        lambda bonus: Traits(short=True, one_increment=True, intercepts=bonus),
        _number,
    ),
    WeaponProperty("quantum", CORE, "Each projectile rerolls one miss.", Traits(rerolls=True)),
    WeaponProperty(
        "rail",
        LATER,
        "It adds the listed dice for every 5 over AC. Only Shoot and Precise Targeting fire it,"
        " and no science action helps it.",
        lambda dice: Traits(per_five=dice, deliberate=True),
        _dice,
    ),
    WeaponProperty(
        "ramming",
        HOUSE,
        "As well as acting, the pilot can attack a ship that is forward at 1 hex. It pushes"
        " nothing. A miss does the weapon's least damage to the rammer's bow.",
        Traits(use=Use.RAMMED, glances=True),
    ),
    WeaponProperty("restricted", LATER, "It changes nothing in a fight.", takes=str),
    WeaponProperty(
        "ripper",
        CORE,
        "It has short range, and each Shield Point absorbs 2 of its damage.",
        Traits(short=True, halved_by_shields=True, glances=True),
    ),
    WeaponProperty(
        "smart",
        HOUSE,
        "Its mines also attack an enemy that closes in another arc, within 20 hexes.",
        Traits(homing=20),
    ),
    WeaponProperty(
        "smoldering",
        LATER,
        "As the target's next turn ends, the quadrant that was hit takes the listed dice.",
        takes=_dice,
    ),
    WeaponProperty(
        "spore",
        LATER,
        "If it damages the hull it causes a critical, and another as each of the target's turns"
        " ends, until an engineer mends them all at DC 15 + the ship's tier.",
    ),
    WeaponProperty(
        "suspending",
        LATER,
        "In the target's next turn, restoring the shield that was hit is harder by that much.",
        takes=_count,
    ),
    WeaponProperty(
        "teleportation",
        HOUSE,
        "After a hit on a ship at most one size larger, the gunner may change the distance by up"
        " to the listed number.",
        takes=_count,
    ),
    WeaponProperty(
        "tractor beam",
        HOUSE,
        "It stops a ship of its own size or less from maneuvering, and can move it 2 hexes a"
        " round.",
    ),
    WeaponProperty(
        "transposition",
        HOUSE,
        "Its mines are harmless beacons. A science officer uses one up to change a distance by up"
        " to the listed number.",
        lambda hexes: Traits(beacon=hexes),
        _count,
    ),
    WeaponProperty(
        "vandal drones",
        LATER,
        "If it damages the hull, the target loses the listed dice as each of its turns ends, until"
        " an engineer makes DC 15 + 2 × its tier, or it makes a Barrel Roll, Flip and Burn or"
        " Flyby.",
        takes=_dice,
    ),
    WeaponProperty(
        "vortex",
        CORE,
        "For 1d4 rounds the target has half its speed and handles a step worse. A shield stops the"
        " damage, but is lost unless the pilot makes DC 15 + 1.5 × their own tier.",
        Traits(stopped_by_shields=True, wear=0),
    ),
)


def traits_of(weapon: Weapon) -> Traits:
    return _traits(
        weapon.properties,
        weapon.other_properties,
        weapon.limited_fire,
        weapon.point,
        weapon.irradiate,
    )


def unapplied(printed: Iterable[str]) -> list[str]:
    """Those of these properties that no entry can read, and so are left to the GM."""
    return [words for words in printed if not _read(words)]


@lru_cache(maxsize=512)
def _traits(
    core: tuple[Property, ...],
    later: tuple[str, ...],
    shots: int | None,
    point: int | None,
    radiation: Radiation | None,
) -> Traits:
    valued = (("limited fire", shots), ("point", point), ("irradiate", radiation))
    printed = (*map(spaced, core), *later, *(f"{n} {v}" for n, v in valued if v is not None))
    each = dict(filter(None, map(_read, printed)))
    return reduce(Traits.plus, each.values(), Traits(unapplied=tuple(unapplied(later))))


def _read(words: str) -> tuple[str, Traits] | None:
    for entry in PROPERTIES:
        if f"{words} ".startswith(f"{entry.name.lower()} "):
            value = entry.takes(words[len(entry.name) :].strip())
            return None if value is None else (entry.name, entry.given(value))
    return None
