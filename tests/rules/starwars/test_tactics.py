import pytest

from rules.engine import autopilot
from rules.engine.autopilot import propose, suggest
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.ship import Tactic
from rules.engine.state.terrain import Terrain
from rules.engine.turns import initiative
from rules.starwars.ruleset import STAR_WARS
from tests.support.bench import Bench
from tests.support.starwars import armed_with, fight, place_hazard


def suggested(table, tactic=Tactic.ATTACK):
    return suggest(STAR_WARS, table.battle, table["A"], EVERY_PART, tactic).label


def plan(table, tactic="attack"):
    table.set("A", "tactic", tactic)
    moves = propose(STAR_WARS, table.battle, table["A"], EVERY_PART)
    return [move.label for move in moves if move.member.seat != "astromech"]


def play_out(table, *, at_random=""):
    table.step(initiative.close)
    while not table.battle.decided and table.battle.round <= 30:
        if table.battle.due[0] == at_random:
            table.random_step()
        else:
            table.autopilot()
    return table


def duel(seed):
    return Bench(STAR_WARS, str(seed)).add("x-wing", "A", "blue").add("x-wing", "B", "red")


def test_attack_closes_and_fires():
    assert plan(fight("medium")) == ["Close: B", "Fire: B, Laser cannons"]


@pytest.mark.parametrize(
    ("arc", "turn"),
    [("left", "Turn: left"), ("right", "Turn: right"), ("rear", "Reverse direction")],
)
def test_attack_turns_to_bring_its_guns_to_bear(arc, turn):
    assert plan(fight().place("A", "B", arc=arc)) == [turn, "Fire: B, Laser cannons"]


def test_a_broadside_is_turned_toward_the_enemy():
    assert suggested(fight(designs={"A": armed_with({"arcs": ["left"]})})) == "Turn: right"


def test_attack_gets_on_the_tail_and_uses_its_heaviest_weapon():
    assert plan(fight("point-blank")) == ["Pursue: B", "Fire: B, Proton torpedo launchers"]


def test_attack_finishes_off_the_weakest():
    assert plan(fight(red="BC").set("C", "hull", 5))[0].startswith("Fire: C")


def test_a_pursued_ship_changes_speed_and_breaks():
    assert plan(fight().set("B", "pursuit", "A")) == ["Change speed: docking", "Break pursuit"]


@pytest.mark.parametrize(
    ("tactic", "maneuver"),
    [(Tactic.ATTACK, "Change speed: docking"), (Tactic.FLEE, "Change speed: attack")],
)
def test_a_pilot_is_told_to_fly_and_a_gunner_to_fire(tactic, maneuver):
    table = fight().board("A", 1, "pilot").board("A", 2, "gunner")
    advice = [suggest(STAR_WARS, table.battle, table["A"], part, tactic).label for part in (1, 2)]
    assert advice == [maneuver, "Fire: B, Laser cannons"]


def test_a_captor_closes_on_its_captive_and_fires_only_what_leaves_it_whole():
    captor = armed_with({}, {"name": "Ion cannon", "kind": "ion"}, ship_class="capital")
    table = fight(designs={"A": captor}).set("B", "tractor", "A")
    assert plan(table) == ["Close: B", "Fire: B, Ion cannon"]


def test_the_blockades_beam_can_be_escaped_on_a_good_roll():
    table = Bench(STAR_WARS).step(scenarios(STAR_WARS)["blockade"].lay_out).begin("G1", "F1")
    table.place("G1", "F1", "short", "front")
    assert table.act("G1", "fire", [19], weapon="tractor", target="F1")["F1"].captor == "G1"
    assert table.done().act("F1", "fly tractor", [16])["F1"].captor == ""


def test_pursue_matches_speed():
    table = fight("point-blank").set("B", "speed", "attack")
    assert suggested(table, Tactic.PURSUE) == "Change speed: attack"


def test_an_escort_goes_for_whoever_pursues_its_ward():
    table = fight(blue="AW", red="BC").set("B", "hull", 5).set("C", "pursuit", "W")
    assert plan(table, "escort")[0].startswith("Fire: C")


def test_an_escort_with_nothing_to_shoot_returns_to_its_ward():
    table = fight("long", blue="AW").place("A", "W", "long")
    assert suggested(table, Tactic.ESCORT) == "Close: W"


def test_flee_outruns_and_opens_from_everyone():
    assert plan(fight(red="BC"), "flee")[:2] == ["Change speed: attack", "Open: all enemies"]


def test_cautious_defends_spares_its_torpedoes_and_runs_when_hurt():
    steps = plan(fight("point-blank"), "cautious")
    assert (steps[0], steps[-1]) == ("Defend: fight defensively", "Fire: B, Laser cannons")
    assert "Open: all enemies" in plan(fight().set("A", "hull", 60), "cautious")


@pytest.mark.parametrize("tactic", Tactic)
@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        (place_hazard, "Avoid the hazard"),
        (lambda table: table.set("A", "out-of-control", "yes"), "Regain control"),
        (lambda table: table.set("A", "tractor", "B"), "Resist or escape the beam"),
        (lambda table: table.set("A", "ion", 10), "Repair"),
    ],
)
def test_trouble_is_dealt_with_first(tactic, trouble, cure):
    assert suggested(trouble(fight()), tactic) == cure


def test_attack_beats_random_play():
    assert (
        sum(play_out(duel(n), at_random="B").battle.sides_left == {"blue"} for n in range(40)) >= 36
    )


def test_autopilot_duels_end_within_30_rounds():
    assert sum(play_out(duel(seed)).battle.decided for seed in range(40)) >= 38


@pytest.mark.parametrize("key", scenarios(STAR_WARS))
def test_each_scenario_has_players_on_blue_and_can_be_fought_to_its_end(key):
    table = Bench(STAR_WARS).step(scenarios(STAR_WARS)[key].lay_out)
    assert all(ship.joinable == (ship.side == "blue") for ship in table.battle.ships.values())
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
    assert plan(table) == ["Fire: B, Laser cannons", "Change speed: cruising"]


def test_it_gains_speed_rather_than_close_without_a_shot():
    assert plan(fight("long")) == ["Close: B", "Change speed: attack"]


def squad(range):
    table = Bench(STAR_WARS).add("x-wing", "A", "blue")
    return table.add("fighter", "T1", "red", count=5, range=range).begin(
        "T1", "T2", "T3", "T4", "T5"
    )


def first_moves(table):
    ships = (table[f"T{number}"] for number in range(1, 6))
    return [propose(STAR_WARS, table.battle, ship, EVERY_PART)[0].label for ship in ships]


def test_a_squad_pairs_off_on_its_way_in():
    assert first_moves(squad("sensor")) == [
        "Join wing: T2",
        "Close: A",
        "Join wing: T4",
        "Close: A",
        "Close: A",
    ]


def test_a_squad_that_can_fire_this_turn_gives_up_no_shot_for_a_wing():
    assert first_moves(squad("medium")) == ["Close: A"] * 5


def test_joining_a_wing_ends_an_npc_s_turn():
    table = squad("sensor")
    moves = propose(STAR_WARS, table.battle, table["T1"], EVERY_PART)
    assert [move.label for move in moves] == ["Join wing: T2"]
