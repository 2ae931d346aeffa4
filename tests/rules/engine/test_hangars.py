"""Carriers and hangars, which are the same in both rule sets."""

import pytest

from rules.engine.actions import hangars
from rules.engine.errors import Illegal
from rules.engine.scenario import entries, overrides, writing
from rules.engine.state.ship import Status
from rules.engine.state.views import Viewer, view, witnessed
from rules.forecast.fights import fights
from rules.registry import RULE_SETS
from tests.support.bench import Bench

SHIPS = {"starwars": ("freighter", "x-wing"), "starfinder": ("freighter", "skiff")}


@pytest.fixture(params=RULE_SETS)
def bench(request):
    """D1 is docked aboard C1, and E1 is their enemy."""
    big, small = SHIPS[request.param]
    bench = Bench(RULE_SETS[request.param])
    bench.add(small, "E1", "blue").add(big, "C1", "red").add(small, "D1", "red")
    bench.place("C1", "E1", bench.rules.ranges[2], bench.rules.arcs[1], bench.rules.arcs[2])
    return bench.set("D1", "carrier", "C1")


def fly(bench, callsign, action):
    return bench.act(callsign, f"{bench.rules.flying_command} {action}")


def turns(bench, count):
    taken = []
    for _ in range(count):
        taken.append((bench.battle.round, *bench.battle.due))
        bench.done()
    return taken


def test_a_docked_ship_has_no_turn_and_no_position_and_cannot_be_attacked(bench):
    bench.begin("E1")
    assert not bench.rules.has_position(bench["E1"], bench["D1"])
    with pytest.raises(Illegal, match="docked aboard C1"):
        bench.act("E1", "fire", target="D1")
    with pytest.raises(Illegal, match="docked"):
        bench.place("D1", "E1", bench.rules.ranges[0])
    assert turns(bench, 3) == [(1, "E1"), (1, "C1"), (2, "E1")]


def test_it_takes_its_carriers_place_and_acts_from_the_next_round(bench):
    fly(bench.begin("E1"), "D1", "launch")
    between = bench.battle.positions.between
    assert between("D1", "E1") == between("C1", "E1")
    assert bench.rules.within_reach(bench.battle, bench["D1"], bench["C1"])
    assert turns(bench, 5) == [(1, "E1"), (1, "C1"), (2, "E1"), (2, "C1"), (2, "D1")]


def test_docking_takes_an_action_and_it_cannot_launch_again_in_that_round(bench):
    fly(bench.set("D1", "carrier", "none").begin("D1"), "D1", "dock")
    assert (bench["D1"].carrier, bench.battle.due) == ("C1", ("E1",))
    assert bench["D1"].moves_made[-1].cost
    with pytest.raises(Illegal, match="docked in this round"):
        fly(bench, "D1", "launch")


@pytest.mark.parametrize("quarry", ["C1", "D1"])
def test_nobody_docks_while_either_ship_is_under_pursuit(bench, quarry):
    bench.set("D1", "carrier", "none").begin("D1")
    bench.set("E1", "pursuit" if "pursuit" in bench.rules.stats else "chase", quarry)
    with pytest.raises(Illegal, match=f"{quarry} is under pursuit"):
        fly(bench, "D1", "dock")


@pytest.mark.parametrize("bench", ["starwars"], indirect=True)
def test_in_star_wars_a_ship_docks_at_point_blank(bench):
    bench.set("D1", "carrier", "none").place("D1", "C1", "short").begin("D1")
    with pytest.raises(Illegal, match="too far"):
        fly(bench, "D1", "dock")


@pytest.mark.parametrize("fate", [fate for fate in Status if fate is not Status.ACTIVE])
def test_it_shares_its_carriers_escape_or_end(bench, fate):
    bench.begin().set("C1", "status", fate)
    assert (bench["D1"].status, bench.battle.winner) == (fate, "blue")


def test_no_carrier_goes_inside_another(bench):
    bench.add(bench["C1"].design, "C2", "red")
    for ship, carrier in (("C1", "C2"), ("C2", "D1"), ("C2", "C2")):
        with pytest.raises(Illegal):
            bench.set(ship, "carrier", carrier)


def test_a_removed_carrier_leaves_its_ships_where_it_was(bench):
    at = bench.battle.positions.between("C1", "E1")
    bench.step(lambda play: overrides.remove(play, bench["C1"]))
    assert bench.battle.positions.between("D1", "E1") == at


def test_a_hidden_carrier_hides_its_hangar_until_something_launches(bench):
    bench.add(bench["E1"].design, "R1", "red").set("C1", "hidden", "yes").begin()
    assert set(view(bench.battle, Viewer.public(bench.battle)).ships) == {"E1", "R1"}
    with pytest.raises(Illegal):
        bench.act("D1", "fire", target="E1")
    with pytest.raises(Illegal):
        bench.step(lambda play: overrides.reveal(play, bench["D1"], numbers=False))
    bench.step(lambda play: overrides.reveal(play, bench["C1"], numbers=False))
    assert bench["D1"].hidden
    bench.step(lambda play: hangars.launch(bench.rules, play, bench["D1"]))
    assert not bench["D1"].hidden
    assert any(e.headline for e in witnessed(bench.events, Viewer.public(bench.battle)))


def test_docking_a_hidden_ship_changes_nothing_that_players_see(bench):
    bench.add(bench["C1"].design, "C2", "red").add(bench["D1"].design, "Z1", "red", hidden=True)
    public = Viewer.public(bench.battle)
    before = view(bench.battle, public)
    assert view(bench.set("Z1", "carrier", "C2").battle, public) == before
    assert not witnessed(bench.events, public)


def test_a_player_in_a_hidden_carriers_hangar_knows_of_it(bench):
    bench.board("D1", 7).set("C1", "hidden", "yes")
    assert view(bench.battle, Viewer.of_player(bench.battle, 7)).ships["D1"].carrier == "C1"


def test_a_docked_player_is_asked_each_round_whether_to_launch(bench):
    [question] = bench.board("D1", 7).begin().battle.questions
    assert (question.ship, question.answers[0].label) == ("D1", "Launch")
    assert not fly(bench, "D1", "launch").battle.questions


def test_only_automatic_ships_launch_unasked(bench):
    bench.add(bench["D1"].design, "D2", "red").set("D2", "carrier", "C1")
    bench.set("D2", "control", "automatic").begin()
    assert (bench["D1"].carrier, bench["D2"].carrier) == ("C1", "")


def test_the_hangars_empty_when_no_ship_is_left_to_take_a_turn(bench):
    bench.add(bench["D1"].design, "D2", "blue").set("D2", "carrier", "E1")
    bench.step(lambda play: [play.change(bench[key], is_object=True) for key in ("C1", "E1")])
    assert bench.step(lambda play: play.update(round=1)).battle.due[0] in ("D1", "D2")


def when(bench, when, then, ship):
    entry = entries.TriggerEntry(when=when, then=then, ship=ship)
    return bench.step(lambda play: writing.add_trigger(play, entry))


def test_a_ship_that_a_trigger_is_to_launch_waits_for_it(bench):
    when(bench.set("D1", "control", "automatic"), "every 2 rounds", "launch", "C1").begin("E1")
    assert turns(bench, 7)[2:] == [(2, "E1"), (2, "C1"), (3, "E1"), (3, "C1"), (3, "D1")]


def test_a_trigger_reveals_nothing_aboard_a_hidden_carrier(bench):
    bench.add(bench["E1"].design, "R1", "red").set("C1", "hidden", "yes")
    when(bench, "round 1", "reveal", "D1").begin()
    assert "D1" not in bench.told(Viewer.public(bench.battle))


def test_a_forecast_launches_what_is_docked(bench):
    fight = next(fights(bench.battle, "seed"))
    assert fight.actions[f"{bench.rules.flying_command} launch"] == 1
