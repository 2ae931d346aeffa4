"""Real files, which are not ours to publish and so stay outside the repository."""

import json
import re
from pathlib import Path

import pytest

from rules.engine.errors import Malformed
from rules.importing.ship_file import write_ship
from tests.support.stat_blocks import read

SAMPLES = Path(__file__).parents[4] / "shared" / "ships"
if not SAMPLES.is_dir():
    pytest.skip("the samples in ../shared/ships are absent", allow_module_level=True)

EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
READABLE = [name for name, figures in EXPECTED.items() if "refused" not in figures]
CAUSES = {"refused/another-game-d6.txt": "Star Wars D6", "refused/no-hull.txt": "hull points"}


@pytest.mark.parametrize("name", READABLE)
def test_a_sample_gives_its_printed_numbers(name):
    report = read((SAMPLES / name).read_bytes()).design.report()
    assert {key: report[key] for key in EXPECTED[name]} == EXPECTED[name]


@pytest.mark.parametrize("name", READABLE)
def test_a_sample_survives_export_and_import(name):
    design = read((SAMPLES / name).read_bytes()).design
    assert read(write_ship(design)).design == design


@pytest.mark.parametrize("name", [name for name in READABLE if not name.endswith(".json")])
def test_no_weapon_of_a_sample_is_lost(name):
    text = (SAMPLES / name).read_text("utf-8")
    damage = " ".join(read(text).design.report()["weapon_damage"])
    assert re.findall(r"\d+d\d+", damage) == re.findall(r"\d+d\d+", text.lower())


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - READABLE))
def test_a_bad_sample_is_refused_with_its_cause(name):
    with pytest.raises(Malformed, match=CAUSES.get(name)):
        read((SAMPLES / name).read_bytes())
