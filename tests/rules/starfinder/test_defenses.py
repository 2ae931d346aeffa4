"""Deflector shields, ablative armor and reinforced bulkheads."""

import pytest

from rules.engine.state.events import Fact
from rules.engine.state.views import Viewer, view
from rules.starfinder.design import Shields
from rules.starfinder.ruleset import STARFINDER
from tests.support.starfinder import duel, gun, ship

DEFLECTOR = {"value": 5, "ac": 2, "tl": 1}
ARMOR = dict.fromkeys(STARFINDER.arcs, 10)


def deflecting(*weapons, **options):
    target = ship(shield=0, deflector=DEFLECTOR)
    return duel(ship(*weapons, gunners=2), target, distance=1, **options)


def dealt(table):
    return sum(event.amount for event in table.events if event.kind is Fact.DAMAGE)


def test_a_deflector_ignores_its_value_and_wears_when_the_hull_is_damaged():
    table = deflecting(gun(), gun("Second")).act("A", "fire", [12, 12], weapon="laser")
    assert (table["Z"].hull, table["Z"].deflectors.forward) == (200 - 7, 4)
    table.act("A", "fire", [12, 4])
    assert (table["Z"].hull, table["Z"].deflectors.forward) == (200 - 7, 4)


@pytest.mark.parametrize(
    ("weapon", "dice", "lost", "value"),
    [
        (gun(properties=["ripper"]), [12, 12], 2, 4),
        (gun(range=1), [12, 12], 2, 4),
        (gun(other_properties=["burrowing"]), [12, 12], 9, 4),
        (gun(properties=["line"]), [12, 12], 7, 3),
        (gun(properties=["array"]), [16, 12], 7, 3),
        (gun(other_properties=["buster"]), [12, 3], 0, 3),
        (gun(), [20, 12, 1], 7, 3),
    ],
)
def test_what_each_weapon_does_to_a_deflector(weapon, dice, lost, value):
    target = deflecting(weapon).act("A", "fire", dice)["Z"]
    assert (200 - target.hull, target.deflectors.forward, target.deflectors.aft) == (lost, value, 5)


def test_a_vortex_wears_every_deflector_by_1d4():
    table = deflecting(gun(properties=["vortex"])).act("A", "fire", [12, 12, 3, 1])
    assert table["Z"].deflectors == Shields.shared(4 * 2)


def test_a_natural_20_adds_1_to_what_a_vortex_wears():
    table = deflecting(gun(properties=["vortex"])).act("A", "fire", [20, 12, 1, 3, 1])
    assert table["Z"].deflectors == Shields.shared(4 * 1)


def test_a_spent_deflector_takes_its_bonus_with_it_and_the_odds_know():
    table = deflecting(gun(damage="1d10"), hide_numbers=False)
    assert table.choice("fire").odds.damage == pytest.approx(0.45 * (1 + 2 + 3 + 4 + 5) / 10)
    table.set("Z", "deflectors", "forward 0")
    assert table.choice("fire").odds.damage == pytest.approx(0.55 * 5.5)
    roll = table.act("A", "fire", [1]).rolls[0]
    assert (roll.target, dict(roll.target_modifiers)) == (10, {"deflector down": -2})


@pytest.mark.parametrize(
    ("pcu", "args", "after"),
    [(100, {}, "2/2/2/2"), (100, {"arc": "aft"}, "1/1/3/1"), (300, {"arc": "aft"}, "1/1/5/1")],
)
def test_divert_restores_deflectors(pcu, args, after):
    table = duel(ship(shield=0, deflector=DEFLECTOR, pcu=pcu)).set("A", "deflectors", 1)
    table.act("A", "crew divert", [17], system="shields", **args)
    assert "/".join(map(str, table["A"].report()["deflectors"].values())) == after


def test_balance_leaves_every_deflector_1():
    table = duel(ship(shield=0, deflector={"value": 2}))
    table.refuses("at least 1", "A", "crew balance", to="aft", source="port", points=2)
    table.act("A", "crew balance", [17], to="aft")
    assert table["A"].deflectors == Shields(forward=1, starboard=1, aft=5, port=1)


def test_ablative_armor_goes_first_and_does_not_count_toward_a_critical():
    target = duel(z=ship(shield=0, ablative_armor=ARMOR, ct=13)).act("A", "fire", [12, 22])["Z"]
    assert (target.ablative_armor.forward, target.hull, target.damaged) == (0, 200 - 12, {})


@pytest.mark.parametrize(("properties", "held"), [([], True), (["burrowing"], False)])
def test_a_shield_has_not_held_against_a_shot_that_reached_the_armor(properties, held):
    table = duel(ship(gun(other_properties=properties)), ship(ablative_armor=ARMOR), distance=5)
    [attempt] = table.act("A", "fire", [12, 8]).shot.attempts
    assert (table["Z"].hull, attempt.shielded) == (200, held)


def test_a_natural_20_on_ablative_armor_is_a_critical():
    table = duel(z=ship(shield=0, ablative_armor=ARMOR)).act("A", "fire", [20, 4, 70])
    assert (table["Z"].hull, table.systems()) == (200, {"engines": "glitching"})


@pytest.mark.parametrize(("dice", "systems"), [([30], {}), ([31, 70], {"engines": "glitching"})])
def test_bulkheads_have_their_chance_to_negate_a_critical(dice, systems):
    table = duel(z=ship(shield=0, fortification=30)).act("A", "fire", [20, 4, *dice])
    assert (table["Z"].hull, table.systems()) == (196, systems)


def test_damage_counts_as_dealt_unless_that_would_give_a_number_away():
    assert dealt(deflecting(hide_numbers=False).act("A", "fire", [12, 12])) == 7
    assert dealt(deflecting().act("A", "fire", [12, 12])) == 12
    assert dealt(deflecting().act("A", "fire", [12, 5])) == 0


@pytest.mark.parametrize("side", ["blue", "red"])
def test_the_damage_that_counts_does_not_show_a_hidden_crew_s_side(side):
    table = deflecting().add(ship(), "H", side, hidden=True).board("H", 7)
    assert dealt(table.act("A", "fire", [12, 12])) == 12


def test_the_later_defenses_are_hidden_until_a_scan_finds_them():
    table = duel(z=ship(shield=0, deflector=DEFLECTOR, ablative_armor=ARMOR))

    def seen():
        return view(table.battle, Viewer.of_ship(table["A"])).ships["Z"]

    assert seen() == view(duel().battle, Viewer.of_ship(table["A"])).ships["Z"]
    assert STARFINDER.dossier(table.battle, seen()) == []
    table.act("A", "crew scan", [17])
    assert {"deflectors F5 S5 A5 P5", "ablative armor F10 S10 A10 P10"} <= {*seen().condition()}
    assert STARFINDER.dossier(table.battle, table["Z"]) == []
    kind, defenses = STARFINDER.dossier(table.battle, seen())
    assert "Tier 5" in kind and "deflectors 20" in defenses and "ablative armor 40" in defenses


def test_the_gm_can_fit_a_ship_with_each():
    table = duel().set("Z", "deflectors", 3).set("Z", "ablative-armor", "forward 4")
    target = table.set("Z", "reinforced-bulkheads", 20).act("A", "fire", [12, 10])["Z"]
    assert (target.hull, target.design.fortification) == (200 - (10 - 3 - 4), 20)
