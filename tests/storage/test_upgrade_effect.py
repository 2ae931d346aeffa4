"""Each effect that format 1 stored becomes the one that today's rules give."""

import pytest

from rules.engine.scenario import overrides
from storage.migrations.format2.effects import upgrade_effect
from storage.migrations.format3.effects import name_details
from storage.migrations.format3.wings import forget_who_formed_wings
from tests.support.starfinder import duel, gun, ship
from tests.support.starwars import fight

ENDS = {"until": "turn-ends"}


def stored(table):
    ships = table.battle.ships.values()
    return [e.model_dump(mode="json", exclude_defaults=True) for s in ships for e in s.effects]


def upgraded(effect):
    effect = upgrade_effect(effect)
    name_details({"ships": {"A": {"effects": [effect]}}})
    return effect


def old(label, *tags, **fields):
    return {"label": label, "tags": list(tags), **fields}


@pytest.mark.parametrize(
    ("action", "args", "dice", "effect"),
    [
        ("crew demand", {"officer": "pilot"}, [], old("Demand", "pilot1", value=4)),
        ("crew encourage", {"officer": "pilot"}, [], old("Encourage", "pilot1", value=2)),
        ("crew taunt", {}, [3], old("taunted", "gunnery", value=-2, turns=3, **ENDS)),
        ("crew moving-speech", {}, [], old("Moving Speech", "stirred", "gunnery")),
        ("crew divert", {"system": "weapons"}, [], old("powered weapons", "supercharged")),
        ("crew divert", {"system": "engines"}, [], old("powered engines", "speed", value=2)),
        ("crew divert", {"system": "science"}, [], old("powered science", "science", value=2)),
        ("crew hold-it-together", {}, [], old("held together", "sensors", value=-2)),
        (
            "crew target-system",
            {},
            [],
            old("Target System", "aimed", "aimed:weapons", until="removed", against="Z"),
        ),
        ("crew lock-on", {}, [], old("Lock On", "attacks", value=2, against="Z")),
        ("crew improve-countermeasures", {}, [], old("jammed", "jammed", **ENDS)),
        ("helm evade", {}, [], old("Evade", "defense", value=2)),
        ("helm barrel-roll", {}, [], old("Barrel Roll", "inverted")),
        ("helm full-power", {}, None, old("Full Power", "full-power", turns=2, **ENDS)),
        ("fire", {"weapon": "pulse"}, [11, 1], old("EMP", "sensors", value=1, **ENDS)),
        ("fire", {"weapon": "whirl"}, [1], old("vortex", "vortex", "piloting", value=-1, **ENDS)),
    ],
)
def test_starfinder(action, args, dice, effect):
    pulse = gun("Pulse", damage="special", properties=["emp"])
    whirl = gun("Whirl", damage="special", properties=["vortex"])
    table = duel(ship(pulse, whirl, ranks=12), ship(shield=0)).set("A", "sensors", "glitching")
    table.act("A", action, [] if dice is None else [10, *dice], mod=30, **args)
    assert stored(table) == [upgraded(effect)]


@pytest.mark.parametrize(
    ("task", "tags"), [("any", ["piloting", "attacks", "checks"]), ("attack", ["attacks"])]
)
def test_an_assist(task, tags):
    table = fight().board("A", 1, "crew").act("A", "crew assist", [20], task=task)
    assert stored(table) == [upgraded(old("assist", *tags, value=2, turns=2, **ENDS))]


@pytest.mark.parametrize("name", ["ion storm", "assist", "shaken", "Lock On", "Evade", "vortex"])
def test_the_gms_own_whatever_its_name(name):
    table = fight()
    table.step(lambda play: overrides.effect(play, table["A"], name, -2, "attacks", 5))
    assert stored(table) == [upgraded(old(name, "attacks", value=-2, turns=5, **ENDS))]


def test_a_wingman_that_formed_up_by_itself_is_still_in_its_wing():
    wingman = fight(red="BC").set("C", "wing", "B")["C"]
    saved = {**wingman.model_dump(mode="json"), "formed_up": True}
    forget_who_formed_wings({"ships": {"C": saved}})
    assert type(wingman).model_validate(saved).leader == "B"
