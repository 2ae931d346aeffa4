"""Reading a character's figures from text that was pasted from a sheet or a stat block."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rules.engine.errors import Malformed
from rules.engine.model import MAX_NAME
from rules.engine.state.names import fold
from rules.engine.words import in_words, spaced
from rules.registry import RULE_SETS

_DECLARED = [skill for rules in RULE_SETS.values() for skill in rules.skills]
SKILLS = {skill.key: skill for skill in _DECLARED}
_KEYS = {fold(label): skill.key for skill in _DECLARED for label in (skill.key, *skill.printed)}

_LABELS = "|".join(re.escape(k).replace(r"\ ", "[ _-]+") for k in sorted(_KEYS, key=len)[::-1])
_LABEL = re.compile(rf"(?<!\w)(?:{_LABELS})(?!\w)", re.IGNORECASE)
_NUMBER = r"[+-]?\d{1,4}(?![\w%]|\.\d)"
_FIGURES = re.compile(rf"(?:\s|[:=|.]|\([^()\d]*\)|bonus|total)*((?:{_NUMBER}[\s|=]*)+)", re.I)
_FIGURE_FIRST = re.compile(rf"(?:^|\b(?:atk|or) )({_NUMBER})(?:/[+-]\d+)*\s*$", re.IGNORECASE)
_RANKS = re.compile(r"\(?(?:(?<![\d+-])(\d+) *ranks?|(?<=\()ranks?:? *(\d+))\b\)?", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\([^()]*\)|, *(?=\d+ ranks?)|[^,;])+", re.IGNORECASE)
_CHOICES = re.compile(r"(Starship Operation) \(([^()]*)\)", re.IGNORECASE)
_DENIED = re.compile(r"\W*(?:no|false|0)\b", re.IGNORECASE)
_BASE_ATTACK = re.compile(r"\b(?:bab|base attack(?: bonus)?)[ :=\t]*([+-]?\d{1,2})\b", re.I)
_DEXTERITY = re.compile(r"\bdex(?:terity)?[ :=\t]*([+-]?\d{1,2})\b", re.IGNORECASE)
_NAMED = re.compile(r"^(?:character )?name\s*[:=\t]\s*([^\t;|\n]+)", re.IGNORECASE | re.MULTILINE)
_TITLE = re.compile(r"([^\d:,;\t|]+?)(?: +CR \d.*|[:,] +[^\W\d].*)?")
_HIGHEST_BARE_MODIFIER = 5
"""An ability with no sign and a higher number is a score."""
_HEADING = re.compile(r"\b(?:skills?|sheet|character|feats|statistics|abilities)\b", re.IGNORECASE)


class Sheet(NamedTuple):
    name: str
    """Empty if the text gives none."""
    skills: dict[str, int]
    unclear: list[str]
    """Why a figure that a fight could use was not taken."""
    unused: list[str]
    """The other entries with a bonus."""


class _Figure(NamedTuple):
    key: str
    printed: tuple[str, ...]
    """Several, for a row of a table that does not say which is the total."""


def read_sheet(pasted: str) -> Sheet:
    text = _tidied(pasted)
    found: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    unused = []
    entries = list(_entries(text))
    for entry in entries:
        figures = list(_figures(entry))
        for key, printed in figures:
            found[key].append(printed)
        if not figures and _seems_to_have_a_figure(entry):
            unused.append(" ".join(entry.split()))
    skills, unclear = {}, []
    for key, readings in found.items():
        try:
            skills[key] = _value(key, readings)
        except Malformed as doubt:
            unclear.append(str(doubt))
    listed = "\n".join(entries)
    if "gunnery" not in found and (_BASE_ATTACK.search(listed) or _DEXTERITY.search(listed)):
        unused = [e for e in unused if not (_BASE_ATTACK.match(e) or _DEXTERITY.match(e))]
        try:
            skills["gunnery"] = _gunnery(listed, skills.get("piloting_ranks", 0))
        except Malformed as doubt:
            unclear.append(str(doubt))
    if not skills:
        example = "Paste lines such as “Piloting +12 (5 ranks)” or “Pilot +9, Repair +4”."
        raise Malformed(" ".join([*(unclear or ["I found no skill that a fight uses."]), example]))
    return Sheet(_name(text), skills, unclear, unused)


def _seems_to_have_a_figure(entry: str) -> bool:
    """A bonus, or a skill with a number in a form that is not read."""
    return bool(re.search(r"\d" if _LABEL.search(entry) else r"[^\W\d] *[+-]\d", entry))


def _tidied(pasted: str) -> str:
    text = re.sub(
        r'```\w*|[*`#•"\ufeff\u200b]|(?<=\d)\.0+\b', "", unicodedata.normalize("NFKC", pasted)
    )
    text = re.sub(r"([+-]) (?=\d)(?<![\w)] - )", r"\1", re.sub("[−–]", "-", text))
    text = _CHOICES.sub(lambda m: ", ".join(f"{m[1]} ({c.strip()})" for c in m[2].split(",")), text)
    text = "\n".join(filter(None, (line.strip(" |") for line in text.splitlines() if line.strip())))
    # A page that is copied from a browser puts each figure on a line of its own.
    return re.sub(rf"(?<=[^\d\s])\s*\n(?={_NUMBER}\s*(?:$|\())", " ", text, flags=re.MULTILINE)


def _entries(text: str) -> Iterator[str]:
    """A table with a heading for its totals reads as "Piloting +12 (5 ranks)" would."""
    columns: list[str] = []
    for line in text.splitlines():
        cells = [cell.strip() for cell in re.split(r"[\t|;,]| {2,}", line)]
        row = dict(zip(columns, cells, strict=False))
        total = row.get("total") or row.get("bonus") or ""
        if len(cells) > 1 and {"total", "bonus"} & set(map(fold, cells)):
            columns = list(map(fold, cells))
        elif re.fullmatch(_NUMBER, total):
            ranks = row.get("ranks") or row.get("rank") or ""
            label = max(cells, key=_likeness_to_a_label)
            figure = total if _DEXTERITY.match(f"{label} {total}") else f"{int(total):+}"
            yield f"{label} {figure}" + (f" ({ranks} ranks)" if ranks.isdecimal() else "")
        else:
            yield from _ENTRY.findall(re.sub(rf"(?<=[^\W\d])[,;](?= *{_NUMBER} *$)", " ", line))


def _likeness_to_a_label(cell: str) -> tuple[bool, bool]:
    return bool(_LABEL.search(cell)), cell[:1].isalpha()


def _figures(entry: str) -> Iterator[_Figure]:
    labels = list(_LABEL.finditer(entry))
    for label, following in zip_longest(labels, labels[1:]):
        key = _KEYS[fold(label[0])]
        after = entry[label.end() : following.start() if following else None]
        if SKILLS[key].flag:
            yield _Figure(key, ("0" if _DENIED.match(after) else "1",))
            continue
        if (ranks := _RANKS.search(after)) and f"{key}_ranks" in SKILLS:
            yield _Figure(f"{key}_ranks", (ranks[1] or ranks[2],))
        if figures := _FIGURES.match(_RANKS.sub("", after)):
            yield _Figure(key, tuple(re.findall(_NUMBER, figures[1])))
        elif first := _FIGURE_FIRST.search(entry[: label.start()].strip()):
            yield _Figure(key, (first[1],))


def _value(key: str, readings: list[tuple[str, ...]]) -> int:
    """A bonus with its sign wins over a bare number, such as the levels of "Ace Pilot 3"."""
    skill, label = SKILLS[key], spaced(key).capitalize()
    signed = [printed for printed in readings if printed[0][0] in "+-"]
    values = sorted({value for printed in signed or readings for value in _totals(printed)})
    if len(values) > 1:
        raise Malformed(f"{label} has several figures ({in_words(values)}), and I took none.")
    if not skill.low <= values[0] <= skill.high:
        raise Malformed(f"{label} must be from {skill.low} to {skill.high}, not {values[0]}.")
    return values[0]


def _gunnery(text: str, piloting_ranks: int) -> int:
    """Base attack bonus plus Dexterity.

    In Starfinder, which alone calls the skill Piloting, its ranks count if they are higher.
    """
    attack, dexterity = _BASE_ATTACK.search(text), _DEXTERITY.search(text)
    if not (attack and dexterity):
        raise Malformed("To work out gunnery I need both the base attack bonus (BAB) and Dex.")
    is_score = dexterity[1].isdecimal() and int(dexterity[1]) > _HIGHEST_BARE_MODIFIER
    modifier = (int(dexterity[1]) - 10) // 2 if is_score else int(dexterity[1])
    training = max(int(attack[1]), piloting_ranks if "piloting" in text.casefold() else 0)
    return _value("gunnery", [(f"{training + modifier:+}",)])


def _totals(printed: tuple[str, ...]) -> list[int]:
    """Of a row's numbers, the one that the others add up to; or else all of them."""
    numbers = list(map(int, printed))
    return [n for n in (numbers[0], numbers[-1]) if 2 * n == sum(numbers)] or numbers


def _name(text: str) -> str:
    if named := _NAMED.search(text):
        return named[1].strip()[:MAX_NAME]
    title = _TITLE.fullmatch(text.partition("\n")[0].strip())
    name = title[1].strip() if title else ""
    return "" if len(name) > MAX_NAME or _LABEL.search(name) or _HEADING.search(name) else name
