"""Choosing a turn before it is due."""

from itertools import permutations

import pytest

from bot.features.turn.cockpit_words import since_last_time
from bot.referee import undoing
from rules.engine.state.battle import Order
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.records import Pace, PostKind
from tests.support.club import ANN, BEN, CAT, GM
from tests.support.panels import Panel, keep_best


def made(club, ship="A"):
    return [(move.action, move.args.get("target")) for move in club.battle.ships[ship].moves_made]


def aim_at_t1(club, *, call_me=False):
    club.fight(T1=None, T2=None, A=ANN)
    panel = Panel.of(club, ANN)
    panel = panel.tap("Call me instead") if call_me else panel
    return panel.pick("Fire…", "Fire: T1, Laser cannons").tap("Done")


def gm_is_done(club):
    for ship in club.battle.due:
        club.done(GM, ship)


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize("pace", list(Pace))
def test_a_plan_is_kept_and_played_when_its_place_comes(club, rules, pace):
    club.fight(rules, pace, T1=None, A=ANN)
    club.dice.roll = lambda sides: 19 if sides == 20 else 1
    keep_best(club, ANN)
    [orders] = club.game.table.orders
    assert orders.intent and not made(club)
    club.done(GM)
    assert [action for action, _ in made(club)] == [move.action for move in orders.moves]
    assert (club.battle.round, club.pings(ANN, PostKind.CALL)) == (2, [])


@pytest.mark.parametrize("status", ["destroyed", "disabled"])
def test_with_its_target_gone_the_nearest_thing_is_flown_and_told(club, status):
    aim_at_t1(club)
    club.set("T1", "status", status)
    club.command(GM, "gm place", ship="A", other="T2", range="point-blank", arc="front")
    gm_is_done(club)
    assert ("fire", "T2") in made(club) and ("fire", "T1") not in made(club)
    assert not club.battle.ships["A"].shots_spent, "no torpedo was confirmed"
    assert f"T1 is {status}" in "\n".join(since_last_time(club.seat_of(ANN)))
    assert club.battle.round == 2


def test_whoever_would_rather_be_called_is_called_and_that_choice_lasts(club):
    aim_at_t1(club, call_me=True)
    club.set("T1", "status", "destroyed")
    gm_is_done(club)
    assert (made(club), club.awaited, club.pings(ANN, PostKind.CALL)) == ([], {ANN}, [0])
    club.done(ANN)
    assert "Fly the nearest" in Panel.of(club, ANN).buttons


def test_menus_offer_what_the_moves_so_far_would_open_and_spending_is_confirmed(club):
    club.fight(T1=None, A=ANN)
    panel = Panel.of(club, ANN).pick("Maneuver…", "Close: T1")
    asking = panel.pick("Fire…", "Fire: T1, Proton torpedo launchers")
    assert len(club.game.table.orders[0].moves) == 1
    asking.tap("Confirm")
    assert "out of date" in asking.tap("Confirm")
    assert len(club.game.table.orders[0].moves) == 2


def test_a_half_chosen_turn_calls_its_owner_for_the_rest(club):
    club.fight(T1=None, A=ANN)
    Panel.of(club, ANN).pick("Maneuver…", "Change speed: attack")
    club.done(GM)
    assert (made(club), club.pings(ANN, PostKind.CALL)) == ([("fly speed", None)], [0])


def test_a_plan_s_button_is_for_one_turn(club):
    club.fight(T1=None, A=ANN)
    panel = Panel.of(club, ANN)
    club.done(GM)
    panel.tap("Done")
    assert (club.battle.round, len(club.steps(Cause.ORDERS))) == (2, 1)
    assert "out of date" in panel.tap("Done") and not club.game.table.orders


def test_neither_side_can_tell_that_the_other_has_planned(club):
    club.fight(B=BEN, T1=None, A=ANN)

    def looks(user, **options):
        panel = Panel.of(club, user, **options)
        return panel.text, list(panel.buttons), len(club.notices)

    before = looks(GM), looks(GM, ship="A"), looks(BEN)
    keep_best(club, ANN)
    assert (looks(GM), looks(GM, ship="A"), looks(BEN)) == before
    before = looks(ANN), looks(BEN)
    Panel.of(club, GM).tap("Run all")
    assert (looks(ANN), looks(BEN)) == before


def test_run_all_approves_the_gm_s_plans_before_they_are_due(club):
    club.fight(A=ANN, T1=None, B=BEN, T2=None)
    Panel.of(club, GM).tap("Run all")
    assert all(orders.intent for orders in club.game.table.orders) and not made(club, "T1")
    club.done(ANN)
    club.done(BEN)
    assert made(club, "T1") and made(club, "T2") and club.battle.round == 2


def test_run_all_when_due_covers_the_gm_s_later_ships_of_this_round_only(club):
    club.fight(T1=None, A=ANN, T2=None)
    Panel.of(club, GM).tap("Run all")
    club.done(ANN)
    assert made(club, "T2") and (club.battle.round, club.awaited) == (2, {GM})


def crew(club, *order):
    """Cat is the captain, and so plays the seats that nobody has."""
    club.start("starfinder")
    club.add("A", ANN, "explorer")
    for user, seat in ((BEN, "gunner"), (CAT, "captain")):
        club.command(user, "ship board", ship="A", seat=seat)
    club.add("T1", range="4")
    club.begin(*order)
    club.dice.roll = lambda sides: 19 if sides == 20 else 1


CHOICES = {
    CAT: ("Crew action…", "Encourage: gunner"),
    ANN: ("Maneuver…", "Evade"),
    BEN: ("Fire…", "Fire: T1, Coilgun"),
}


def choose(club, user):
    (prompt, label), panel = CHOICES[user], Panel.of(club, user)
    while label not in panel.options(prompt):
        panel = panel.pick(prompt, "More…")
    panel = panel.pick(prompt, label)
    if user in club.awaited and "Done" not in panel.buttons:
        panel = panel.tap("Take turn")
    if "Done" in panel.buttons and (user == CAT or "Your plan" in panel):
        panel.tap("Done")


def seats_in_order(club):
    ship = club.battle.ships["A"]
    seats = {member.key: member.seat for member in ship.crew}
    return [seats[move.member] for move in ship.moves_made]


@pytest.mark.parametrize("due", [True, False])
@pytest.mark.parametrize("looking_in", list(permutations([ANN, BEN, CAT])), ids=lambda _: "")
def test_teamwork_does_not_depend_on_who_looks_in_first(club, looking_in, due):
    crew(club, *(("A", "T1") if due else ("T1", "A")))
    for user in looking_in:
        choose(club, user)
    if not due:
        club.done(GM)
    assert seats_in_order(club) == ["captain", "pilot", "gunner"] and club.due == {"T1"}
    rolls = (event.roll for step in club.steps() for event in step.events if event.roll)
    assert any(modifier.label == "Encourage" for roll in rolls for modifier in roll.modifiers)


def test_each_sees_what_their_crewmates_chose(club):
    crew(club, "T1", "A")
    choose(club, BEN)
    assert "Fire: T1, Coilgun" in Panel.of(club, ANN)
    assert "Fire: T1, Coilgun" not in Panel.of(club, GM, ship="A")


def test_a_held_choice_can_be_played_at_once_and_waits_no_longer_than_the_deadline(club):
    crew(club, "A", "T1")
    choose(club, ANN)
    choose(club, BEN)
    Panel.of(club, ANN).tap("Play it now")
    club.wait(23)
    assert (seats_in_order(club), club.awaited) == (["pilot"], {CAT})
    club.wait(2)
    assert seats_in_order(club)[-1] == "gunner" and club.due == {"T1"}


def captain_with_the_guns(club):
    club.start("starfinder")
    club.add("A", ANN, "explorer")
    club.command(CAT, "ship board", ship="A", seat="captain")
    club.add("T1", range="4")
    club.begin("T1", "A")
    club.queue(
        CAT, maneuver="encourage pilot", shot="fire|T1|" + next(iter(club.battle.ships["A"].guns))
    )
    club.done(GM)


def test_a_captain_helps_before_the_pilot_and_the_npc_gunner_fires_after(club):
    captain_with_the_guns(club)
    assert (seats_in_order(club), club.awaited) == (["captain"], {ANN})
    club.act(ANN, "helm hold")
    assert seats_in_order(club) == ["captain", "pilot", "gunner"]


def test_an_undo_gives_back_the_whole_of_half_played_orders(club):
    captain_with_the_guns(club)
    for _ in range(2):
        club.do(GM, undoing.undo)
    [orders] = club.game.table.orders
    assert len(orders.left) == 2


def test_a_deputy_plans_for_a_crewmate_after_their_own_seat(club):
    crew(club, "T1", "A")
    club.command(BEN, "me away", until="3d", deputy=ANN)
    keep_best(club, ANN)
    keep_best(club, ANN)
    assert {orders.part for orders in club.game.table.orders} == {
        club.person(u).id for u in (ANN, BEN)
    }


def test_the_orders_of_a_lost_ship_can_be_shown_and_cleared(club):
    aim_at_t1(club)
    club.set("A", "status", "disabled")
    assert not Panel.of(club, ANN, "orders show").menus
    club.command(ANN, "orders clear")
    assert not any(orders.given for orders in club.game.table.orders)


def test_the_planner_s_posted_buttons_still_work(club):
    club.fight(T1=None, A=ANN)
    panel, game = Panel.of(club, ANN), club.game.id
    assert "Whole turn" in panel.run(f"planning:{game}:A").buttons
    assert "Turn: left" in panel.run(f"planned:{game}:A:maneuver", "fly turn|left")
    assert "Your plan" not in panel.run(f"unplanned:{game}:A")
    assert panel.run(f"plan_suggested:{game}:A").buttons.keys() & {"Clear", "Whole turn"}


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("order", ["T1 B A", "T1 A B", "B T1 A"])
def test_whoever_ends_a_round_can_choose_the_next_from_the_same_reply(club, rules, order):
    """Ann is last to choose. The round ends with her tap, or with Ben's orders just after it."""
    pilots = {"A": ANN, "B": BEN, "T1": None}
    club.fight(rules, order=Order.SHIP, **{key: pilots[key] for key in order.split()})
    Panel.of(club, BEN).tap("Done")
    club.done(GM)
    called = len(club.notices)

    reply = Panel.of(club, ANN).tap("Done")

    assert club.battle.round == 2
    assert any(ANN in notice.pinged for notice in club.notices[called:])
    reply.tap("Take turn").tap("Done")
    assert [orders.ship for orders in club.game.table.orders if orders.given] == ["A"]
