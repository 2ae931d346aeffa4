"""How objectives are judged."""

from itertools import product

import pytest

from rules.engine.scenario import entries, writing
from rules.engine.state.views import Viewer, view, witnessed
from rules.registry import RULE_SETS
from tests.support.bench import Bench


def skirmish():
    table = Bench(RULE_SETS["starwars"])
    for callsign, side in (("B1", "blue"), ("B2", "blue"), ("T1", "red"), ("T2", "red")):
        table.add("fighter", callsign, side, range="long")
    return table


def aim(table, **objective):
    return table.step(lambda play: writing.add_objective(play, entries.ObjectiveEntry(**objective)))


def in_public(table):
    viewer = Viewer.public(table.battle)
    seen, told = view(table.battle, viewer), witnessed(table.events, viewer)
    return seen.progress(), seen.decided, seen.winner, [event.text for event in told]


def states(table):
    return [objective.state for objective in table.battle.objectives]


@pytest.mark.parametrize(
    ("kind", "named"),
    [
        pair
        for pair in product(("destroy", "protect", "escape", "reach"), ("T1", "B2", ""))
        if pair != ("destroy", "B2")
    ],
)
def test_players_see_what_they_would_with_no_hidden_ship(kind, named):
    fates = ("destroyed", "escaped")
    for first, fate, its_fate in product(("T1", "B2"), fates, ("active", *fates)):
        plain, secret = skirmish(), skirmish().add("fighter", "Z1", "red", hidden=True)
        aim(secret, kind=kind, ship=f"{named}, Z1" if named else "Z1")
        if named:
            aim(plain, kind=kind, ship=named)
        plain.begin()
        secret.begin("B1").set("Z1", "status", its_fate)
        for callsign in dict.fromkeys((first, "T1", "T2")):
            for table in (plain, secret):
                table.set(callsign, "status", fate)
            assert in_public(secret) == in_public(plain)


def test_a_hidden_objective_keeps_nobody_flying_against_no_one():
    table = aim(skirmish(), kind="checks", name="Slice", amount=3, hidden=True).begin()
    table.set("T1", "status", "destroyed").set("T2", "status", "destroyed")
    assert table.battle.winner == "blue"


@pytest.mark.parametrize("lost", [("B1", "B2"), ("B2",)])
def test_a_round_that_ends_after_the_defeat_is_not_survived(lost):
    table = aim(aim(skirmish(), kind="survive", amount=1), kind="protect", ship="B2").begin()
    for callsign in lost:
        table.set(callsign, "status", "destroyed")
    while table.battle.round < 3:
        table.done()
        assert "Objective met" not in table.told()
    assert (states(table), table.battle.winner) == (["lost", "lost"], "red")


def test_a_survival_that_was_met_stays_met():
    table = aim(aim(skirmish(), kind="survive", amount=1), kind="destroy", ship="T1").begin()
    while table.battle.round < 2:
        table.done()
    table.set("B1", "status", "destroyed").set("B2", "status", "destroyed")
    assert states(table) == ["won", "lost"]


def with_a_vault(table, side):
    action = entries.ActionEntry(name="Slice", skill="computers", dc=1, side=side)
    table.step(lambda play: writing.add_action(play, action))
    return aim(table, kind="checks", amount=1, side=side)


def test_successes_are_counted_only_as_far_as_they_are_needed():
    table = with_a_vault(skirmish(), "blue").begin()
    table.act("B1", "crew special", [20], name="Slice").done()
    table.act("B2", "crew special", [20], name="Slice")
    assert table.battle.objectives[0].successes == 1 and "2 of 1" not in table.told()


def test_a_hidden_ship_that_works_toward_a_public_tally_is_seen():
    table = with_a_vault(skirmish().add("fighter", "Z1", "red", hidden=True), "red").begin()
    assert not table.act("Z1", "crew special", [20], name="Slice")["Z1"].hidden
