"""The magic officer's actions."""

from rules.engine.actions.action import Provenance
from rules.engine.actions.checks import Check
from rules.engine.errors import Illegal
from rules.engine.state.effects import PILOTING, Effect
from rules.starfinder.battle import StarfinderMove
from rules.starfinder.crew import prospects, scanning, science, skills
from rules.starfinder.crew.duties import Duty, Mastery
from rules.starfinder.crew.favors import Favor, favor_action
from rules.starfinder.crew.officers import in_time_for
from rules.starfinder.design import Role
from rules.starfinder.effects import ARMOR_CLASS, EffectKind
from rules.starfinder.params import ANY_WEAPON, TARGET, gun_of, has_contact, like_weapons
from rules.starfinder.weapons import aiming

MAGE = Role.MAGIC_OFFICER
ELDRITCH_HEXES = 5

_PLAIN = Duty(MAGE, once=True)


def _can_be_enchanted(move: StarfinderMove) -> Illegal | None:
    gun = gun_of(move)
    if gun.traits.intercepts is not None or gun.is_melee:
        return Illegal(
            f"No magic lengthens a point or melee weapon such as {gun.label}.", "Choose another."
        )
    return aiming.spent(move.battle, move.ship, gun)


def _someone_to_fire_it(move: StarfinderMove) -> Illegal | None:
    reason = None if gun_of(move).traits.automatic else prospects.nobody_left(move, Role.GUNNER)
    return Illegal(f"{reason}.", "Choose another action.") if reason else None


def _no_haze(move: StarfinderMove) -> Illegal | None:
    return Illegal("The haze is still up.") if move.ship.under(EffectKind.HAZE) else None


def _fast(move: StarfinderMove) -> Illegal | None:
    if move.ship.fast:
        return None
    return Illegal(f"{move.ship} counts as slow already.", "Choose another action.")


def _scrying_check(move: StarfinderMove) -> Check:
    return science.probe(move, _PLAIN, science.range_modifier(move), skills.laboratory(move))


_ENCHANTED = Effect(kind=EffectKind.ENCHANTED, label="Eldritch Shot", value=ELDRITCH_HEXES)
_FORESEEN = Effect(kind=EffectKind.SPURRED, label="Precognition", value=2, applies_to=(PILOTING,))
_HAZE = Effect(
    kind=EffectKind.HAZE, label="Mystic Haze", value=1, applies_to=(ARMOR_CLASS,), turns=2
)

ACTIONS = (
    favor_action(
        Duty(MAGE, push=True, once=True),
        "magic eldritch-shot",
        "Eldritch Shot",
        "Magic officer: one weapon's range is 5 hexes longer",
        10,
        Favor(_ENCHANTED, "+5 range for one shot"),
        params=(ANY_WEAPON,),
        amounts_to=like_weapons,
        lasting_limits=(_can_be_enchanted,),
        limits=(_someone_to_fire_it,),
    ),
    favor_action(
        _PLAIN,
        "magic precognition",
        "Precognition",
        "Magic officer: +2 on the pilot's next check",
        10,
        Favor(_FORESEEN.but(single_use=True), "+2 on the pilot's next check", Role.PILOT),
        provenance=Provenance.HOUSE,
        limits=(in_time_for(Role.PILOT),),
    ),
    _PLAIN.checked_action(
        "magic scrying",
        "Scrying",
        "Magic officer: scan an opponent with Mysticism",
        scanning.study,
        check=_scrying_check,
        provenance=Provenance.LATER,
        params=(TARGET,),
        needs=(has_contact, science.has_sensors),
        lasting_limits=(scanning.more_to_learn,),
        limits=(science.on_sensors,),
        exists=lambda _, ship: bool(ship.seated(MAGE)),
    ),
    favor_action(
        Duty(MAGE, push=True, once=True, mastery=Mastery(skills.MYSTICISM_RANKS, 6)),
        "magic mystic-haze",
        "Mystic Haze",
        "Magic officer: +1 AC, and harder to scan (6 ranks, 1 RP)",
        15,
        Favor(_HAZE, "+1 AC, and harder to scan or lock on to"),
        needs=(_no_haze,),
    ),
    favor_action(
        Duty(MAGE, once=True, mastery=Mastery(skills.MYSTICISM_RANKS, 12)),
        "magic psychic-currents",
        "Psychic Currents",
        "Magic officer: turn as if slow (12 ranks, 1 RP)",
        20,
        Favor(
            Effect(kind=EffectKind.CURRENTS, label="Psychic Currents"), "the ship turns as if slow"
        ),
        provenance=Provenance.HOUSE,
        limits=(_fast, in_time_for(Role.PILOT)),
    ),
)
