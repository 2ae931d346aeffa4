import json

import pytest

from rules.starfinder.design import Shields
from tests.support.stat_blocks import PETREL, actor, item, noted, read

PLAIN = read(PETREL).design
UNEVEN = Shields(forward=14, port=7, starboard=6, aft=5)
QUADRANTS = "forward 14, port 7, starboard 6, aft 5"
PLACES = {
    "a line of its own": lambda text: PETREL.replace("Power Core", f"\n{text}\nPower Core"),
    "run on": lambda text: PETREL.replace("Power Core", f"{text} Power Core"),
    "among the systems": lambda text: PETREL.replace("mk 2 trinode", f"{text}, mk 2 trinode"),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("text", "armor"),
    [
        (f"Ablative Armor basic 32 ({QUADRANTS})", UNEVEN),
        (f"**Ablative Armour:** Basic 4 ({QUADRANTS})", UNEVEN),
        (f"basic ablative armor 4 (32 temporary HP; {QUADRANTS})", UNEVEN),
        (f"Ablative Armor basic ({QUADRANTS})", UNEVEN),
        (f"Ablative 32: {QUADRANTS}", UNEVEN),
        (f"Ablative HP 32 ({QUADRANTS})", UNEVEN),
        ("Ablative Armor F 14, P 7, S 6, A 5", UNEVEN),
        ("ablative plating 14/7/6/5", UNEVEN),
        ("Ablative Armor 32 (14/7/6/5)", UNEVEN),
        ("basic ablative armor 1", Shields.shared(8)),
        ("Light Ablative Armor mk 2", Shields.shared(64)),
        ("mk 2 light ablative armor (16 each)", Shields.shared(64)),
        ("ablative armor (medium 3)", Shields.shared(160)),
        ("ablative armor, heavy 1", Shields.shared(240)),
        ("Ablative Armor superior 520", Shields.shared(520)),
        ("light ablative armor 1 (13 per quadrant, -1 TL)", Shields.shared(52)),
        ("Ablative Armor 10 each", Shields.shared(40)),
        ("Ablative Armor 12/40", Shields.shared(40)),
        ("Ablative Armor none", Shields()),
    ],
)
def test_ablative_armor_is_read_however_and_wherever_it_is_printed(place, text, armor):
    reading = read(PLACES[place](text))
    assert reading.design == PLAIN.but(ablative_armor=armor)
    assert not noted(reading, "could not use") and not reading.asks


def test_armor_that_is_named_and_also_printed_is_one_armor():
    text = PLACES["among the systems"]("basic ablative armor 4")
    reading = read(text.replace("Power Core", f"\nAblative Armor 32 ({QUADRANTS})\nPower Core"))
    assert reading.design.ablative_armor == UNEVEN and not noted(reading, "could not use")


def test_armor_on_the_shields_line_is_no_shield():
    start, end = PETREL.index("Shields"), PETREL.index("Attack")
    ship = read(f"{PETREL[:start]}Shields ablative armor 32 ({QUADRANTS})\n{PETREL[end:]}").design
    assert (ship.ablative_armor, ship.shields.total) == (UNEVEN, 0)


@pytest.mark.parametrize("text", ["light ablative armor", "ablative armor 3"])
def test_armor_without_its_points_is_asked_about(text):
    reading = read(PLACES["among the systems"](text))
    assert [ask.key for ask in reading.asks] == ["ablative_armor"]


def test_foundry_armor_without_figures_has_those_of_its_name():
    plain = read(json.dumps(actor())).design
    ship = read(json.dumps(actor(item("AblativeArmor", "Heavy ablative armor 2")))).design
    assert (ship.ablative_armor, ship.tl) == (Shields.shared(280), plain.tl - 2)
