"""The chief mate, the magic officer and the open actions. A tier 5 ship's DCs are 17, 22 and 27."""

import pytest

from rules.engine.dice.rolls import Keep
from rules.starfinder.design import Role
from tests.support.starfinder import duel, gun, ship


def crewed(*weapons, distance=10, speed=4, options=None, **fields):
    design = ship(*weapons, seats=list(Role), **fields)
    return duel(design, distance=distance, speed=speed, **(options or {}))


@pytest.mark.parametrize(("face", "bonus"), [(17, 2), (8, 0), (7, -2)])
def test_hard_turn(face, bonus):
    table = crewed().act("A", "mate hard-turn", [face])
    assert table.choice("helm evade").odds.chance == pytest.approx(0.2)
    assert table.act("A", "helm turn", [1], direction="port").rolls[0].bonus == bonus


def test_a_hard_turn_does_nothing_for_a_perfect_ship():
    crewed(maneuverability="perfect").refuses("perfect", "A", "mate hard-turn")


def test_a_chief_mate_rolls_the_better_skill():
    table = crewed().board("A", 1, "chief-mate", acrobatics=3, athletics=9)
    assert table.act("A", "mate hard-turn", [1]).modifiers == {"Athletics": 9}


def test_open_panels_power_one_more_system():
    table = crewed()
    table.refuses("chief mate's", "A", "crew divert", system="engines", second="science")
    table.act("A", "mate maintenance-panel-access", [17])
    table.act("A", "crew divert", [17], system="engines", second="science")
    assert {"speed 4 +2 this turn", "powered science +2"} <= {*table["A"].condition()}
    table = crewed(ranks=6).set("A", "shields", 0).act("A", "mate maintenance-panel-access", [17])
    table.act("A", "crew overpower", [20], mod=2)
    assert "shields, weapons, engines and science" in table.headline


def test_botched_panels_hinder_the_engineer():
    table = crewed().act("A", "mate maintenance-panel-access", [7])
    assert table.act("A", "crew divert", [1], system="weapons").rolls[0].bonus == -2


def test_manual_realignment():
    table = crewed().act("A", "mate manual-realignment", [17]).act("A", "crew scan", [12])
    assert table["Z"].learned == {"blue": 2}
    crewed().act("A", "mate manual-realignment", [7]).refuses("alignment", "A", "crew scan")


@pytest.mark.parametrize(("face", "bonus"), [(20, 0), (11, -4), (10, -6)])
def test_targeting_aid(face, bonus):
    table = crewed(gun(), gun("Spare"), ranks=6).act("A", "mate targeting-aid", [face], mod=2)
    assert table["A"].resolve_spent == {"crew": 1}
    table.act("A", "fire", [1, 1], weapon="laser", mode="fire-at-will")
    assert [roll.bonus for roll in table.rolls] == [bonus, bonus]


def test_maximize_speed_needs_12_ranks_and_adds_to_diverted_power():
    crewed(ranks=11).refuses("12 ranks in Acrobatics or Athletics", "A", "mate maximize-speed")
    table = crewed(ranks=12).act("A", "mate maximize-speed", [20], mod=7)
    table.act("A", "crew divert", [17], system="engines").act("A", "helm close")
    assert table["A"].course == {"Z": -8}


def test_eldritch_shot_lengthens_one_shot():
    table = crewed(gun(range=5), tier="6").act("A", "magic eldritch-shot", [19])
    assert table.rolls[0].target == 19
    assert table.act("A", "fire", [1]).modifiers == {}
    assert table.next_round().act("A", "fire", [1]).modifiers == {"range": -2}
    crewed(gun(point=8)).refuses("point", "A", "magic eldritch-shot")


def test_precognition_with_an_arcane_laboratory():
    table = crewed(bays=["arcane laboratory"]).act("A", "magic precognition", [15])
    assert table.act("A", "helm evade", [20]).modifiers == {"Precognition": 2}


def test_scrying_is_a_scan_by_mysticism():
    table = crewed().board("A", 1, "magic-officer", mysticism=7).act("A", "magic scrying", [10])
    assert (table.modifiers, table["Z"].learned) == ({"Mysticism": 7}, {"blue": 2})


def test_mystic_haze_lasts_through_the_next_round():
    table = crewed(ranks=6).act("A", "magic mystic-haze", [20], mod=2).next_round().done()
    assert (table["A"].ac, table["A"].tl) == (13, 14)
    assert table.act("Z", "crew scan", [20, 1]).rolls[0].keep is Keep.WORSE
    assert table.done()["A"].ac == 12


def test_psychic_currents_give_a_fast_ship_the_slow_dcs():
    table = crewed(ranks=12, speed=8).act("A", "magic psychic-currents", [20], mod=7)
    assert table.act("A", "helm flip-and-burn", [1]).rolls[0].target == 22


def test_an_open_action_takes_its_members_action_and_comes_once_a_round():
    table = crewed().act("A", "assist range-finding", officer="gunner", by="engineer")
    table.refuses("has acted", "A", "crew divert", system="weapons")
    table.refuses("has done that", "A", "assist range-finding", officer="pilot")
    assert table.act("A", "fire", [1]).modifiers == {"Range Finding": 1}


def test_prioritize_calculation_adds_to_the_computer():
    crewed().refuses("no computer node", "A", "assist prioritize-calculation")
    table = crewed(computer_bonus=2, computer_nodes=1)
    table.act("A", "assist prioritize-calculation", officer="engineer")
    assert table.act("A", "crew divert", [1], system="weapons").rolls[0].bonus == 3


@pytest.mark.parametrize(("tier", "extra"), [("5", 1), ("6", 2)])
def test_a_readied_weapon_must_rest_for_a_turn(tier, extra):
    table = crewed(tier=tier).act("A", "assist ready-weapon-system").next_round()
    assert table.act("A", "fire", [12, 3])["Z"].shields.forward == 10 - 3 - extra
    table = crewed(tier=tier).act("A", "assist ready-weapon-system").act("A", "fire", [12, 3])
    assert table.next_round().act("A", "fire", [12, 3])["Z"].shields.forward == 4


def test_feign_disaster_works_once():
    table = crewed(distance=1).act("A", "assist feign-disaster", [16]).done()
    assert table.act("Z", "crew scan", [1]).modifiers == {"fooled": -2}
    assert table.act("Z", "helm evade", [20]).modifiers == {"fooled": -2}
    table.done().refuses("one disaster", "A", "assist feign-disaster")
    assert crewed().act("A", "assist feign-disaster", [17])["Z"].effects == ()


def test_without_a_captain_the_best_science_officer_judges_a_feigned_disaster():
    table = duel(z=ship(seats=[Role.PILOT]))
    table.board("Z", 1, "science-officer", computers=2)
    table.board("Z", 2, "science-officer", computers=9)
    assert table.act("A", "assist feign-disaster", [1]).modifiers == {"Computers": 9}


def test_the_autopilot_plays_both_seats():
    table = crewed().autopilot()
    assert {"chief-mate", "magic-officer", "gunner"} <= {m.cost for m in table["A"].moves_made}
