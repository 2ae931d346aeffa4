"""Every change of state is told once, and every number can be checked."""

import pytest

from rules.engine.state.crew import EVERY_PART
from rules.engine.state.events import Fact
from rules.engine.state.views import Viewer, view
from rules.starwars.ruleset import STAR_WARS
from tests.support.starwars import LASER_55, armed_with, fight, left, x_wing


def story(table):
    kinds = (Fact.STATUS, Fact.LINK, Fact.CONDITION, Fact.NOTE)
    return [e.text for e in table.events if (e.headline or e.kind in kinds) and not e.routine]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (("B", "pursuit", "A"), "B is no longer pursuing A."),
        (("A", "tractor", "B"), "A is no longer held by B."),
        (("B", "wing", "C"), "B drops out of its wing."),
    ],
)
def test_a_link_that_ends_with_an_ion_hit_is_told(link, words):
    assert words in story(fight(red="BC").set(*link).set("B", "ion", 10))


def test_what_a_headline_tells_is_not_told_again():
    table = fight("point-blank", red="BC").set("B", "hull", 1)
    assert story(table.act("A", "fly pursue", [20, 1], target="C")) == ["A gets on C's tail"]
    table.act("A", "fire", [15, *LASER_55], target="B", weapon="laser")
    assert story(table) == ["A hits B for 55: B is disabled"]


def test_the_gms_damage_says_that_it_disabled():
    table = fight(red="BC")
    table.step(lambda play: STAR_WARS.damage(play, table["B"], 120, None, direct=True))
    assert story(table) == ["B is disabled."]


def test_a_capture_at_a_turns_end_is_warned_of_and_has_its_own_headline():
    table = fight("point-blank", blue="AC").set("A", "tractor", "B")
    assert "will be captured" in STAR_WARS.done_caution(table.battle, table["A"], EVERY_PART)
    assert left(table) == "a pull against the beam and an attack"
    assert story(table.done()) == ["A ends its turn", "A is captured by B"]
    assert [event.headline for event in table.events if event.kind is Fact.STATUS] == [True]


def test_done_warns_neither_a_gunner_nor_a_pilot_who_has_resisted():
    table = fight().board("A", 1).board("A", 2, "gunner").set("A", "tractor", "B")
    assert STAR_WARS.done_caution(table.battle, table["A"], 2) is None
    table.act("A", "fly tractor", [5])
    assert STAR_WARS.done_caution(table.battle, table["A"], 1) is None


def test_shaken_and_a_waiting_assist_show_in_the_condition():
    table = fight().board("A", 1).board("A", 2, "crew").act("A", "fly reverse", [5])
    table.act("A", "crew assist", [6], part=2)
    assert {"shaken −2", "assist +2 waiting"} <= set(table["A"].condition())


def test_a_defense_gives_its_reasons():
    table = fight().set("B", "speed", "attack").set("B", "stance", "defensive")
    (roll,) = table.set("A", "pursuit", "B").act("A", "fire", [2]).rolls
    assert (roll.target, dict(roll.target_modifiers)) == (
        24,
        {"speed": 2, "pursued": -2, "dodge": 2},
    )


def test_a_tie_is_explained():
    table = fight("point-blank").act("A", "fly pursue", [15, 10])
    assert "A tie with B goes to the larger modifier: B's." in story(table)


def test_an_ion_hit_says_what_it_did():
    ion = armed_with({"name": "Ion cannon", "kind": "ion"})
    table = fight(designs={"A": ion}).set("B", "shields", 0).act("A", "fire", [15, *LASER_55])
    assert story(table)[0] == "A hits B with Ion cannon for 55: ionized"
    assert "no damage" not in table.told()


@pytest.mark.parametrize(("shields", "health"), [(30, "unharmed"), (20, "hull intact")])
def test_a_ship_that_has_lost_shields_is_not_unharmed(shields, health):
    table = fight(hide_numbers=True).set("B", "shields", shields)
    assert view(table.battle, Viewer.of_ship(table["A"])).ships["B"].health == health


def test_a_ship_that_never_had_shields_is_unharmed_only_to_those_who_know_that():
    ship = fight().add("fighter", "C", "red")["C"]
    assert (ship.max_shields, ship.health, ship.veil(0).health) == (0, "unharmed", "hull intact")


def test_each_stance_says_what_it_would_change():
    assert [move.effect for move in fight().legal("A") if move.action.command == "defend"] == [
        "+2 Defense and −4 on attacks until your next turn",
        "+4 Defense and no attacks until your next turn",
    ]


def test_a_routine_move_has_a_brief():
    assert fight().act("A", "fly close", []).events[0].brief == "closes to point blank"


@pytest.mark.parametrize(("hidden", "amounts"), [(False, [55, 48]), (True, [60, 60])])
def test_damage_counts_after_dr_unless_that_would_give_it_away(hidden, amounts):
    tables = (fight(hide_numbers=hidden, designs={"B": x_wing(dr=dr)}) for dr in (5, 12))
    assert [t.act("A", "fire", [15, *LASER_55])["A"].damage_dealt for t in tables] == amounts
