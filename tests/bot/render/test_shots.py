"""A picture draws each shot that a step tells of, as the weapon that made it."""

from math import dist

import pytest

from bot.render.layout.geometry import CENTRE, Point, Spot, along, length_of
from bot.render.paint.gunfire import flight
from bot.render.paint.marks import course
from bot.render.picture import compose
from bot.render.scene import Shot
from rules.engine.state.events import Means
from rules.starfinder.ruleset import STARFINDER
from rules.starwars.ruleset import STAR_WARS
from tests.support.bench import Bench
from tests.support.scenes import told

SURE, HOPELESS = 60, -60


def facing(rules, design, distance, *foes):
    bench = Bench(rules).add(design, "B1", "blue")
    for number, foe in enumerate(foes, 1):
        bench.add(foe, f"R{number}", "red").place("B1", f"R{number}", distance, rules.arcs[0])
    return bench.begin("B1")


def drawn(bench):
    shots = compose(bench.battle, "B1", told(bench.battle, *bench.events)).shots
    return [(shot.target, shot.hit, shot.means) for shot in shots]


@pytest.mark.parametrize(
    ("rules", "design", "distance", "foe", "weapon", "means"),
    [
        (STAR_WARS, "x-wing", "point-blank", "cruiser", "laser", Means.BEAM),
        (STAR_WARS, "x-wing", "point-blank", "cruiser", "proton", Means.MISSILE),
        (STAR_WARS, "cruiser", "short", "x-wing", "tractor", Means.TRACTOR),
        (STARFINDER, "explorer", 4, "raider", "missile", Means.MISSILE),
    ],
)
@pytest.mark.parametrize("mod", [SURE, HOPELESS])
def test_a_shot_is_drawn_as_its_weapon(rules, design, distance, foe, weapon, means, mod):
    bench = facing(rules, design, distance, foe).act("B1", "fire", weapon=weapon, mod=mod)
    assert drawn(bench) == [("R1", mod == SURE, means)]


@pytest.mark.parametrize(
    ("rules", "design", "distance", "foe", "weapon"),
    [
        (STAR_WARS, "x-wing", "short", "cruiser", "laser"),
        (STARFINDER, "explorer", 4, "cruiser", "particle"),
    ],
)
@pytest.mark.parametrize("standing", [False, True])
def test_a_hit_flares_on_a_shield_that_held(rules, design, distance, foe, weapon, standing):
    bench = facing(rules, design, distance, foe)
    if not standing:
        bench.set("R1", "shields", 0)
    bench.act("B1", "fire", weapon=weapon, mod=SURE)
    steps = told(bench.battle, *bench.events)
    # What befalls the shields afterwards changes nothing.
    [shot] = compose(bench.set("R1", "shields", 0 if standing else 5).battle, "B1", steps).shots
    assert shot.shielded is standing


def test_a_volley_s_miss_is_drawn_beside_its_hit():
    bench = facing(STARFINDER, "explorer", 4, "raider", "raider").set("R2", "tl", 90)
    gun = next(key for key, gun in bench["B1"].guns.items() if not gun.weapon.tracking)
    aims = {"target": "R1", "weapon": gun, "second": "missile", "second_target": "R2"}
    bench.act("B1", "fire", mode="fire-at-will", mod=30, **aims)
    assert drawn(bench) == [("R1", True, Means.BEAM), ("R2", False, Means.MISSILE)]


@pytest.mark.parametrize("hit", [True, False])
@pytest.mark.parametrize("bearing", range(30, 360, 30))
def test_a_shot_between_two_other_ships_never_touches_the_viewer(bearing, hit):
    hub = Spot(CENTRE, 160, ("B1",))
    one, other = Spot(Point(0, -300), 72, ("R1",)), Spot(Point.polar(200, bearing), 72, ("B2",))
    path = flight(Shot("R1", "B2", hit, 1), one, other, 0, hub)
    assert min(along(path, n).radius for n in range(int(length_of(path)))) > hub.diameter / 2
    assert dist(path[0], one.at) < one.diameter / 2
    assert (dist(path[-1], other.at) <= other.diameter / 2 + 1) is hit


@pytest.mark.parametrize("radius", [120, 300])
@pytest.mark.parametrize("bearing", range(45, 360, 45))
def test_a_link_between_two_other_ships_never_touches_the_viewer(bearing, radius):
    hub = Spot(CENTRE, 160, ("B1",))
    one, other = Spot(Point(0, -120), 72, ("R1",)), Spot(Point.polar(radius, bearing), 72, ("B2",))
    path = course(one, other, hub)
    assert min(along(path, n).radius for n in range(int(length_of(path)))) > hub.diameter / 2
    assert (dist(path[0], one.at), dist(path[-1], other.at)) == pytest.approx((36, 36))
