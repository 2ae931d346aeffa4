"""The core rules for repairs. The test ship is tier 5, with 200 Hull Points."""

import pytest

from rules.engine.state.ship import Status
from rules.starfinder.design import Shields
from rules.starfinder.ruleset import STARFINDER
from rules.starfinder.systems import Condition, Fault, System
from tests.support.starfinder import missile, ship
from tests.support.upkeep import Yard


def yard(design=None, **wear):
    return Yard(STARFINDER, design or ship(), **wear)


def core(severity, patched=0):
    return {System.POWER_CORE: Fault(severity=severity, patched=patched)}


@pytest.mark.parametrize(
    ("severity", "dc"),
    [(Condition.GLITCHING, 15), (Condition.MALFUNCTIONING, 20), (Condition.WRECKED, 25)],
)
def test_ten_minutes_and_a_check_clear_all_of_a_system_s_damage(severity, dc):
    worn = yard(faults=core(severity, patched=1))
    assert worn.do("power-core", dc - 11, engineering=10).minutes == 10
    assert worn.ship.state_of(System.POWER_CORE) is severity
    assert worn.do("power-core", dc - 10, engineering=10).minutes == 10
    assert not worn.ship.faults


@pytest.mark.parametrize(
    ("saving", "total", "upbs", "minutes"),
    [
        ("UPBs", 21, 600, 300),
        ("time", 21, 600, 300),
        ("UPBs", 22, 200, 300),
        ("UPBs", 31, 200, 300),
        ("UPBs", 32, 100, 300),
        ("UPBs", 52, 40, 300),
        ("UPBs", 62, 40, 150),
        ("time", 22, 400, 150),
        ("time", 32, 400, 75),
        ("time", 42, 400, 60),
        ("time", 52, 200, 60),
        ("time", 100, 40, 60),
    ],
)
def test_forty_hull_points_cost_10_upbs_each_and_5_hours_halved_from_dc_22(
    saving, total, upbs, minutes
):
    worn = yard(hull=160)
    work = worn.do(f"hull-{saving}", 10, engineering=total - 10)
    assert (work.cost, work.minutes, worn.ship.hull) == (upbs, minutes, 200)


def test_with_no_check_the_hull_costs_10_upbs_a_point_and_5_hours():
    worn = yard(hull=160)
    work = worn.do("hull")
    assert (work.cost, work.minutes, worn.ship.hull) == (400, 300, 200)


def test_ablative_armor_stays_lost_and_is_repaired_as_hull_points_are():
    worn = yard(ship(ablative_armor=Shields.shared(20)), ablative_armor=Shields.shared(12))
    assert worn.ship.ablative_armor.total == 12
    assert worn.do("hull").cost == 80
    assert worn.ship.ablative_armor.total == 20


def test_shields_and_limited_fire_come_back_by_themselves():
    design = ship(missile(limited_fire=5))
    rested = yard(design, shields=Shields(), shots_spent={"torpedo": 5})
    assert (rested.ship.shields.total, rested.ship.shots_spent, rested.jobs()) == (40, {}, {})


def test_shields_stay_down_until_a_wrecked_core_is_repaired_or_patched():
    worn = yard(shields=Shields(aft=3), faults=core(Condition.WRECKED))
    assert worn.ship.shields == Shields(aft=3)
    worn.do("power-core", 20, engineering=5)
    assert worn.ship.shields.total == 40
    assert yard(shields=Shields(), faults=core(Condition.WRECKED, 1)).ship.shields.total == 40


@pytest.mark.parametrize("status", [Status.DESTROYED, Status.CAPTURED])
def test_a_destroyed_or_captured_ship_cannot_be_repaired(status):
    assert not yard(hull=5, status=status).jobs()


def test_a_ship_that_escaped_is_fit_to_fly():
    assert yard(status=Status.ESCAPED).ship.active


@pytest.mark.parametrize(("hull", "refitted"), [(190, 40), (100, 1), (0, 0)])
def test_a_smaller_hull_keeps_the_damage_but_is_not_disabled_by_it(hull, refitted):
    assert STARFINDER.upkeep.refitted(yard(hull=hull).ship, yard(ship(hp=50)).ship).hull == refitted
