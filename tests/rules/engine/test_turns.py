import pytest

from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.scenario import overrides
from rules.engine.state.battle import MAX_SHIPS, Order
from rules.engine.state.names import match
from rules.engine.turns import initiative
from rules.registry import RULE_SETS
from tests.support.bench import Bench


def four(order=Order.SHIP, **r1):
    bench = Bench(RULE_SETS["starwars"], order=order)
    bench.add("x-wing", "B1", "blue").add("x-wing", "B2", "blue").add("x-wing", "B3", "blue")
    return bench.add("x-wing", "R1", "red", **r1)


def turns_of_a_round(bench):
    turns = []
    while bench.battle.round == 1:
        turns.append(bench.battle.due)
        for callsign in reversed(bench.battle.due):
            bench.done(callsign)
    return turns


@pytest.mark.parametrize(
    ("order", "turns"),
    [
        (Order.SHIP, [("B1",), ("B2",), ("R1",), ("B3",)]),
        (Order.BLOCK, [("B1", "B2"), ("R1",), ("B3",)]),
        (Order.SIDE, [("B1", "B2", "B3"), ("R1",)]),
    ],
)
def test_who_is_due_together(order, turns):
    assert turns_of_a_round(four(order).begin("B1", "B2", "R1", "B3")) == turns


def test_a_hidden_ship_splits_no_block():
    bench = four(Order.BLOCK, hidden=True).begin("B1", "R1", "B2", "B3")
    assert turns_of_a_round(bench) == [("B1", "B2", "B3")]


def test_an_initiative_tie_goes_to_the_higher_modifier():
    bench = Bench(RULE_SETS["starwars"]).add("cruiser", "C1", "red").add("x-wing", "B1", "blue")
    bench.set("C1", "initiative", 12).set("B1", "initiative", 12).step(initiative.close, dice=[])
    assert bench.battle.due == ("B1",)


def test_removing_the_ship_that_is_due_passes_the_turn_on():
    bench = four().begin("B1", "R1")
    bench.step(lambda play: overrides.remove(play, bench["B1"]))
    assert bench.battle.due == ("R1",) and bench.battle.positions.ships == ("B2", "B3", "R1")


def test_one_side_left_is_said_once_and_unsaid_by_reinforcements():
    bench = four().begin().set("R1", "status", "captured")
    assert "Victory" in bench.told() and bench.battle.decided
    assert "One side" not in bench.done().told()
    assert not bench.add("x-wing", "R2", "red").battle.decided


def test_callsigns_are_numbered_past_those_that_are_taken():
    bench = four().add("x-wing", "", "red", count=2).add("x-wing", "", "red", hidden=True)
    bench.add("x-wing", "tf9", "red", count=2)
    assert list(bench.battle.ships)[4:] == ["R2", "R3", "Z1", "TF9", "T10"]
    with pytest.raises(Malformed, match="1 to 3 letters"):
        bench.add("x-wing", "Red5", "red")
    with pytest.raises(Illegal, match="at most 60"):
        bench.add("x-wing", "", "red", count=MAX_SHIPS)


def test_a_whole_name_beats_a_longer_one_and_a_shared_beginning_asks():
    labels = {"T1": "T1 Hawk", "T10": "T10 Hawk Two"}
    assert [match(typed, labels, "ship") for typed in ("t1", "HAWK", "two")] == ["T1", "T1", "T10"]
    with pytest.raises(Ambiguous) as asked:
        match("ha", labels, "ship")
    assert asked.value.options == tuple(labels.items())


def test_a_range_that_has_no_enemy_to_apply_to_is_told_and_holds_for_the_first():
    bench = Bench(RULE_SETS["starwars"])
    assert "short" in bench.add("x-wing", "B1", "blue", range="short").told()
    battle = bench.add("cruiser", "C1", "red").battle
    assert battle.positions.range("B1", "C1") == bench.rules.read_range("short")


def test_a_squad_s_hidden_ship_rolls_its_own_initiative():
    """Or the open roll would have been its roll too, and a secret one would settle the others."""
    bench = Bench(RULE_SETS["starwars"]).add("fighter", "T1", "red", count=3)
    bench.battle = bench.battle.but(ships=bench.battle.ships | {"T3": bench["T3"].but(hidden=True)})
    bench.step(lambda play: initiative.roll(play, bench["T1"]))
    assert [ship.initiative for ship in bench.battle.ships.values()] == [
        bench["T1"].initiative
    ] * 2 + [None]
