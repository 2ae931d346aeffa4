"""Whatever is exported can be imported, and gives the same set-up."""

import random
from contextlib import suppress
from functools import partial
from itertools import combinations

import pytest

from rules.engine.dice.roller import Roller
from rules.engine.errors import Refusal
from rules.engine.model import MAX_NAME
from rules.engine.scenario import arrivals, entries, overrides, writing
from rules.engine.scenario.scenario import blank_battle
from rules.engine.state.battle import MAX_SHIPS
from rules.engine.state.effects import COMMON_SUBJECTS
from rules.engine.state.pieces import MAX_AMOUNT, Consequence, Cue, Goal
from rules.engine.state.terrain import Region
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import suggestions
from rules.engine.turns.step import step
from rules.importing.scenario_file import set_up, written
from rules.registry import RULE_SETS
from tests.support.effort import effort, seeds
from tests.support.largest import VARIANTS

AWKWARD = (
    *('"', '"""', "'''", "\\", "“", "”", "#", "```", "[[add]]", " = ", "a.b.c.d.e.f.g.h", "+"),
    *("\n", "\t", "\x00", "\u00a0", "\ufeff", "\u200d", "\u2028", "\x1b[0m", " ", "<@1>", "{0}"),
    *("🚀", "ß", "İ", "مرحبا", "R1, R2", "red", "all", "none", "7", "-", "_", "Night Falcon"),
)
SIDES = ("blue", "blue", "red", "red", "neutral", "pirates", "+pirate", "+blue.", "++1", "İ“")
CALLSIGNS = ("", "", "", "7", "RED", "OUT", "R1", "R2", "IS")


def text(chance, most):
    """Often as long as it can be, and often all of one awkward thing."""
    parts = chance.sample(AWKWARD, chance.choice((1, 2, 8)))
    return "".join(chance.choices(parts, k=most))[: chance.choice((most, most, 9))]


def a_trigger(rules, battle, chance, ships):
    kind, then = chance.choice(list(Cue)), chance.choice(list(Consequence))
    whens = [when for when in suggestions(rules, battle) if kind in when]
    detail = CONSEQUENCES[then].detail
    whats = (detail.example, *detail.choices(battle)) if detail else ("",)
    return entries.TriggerEntry(
        when=chance.choice(whens or ["every round"]),
        then=then,
        ship=ships,
        what=chance.choice(whats),
        times=chance.choice((0, 0, 1, 3)),
        text=text(chance, entries.MAX_TEXT),
    )


def commands(rules, battle, chance):
    """One of each thing that a GM can do. Many will be refused."""
    pick, maybe = chance.choice, lambda: chance.random() < 0.25
    name, side = text(chance, MAX_NAME), pick(SIDES)
    where = {"range": pick(("", *rules.ranges)), "arc": pick(("", *rules.arcs))}
    entering = {"name": name, "callsign": pick(CALLSIGNS), "side": side, "hidden": maybe(), **where}
    design = pick(list(rules.fleet().values()))
    design = design.model_validate({**dict(design), "name": name}) if maybe() else design
    arrival = arrivals.Arrival(count=pick((1, 2)), reserve=maybe(), joinable=maybe(), **entering)
    yield lambda play: arrivals.add(play, design, arrival)
    if not battle.ships:
        return
    one, other = chance.choices(list(battle.ships.values()), k=2)
    ships = pick((one.callsign, one.side, f"{one}, {other}"))
    action = entries.ActionEntry(
        name=text(chance, 20),
        skill=pick(list(rules.check_skills)),
        dc=pick((1, MAX_AMOUNT)),
        seat=pick(("", *rules.seats)),
        effect=pick(("damage 2d6", "+2 attacks", text(chance, entries.MAX_TEXT))),
        side=side,
        ship=ships * maybe(),
        near=other.callsign * maybe(),
        times=pick((0, 1, MAX_AMOUNT)),
        hidden=maybe(),
    )
    kind = pick(list(Goal))
    counted = kind in (Goal.SURVIVE, Goal.CHECKS)
    escort = kind is Goal.REACH and not maybe()
    objective = entries.ObjectiveEntry(
        kind=kind,
        ship="" if counted else other.callsign if escort else ships,
        who=ships * escort,
        by_round=9 * maybe(),
        locked=maybe(),
        amount=pick((1, MAX_AMOUNT) if counted else (0, 1)),
        side=side,
        name=pick((name, action.name, *(special.name for special in battle.specials))),
        hidden=maybe(),
    )
    triggers = [a_trigger(rules, battle, chance, ships) for _ in range(3)]
    stat, value = pick(
        (("side", side), ("name", name), ("hull", "7"), ("morale", "flee 9"), ("target", ships))
    )
    dc = pick(("", "15", f"{side} 20, red 12", f"9, {one.side} 3"))
    terrain = entries.TerrainEntry(kind=pick(list(Region)), dc=dc)
    yield lambda play: writing.add_object(play, entries.ObjectEntry(hull=99, **entering))
    yield lambda play: writing.add_action(play, action)
    yield lambda play: writing.add_objective(play, objective)
    yield from (partial(writing.add_trigger, entry=trigger) for trigger in triggers)
    if battle.pieces:
        yield lambda play: pick((writing.reveal, writing.remove))(play, pick(battle.pieces))
    yield lambda play: overrides.set_stat(play, one, "carrier", other.callsign)
    yield lambda play: writing.set_briefing(play, text(chance, entries.MAX_BRIEFING))
    yield lambda play: pick((writing.set_terrain, writing.hide_terrain))(play, terrain)
    yield lambda play: overrides.set_stat(play, one, stat, value)
    yield lambda play: overrides.place(play, one, other, *where.values(), pick(rules.arcs))
    yield lambda play: overrides.effect(play, one, name, -99, pick(COMMON_SUBJECTS), 99)
    if maybe():
        yield lambda play: overrides.remove(play, one)


def prepared(rules, seed):
    chance, battle = random.Random(seed), blank_battle(rules).but(name="Prepared")
    for _ in range(110):
        command = chance.choice(list(commands(rules, battle, chance)))
        with suppress(Refusal):
            battle = step(rules, battle, command, Roller(), worded=False).battle
    return battle


def essentials(battle):
    """All but the ids, which follow the order of entry."""
    ships = {
        key: ship.but(id=0, squad="", hull_cut=0, reserve=ship.reserve and not ship.is_object)
        for key, ship in battle.ships.items()
    }
    return ships, battle.name, battle.briefing, battle.terrain, battle.options


def assert_comes_back(battle):
    rules, file = RULE_SETS[battle.rules], written(battle, False)
    again = set_up(file.text.encode(), {}).battle
    assert essentials(again) == essentials(battle)
    for pair in combinations(battle.ships.values(), 2):
        if rules.has_position(*pair):
            keys = [ship.callsign for ship in pair]
            assert again.positions.between(*keys) == battle.positions.between(*keys)
    told = [str(piece) for piece in again.pieces]
    # Only a piece that later changes have left nothing to do may go, and the GM is told.
    gone = [piece for piece in battle.pieces if str(piece) not in told]
    assert len(gone) <= len(file.left_out) == len(battle.pieces) - len(again.pieces)
    assert all(any(str(piece) in line for line in file.left_out) for piece in gone)
    assert written(again, False).text == file.text
    return again


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("seed", seeds(5, 12))
def test_any_prepared_battle_comes_back_the_same(rules, seed):
    assert_comes_back(prepared(rules, seed))


def at_every_limit(rules):
    chance, design = random.Random(1), VARIANTS[rules.key][0].design

    def longest(most, number=0):
        return str(number).ljust(most, '"')

    def change(play):
        for number in range(MAX_SHIPS):
            weapons = tuple(w.but(name=longest(MAX_NAME, n)) for n, w in enumerate(design.weapons))
            own = design.but(name=longest(MAX_NAME, number), weapons=weapons)
            [ship] = arrivals.add(play, own, arrivals.Arrival(side=("blue", "red")[number % 2]))
            overrides.set_stat(play, ship, "hull", "7")
            for n in range(overrides.MAX_EFFECTS):
                overrides.effect(play, play.now(ship), longest(MAX_NAME, n), 1, "defense", 99)
        for pair in combinations(play.battle.ships.values(), 2):
            if rules.has_position(*pair):
                arcs = chance.choices(rules.arcs, k=2)
                overrides.position(play, *pair, chance.choice(rules.ranges), *arcs)
        writing.set_briefing(play, longest(entries.MAX_BRIEFING))
        words, skill = longest(entries.MAX_TEXT), next(iter(rules.check_skills))
        for n in range(writing.MAX_OF_A_KIND):
            name = longest(entries.MAX_ACTION_NAME, n)
            action = entries.ActionEntry(name=name, skill=skill, dc=9, effect=words, ship="all")
            writing.add_action(play, action)
            writing.add_objective(play, entries.ObjectiveEntry(kind="escape", ship="all"))
            trigger = entries.TriggerEntry(when="round 9", then="flee", ship="all", text=words)
            writing.add_trigger(play, trigger)

    blank = blank_battle(rules).but(name=longest(MAX_NAME))
    return step(rules, blank, change, Roller(), worded=False).battle


@pytest.mark.parametrize("rules", effort(["starfinder"], RULE_SETS))
def test_a_battle_at_every_limit_comes_back_the_same(rules):
    battle = at_every_limit(RULE_SETS[rules])
    assert len(assert_comes_back(battle).pieces) == 3 * writing.MAX_OF_A_KIND
