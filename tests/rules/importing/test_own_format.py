import re
from pathlib import Path

import pytest

from rules.engine.errors import Malformed
from rules.importing.ship_file import file_name, read_ships, write_ship
from rules.starfinder.ruleset import STARFINDER
from rules.starwars.ruleset import STAR_WARS
from tests.support.stat_blocks import read

BUNDLED = [*STAR_WARS.fleet().values(), *STARFINDER.fleet().values()]
X_WING = STAR_WARS.fleet()["x-wing"]
DOCS = (Path(__file__).parents[3] / "docs" / "ships.md").read_text("utf-8")


@pytest.mark.parametrize("design", BUNDLED, ids=lambda design: design.name)
def test_a_bundled_ship_survives_export_and_a_snapshot(design):
    assert read(write_ship(design)).design == design
    assert type(design).model_validate_json(design.model_dump_json(exclude_defaults=True)) == design


@pytest.mark.parametrize("fleet", [STAR_WARS.fleet(), STARFINDER.fleet()])
def test_bundled_ships_are_named_for_their_keys_and_documented(fleet):
    for key, design in fleet.items():
        assert key in design.name.lower()
        assert f"| `{key}` | {design.name} | {design.summary()} |" in DOCS


def test_the_examples_in_the_docs_are_read():
    examples = re.findall(r"```(?:toml|text)\n(.*?)```", DOCS, re.S)
    assert [read(example).design.name for example in examples] == ["Wren", "Wren", "Dunlin"]
    assert read(examples[0]).design == read(examples[1]).design


def test_joined_files_give_every_ship():
    text = "# Our fleet\n" + "\n".join(map(write_ship, BUNDLED))
    assert [reading.design for reading in read_ships(text)] == BUNDLED


def test_a_file_may_be_pasted_in_a_code_fence():
    assert read(f"```toml\r{write_ship(X_WING)}```".replace("\n", "\r")).design == X_WING


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("hull = 120", "", "“hull” is missing"),
        ("hull = 120", "hull = 0", "“hull” must be at least 1"),
        ("hull = 120", 'hull = "lots"', "“hull” must be a whole number"),
        ("shields", "sheilds", "“sheilds” is not a known field"),
        ('"tiny"', '"wee"', "“size” must be 'fine', 'diminutive'"),
        ('"9d10x2"', '"900d10"', "“weapons entry 2, damage” is wrong: A roll can have at most"),
        ('"tiny"', "tiny", "line 5"),
        ("format = 2", "format = 3", "newer format"),
        ("format = 2", "", "starts with the line: format = 2"),
        ('"starwars"', '"trek"', 'rules = "starwars" or'),
        ("hull", "a." * 300 + "hull", "parts between dots"),
        ("120", "[\n" * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_in_plain_words(old, new, complaint):
    with pytest.raises(Malformed, match=re.escape(complaint)):
        read(write_ship(X_WING).replace(old, new))


@pytest.mark.parametrize(
    ("name", "file"),
    [("../../Red 5", "red-5.toml"), ("C:\\Сокол", "c-сокол.toml"), ("/..", "ship.toml")],
)
def test_a_file_name_holds_no_path(name, file):
    assert file_name(X_WING.but(name=name)) == file


def test_a_file_of_format_1_still_imports():
    old = """format = 1
rules = "starwars"
name = "Wren"
ship_class = "starfighter"
size = "tiny"
max_speed = "ramming"
defense = 22
hull = 100
"""
    ship = read(old).design
    assert (ship.hull, ship.hyperdrive, ship.astromech) == (100, False, False)
