import re

import pytest

from bot.features.gm import approvals, overriding
from bot.features.turn import planning
from bot.features.turn.cockpit_words import since_last_time
from bot.referee import gm_ships, queuing, seating, speech, undoing
from rules.engine import autopilot
from rules.engine.errors import Illegal, Malformed
from rules.engine.scenario import overrides
from rules.engine.state.battle import Order
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.records import PostKind
from tests.support.club import ANN, BEN, CAT, GM
from tests.support.panels import keep_best


def moves_made(club, ship):
    return [(made.action, made.args.get("target")) for made in club.battle.ships[ship].moves_made]


def read_by(club, user):
    viewer = club.seat_of(user).viewer
    return "\n".join(e.text for step in club.steps() for e in step.seen_by(viewer).events)


def first_shot(club, user):
    viewpoint = club.seat_of(user)
    return planning.choices(viewpoint, viewpoint.seat())["shot"][0].code


@pytest.mark.parametrize(
    ("rules", "maneuver"), [("starwars", "fly close|T1"), ("starfinder", "helm hold")]
)
def test_orders_take_the_turn_once_and_their_owner_is_not_called(club, rules, maneuver):
    club.fight(rules, T1=None, A=ANN)
    club.queue(ANN, maneuver=maneuver, shot=first_shot(club, ANN))
    club.dice.faces = [15, 5]
    club.done(GM)
    assert [action for action, _ in moves_made(club, "A")] == [maneuver.partition("|")[0], "fire"]
    assert (club.battle.round, club.pings(ANN, PostKind.CALL)) == (2, [])
    club.done(GM)
    assert club.awaited == {ANN}


def test_the_fallback_replaces_an_order_that_is_no_longer_legal(club):
    club.fight(T1=None, T2=None, A=ANN)
    club.queue(ANN, shot=first_shot(club, ANN), fallback=first_shot(club, ANN).replace("T1", "T2"))
    club.override("T1", overrides.remove)
    club.done(GM)
    assert moves_made(club, "A") == [("fire", "T2")]
    assert club.battle.round == 2


def test_when_nothing_is_legal_the_player_is_called_and_alone_told_why(club):
    club.fight(T1=None, T2=None, A=ANN, B=BEN)
    club.queue(ANN, shot=first_shot(club, ANN))
    club.override("T1", overrides.remove)
    club.done(GM)
    assert (moves_made(club, "A"), club.pings(ANN, PostKind.CALL)) == ([], [0])
    assert "queued order was refused" in read_by(club, ANN)
    assert "queued order" not in read_by(club, BEN)


@pytest.mark.parametrize(
    ("rules", "design"), [("starwars", "freighter"), ("starfinder", "explorer")]
)
def test_a_gunner_s_shot_waits_for_the_pilot(club, rules, design):
    club.start(rules)
    club.add("A", ANN, design)
    club.add("T1", range="short" if rules == "starwars" else "4")
    club.do(BEN, seating.board, "A", "gunner")
    club.begin("A", "T1")
    club.queue(BEN, shot=first_shot(club, BEN))
    assert (moves_made(club, "A"), club.awaited) == ([], {ANN})
    club.done(ANN)
    assert (moves_made(club, "A"), club.due) == ([("fire", "T1")], {"T1"})


def test_orders_are_private(club):
    club.fight(T1=None, A=ANN, B=BEN)
    notices = len(club.notices)
    result = club.queue(ANN, maneuver="close t1")
    assert (result.secret, result.step.events, len(club.notices)) == (True, (), notices)
    with pytest.raises(Illegal, match="crew or the GM"):
        club.seat_of(BEN).seat("A")
    gm = club.seat_of(GM)
    assert queuing.queued(gm, gm.seat("A")).moves == ()


def test_orders_cannot_name_a_hidden_ship(club):
    club.fight(T1=None, A=ANN)
    club.add("X1", hidden=True)
    with pytest.raises(Malformed):
        club.queue(ANN, maneuver="close x1")


@pytest.mark.parametrize("leaving", [False, True])
def test_orders_go_when_cleared_or_when_their_owner_leaves(club, leaving):
    club.fight(T1=None, A=ANN)
    club.queue(ANN, maneuver="close t1")
    if leaving:
        club.do(ANN, seating.leave)
        club.do(ANN, seating.board, "A")
    else:
        club.do(ANN, lambda viewpoint: planning.clear(viewpoint, viewpoint.seat()))
    club.done(GM)
    assert (club.steps(Cause.ORDERS), club.awaited) == ([], {ANN})


def test_help_runs_before_the_pilot_and_the_guns_after(club):
    club.start("starfinder")
    club.add("A", ANN, "explorer")
    club.add("T1", range="4")
    for user, seat in ((BEN, "gunner"), (CAT, "engineer")):
        club.do(user, seating.board, "A", seat)
    club.begin("T1", "A")
    shot = planning.choices(club.seat_of(BEN), club.seat_of(BEN).seat())["shot"][0]
    club.queue(BEN, shot=shot.code)
    club.queue(ANN, maneuver="helm hold")
    club.queue(CAT, maneuver="divert weapons")

    club.done(GM)

    seats = {member.key: member.seat for member in club.battle.ships["A"].people}
    done = [seats[made.member] for made in club.battle.ships["A"].moves_made]
    assert done == ["engineer", "pilot", "gunner"]


def test_an_undo_gives_back_the_orders_that_it_unruns(club):
    club.fight(T1=None, A=ANN)
    club.queue(ANN, maneuver="speed attack")
    club.done(GM)
    for _ in range(2):
        club.do(GM, undoing.undo)
    assert club.battle.ships["A"].speed == "cruising"

    club.done(GM)

    assert (club.battle.ships["A"].speed, club.due) == ("attack", {"T1"})


def test_plans_offer_no_shot_at_an_ally_and_nothing_beyond_the_seat(club):
    club.fight("starfinder", T1=None, A=ANN, B=BEN)
    viewpoint = club.seat_of(ANN)
    codes = [choice.code for choice in planning.choices(viewpoint, viewpoint.seat())["fallback"]]
    assert "helm evade" in {code.partition("|")[0] for code in codes}
    assert not [code for code in codes if re.search(r"gambit|approach|precise|\|B\b", code)]


def test_taking_back_the_undo_of_a_secret_step_is_secret(club):
    club.fight(A=ANN, T1=None)
    club.add("X1", hidden=True)
    club.set("X1", "hull", 5)
    club.do(GM, undoing.undo)
    assert all(event.secret for event in club.do(GM, undoing.redo).step.events)


def test_a_hidden_ship_is_given_away_by_no_hazard_call_and_no_missed_deadline(club):
    club.fight(A=ANN, T1=None)
    club.add("X1", hidden=True, range="short")
    calls = len(club.notices)
    club.do(GM, overriding.hazard, "X1", "rock", "tiny")
    assert len(club.notices) == calls
    club.wait(24 * 4)
    assert "X1" in club.story(Cause.TIMEOUT) and club.battle.ships["X1"].hidden


def test_a_pilot_can_queue_both_maneuvers(club):
    club.fight(T1=None, A=ANN)
    club.queue(ANN, maneuver="speed attack", second="turn left")
    club.dice.faces = [20]
    club.done(GM)
    assert [action for action, _ in moves_made(club, "A")] == ["fly speed", "fly turn"]


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
def test_the_suggested_turn_can_be_queued_whole(club, rules):
    club.fight(rules, T1=None, A=ANN)
    keep_best(club, ANN)
    club.done(GM)
    assert moves_made(club, "A") and club.steps(Cause.ORDERS)


def test_an_approved_turn_runs_once_without_calling_the_gm(club):
    club.fight(A=ANN, T1=None, T2=None)
    club.set("A", "dr", 999)
    club.do(GM, approvals.approve)
    club.done(ANN)
    assert (club.battle.round, club.awaited, club.pings(GM, PostKind.CALL)) == (2, {ANN}, [])
    assert len(club.steps(Cause.AUTOPILOT)) == 1
    club.done(ANN)
    assert club.awaited == {GM}


def test_approval_can_be_withdrawn(club):
    club.fight(A=ANN, T1=None)
    club.do(GM, approvals.approve)
    club.do(GM, approvals.withdraw_approval)
    club.done(ANN)
    assert club.awaited == {GM}


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize("design", [0, 1, 2, 3])
def test_a_kept_plan_has_every_move_that_was_proposed(club, rules, design):
    club.start(rules)
    club.add("A", ANN, design=list(RULE_SETS[rules].fleet())[design])
    club.add("T1", range=RULE_SETS[rules].ranges[1])
    club.begin("T1", "A")
    viewpoint = club.seat_of(ANN)
    seat = viewpoint.seat()
    proposed = autopilot.propose(viewpoint.rules, viewpoint.battle, *seat)
    keep_best(club, ANN)
    queued = queuing.queued(club.seat_of(ANN), seat).moves
    assert list(queued) == [move.request(seat.part) for move in proposed]


def test_a_typed_slot_keeps_the_others(club):
    club.fight(T1=None, A=ANN)
    club.queue(ANN, second="t1 laser", third="speed attack")
    club.queue(ANN, maneuver="turn left")
    club.queue(ANN, third="open t1")
    viewpoint = club.seat_of(ANN)
    moves = queuing.queued(viewpoint, viewpoint.seat()).moves
    assert [move.action for move in moves] == ["fly turn", "fire", "fly open"]


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
def test_one_who_is_done_plans_the_next_turn_while_the_crew_plays_this_one(club, rules):
    club.start(rules)
    club.add("A", ANN, design={"starwars": "freighter"}.get(rules, ""))
    club.do(BEN, seating.board, "A", "gunner")
    club.add("T1", range=RULE_SETS[rules].ranges[1])
    club.begin("A", "T1")
    shot = planning.choices(club.seat_of(BEN), club.seat_of(BEN).seat())["shot"][0]
    club.dice.faces = [1]
    club.act(BEN, "fire", **shot.args)
    seat = club.seat_of(BEN).seat()
    assert club.awaited == {ANN} and planning.choices(club.seat_of(BEN), seat)["shot"]
    keep_best(club, BEN)
    club.done(ANN)
    assert not club.steps(Cause.ORDERS)
    club.done(GM)
    club.done(ANN)
    assert len(club.steps(Cause.ORDERS)) == 1


def in_a_wing(club, order):
    """T1 flies in T2's wing."""
    club.start(order=order)
    club.add("A", ANN)
    club.add("T1", design="fighter", count=2, range="short")
    club.begin("A", "T1", "T2")
    club.set("T1", "wing", "T2")
    assert club.battle.ships["T1"].leader == "T2"


@pytest.mark.parametrize("order", [Order.SHIP, Order.BLOCK])
def test_the_gms_one_tap_covers_a_whole_wing(club, order):
    in_a_wing(club, order)
    club.done(ANN)
    club.do(GM, gm_ships.run)
    assert club.battle.ships["T1"].leader == "T2" and moves_made(club, "T2")
    assert (club.battle.round, club.awaited) == (2, {ANN})


@pytest.mark.parametrize("order", [Order.SHIP, Order.BLOCK])
def test_the_gms_approval_covers_a_wingman_whose_wing_parts(club, order):
    in_a_wing(club, order)
    club.do(GM, approvals.approve)
    club.set("T1", "wing", "none")
    club.done(ANN)
    assert not club.battle.ships["T1"].leader and moves_made(club, "T1")
    assert (club.battle.round, club.awaited) == (2, {ANN})


def at_point_blank(club, **slots):
    """Ann's order to close on T1 is refused, for T1 is upon her by then."""
    club.fight(T1=None, T2=None, A=ANN)
    club.queue(ANN, maneuver="close t1", **slots)
    club.dice.faces = [20, 1]
    club.act(GM, "fly close", ship="T1", target="A")
    club.done(GM, "T1")
    club.dice.faces = [2] * 9
    club.done(GM)


@pytest.mark.parametrize(
    ("slots", "made"),
    [
        ({"shot": "t1 laser", "fallback": "t2 laser"}, [("fire", "T1")]),
        ({"second": "t1 laser", "fallback": "t2 laser"}, [("fire", "T1")]),
        ({"shot": "t1 laser", "fallback": "restore"}, [("fire", "T1")]),
        ({"fallback": "t2 laser"}, [("fire", "T2")]),
        ({"shot": "t1 laser", "fallback": "speed attack"}, [("fly speed", None), ("fire", "T1")]),
        (
            {"second": "speed attack", "shot": "t1 laser", "fallback": "close t2"},
            [("fly speed", None), ("fire", "T1")],
        ),
    ],
)
def test_a_fallback_displaces_no_order_that_can_still_be_made(club, slots, made):
    at_point_blank(club, **slots)
    assert moves_made(club, "A") == made


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize(("gone", "shot_at"), [(["T3"], "T1"), (["T3", "T1"], "T2")])
def test_a_fallback_shot_waits_for_the_queued_shot_to_be_refused(club, rules, gone, shot_at):
    club.fight(rules, T1=None, T2=None, T3=None, A=ANN)
    shot = first_shot(club, ANN)
    club.queue(ANN, maneuver="close t3", shot=shot, fallback=shot.replace("T1", "T2"))
    for ship in gone:
        club.override(ship, overrides.remove)
    for ship in club.due:
        club.done(GM, ship)
    assert moves_made(club, "A") == [("fire", shot_at)]
    assert re.findall(r"refused: The (T\d)", read_by(club, ANN)) == gone


@pytest.mark.parametrize(
    ("rules", "first", "again"),
    [("starwars", "speed attack", "close t1"), ("starfinder", "helm hold", "helm evade")],
)
def test_orders_that_use_the_whole_turn_end_it_and_the_cockpit_tells_what_was_refused(
    club, rules, first, again
):
    club.start(rules)
    club.add("A", ANN, {"starwars": "x-wing", "starfinder": "skiff"}[rules])
    club.add("T1", range="short" if rules == "starwars" else "4")
    club.begin("T1", "A")
    club.queue(ANN, maneuver=first, second=first_shot(club, ANN), third=again)
    club.dice.faces = [2] * 9
    club.done(GM)
    assert (club.battle.round, club.pings(ANN, PostKind.CALL)) == (2, [])

    for number in range(8):
        club.do(GM, speech.narrate, f"Much else happens, part {number}")
    told = "\n".join(since_last_time(club.seat_of(ANN)))
    assert told.count("order was refused") == 1 and "/done" not in told
    assert "refused" not in "\n".join(since_last_time(club.seat_of(GM)))


def test_orders_that_leave_something_to_do_call_their_owner(club):
    at_point_blank(club, shot="t1 laser")
    assert club.awaited == {ANN}
    assert "\n".join(since_last_time(club.seat_of(ANN))).count("order was refused") == 1
