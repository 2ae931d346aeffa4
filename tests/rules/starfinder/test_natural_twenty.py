"""Each seat's critical effect, with its figure from the book's list."""

import pytest

from rules.engine.dice.rolls import Keep
from rules.starfinder.design import Role
from tests.support.starfinder import duel, gun, ship

GUNS = gun(damage="2d6"), gun("Beam", damage="2d6")


def table(*, on=1, shield=0, gunners=1, **position):
    """At tier 1/2 a natural 20 passes every DC."""
    design = ship(*GUNS, ranks=12, gunners=gunners, seats=tuple(Role), tier="1/2")
    enemy = ship(*GUNS, shield=shield, tier="1/2")
    house = {"natural-20s": on, "flyby": 1}
    return duel(design, enemy, house=house, hide_numbers=False, **position)


def twenty(action, *more, bench=None, **args):
    return (bench or table()).act("A", action, dice=[20, *more], **args)


def bonus(bench):
    return bench.rolls[0].bonus


def shoot(bench, *dice, weapon="laser", **args):
    return bench.act("A", "fire", dice=dice, weapon=weapon, **args)


def enemy_misses(bench):
    return bench.done().act("Z", "fire", dice=[1], weapon="laser")


def test_it_is_an_option_that_is_off_unless_it_is_turned_on():
    assert twenty("helm evade", bench=table(on=0))["A"].ac == 12 + 2
    assert twenty("helm evade", bench=duel())["A"].ac == 12 + 2


def test_it_takes_a_natural_20_and_a_success():
    assert table().act("A", "helm evade", dice=[19])["A"].ac == 12 + 2
    assert table().act("A", "helm evade", dice=[20], mod=-11)["A"].ac == 12


@pytest.mark.parametrize(
    ("action", "args", "gain"),
    [
        ("helm evade", {}, 4),
        ("helm barrel-roll", {}, 2),
        ("helm turn", {"direction": "port"}, 2),
        ("helm turn-in-place", {"arc": "aft"}, 2),
        ("helm gambit", {"arc": "aft"}, 4),
        ("magic mystic-haze", {}, 2),
    ],
)
def test_what_is_added_to_ac_and_tl(action, args, gain):
    flown = twenty(action, **args)["A"]
    assert (flown.ac, flown.tl) == (12 + gain, 14 + gain)


@pytest.mark.parametrize(
    ("action", "args", "gain"),
    [
        ("crew encourage", {"officer": "pilot"}, 4),
        ("magic precognition", {}, 4),
        ("mate hard-turn", {}, 2 + 2),
        ("crew divert", {"system": "engines"}, 2),
    ],
)
def test_what_is_added_to_the_pilots_turn(action, args, gain):
    assert bonus(twenty(action, **args).act("A", "helm turn", dice=[2], direction="port")) == gain


def test_a_demand_can_be_made_once_more():
    bench = twenty("crew demand", officer="gunner").next_round()
    bench.act("A", "crew demand", dice=[19], officer="gunner").next_round()
    bench.refuses("one Demand", "A", "crew demand", officer="gunner")


def test_a_moving_speech_adds_2_in_its_phase():
    bench = twenty("crew moving-speech", phase="gunnery")
    assert bonus(shoot(bench, 1, 1)) == 2
    assert bonus(bench.act("A", "helm evade", dice=[2])) == 0


def test_orders_give_the_captain_one_more_action():
    bench = twenty("crew orders", officer="pilot")
    bench.act("A", "crew encourage", dice=[2], officer="gunner")
    bench.refuses("has acted", "A", "crew taunt")


def test_a_taunt_covers_the_whole_next_turn_and_then_only_its_phase():
    bench = twenty("crew taunt", 3, phase="gunnery")
    assert bonus(enemy_misses(bench)) == -2
    assert bonus(bench.act("Z", "crew divert", dice=[2], system="engines")) == -2
    assert bonus(enemy_misses(bench.done())) == -2
    assert bonus(bench.act("Z", "crew divert", dice=[2], system="engines")) == 0


def test_back_off_is_at_full_speed_even_abeam():
    assert twenty("helm back-off", bench=table(showing="port")).done().distance() == 10 + 4


def test_flip_and_burn_keeps_its_speed():
    assert twenty("helm flip-and-burn", bench=table(speed=8))["A"].speed == 8


def test_a_flyby_adds_2_to_the_shot():
    assert bonus(shoot(twenty("helm flyby", bench=table(distance=3)), 1)) == 2


@pytest.mark.parametrize(
    ("action", "args", "then", "its_args"),
    [
        ("crew divert", {"system": "science"}, "crew target-system", {}),
        ("mate maintenance-panel-access", {}, "crew divert", {"system": "engines"}),
        ("mate manual-realignment", {}, "crew scan", {}),
    ],
)
def test_what_is_rolled_twice(action, args, then, its_args):
    bench = twenty(action, **args).act("A", then, dice=[2, 3], **its_args)
    assert bench.rolls[0].keep is Keep.BETTER
    bench.next_round().act("A", then, dice=[2], **its_args)


def worn(points):
    return table().set("A", "shields", 4 * points)


@pytest.mark.parametrize("action", ["crew divert", "crew overpower"])
def test_shields_regain_a_tenth_of_the_pcu(action):
    args = {"system": "shields"} if action == "crew divert" else {}
    assert twenty(action, bench=worn(5), **args)["A"].shields.total == 20 + 100 // 10


def test_shields_beyond_the_maximum_last_until_the_next_turn():
    bench = twenty("crew divert", bench=worn(9), system="shields").done()
    assert bench["A"].shields.total == 36 + 10
    assert bench.done()["A"].shields.total == 40


def test_balance_first_adds_a_twentieth_of_the_pcu_up_to_the_maximum():
    assert twenty("crew balance", bench=worn(5), to="forward")["A"].shields.total == 20 + 5
    assert twenty("crew balance", bench=worn(9), to="forward")["A"].shields.total == 40


def test_a_1_counts_as_the_highest_face_with_power_to_the_weapons():
    bench = twenty("crew divert", system="weapons")
    odds = bench.choice("fire", weapon="laser").odds
    assert odds.damage / odds.chance == pytest.approx(2 * (6 + 2 + 3 + 4 + 5 + 6) / 6)
    assert shoot(bench, 15, 1, 2)["Z"].hull == 200 - (6 + 2)


def test_a_1_counts_as_2_for_an_eldritch_shots_weapon_alone():
    for weapon, dealt in (("laser", 4), ("beam", 2)):
        bench = twenty("magic eldritch-shot", weapon="laser")
        assert shoot(bench, 15, 1, 1, weapon=weapon)["Z"].hull == 200 - dealt


def test_it_is_held_together_for_1d4_rounds():
    bench = table().set("A", "sensors", "malfunctioning")
    twenty("crew hold-it-together", 2, bench=bench, system="sensors")
    assert bench.next_round().systems("A") == {}
    assert bench.next_round().systems("A") == {"sensors": "malfunctioning"}


def test_the_next_critical_only_removes_a_sturdy_patch():
    bench = table().set("A", "sensors", "glitching").set("A", "shields", 0)
    twenty("crew patch", bench=bench, system="sensors").done()
    bench.act("Z", "fire", dice=[20, 1, 1, 20], weapon="laser")
    assert bench.systems("A") == {"sensors": "glitching"}
    bench.done().done().act("Z", "fire", dice=[20, 1, 1, 20], weapon="laser")
    assert bench.systems("A") == {"sensors": "malfunctioning"}


def test_countermeasures_take_2_more_off_its_gunners():
    bench = twenty("crew improve-countermeasures").done()
    assert bonus(bench.act("Z", "fire", dice=[1, 1], weapon="laser")) == -2


def test_lock_on_makes_a_19_critical():
    assert shoot(twenty("crew lock-on"), 19, 1, 1, 20).systems() == {"sensors": "glitching"}


def test_target_system_holds_for_every_hit_of_the_round():
    bench = twenty("crew target-system", bench=table(gunners=2), system="engines")
    shoot(shoot(bench, 19, 1, 1), 19, 1, 1, weapon="beam")
    assert bench.systems() == {"engines": "malfunctioning"}
    assert shoot(bench.next_round(), 19, 1, 1).systems() == {"engines": "malfunctioning"}


@pytest.mark.parametrize("action", ["crew scan", "magic scrying"])
@pytest.mark.parametrize(("dice", "systems"), [([25, 20], {"sensors": "glitching"}), ([26], {})])
def test_a_weak_spot_gives_the_next_hull_hit_a_critical_one_time_in_four(action, dice, systems):
    bench = shoot(twenty(action).next_round(), 15, 1, 1, *dice)
    assert shoot(bench.next_round(), 15, 1, 1).systems() == systems


def test_maximize_speed_lasts_through_the_next_turn():
    bench, flown = twenty("mate maximize-speed", bench=table(distance=40)), []
    for _ in range(3):
        before = bench.distance()
        flown.append(before - bench.act("A", "helm fly").next_round().distance())
    assert flown == [6, 6, 4]


def test_psychic_currents_add_2_to_the_speed():
    bench = twenty("magic psychic-currents", bench=table(distance=40, speed=8))
    assert bench.act("A", "helm fly").done().distance() == 40 - 10


def test_targeting_aid_goes_to_every_gunner():
    bench = twenty("mate targeting-aid", bench=table(gunners=2), officer="gunner-2")
    assert bonus(shoot(bench, 1, 1, mode="fire-at-will")) == 0
    assert {effect.member for effect in bench["A"].under("aided")} >= {""}
