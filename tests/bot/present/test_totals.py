"""Every total that a post shows is the sum of the parts that it shows."""

import re
from math import prod

import pytest

from bot.present.naming import Names
from bot.present.narrator import Narrator
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.log import Cause, Step
from rules.engine.state.views import GM, Viewer, view
from rules.engine.turns import initiative
from rules.registry import RULE_SETS
from tests.support import starfinder
from tests.support.bench import Bench

TURNS = 14
"""Of each fight. Raise it for a deeper search."""

_TERM = r" ([+−]\d+)(?: [^+−=:]*[^ +−=:])?"
_CHECK = re.compile(r"d20 (?:\([^)]*\) )?(\d+)((?: ?[+−]\d+[^+−=]*)*) = (−?\d+)")
_DAMAGE = re.compile(r"damage (\S+)(?: \(([^)]*)\))? = (\d+)")
_SUM = re.compile(rf"(?:= |: )(\d+)(?: rolled)?((?:{_TERM})+) = (\d+)")


def lines_of(table, viewer, cause):
    step = Step(revision=1, cause=cause, at=0, round=1, turn=1, head=1, events=table.events)
    seen = view(table.battle, viewer)
    story = Narrator(seen, Names.among(seen, lambda _: "", str, str)).story([step.seen_by(viewer)])
    return [line.replace("**", "") for line in story]


def added(terms):
    return sum(int(term.replace("−", "-")) for term in re.findall(r"[+−]\d+", terms))


def dice_come_to(formula, shown):
    faces, _, floor = shown.partition("; ")
    sides = int(re.search(r"d(\d+)", formula)[1])
    one = sides if "highest" in floor else 2 if floor else 1
    rolled = sum(one if face == "1" else int(face) for face in faces.split(", "))
    flat = sum(map(int, re.findall(r"[+-]\d+(?![\dd])", formula)))
    return (rolled + flat) * prod(map(int, re.findall(r"×(\d+)", formula)))


def blows_in(small_print):
    """Checks each sum, and returns what each blow came to."""
    blows = []
    for line in (part for each in small_print for part in each.split(" · ")):
        for face, terms, total in _CHECK.findall(line):
            assert int(face) + added(terms) == int(total.replace("−", "-")), line
        for formula, faces, total in _DAMAGE.findall(line):
            assert not faces or dice_come_to(formula, faces) == int(total), line
            blows.append(int(total))
        if found := re.fullmatch(r"(?:-# )?\w+: (\d+) rolled", line):
            blows.append(int(found[1]))
        if (found := _SUM.search(line)) and "d20" not in line:
            assert int(found[1]) + added(found[2]) == int(found[4]), line
            if "margin" in line:  # It sums all the dice above it.
                blows.clear()
            elif "rolled" not in line:
                blows.pop()
            blows.append(int(found[4]))
    return blows


def check(lines):
    """Returns how many sentences gave damage."""
    starts = [place for place, line in enumerate(lines) if not line.startswith("-#")]
    hits = 0
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        blows = blows_in(lines[start + 1 : end])
        if said := [int(n) for n in re.findall(r" for (\d+)(?! rounds?\b)\b", lines[start])]:
            assert sum(said) == sum(blows), lines[start:end]
            hits += 1
    return hits


def check_as_each_reads_it(table):
    readings = ((GM, Cause.ACTION), (Viewer.public(table.battle), Cause.AUTOPILOT))
    return sum(check(lines_of(table, viewer, cause)) for viewer, cause in readings)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_in_the_opening_rounds_of_every_bundled_fight(rules):
    hits = 0
    for key, scenario in scenarios(rules).items():
        table = Bench(rules, seed=key)
        table.battle = scenario.battle(rules)
        table.step(initiative.close)
        for _ in range(TURNS):
            if table.battle.due and not table.battle.decided:
                hits += check_as_each_reads_it(table.autopilot())
    assert hits > 20


@pytest.mark.parametrize("hide_numbers", [False, True])
@pytest.mark.parametrize("special", ["rail 1d8", "array", "emp", "ripper", "buster"])
def test_with_weapons_that_add_or_take_away(special, hide_numbers):
    weapon = starfinder.gun(damage="2d6", other_properties=[special])
    armed = starfinder.ship(weapon, ranks=9)
    table = starfinder.duel(armed, starfinder.ship(dt=3), distance=4, hide_numbers=hide_numbers)
    table.add(starfinder.ship(), "Y", "red", range="3")
    hits = 0
    for _ in range(5):
        table.act("A", "fire", target="Z", weapon="laser", mod=12)
        hits += check_as_each_reads_it(table)
        assert "1d100" not in str(lines_of(table, GM, Cause.ACTION))
        while table.done().battle.due != ("A",):
            pass
    assert hits


def test_a_readied_weapons_bonus_is_shown():
    table = starfinder.duel().act("A", "assist ready-weapon-system").next_round()
    table.act("A", "fire", [12, 3])
    assert check_as_each_reads_it(table) and "readied" in str(lines_of(table, GM, Cause.ACTION))
