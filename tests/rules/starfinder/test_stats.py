import pytest

from rules.engine.errors import Malformed, Refusal
from tests.support.starfinder import duel, ship


def shields(*points):
    return dict(zip(("forward", "starboard", "aft", "port"), points, strict=True))


@pytest.mark.parametrize(
    ("stat", "typed", "key", "value"),
    [
        ("speed", "7", "speed", 7),
        ("hull", "-3", "hull", -3),
        ("max-hull", "50", "hull", 50),
        ("shields", "9", "shields", shields(3, 2, 2, 2)),
        ("shields", "port 5", "shields", shields(10, 10, 10, 5)),
        ("shields", "1/2/3/4", "shields", shields(1, 2, 3, 4)),
        ("ac", "20", "ac", 20),
        ("tl", "21", "tl", 21),
        ("sensors", "wreck", "systems", {"sensors": "wrecked"}),
    ],
)
def test_the_gm_sets_what_the_report_then_shows(stat, typed, key, value):
    table = duel().act("A", "helm evade", [17]).set("A", stat, typed)
    assert table["A"].report()[key] == value


def test_hull_decides_status():
    table = duel()
    statuses = [table.set("Z", "hull", hull)["Z"].status for hull in (0, -201, 5)]
    assert statuses == ["disabled", "destroyed", "active"]


@pytest.mark.parametrize("stat", duel().rules.stats)
def test_nonsense_is_refused(stat):
    with pytest.raises(Malformed):
        duel().set("A", stat, "banana")


@pytest.mark.parametrize(
    ("value", "seats"),
    [
        ("none", ["pilot"]),
        ("science", ["gunner", "pilot", "science-officer"]),
        ("engineer 2", ["engineer", "engineer", "gunner", "pilot"]),
        ("full", ["captain", "engineer", "gunner", "pilot", "science-officer"]),
    ],
)
def test_the_gm_fills_and_empties_the_npcs_seats(value, seats):
    table = duel(ship(crew=[])).set("A", "crew", value)
    assert sorted(member.seat for member in table["A"].npcs) == seats


def test_allies_cannot_be_placed():
    with pytest.raises(Refusal, match="allies"):
        duel().add(ship(), "B", "blue").place("A", "B", 5)


def test_a_fortified_hull_replaces_the_last_one_in_the_critical_threshold():
    table = duel()
    thresholds = [table.set("Z", "fortified-hull", added)["Z"].design.ct for added in (6, 2, 0)]
    assert thresholds == [46, 42, 40]


def test_bulkheads_are_set_by_their_own_name():
    assert duel().set("Z", "bulkheads", 30)["Z"].design.fortification == 30
