"""The labels of a Star Wars d20 stat block, and the breakdowns in its brackets."""

from rules.importing.printed import DICE, NOTHING, number_in
from rules.importing.statblock import CLAUSE, SPARE, WHOLE, Label, Layout
from rules.starwars.design import Size, Speed

_POINTS = rf"\d|{NOTHING}"
_ARC = r"(?:front|forward|fore|rear|back|aft|left|port|right|starboard|turret|partial)"
_GUNS = rf"\d{{1,6}}\s(?:[a-z]{{1,12}}\s)?{_ARC}|{_ARC}[\s:(]{{1,2}}\d{{1,6}}"
_RANGE = r"\b(?:pb|blank|short|medium|long|[sml])[\s:]{0,2}[+-]?\s?\d{1,3}"

LAYOUT = Layout(
    labels={
        "craft": Label("craft", uses=r"\A[^;]*"),
        "ship_class": Label("class", r"starfighter|(?:space )?transport|capital", CLAUSE),
        "size": Label("size", "|".join(Size)),
        "crew": Label("crew", uses=rf"{CLAUSE}|(?:untrained|normal|skilled|expert|ace)\s\+\d+"),
        "passengers": Label("passengers", uses=CLAUSE),
        "initiative": Label("initiative|maneuver", uses=WHOLE),
        "hyperdrive": Label("hyperdrive", uses=CLAUSE),
        SPARE: Label(
            "cost|cargo(?: capacity)?|consumables|atmospheric speed"
            r"|(?:max(?:imum|\.)? )?speed (?:in atmosphere|\(atmosphere\))"
        ),
        "max_speed": Label(
            r"(?:max(?:imum|\.)? )?speed(?: in space| \(space\))?", "|".join(Speed), CLAUSE
        ),
        "defense": Label(r"defen[sc]e(?=[ :=]{0,4}\d)", r"\d"),
        "shields": Label(r"shield points|shields", _POINTS),
        "hull": Label(r"hull(?: points)?", r"\d(?!\d*d\d)"),
        "dr": Label(r"dr|damage reduction", _POINTS),
        "weapon": Label(r"weapons?(?: #?\d{1,2}(?= ?:))?", uses=CLAUSE),
        "arc": Label(r"(?:fir(?:e|ing) )?arcs?", r"\d|front|rear|left|right|turret|partial", _GUNS),
        "attack": Label(r"attack bonus|attack(?= ?:)", r"[+-]?\d"),
        "quality": Label(r"missile quality", uses=CLAUSE),
        "damage": Label("damage", f"{DICE}|special", rf"\A{DICE}"),
        "ranges": Label(r"range(?: mod(?:ifier)?s?)?", "pb", _RANGE),
    },
    figures=frozenset(
        {"craft", "ship_class", "size", "max_speed", "defense", "shields", "hull", "dr"}
    ),
    lists=frozenset({"initiative", "weapon", "arc", "attack", "quality", "damage", "ranges"}),
    openers=frozenset({"craft", "ship_class"}),
    hallmarks=frozenset({"craft", "defense", "ranges"}),
)


def part(cause: str, total: str) -> int | None:
    """One term of a breakdown such as "22 (+2 size, +10 armor)"."""
    return number_in(rf"([+-] ?\d{{1,3}}) ?{cause}", total)
