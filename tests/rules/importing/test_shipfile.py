import json
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Malformed
from rules.importing.reading import Incomplete
from rules.importing.ship_file import MAX_BYTES, MAX_SHIPS, MAX_TEXT, read_ships, write_ship
from tests.support.stat_blocks import KESTREL, PETREL, actor, item, noted, read

HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "blank lines": lambda text: text.replace("\n", "\n\n \n"),
    "one line": lambda text: text.replace("\n", " "),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 44) for line in text.split("\n")),
    "chatter above": lambda text: f"We have HP 3 left, and Shields 2. Here she is:\n{text}",
    "prose below": lambda text: f"{text}\nHer large crew like the speed, and fear damage.",
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "minus signs": lambda text: text.replace("-", "−"),
    "dashes": lambda text: text.replace("-", "–"),
    "times sign": lambda text: re.sub(r"x(?=\d)", " × ", text),
    "lost times sign": lambda text: re.sub(r"x(?=\d)", " ?", text),
    "thousands": lambda text: text.replace("1140", "1,140"),
    "thousands with a point": lambda text: text.replace("1140", "1.140"),
    "table": lambda text: text.replace(": ", " | ").replace("; ", " |\n| "),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "html": lambda text: re.sub(r"(\w+:|AC|HP)", r"<b>\1</b>", text).replace("\n", "<br>"),
    "terminal colours": lambda text: f"\x1b[32m{text}\x1b[0m",
}
both_games = pytest.mark.parametrize("block", [KESTREL, PETREL], ids=["starwars", "starfinder"])


@both_games
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_saving_or_typing_changes_nothing(block, habit):
    assert read(HABITS[habit](block)).design == read(block).design


@both_games
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_names(block, case):
    assert write_ship(read(case(block)).design).lower() == write_ship(read(block).design).lower()


@pytest.mark.parametrize("name", ["Буревестник", "海燕", "طائر النوء", "@everyone's Pétrel"])
def test_names_in_any_script(name):
    assert read(PETREL.replace("Petrel", name)).design.name == name


def test_an_answer_renames_a_ship():
    reading = read(KESTREL, name="Long\n" * 20)
    assert reading.design.name == ("Long " * 12).strip()
    assert noted(reading, "cut to 60")


@both_games
def test_several_ships_are_all_read(block):
    second = block.replace("trel", "trel II").replace("85", "90").replace("55", "60")
    assert read_ships(f"{block}\nSome prose.\n\n{second}") == (read(block), read(second))


def test_a_missing_number_is_asked_for_and_never_invented():
    text = PETREL.replace("AC 20; ", "").replace("HP 85; ", "")
    with pytest.raises(Incomplete, match=r"hull points \(HP\), AC") as refusal:
        read(text)
    assert [ask.key for ask in refusal.value.asks] == ["hp", "ac"]
    with pytest.raises(Incomplete, match=r"unreadable: AC\."):
        read(text, hp="85", ac="high")
    assert read(text, hp="85", ac=" 20") == read(PETREL)


def test_questions_name_their_ship_when_there_are_several():
    text = KESTREL + KESTREL.replace("Hull Points: 1140; ", "")
    with pytest.raises(Incomplete, match="ship 2's hull points") as refusal:
        read_ships(text)
    (ask,) = refusal.value.asks
    assert [r.design.hull for r in read_ships(text, {ask.key: "70"})] == [1140, 70]


REFUSED = {
    "no ship": "What a lovely day.",
    "UTF-8": KESTREL.encode("utf-16"),
    "Star Wars D6": "Craft: Tug\nHull: 3D+1\nShields: 1D",
    "Saga Edition": "Tug\nReflex Defense: 14 (flat-footed 11)\nHit Points: 90",
    "Fantasy Flight": "Tug\nSilhouette: 4\nSpeed: 2\nDefense: 1",
    "both rule sets": KESTREL + PETREL,
    "at most 2 MB": b" " * (MAX_BYTES + 1),
    "at most 200,000 characters": KESTREL + " " * MAX_TEXT,
    "at most 50 ships": KESTREL * (MAX_SHIPS + 1),
    "James Turner's .* paste the stat block": '{"tierId": "2", "frameId": "racer"}',
    "“ac” can be at most 99": PETREL.replace("AC 20", "AC 2000"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Malformed, match=cause):
        read_ships(REFUSED[cause])


GUN = item("Weapon", "Maser", mount={"arc": "aft", "mounted": True}, special={"line": True})
SOURCES = [KESTREL, PETREL, write_ship(read(PETREL).design), json.dumps(actor(GUN))]
SCRAPS = st.one_of(
    st.text(max_size=6),
    st.sampled_from([*'()[]{},;:-+/.x\n"', "0", "9" * 30, "d0", "null", "[]", "٣", "İ", "ſ"]),
    st.sampled_from(re.split(r"(?<=[;\n])", KESTREL + PETREL)),
)


@st.composite
def mangled(draw):
    pieces = re.split(r"\b", draw(st.sampled_from(SOURCES)))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(pieces)))
        pieces[start : start + draw(st.integers(0, 4))] = [draw(SCRAPS)]
    return "".join(pieces)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(mangled() | st.binary(max_size=50))
def test_mangled_input_gives_a_sound_ship_or_a_named_refusal(source):
    try:
        readings = read_ships(source)
    except Malformed as refusal:
        assert 20 < len(str(refusal)) < 1000
        return
    for reading in readings:
        assert reading.design.card()
        assert read(write_ship(reading.design)).design == reading.design
