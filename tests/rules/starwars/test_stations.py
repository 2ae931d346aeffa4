"""Each job is DC 15, so the crew's +4 needs an 11."""

import pytest

from rules.engine.errors import Illegal
from rules.engine.state.views import Viewer
from rules.starwars.ruleset import STAR_WARS
from rules.starwars.ship import SEATS
from tests.support.bench import Bench
from tests.support.starwars import LASER_55, fight, left, next_turn, refusal, suggested, totals

PILOT, HAND = 1, 2


def manned(seat, table=None, **skills):
    return (table or fight()).board("A", PILOT, "pilot").board("A", HAND, seat, **skills)


@pytest.mark.parametrize(("face", "bonus"), [(11, 2), (10, 0)])
def test_a_copilot_gives_plus_2_on_every_pilot_check(face, bonus):
    table = manned("copilot").act("A", "station copilot", [face], part=HAND)
    assert left(table, part=HAND) == ""
    for _ in range(2):
        assert totals(table.act("A", "fly reverse", [10], part=PILOT)) == [15 + bonus]
    assert totals(next_turn(table).act("A", "fly reverse", [10], part=PILOT)) == [15]


def test_help_that_comes_too_late_lasts_through_the_next_turn():
    table = manned("copilot").done("A", part=PILOT).act("A", "station copilot", [11], part=HAND)
    assert "next turn" in table.told()
    assert totals(next_turn(table).act("A", "fly reverse", [10], part=PILOT)) == [17]


@pytest.mark.parametrize(("arc", "defense"), [("front", 24), ("rear", 22)])
def test_angled_shields_give_plus_2_defense_against_one_arc(arc, defense):
    table = manned("shield-operator").act("A", "station angle", [11], part=HAND, arc=arc)
    assert table.done().act("B", "fire", [2]).rolls[0].target == defense


@pytest.mark.parametrize(("target", "bonus"), [("B", 2), ("C", 0)])
def test_targeting_gives_plus_2_against_one_ship(target, bonus):
    table = manned("sensor-operator", fight(red="BC"), computers=9)
    table.act("A", "station target", [6], part=HAND, target="B")
    assert "targeting B +2" in table["A"].condition()
    assert totals(table.act("A", "fire", [2], part=PILOT, target=target)) == [14 + bonus]


def sweep(face, *, hidden):
    table = manned("sensor-operator")
    if hidden:
        table.add("fighter", "Z", "red", hidden=True)
    assert "Sensor sweep" in {move.label for move in table.legal("A", HAND)}
    return table.act("A", "station scan", [face], part=HAND)


def test_a_sweep_spots_a_hidden_ship():
    table = sweep(11, hidden=True)
    assert not table["Z"].hidden
    assert "spots Z" in table.told(Viewer.public(table.battle))


def test_a_failed_sweep_reads_the_same_with_or_without_a_hidden_ship():
    assert sweep(10, hidden=True).events == sweep(10, hidden=False).events


def test_power_adds_5_to_a_hit_and_to_its_odds():
    def expected(table):
        return next(m.odds.damage for m in table.legal("A", PILOT) if m.action.command == "fire")

    table = manned("engineer").act("A", "station power", [11], part=HAND)
    assert expected(table) - expected(manned("engineer")) == pytest.approx(5 * 11 / 20)
    assert table.act("A", "fire", [15, *LASER_55], part=PILOT)["B"].hull == 95 - 5


@pytest.mark.parametrize(("before", "face", "after"), [(50, 11, 56), (50, 10, 50), (119, 11, 120)])
def test_a_patch_mends_a_twentieth_of_the_hull(before, face, after):
    table = manned("engineer").set("A", "hull", before).act("A", "station patch", [face], part=HAND)
    assert table["A"].hull == after


@pytest.mark.parametrize("job", ["station target", "station patch", "station plot"])
def test_an_astromech_takes_one_job_a_turn_at_no_cost_to_the_pilot(job):
    table = fight().board("A", PILOT).set("A", "hull", 50).act("A", job, [11], part=PILOT)
    assert left(table, part=PILOT) == "a maneuver and an attack, or two maneuvers"
    assert "astromech has used" in refusal(table, "A", "station target", part=PILOT)


def test_an_astromech_clears_an_ion_hit_and_leaves_the_pilot_a_whole_turn():
    table = fight().set("A", "ion", 10).act("A", "crew repair", [6])
    assert left(table) == "a maneuver and an attack, or two maneuvers"


def test_an_idle_astromech_does_not_keep_a_turn_open():
    assert left(fight().set("A", "shields", 0).act("A", "fire", [2]).act("A", "fly close")) == ""


@pytest.mark.parametrize("range", STAR_WARS.ranges)
@pytest.mark.parametrize("seat", SEATS[1:])
def test_every_seat_has_a_suggestion(seat, range):
    assert suggested(manned(seat, fight(range)), HAND)


@pytest.mark.parametrize(
    ("seat", "label"),
    [
        ("copilot", "Copilot"),
        ("shield-operator", "Angle shields: front"),
        ("sensor-operator", "Targeting: B"),
        ("engineer", "Power to weapons"),
    ],
)
def test_a_station_is_advised_to_do_its_own_job(seat, label):
    table = manned(seat)
    assert suggested(table, HAND) == label
    assert suggested(table, PILOT) not in (None, label)


def test_a_station_holds_one_person():
    with pytest.raises(Illegal, match="already has an engineer"):
        manned("engineer").board("A", 3, "engineer")


@pytest.mark.parametrize(("design", "seats"), [("x-wing", 1), ("bomber", 2)])
def test_a_ship_seats_as_many_as_its_crew(design, seats):
    table = Bench(STAR_WARS).add(design, "A", "blue")
    for person in range(1, seats + 1):
        table.board("A", person)
    with pytest.raises(Illegal, match="is full"):
        table.board("A", 9, "crew")
    assert table.board("A", 1, "crew")["A"].aboard(1).seat == "crew"


def test_a_lobby_fills_the_controls_two_guns_and_then_the_stations():
    table = Bench(STAR_WARS).add("cruiser", "A", "blue")
    for person in range(1, 9):
        table.board("A", person)
    assert [member.seat for member in table["A"].people] == [
        *("pilot", "gunner", "gunner", "copilot"),
        *("shield-operator", "engineer", "sensor-operator", "gunner"),
    ]
