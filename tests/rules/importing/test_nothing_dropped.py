"""Whatever holds a figure is used or is listed, and no one weapon costs a whole ship."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Malformed
from rules.importing.ship_file import read_ships, write_ship
from tests.support.stat_blocks import KESTREL, PETREL, actor, item, noted, read

seeded = settings(derandomize=True, max_examples=400, deadline=None, database=None)

FIGURE = "73"
"""In neither block, so that it can be traced."""

SUBJECTS = [
    "Morale",
    "regeneration",
    "Cook",
    "Boarding party",
    "Squadron HP",
    "Drift",
    "Cost",
    "Complement",
    "Crew",
    "Initiative",
    "Systems cloak",
    "Modifiers",
    "Skills Stealth",
    "Gunner",
    "Pilot Perception",
    "Medic (2) Medicine",
    "Hyperdrive backup",
    "Fire Arc",
    "Damage",
    "Attack (Dorsal) harpoon",
    "Weapon: Mines",
    "Ablative Armor",
    "Fortified Hull",
    "Deflector Shield",
    "Immunities fire",
    "Expansion Bays brig",
    "Sensors",
    "Power Core Units",
]
SHAPES = ("{} {}", "{}: {}", "{} +{}", "{} ({})", "{} mk {}", "{} {}d6")


def told(reading):
    return "\n".join((*reading.notes, write_ship(reading.design)))


@st.composite
def blocks_with_one_more_entry(draw):
    block = draw(st.sampled_from([KESTREL, PETREL, KESTREL.replace("; ", "\n")]))
    entry = draw(st.sampled_from(SHAPES)).format(draw(st.sampled_from(SUBJECTS)), FIGURE)
    end = draw(st.sampled_from([found.start() for found in re.finditer("[;\n]", block)]))
    joint = draw(st.sampled_from(["\n", "; ", "\n- "]))
    return block[:end] + joint + entry + block[end:]


@seeded
@given(blocks_with_one_more_entry())
def test_an_entry_with_a_figure_is_used_or_listed(text):
    assert FIGURE in told(read(text))


@seeded
@given(
    st.sampled_from(
        [
            "Frame",
            "Thruster",
            "Shield",
            "Armor",
            "Computer",
            "Sensor",
            "DefensiveCountermeasure",
            "AblativeArmor",
            "Weapon",
            "FortifiedHull",
            "ReinforcedBulkhead",
            "DriftEngine",
            "CrewQuarter",
            "ExpansionBay",
            "SecuritySystem",
            "OtherSystem",
            "SpecialAbility",
            "Novelty",
        ]
    )
)
def test_an_item_of_an_actor_that_adds_nothing_is_listed(kind):
    assert FIGURE in told(read(json.dumps(actor(item(kind), item(kind, f"Gizmo {FIGURE}")))))


def test_each_of_several_ships_lists_its_own_leftovers():
    first, second = read_ships(f"{PETREL}Cook +73\n{PETREL.replace('Petrel', 'P-2')}Cook +74")
    assert noted(first, "could not use: Cook +73") and not noted(first, "P-2")
    assert noted(second, "could not use: Cook +74") and not noted(second, "73")


def test_of_a_great_many_leftovers_the_last_are_counted():
    reading = read(PETREL + "".join(f"Cabin {number}\n" for number in range(1, 101)))
    assert noted(reading, "Cabin 40; and 60 more")


NUMBERS = st.sampled_from(["0", "1", "25", "100", "999", "123456"])
GUNS = {
    "starfinder": st.sampled_from(
        [
            "{} lasers (2d4)",
            "laser ({}d{})",
            "linked coilguns ({}d4)",
            "laser +{} (2d4; {} hexes)",
            "dart (2d4, speed {}, limited fire {})",
            "net (2d4, point +{})",
        ]
    ).map(lambda gun: f"{PETREL}Attack (Aft) {gun}"),
    "starwars": st.sampled_from(
        [
            "Laser ({}); Attack Bonus: +{}; Damage: 2d10",
            "Laser; Fire Arc: {} front; Attack Bonus: +4 (+{} crew); Damage: {}d10",
            "Tubes ({} missiles); Attack Bonus: +4; Damage: 2d10; Range Modifiers: PB +{}",
        ]
    ).map(lambda gun: f"{KESTREL}Weapon: {gun}"),
}


@seeded
@given(GUNS["starfinder"] | GUNS["starwars"], st.lists(NUMBERS, min_size=3, max_size=3))
def test_no_figure_of_one_weapon_costs_the_ship_or_its_other_weapons(template, numbers):
    sound = read(PETREL if template.startswith("Petrel") else KESTREL).design
    ship = read(template.format(*numbers)).design
    assert ship.but(weapons=ship.weapons[: len(sound.weapons)]) == sound


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Attack (Aft) dart (2d4, speed 500)", "“Dart”: its speed can be at most 99"),
        ("Engineer Engineering +500", "“engineer”: its engineering can be at most 99"),
    ],
)
def test_an_entry_that_is_left_out_is_named_with_the_cause(line, why):
    reading = read(PETREL + line)
    assert reading.design == read(PETREL).design and noted(reading, why)


def test_a_bad_weapon_of_an_actor_is_left_out():
    mount = {"arc": "aft", "mounted": True}
    dart = item("Weapon", "Dart", mount=mount, weaponType="tracking", speed=500)
    reading = read(json.dumps(actor(dart, item("Weapon", "Maser", mount=mount))))
    assert [weapon.name for weapon in reading.design.weapons] == ["Maser"]
    assert noted(reading, "“Dart”: its speed")


def test_weapons_past_the_most_are_left_out_and_named():
    reading = read(PETREL.replace("railgun (1d4x10)", "railgun, " * 22 + "maser"))
    assert len(reading.design.weapons) == 24 and noted(reading, "left out: maser")


def test_a_mistake_in_our_own_file_is_still_refused():
    with pytest.raises(Malformed, match="range” must be at least 1"):
        read(write_ship(read(PETREL).design).replace("range = 10", "range = 0"))
