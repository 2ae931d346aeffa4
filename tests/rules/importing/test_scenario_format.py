"""Scenario files: the guide's example, the bundled ones, and mistakes."""

import random
import re
from itertools import combinations
from pathlib import Path

import pytest

from rules.engine.dice.roller import Roller
from rules.engine.errors import Malformed, Refusal
from rules.engine.scenario import arrivals, overrides
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.describing import described
from rules.engine.state.battle import MAX_SHIPS
from rules.engine.turns.step import step
from rules.importing.scenario_format import ScenarioFile, write_scenario
from rules.registry import RULE_SETS
from tests.support import starfinder
from tests.support.bench import Bench
from tests.support.largest import VARIANTS

STAR_WARS = RULE_SETS["starwars"]
GUIDE = (Path(__file__).parents[3] / "docs/scenarios.md").read_text("utf-8")
[EXAMPLE] = re.findall(r"```toml\n(.*?)```", GUIDE, re.S)


def laid_out(text, rules=STAR_WARS):
    return ScenarioFile(text).read(rules).battle(rules)


def test_the_guides_example_lays_out_as_it_says():
    battle = laid_out(EXAMPLE)
    assert list(battle.ships) == ["B1", "B2", "T1", "T2", "Z1", "P1"]
    assert battle.progress() == ["Copy the memory: 0 of 3", "Protect P1"]
    assert battle.ships["T2"].morale.flee == 50 and not battle.ships["Z1"].takes_turns


@pytest.mark.parametrize(
    ("rules", "key"), [(rules.key, key) for rules in RULE_SETS.values() for key in scenarios(rules)]
)
def test_a_bundled_scenario_is_the_same_after_export_and_import(rules, key):
    rules = RULE_SETS[rules]
    battle = scenarios(rules)[key].battle(rules)
    scenario, left_out = described(rules, battle)
    again = laid_out(write_scenario(scenario), rules)
    assert left_out == []
    assert (again.ships, again.pieces, again.report()) == (
        battle.ships,
        battle.pieces,
        battle.report(),
    )
    for ship in battle.ships.values():
        for other in (other for other in battle.ships.values() if other is not ship):
            assert rules.bearing(again, ship, other) == rules.bearing(battle, ship, other)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_export_of_the_largest_battle_can_be_imported(rules):
    chance, design = random.Random(1), VARIANTS[rules.key][0].design

    def change(play):
        for number in range(MAX_SHIPS):
            arrival = arrivals.Arrival(side=("blue", "red")[number % 2])
            arrivals.add(play, design.but(name=f"Ship {number}"), arrival)
        for ship, other in combinations(play.battle.ships.values(), 2):
            if ship.side != other.side:
                arcs = chance.choices(rules.arcs, k=2)
                overrides.place(play, ship, other, chance.choice(rules.ranges), *arcs)

    battle = step(rules, rules.battle_type(rules=rules.key), change, Roller()).battle
    text = write_scenario(described(rules, battle)[0])
    assert len(text) > 200_000
    assert laid_out(text, rules).ships == battle.ships


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_what_the_gm_has_changed_is_the_same_after_export_and_import(rules):
    chance = random.Random(1)

    def change(play):
        for ship, other in combinations(play.battle.ships.values(), 2):
            if ship.side != other.side:
                where = chance.choice(rules.ranges), *chance.choices(rules.arcs, k=2)
                overrides.place(play, ship, other, *where)
        *_, ship = play.battle.ships.values()
        overrides.set_stat(play, ship, "morale", "flee 40")
        for _ in range(2):  # Alike, but no squad.
            arrivals.add(play, ship.design, arrivals.Arrival())
        overrides.effect(play, ship, "Sun in the eyes", -2, "attacks", 3)
        overrides.effect(play, ship, "Decoys", 4, "defense", 1)

    battle = step(rules, scenarios(rules)["dogfight"].battle(rules), change, Roller()).battle
    scenario, left_out = described(rules, battle)
    again = laid_out(write_scenario(scenario), rules)
    assert left_out == [] and [effect.rounds for effect in scenario.effect] == [3, 1]
    assert (again.ships, again.positions) == (battle.ships, battle.positions)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("hidden", [False, True])
def test_hangars_and_boarders_are_the_same_after_export_and_import(rules, hidden):
    table = Bench(rules).add("freighter", "B1", "blue").add("freighter", "D1", "red", count=2)
    table.add("freighter", "C1", "red", hidden=hidden).add("freighter", "R1", "red")
    table.place("C1", "B1", rules.ranges[1], rules.arcs[1]).set("B1", "hangar", "yes")
    table.set("D1", "carrier", "C1").set("D2", "carrier", "C1").set("D2", "automated", "yes")
    own = {
        "passengers": 4,
        "boarders": "R1 3",
        "crew-down": 2,
        "breaching-pods": "2 skilled robots",
        "training": "elite",
        "security": 1,
    }
    for stat in (stat for stat in own if stat in rules.stats):
        table.set("B1", stat, own[stat])
    scenario, left_out = described(rules, table.battle)
    again = laid_out(write_scenario(scenario), rules)
    assert left_out == []
    assert (again.ships, again.report()) == (table.battle.ships, table.battle.report())
    assert again.positions.between("C1", "B1") == table.battle.positions.between("C1", "B1")


def test_a_chase_keeps_the_places_and_speeds_that_the_gm_gave_it_afterwards():
    table = starfinder.Table().set("A", "chase", "Z").place("A", "Z", 7, "port", "forward")
    battle = table.set("A", "speed", 3).set("Z", "speed", 2).battle
    scenario, left_out = described(table.rules, battle)
    again = laid_out(write_scenario(scenario), table.rules)
    assert left_out == [] and battle.chases[0].distance == 7
    assert (again.positions, again.chases) == (battle.positions, battle.chases)
    assert [ship.speed for ship in again.ships.values()] == [3, 2]


def test_what_is_left_out_is_named_in_the_games_words():
    table = starfinder.Table()
    table.step(lambda play: overrides.reveal(play, table["Z"], numbers=True))
    assert table["A"].guns and table.battle.player_sides  # What is worked out is no difference.
    assert described(table.rules, table.battle)[1] == ["Z's revealed numbers"]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("seed", range(3))
def test_ammunition_resolve_and_crews_are_the_same_after_export_and_import(rules, seed):
    chance, table = random.Random(seed), Bench(rules)
    for number, key in enumerate(rules.fleet()):
        table.add(key, callsign := f"S{number}", chance.choice(("blue", "red")))
        values = [
            ("ammunition", f"{key} {chance.randrange(12)}") for key in table[callsign].full_loads
        ]
        if "resolve" in rules.stats:
            values.append(("resolve", chance.randrange(9)))
            values += (
                ("crew", c) for c in chance.sample(("none", "full", "engineer 3", "chief mate"), 2)
            )
        else:
            values += (("crew", chance.randrange(13)), ("crew-size", chance.randint(1, 9)))
        for stat, value in values:
            table.set(callsign, stat, value)
    scenario, left_out = described(rules, table.battle)
    assert left_out == [] and any(ship.shots_spent for ship in table.battle.ships.values())
    assert laid_out(write_scenario(scenario), rules).ships == table.battle.ships


def test_a_trigger_is_written_without_the_ships_that_are_out_already():
    battle = scenarios(STAR_WARS)["strike"].battle(STAR_WARS)
    assert battle.triggers[0].ships == ("Z1", "Z2")
    battle = step(
        STAR_WARS,
        battle,
        lambda play: overrides.reveal(play, battle.ships["Z2"], numbers=False),
        Roller(),
    ).battle
    assert described(STAR_WARS, battle)[0].trigger[0].ship == "Z1"


def meddled_with(rules, battle, chance):
    """After one of the GM's commands, which may be refused."""
    one, other = chance.choices(list(battle.ships.values()), k=2)
    stat = chance.choice([name for name, stat in overrides.stats(rules).items() if stat.typed])
    value = chance.choice(["1", "5", "yes", "green", "attack", "wrecked", *[other.callsign] * 4])
    where = chance.choice(rules.ranges), *chance.choices(rules.arcs, k=2)
    arrival = arrivals.Arrival(count=chance.randint(1, 3), hidden=chance.random() < 0.3)
    commands = (
        lambda play: overrides.set_stat(play, one, stat, value),
        lambda play: overrides.place(play, one, other, *where),
        lambda play: arrivals.add(play, chance.choice(list(rules.fleet().values())), arrival),
    )
    [command] = chance.choices(commands, (12, 4, 1))
    try:
        return step(rules, battle, command, Roller()).battle
    except Refusal:
        return battle


@pytest.mark.parametrize(
    ("rules", "key"), [(rules.key, key) for rules in RULE_SETS.values() for key in scenarios(rules)]
)
def test_a_file_that_is_imported_and_exported_again_is_the_same_file(rules, key):
    rules, chance = RULE_SETS[rules], random.Random(key)
    battle = scenarios(rules)[key].battle(rules)
    for _ in range(30):
        battle = meddled_with(rules, battle, chance)
    text = write_scenario(described(rules, battle)[0])
    again = laid_out(text, rules)
    assert write_scenario(described(rules, again)[0]) == text
    for one, other in combinations(battle.ships.values(), 2):
        assert rules.bearing(again, one, other) == rules.bearing(battle, one, other)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_bundled_ship_can_be_written_inline(rules):
    for design in rules.fleet().values():
        battle = next(iter(scenarios(rules).values())).battle(rules)
        first = next(iter(battle.ships.values()))
        own = rules.commission(battle, design.but(name="Our “own”"), first.callsign, "Own", "blue")
        battle = battle.but(ships={**battle.ships, first.callsign: own})
        text = write_scenario(described(rules, battle)[0])
        assert laid_out(text, rules).ships[first.callsign].design == own.design


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('rules = "starwars"', 'rules = "starfinder"', "rules are “starfinder”"),
        ("hull = 30", "hul = 30", "“object entry 1, hul” is not a known field"),
        ("dc = 12", "dc = 1200", "can be at most 99"),
        ("dc = 12", "dc 12", "at line 32"),
        ('"protect"', '"guard"', "must be 'destroy'"),
        ('"interceptor"', '"zeppelin"', "In [[add]] number 3: No ship here is called “zeppelin”"),
        ('ship = "Z1"', 'ship = "Z2"', "In [[trigger]] number 1: No ship here is called “Z2”"),
        ("count = 2", "count = 1000000000", "at most 60 ships"),
        ("[[add]]", "[house]\nstart-range = 99\n[[add]]", "start-range must be a whole number"),
        ("[[add]]", '[ships.own]\nname = "Own"\n[[add]]', "In [ships.own]:"),
        ("[[add]]", "#" * 2001 + "\n[[add]]", "at most 2,000 characters"),
        ("[[add]]", '[[effect]]\nship = "T1"\nname = "Luck"\nto = "x"\n[[add]]', "In [[effect]]"),
        (EXAMPLE, 'name = "Nothing"', "not a scenario"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_place(right, wrong, cause):
    with pytest.raises(Malformed, match=re.escape(cause)):
        laid_out(EXAMPLE.replace(right, wrong, 1))
