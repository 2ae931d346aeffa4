"""Naming a side, so that a slip of the finger makes no new one."""

import re
from collections.abc import Collection
from unicodedata import normalize

from rules.engine.errors import Ambiguous, Malformed
from rules.engine.model import one_line
from rules.engine.state.battle import GM_SIDE, PLAYERS_SIDE, Battle
from rules.engine.state.ship import NEUTRAL

MAX_SIDE = 16
NEW = "+"
"""Written before a name, it says that the name is meant though nothing has it yet."""

_USUAL = (PLAYERS_SIDE, GM_SIDE, NEUTRAL)
_TRIMMINGS = re.compile(r"\b(?:the|side|team)\b|[\W_]")
_SHORTEST_WORD = 3


def read_side(typed: str) -> str:
    side = one_line(typed).casefold().removeprefix(NEW).lstrip()
    if not 0 < len(side) <= MAX_SIDE:
        raise Malformed(f"A side's name has 1 to {MAX_SIDE} characters, such as blue or red.")
    return side


def sides_of(battle: Battle) -> list[str]:
    """The usual ones, and any other that a ship, an objective or an action has."""
    pieces = (*(o.side for o in battle.objectives), *(s.side for s in battle.specials))
    return list(dict.fromkeys((*_USUAL, *(ship.side for ship in battle.ships.values()), *pieces)))


def ships_side(typed: str, known: Collection[str], parameter: str = "side") -> str:
    """A ship may be the first of a new side, unless its name looks like a slip for another."""
    side = read_side(typed)
    return _confirmed(typed, known, [each for each in known if is_slip(side, each)], parameter)


def pieces_side(typed: str, battle: Battle, parameter: str = "side") -> str:
    """An objective or an action does nothing for a side that has no ships."""
    known = sides_of(battle)
    return _confirmed(typed, known, [each for each in known if each != NEUTRAL], parameter)


def _confirmed(typed: str, known: Collection[str], likely: list[str], parameter: str) -> str:
    side = read_side(typed)
    if side in known or not likely or one_line(typed).startswith(NEW):
        return side
    raise Ambiguous(
        f"No side here is called “{side}”. Did you mean {' or '.join(likely[:4])}? "
        f"For a new side, write {NEW}{side}",
        parameter,
        [*((as_typed(each), each) for each in likely), (NEW + side, f"A new side, {side}")],
    )


def as_typed(side: str) -> str:
    """A spelling that gives this side in any battle."""
    return side if side in _USUAL else NEW + side


def is_slip(typed: str, name: str) -> bool:
    """Whether they differ only in punctuation or width, or by a letter added, lost or changed."""
    plain = (normalize("NFKC", text).casefold() for text in (typed, name))
    one, other = sorted((_TRIMMINGS.sub("", text) for text in plain), key=len)
    if one == other:
        return bool(one)
    if len(other) < _SHORTEST_WORD or re.findall(r"\d", one) != re.findall(r"\d", other):
        return False
    at = next((n for n, letter in enumerate(one) if letter != other[n]), len(one))
    one, other = one[at:], other[at:]
    return other[1:] in (one, one[1:]) or other == one[1::-1] + one[2:]
