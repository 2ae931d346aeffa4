"""The later books' weapon properties. Every ship is tier 5, with AC 12, TL 14 and shields of 10."""

import pytest

from rules.engine.dice.rolls import Keep
from rules.engine.state.views import Viewer
from rules.importing.ship_file import read_ships
from rules.starfinder.design import Shields
from rules.starfinder.weapons.afflictions import ON_HIT
from rules.starfinder.weapons.properties import PROPERTIES, unapplied
from tests.support.starfinder import duel, gun, ship


def armed(*properties, z=None, a=None, distance=5, showing="forward", **weapon):
    firer = ship(gun(other_properties=properties, **weapon), gun("Spare"), **(a or {}))
    return duel(firer, ship(**(z or {})), distance=distance, showing=showing)


def fire(table, *dice, **args):
    return table.act("A", "fire", dice, weapon="laser", **args)


def test_what_cannot_be_read_is_left_to_the_gm():
    played = ["rail 1d8x10", "mine 3", "orbital", "restricted imperial fleet", "suspending +5"]
    left = ["radiant", "rail", "mine 0", "smoldering 1d0", "linear", "buster 3"]
    assert unapplied([*played, *left]) == left


def test_every_affliction_belongs_to_a_property():
    assert ON_HIT.keys() <= {each.name for each in PROPERTIES}


def test_an_anchor_holds_the_distance_until_it_is_severed():
    table = fire(armed("anchoring", showing="aft"), 12, 1).act("A", "helm fly").done()
    assert table.distance() == 5
    table.act("Z", "assist clear", [20], mod=1)
    assert table.rolls[0].target == 22
    table.done().refuses("anchors a ship", "A", "fire", weapon="laser")
    table.done().act("Z", "assist clear", [20], mod=2).done().act("A", "helm fly").done()
    assert table.distance() == 9


def test_an_anchor_can_be_shaken_off_or_detached():
    table = fire(armed("anchoring"), 12, 1).done().act("Z", "helm break-free", [20], mod=2)
    assert (table["Z"].effects, table["Z"].course) == ((), {"A": -4})
    assert fire(armed("anchoring"), 12, 1).act("A", "assist detach")["Z"].effects == ()


def test_an_automated_weapon_fires_at_the_nearest_enemy_with_the_ships_tier():
    table = armed("automated").add(ship(), "Y", "red").place("A", "Y", 2).done(dice=[7, 3])
    assert (table.modifiers, table["Y"].shields.total) == ({"gunnery": 5}, 37)
    assert fire(armed("automated"), 1).done(dice=[]).rolls == []


@pytest.mark.parametrize("name", ["automated", "deployed"])
def test_a_weapon_that_holds_its_fire_waits_for_a_gunner_or_for_new_orders(name):
    def holding():
        return armed(name).act("A", "orders standing", automated="hold")

    assert "wait for a gunner" in holding().told()
    assert holding().told(Viewer(frozenset({"red"}))) == ""
    assert holding().act("A", "orders standing", tactic="escort").done(dice=[]).rolls == []
    assert fire(holding(), 1)["A"].tally.fired == ("laser",)
    assert holding().set("A", "automated", "fire").done(dice=[1]).rolls


def test_a_deployed_weapon_has_nine_attacks_within_one_increment():
    assert armed("deployed").done(dice=[1])["A"].ammunition == {"laser": 8}
    assert armed("deployed", distance=11).done(dice=[]).rolls == []


def test_a_bug_comes_off_at_dc_10_and_the_attackers_tier():
    table = fire(armed("bugging", damage="special", a={"tier": "2"}), 12).done()
    assert "tracking bug (A)" in table["Z"].condition()
    assert table.act("Z", "assist clear", [13])["Z"].effects == ()


def test_burrowing_puts_half_past_the_shield_and_halves_the_threshold():
    target = fire(armed("burrowing", z={"shield": 20, "dt": 12}), 12, 15)["Z"]
    assert (target.shields.forward, target.hull) == (12, 193)
    armed("burrowing", distance=6).refuses("reaches 5", "A", "fire", weapon="laser")


def test_a_buster_spills_into_the_next_shields_and_makes_them_harder_to_restore():
    assert fire(armed("buster"), 12, 16)["Z"].shields == Shields(starboard=7, aft=10, port=7)
    table = fire(armed("buster"), 12, 41)
    assert table["Z"].hull == 200 - 5
    assert table.done().act("Z", "crew divert", [1], system="shields").rolls[0].target == 17 + 5


def test_a_death_field_does_its_least_to_the_hull_and_hurts_the_crew():
    table = fire(armed("death field 2d6", damage="3d6"), 12, 6, 6, 6)
    assert table["Z"].hull == 197 and "2 damage to each living" in table.told()
    table = fire(armed("death field 2d6", damage="3d6", z={"shield": 0}), 12, 6, 6, 6, 4, 5)
    assert "9 damage to each living" in table.told()


def test_a_force_field_spends_its_own_shield():
    table = fire(armed("force field 15", z={"shield": 0}), 12, 4)
    assert (table["Z"].hull, table["A"].shields.forward) == (200 - 14, 0)
    table.next_round().refuses("which is down", "A", "fire", weapon="laser")


def test_a_gravity_tether_speeds_the_next_turns_close():
    table = fire(armed("gravity tether", distance=20), 14, 1).act("A", "helm close")
    assert table["A"].course == {"Z": -4}
    assert table.next_round().act("A", "helm close")["A"].course == {"Z": -6}


def test_a_gravity_well_needs_power_and_halves_speed_for_a_turn():
    table = armed("gravity well", damage="special")
    table.refuses("needs more power", "A", "fire", weapon="laser")
    fire(table.act("A", "crew divert", [17], system="weapons"), 14)
    assert (table.rolls[0].target, table["Z"].top_speed) == (14, 4)
    assert table.next_round()["Z"].top_speed == 8


def test_hacking_turns_the_computer_against_its_crew():
    computer = {"computer_bonus": 2, "computer_nodes": 1, "anti_hacking": 1}
    table = fire(armed("hacking", damage="special", weapon_class="heavy", z=computer), 20)
    assert (table.rolls[0].target, table["Z"].effects[0].turns) == (15, 2)
    assert table.done().act("Z", "fire", [1]).modifiers == {"hacked computer": -3}
    table.act("Z", "assist clear", [20], mod=1)
    assert (table.rolls[0].target, table.modifiers["anti-hacking"]) == (22, 1)
    assert table["Z"].effects == ()


def test_an_intimidating_hit_helps_the_next_turns_taunt_or_allows_another():
    table = fire(armed("intimidating"), 12, 1).next_round().act("A", "crew taunt", [1])
    assert table.modifiers == {"intimidating weapon": 2}
    fire(table, 12, 1).next_round().act("A", "crew taunt", [1])
    assert table.modifiers == {}
    table.next_round().refuses("heard your taunt", "A", "crew taunt")


def test_jamming_stops_a_limited_weapon_for_a_turn():
    table = fire(armed("jamming", z={"weapons": [gun(limited_fire=3)]}), 12, 1, 50).done()
    table.refuses("jammed", "Z", "fire")
    assert table.done().done().act("Z", "fire", [1])["Z"].ammunition == {"laser": 2}


def test_mines_attack_an_enemy_astern_that_closes():
    table = armed("mine 2", range=1, showing="aft", distance=30)
    table.refuses("lay-mines", "A", "fire", weapon="laser")
    table.act("A", "assist lay-mines").done().act("Z", "helm close").done(dice=[17])
    assert (table.rolls[0].target, table.battle.mines[0].left) == (14 + 4, 2)
    table.done().act("Z", "helm close").done(dice=[14, 6])
    assert (table["Z"].shields.forward, table.battle.mines[0].left) == (4, 1)
    assert table.done().done(dice=[]).rolls == []


@pytest.mark.parametrize(("more", "dice"), [((), []), (("smart",), [1])])
def test_only_smart_mines_attack_in_another_arc(more, dice):
    table = armed("mine 1", *more, range=1).act("A", "assist lay-mines").done()
    assert len(table.act("Z", "helm close").done(dice=dice).rolls) == len(dice)


def test_a_mystical_weapon_takes_the_better_gunnery():
    table = armed("mystical").board("A", 1, "gunner", gunnery=3, mystic_gunnery=8)
    assert fire(table, 1).modifiers == {"gunnery": 8}


def test_a_nav_scram_makes_the_pilot_keep_the_worse_roll():
    table = fire(armed("nav scram", damage="special"), 14).done().act("Z", "helm evade", [20, 16])
    assert (table.rolls[0].keep, table.rolls[0].success) == (Keep.WORSE, False)


def test_numbing_needs_hull_damage_and_a_failed_save():
    assert len(fire(armed("numbing"), 12, 10).rolls) == 2
    table = armed("numbing").board("Z", 1, "gunner", fortitude=9)
    saves = fire(table, 12, 11, 8, 14, 1).rolls[2:4]
    assert [(roll.bonus, roll.target) for roll in saves] == [(9, 17), (5 // 2, 17)]
    assert table.done().act("Z", "fire", [1]).modifiers == {}
    assert table.act("Z", "helm evade", [20]).modifiers == {"numbed": -2}


@pytest.mark.parametrize(("size", "penalty"), [("medium", -4), ("gargantuan", -2), ("colossal", 0)])
def test_an_orbital_weapon_is_clumsy_against_small_ships(size, penalty):
    assert fire(armed("orbital 3", z={"size": size}), 1).rolls[0].bonus == penalty


def test_a_pod_is_wrecked_by_hull_damage_and_explodes_on_a_critical():
    pod = {
        "weapons": [gun("Pod", "forward", damage="3d8", limited_fire=3, other_properties=["pod"])]
    }
    fire(armed(z=pod), 12, 11).done().refuses("wrecked pod", "Z", "fire")
    assert fire(armed(z=pod), 20, 11, 50, 1)["Z"].hull == 200 - 1 - 3 * 3


def test_a_rail_adds_dice_for_every_five_and_fires_alone():
    table = armed("rail 1d8", z={"shield": 0}, a={"ranks": 6})
    table.refuses("only with Shoot", "A", "fire", weapon="laser", mode="fire-at-will")
    fire(table.act("A", "crew lock-on", [20]), 19, 10, 2, 3, mod=3)
    assert (table["Z"].hull, table.modifiers) == (200 - 15, {"situational": 3})


def test_the_pilot_rams_at_one_hex_and_a_miss_costs_the_least_damage():
    prow = {"range": 1, "mount": "forward", "damage": "3d4"}
    armed("ramming", distance=2, **prow).refuses("at 1 hex", "A", "helm ram")
    table = armed("ramming", distance=1, **prow).act("A", "helm ram", [12, 2, 2, 2])
    assert (table["Z"].shields.forward, table.distance()) == (4, 1)
    table.act("A", "helm hold").refuses("has fired", "A", "helm ram")
    assert table.next_round().act("A", "helm ram", [11])["A"].shields.forward == 7


def test_smoldering_burns_once_more():
    table = fire(armed("smoldering 2d6"), 12, 1).done().done(dice=[2, 3])
    assert table["Z"].shields.forward == 10 - 1 - 5
    assert table.next_round()["Z"].shields.forward == 4


def test_spores_worsen_and_spread_until_an_engineer_mends_them():
    table = fire(armed("spore"), 12, 11, 70)
    assert table.systems() == {"engines": "glitching"}
    table.next_round().next_round().next_round()
    assert table.systems() == {"engines": "wrecked", "power-core": "glitching"}
    table.done().act("Z", "assist clear", [20], mod=2)
    assert (table.rolls[0].target, table.systems()) == (15 + 5, {})


def test_suspending_makes_that_one_shield_harder_to_restore():
    table = fire(armed("suspending 5"), 12, 4).done()
    assert table.act("Z", "crew divert", [1], system="shields").rolls[0].target == 17 + 5
    assert table.act("Z", "crew balance", [1], to="aft").rolls[0].target == 17


def test_teleportation_moves_a_ship_that_is_not_too_large():
    table = fire(armed("teleportation 2"), 12, 1).act("A", "assist teleport", direction="farther")
    assert table.distance() == 7
    table.refuses("First hit", "A", "assist teleport")
    fire(armed("teleportation 2", z={"size": "huge"}), 12, 1).refuses(
        "First", "A", "assist teleport"
    )


def test_transposition_uses_up_a_beacon():
    table = armed("mine 1", "transposition 3", damage="special").act("A", "assist lay-mines")
    table.act("A", "assist recall-beacon", direction="nearer")
    assert (table.distance(), table.battle.mines) == (2, ())


def test_vandal_drones_rend_the_hull_until_they_are_shaken_off():
    table = fire(armed("vandal drones 1d4"), 12, 11).done().act("Z", "assist clear", [1])
    assert table.rolls[0].target == 15 + 2 * 5
    assert table.done(dice=[3])["Z"].hull == 200 - 1 - 3
    assert table.done().act("Z", "helm barrel-roll", [17]).done(dice=[])["Z"].hull == 196


def test_an_import_names_only_what_is_left_to_the_gm():
    block = "Mote Tier 1\nTiny racer\nSpeed 8\nAC 12; TL 12\nHP 20\nAttack (Forward) "
    [reading] = read_ships(f"{block}rail launcher (2d8), radiant cannon (7d6)")
    assert [note for note in reading.notes if "GM" in note] == [
        "Radiant cannon: left to the GM: radiant"
    ]
