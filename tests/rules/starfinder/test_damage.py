import pytest

from rules.engine.scenario import overrides
from tests.support.starfinder import duel, gun, ship

BARE = ship(shield=0)


def test_the_shield_then_the_hull_then_a_critical_for_each_threshold():
    table = duel(z=ship(hp=55, ct=11), shown="port").set("Z", "hull", 47)
    table.set("Z", "port-shield", 5).act("A", "fire", [12, 24, 70, 70])
    assert (table["Z"].shields.port, table["Z"].shields.aft, table["Z"].hull) == (0, 10, 28)
    assert table.systems() == {"engines": "malfunctioning"}


@pytest.mark.parametrize(("damage", "hull"), [(15, 200), (16, 194)])
def test_the_damage_threshold_stops_all_or_nothing(damage, hull):
    assert duel(z=ship(dt=5)).act("A", "fire", [12, damage])["Z"].hull == hull


def test_a_threshold_must_be_exceeded():
    assert duel(z=BARE).act("A", "fire", [12, 40]).systems() == {}
    assert duel(z=BARE).act("A", "fire", [12, 41, 1]).systems()


def test_a_natural_twenty_is_critical_only_if_the_hull_is_damaged():
    assert duel().act("A", "fire", [20, 10]).systems() == {}
    table = duel().act("A", "fire", [20, 11, 1])
    assert (table.systems(), table["Z"].hull) == ({"life-support": "glitching"}, 199)


@pytest.mark.parametrize(
    ("faces", "system"),
    [
        ((1, 10), "life-support"),
        ((11, 30), "sensors"),
        ((31, 60), "aft-weapons"),
        ((61, 80), "engines"),
        ((81, 100), "power-core"),
    ],
)
def test_the_critical_table(faces, system):
    for face in faces:
        arc = [1] if system == "aft-weapons" else []
        table = duel(z=ship(gun(mount="aft"), shield=0)).act("A", "fire", [20, 1, face, *arc])
        assert table.systems() == {system: "glitching"}


def test_a_turret_belongs_to_every_arc_and_suffers_with_the_worst():
    table = duel(z=BARE).act("A", "fire", [20, 1, 31, 51])
    assert table.systems() == {"aft-weapons": "glitching"}
    assert table.done().act("Z", "fire", [1]).modifiers == {"glitching": -2}


def test_a_wrecked_system_passes_a_critical_down_the_table():
    table = duel(z=BARE).set("Z", "engines", "wrecked").act("A", "fire", [20, 1, 70])
    assert table.systems() == {"engines": "wrecked", "power-core": "glitching"}


def test_past_a_wrecked_core_the_crew_is_hurt():
    table = duel(z=BARE).set("Z", "power-core", "wrecked").act("A", "fire", [20, 9, 90, 1])
    assert "pilot loses 9 Hit Points (Reflex DC 20 for half)." in table.told()


def test_someone_struck_by_two_criticals_of_one_hit_is_named_once():
    # A natural 20, and 41 points pass the Critical Threshold of 40.
    table = duel(z=BARE).set("Z", "power-core", "wrecked").act("A", "fire", [20, 41, 90, 1, 90, 1])
    assert table.told().count("Reflex") == 1
    assert "pilot loses 41 Hit Points, 2 times (Reflex DC 20 for half)." in table.told()


@pytest.mark.parametrize(
    ("damage", "status"), [(19, "active"), (20, "disabled"), (40, "disabled"), (41, "destroyed")]
)
def test_disabled_at_zero_and_destroyed_past_twice_its_hull(damage, status):
    table = duel(z=ship(shield=0, hp=20, ct=99)).act("A", "fire", [12, damage])
    assert (table["Z"].status, table["A"].kills) == (status, status != "active")


@pytest.mark.parametrize(
    ("system", "condition", "penalty"),
    [
        ("forward-weapons", "glitching", -2),
        ("forward-weapons", "malfunctioning", -4),
        ("power-core", "glitching", 0),
        ("power-core", "malfunctioning", -2),
        ("power-core", "wrecked", -4),
        ("engines", "wrecked", 0),
    ],
)
def test_what_damage_does_to_a_shot(system, condition, penalty):
    assert duel().set("A", system, condition).act("A", "fire", [1]).rolls[0].bonus == penalty


@pytest.mark.parametrize(
    ("system", "action", "args"),
    [
        ("life-support", "crew encourage", {"officer": "pilot"}),
        ("sensors", "crew scan", {}),
        ("port-weapons", "fire", {}),
        ("engines", "helm close", {}),
        ("power-core", "crew divert", {"system": "weapons"}),
    ],
)
def test_a_wrecked_system_bars_its_seat(system, action, args):
    duel().set("A", system, "wrecked").refuses("wrecked", "A", action, **args)


def test_a_minor_action_on_a_wrecked_system_takes_minus_four():
    table = duel().set("A", "port-weapons", "wrecked").act("A", "crew snap-shot", [1])
    assert table.modifiers == {"Snap Shot": -2, "wrecked": -4}


@pytest.mark.parametrize(
    ("arc", "direct", "after"),
    [("", False, (0, 198)), ("aft", False, (10, 198)), ("", True, (10, 188))],
)
def test_the_gms_damage(arc, direct, after):
    table = duel()
    table.step(lambda play: overrides.damage(play, table["Z"], 12, arc, direct=direct), ())
    assert (table["Z"].shields.forward, table["Z"].hull) == after


def test_damage_does_not_revive_a_ship_that_the_gm_has_disabled():
    table = duel(z=BARE).set("Z", "status", "disabled").act("A", "fire", [12, 1])
    assert table["Z"].status == "disabled"
