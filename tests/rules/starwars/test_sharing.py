"""Each player at the guns has a gun of their own, and is left a shot."""

from rules.engine import autopilot
from rules.engine.moves.legal import conceivable
from rules.starwars.ruleset import STAR_WARS
from tests.support.starwars import armed_with, fight

PILOT, FIRST, SECOND = 1, 2, 3
ALL_ROUND = ["front", "right", "rear", "left"]
DORSAL, VENTRAL = ({"name": name, "arcs": ALL_ROUND} for name in ("Dorsal", "Ventral"))
NOSE = {"name": "Nose"}
MISS = [1]


def crewed(*weapons, gunners=(FIRST, SECOND), **changes):
    table = fight(designs={"A": armed_with(*weapons, **changes)}).board("A", PILOT, "pilot")
    for person in gunners:
        table.board("A", person, "gunner")
    return table


def weapons(choices):
    return {choice["weapon"] for choice in choices if choice.action.command == "fire"}


def test_two_gunners_turrets_are_not_the_pilots_to_fire_or_to_plan_with():
    table = crewed(DORSAL, VENTRAL, NOSE)
    assert weapons(table.legal("A", PILOT)) == {"nose"}
    assert weapons(conceivable(STAR_WARS, table.battle, table["A"], PILOT)) == {"nose"}
    assert weapons(table.legal("A", FIRST)) == {"dorsal", "nose"}
    assert weapons(table.legal("A", SECOND)) == {"ventral", "nose"}
    assert not table.allows("A", "fire", PILOT, weapon="dorsal")


def test_a_turret_is_free_once_its_gunner_is_done():
    table = crewed(DORSAL, VENTRAL)
    assert not weapons(table.legal("A", PILOT))
    assert weapons(table.done("A", part=FIRST).legal("A", PILOT)) == {"dorsal"}


def test_the_only_weapon_in_range_is_the_gunners():
    table = crewed(DORSAL | {"ranges": {"point_blank": 0}}, NOSE, gunners=[FIRST])
    assert [table.allows("A", "fire", who, weapon="nose") for who in (PILOT, FIRST)] == [
        False,
        True,
    ]


def test_npc_gunners_leave_a_player_the_last_weapon_that_bears():
    astern = {"name": "Stern", "arcs": ["rear"]}
    table = crewed(NOSE, {"name": "Chin"}, astern, gunners=[FIRST], ship_class="capital", crew=9)
    table.act("A", "fire", MISS, part=PILOT, weapon="chin")
    assert not weapons(table.legal("A", PILOT))
    assert weapons(table.legal("A", FIRST)) == {"nose"}


def test_the_pilots_autopilot_leaves_every_gunner_a_shot():
    table = crewed(DORSAL, VENTRAL)
    table.step(lambda play: autopilot.fly(play, table["A"], PILOT))
    assert all(made.action != "fire" for made in table["A"].moves_made)
    assert weapons(table.legal("A", FIRST)) == {"dorsal"}
    assert weapons(table.legal("A", SECOND)) == {"ventral"}


def test_all_out_defense_warns_that_the_gunners_lose_their_shots():
    stances = (c for c in crewed(DORSAL).legal("A", PILOT) if c.action.command == "defend")
    assert {choice["stance"]: choice.caution for choice in stances} == {
        "defensive": None,
        "all-out": "The players at your guns lose this turn's shots.",
    }


def test_nobody_assists_an_attack_that_the_ship_cannot_make():
    table = crewed(gunners=[FIRST])
    assert not table.allows("A", "crew assist", FIRST, task="attack")
    assert crewed(DORSAL, VENTRAL).allows("A", "crew assist", FIRST, task="attack")
