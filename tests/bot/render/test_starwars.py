from dataclasses import replace

import pytest

from bot.render import starwars
from bot.render.paint import template
from bot.render.picture import compose, draw
from rules.engine.state.battle import Question
from rules.engine.state.effects import Effect
from rules.engine.state.positions import FRONT, REAR, RIGHT
from rules.starwars.battle import HAZARD
from rules.starwars.design import Speed
from tests.support.scenes import FLEETS, battle, changed, ship

ASTEROID = Question(
    id=1,
    ship="B1",
    kind=HAZARD,
    wording="",
    answers=(),
    about={"name": "asteroid", "size": "large"},
)
FIGHT = battle(
    ship("starwars", "B1", "blue"),
    (ship("starwars", "B2", "blue"), 0, RIGHT, FRONT),
    (ship("starwars", "R1", "red"), 1, FRONT, REAR),
    (ship("starwars", "R2", "red"), 1, REAR, FRONT),
)


def test_links_hazards_speed_and_shields_show():
    variants = [
        FIGHT,
        FIGHT.but(questions=(ASTEROID,)),
        changed(FIGHT, "B1", quarry="R1"),
        changed(FIGHT, "R2", quarry="B1"),
        changed(FIGHT, "R2", quarry="B2"),
        changed(FIGHT, "B1", captor="R1"),
        changed(FIGHT, "B2", leader="B1"),
        changed(FIGHT, "B1", speed=Speed.ATTACK),
        changed(FIGHT, "B1", shields=29),
        changed(FIGHT, "R1", shields=29),
        changed(FIGHT, "R1", ion_dc=15),
        changed(FIGHT, "R1", out_of_control=True),
        changed(FIGHT, "R1", effects=(Effect(kind="shaken", label="shaken"),)),
        changed(FIGHT, "R1", eluded=("B1",)),
    ]
    assert len({draw(variant, "B1") for variant in variants}) == len(variants)


def test_a_veiled_ships_shields_are_not_printed():
    one, other = (changed(FIGHT, "B1", veiled=True, shields=points) for points in (28, 29))
    assert draw(one, "B1") == draw(other, "B1")


def test_the_viewer_s_own_states_are_spelled_out():
    notes = compose(changed(FIGHT, "B1", ion_dc=15, out_of_control=True), "B1").chart.conditions
    assert [note.words for note in notes] == ["ionized", "out of control"]


def test_an_ionized_ship_has_no_firing_zone():
    assert compose(FIGHT, "B1").chart.zones
    assert not compose(changed(FIGHT, "B1", ion_dc=15), "B1").chart.zones


@pytest.mark.parametrize(
    ("pursuer", "quarry", "on_line"),
    [("B1", "R1", ["R1"]), ("R2", "B1", ["R2"]), ("R1", "B1", []), ("R1", "B2", [])],
)
def test_only_its_quarry_ahead_and_its_pursuer_astern_are_on_the_line(pursuer, quarry, on_line):
    spots = compose(changed(FIGHT, pursuer, quarry=quarry), "B1").chart.dial.spots
    assert [spot.keys[0] for spot in spots if abs(spot.at.x) < spot.diameter / 2] == on_line


@pytest.mark.parametrize(
    ("pursuits", "names"),
    [
        ({}, {}),
        ({"R1": "B2"}, {}),
        ({"B1": "R1"}, {FRONT: "pursuing"}),
        ({"R2": "B1"}, {REAR: "pursuer"}),
        ({"B1": "R1", "R2": "B1"}, {FRONT: "pursuing", REAR: "pursuer"}),
    ],
)
def test_the_line_is_named_only_for_the_viewer_s_own_pursuits(pursuits, names):
    fight = FIGHT
    for pursuer, quarry in pursuits.items():
        fight = changed(fight, pursuer, quarry=quarry)
    assert compose(fight, "B1").chart.line_names == names


def test_a_wingman_shares_its_leader_s_pursuits():
    wing = changed(changed(FIGHT, "B2", leader="B1"), "B1", quarry="R1")
    assert {*compose(changed(wing, "R2", quarry="B1"), "B2").chart.line_names} == {FRONT, REAR}


@pytest.mark.parametrize("arc", [FRONT, REAR])
def test_no_crowd_leaves_the_line_without_its_name(arc):
    crowd = [(ship("starwars", f"R{n}", "red"), n % 5, arc, FRONT) for n in range(40)]
    scene = compose(battle(FIGHT.ships["B1"], *crowd), "B1")
    named = scene._replace(chart=replace(scene.chart, line_names={arc: "pursuer"}))
    assert template.paint(named, 0, {}) != template.paint(scene, 0, {})


def test_no_two_classes_share_a_silhouette_and_larger_ships_are_drawn_larger():
    ships = {key: ship("starwars", "B1", "blue", key) for key in FLEETS["starwars"]}
    kinds = {(starwars.figure(s).silhouette, s.design.ship_class) for s in ships.values()}
    assert len(kinds) == len(dict(kinds))
    growing = ("interceptor", "x-wing", "freighter", "corvette", "cruiser")
    bulks = [starwars.figure(ships[key]).bulk for key in growing]
    assert bulks == sorted(set(bulks))


def test_a_wing_is_drawn_the_same_whoever_entered_between_its_ships():
    def picture(*order):
        ships = {key: ship("starwars", key, "red", leader="R1" * (key == "R3")) for key in order}
        return draw(battle(FIGHT.ships["B1"], *((ships[k], 1, FRONT, REAR) for k in order)), "B1")

    assert picture("R1", "R2", "R3") == picture("R1", "R3", "R2")


def test_a_decided_fight_shows_the_round_that_decided_it():
    assert draw(FIGHT.but(round=4, decided_in=3), "B1") == draw(FIGHT.but(round=3), "B1")
