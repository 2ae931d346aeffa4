from itertools import combinations
from math import dist

import pytest

from bot.render.layout.geometry import RIM
from bot.render.picture import compose, draw
from bot.render.scene import Zone
from rules.engine.state.crew import Member
from rules.engine.state.effects import Effect
from rules.engine.state.positions import FRONT, LEFT, RIGHT
from rules.engine.state.terrain import Terrain
from rules.starfinder.battle import Beam, Chase, Minefield
from rules.starfinder.design import Arc, Deflector, Mount, Property, Shields, Weapon, WeaponClass
from rules.starfinder.effects import EffectKind
from rules.starfinder.systems import Condition, Fault, System
from tests.support.scenes import battle, changed, missile, ship

VIEWER = ship("starfinder", "B1", "blue")
FIGHT = battle(
    VIEWER,
    (ship("starfinder", "B2", "blue"), 0, FRONT, FRONT),
    (ship("starfinder", "R1", "red"), 18, FRONT, LEFT),
)


def with_shield(callsign, arc, points, **changes):
    shields = FIGHT.ships[callsign].shields.but(**{arc: points})
    return changed(FIGHT, callsign, shields=shields, **changes)


def armed(**changes):
    gun = Weapon(name="Laser", mount=Mount.STARBOARD, range=10, damage="2d4", limited_fire=1)
    return VIEWER.but(design=VIEWER.design.but(weapons=(gun,)), **changes)


def zones(viewer, *others, **changes):
    return compose(battle(viewer, *others, **changes), "B1").chart.zones


def to_starboard(hexes, design="skiff"):
    return ship("starfinder", "R1", "red", design), hexes, RIGHT, FRONT


def test_shields_moves_missiles_damage_and_allies_show():
    variants = [
        FIGHT,
        *(with_shield("B1", arc, 1) for arc in Arc),
        with_shield("R1", Arc.PORT, 1),
        changed(FIGHT, "B1", course={"R1": -10}),
        changed(FIGHT, "B1", speed=7),
        changed(FIGHT, "B1", design=VIEWER.design.but(sensor_range=40)),
        changed(FIGHT, "B1", design=armed().design),
        *(
            changed(FIGHT, "B1", faults={system: Fault(severity=severity)})
            for system in (System.ENGINES, System.SENSORS)
            for severity in (Condition.GLITCHING, Condition.WRECKED)
        ),
        changed(FIGHT, "R1", faults={System.ENGINES: Fault(severity=Condition.WRECKED)}),
        changed(FIGHT, "B2", hull=1),
        FIGHT.without("B2"),
        FIGHT.but(missiles=(missile("R1", "B1", 6),)),
        FIGHT.but(missiles=(missile("R1", "B1", 5),)),
        FIGHT.but(missiles=(missile("B1", "R1", 6),)),
        FIGHT.but(chases=(Chase(pursuer="B1", quarry="R1", distance=18),)),
        FIGHT.but(beams=(Beam(holder="R1", held="B1", weapon="beam"),)),
        FIGHT.but(mines=(Minefield(layer="R1", weapon="mine", left=2, gunnery=0, laid_in=1),)),
        changed(FIGHT, "R1", effects=(Effect(kind=EffectKind.ANCHORED, label="", against="B2"),)),
    ]
    assert len({draw(variant, "B1") for variant in variants}) == len(variants)


def test_a_contact_shows_only_the_shield_that_faces_the_viewer():
    assert draw(with_shield("R1", Arc.AFT, 1), "B1") == draw(FIGHT, "B1")


def test_a_veiled_ships_shields_and_sensors_are_not_given_away():
    veiled = VIEWER.veil(0)
    one, other = (
        veiled.but(
            shields=veiled.shields.but(aft=points), design=veiled.design.but(sensor_range=points)
        )
        for points in (14, 15)
    )
    assert draw(battle(one), "B1") == draw(battle(other), "B1")


def test_the_first_range_increment_is_one_zone_and_the_rest_of_the_reach_another():
    bright, faint = Zone.REACHED, Zone.AT_A_PENALTY
    expected = enumerate((bright, bright, faint, faint, faint))
    assert zones(armed()) == {(ring, RIGHT): tint for ring, tint in expected}


def test_a_weapon_that_is_empty_or_wrecked_tints_nothing():
    wrecked = {System.STARBOARD_WEAPONS: Fault(severity=Condition.WRECKED)}
    assert zones(armed(faults=wrecked)) == {}
    assert zones(armed(shots_spent={"laser": 1})) == {}


def test_a_broad_arc_reaches_its_neighbours_at_a_penalty():
    [gun] = armed().design.weapons
    broad = VIEWER.but(
        design=VIEWER.design.but(weapons=(gun.but(properties=(Property.BROAD_ARC,)),))
    )
    nearest = [zones(broad).get((0, arc)) for arc in (RIGHT, FRONT, LEFT)]
    assert nearest == [Zone.REACHED, Zone.AT_A_PENALTY, None]


def test_a_turret_that_a_wrecked_arc_has_stopped_tints_nothing():
    [gun] = armed().design.weapons
    turreted = VIEWER.but(design=VIEWER.design.but(weapons=(gun.but(mount=Mount.TURRET),)))
    wrecked = {System.STARBOARD_WEAPONS: Fault(severity=Condition.WRECKED)}
    assert zones(turreted) and not zones(turreted.but(faults=wrecked))


def test_a_contact_beyond_every_gun_is_in_no_zone():
    assert (4, RIGHT) in zones(armed(), to_starboard(100))
    assert (4, RIGHT) not in zones(armed(), to_starboard(101))


def test_a_gun_that_is_holding_a_ship_tints_nothing():
    hold = Beam(holder="B1", held="R1", weapon="laser")
    assert zones(armed(), to_starboard(3)) and not zones(armed(), to_starboard(3), beams=(hold,))


@pytest.mark.parametrize(("design", "tinted"), [("skiff", False), ("cruiser", True)])
def test_a_capital_gun_tints_no_ground_under_a_ship_too_small_for_it(design, tinted):
    [gun] = armed().design.weapons
    capital = VIEWER.design.but(weapons=(gun.but(weapon_class=WeaponClass.CAPITAL),))
    found = zones(VIEWER.but(design=capital), to_starboard(3, design))
    assert ((0, RIGHT) in found, (1, RIGHT) in found) == (tinted, True)


@pytest.mark.parametrize("count", range(1, 9))
def test_allies_stand_clear_of_the_dial_and_of_each_other(count):
    allies = [(ship("starfinder", f"A{n}", "blue"), 0, FRONT, FRONT) for n in range(count)]
    spots = compose(battle(VIEWER, *allies), "B1").chart.allies
    assert [key for spot in spots for key in spot.keys] == [f"A{n}" for n in range(count)]
    assert all(spot.at.radius - spot.diameter / 2 > RIM for spot in spots)
    assert all(dist(a.at, b.at) > a.diameter for a, b in combinations(spots, 2))


def test_an_ally_with_a_link_is_nearest_the_dial_and_a_player_s_comes_next():
    allies = [(ship("starfinder", f"A{n}", "blue"), 0, FRONT, FRONT) for n in range(8)]
    fight = battle(
        VIEWER, *allies, to_starboard(3), beams=(Beam(holder="A6", held="R1", weapon=""),)
    )
    fight = changed(fight, "A7", people=(Member(seat="pilot", person=1),))
    assert [spot.keys for spot in compose(fight, "B1").chart.allies[:2]] == [("A6",), ("A7",)]


def test_a_missile_stands_next_to_the_ship_that_fired_it():
    foes = [(ship("starfinder", f"R{n}", "red"), 35, FRONT, FRONT) for n in (1, 2)]
    spots = compose(
        battle(VIEWER, *foes, missiles=(missile("R1", "B1", 25),)), "B1"
    ).chart.dial.spots
    assert [spot.keys[0] for spot in spots] == ["R1", "R1 to B1", "R2"]


def test_an_ally_with_no_shield_in_one_quadrant_is_still_at_its_best():
    lopsided = Shields(forward=10, starboard=5, port=5)
    fight = changed(FIGHT, "B2", design=VIEWER.design.but(shields=lopsided), shields=lopsided)
    assert compose(fight, "B1").chart.tokens["B2"].shields == 1


def test_six_skiffs_at_one_hex_are_all_in_the_innermost_ring():
    skiffs = [(ship("starfinder", f"R{n}", "red", "skiff"), 1, FRONT, FRONT) for n in range(6)]
    bands, _, spots = compose(battle(VIEWER, *skiffs), "B1").chart.dial
    assert [spot.at.radius < bands[0].outer for spot in spots] == [True] * 6


def test_after_a_barrel_roll_each_side_has_the_name_and_the_shield_that_the_words_give_it():
    rolled = with_shield(
        "B1", Arc.PORT, 3, effects=(Effect(kind=EffectKind.INVERTED, label="rolled"),)
    )
    chart = compose(rolled, "B1").chart
    assert (chart.arc_names[RIGHT], chart.quadrants[RIGHT].points) == ("port", 3)
    assert "P3" in " ".join(rolled.ships["B1"].condition())


def test_a_nebula_halves_the_sensor_ring():
    fight = changed(FIGHT, "B1", design=VIEWER.design.but(sensor_range=20))
    charts = [compose(fight.but(terrain=t), "B1").chart for t in (None, Terrain(kind="nebula"))]
    assert [chart.ring_names[chart.sensor_ring] for chart in charts] == ["11–20", "6–10"]


def test_deflectors_and_ablative_armor_are_counted_in_each_quadrant():
    later = {"deflector": Deflector(value=8), "ablative_armor": Shields(forward=20)}
    design = VIEWER.design.but(shields=Shields(), **later)
    worn = {"deflectors": Shields.shared(32).but(forward=7), "ablative_armor": Shields(forward=12)}
    chart = compose(changed(FIGHT, "B1", design=design, **worn), "B1").chart
    assert [quadrant[1:3] for quadrant in chart.quadrants] == [(7, 12), *[(8, None)] * 3]
    assert [note.words for note in chart.conditions] == ["deflectors DV 8"]
