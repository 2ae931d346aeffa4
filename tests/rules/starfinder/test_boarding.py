"""Boarding by the Starship Operations Manual's abstract rules."""

import pytest

from rules.engine.dice.roller import Roller
from rules.engine.moves.perform import finish
from rules.engine.state.boarding import Verdict
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.events import GM_ONLY
from rules.engine.state.ship import Status
from rules.engine.state.views import Viewer, view
from rules.engine.turns import on_foot
from rules.engine.turns.step import step
from rules.starfinder import bays
from rules.starfinder.boarding import assault, parties
from tests.support.bench import Script
from tests.support.starfinder import Table, gun, ship

SENSORS = 20
"""A face of the critical table's d100."""


def boarded(size=4, a=None, **defender):
    """The worked case: tier 5 boarders against tier 6, biometric locks and a skilled crew.

    Z is due, so that ending its turn rolls A's attack.
    """
    fittings = {"security": 1, "bays": ["basic combat training facility"], "complement": 6}
    table = Table(a or ship(complement=20), ship(tier="6", **fittings | defender))
    return table.begin("Z").set("Z", "boarders", f"A {size}")


def party(table):
    return [each.size for each in table.battle.boarders]


def test_the_worked_case():
    table = boarded().done(dice=(7, SENSORS))
    assert (table.rolls[0].total, table.rolls[0].target) == (7 + 5 + 2, 9)
    assert (table.systems(), table["Z"].crew_down) == ({"sensors": "glitching"}, 1)


@pytest.mark.parametrize(
    ("margin", "criticals", "crew_down", "left"),
    [
        (5, 1, 3, [6]),
        (4, 1, 0, [6]),
        (0, 1, 0, [6]),
        (-4, 0, 0, [6]),
        (-5, 0, 0, [4]),
        (-9, 0, 0, [4]),
        (-10, 0, 0, []),
    ],
)
def test_what_each_margin_comes_to(margin, criticals, crew_down, left):
    table = boarded(6, complement=30, security=9)
    table.done(dice=(12 + margin, *[SENSORS] * criticals))
    assert table.rolls[0].margin == margin
    assert (len(table.systems()), table["Z"].crew_down, party(table)) == (
        criticals,
        crew_down,
        left,
    )
    assert table["A"].crew_down == 6 - sum(left)


def test_a_third_is_of_the_original_members():
    table = boarded(9, security=30, complement=9).set("Z", "security", 7)
    assert party(table.done(dice=(1,))) == [6]
    assert party(table.done().done(dice=(1,))) == [3]


@pytest.mark.parametrize(
    ("size", "modifier"),
    [(9, -8), (10, -4), (19, -4), (21, 0), (49, 0), (51, 2), (79, 2), (81, 4), (100, 4), (101, 8)],
)
def test_the_complement_modifier(size, modifier):
    assert assault.complement_modifier(size, 100) == modifier


@pytest.mark.parametrize(("complement", "size"), [(3, 2), (10, 4), (20, 4), (100, 20)])
def test_a_party_is_a_fifth_of_the_complement_or_four(complement, size):
    table = Table(ship(complement=complement))
    assert parties.muster(table.battle, table["A"], table["Z"]).size == size


@pytest.mark.parametrize(("grade", "bonus"), [("skilled", 2), ("specialized", 4), ("elite", 6)])
def test_training(grade, bonus):
    table = boarded(a=Table().set("A", "training", grade)["A"].design).done(dice=(20, SENSORS))
    assert table.modifiers["training"] == bonus


def test_the_house_number_gives_resistance_a_base():
    table = Table(house={"boarding-base": 10})
    assert assault.resistance(table.battle, table["Z"]) == 15


def test_an_antipersonnel_weapon_counts_once_until_it_is_reloaded():
    table = boarded(antipersonnel=3).done(dice=(1,))
    assert (table.rolls[0].target, assault.resistance(table.battle, table["Z"])) == (12, 9)
    table.done().act("Z", "assist reload")
    assert assault.resistance(table.battle, table["Z"]) == 12


def test_a_leader_adds_their_key_ability_and_chooses_the_system():
    table = boarded().board("A", 1, "captain", key_ability=5).done(dice=(1,))
    table.act("A", "assist lead-boarders", part=1, system="engines").done().done(dice=(1,))
    assert (table.modifiers["leader"], table.systems()) == (5, {"engines": "glitching"})
    assert "leader" not in table.done().done(dice=(1,)).modifiers


@pytest.mark.parametrize(("against", "bonus"), [("one", 5), ("all", 2)])
def test_subduing_adds_key_ability_once_or_half_of_it_throughout(against, bonus):
    table = boarded().board("Z", 1, "captain", key_ability=5)
    table.act("Z", "assist subdue-boarders", part=1, against=against).done(dice=(1,))
    assert table.rolls[0].target == 9 + bonus


def test_a_ship_whose_whole_complement_is_down_is_captured():
    table = boarded().set("Z", "crew-down", 5).done(dice=(10, SENSORS))
    assert (table["Z"].status, table.battle.winner, party(table)) == (Status.CAPTURED, "blue", [])
    assert table["A"].kills == 1


@pytest.mark.parametrize("gm_at_hand", [True, False])
def test_no_roll_puts_down_a_players_character(gm_at_hand):
    table = boarded().board("Z", 1, "pilot").set("Z", "crew-down", 5)
    battle = step(
        table.rules,
        table.battle,
        lambda play: finish(play, table["Z"], EVERY_PART),
        Roller(loaded=Script(20, SENSORS)),
        gm_at_hand=gm_at_hand,
    ).battle
    assert (battle.ships["Z"].status, battle.ships["Z"].crew_down) == (Status.ACTIVE, 5)
    assert (bool(battle.on_foot), battle.due) == ((True, ()) if gm_at_hand else (False, ("A",)))


def test_boarders_fight_on_when_their_ship_is_out():
    table = boarded().add(ship(), "B", "blue").set("A", "status", "disabled")
    while table.battle.round == 1:
        table.done()
    assert any(roll.target_name == "BR" for roll in table.rolls)


def test_a_gunner_secures_an_anchored_ship_at_one_hex_for_no_damage():
    tether = gun("Tether", other_properties=["anchoring"], damage="1d4")
    table = Table(ship(tether, complement=20, gunners=1)).place("A", "Z", 2).begin("A")
    table.refuses("no way aboard", "A", "assist board")
    table.act("A", "fire", dice=(19, 1)).done().done().place("A", "Z", 2)
    table.refuses("at 1 hex", "A", "assist board")
    before = table.place("A", "Z", 1)["Z"]
    table.act("A", "assist board", dice=(12,))
    assert (party(table), table["Z"], table["A"].moves_made[-1].cost) == ([4], before, "gunner")


@pytest.mark.parametrize(("shield", "sent"), [(0, [4]), (10, [])])
def test_a_ram_that_damages_the_hull_lets_an_officer_send_boarders_that_turn(shield, sent):
    prow = gun("Prow", "forward", other_properties=["ramming"], damage="1d4", range=1)
    table = Table(ship(prow, complement=20), ship(shield=shield)).place("A", "Z", 1).begin("A")
    table.act("A", "helm ram", dice=(19, 3))
    if sent:
        table.act("A", "assist board", dice=())
    table.refuses("no way aboard", "A", "assist board")
    assert party(table) == sent


def podded(bay="breaching pod", shield=0, complement=20):
    a, z = ship(bays=[bay], complement=complement), ship(shield=shield, dt=10, complement=30)
    return Table(a, z).place("A", "Z", 8).begin("A")


def test_a_pod_deals_1d6_past_the_threshold_and_its_eight_fight_from_the_next_round():
    table = podded().act("A", "fire", dice=(14, 3), weapon="breaching-pod")
    assert (table.rolls[0].target, table["Z"].hull, party(table)) == (table["Z"].tl, 197, [8])
    table.done(dice=()).done(dice=(1, SENSORS))
    table.refuses("no shots left", "A", "fire", weapon="breaching-pod")


def test_a_pod_flies_8_hexes_a_round():
    table = podded().place("A", "Z", 9).act("A", "fire", dice=(14,), weapon="breaching-pod")
    assert party(table) == []
    assert party(table.done().done(dice=(14, 3))) == [8]


def test_a_shield_stops_a_pod():
    table = podded(shield=1).act("A", "fire", dice=(14,), weapon="breaching-pod")
    assert (table["Z"].hull, party(table)) == (200, [])


def test_a_pod_needs_people_or_robots():
    podded(complement=1).refuses("no crew to spare", "A", "fire", weapon="breaching-pod")
    table = podded("breaching pods (2), skilled autonomous combatants", complement=1)
    [robots] = table.act("A", "fire", dice=(14, 3), weapon="breaching-pod").battle.boarders
    assert (robots.size, robots.training, bays.pods(table["A"].design).number) == (8, 2, 2)


def test_the_autopilot_fires_a_pod_only_at_a_fallen_shield():
    assert not podded(shield=500).autopilot()["A"].shots_spent
    assert podded().autopilot()["A"].shots_spent


def test_the_autopilot_fights_boarders():
    assert "assist subdue-boarders" in {event.action for event in boarded().autopilot().events}


@pytest.mark.parametrize(
    ("verdict", "criticals", "crew_down", "left"),
    [
        (Verdict.OVERRUN, 1, 3, [6]),
        (Verdict.SABOTAGED, 1, 0, [6]),
        (Verdict.REPELLED, 0, 0, [4]),
        (Verdict.ROUTED, 0, 0, []),
    ],
)
def test_a_fight_on_foot_counts_as_a_boarding_attack(verdict, criticals, crew_down, left):
    table = boarded(6, complement=30)
    table.step(lambda play: on_foot.hold(play, table["Z"], None))
    table.step(lambda play: on_foot.resume(play, verdict), dice=[SENSORS] * criticals)
    assert (len(table.systems()), table["Z"].crew_down, party(table)) == (
        criticals,
        crew_down,
        left,
    )


@pytest.mark.parametrize(("security", "rating"), [(1, 6), (5, 5), (14, 4)])
def test_the_gm_is_told_the_challenge_rating(security, rating):
    table = boarded(security=security)
    table.step(lambda play: on_foot.hold(play, table["Z"], None))
    [advice] = (event.text for event in table.events if event.audience == GM_ONLY)
    assert f"CR {rating}" in advice


def test_an_unscanned_ship_keeps_its_resistance_and_losses_secret():
    table = boarded().done(dice=(7, SENSORS))
    public = Viewer.public(table.battle)
    assert not view(table.battle, public).ships["Z"].crew_down
    assert "standing" not in table.told(public)


def test_an_automated_ship_has_no_crew_to_taunt_and_falls_to_one_overrun():
    table = Table().set("Z", "automated", "yes").begin("A")
    table.refuses("no crew to taunt", "A", "crew taunt")
    table.set("Z", "boarders", "A 1").done().done(dice=(1, SENSORS))
    assert table["Z"].status is Status.CAPTURED


def test_the_stat_automated_still_gives_automated_weapons_their_orders():
    table = Table().set("Z", "automated", "hold")
    assert (table["Z"].automated, table["Z"].crewless) == ("hold", False)
