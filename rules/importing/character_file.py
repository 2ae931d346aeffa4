"""Reading a character's figures from text that was pasted from a sheet or a stat block."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rules.engine.errors import Malformed
from rules.engine.model import MAX_NAME
from rules.engine.state.names import fold
from rules.engine.words import in_words, spaced
from rules.importing.sheets import combat
from rules.importing.sheets.lines import Line, read_lines
from rules.importing.sheets.mentions import Entry, Finder, Meaning, Mention, Trust
from rules.registry import RULE_SETS

MAX_SHEET = 20_000

_DECLARED = [skill for rules in RULE_SETS.values() for skill in rules.skills]
SKILLS = {skill.key: skill for skill in _DECLARED if skill.imported}
SKILLS |= {skill.key: skill for skill in _DECLARED if skill.key not in SKILLS}

_SHORT_NAMES = {
    "acrobatics": "acro, acrobatic",
    "athletics": "athl, athletic",
    "computers": "comp, comps, computer, comp use, use computer",
    "diplomacy": "dipl, diplo",
    "engineering": "eng, engi, repairs",
    "gunnery": "gunner",
    "initiative": "ini",
    "intimidate": "intim, intimidation",
    "life_science": "life sci, life sciences",
    "mysticism": "myst",
    "perception": "perc, percep, percept",
    "physical_science": "phys sci, phys science, physical sci, physical sciences",
    "sense_motive": "sm, sense mot",
}
_ACTIONS_AND_SEATS = {
    "computers": "scan, balance, target system, lock on, science officer, science",
    "diplomacy": "encourage",
    "engineering": "divert, patch, hold it together, overpower, engineer",
    "gunnery": "shoot, guns",
    "intimidate": "demand",
    "mysticism": "scrying, magic officer",
    "piloting": "evade, maneuver, stunt, stunts, barrel roll, flip and burn, back off, flyby",
}
_LEVEL, _GUNNERY = "level", "gunnery"
_CLASSES = [fold(name) for name in SKILLS[_LEVEL].printed if _LEVEL not in fold(name)]
_READ_APART = re.compile(rf"ranged.*|.*level|.* ranks|{'|'.join(_CLASSES)}")
_LOWEST_LIKELY = -5
_ANSWERS = ("no", "yes")
_FIGURE = re.compile(r"([a-z][a-z ]{0,40}?)[ :=]{1,4}([+-]?\d{1,4}|yes|no)", re.IGNORECASE)

_NAMED = re.compile(r"(?:character(?: name)?|name) {0,2}[:=\t]\s{0,4}([^\t;|\n]+)", re.IGNORECASE)
_TITLE = re.compile(
    r"(?:About )?([^\d:,;\t|(]+?)(?: {1,2}CR \d.*|(?:[:,]| -| \|) +[^\W\d].*| \(.*)?"
)
_HEADING = re.compile(
    r"\b(?:skills?|sheet|character|feats|statistics|stats|abilities|starship|actions|offen[sc]e"
    r"|defen[sc]e|ability|class|race|saves|roles?)\b|^captain$",
    re.IGNORECASE,
)


def _meanings(labels: Mapping[str, str], doubt: str = "") -> dict[str, Meaning]:
    return {
        label: Meaning(SKILLS[key], doubt)
        for key, listed in labels.items()
        for label in listed.split(", ")
    }


_MEANINGS = {
    **_meanings(_ACTIONS_AND_SEATS, "it is given for an action or a seat"),
    **_meanings(_SHORT_NAMES),
    **{
        label: Meaning(skill)
        for skill in _DECLARED
        if skill.imported
        for label in map(fold, (skill.key, *skill.printed))
        if not _READ_APART.fullmatch(label)
    },
}


class Figure(NamedTuple):
    value: int | None
    """None if there are several, and none was taken."""
    words: str
    """What it was read from."""
    doubt: str = ""
    """Why it is a guess, if it is one."""
    others: tuple[int, ...] = ()
    """What else it may be."""


class Sheet(NamedTuple):
    name: str
    """Empty if the text gives none."""
    figures: dict[str, Figure]
    unclear: list[str]
    """Why a figure that a fight could use was not taken."""
    unused: list[str]
    """The other entries with a bonus."""

    @property
    def skills(self) -> dict[str, int]:
        return {key: f.value for key, f in self.figures.items() if f.value is not None}


def read_sheet(pasted: str) -> Sheet:
    if len(pasted) > MAX_SHEET:
        raise Malformed(f"A sheet can have {MAX_SHEET:,} characters. Paste only its skills.")
    lines = read_lines(pasted)
    finder = Finder(_MEANINGS | _misspellings(lines))
    entries = [entry for line in lines for entry in finder.entries(line)]
    found: dict[str, list[Mention]] = defaultdict(list)
    for mention in (*_skills(lines, entries), *combat.levels(lines, _CLASSES)):
        if mention.key in SKILLS:
            found[mention.key].append(mention)
    figures = {key: _settled(mentions) for key, mentions in found.items()}
    figures |= _as_we_write_them(lines)
    unclear = []
    if not any(mention.trust < Trust.INDIRECT for mention in found[_GUNNERY]):
        ranks = figures.get("piloting_ranks")
        others = combat.gunnery(lines, (ranks and ranks.value) or 0)
        if mentions := [*found[_GUNNERY], *others]:
            figures[_GUNNERY] = _first_of(mentions)
        elif combat.has_half_of_gunnery(lines):
            unclear.append("To work out gunnery I need both the base attack bonus (BAB) and Dex.")
    figures = {key: _within_bounds(key, figure, unclear) for key, figure in figures.items()}
    sheet = Sheet(_name(lines), figures, unclear, _unused(entries, figures))
    unclear += _ranks_without_a_bonus(sheet)
    if not sheet.skills:
        example = "Paste lines such as “Piloting +12 (5 ranks)” or “Pilot +9, Repair +4”."
        raise Malformed(" ".join([*(unclear or ["I found no skill that a fight uses."]), example]))
    return sheet


def _as_we_write_them(lines: Sequence[Line]) -> dict[str, Figure]:
    """A skill that is not looked for is still read from a line of its own, such as "spot: 7"."""
    found = (_FIGURE.fullmatch(line.text.strip()) for line in lines if ":" in line.text)
    numbers = {
        fold(each[1]).replace(" ", "_"): Figure(int(each[2]), each[0])
        for each in found
        if each and each[2].casefold() not in _ANSWERS
    }
    return {
        key: figure for key, figure in numbers.items() if key in SKILLS and not SKILLS[key].imported
    }


def write_figures(skills: Mapping[str, int]) -> str:
    """One to a line, for a person to correct."""
    return "\n".join(f"{spaced(key)}: {written(key, value)}" for key, value in skills.items())


def read_figures(text: str) -> dict[str, int]:
    """What `write_figures` wrote, after a person's changes. Nothing here is guessed."""
    skills = {}
    for line in read_lines(text[:MAX_SHEET]):
        if not (found := _FIGURE.fullmatch(line.text.strip())):
            if line.text.rstrip().endswith(":"):
                continue
            raise Malformed(f"Write one figure to a line, as in “piloting: 12”, not “{line.text}”.")
        label, value = fold(found[1]), found[2].casefold()
        key = _MEANINGS[label].skill.key if label in _MEANINGS else label.replace(" ", "_")
        if key not in SKILLS:
            raise Malformed(f"A fight uses no figure called “{found[1]}”.")
        skills[key] = _ANSWERS.index(value) if value in _ANSWERS else int(value)
        _check(key, skills[key])
    return skills


def written(key: str, value: int) -> str:
    return _ANSWERS[value] if SKILLS[key].flag else str(value)


def _check(key: str, value: int) -> None:
    skill = SKILLS[key]
    low, high = (0, 1) if skill.flag else (skill.low, skill.high)
    if not low <= value <= high:
        raise Malformed(f"{spaced(key).capitalize()} must be from {low} to {high}, not {value}.")


def _misspellings(lines: Sequence[Line]) -> dict[str, Meaning]:
    text = "\n".join(line.text for line in lines).casefold()
    words = list(dict.fromkeys(re.findall(r"\b([a-z]{7,14})\b(?=[: ]{1,3}[+-]\d)", text)))
    names = [key for key in SKILLS if key.isalpha() and SKILLS[key].imported]
    return {
        word: Meaning(SKILLS[close[0]], "it is spelled another way")
        for word in words[: len(SKILLS)]
        if word not in _MEANINGS and (close := get_close_matches(word, names, n=1, cutoff=0.85))
    }


def _skills(lines: Sequence[Line], entries: Sequence[Entry]) -> Iterator[Mention]:
    """Without the classes that are named like a skill, as in "Scout 4 / Pilot 2"."""
    classes = combat.class_lists(lines, _CLASSES)
    for entry in entries:
        for mention in entry.mentions:
            if mention.trust is not Trust.UNSIGNED or mention.words.casefold() not in classes:
                yield mention


def _settled(mentions: Sequence[Mention]) -> Figure:
    """The most trusted: a guess if a lesser one differs, and not taken if an equal does."""
    best = min(mentions, key=lambda mention: mention.trust)
    rivals = [m for m in mentions if m.trust < Trust.INDIRECT or m.trust is best.trust]
    figure = _first_of([best, *rivals])
    if figure.value is None or all(m.total.value in (None, figure.value) for m in rivals):
        return figure
    equals = {m.total.value: m.words for m in rivals if m.trust is best.trust}
    if len(equals.keys() - {None}) > 1 and best.trust is not Trust.INDIRECT:
        return Figure(None, ", ".join(equals.values()), "", (figure.value, *figure.others))
    return figure._replace(doubt=figure.doubt or "the text also gives another figure")


def _first_of(mentions: Sequence[Mention]) -> Figure:
    """The first mention, with the figures of the rest as what else it may be."""
    first = mentions[0]
    values = (value for m in mentions for value in (m.total.value, *m.total.others))
    others = tuple(v for v in dict.fromkeys(values) if v is not None and v != first.total.value)
    return Figure(first.total.value, first.words, first.total.doubt, others)


def _within_bounds(key: str, figure: Figure, unclear: list[str]) -> Figure:
    skill, value = SKILLS[key], figure.value
    if value is None:
        several = in_words(sorted(figure.others))
        unclear.append(
            f"{spaced(key).capitalize()} has several figures ({several}), and I took none."
        )
    else:
        if value < _LOWEST_LIKELY:
            figure = figure._replace(doubt="its minus may be a dash", others=(-value,))
        try:
            _check(key, value)
        except Malformed as refusal:
            unclear.append(str(refusal))
            figure = figure._replace(value=None)
    return figure._replace(others=tuple(v for v in figure.others if skill.low <= v <= skill.high))


def _ranks_without_a_bonus(sheet: Sheet) -> Iterator[str]:
    for key in sheet.skills:
        if (skill := key.removesuffix("_ranks")) not in sheet.figures:
            yield f"I found ranks in {spaced(skill).capitalize()}, but no bonus."


def _unused(entries: Sequence[Entry], figures: Mapping[str, Figure]) -> list[str]:
    """A bonus, or a skill with a number in a form that is not read."""
    taken = "\n".join(figure.words for figure in figures.values())
    return [
        entry.words
        for entry in entries
        if not any(mention.key in figures for mention in entry.mentions)
        if re.search(r"\d" if entry.labelled else r"[^\W\d][ :]{0,3}[+-]\d|^[+-]\d", entry.words)
        if entry.words not in taken and not combat.is_an_ability_or_attack(entry.words)
    ]


def _name(lines: Sequence[Line]) -> str:
    if named := next(filter(None, (_NAMED.match(line.text) for line in lines)), None):
        return re.split(r"  | \w{1,20}:", named[1].strip())[0][:MAX_NAME]
    title = _TITLE.fullmatch(lines[0].text[: 4 * MAX_NAME].strip()) if lines else None
    name = title[1].strip() if title else ""
    is_a_label = fold(name) in _MEANINGS or _READ_APART.fullmatch(fold(name))
    return "" if len(name) > MAX_NAME or is_a_label or _HEADING.search(name) else name
