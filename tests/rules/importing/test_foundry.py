import json
from fractions import Fraction

import pytest

from rules.engine.errors import Malformed
from rules.importing.reading import Incomplete
from rules.importing.ship_file import read_ships
from rules.starfinder.design import Deflector, Property, Role, Shields
from tests.support.stat_blocks import actor, item, noted, read


def fitted(*items, **system):
    return read(json.dumps(actor(*items, **system)))


def weapon(name, formula, **system):
    mount = {"arc": "port", "mounted": True}
    return item("Weapon", name, **{"mount": mount, "damage": {"parts": [formula]}} | system)


def test_ac_tl_and_hp_are_derived():
    ship = fitted(
        item("Armor", armorBonus=3), item("DefensiveCountermeasure", targetLockBonus="5")
    ).design
    assert (ship.ac, ship.tl, ship.pilot_ranks) == (10 + 9 - 1 + 3, 10 + 9 - 1 + 5, 9)
    assert (ship.hp, ship.dt, ship.ct) == (150 + 2 * 20, 0, 38)
    assert (ship.speed, ship.piloting_modifier) == (6, 0)


@pytest.mark.parametrize(("mark", "penalty"), [(4, 0), (5, -1), (9, -2), (14, -3), (15, -4)])
def test_armor_costs_tl_by_its_mark(mark, penalty):
    reading = fitted(item("Armor", armorBonus=mark, targetLockPenalty=0))
    assert reading.design.tl == 18 + penalty
    assert noted(reading, "Foundry sheet") == bool(penalty)


def test_boosters_deflectors_and_fortified_hulls():
    ship = fitted(
        item("Thruster", speed=8, isBooster=True, isEnabled=True),
        item("Shield", isDeflector=True, armorBonus=2, targetLockBonus=1),
        item("FortifiedHull", criticalThresholdBonus=2),
    ).design
    assert (ship.speed, ship.ac, ship.tl, ship.ct, ship.shields.total) == (8, 20, 19, 46, 0)


def test_damaged_shields_come_back_to_their_maximum():
    quadrants = {"forward": {"shields": {"value": 3}}}
    ship = fitted(item("Shield", shieldPoints=80), quadrants=quadrants).design
    assert ship.shields == Shields.shared(80)


def test_a_tier_stored_as_a_decimal():
    assert fitted(details={"tier": 1 / 3}).design.tier == Fraction(1, 3)


def test_weapons():
    reading = fitted(
        weapon("Burr gun (+7)", {"formula": "(2d4)*10"}, special={"point": True, "broad": True}),
        weapon("Dart", {"formula": ""}, weaponType="tracking", speed=9, capacity={"max": 2}),
        weapon("Spare", {"formula": "1d4"}, mount={"mounted": False}),
    )
    gun, dart = reading.design.weapons
    assert (gun.damage, gun.point, gun.properties) == ("2d4x10", 7, (Property.BROAD_ARC,))
    assert (dart.damage, dart.tracking, dart.speed, dart.limited_fire) == ("special", True, 9, 2)
    assert noted(reading, "Spare, which is not mounted")


def test_an_older_file_has_data_for_system_and_piloting_for_gunnery():
    crew = {"npcData": {"gunner": {"skills": {"pil": {"mod": 6}}}}}
    ship = read(json.dumps(actor(crew=crew)).replace('"system"', '"data"')).design
    assert (ship.hp, ship.crew_in(Role.GUNNER).gunnery, ship.pilot_ranks) == (190, 6, 0)


def test_without_a_frame_the_hull_points_are_asked_for():
    with pytest.raises(Incomplete, match="hull points"):
        read(json.dumps(actor() | {"items": []}))


@pytest.mark.parametrize("text", [json.dumps([actor()] * 2), f"{json.dumps(actor())}\n" * 2])
def test_several_actors(text):
    assert [reading.design.name for reading in read_ships(text)] == ["Fulmar"] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(actor() | {"type": "character"}), "other than a starship"),
        (json.dumps(actor())[:-9], "cut short"),
        ('{"a":' * 41 + "1" + "}" * 41, "nested"),
        ('{"a":' * 100_000, "nested"),
    ],
    ids=["character", "truncated", "deep", "bottomless"],
)
def test_other_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text)


def test_the_later_defenses():
    ship = fitted(
        item("Shield", isDeflector=True, defenseValue=8, armorBonus=1, targetLockBonus=2),
        item("AblativeArmor", ablativeValue=52, targetLockPenalty=-1),
        item("FortifiedHull", criticalThresholdBonus=2),
        item("ReinforcedBulkhead", fortification=30),
        item("SecuritySystem", "Anti-Hacking Systems (Mk 3)"),
    ).design
    assert (ship.deflector, ship.tl) == (Deflector(value=8, ac=1, tl=2), 18 + 2 - 1)
    assert ship.ablative_armor == Shields.shared(52)
    assert (ship.fortified_hull, ship.fortification, ship.anti_hacking) == (2 * 4, 30, 3)


def test_the_later_seats():
    crew = {
        "chiefMate": {"numberOfUses": 2, "skills": {"ath": {"mod": 14, "ranks": 9}}},
        "magicOfficer": {"skills": {"mys": {"mod": 16, "ranks": 9}, "per": {"mod": 12}}},
    }
    reading = fitted(crew={"npcData": crew})
    mate, mystic = reading.design.crew
    assert (mate.role, mate.count, mate.athletics) == (Role.CHIEF_MATE, 2, 14)
    assert (mystic.role, mystic.mysticism) == (Role.MAGIC_OFFICER, 16)
    assert noted(reading, "“per” +12")


def test_what_changes_a_figure_and_is_not_applied_is_named():
    reading = fitted(
        weapon("Maser", {"formula": "6d10 + @tier * 2"}, attackBonus=3),
        modifiers=[{"name": "Blessing", "modifier": "2"}, {"name": "Off", "enabled": False}],
        quadrants={"aft": {"ac": {"misc": -4}}},
    )
    for words in ("@tier", "+3 on Maser", "Blessing 2", "-4 to AC in the aft"):
        assert noted(reading, words)
    assert not noted(reading, "Off")


def test_a_frame_without_its_base_hit_points_is_asked_for_them():
    ship = actor()
    ship["items"][0]["system"]["hitpoints"]["base"] = None
    with pytest.raises(Incomplete, match="hull points"):
        read_ships(json.dumps(ship))


@pytest.mark.parametrize("hitpoints", [0, None, {"base": 0, "increment": 20}])
@pytest.mark.parametrize("stored", [{"value": 85}, {"value": 40, "max": "85"}])
def test_a_frame_without_hull_points_takes_the_sheets(hitpoints, stored):
    ship = actor(attributes={"hp": stored})
    frame = next(part for part in ship["items"] if part["type"] == "starshipFrame")
    frame["system"]["hitpoints"] = hitpoints
    reading = read(json.dumps(ship))
    assert (reading.design.hp, reading.design.ct) == (85, 17) and noted(reading, "no hull points")
