from collections import Counter
from itertools import chain, count, islice, repeat

import pytest

from bot.jobs import forecasting
from rules.engine.scenario.bundled import scenarios
from rules.forecast import balance
from rules.forecast.fights import Fight, fights
from rules.forecast.tally import Difficulty, Tally
from rules.registry import RULE_SETS
from rules.starwars.ruleset import STAR_WARS
from tests.support.bench import Bench

BUNDLED = [(rules, key) for rules in RULE_SETS.values() for key in scenarios(rules)]


def tally(won, lost):
    results = (Fight(side, 5, 0, 0, Counter()) for side in ["blue"] * won + ["red"] * lost)
    return Tally(frozenset({"blue"}), ("blue", "red"), tuple(results))


def against(red):
    return Bench(STAR_WARS).add("x-wing", "A", "blue").add("fighter", "T1", "red", count=red)


@pytest.mark.parametrize(("won", "lost", "margin"), [(50, 50, 0.0962), (10, 0, 0.2775)])
def test_the_margin_is_wilsons(won, lost, margin):
    assert tally(won, lost).margin == pytest.approx(margin, abs=0.0001)


@pytest.mark.parametrize(("won", "word"), [(54, "hard"), (55, "fair"), (84, "fair"), (85, "easy")])
def test_difficulty_follows_the_chance(won, word):
    assert str(tally(won, 100 - won).difficulty) == word


def test_the_players_own_figures_count():
    def chance(**skills):
        battle = against(2).board("A", 1, "pilot", **skills).battle
        return Tally.of(battle, *islice(fights(battle, "seed"), 30)).chance

    assert chance(gunnery=25, piloting=25) > chance(gunnery=-5, piloting=-5) + 0.4


def test_a_hidden_ship_joins_in():
    table = against(1).add("cruiser", "Z1", "red", hidden=True, range="short")
    alone, backed = (next(fights(each.battle, "seed")) for each in (against(1), table))
    assert (alone.winner, backed.winner) == ("blue", "red")


def test_the_nearest_easier_fight_has_fewer_enemies():
    offers = list(filter(None, balance.search(against(3).battle, Difficulty.HARD, "seed")))
    assert offers[-1].adjustment.removed == ("T3", "T2")
    assert offers[-1].tally.difficulty > Difficulty.HARD


def test_no_ship_that_an_objective_names_is_offered_for_removal():
    battle = scenarios(STAR_WARS)["broadside"].battle(STAR_WARS)
    assert all("C1" not in change.removed for change in balance.easier(battle))


def test_it_is_refined_until_its_time_is_up():
    clock = count(step=0.5)
    *earlier, last = forecasting.forecasts(against(2).battle, "seed", clock.__next__)
    assert last.final and not any(forecast.final for forecast in earlier)
    assert len(earlier[0].tally.fights) < len(last.tally.fights)
    assert next(clock) <= forecasting.SECONDS + 2


def test_it_stops_sooner_once_it_is_sure():
    battle = against(1).add("cruiser", "C1", "blue", range="short").set("T1", "hull", 1).battle
    *_, last = forecasting.forecasts(battle, "seed", chain([0], repeat(18)).__next__)
    assert last.tally.margin <= forecasting.MARGIN and len(last.tally.fights) < 200


@pytest.mark.parametrize(("rules", "key"), BUNDLED, ids=lambda each: getattr(each, "key", each))
def test_each_bundled_scenario_has_a_briefing_and_is_fought_to_a_winner(rules, key):
    battle = scenarios(rules)[key].battle(rules)
    assert battle.briefing != scenarios(rules)[key].about
    assert next(fights(battle, "seed")).winner in ("blue", "red")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_half_of_the_bundled_scenarios_have_an_objective(rules):
    bundled = scenarios(rules).values()
    assert 2 * sum(bool(scenario.objective) for scenario in bundled) >= len(bundled) >= 7
