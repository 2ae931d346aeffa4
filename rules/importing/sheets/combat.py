"""The figures that a sheet gives in parts: a level by its classes, and gunnery by its attacks."""

import re
from collections.abc import Iterator, Sequence

from rules.importing.sheets.lines import ABILITY, Line
from rules.importing.sheets.mentions import Mention, Trust
from rules.importing.sheets.totals import Total

_STAR_WARS_CLASSES = (
    *("fringer", "noble", "scoundrel", "scout", "specialist"),
    *("adept", "consular", "guardian", "jedi"),
)
_HIGHEST_BARE_MODIFIER = 5
"""An ability with no sign and a higher number is a score."""

_GAP = r"(?:[ :=\t|,]|\(bab\)|bonus|total|score|mod(?:ifier)?){0,8}+"
_BASE_ATTACK = re.compile(
    rf"\b(?:bab|b\.a\.b\.?|base (?:attack|atk|att)\.?){_GAP}([+-]?\d{{1,2}})\b", re.I
)
_DEXTERITY = re.compile(rf"(?<!max )\bdex(?:terity)?{_GAP}([+-]?\d{{1,2}})\b", re.I)
_STANDS_ALONE = re.compile(r"(?:^|[,;|:.\d)])\s*$|\b(?:abilities|scores|stats) $", re.I)
_A_SUM = re.compile(r"\b(?:ranks?|class|armou?r|[ek]?ac)\b|=.*[+]", re.I)
_BRACKETS = re.compile(r"\([^()]{0,200}+\)")
_BONUS = r"(?<![\d/])([+-]\d{1,2})(?:/[+-]\d{1,2}){0,4}(?![\dd])"
_RANGED_BONUS = re.compile(
    rf"(?<!/)\branged(?: attacks?| atk)?{_GAP}([+-]?\d{{1,2}})(?![\dd]| ?(?:ft|m)\b)", re.I
)
_RANGED_LINE = re.compile(r"\W{0,6}ranged\b(?! damage)", re.I)
_RANGED_WEAPON = re.compile(
    rf"{_BONUS} ranged\b|\b(?:pistol|rifle|blaster|carbine|cannon|\w{{0,9}}gun)[ :]{{1,3}}{_BONUS}"
    rf"|(?<!/)(?-i:Ranged):? [^\d;+]{{1,60}}{_BONUS}",
    re.I,
)
_LEVEL = re.compile(
    r"(?<!caster )(?<!item )(?<!spell )\b(?:level|lvl|lv)\b\.?(?:[ :=\t|,]|total){0,6}(\d\d?)\b"
    r"(?! ?(?:spell|slot|\(\d|/|:))",
    re.I,
)
_CLASS_AND_LEVEL = re.compile(r"\b([a-z]{1,14})(?: ?\([a-z ]{1,30}\))? \(?(\d\d?)\b(?!d)", re.I)


def class_lists(lines: Sequence[Line], classes: Sequence[str]) -> set[str]:
    """Each name with a number, such as "pilot 2", on a line that gives the character's classes."""
    known = {*classes, *_STAR_WARS_CLASSES}
    found: set[str] = set()
    for clause in _clauses(lines):
        pairs = list(_CLASS_AND_LEVEL.finditer(clause.casefold()))
        if any(pair[1] in known for pair in pairs):
            found.update(pair[0] for pair in pairs)
    return found


def levels(lines: Sequence[Line], classes: Sequence[str]) -> Iterator[Mention]:
    """The levels of all classes added up, or else the first level that is named."""
    for clause in _clauses(lines):
        pairs = list(_CLASS_AND_LEVEL.finditer(clause))
        if any(pair[1].casefold() in classes for pair in pairs):
            own = [
                pair
                for pair in pairs
                if pair[1].casefold() in classes
                or "/" in clause[max(0, pair.start() - 16) : pair.start()]
                or clause[pair.end() : pair.end() + 2].strip().startswith("/")
            ]
            words = clause[own[0].start() : own[-1].end()]
            yield Mention("level", Total(sum(int(pair[2]) for pair in own)), words)
            break
    for line in lines:
        if named := _LEVEL.search(_BRACKETS.sub("", line.text)):
            yield Mention("level", Total(int(named[1])), line.row or named[0], Trust.IN_A_PHRASE)
            break


def gunnery(lines: Sequence[Line], piloting_ranks: int) -> list[Mention]:
    """What it may be, with the likeliest first."""
    given = [
        Mention("gunnery", Total(int(found[1])), line.row or found[0])
        for line in lines
        for found in _RANGED_BONUS.finditer(line.text)
        if not re.search(r"\d $", line.text[max(0, found.start() - 2) : found.start()])
        or found[1][0] in "+-"
    ]
    weapons = sorted(_attacks(lines), key=lambda mention: -(mention.total.value or 0))
    attack, dexterity = _base_attack(lines), _dexterity(lines)
    if not (attack and dexterity):
        return given[:1] or weapons
    is_score = dexterity[1].isdecimal() and int(dexterity[1]) > _HIGHEST_BARE_MODIFIER
    modifier = (int(dexterity[1]) - 10) // 2 if is_score else int(dexterity[1])
    # In Starfinder, which alone calls the skill Piloting, its ranks count if they are higher.
    if piloting_ranks > int(attack[1]) and any("piloting" in line.text.lower() for line in lines):
        words = f"{piloting_ranks} ranks in Piloting, {dexterity[0]}"
        return [Mention("gunnery", Total(piloting_ranks + modifier), words), *given[:1]]
    words = f"{attack[0]}, {dexterity[0]}"
    return [*given[:1], Mention("gunnery", Total(int(attack[1]) + modifier), words)]


def has_half_of_gunnery(lines: Sequence[Line]) -> bool:
    return bool(_base_attack(lines) or _dexterity(lines))


def is_an_ability_or_attack(words: str) -> bool:
    return bool(_BASE_ATTACK.match(words) or re.match(rf"(?:{ABILITY}|ranged)\b", words, re.I))


def _clauses(lines: Sequence[Line]) -> Iterator[str]:
    return (clause for line in lines for clause in re.split("[;|]", line.text))


def _base_attack(lines: Sequence[Line]) -> re.Match[str] | None:
    return next(filter(None, (_BASE_ATTACK.search(line.text) for line in lines)), None)


def _dexterity(lines: Sequence[Line]) -> re.Match[str] | None:
    """The ability itself, and not its part in a skill or in armor. Beside Strength is surest."""
    for line in sorted(lines, key=lambda line: not re.search(r"\bstr", line.text, re.I)):
        for found in _DEXTERITY.finditer(line.text):
            before = re.split("[;|]", line.text[max(0, found.start() - 60) : found.start()])[-1]
            in_brackets = before.count("(") > before.count(")")
            a_part = _A_SUM.search(_BRACKETS.sub("", before)) and "str" not in before.lower()
            if _STANDS_ALONE.search(before) and not in_brackets and not a_part:
                return found
    return None


def _attacks(lines: Sequence[Line]) -> Iterator[Mention]:
    """Each ranged attack. A list of them may go on over several lines."""
    doubt = "it is the best ranged attack, which may include a weapon's own bonus"
    listed = goes_on = False
    for line in lines:
        text = _BRACKETS.sub("", line.text).strip()
        listed = goes_on or (listed and text.startswith("or ")) or bool(_RANGED_LINE.match(text))
        goes_on = listed and text.lower().endswith((" or", ",", "ranged", "ranged:"))
        for place, clause in enumerate(text.split(";")):
            for attack in re.split(r",| or\b", clause):
                found = (listed and not place and re.search(_BONUS, attack)) or (
                    _RANGED_WEAPON.search(attack)
                )
                if found:
                    total = Total(int(found[found.lastindex or 0]), doubt)
                    yield Mention("gunnery", total, " ".join(attack.split()))
