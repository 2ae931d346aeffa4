from collections import Counter
from itertools import chain, count, islice

import pytest

from bot.jobs import forecasting
from rules.engine.scenario.bundled import scenarios
from rules.forecast.balance import Study
from rules.forecast.changes import Change, Lever
from rules.forecast.fights import Ending, Fight, Way, fights, require_a_fight
from rules.forecast.ladders import ladders
from rules.forecast.tally import Difficulty, Tally
from rules.registry import RULE_SETS
from rules.starwars.ruleset import STAR_WARS
from tests.rules.engine import test_triggers
from tests.support.bench import Bench

BUNDLED = [(rules, key) for rules in RULE_SETS.values() for key in scenarios(rules)]
table = test_triggers.table


def tally(won, lost, costly=0):
    results = (
        Fight(side, Ending(Way.BEATEN), 5, 0, ("A",) * (number < costly), Counter(), Counter())
        for number, side in enumerate(["blue"] * won + ["red"] * lost)
    )
    return Tally(frozenset({"blue"}), ("blue", "red"), tuple(results))


def against(red):
    return Bench(STAR_WARS).add("x-wing", "A", "blue").add("fighter", "T1", "red", count=red)


def first_fight(table):
    require_a_fight(table.battle)
    return next(fights(table.battle, "seed"))


def tried(battle):
    ways = (ladders(battle, tally(1, 1), harder=harder) for harder in (True, False))
    return list(chain.from_iterable(ways))


@pytest.mark.parametrize(("won", "lost", "margin"), [(50, 50, 0.0962), (10, 0, 0.2775)])
def test_the_margin_is_wilsons(won, lost, margin):
    assert tally(won, lost).margin == pytest.approx(margin, abs=0.0001)


@pytest.mark.parametrize(("won", "word"), [(54, "hard"), (55, "fair"), (84, "fair"), (85, "easy")])
def test_difficulty_follows_the_chance(won, word):
    assert str(tally(won, 100 - won).difficulty) == word


@pytest.mark.parametrize(
    ("costly", "word"), [(15, "easy"), (16, "fair"), (35, "fair"), (43, "hard")]
)
def test_a_sure_win_is_as_hard_as_its_risk_to_a_players_ship(costly, word):
    assert str(tally(100, 0, costly).difficulty) == word


def test_the_players_own_figures_count():
    def chance(**skills):
        battle = against(2).board("A", 1, "pilot", **skills).battle
        return Tally.of(battle, *islice(fights(battle, "seed"), 10)).chance

    assert chance(gunnery=25, piloting=25) > chance(gunnery=-5, piloting=-5) + 0.4


def test_a_hidden_ship_joins_in():
    table = against(1).add("cruiser", "Z1", "red", hidden=True, range="short")
    alone, backed = (next(fights(each.battle, "seed")) for each in (against(1), table))
    assert (alone.winner, backed.winner) == ("blue", "red")


@pytest.mark.parametrize("how", [{}, {"tactic": "cautious"}, {"reserve": True}], ids=str)
def test_an_ambush_with_no_enemy_in_the_open_is_fought(table, how):
    table.step(Change(Lever.REMOVE, "T1").make)
    table.add(table.kit.ours, "Z1", "red", hidden=True, range=table.kit.near, **how)
    fight = first_fight(table)
    assert fight.actions["fire"]


def test_a_fight_that_is_held_for_one_on_foot_goes_on(table):
    table.set("T1", "hull", 1).begin()
    table.battle = table.battle.held_for(table["B1"], table["T1"])
    assert first_fight(table).winner


def test_a_missed_deadline_is_what_decided_it(table):
    table.write("objective", kind="checks", amount=1, name="+Never", by_round=1)
    assert first_fight(table)[:2] == ("red", Ending(Way.OVERDUE, "Never", "blue"))


def test_a_fight_that_a_deadline_has_lost_stays_lost(table):
    table.write("objective", kind="checks", amount=1, name="+Never", by_round=1).begin()
    assert table.done().done().set("T1", "name", "Victor").battle.winner == "red"


def test_a_repeating_trigger_that_ends_it_is_named(table):
    table.when("every round", "damage", ship="T1", what="1d4").when("T1 hit", "win")
    assert first_fight(table)[:2] == ("blue", Ending(Way.TRIGGER, "T1 hit"))


def test_the_enemy_who_does_the_harm_and_the_ship_that_is_lost_are_known():
    table = against(1).add("x-wing", "C1", "red", range="short").set("T1", "tactic", "flee")
    table.set("A", "hull", 1).set("A", "shields", 0)
    fight = first_fight(table)
    assert (fight.ending.way, fight.lost) == (Way.BEATEN, ("A",))
    assert fight.harm["C1"] > fight.harm["T1"]


def test_a_hard_fight_is_offered_fewer_enemies_and_that_is_measured():
    table = against(3).set("A", "hull", 60)
    for callsign in ("T1", "T2", "T3"):
        table.set(callsign, "hull", 40).place("A", callsign, "point blank")
    study = Study(table.battle, "seed")
    list(study.fight(12))
    [(change, changed)] = next(study.offers for _ in study.search() if study.offers)
    assert study.tally.difficulty is Difficulty.HARD
    assert change.lever is Lever.REMOVE
    assert len(changed.fights) >= 30 and changed.chance > study.tally.chance + 0.15


def test_a_task_with_no_enemy_is_offered_a_deadline():
    table = test_triggers.Encounter(test_triggers.STAR_WARS)
    table.step(Change(Lever.REMOVE, "T1").make)
    table.write("action", name="Slice", skill="piloting", dc=15)
    table.write("objective", kind="checks", amount=2, name="Slice")
    study = Study(table.battle, "seed")
    list(study.fight(12))
    [(change, changed)] = next(study.offers for _ in study.search() if study.offers)
    assert (study.tally.chance, change.lever) == (1, Lever.DEADLINE)
    assert all(offer.tally.chance >= 0.1 for offer in study.offers)
    assert {ending.way for ending in changed.endings(won=False)} == {Way.OVERDUE}


def test_every_lever_is_tried_somewhere_and_changes_the_battle():
    pulled = set()
    for rules, key in BUNDLED:
        battle, table = scenarios(rules)[key].battle(rules), Bench(rules)
        for change, *_ in tried(battle):
            table.battle = battle
            assert table.step(change.make).battle != battle, (key, change)
            pulled.add(change.lever)
    assert pulled == set(Lever)


def test_no_ship_that_an_objective_names_is_offered_for_removal():
    changes = chain.from_iterable(tried(scenarios(STAR_WARS)["broadside"].battle(STAR_WARS)))
    removed = {key for c in changes if c.lever is Lever.REMOVE for key in c.subject.split()}
    assert removed == {"T1", "T2", "T3"}


def test_no_change_tells_the_players_of_a_hidden_ship():
    table = against(1).add("fighter", "Z1", "red", hidden=True, range="medium")
    battle = table.battle
    for change, *_ in tried(battle):
        table.battle = battle
        public = [event for event in table.step(change.make).events if not event.secret]
        assert not any("Z" in event.wording for event in public), change


def test_it_is_refined_until_its_time_is_up():
    clock = count(step=2)
    *earlier, last = forecasting.forecasts(against(2).battle, "seed", clock.__next__)
    assert last.final and not any(forecast.final for forecast in earlier)
    assert not last.searched
    assert len(earlier[0].tally.fights) < len(last.tally.fights)
    assert next(clock) <= forecasting.SECONDS + 2


def test_refining_stops_once_it_is_sure():
    battle = against(1).add("cruiser", "C1", "blue", range="short").set("T1", "hull", 1).battle
    study = Study(battle, "seed")
    assert len(list(study.refine(0.15))) < 40 and study.tally.margin <= 0.15


@pytest.mark.parametrize(("rules", "key"), BUNDLED, ids=lambda each: getattr(each, "key", each))
def test_each_bundled_scenario_has_a_briefing_and_is_fought_to_a_winner(rules, key):
    battle = scenarios(rules)[key].battle(rules)
    assert battle.briefing != scenarios(rules)[key].about
    assert next(fights(battle, "seed")).winner in ("blue", "red")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_half_of_the_bundled_scenarios_have_an_objective(rules):
    bundled = scenarios(rules).values()
    assert 2 * sum(bool(scenario.objective) for scenario in bundled) >= len(bundled) >= 7
