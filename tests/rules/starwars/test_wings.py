import pytest

from rules.engine.scenario import overrides
from rules.engine.state.views import Viewer
from tests.support.starwars import (
    LASER_55,
    fight,
    next_turn,
    place_hazard,
    position,
    range_of,
    refusal,
    totals,
    x_wing,
)


def wing(wingmen="CD", range="short", **options):
    table = fight(range, blue=f"A{wingmen}", **options)
    for callsign in wingmen:
        table.set(callsign, "wing", "A")
    return table


@pytest.mark.parametrize(("face", "leader"), [(5, "C"), (4, "")])
def test_joining_is_dc_10(face, leader):
    assert fight(blue="AC").act("A", "fly wing", [face])["A"].leader == leader


def test_a_joiner_takes_the_leaders_initiative_and_position():
    table = fight(blue="AC").place("C", "B", "long", "left", "rear").act("A", "fly wing", [5])
    assert table["A"].initiative == table["C"].initiative
    assert position(table) == ("long", "left", "rear")


def test_joining_needs_point_blank_and_the_same_speed():
    assert fight(blue="AC").allows("A", "fly wing", leader="C")
    assert not fight(blue="AC").place("A", "C", "short").allows("A", "fly wing", leader="C")
    assert "Match it" in refusal(
        fight(blue="AC").set("C", "speed", "attack"), "A", "fly wing", leader="C"
    )


@pytest.mark.parametrize("transport", "AC")
def test_only_starfighters_fly_in_wings(transport):
    table = fight(blue="AC", designs={transport: x_wing(ship_class="space-transport")})
    assert not table.allows("A", "fly wing", leader="C")


def test_a_wing_holds_six():
    table = fight(blue="GACDEFH")
    for callsign in "CDEFH":
        assert table.allows("G", "fly wing", leader="A")
        table.set(callsign, "wing", "A")
    assert not table.allows("G", "fly wing", leader="A")


def test_the_leaders_rolls_move_the_whole_wing():
    table = wing(range="medium").act("A", "fly turn", [5], direction="left")
    table.act("A", "fly close", [], target="B")
    assert {position(table, ship) for ship in "ACD"} == {("short", "right", "front")}
    next_turn(table).act("A", "fly speed", [], to="attack")
    assert {table[ship].speed for ship in "ACD"} == {"attack"}


def test_a_wing_is_no_faster_than_its_slowest_ship():
    table = wing(designs={"D": x_wing(max_speed="cruising")})
    assert [t.allows("A", "fly speed", to="attack") for t in (table, wing())] == [False, True]


def test_closing_on_a_wingman_closes_on_its_wing():
    table = wing().done().act("B", "fly close", [], target="D")
    assert {range_of(table, ship) for ship in "ACD"} == {"point-blank"}


def test_a_wing_fires_once_at_plus_1_for_each_wingman():
    table = wing().act("A", "fire", [2])
    assert totals(table) == [2 + 12 + 2]
    assert table.done().battle.due == ("B",)


def test_each_ship_of_a_wing_is_hit_separately():
    table = wing().done().act("B", "fire", [15, *LASER_55], target="C")
    assert [table[ship].hull for ship in "ACD"] == [120, 95, 120]


def test_a_wing_defends_together():
    table = wing().act("A", "defend", stance="all-out").done()
    assert table.act("B", "fire", [2], target="C").rolls[0].target == 26
    assert table.done()["C"].stance is None


def test_leaving_is_free_and_gives_back_the_ships_turn():
    table = wing().act("C", "fly leave", [])
    assert (table["C"].leader, table.done().battle.due) == ("", ("C",))


def test_leaving_after_the_wing_has_acted_gives_no_second_turn():
    table = wing().act("A", "fire", [2]).act("C", "fly leave", [])
    assert table.done().battle.due == ("B",)


@pytest.mark.parametrize(
    "lose_the_leader",
    [
        lambda table: table.set("A", "hull", 0),
        lambda table: table.act("A", "fly leave", []),
        lambda table: table.act("A", "fly reverse", [1, 1], mod=-1),
        lambda table: table.step(lambda play: overrides.remove(play, table["A"])),
    ],
    ids=["disabled", "leaves", "out of control", "removed"],
)
def test_a_survivor_takes_the_lead(lose_the_leader):
    table = lose_the_leader(wing())
    assert table.battle.report()["wings"] == [{"leader": "C", "wingmen": ["D"]}]


def test_a_wingman_placed_apart_from_any_of_its_wing_is_out_of_it():
    table = wing().place("C", "D", "long")
    assert (table["C"].leader, table["D"].leader, range_of(table, "A", "C")) == ("", "A", "long")


def test_the_leader_can_shake_off_a_wingmans_pursuer():
    table = wing("C").set("B", "pursuit", "C")
    assert position(table) == ("short", "rear", "front")
    assert table.act("A", "fly break", [20, 1])["B"].quarry == ""


def pursued_far_from_its_leader():
    return fight("point-blank", blue="AC").place("C", "B", "sensor").set("B", "pursuit", "A")


def test_a_pursued_ship_cannot_join():
    assert "/fly break" in refusal(pursued_far_from_its_leader(), "A", "fly wing", leader="C")


def test_a_hidden_pursuer_neither_drags_the_leader_nor_is_named():
    table = pursued_far_from_its_leader().set("B", "hidden", "yes").act("A", "fly wing", [5])
    assert (table["A"].leader, range_of(table, "C", "B")) == ("C", "sensor")
    assert "B" not in table.told(Viewer.of_ship(table["A"]))


def test_the_gm_putting_a_pursued_ship_in_a_wing_does_not_drag_the_leader():
    assert range_of(pursued_far_from_its_leader().set("A", "wing", "C"), "C", "B") == "sensor"


def test_a_joiner_is_told_of_the_ranges_that_jump():
    table = fight(blue="AC", red="BD").place("C", "B", "long").act("A", "fly wing", [5])
    assert "A takes the wing's ranges: B short → long." in table.told()


@pytest.mark.parametrize(("shots", "stance"), [(0, "all-out"), (1, None)])
def test_a_joiner_gets_the_leaders_stance_only_if_it_has_not_fired(shots, stance):
    table = fight(blue="CA").act("C", "defend", stance="all-out").done()
    for _ in range(shots):
        table.act("A", "fire", [2])
    assert table.act("A", "fly wing", [5])["A"].stance == stance


def fired_and_joined():
    return fight(blue="AC").act("A", "fire", [2]).act("A", "fly wing", [5])


def test_a_ship_that_fired_and_joined_shares_no_stance_until_the_next_round():
    table = fired_and_joined().act("C", "defend", stance="all-out")
    assert table["A"].stance is None
    assert next_turn(table, "C").act("C", "defend", stance="all-out")["A"].stance == "all-out"


def test_a_ship_that_fired_and_joined_adds_nothing_to_the_shot_until_the_next_round():
    table = fired_and_joined().act("C", "fire", [2])
    assert totals(table) == [2 + 12]
    next_turn(table, "C").act("C", "fly speed", [], to="attack")
    assert totals(table.act("C", "fire", [2])) == [2 + 12 - 2 + 1]


def test_a_wingman_answers_a_hazard_by_the_end_of_its_leaders_turn():
    assert "C avoids" in place_hazard(wing(), "C").done(dice=[20]).told()
