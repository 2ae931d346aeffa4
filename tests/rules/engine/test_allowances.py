"""The largest battles stay playable, on a counted amount of work."""

from functools import cache

import pytest

from rules.engine import autopilot
from rules.engine.moves.legal import conceivable, first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.search import MOST_TRIES
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.ship import Tactic
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.largest import VARIANTS, muster_largest
from tests.support.starfinder import duel, gun, ship
from tests.support.starwars import fight


@cache
def _battle(key):
    table = Bench(RULE_SETS[key])
    return table.step(lambda play: muster_largest(play, VARIANTS[key][0], [], "A0")).battle


def largest(key):
    table = Bench(RULE_SETS[key])
    table.battle = _battle(key)
    return table


@pytest.mark.parametrize(("key", "nearer"), [("starwars", "point blank"), ("starfinder", 1)])
def test_a_menu_keeps_the_nearest_targets_and_the_rest_can_be_typed_or_planned(key, nearer):
    table = largest(key).place("A0", "Y40", nearer)
    shots = [choice for choice in table.legal("A0") if choice.action.command == "fire"]
    listed = {choice["target"] for choice in shots}
    assert "Y40" in listed
    assert "Y57" not in listed
    assert len(shots) <= MOST_TRIES // 20
    arguments = table.rules.actions["fire"], table.battle, table["A0"], EVERY_PART
    assert isinstance(first_legal(*arguments, {"target": "Y57"}), LegalMove)
    plans = conceivable(table.rules, *arguments[1:])
    assert any(choice.code.startswith("fire|Y57") for choice in plans)


def test_a_turn_that_outlasts_the_allowance_is_taken_up_in_the_next_step():
    whole, piecemeal, steps = duel().autopilot(), duel(), 0
    while piecemeal.battle.due == ("A",):
        piecemeal.step(lambda play: autopilot.fly(play, piecemeal["A"], EVERY_PART, allowance=1))
        steps += 1
    assert steps == len(whole["A"].moves_made) + 1
    assert piecemeal.battle == whole.battle


def test_an_ordinary_turn_is_far_within_it():
    table = fight()

    def change(play):
        autopilot.fly(play, table["A"], EVERY_PART)
        assert not autopilot.is_spent(play, autopilot.STEP_ALLOWANCE // 100)

    assert table.step(change).battle.due == ("B",)


def test_a_broadside_of_arrays_stops_at_sixty_checks_and_leaves_the_rest_ready():
    table = largest("starfinder").act("A0", "fire", target="Y0", weapon="gun-0", mode="broadside")
    assert table["A0"].tally.fired == ("gun-0",)
    assert sum(roll.target_name == "AC" for roll in table.rolls) == 58


def test_pulses_on_one_system_do_not_pile_up_past_wrecked():
    pulses = [gun(f"Pulse {n}", damage="special", properties=["emp"]) for n in range(4)]
    table = duel(ship(*pulses, gunners=4), ship(shield=0))
    for number, rounds in enumerate((2, 1, 4, 3)):
        table.act("A", "fire", [15, 11, rounds], weapon=f"pulse-{number}")
    assert sorted(effect.turns for effect in table["Z"].effects) == [2, 3, 4]


def test_nothing_is_launched_into_a_sky_full_of_missiles():
    table = duel(ship(gun(tracking=True, speed=1))).act("A", "fire", [20]).next_round([20])
    table.battle = table.battle.but(missiles=table.battle.missiles * 120)
    table.refuses("120 missiles are in flight", "A", "fire")


def test_one_blow_causes_at_most_twelve_criticals():
    table = duel(z=ship(shield=0, ct=1, hp=999)).act("A", "fire", mod=50)
    assert 999 - table["Z"].hull > 13
    assert table.told().count("Critical:") == 12


def _flown_on(allowance, table):
    """A's turn, after those of whatever lurks. Returns its moves, and whether the step is spent."""
    found = []

    def change(play):
        for lurker in (each for each in table.battle.ships.values() if each.hidden):
            autopilot.fly(play, lurker, EVERY_PART, Tactic.CAUTIOUS)
        moves = autopilot.fly(play, table["A"], EVERY_PART, allowance=allowance)
        found.extend([len(moves), autopilot.is_spent(play, allowance)])

    table.step(change)
    return found


@pytest.mark.parametrize("allowance", range(5, 50, 5))
def test_where_the_autopilot_stops_tells_nothing_of_hidden_ships(allowance):
    watched = duel()
    for callsign in "HIJ":
        watched.add(ship(*(gun(f"Gun {n}") for n in range(24))), callsign, "red", hidden=True)
    assert _flown_on(allowance, watched) == _flown_on(allowance, duel())


def test_a_lurking_ship_keeps_its_turn_when_the_open_allowance_is_spent():
    table = duel().add(ship(), "H", "red", hidden=True)

    def change(play):
        autopilot.fly(play, table["A"], EVERY_PART, allowance=10)
        assert autopilot.is_spent(play, 10)
        assert autopilot.fly(play, table["H"], EVERY_PART, allowance=10)

    table.step(change)
