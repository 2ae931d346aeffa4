import pytest

from rules.starwars.design import TURRET, Arc, Range, ShipClass, Size, Speed, WeaponKind
from tests.support.stat_blocks import KESTREL, noted, read

GUN = "Weapon: Gun; Fire Arc: Front; Attack Bonus: +5; Damage: 3d10x2; Range Modifiers: PB +0"


def changed(old, new):
    assert old in KESTREL
    return read(KESTREL.replace(old, new))


def armed(old, new):
    assert old in GUN
    return read(KESTREL.partition("Weapon")[0] + GUN.replace(old, new))


@pytest.mark.parametrize(
    ("printed", "berths"), [("5", 5), ("None", 0), ("1 astromech droid", 0), ("2,000 troops", 2000)]
)
def test_passengers(printed, berths):
    block = (
        f"Craft: Courier; Class: Transport; Size: Small; Crew: 2; Passengers: {printed}; "
        "Maximum Speed: Attack; Defense: 21; Hull Points: 130"
    )
    assert read(block).design.passengers == berths


def test_a_clean_block_is_read_without_assumptions():
    reading = read(KESTREL)
    ship, (gun,) = reading.design, reading.design.weapons
    assert (reading.notes, reading.asks) == ((), ())
    assert (ship.name, ship.ship_class) == ("Kestrel courier", ShipClass.SPACE_TRANSPORT)
    assert (ship.size, ship.max_speed) == (Size.SMALL, Speed.ATTACK)
    assert (ship.crew, ship.crew_bonus, ship.defense, ship.armor) == (3, 4, 23, 12)
    assert (ship.shields, ship.hull, ship.dr) == (55, 1140, 10)
    assert (gun.arcs, gun.attack, gun.crew_bonus, gun.damage) == (TURRET, 8, 2, "4d10x2")
    assert [gun.ranges.at(distance) for distance in Range] == [0, -2, None, None, None]


def test_the_layout_of_2002_in_two_columns():
    ship = read(
        "Tern\n"
        "Class: Starfighter Crew: 1\n"
        "Size: Medium-size (60 m) Initiative: +8 (+0 size, +8 crew)\n"
        "Atmospheric Speed: 900 km/h Defense: 20 (+10 armor)\n"
        "Shield Points: None Hull Points: 90 (DR 15)\n"
        "Maximum Speed in Space: Fast (10 sq./action)\n"
    ).design
    assert (ship.name, ship.crew_bonus, ship.max_speed) == ("Tern", 8, Speed.RAMMING)
    assert (ship.size, ship.shields, ship.hull, ship.dr) == (Size.MEDIUM, 0, 90, 15)


@pytest.mark.parametrize(
    ("crew", "people", "bonus"),
    [("Two or three", 3, 0), ("Expert +8 (2,400)", 2400, 8), ("12-30 (Ace)", 30, 12)],
)
def test_crew(crew, people, bonus):
    ship = changed("3 (Skilled +4)", crew).design
    assert (ship.crew, ship.crew_bonus) == (people, bonus)


def test_speed_is_taken_out_of_printed_totals():
    reading = changed("23 (+1 size,", "25 (+2 speed, +1 size,")
    assert reading.design.defense == 23
    assert noted(reading, "+2 for speed")
    assert armed("+5", "+3 (+5 fire control, -2 speed)").design.weapons[0].attack == 5


def test_each_gun_of_a_battery_fires_once_but_it_is_reported_as_printed():
    ship = armed("Front", "2 turret, 1 battery left").design
    assert [(gun.name, gun.arcs) for gun in ship.weapons] == [
        ("Gun (turret 1)", TURRET),
        ("Gun (turret 2)", TURRET),
        ("Gun (left)", (Arc.LEFT,)),
    ]
    assert ship.report()["weapon_damage"] == ["3d10x2"]


def test_a_vast_battery_fires_once_in_each_arc():
    reading = armed("Front", "50 front, 50 rear")
    assert [gun.arcs for gun in reading.design.weapons] == [(Arc.FRONT,), (Arc.REAR,)]
    assert noted(reading, "once in each arc")


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ("Front, back", ["front rear"]),
        ("Partial turret (left, rear)", ["rear left"]),
        ("Partial turret", ["front right left"]),
        ("Front (2), rear (1)", ["front", "front", "rear"]),
    ],
)
def test_fire_arcs(text, arcs):
    assert [" ".join(gun.arcs) for gun in armed("Front", text).design.weapons] == arcs


@pytest.mark.parametrize(
    ("name", "shots"),
    [
        ("Three missile tubes (4 missiles each)", 12),
        ("Torpedo tubes (2 fire-linked, 5 proton torpedoes each)", 10),
        ("Torpedo tubes (2; 7 torpedoes)", 7),
        ("Laser cannons (4 fire-linked)", None),
    ],
)
def test_ammunition(name, shots):
    assert armed("Gun", name).design.weapons[0].ammunition == shots


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Light ion cannon", WeaponKind.ION),
        ("Tractor beam", WeaponKind.TRACTOR),
        ("Concussion gun", WeaponKind.NORMAL),
    ],
)
def test_the_name_gives_the_kind(name, kind):
    assert armed("Gun", name).design.weapons[0].kind is kind


def test_ranges_may_share_a_modifier():
    ranges = armed("PB +0", "PB n/a, S/M-2, L +0").design.weapons[0].ranges
    assert [ranges.at(distance) for distance in Range] == [None, -2, -2, 0, None]


def test_a_missile_attacks_with_its_quality():
    (missile,) = armed("Attack Bonus: +5", "Missile Quality: Good (+15)").design.weapons
    assert (missile.attack, missile.crew_bonus) == (15, 0)


def test_a_weapon_without_an_attack_bonus_is_left_out_until_it_is_given():
    text = KESTREL.replace("+8 (+1 size, +2 crew, +5 fire control)", "By hero")
    reading = read(text)
    assert reading.design.weapons == ()
    assert noted(reading, "left out “Blaster cannons")
    assert read(text, **{reading.asks[0].key: "+6"}).design.weapons[0].attack == 6


@pytest.mark.parametrize(
    ("name", "guns"),
    [
        ("Blaster cannons (2)", 2),
        ("Three blaster cannons", 3),
        ("Blaster cannons (2 sets of 4 fire-linked)", 2),
        ("Blaster cannons (2 fire-linked)", 1),
        ("Two fire-linked blaster cannons", 1),
        ("Two missile tubes (3 missiles each)", 1),
    ],
)
def test_guns_that_are_not_linked_fire_apart(name, guns):
    weapons = read(KESTREL.replace("Blaster cannons (2 fire-linked)", name)).design.weapons
    assert [weapon.is_turret for weapon in weapons] == [True] * guns


@pytest.mark.parametrize(
    ("text", "hyperdrive", "astromech"),
    [
        ("", False, False),
        ("Hyperdrive: x2 (backup x12); ", True, False),
        ("Hyperdrive: None; Passengers: 1 astromech droid; ", False, True),
        ("Hyperdrive: x1 (needs an R2 unit); ", True, True),
        ("Hyperdrive: x1 (no astromech); ", True, False),
    ],
)
def test_hyperdrives_and_astromechs(text, hyperdrive, astromech):
    ship = read(KESTREL.replace("Maximum Speed", f"{text}Maximum Speed")).design
    assert (ship.hyperdrive, ship.astromech) == (hyperdrive, astromech)
