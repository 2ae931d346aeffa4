"""JSON and TOML that someone sent, parsed with a bound on the work that they can cause."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from rules.engine.errors import Malformed

MAX_NESTING = 40
MAX_LINE = 2_000
MAX_KEY_PARTS = 6
"""tomllib takes time and memory by the square of a dotted key's parts."""
MAX_TABLES = 30_000
"""Each dot or opening bracket can make a table or a list, for which tomllib keeps about 1 KB."""
MAX_VALUES = 90_000

_START = re.compile(r'^[ \t]{0,20}(?=(?:\[\s{0,80})?\{\s{0,80}")', re.M)
# No closing quote is required, so that an open one is passed over once.
_TOML_TEXT = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?|'
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.S,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_KEY_PARTS}}}")
_TOO_DEEP = f"The JSON is nested more than {MAX_NESTING} levels deep. Export the ship again."


@dataclass(frozen=True)
class Node:
    """A value of another program's JSON: it can always be looked into, and may be empty."""

    value: object

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def entries(self) -> list["Node"]:
        return [Node(entry) for entry in self.value] if isinstance(self.value, list) else []

    @property
    def members(self) -> list[tuple[str, "Node"]]:
        table = self.value if isinstance(self.value, dict) else {}
        return [(key, Node(value)) for key, value in table.items()]

    @property
    def flags(self) -> list[str]:
        """The keys that are set to true."""
        return [key for key, member in self.members if member.value is True]

    @property
    def text(self) -> str:
        return str(self.value).strip()[:200] if isinstance(self.value, str | int | float) else ""

    @property
    def keyword(self) -> str:
        return self.text.lower()

    @property
    def number(self) -> int:
        whole = re.fullmatch(r"([+-]?\d+)(?:\.0+)?", self.text)
        return int(whole[1]) if whole else 0


def documents(text: str) -> list[object]:
    """The objects in the text: one, an array of them, or one after another."""
    found: list[object] = []
    decoder, position = json.JSONDecoder(), 0
    while start := _START.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.end())
        except RecursionError:
            raise Malformed(_TOO_DEEP) from None
        except ValueError as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise Malformed(
                f"The JSON is broken or cut short{where}. Export it again, and attach the file."
            ) from None
        found += document if isinstance(document, list) else [document]
    _check_nesting(found)
    return found


def read_toml(text: str, noun: str) -> dict[str, Any]:
    """`noun` is what the file holds, for the messages."""
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE:
        raise Malformed(f"A line of a {noun} file can be at most {MAX_LINE:,} characters long.")
    text = "\n".join(map(_straight_quotes, lines))
    structure = _TOML_TEXT.sub("", text)
    if _LONG_KEY.search(structure):
        raise Malformed(
            f"A name in a {noun} file has at most {MAX_KEY_PARTS} parts between dots. "
            'Put "straight quotes" around words.'
        )
    if (
        sum(map(structure.count, ".[{")) > MAX_TABLES
        or sum(map(structure.count, "=,")) > MAX_VALUES
    ):
        raise Malformed(f"That has more tables and values than a {noun} file can use.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(
            f"The {noun} file has a slip: {error}. Write each line as name = value, "
            'with "straight quotes" around words.'
        ) from None
    except RecursionError:
        raise Malformed(f"The {noun} file is nested too deeply. Export the {noun} again.") from None


def _straight_quotes(line: str) -> str:
    """Phones curl the quotes that are typed on them. Curly ones inside straight ones are text."""
    return line if line.count('"') > 1 else line.replace("“", '"').replace("”", '"')


def _check_nesting(level: list[object]) -> None:
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise Malformed(_TOO_DEEP)
