"""A crew member's figures: a character's own, or else those of the ship's listed crew."""

from rules.engine.dice.rolls import Modifier
from rules.engine.state.crew import Member, SheetField
from rules.starfinder.battle import HOUSE, StarfinderMove
from rules.starfinder.design import Role, Skill
from rules.starfinder.ship import StarfinderShip

_CLASSES = (
    *("Envoy", "Mechanic", "Mystic", "Operative", "Solarian", "Soldier", "Technomancer"),
    *("Biohacker", "Vanguard", "Witchwarper", "Nanocyte", "Precog", "Evolutionist"),
)
"""A sheet gives the level after the class."""

LEVEL, RESOLVE, PERCEPTION, FORTITUDE = "level", "resolve", "perception", "fortitude"
MYSTIC_GUNNERY = "mystic_gunnery"
ACROBATICS_RANKS, ATHLETICS_RANKS, MYSTICISM_RANKS = (
    "acrobatics_ranks",
    "athletics_ranks",
    "mysticism_ranks",
)
PILOTING_RANKS, ENGINEERING_RANKS, COMPUTERS_RANKS = (
    "piloting_ranks",
    "engineering_ranks",
    "computers_ranks",
)
SHARED_POOL = "crew"
"""Whose Resolve Points the NPCs spend, and any character who has given none."""

_PRINTED_SKILLS = frozenset(Skill)
_OTHER_SKILLS = (
    *("culture", "life_science", "medicine", "physical_science"),
    *("sense_motive", "stealth", "survival"),
)
_RARE_SKILLS = ("disguise", "profession", "sleight_of_hand")
"""No crew action rolls these, but one of the GM's own may."""


def label(skill: str) -> str:
    return skill.replace("_", " ").title()


def _skill(key: str, *short: str, typed: bool = True) -> SheetField:
    return SheetField(key, f"{label(key)} bonus", printed=(label(key), *short), typed=typed)


def _ranks(key: str, *, typed: bool = True) -> SheetField:
    skill = label(key.removesuffix("_ranks"))
    names = (f"{skill} ranks", f"Ranks in {skill}")
    return SheetField(key, names[1], low=0, high=30, printed=names, typed=typed)


FIGURES = (
    _skill("piloting"),
    _ranks(PILOTING_RANKS),
    _skill("gunnery"),
    _skill("initiative", "Init"),
    _skill("engineering"),
    _ranks(ENGINEERING_RANKS),
    _skill("computers"),
    _ranks(COMPUTERS_RANKS),
    *map(_skill, ("diplomacy", "intimidate", "bluff", PERCEPTION)),
    *map(_skill, ("acrobatics", "athletics", "mysticism")),
    _skill(FORTITUDE, "Fort"),
    SheetField(
        LEVEL, "Character level", low=1, high=30, printed=("Level", "Character level", *_CLASSES)
    ),
    SheetField(
        RESOLVE,
        "Resolve Points as a fight begins",
        low=0,
        high=30,
        printed=("RP", "Resolve Points"),
    ),
    SheetField("key_ability", "Key ability modifier", low=1, high=15, typed=False),
    *(_ranks(key, typed=False) for key in (ACROBATICS_RANKS, ATHLETICS_RANKS, MYSTICISM_RANKS)),
    *(_skill(key, typed=False) for key in (MYSTIC_GUNNERY, *_OTHER_SKILLS)),
    *(_skill(key, typed=False)._replace(imported=False) for key in _RARE_SKILLS),
)

TYPED = frozenset(figure.key for figure in FIGURES if figure.typed)
CHECK_SKILLS = {
    str(key): label(key) for key in sorted((*Skill, PERCEPTION, *_OTHER_SKILLS, *_RARE_SKILLS))
}

SKILL_OF = {
    Role.GUNNER: Skill.GUNNERY,
    Role.PILOT: Skill.PILOTING,
    Role.ENGINEER: Skill.ENGINEERING,
    Role.SCIENCE_OFFICER: Skill.COMPUTERS,
    Role.MAGIC_OFFICER: Skill.MYSTICISM,
}


def ranks(ship: StarfinderShip, member: Member, figure: str) -> int:
    """A level, or the ranks in a skill."""
    if figure in member.skills:
        return member.skills[figure]
    listed = ship.design.crew_in(Role(member.seat))
    return listed.ranks if listed else max(1, int(ship.design.tier))


def _printed(move: StarfinderMove, skill: str) -> int | None:
    """The stat block's total for this seat, or else its best. A character's own figure wins."""
    design = move.ship.design
    if skill in move.member.skills or skill not in _PRINTED_SKILLS:
        return None
    seat = design.crew_in(Role(move.member.seat))
    if seat and (total := seat.bonus(Skill(skill))) is not None:
        return total
    listed = [total for crew in design.crew if (total := crew.bonus(Skill(skill))) is not None]
    return max(listed, default=None)


def bonus(move: StarfinderMove, skill: str) -> int:
    if (total := _printed(move, skill)) is not None:
        return total
    unlisted = ranks(move.ship, move.member, LEVEL) + HOUSE(move.battle, "unlisted-skill-bonus")
    return move.member.skills.get(skill, unlisted if skill in _PRINTED_SKILLS else 0)


def equipment(move: StarfinderMove, skill: str, name: str, value: int) -> Modifier:
    """What the ship adds to a skill. A printed total holds it already."""
    return Modifier(name, value if _printed(move, skill) is None else 0)


def laboratory(move: StarfinderMove) -> Modifier:
    """What the ship adds to a magic officer's checks."""
    return Modifier("arcane laboratory", 2 * move.ship.design.has_bay("arcane lab"))


def skill_modifiers(move: StarfinderMove, skill: str) -> list[Modifier]:
    modifiers = [Modifier(label(skill), bonus(move, skill))]
    if skill == Skill.PILOTING:
        modifiers.append(equipment(move, skill, "handling", move.ship.design.piloting_modifier))
    return modifiers


def known(move: StarfinderMove, *skills: str) -> list[str]:
    """Given a choice of skills, a character who has figures for any chooses among those."""
    return [skill for skill in skills if skill in move.member.skills] or list(skills)


def best_skill(move: StarfinderMove, *skills: str) -> str:
    return max(known(move, *skills), key=lambda skill: bonus(move, skill))


def skill_of(move: StarfinderMove, role: Role) -> str:
    """The skill with which a member would do a role's work."""
    if role in SKILL_OF:
        return SKILL_OF[role]
    either = (Skill.ACROBATICS, Skill.ATHLETICS)
    printed = [skill for skill in either if _printed(move, skill) is not None]
    own = [skill for skill in either if skill in move.member.skills]
    return max(own or printed or either, key=lambda skill: bonus(move, skill))


def fortitude(ship: StarfinderShip, member: Member) -> int:
    return member.skills.get(FORTITUDE, ranks(ship, member, LEVEL) // 2)


def pool_of(member: Member) -> str:
    return member.key if RESOLVE in member.skills else SHARED_POOL


def full_resolve(ship: StarfinderShip, member: Member) -> int:
    if RESOLVE not in member.skills:
        return ship.design.tier // 5 + 3
    level = member.skills.get(LEVEL, 1)
    return member.skills[RESOLVE] + (level >= 8) + (level >= 16)


def resolve_left(ship: StarfinderShip, member: Member) -> int:
    return full_resolve(ship, member) - ship.resolve_spent.get(pool_of(member), 0)
