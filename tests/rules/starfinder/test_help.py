"""Help is refused once nobody is left to use it, and gunners leave each other a shot."""

import pytest

from rules.engine import autopilot
from rules.engine.actions.action import Move
from rules.starfinder.crew.remaining import SEATS
from tests.support.starfinder import duel, gun, ship

MISS = [1]
FOR_THE_GUNNER = [
    ("crew divert", {"system": "weapons"}),
    ("crew lock-on", {}),
    ("crew moving-speech", {"phase": "gunnery"}),
    ("crew encourage", {"officer": "gunner"}),
    ("crew demand", {"officer": "gunner"}),
    ("crew hold-it-together", {"system": "forward-weapons"}),
]


def veterans(*weapons, **fields):
    return duel(ship(*weapons, ranks=12, **fields)).set("A", "forward-weapons", "glitching")


@pytest.mark.parametrize(("action", "args"), FOR_THE_GUNNER)
def test_help_for_the_gunner_must_come_before_the_shot(action, args):
    table = veterans()
    assert table.choice(action, **args)
    table.act("A", "fire", MISS).refuses("left|has acted", "A", action, **args)


@pytest.mark.parametrize(("action", "args"), FOR_THE_GUNNER)
def test_or_before_the_gunner_is_done(action, args):
    table = veterans().board("A", 1, "gunner").done("A", part=1)
    table.refuses("left|ended", "A", action, **args)


@pytest.mark.parametrize(("action", "args"), FOR_THE_GUNNER)
def test_and_while_a_weapon_can_still_be_brought_to_bear(action, args):
    table = veterans(gun(mount="aft"), gun(mount="port"))
    assert table.choice(action, **args)
    table.act("A", "helm hold").refuses("left", "A", action, **args)


def test_orders_need_a_second_weapon_for_the_gunners_second_action():
    table = veterans()
    table.refuses("only one weapon", "A", "crew orders", officer="gunner")
    table.act("A", "fire", MISS).refuses("no shot left", "A", "crew orders", officer="gunner")
    table = veterans(gun(), gun("Maser")).act("A", "fire", MISS, weapon="laser")
    assert table.choice("crew orders", officer="gunner")


def test_npcs_are_done_when_their_commander_is():
    table = veterans().board("A", 1, "captain").board("A", 2, "engineer").done("A", part=1)
    table.refuses("no gunner left", "A", "crew divert", system="weapons", part=2)


def test_power_for_science_needs_a_science_officer_who_has_yet_to_act():
    veterans().act("A", "crew scan", MISS).refuses("left", "A", "crew divert", system="science")
    table = veterans().set("A", "crew", "science-officer 0")
    table.refuses("has no science officer", "A", "crew divert", system="science")


def test_a_snap_shot_can_be_helped_aboard_a_ship_with_no_gunner():
    table = veterans().set("A", "crew", "gunner 0").act("A", "crew lock-on", [20])
    assert table.act("A", "fire", MISS).modifiers["Lock On"] == 2


def test_overpower_must_do_more_than_divert():
    table = veterans().act("A", "fire", MISS)
    table.refuses("Only the engines", "A", "crew overpower")
    table.act("A", "helm hold").refuses("None of those three", "A", "crew overpower")


def test_what_outlasts_the_turn_is_never_too_late():
    table = veterans(gun(), gun("Flak", "forward", point=5)).act("A", "fire", MISS, weapon="laser")
    assert table.choice("crew target-system")
    assert table.set("A", "forward-weapons", "wrecked").choice("crew hold-it-together")


def test_the_autopilot_offers_no_help_to_a_gunner_who_has_fired():
    table = veterans().set("A", "forward-weapons", "nominal").act("A", "fire", MISS).autopilot()
    taken = [(made.action, made.args) for made in table["A"].moves_made]
    for action, args in FOR_THE_GUNNER:
        assert not [a for name, a in taken if name == action and args.items() <= a.items()]


@pytest.mark.parametrize("mode", ["fire-at-will", "broadside"])
def test_one_gunner_cannot_fire_the_others_weapon_too(mode):
    table = veterans(gun(), gun("Maser")).board("A", 1, "gunner").board("A", 2, "gunner")
    table.refuses("with no shot", "A", "fire", part=1, weapon="laser", mode=mode)
    assert autopilot.suggest(table.rules, table.battle, table["A"], 1)["mode"] == "shoot"
    table.done("A", part=2).act("A", "fire", MISS * 2, part=1, weapon="laser", mode=mode)
    assert set(table["A"].tally.fired) == {"laser", "maser"}


def with_one_node(*weapons):
    return duel(ship(*weapons, computer_bonus=2, computer_nodes=1))


@pytest.mark.parametrize("computer", ["auto", "yes"])
def test_a_prioritized_node_waits_for_its_officer_whoever_rolls_first(computer):
    table = with_one_node().act("A", "assist prioritize-calculation", officer="gunner")
    table.refuses("no computer node", "A", "helm evade", computer="yes")
    assert table.act("A", "helm evade", [20]).rolls[0].bonus == 0
    assert table.act("A", "fire", MISS, computer=computer).rolls[0].bonus == 3


def test_a_prioritized_node_helps_one_check():
    table = with_one_node(gun(), gun("Maser"))
    table.act("A", "assist prioritize-calculation", officer="gunner")
    table.act("A", "fire", [1, 1], mode="fire-at-will", weapon="laser")
    assert [roll.bonus for roll in table.rolls] == [-4 + 3, -4]


def test_a_hacked_computer_cannot_be_prioritized():
    hacker = ship(gun(damage="special", other_properties=["hacking"]))
    table = duel(ship(computer_bonus=2, computer_nodes=1), hacker).done()
    table.act("Z", "fire", [15]).done()
    table.refuses("hacked", "A", "assist prioritize-calculation", officer="gunner")


def test_the_npc_who_was_helped_acts_before_the_others_in_that_seat():
    table = duel(ship(gun(), gun("Maser"), gunners=2))
    table.act("A", "crew encourage", [20], officer="gunner-2")
    assert table.act("A", "fire", MISS, weapon="laser").rolls[0].bonus == 2


def test_an_open_action_passes_over_an_npc_who_has_been_helped():
    table = duel().act("A", "crew encourage", [20], officer="science-officer")
    assert table.choice("assist range-finding", officer="pilot", by="science-officer")
    table.act("A", "assist range-finding", officer="pilot")
    assert table.act("A", "crew scan", MISS).rolls[0].bonus == 2


def test_precognition_is_not_used_up_by_another_seat_s_piloting():
    table = duel(ship(seats=SEATS)).act("A", "magic precognition", [20])
    captain = Move(table.battle, table["A"], table["A"].seated("captain")[0], {})
    assert table.rules.skill_check(captain, "piloting", 10).bonus == 0
    assert table.act("A", "helm evade", [20]).rolls[0].bonus == 2


def test_an_eldritch_shot_needs_a_gunner_who_has_yet_to_fire():
    table = duel(ship(gun(), gun("Maser"), seats=SEATS)).act("A", "fire", MISS, weapon="laser")
    table.refuses("no gunner left", "A", "magic eldritch-shot", weapon="maser")


def test_panels_are_not_opened_for_power_that_is_diverted_already():
    table = duel(ship(seats=SEATS)).board("A", 1, "engineer").board("A", 2, "engineer")
    table.act("A", "crew divert", [20], part=1, system="weapons")
    table.refuses("spoken for", "A", "mate maintenance-panel-access")


def test_an_automated_weapon_rests_while_it_is_readied_and_fires_next_turn():
    table = duel(ship(gun(other_properties=["automated"])), ship(shield=50))
    table.act("A", "assist ready-weapon-system").done(dice=()).done().done(dice=[19, 10])
    assert table["Z"].shields.total == 200 - 11
