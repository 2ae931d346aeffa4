import pytest

from rules.engine.errors import Illegal
from rules.engine.scenario import overrides
from rules.engine.state.crew import EVERY_PART
from tests.support.starfinder import Table, duel, gun, ship

VETERANS = ship(gun(), gun("Maser"), ranks=12)
FOE = ship(tier="3", countermeasures=2, shield=0)


def left(table, person):
    return table.rules.left(table.battle, table["A"], person)


@pytest.mark.parametrize(
    ("action", "args", "dc"),
    [
        ("demand", {"officer": "gunner"}, 22),
        ("encourage", {"officer": "gunner"}, 10),
        ("taunt", {}, 19),
        ("orders", {"officer": "gunner"}, 22),
        ("moving-speech", {}, 27),
        ("divert", {"system": "weapons"}, 17),
        ("hold-it-together", {}, 22),
        ("patch", {}, 17),
        ("overpower", {}, 22),
        ("quick-fix", {}, 27),
        ("balance", {"to": "aft"}, 17),
        ("scan", {}, 11),
        ("target-system", {}, 11),
        ("lock-on", {}, 11),
        ("improve-countermeasures", {}, 11),
        ("visual-identification", {}, 14),
    ],
)
def test_the_dcs_at_tier_five_against_tier_three(action, args, dc):
    table = duel(VETERANS, FOE).set("A", "engines", "glitching")
    table.act("A", f"crew {action}", [1], **args)
    assert table.rolls[0].target == dc
    assert table["A"].effects == table["Z"].effects == ()


@pytest.mark.parametrize(
    ("action", "least"),
    [
        ("orders", 6),
        ("moving-speech", 12),
        ("overpower", 6),
        ("quick-fix", 12),
        ("lock-on", 6),
        ("improve-countermeasures", 12),
    ],
)
def test_advanced_actions_need_training_and_resolve(action, least):
    duel(ship(ranks=least - 1)).refuses(f"needs .*{least}", "A", f"crew {action}")
    duel(ship(ranks=least)).set("A", "resolve", 0).refuses("Resolve", "A", f"crew {action}")


def test_everyone_acts_once_in_the_ships_turn_in_any_order():
    table = duel().act("A", "fire", [1]).act("A", "crew scan", [1]).act("A", "helm fly")
    assert left(table, EVERY_PART) == "the captain's and engineer's actions"
    table.refuses("gunner has acted", "A", "fire")
    table.refuses("pilot has acted", "A", "helm hold")


def test_a_player_has_only_their_own_seat():
    table = duel().board("A", 1, "engineer").board("A", 2, "gunner")
    table.refuses("gunner", "A", "fire", part=1)
    table.refuses("may yet act", "A", "crew snap-shot", part=1)
    assert left(table, 2) == "a shot"
    assert left(table, 1) == "an action"
    assert left(table.act("A", "fire", [1], part=2), 2) == ""


def test_the_captain_and_pilot_are_one_each_and_seats_change_between_turns():
    table = duel().board("A", 1, "pilot")
    with pytest.raises(Illegal, match="has a pilot"):
        table.board("A", 2, "pilot")
    with pytest.raises(Illegal, match="acted in this turn"):
        table.act("A", "helm fly", part=1).board("A", 1, "gunner")
    assert table.done().board("A", 1, "gunner")["A"].aboard(1).seat == "gunner"


def test_a_player_without_figures_uses_the_listed_crews():
    table = Table("explorer").board("A", 1, "pilot").begin("A")
    assert table.act("A", "helm evade", [1], part=1, computer="no").modifiers == {"Piloting": 16}


def test_a_character_adds_the_ships_modifiers_and_their_ranks():
    table = duel(ship(piloting_modifier=1, sensor_modifier=2), distance=21)
    table.board("A", 1, "pilot", piloting=9, piloting_ranks=7).board("A", 2, "science", computers=4)
    assert (table["A"].ac, table["A"].tl) == (14, 16)
    assert table.act("A", "helm evade", [1], part=1).modifiers == {"Piloting": 9, "handling": 1}
    table.act("A", "crew scan", [1], part=2)
    assert table.modifiers == {"Computers": 4, "sensors": 2, "range": -2}


def test_a_glider_lends_their_piloting_ranks():
    table = duel().board("A", 1, "captain", piloting_ranks=8).act("A", "helm glide", part=1)
    assert table["A"].ac == 15


@pytest.mark.parametrize(("level", "points"), [(7, 2), (8, 3), (16, 4)])
def test_a_character_has_extra_resolve_at_levels_eight_and_sixteen(level, points):
    table = duel().board("A", 1, "pilot", piloting_ranks=6, resolve=2, level=level)
    assert table.choice("helm full-power").caution == f"Spends 1 of {points} Resolve Points"


def test_a_computer_node_helps_one_check_a_round():
    table = duel(ship(computer_bonus=2, computer_nodes=2))
    assert table.act("A", "crew divert", [1], system="weapons").modifiers == {}
    assert table.act("A", "crew scan", [1], computer="yes").modifiers == {"computer": 2}
    assert table.act("A", "helm evade", [1]).modifiers == {"computer": 2}
    assert table.act("A", "fire", [1]).modifiers == {}
    assert table.next_round().act("A", "fire", [1]).modifiers == {"computer": 2}


@pytest.mark.parametrize(
    ("tag", "action"), [("attacks", "fire"), ("piloting", "helm evade"), ("checks", "crew scan")]
)
def test_the_gms_effects_count(tag, action):
    table = duel()
    table.step(lambda play: overrides.effect(play, table["A"], "nebula", -3, tag, 1))
    assert table.act("A", action, [1]).modifiers == {"nebula": -3}


def test_a_demand_helps_one_check_once_a_fight():
    table = duel(VETERANS).act("A", "crew demand", [20], mod=2, officer="gunner")
    table.act("A", "fire", [1, 1], mode="fire-at-will")
    assert [roll.bonus for roll in table.rolls] == [0, -4]
    table.next_round().refuses("one Demand", "A", "crew demand", officer="gunner")


def test_encouragement_comes_before_the_roll_and_is_not_for_the_captain():
    table = duel().act("A", "fire", [1])
    table.refuses("before the roll", "A", "crew encourage", officer="gunner")
    table.refuses("No officer", "A", "crew encourage", officer="captain")
    table.act("A", "crew encourage", [10], officer="pilot").act("A", "helm evade", [1])
    assert table.modifiers == {"Encourage": 2}


def test_a_diplomat_encourages_at_dc_fifteen():
    table = duel().board("A", 1, "captain", diplomacy=3)
    assert table.act("A", "crew encourage", [1], part=1, officer="pilot").rolls[0].target == 15


def test_a_taunt_weighs_on_one_phase_and_double_on_a_push():
    table = duel(z=FOE).act("A", "crew taunt", [19, 1], phase="helm").done()
    assert table.act("Z", "helm evade", [18]).modifiers == {"taunted": -4}
    assert table.act("Z", "crew scan", [1]).modifiers == {"taunted": -2}
    assert table.act("Z", "fire", [1]).modifiers == {}
    assert table.done().done().act("Z", "crew scan", [1]).modifiers == {}


def test_a_ship_is_taunted_once_even_in_vain():
    duel().act("A", "crew taunt", [1]).next_round().refuses("has heard", "A", "crew taunt")


def test_orders_give_two_different_actions():
    table = duel(VETERANS).act("A", "crew orders", [20], mod=2, officer="pilot")
    table.act("A", "helm fly").refuses("different action", "A", "helm fly")
    table.act("A", "helm close").refuses("has acted", "A", "helm hold")
    assert table.done().distance() == 2


def test_a_speech_keeps_the_better_roll_and_countermeasures_the_worse():
    table = duel(VETERANS, FOE).act("A", "crew moving-speech", [20], mod=7)
    assert table.act("A", "fire", [3, 9], weapon="laser").rolls[0].total == 9
    table.act("A", "crew improve-countermeasures", [11]).done()
    assert table.act("Z", "fire", [3, 19]).rolls[0].total == 3


def test_diverting_power():
    def diverted(to):
        return duel().act("A", "crew divert", [17], system=to)

    assert diverted("engines").act("A", "helm fly").done().distance() == 4
    assert diverted("science").act("A", "crew scan", [1]).rolls[0].bonus == 2
    assert diverted("weapons").act("A", "fire", [12, 1])["Z"].shields.forward == 8


@pytest.mark.parametrize(
    ("port", "arc", "after"), [(0, "", (5, 10)), (8, "", (10, 10)), (0, "aft", (0, 15))]
)
def test_shields_regain_a_twentieth_of_the_core_up_to_their_maximum(port, arc, after):
    table = (
        duel()
        .set("A", "port-shield", port)
        .act("A", "crew divert", [17], system="shields", arc=arc)
    )
    assert (table["A"].shields.port, table["A"].shields.aft) == after


def test_overpower_gives_three_effects():
    table = duel(VETERANS).set("A", "port-shield", 0).act("A", "crew overpower", [20], mod=2)
    assert table["A"].shields.port == 5
    assert {effect.label for effect in table["A"].effects} == {"powered weapons", "powered engines"}


def test_power_is_diverted_once_a_round():
    table = duel(VETERANS).board("A", 1, "engineer").board("A", 2, "engineer")
    table.act("A", "crew divert", [1], part=1, system="weapons")
    table.refuses("spoken for", "A", "crew overpower", part=2)


def test_hold_it_together_is_two_steps_for_a_round_even_on_a_wrecked_core():
    table = duel().set("A", "power-core", "wrecked").act("A", "crew hold-it-together", [20], mod=2)
    assert table.systems("A") == {"power-core": "glitching"}
    assert table.next_round().systems("A") == {"power-core": "wrecked"}


@pytest.mark.parametrize(
    ("condition", "rush", "dcs", "after"),
    [
        ("glitching", "yes", [17], None),
        ("malfunctioning", "no", [22, 22], "glitching"),
        ("malfunctioning", "yes", [27], "glitching"),
        ("wrecked", "no", [27, 27, 27], "malfunctioning"),
    ],
)
def test_patching(condition, rush, dcs, after):
    table = duel().set("A", "engines", condition)
    for dc in dcs:
        assert table.systems("A") == {"engines": condition}
        assert table.act("A", "crew patch", [20], mod=9, rush=rush).rolls[0].target == dc
        table.next_round()
    assert table.systems("A").get("engines") == after


def scrambled(design=None):
    """Z's engines, for 4 rounds, with Z to act."""
    pulse, target = ship(gun(damage="special", properties=["emp"])), design or ship(shield=0)
    return duel(pulse, target).act("A", "fire", [12, 70, 4]).done()


def test_a_system_that_an_emp_has_scrambled_can_be_patched():
    assert scrambled().act("Z", "crew patch", [16]).systems() == {"engines": "glitching"}
    assert scrambled().act("Z", "crew patch", [17]).systems() == {}


def test_one_patch_ends_one_of_two_like_pulses():
    pulse = ship(gun(damage="special", properties=["emp"]))
    table = duel(pulse, ship(shield=0)).act("A", "fire", [20, 70, 70, 4]).done()
    assert table.systems() == {"engines": "malfunctioning"}
    assert table.act("Z", "crew patch", [17]).systems() == {"engines": "glitching"}


def test_a_quick_fix_clears_what_an_emp_has_done_too():
    table = scrambled(ship(shield=0, ranks=12)).set("Z", "engines", "glitching")
    assert table.systems() == {"engines": "malfunctioning"}
    assert table.act("Z", "crew quick-fix", [20], mod=9).systems() == {}


def test_a_new_critical_removes_a_repair():
    table = duel(VETERANS).set("A", "engines", "malfunctioning")
    assert table.act("A", "crew quick-fix", [20], mod=7).systems("A") == {}
    assert table.done().act("Z", "fire", [20, 11, 70]).systems("A") == {"engines": "wrecked"}


@pytest.mark.parametrize(
    ("args", "after"),
    [
        ({}, (9, 7, 7, 7)),
        ({"to": "aft"}, (3, 3, 21, 3)),
        ({"to": "port", "source": "aft", "points": 4}, (10, 10, 6, 4)),
    ],
)
def test_balancing_shields(args, after):
    table = duel().set("A", "port-shield", 0).act("A", "crew balance", [17], **args)
    assert tuple(table["A"].report()["shields"].values()) == after


def test_every_shield_keeps_a_tenth():
    duel().refuses("a tenth", "A", "crew balance", to="port", source="aft", points=7)


def test_target_system_widens_and_aims_the_next_hits_critical():
    table = duel(z=FOE).act("A", "crew target-system", [11], system="engines")
    table.act("A", "fire", [1]).next_round().act("A", "fire", [19, 1])
    assert table.next_round().act("A", "fire", [19, 1]).systems() == {"engines": "glitching"}


def test_lock_on_helps_against_one_ship():
    for target, bonus in (("Z", 2), ("Y", 0)):
        table = duel(ship(ranks=6)).add(ship(), "Y", "red", range="5")
        table.act("A", "crew lock-on", [12], target="Z").act("A", "fire", [1], target=target)
        assert table.rolls[0].bonus == bonus


def test_an_unlisted_crew_adds_the_ships_handling_and_sensors():
    table = duel(ship(crew=[], piloting_modifier=2, sensor_modifier=4)).set("A", "crew", "full")
    assert table.act("A", "helm evade", [10]).modifiers == {"Piloting": 5 + 3, "handling": 2}
    assert table.act("A", "crew scan", [1]).modifiers == {"Computers": 5 + 3, "sensors": 4}


def test_a_minor_action_waits_for_whoever_plays_the_npc_in_that_seat():
    table = duel().board("A", 1, "captain").board("A", 2, "engineer")
    table.refuses("gunner may yet act", "A", "crew snap-shot", part=2)
    assert table.done(part=1).act("A", "crew snap-shot", [1], part=2).modifiers == {"Snap Shot": -2}


def test_asking_for_a_node_that_is_not_there_is_refused():
    table = duel(ship(computer_bonus=1, computer_nodes=1)).act("A", "helm evade", [17])
    table.refuses("no computer node", "A", "crew scan", computer="yes")
    table.refuses("no computer node", "A", "fire", computer="yes")


def test_no_shield_is_balanced_or_recharged_past_what_an_arc_holds():
    table = duel(ship(shield=999_999))
    table.refuses("more than 999,999", "A", "crew balance", to="forward")
    table.set("A", "aft-shield", 999_998).refuses("more than 999,999", "A", "crew balance")
    table.act("A", "crew divert", [20], system="shields", arc="forward")
    assert table["A"].shields.forward == 999_999
