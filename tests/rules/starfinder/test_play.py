"""Whole battles: random play, the autopilot and the scenarios."""

import pytest

from rules.engine import autopilot
from rules.engine.moves.perform import perform
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.ship import Status, Tactic
from rules.engine.state.views import Viewer, view
from rules.engine.turns import initiative
from tests.support.bench import Bench
from tests.support.effort import seeds
from tests.support.starfinder import STARFINDER, duel, gun, ship

FLEET = list(STARFINDER.fleet())


def assert_sound(bench):
    battle, public = bench.battle, Viewer.public(bench.battle)
    assert type(battle).model_validate_json(battle.model_dump_json(exclude_defaults=True)) == battle
    for craft in battle.ships.values():
        assert 0 <= craft.speed <= craft.top_speed
        assert craft.hull <= craft.max_hull
        assert craft.shields.total <= craft.design.shields.total
        assert (craft.hull <= 0) == (craft.status in (Status.DISABLED, Status.DESTROYED))
        assert all((craft.shots_left(gun.key) or 0) >= 0 for gun in craft.guns.values())
        assert craft.tally.nodes <= craft.design.computer_nodes
        assert craft.callsign in battle.due or not craft.course
        assert all(battle.range(craft, other) >= 1 for other in battle.opponents(craft))
        if craft.hidden:
            assert craft.callsign not in bench.told(public) + view(battle, public).model_dump_json()


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_invariants(seed):
    bench = Bench(STARFINDER, seed=str(seed))
    for number, side in enumerate(("blue", "red", "green", "blue", "red")):
        design = bench.random.choice(FLEET)
        bench.add(design, f"Q{number}", side, hidden=number == 4, range="6")
    bench.step(initiative.close)
    for _ in range(100):
        if not bench.battle.decided:
            assert_sound(bench.random_step())


@pytest.mark.parametrize("design", FLEET)
def test_every_action_has_one_headline(design):
    bench = duel(design, design, showing="port", distance=5).set("A", "sensors", "glitching")
    for choice in bench.legal("A"):
        play = RuledPlay(STARFINDER, bench.battle, bench.roller)
        perform(play, choice.request(EVERY_PART))
        assert sum(event.headline for event in play.events) == 1, choice.label


def mirror(design, seed="seed"):
    return Bench(STARFINDER, seed).add(design, "A", "blue").add(design, "Z", "red").begin("Z")


def test_attack_beats_random_play_nine_times_in_ten():
    duels = [mirror(design, f"{design} {number}") for design in FLEET for number in seeds(2, 10)]
    for bench in duels:
        while not bench.battle.decided and bench.battle.round <= 60:
            bench.autopilot() if bench.battle.due == ("A",) else bench.random_step()
    assert sum(bench.battle.winner == "blue" for bench in duels) >= 0.9 * len(duels)


@pytest.mark.parametrize("design", FLEET)
def test_autopilot_duels_end(design):
    bench = mirror(design)
    while not bench.battle.decided:
        assert bench.autopilot().battle.round <= 30


def test_the_autopilot_turns_to_bring_its_guns_to_bear():
    table = duel(ship(gun(mount="port"), tier="1/2"), ship(ac=1), distance=5)
    while not table["A"].damage_dealt:
        assert table.autopilot().done().battle.round < 9
    assert table.showing() == "port"


def test_a_faster_ship_that_flees_escapes():
    table = duel("explorer", ship(speed=6, sensor_range=10), distance=25).set("A", "tactic", "flee")
    while not table.battle.decided:
        assert table.autopilot().battle.round < 30
    assert table["A"].status == "escaped"


def test_a_cautious_ship_spends_nothing_for_good():
    table = duel("destroyer", "destroyer").autopilot(Tactic.CAUTIOUS)
    assert table["A"].tally.fired
    assert table["A"].shots_spent == table["A"].resolve_spent == {}


@pytest.mark.parametrize(("tactic", "mark"), [("attack", "Z"), ("pursue", "Y"), ("escort", "X")])
def test_each_tactic_picks_its_own_mark(tactic, mark):
    table = duel("explorer", distance=2).add(ship(), "B", "blue")
    table.add(ship(), "Y", "red", range="25").set("Y", "hull", 20)
    table.add(ship(), "X", "red", range="5").place("B", "X", 1).place("B", "Z", 9)
    assert table.autopilot(Tactic(tactic)).shot.targets[0].callsign == mark


@pytest.mark.parametrize("name", ["contact", "chase", "convoy", "dogfight"])
def test_a_scenario_can_be_played(name):
    bench = Bench(STARFINDER).step(scenarios(STARFINDER)[name].lay_out).step(initiative.close)
    assert {s.side for s in bench.battle.ships.values() if s.joinable} == {"blue"}
    assert bool(bench.battle.chases) == (name == "chase")
    while bench.battle.round < 3:
        assert_sound(bench.autopilot())


def test_a_turn_can_be_proposed_for_a_ship_in_an_unscanned_opponents_beam():
    table = duel(ship(gun(properties=["tractor-beam"]))).act("A", "fire", [12, 1]).done()
    plan = autopilot.propose(STARFINDER, table.battle, table["Z"], EVERY_PART)
    assert "helm break-free" in [choice.action.command for choice in plan]


def test_calling_a_chase_does_not_silence_guns_that_are_in_range():
    table = duel("raider", "raider", distance=2).act("A", "helm flee").done().autopilot()
    assert table["Z"].tally.fired
