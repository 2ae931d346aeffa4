import random

import pytest

from rules.engine import autopilot
from rules.engine.actions.action import Section
from rules.engine.autopilot import propose, suggest
from rules.engine.scenario import writing
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.entries import ObjectiveEntry
from rules.engine.state.crew import EVERY_PART, MoveMade
from rules.engine.state.ship import Tactic
from rules.engine.state.terrain import Terrain
from rules.engine.turns import initiative
from rules.starwars.autopilot import craft, duel
from rules.starwars.ruleset import STAR_WARS
from tests.support.bench import Bench
from tests.support.starwars import armed_with, fight, place_hazard


def suggested(table, tactic=Tactic.ATTACK):
    return suggest(STAR_WARS, table.battle, table["A"], EVERY_PART, tactic).code


def plan(table, tactic="attack"):
    table.set("A", "tactic", tactic)
    moves = propose(STAR_WARS, table.battle, table["A"], EVERY_PART)
    return [move.code for move in moves if move.member.seat != "astromech"]


def play_out(table, *, at_random=""):
    table.step(initiative.close)
    while not table.battle.decided and table.battle.round <= 30:
        if table.battle.due[0] == at_random:
            table.random_step()
        else:
            table.autopilot()
    return table


def mirror(seed):
    return Bench(STAR_WARS, str(seed)).add("x-wing", "A", "blue").add("x-wing", "B", "red")


def test_attack_closes_and_fires():
    assert plan(fight("medium")) == ["fly close|B", "fire|B|laser"]


@pytest.mark.parametrize(
    ("arc", "turn"),
    [("left", "fly turn|left"), ("right", "fly turn|right"), ("rear", "fly reverse")],
)
def test_attack_turns_to_bring_its_guns_to_bear(arc, turn):
    assert plan(fight().place("A", "B", arc=arc)) == [turn, "fire|B|laser"]


def test_a_broadside_is_turned_toward_the_enemy():
    assert plan(fight(designs={"A": armed_with({"arcs": ["left"]})}))[0] == "fly turn|right"


def test_attack_gets_on_the_tail_and_uses_its_heaviest_weapon():
    assert plan(fight("point-blank")) == ["fly pursue|B", "fire|B|proton"]


def test_attack_finishes_off_the_weakest():
    assert "fire|C|laser" in plan(fight(red="BC").set("C", "hull", 5))


def test_a_pursued_ship_changes_speed_and_breaks():
    speed, shake, *_ = plan(fight().set("B", "pursuit", "A"))
    assert (speed.split("|")[0], shake) == ("fly speed", "fly break")


@pytest.mark.parametrize("tactic", ["attack", "flee"])
def test_a_pilot_is_told_to_fly_and_a_gunner_to_fire(tactic):
    table = fight().board("A", 1, "pilot").board("A", 2, "gunner").set("A", "tactic", tactic)
    pilot, gunner = (propose(STAR_WARS, table.battle, table["A"], part) for part in (1, 2))
    assert Section.MANEUVERS in {move.action.menu for move in pilot}
    assert "fire|B|laser" not in [move.code for move in pilot]
    assert [move.code for move in gunner] == ["fire|B|laser"]


def test_a_captor_closes_on_its_captive_and_fires_only_what_leaves_it_whole():
    captor = armed_with({}, {"name": "Ion cannon", "kind": "ion"}, ship_class="capital")
    table = fight(designs={"A": captor}).set("B", "tractor", "A")
    assert plan(table) == ["fly close|B", "fire|B|ion"]


def test_the_blockades_beam_can_be_escaped_on_a_good_roll():
    table = Bench(STAR_WARS).step(scenarios(STAR_WARS)["blockade"].lay_out).begin("G1", "F1")
    table.place("G1", "F1", "short", "front")
    assert table.act("G1", "fire", [19], weapon="tractor", target="F1")["F1"].captor == "G1"
    assert table.done().act("F1", "fly tractor", [16])["F1"].captor == ""


@pytest.mark.parametrize("tactic", ["pursue", "dogfighter"])
def test_a_dogfighter_closes_matches_speed_and_gets_on_the_tail(tactic):
    assert "fly close|B" in plan(fight(), tactic)
    table = fight("point-blank", designs={"A": "fighter"}).set("B", "speed", "attack")
    assert "fly speed|attack" in plan(table, tactic)
    assert plan(table.set("A", "speed", "attack"), tactic)[0] == "fly pursue|B"


def test_a_skirmisher_hits_and_runs():
    assert plan(fight(), "skirmisher") == ["fire|B|laser", "fly open|B"]


def test_a_bomber_passes_an_easy_kill_for_the_largest_ship():
    table = fight(red="BC", designs={"C": "corvette"}).set("B", "hull", 5).set("B", "shields", 0)
    assert plan(table, "bomber") == ["fly close|C", "fire|C|proton"]
    assert "fire|B|laser" in plan(table)


def test_an_ace_takes_no_prisoners():
    table = fight(designs={"A": armed_with({}, ship_class="capital")}).set("B", "tractor", "A")
    assert "fire|B|laser" in plan(table, "ace")


@pytest.mark.parametrize("tactic", ["escort", "wingman"])
def test_a_guard_goes_for_whoever_pursues_its_ward(tactic):
    table = fight(blue="AW", red="BC").set("B", "hull", 90).set("C", "pursuit", "W")
    assert any(step.startswith("fire|C") for step in plan(table, tactic))
    assert any(step.startswith("fire|B") for step in plan(table, "skirmisher"))


def test_an_escort_with_nothing_to_shoot_returns_to_its_ward():
    table = fight("long", blue="AW").place("A", "W", "long")
    assert "fly close|W" in plan(table, "escort")


def test_flee_plots_a_jump_opens_from_everyone_and_jumps_when_it_can():
    table = fight(red="BC")
    assert suggested(table, Tactic.FLEE) == "station plot"
    assert "fly open|all" in plan(table, "flee")
    assert suggested(table.set("A", "jump", 3), Tactic.FLEE) == "fly jump"


@pytest.mark.parametrize("seat", ["pilot", "engineer"])
def test_a_crew_that_must_escape_is_told_to_plot_the_jump(seat):
    table = Bench(STAR_WARS).step(scenarios(STAR_WARS)["blockade"].lay_out)
    table.board("F1", 1, seat).begin("F1")
    assert suggest(STAR_WARS, table.battle, table["F1"], 1).action.command != "station plot"
    table.set("T1", "status", "destroyed")
    assert suggest(STAR_WARS, table.battle, table["F1"], 1).action.command == "station plot"


def test_an_astromech_locks_on_only_for_a_turn_that_fires():
    table = fight(designs={"A": "x-wing"}).add("fighter", "D", "neutral", range="sensor")
    assert suggested(table) == "station target|B"
    table.step(lambda play: writing.add_objective(play, ObjectiveEntry(kind="reach", ship="D")))
    assert suggested(table) == "fly close|D"


def test_cautious_defends_spares_its_torpedoes_and_runs_when_hurt():
    steps = plan(fight("point-blank"), "cautious")
    assert {"defend|defensive", "fire|B|laser"} <= set(steps)
    assert "fly open|all" in plan(fight().set("A", "hull", 60), "cautious")


@pytest.mark.parametrize("tactic", Tactic)
@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        (place_hazard, "fly avoid"),
        (lambda table: table.set("A", "out-of-control", "yes"), "fly recover"),
        (lambda table: table.set("A", "tractor", "B"), "fly tractor"),
        (lambda table: table.set("A", "ion", 10), "crew repair"),
    ],
)
def test_trouble_is_dealt_with_first(tactic, trouble, cure):
    assert suggested(trouble(fight()), tactic) == cure


def test_attack_beats_random_play():
    assert (
        sum(play_out(mirror(n), at_random="B").battle.sides_left == {"blue"} for n in range(20))
        >= 18
    )


def test_autopilot_duels_end_within_30_rounds():
    assert sum(play_out(mirror(seed)).battle.decided for seed in range(20)) >= 19


@pytest.mark.parametrize("key", scenarios(STAR_WARS))
def test_each_scenario_has_players_on_blue_and_can_be_fought_to_its_end(key):
    table = Bench(STAR_WARS).step(scenarios(STAR_WARS)[key].lay_out)
    assert {ship.side for ship in table.battle.ships.values() if ship.joinable} == {"blue"}
    assert play_out(table).battle.decided


@pytest.mark.parametrize(("gunners", "fires"), [(2, False), (1, True)])
def test_a_pilot_is_not_told_to_fire_a_turret_that_a_gunner_needs(gunners, fires):
    table = fight(designs={"A": "freighter"}).board("A", 1, "pilot").set("A", "tractor", "B")
    for person in range(2, 2 + gunners):
        table.board("A", person, "gunner")
    table.act("A", "fly tractor", [10], part=1)
    suggested = autopilot.suggest(table.rules, table.battle, table["A"], 1)
    assert (suggested and suggested.action.command) == ("fire" if fires else None)
    assert table.rules.left(table.battle, table["A"], 1) == ("an attack" if fires else "")


def test_it_slows_to_slip_through_a_light_asteroid_field():
    table = fight().set("A", "speed", "attack")
    table.battle = table.battle.but(terrain=Terrain(kind="asteroids", severity="light"))
    assert sorted(plan(table)) == ["fire|B|laser", "fly speed|cruising"]


def test_a_ship_with_no_shot_defends():
    assert plan(fight("long"))[-1].startswith("defend")


def test_it_would_rather_not_fly_the_same_turn_twice():
    table = fight(designs={"A": "freighter"}).set("A", "tactic", "escort")
    first = propose(STAR_WARS, table.battle, table["A"], EVERY_PART)
    made = (MoveMade(member="", action=m.action.command, args=m.chosen) for m in first)
    table.step(lambda play: play.change(table["A"], last_turn=tuple(made)))
    again = propose(STAR_WARS, table.battle, table["A"], EVERY_PART)
    assert sorted(move.code for move in again) != sorted(move.code for move in first)


def test_a_squad_forms_no_wing_that_it_would_break_up():
    table = Bench(STAR_WARS).add("x-wing", "A", "blue")
    table.add("fighter", "T1", "red", count=4, range="sensor").begin("T1", "T2", "T3", "T4")
    assert not any(table.autopilot()[f"T{number}"].leader for number in range(1, 5))


def test_the_first_fight_opens_with_the_players_turn():
    for seed in range(20):
        table = Bench(STAR_WARS, str(seed)).step(scenarios(STAR_WARS)["duel"].lay_out)
        assert table.step(initiative.close).battle.due == ("R5",)


def scattered(seed):
    table, chance = Bench(STAR_WARS, str(seed)), random.Random(seed)
    for callsign, side in (("A", "blue"), ("B", "red")):
        table.add(chance.choice(list(STAR_WARS.fleet())), callsign, side)
        table.set(callsign, "speed", chance.choice(["docking", "cruising"]))
        table.set(callsign, "orders", chance.choice(["auto", "keep", "open"]))
    table.begin("A").place("A", "B", chance.choice(STAR_WARS.ranges[:3]), "front")
    table.battle = table.battle.but(terrain=chance.choice([None, Terrain(kind="nebula")]))
    return table.set(
        *chance.choice([("A", "pursuit", "B"), ("B", "pursuit", "A"), *[("A", "ion", 0)] * 3])
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_that_it_plans_by_are_the_rules_own(seed):
    table = scattered(seed)
    ours, theirs = (craft.craft_of(table.battle, table[callsign]) for callsign in "AB")
    pair = duel.Pair.of(table.battle, table["A"], table["B"])
    legal = {(m.action.command, m.args.get("weapon")): m.odds for m in table.legal("A")}
    for maneuver in duel.maneuvers(ours, theirs, pair):
        reversal = (maneuver.command, maneuver.amount) == ("fly turn", 2)
        odds = legal["fly reverse" if reversal else maneuver.command, None]
        assert maneuver.chance == pytest.approx(odds.chance if odds else 1)
    bonus = duel.aim_bonus(ours, theirs, pair)
    for worth, gun in craft.shots(ours, theirs, (pair.range, pair.arc), bonus):
        if gun.kind == "normal" and not gun.scarce:
            assert worth == pytest.approx(legal["fire", gun.key].damage)
