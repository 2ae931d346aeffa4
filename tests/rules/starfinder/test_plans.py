"""A whole crew's plan: its order, its aim, and what it must never advise."""

from collections import Counter

import pytest

from rules.engine import autopilot
from rules.engine.moves.legal import first_legal
from rules.engine.moves.perform import carry_out
from rules.engine.moves.rehearsal import Rehearsal
from rules.engine.planning.candidates import Aim
from rules.engine.planning.mission import Mission
from rules.engine.scenario import entries, writing
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.crew import EVERY_PART, NPC
from rules.engine.state.ship import Tactic
from rules.engine.state.views import own_view
from rules.engine.turns import initiative
from rules.starfinder.autopilot.firepower import Gunners
from rules.starfinder.autopilot.tactics import TEMPERS
from rules.starfinder.design import Role
from tests.support.bench import Bench
from tests.support.starfinder import STARFINDER, Table, duel, gun, ship

FLYBY = {"house": {"flyby": 1}}


def plans(table, part=EVERY_PART, callsign="A"):
    return autopilot.plans(STARFINDER, table.battle, table[callsign], part)


def best(table, part=EVERY_PART):
    """The moves of the best plan, by command."""
    return {move.action.command: move for move in plans(table, part)[0].moves}


def suggested(table, part):
    return autopilot.suggest(STARFINDER, table.battle, table["A"], part)


def explorers(**position):
    return duel("explorer", "explorer", hide_numbers=False, **position)


def shields(table, callsign, **points):
    changed = table[callsign].shields.but(**points)
    return table.step(lambda play: play.change(table[callsign], shields=changed))


def objective(table, **entry):
    return table.step(lambda play: writing.add_objective(play, entries.ObjectiveEntry(**entry)))


def scenario(name, seed="seed"):
    return Bench(STARFINDER, seed).step(scenarios(STARFINDER)[name].lay_out).step(initiative.close)


def test_every_tactic_has_a_temper():
    assert set(TEMPERS) == set(Tactic)


@pytest.mark.parametrize("design", STARFINDER.fleet())
@pytest.mark.parametrize(("distance", "showing"), [(3, "forward"), (13, "port"), (25, "forward")])
def test_the_odds_that_it_plans_by_are_the_rules_own(design, distance, showing):
    table = duel(design, ship(), distance=distance, showing=showing, hide_numbers=False)
    battle, own = table.battle, table.set("A", "power-core", "glitching")["A"]
    guns = Gunners(battle, own, own.seated(Role.GUNNER) or own.crew).against(table["Z"])
    for sighted in guns.guns:
        alone = type(guns)([sighted], 1, False, 0).fire(battle.quadrant(own, table["Z"]), distance)
        if alone.pulls and distance <= (sighted.gun.weapon.speed or distance):
            odds = table.choice("fire", weapon=sighted.gun.key).odds
            assert alone.landing == pytest.approx(odds.chance)


def test_a_taunted_gunner_does_not_fire_at_will():
    table = explorers(distance=3)
    assert best(table)["fire"]["mode"] == "fire-at-will"
    table.done().act("Z", "crew taunt", [19, 4], target="A", phase="gunnery").done()
    assert best(table)["fire"]["mode"] == "shoot"


@pytest.mark.parametrize("name", scenarios(STARFINDER))
def test_every_step_of_every_plan_can_be_taken(name):
    bench = scenario(name)
    for _ in range(5):
        seen, own = own_view(bench.battle, bench[bench.battle.due[0]])
        mission = Mission(seen, own, own.tactic, STARFINDER.tactics[own.tactic])
        for candidate in STARFINDER.candidates(seen, own, EVERY_PART, mission):
            assert 0 < len(candidate.reason.split()) <= 10
            play = Rehearsal(STARFINDER, seen)
            for step in candidate.steps():
                action, args = STARFINDER.actions[step.request.action], step.request.args
                move = first_legal(action, play.battle, play.now(own), EVERY_PART, args)
                assert move, (candidate.reason, step.request)
                carry_out(play, move, EVERY_PART)
        bench.autopilot()


def test_a_lone_player_has_three_whole_turns_that_differ():
    offered = plans(explorers(distance=8, **FLYBY).board("A", 1, "pilot"), 1)
    assert len({plan.intent.aim for plan in offered}) == 3
    for plan in offered:
        assert len({move.member.seat for move in plan.moves}) == 5


def test_help_comes_first_and_shields_are_set_after_the_turn():
    table = shields(
        explorers(distance=4, showing="aft"), "A", forward=0, port=0, starboard=0, aft=8
    )
    order = [move.member.seat for move in plans(table)[0].moves]
    assert order[0] == "captain"
    assert order.index("engineer") > max(order.index("pilot"), order.index("gunner"))


def test_it_fires_and_then_hides_its_weak_shield():
    table = shields(duel("raider", "raider", distance=3), "A", forward=0, port=2)
    moves = best(table)
    assert list(moves).index("fire") < list(moves).index("helm turn")
    assert moves["helm turn"]["direction"] == "port"  # Which shows its starboard side.


def test_a_pilot_does_not_turn_the_guns_away_before_another_player_has_fired():
    table = shields(duel("raider", "raider", distance=3), "A", forward=0).board("A", 1, "gunner")
    assert "helm turn" not in best(table, NPC)
    assert suggested(table, 1)["weapon"] == "chain-cannon"


def test_it_flies_by_to_reach_the_weakest_quadrant():
    moves = best(shields(explorers(distance=4, **FLYBY), "Z", forward=45, port=0))
    assert moves["helm flyby"]["quadrant"] == "port"


def test_of_two_enemies_it_fires_on_the_one_whose_shield_is_down():
    table = explorers(distance=4).add("explorer", "Y", "red", range="5")
    assert best(shields(table, "Y", forward=0))["fire"]["target"] == "Y"


@pytest.mark.parametrize("showing", ["forward", "port", "aft"])
def test_in_an_escape_the_power_does_not_go_to_the_weapons(showing):
    table = objective(explorers(distance=8, showing=showing), kind="escape", ship="A")
    [first, *_] = offered = plans(table)
    assert first.intent.aim is Aim.ESCAPE
    assert not [m for plan in offered for m in plan.moves if m.args.get("system") == "weapons"]
    assert STARFINDER.matters(table.choice("helm flee"), STARFINDER.actions["helm flee"])


def test_nobody_taunts_what_has_no_guns():
    unarmed = ship().but(weapons=())
    assert "crew taunt" in best(duel("explorer", "explorer"))
    assert "crew taunt" not in best(duel("explorer", unarmed, hide_numbers=False))
    table = scenario("strike").set("S1", "status", "destroyed").set("S2", "status", "destroyed")
    assert "crew taunt" not in [m.action.command for m in plans(table, callsign="B1")[0].moves]


@pytest.mark.parametrize("distance", [1, 4, 12, 30])
@pytest.mark.parametrize("showing", ["forward", "port", "aft"])
def test_the_pilot_is_helped_only_with_a_check_to_make(distance, showing):
    crewed = ship(gun(mount="forward"), seats=tuple(Role), tier="1/2")
    for plan in plans(duel(crewed, distance=distance, showing=showing)):
        helps = ("magic precognition", "mate hard-turn")
        helped = [m for m in plan.moves if m.action.command in helps or "pilot" in m.args.values()]
        assert not helped or any(m.odds for m in plan.moves if m.member.seat == "pilot")


@pytest.mark.parametrize("arc", STARFINDER.arcs)
def test_an_engineer_who_acts_last_mends_a_worn_shield(arc):
    table = shields(explorers(), "A", **{arc: 5}).board("A", 1, "engineer")
    table.step(lambda play: autopilot.fly(play, table["A"], NPC))
    assert suggested(table, 1)["system"] == "shields"


def test_the_crew_helps_with_the_objectives_check_before_it_is_rolled():
    table = scenario("race").place("B1", "D1", 1)
    moves = plans(table, callsign="B1")[0].moves
    assert [m.action.command for m in moves[:3]] == [
        "crew demand",
        "crew divert",
        "crew special",
    ]
    assert (moves[0]["officer"], moves[1]["system"]) == ("science-officer", "science")


def three_rounds(tactic):
    """Its distances and its targets, against a raider and a freighter that both stand still."""
    table = Table("explorer", "raider", **FLYBY).place("A", "Z", 8).set("A", "tactic", tactic)
    table.add("freighter", "F", "red", range="14").begin("A")
    distances, targets, flown = [], Counter(), Counter()
    for _ in range(3):
        table.autopilot()
        distances.append(table.distance())
        targets.update(
            made.args["target"] for made in table["A"].moves_made if "weapon" in made.args
        )
        flown.update(made.action for made in table["A"].moves_made)
        table.done().done()
    return distances, targets, flown


def test_tactics_can_be_told_apart_in_three_rounds():
    near, _, flown = three_rounds("dogfighter")
    far, _, _ = three_rounds("skirmisher")
    _, bombed, _ = three_rounds("bomber")
    assert flown["helm flyby"]
    assert min(near) <= 3 < 8 <= min(far)
    assert set(bombed) == {"F"}


def test_a_wingman_fires_on_whoever_is_nearest_its_leader():
    table = Table("explorer").add("explorer", "W", "blue", tactic="wingman")
    table.add(ship(), "Y", "red", range="9").place("A", "Y", 1).place("A", "Z", 15)
    assert table.place("W", "Z", 5).begin("W").autopilot().shot.targets[0].callsign == "Y"


@pytest.mark.parametrize("seed", "abc")
def test_the_first_fight_opens_on_the_players_turn_with_their_ship_whole(seed):
    table = scenario("contact", seed)
    assert table.battle.due == ("B1",)
    assert table["B1"].health == "unharmed"


def test_a_hidden_ship_changes_no_plan():
    def advice(table):
        return [(plan.reason, [move.code for move in plan.moves]) for plan in plans(table)]

    table = duel("explorer", "raider", distance=6, **FLYBY)
    before = advice(table)
    assert advice(table.add("destroyer", "Y", "red", range="2", arc="port", hidden=True)) == before


def test_an_unscanned_enemys_figures_change_no_plan():
    soft, hard = ship(ac=5, hp=20, shield=1), ship(gun(), gun("Maser"), ac=30, hp=900, shield=90)
    offered = (plans(duel("explorer", enemy, distance=6, **FLYBY)) for enemy in (soft, hard))
    first, second = (
        [(plan.reason, plan.moves[0].candidate.scores) for plan in each] for each in offered
    )
    assert first == second


@pytest.mark.parametrize("design", ["skiff", "explorer", "destroyer"])
def test_a_plan_that_is_flown_to_its_final_step_leaves_nothing_to_suggest(design):
    table = duel(design, "explorer", distance=4)
    offered = [plan for plan in plans(table) if plan.moves[-1].step.final]
    assert offered
    for plan in offered:
        play = Rehearsal(STARFINDER, table.battle)
        for move in plan.moves:
            carry_out(play, move, EVERY_PART)
        assert not autopilot.suggest(STARFINDER, play.battle, table["A"], EVERY_PART)
