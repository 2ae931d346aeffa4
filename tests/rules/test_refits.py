"""No refit mends or rearms anything."""

import random

import pytest

from rules.starfinder.design import Arc, Deflector, Shields
from rules.starfinder.ruleset import STARFINDER
from rules.starfinder.systems import Condition, Fault, System
from rules.starwars import design as starwars
from rules.starwars.ruleset import STAR_WARS
from tests.support.starfinder import gun, ship
from tests.support.upkeep import Yard

X_WING = STAR_WARS.fleet()["x-wing"]
LASER, TORPEDO = X_WING.weapons
MISSILE = TORPEDO.but(name="Concussion missile", damage="8d10", ammunition=4)
NAMES = ("Proton torpedo", "Proton bomb", "Concussion missile", "Old Faithful")
SEEDS = range(60)


def armed(*weapons, **fields):
    return X_WING.but(weapons=weapons, **fields)


def fired(design, *shots, **wear):
    keys = Yard(STAR_WARS, design).ship.full_loads
    spent = {key: n for key, n in zip(keys, shots, strict=True) if n}
    return Yard(STAR_WARS, design, shots_spent=spent, **wear)


def left(ship):
    return list(ship.ammunition.values())


def any_launcher(dice):
    return TORPEDO.but(
        name=dice.choice(NAMES),
        arcs=(dice.choice(list(starwars.Arc)),),
        damage=dice.choice(["9d10", "8d10", "7d10"]),
        ammunition=dice.randint(1, 8),
    )


def altered(dice, weapons):
    """One is changed in one figure, taken out or added, and all change places."""
    weapons = dice.sample(weapons, len(weapons))
    figure = dice.choice(["name", "arcs", "damage", "ammunition", "out", "in", "endless"])
    if figure == "in" or not weapons:
        return [*weapons, any_launcher(dice)]
    if figure == "out":
        return weapons[1:]
    change = (
        {"ammunition": None}
        if figure == "endless"
        else {figure: getattr(any_launcher(dice), figure)}
    )
    return [weapons[0].but(**change), *weapons[1:]]


def test_star_wars_wear_outlasts_any_refits():
    for dice in map(random.Random, SEEDS):
        weapons = [any_launcher(dice) for _ in range(dice.randint(1, 4))]
        first = armed(*weapons)
        shots = [dice.randint(1, weapon.ammunition) for weapon in weapons]
        yard = fired(first, *shots, hull=dice.randint(1, 119))
        before, bill = yard.ship, yard.jobs()["rearm"].work.cost
        for _ in range(6):
            weapons = altered(dice, weapons)
            now = yard.refit(armed(*weapons, hull=dice.choice([1, 30, 120, 400])))
            assert min(left(now), default=0) >= 0
            assert yard.jobs()["rearm"].work.cost == bill
            assert "hull" in yard.jobs()
        assert yard.refit(first) == before


def test_renaming_moving_and_reordering_leave_each_launcher_its_shots():
    for dice in map(random.Random, SEEDS):
        weapons = [any_launcher(dice).but(damage=f"{n}d10", attack=n) for n in range(1, 4)]
        yard = fired(armed(*weapons), *(dice.randint(0, w.ammunition) for w in weapons))
        shots = dict(zip((w.attack for w in weapons), left(yard.ship), strict=True))
        figure = dice.choice(["name", "arcs"])
        weapons = [w.but(**{figure: getattr(any_launcher(dice), figure)}) for w in weapons]
        dice.shuffle(weapons)
        assert left(yard.refit(armed(*weapons))) == [shots[w.attack] for w in weapons]


def test_a_launcher_that_comes_back_as_another_is_still_short():
    yard = fired(X_WING, 3)
    yard.refit(armed(LASER))
    assert left(yard.refit(armed(LASER, MISSILE))) == [1]


def test_a_copy_that_is_added_before_the_old_launcher_goes_takes_its_lack():
    yard, copy = fired(X_WING, 4), TORPEDO.but(name="Old Faithful")
    assert left(yard.refit(armed(TORPEDO, copy))) == [2, 6]
    assert left(yard.refit(armed(copy))) == [2]


def test_taking_out_an_empty_launcher_empties_no_other_kind():
    assert left(fired(armed(TORPEDO, MISSILE), 6, 1).refit(armed(MISSILE))) == [3]


def test_shots_fired_between_refits_add_up():
    yard = fired(X_WING, 2)
    [key] = yard.refit(armed(TORPEDO.but(name="Old Faithful"))).full_loads
    yard.ship = yard.ship.but(shots_spent={key: 5})
    assert left(yard.refit(X_WING)) == [1]


def test_rearming_and_repairs_pay_for_what_a_smaller_design_had_no_room_for():
    yard = fired(X_WING, 5, hull=100)
    yard.refit(armed(TORPEDO.but(ammunition=1), hull=16))
    assert yard.do("rearm").cost == 5 * 500
    assert sum(yard.do("hull", 11).cost for _ in range(5)) == 20 * 50
    assert yard.refit(X_WING) == Yard(STAR_WARS, X_WING).ship


def any_layers(dice):
    return Shields(**{arc: dice.choice([0, 2, 10, 25]) for arc in Arc})


def any_starfinder_design(dice):
    screens = {"shields": any_layers(dice)}
    if dice.random() < 0.3:
        screens = {"shields": Shields(), "deflector": Deflector(value=dice.randint(1, 9))}
    weapon = gun(dice.choice(NAMES), dice.choice(list(Arc)))
    return ship(weapon, hp=dice.choice([1, 50, 200]), ablative_armor=any_layers(dice), **screens)


def worn_down(dice, layers):
    return Shields(**{arc: dice.randint(0, layers.at(arc)) for arc in Arc})


def test_starfinder_wear_outlasts_any_refits():
    faults = dict.fromkeys(
        (System.POWER_CORE, System("forward-weapons")), Fault(severity=Condition.WRECKED)
    )
    for dice in map(random.Random, SEEDS):
        first = any_starfinder_design(dice).but(hp=200)
        fresh = Yard(STARFINDER, first).ship
        armor, screens = worn_down(dice, fresh.ablative_armor), worn_down(dice, fresh.screens)
        wear = {"ablative_armor": armor, "faults": faults, **fresh.with_screens(screens)}
        yard = Yard(STARFINDER, first, hull=dice.randint(1, 199), **wear)
        before, bill = yard.ship, yard.jobs()["hull"].work.cost
        armor_lost = first.ablative_armor.total - armor.total
        screens_lost = fresh.screens.total - screens.total
        for _ in range(6):
            now = yard.refit(any_starfinder_design(dice))
            assert now.ablative_armor.total == max(0, now.design.ablative_armor.total - armor_lost)
            assert now.screens.total == max(0, now.full_screens.total - screens_lost)
            assert (now.faults, yard.jobs()["hull"].work.cost) == (faults, bill)
        assert yard.refit(first) == before


@pytest.mark.parametrize("armor", [0, 4])
def test_one_repair_settles_armor_and_hull_that_were_lost_before_a_refit(armor):
    first = ship(ablative_armor=Shields.shared(40))
    yard = Yard(STARFINDER, first, hull=100, ablative_armor=Shields())
    yard.refit(ship(hp=50, ablative_armor=Shields.shared(armor)))
    assert yard.do("hull").cost == 10 * 140
    assert yard.refit(first) == Yard(STARFINDER, first).ship
