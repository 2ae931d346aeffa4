"""A pasted sheet as plain lines, in which each figure stands beside its label."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.state.names import fold

NUMBER = r"[+-]?\d{1,4}(?![\w%]|\.\d)"
ABILITY = (
    "(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"
)

_TYPOGRAPHY = str.maketrans("−–—‐‑[]{}·", "-----()()|", '*`#•"✓✔☑☐☒■□●○◆†‡\ufeff\u200b')
_MARKUP = tuple(
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"```\w*|(?<=\d)\.0+\b|</?[a-z]{1,8}>", ""),
        (r"\[(?:dice|roll|spoiler)= ?([^\[\]\n]{0,80})\]", r"\n\1: "),
        (r"\[/?(?:[bius]|ooc|dice|roll|spoiler|size|colou?r|url|list|smaller|bigger)\b"
         r"(?:=[^\[\]\n]{0,200})?\]|\[[x ]\]", " "),
        (r"\b1?d20 ?(?=[+-])|[_~]++|\.{2,}+|(?<=\d)(?=r(?:a?n)?ks?\b)", " "),
        (r"(?<=\d)r\b", " ranks"),
        (r"\b(\d\d?)(?:st|nd|rd|th)[ -]level\b", r"level \1"),
        (r" {2,}+", "  "),
    )
)  # fmt: skip
_BULLET = re.compile(r"^(?:[->] |\+ (?!\d)|\d\d?[.)] (?=[^\W\d])|\|)|\|$")
_SPACED_SIGN = re.compile(r"([+-]) (?=\d)(?<![\w)] - )")
_CHOICES = re.compile(r"(Starship Operations?) \(([^()]{0,200})\)", re.I)

_FIGURES_ALONE = re.compile(
    rf"(?:(?:total|bonus|ranks?):? ?)?\(?{NUMBER}\)?(?: ranks?| ?\(.*|[-+=\d\s]*)", re.I
)
_ABILITY_ALONE = re.compile(rf"\(?{ABILITY}\)?", re.I)
_HEADING = re.compile(r"|(?:\w{1,20} )?skills\b.{0,60}|skill \w{1,20}:?", re.I)
_LONGEST_LABEL = 80
_DELIMITER = re.compile(r"[\t|;,]| {2}")
_COLUMN = re.compile(
    r"\b(?:(?P<total>total(?: bonus| mod\w*)?|skill (?:bonus|mod\w*))|(?P<ranks>ranks?)"
    r"|(?P<words>skills?(?: name)?|name|key(?: ability)?|class skill|cs|notes?)"
    r"|(?P<bonus>bonus|mod(?:ifier)?|value)|\w+(?: bonus| mod\w*)?)\b"
)


class Line(NamedTuple):
    text: str
    row: str = ""
    """The words as they were pasted, if they had to be put in another order."""


def read_lines(pasted: str) -> list[Line]:
    return list(_without_tables(_joined(_tidied(pasted))))


def _tidied(pasted: str) -> list[str]:
    text = unicodedata.normalize("NFKC", pasted)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    text = _CHOICES.sub(
        lambda feat: ", ".join(f"Starship Operation ({c.strip()})" for c in feat[2].split(",")),
        text.translate(_TYPOGRAPHY),
    )
    lines = (_BULLET.sub("", line.strip(" ")).strip(" ") for line in text.splitlines())
    return [_SPACED_SIGN.sub(_closed_up, line) for line in lines if re.search(r"\w", line)]


def _closed_up(sign: re.Match[str]) -> str:
    """A sign goes with its number, but a plus within a sum stays as it was typed."""
    before = sign.string[max(0, sign.start() - 20) : sign.start()]
    return sign[0] if sign[1] == "+" and re.search(r"\d[a-zA-Z ]*$", before) else sign[1]


def _joined(lines: list[str]) -> list[str]:
    """A page that is copied from a browser puts each figure on a line of its own."""
    joined = [""]
    figures_first = False
    for line in lines:
        last = joined[-1]
        if _FIGURES_ALONE.fullmatch(line):
            figures_first = figures_first or bool(_HEADING.fullmatch(last))
            belongs = not _DELIMITER.search(last[-_LONGEST_LABEL:].strip())
        elif figures_first:
            belongs = figures_first = last[-1].isdigit() and not _has_figures(line)
        else:
            belongs = bool(_ABILITY_ALONE.fullmatch(line)) and not _has_figures(last)
        if belongs:
            joined[-1] = f"{last} {line}".strip()
        else:
            joined.append(line)
    return list(filter(None, joined))


def _without_tables(lines: list[str]) -> Iterator[Line]:
    """A row under a heading reads as "Piloting +12 (5 ranks)" would."""
    heading = above = ""
    for line in lines:
        if not _has_figures(line) and _is_a_heading(line):
            heading = line
        elif pairs := _under_their_labels(above, line):
            yield from map(Line, pairs)
        else:
            yield (_row(heading, line) if heading else None) or Line(line)
        above = line


def _has_figures(line: str) -> bool:
    return bool(re.search(r"\d", line))


def _cells(line: str) -> list[str]:
    delimiter = next((mark for mark in "\t|;," if mark in line), "  ")
    return [cell.strip() for cell in line.split(delimiter)]


def _columns(heading: str) -> list[str]:
    """What each holds: "total", "ranks", "words", or "" for a part of the total."""
    cells = _cells(fold(heading) if len(_cells(heading)) == 1 else heading)
    found = (
        [_COLUMN.fullmatch(fold(cell)) for cell in cells]
        if len(cells) > 1
        else list(_COLUMN.finditer(cells[0]))
    )
    kinds = [(column and column.lastgroup) or "" for column in found]
    if "total" not in kinds and kinds.count("bonus") == 1:
        kinds[kinds.index("bonus")] = "total"
    return kinds


def _is_a_heading(line: str) -> bool:
    kinds = _columns(line)
    named = len(set(kinds) - {""}) > 1 or len(_cells(line)) > 1
    return named and bool({"total", "ranks"} & set(kinds))


def _row(heading: str, line: str) -> Line | None:
    kinds, cells = _columns(heading), _cells(line)
    numbers = [cell for cell in cells if re.fullmatch(NUMBER, cell)]
    words = [cell for cell in cells if re.search(r"[^\W\d]{2}", cell)]
    if numbers and words and not _has_figures(words[0]):
        label = next((cell for cell in words if not _ABILITY_ALONE.fullmatch(cell)), words[0])
    elif spaced := re.fullmatch(r"([^\d+=-]++)((?:[+-]?\d{1,3}\b[ =]*+)++)", line):
        label, cells = spaced[1].strip(), []
        numbers = re.findall(NUMBER, spaced[2])
    else:
        return None
    if len(_cells(heading)) == 1 or not cells or (len(cells) < len(kinds) and "  " in line):
        # Spaces do not show which cells are empty, so every figure must be there.
        kinds, cells = [kind for kind in kinds if kind != "words"], numbers
        if len(kinds) != len(cells):
            return None
    row = {kind: cell for kind, cell in zip(kinds, cells, strict=False) if cell in numbers}
    # Where a row's total is blank, none of its other figures may pass for it.
    blank = "total" in kinds and len(cells) == len(kinds)
    if not (total := row.get("total", "")) and not blank and ("total" in kinds or numbers[1:]):
        return None
    ranks = f" ({row['ranks']} ranks)" if "ranks" in row else ""
    return Line(f"{label} {total and 'total'} {total}{ranks}", line)


def _under_their_labels(above: str, line: str) -> list[str]:
    """Labels in one row, and their figures in the next."""
    labels, figures = _cells(above), _cells(line)
    if len(labels) < 2 or len(labels) != len(figures) or _has_figures(above):
        return []
    if not all(re.fullmatch(rf"{NUMBER}(?: ?\({NUMBER}\))?", figure) for figure in figures):
        return []
    return [f"{label} {figure}" for label, figure in zip(labels, figures, strict=True)]
