"""Events are facts, and their words are made from them."""

import ast
from pathlib import Path

import pytest

from rules.engine import autopilot
from rules.engine.dice.roller import Roller
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.events import Fact, Result
from rules.engine.state.views import Viewer, witnessed
from rules.engine.turns.step import step
from rules.registry import RULE_SETS
from tests.support.bench import Bench

ROOT = Path(__file__).parents[3]
SHIPS = {"starwars": ("x-wing", "short"), "starfinder": ("raider", "3")}


def duel(key):
    design, distance = SHIPS[key]
    bench = Bench(RULE_SETS[key]).add(design, "A", "blue").add(design, "B", "red", range=distance)
    return bench.begin()


def test_an_attack_says_who_fired_at_whom_and_with_what_result():
    bench = duel("starwars").board("A", 7).act("A", "fire", [15, *[5] * 6], part=7, weapon="laser")
    attack, check, _, damage = bench.events
    assert (attack.kind, attack.action, attack.outcome) == (Fact.ATTACK, "fire", Result.HIT)
    assert (attack.member, [ship.callsign for ship in attack.ships]) == (("pilot", 7), ["A", "B"])
    assert (check.outcome, damage.kind, damage.ships) == (Result.HIT, Fact.DAMAGE, attack.ships)


@pytest.mark.parametrize("role", ["actor", "target"])
def test_an_event_about_a_hidden_ship_is_secret_whatever_its_words(role):
    bench = duel("starwars").add("bomber", "Z1", "red", hidden=True)
    hidden, seen = bench["Z1"], bench["A"]

    def tell(play):
        actor, target = (hidden, seen) if role == "actor" else (seen, hidden)
        with play.scene(actor, targets=[target]):
            play.tell(Fact.NOTE, "{name} stirs", ship=seen, name=hidden.name)

    events = bench.step(tell).events
    assert events and not witnessed(events, Viewer.public(bench.battle))


def test_braces_in_a_name_are_text():
    bench = Bench(RULE_SETS["starwars"]).add("fighter", "T1", "{0}", count=2, name="{ship.id}")
    assert bench.told() == "T1, T2 ({ship.id}) join the battle for {0}"


def test_no_template_is_an_f_string():
    """Text that people typed would be read as part of the template."""
    found = [
        f"{file}:{call.lineno}"
        for package in ("rules", "bot")
        for file in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in ("play.tell", "play.headline", "play.ask", "Exact")
        and any(isinstance(argument, ast.JoinedStr) for argument in call.args)
    ]
    assert found == []


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_fight_without_words_is_the_same_fight(key):
    def fight(*, worded):
        battle, roller, events = duel(key).battle, Roller("seed"), []
        while not battle.decided and battle.round < 6:
            ship = battle.ships[battle.due[0]]
            battle, more, *_ = step(
                RULE_SETS[key],
                battle,
                lambda p, s=ship: autopilot.fly(p, s, EVERY_PART),
                roller,
                worded=worded,
            )
            events += more
        return battle, events

    (battle, events), (silent_battle, facts) = fight(worded=True), fight(worded=False)
    assert silent_battle == battle.but(trail=None)

    def counted(events):
        kept = (e for e in events if e.headline or e.kind is Fact.DAMAGE)
        return [(e.kind, e.action, e.actor, e.targets, e.amount) for e in kept]

    assert counted(facts) == counted(events) != []
    assert not any(fact.wording or fact.roll for fact in facts)
