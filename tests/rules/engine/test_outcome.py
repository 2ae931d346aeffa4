"""Who has won, and how each objective stands, as docs/scenarios.md gives it.

Each case is one position. Blue has B1 and red has T1, unless the case says otherwise.
"""

import pytest

from rules.engine.state.outcome import ending, in_play, is_over, judge, outcome, standing
from rules.engine.state.pieces import Objective, Special, Standing, Trigger
from rules.engine.state.ship import Status
from rules.registry import RULE_SETS
from tests.support.bench import Bench

SIDES = {"B": "blue", "T": "red", "G": "green", "N": "neutral"}
START = Bench(RULE_SETS["starwars"]).add("fighter", "B1", "blue").battle
GOES_ON = "goes on"


def position(ships="", *objectives, round=1, **changes):
    """Ships are as "T1 destroyed, T2 hidden, N1 object". A callsign's letter gives its side."""
    listed = (each.split() for each in f"B1, T1, {ships}".split(",") if each.strip())
    fleet = {
        callsign: START.ships["B1"].but(
            callsign=callsign,
            side=SIDES[callsign[0]],
            status=next((status for status in Status if status in words), Status.ACTIVE),
            hidden="hidden" in words,
            is_object="object" in words,
        )
        for callsign, *words in listed
    }
    numbered = tuple(each.but(id=number) for number, each in enumerate(objectives, 1))
    return START.but(ships=fleet, objectives=numbered, round=round, **changes)


def aim(kind, ships="", side="blue", **fields):
    return Objective(kind=kind, ships=ships.split(), side=side, **fields)


def winner(battle):
    result = outcome(battle)
    return result.winner if result else GOES_ON


def states(battle):
    return " ".join(judge(battle)[1].values())


def cases(**named):
    return pytest.mark.parametrize(("battle", "won_by", "stand"), named.values(), ids=list(named))


SURVIVE, SLICE = aim("survive", amount=2), aim("checks", amount=2, name="Slice")
KILL, GUARD, FLEE = aim("destroy", "T1"), aim("protect", "B2"), aim("escape", "B1")
REACH = aim("reach", "N1")


def slicing(objective=SLICE, **fields):
    action = Special(**{"name": "Slice", "side": "blue", "skill": "computers", "dc": 1} | fields)
    return position("", objective, specials=(action,))


@cases(
    two_sides=(position(), GOES_ON, ""),
    last_side_flying=(position("T1 destroyed"), "blue", ""),
    alone=(position("T1 hidden"), "blue", ""),
    nobody_left=(position("B1 destroyed, T1 destroyed"), None, ""),
    destroyed=(position("T1 disabled, T2", KILL), "blue", "won"),
    quarry_escapes=(position("T1 escaped, T2", KILL), "red", "lost"),
    last_quarry_escapes=(position("T1 escaped, N1", KILL), "red", "lost"),
    enough_destroyed=(
        position("T1 escaped, T2", aim("destroy", "T1 T2", amount=1)),
        GOES_ON,
        "open",
    ),
    hunters_down=(position("B1 destroyed", KILL), "red", "lost"),
    all_down=(position("B1 destroyed, T1 destroyed, N1 object", REACH), "red", "lost"),
    ward_down=(position("B2 captured", GUARD), "red", "lost"),
    ward_escapes=(position("B2 escaped", GUARD), "blue", "won"),
    ward_s_side_wins=(position("B2, T1 destroyed", GUARD), "blue", "won"),
    ward_outlives_guards=(position("B1 destroyed, B2 object", GUARD), "red", "open"),
    one_ward_of_two=(position("B2 escaped", GUARD, aim("protect", "B1")), GOES_ON, "won open"),
    ward_needs_nothing_done=(position("B2, T1 destroyed, T2", GUARD, KILL), "blue", "won won"),
    no_enemy_yet=(position("B2, T1 hidden", GUARD), GOES_ON, "open"),
    escaped=(position("B1 escaped", FLEE), "blue", "won"),
    nothing_to_escape=(position("T1 destroyed", FLEE), "blue", "won"),
    bystanders_oppose_nobody=(position("T1 destroyed, T2 object, N1", FLEE), "blue", "won"),
    no_enemy_to_escape_yet=(position("T1 hidden", FLEE), GOES_ON, "open"),
    beating_the_enemy_reaches_nothing=(position("T1 destroyed, N1 object", REACH), GOES_ON, "open"),
    last_round_under_way=(position("", SURVIVE, round=2), GOES_ON, "open"),
    survived=(position("", SURVIVE, round=3), "blue", "won"),
    got_away=(position("B1 escaped, B2 destroyed", SURVIVE), "blue", "won"),
    one_got_away=(position("B1 escaped, B2", SURVIVE), GOES_ON, "open"),
    running_is_no_hunt=(position("B1 escaped", KILL), "red", "lost"),
    an_object_survives_nothing=(position("B1 destroyed, B2 object", SURVIVE), "red", "lost"),
    nobody_to_survive_it=(position("B1 destroyed", SURVIVE, round=3), "red", "lost"),
    too_late_to_count=(position("B1 destroyed, G1", SURVIVE, round=3), GOES_ON, "lost"),
    shot_down_early=(position("B1 destroyed, G1", SURVIVE), GOES_ON, "lost"),
    a_station_is_no_fleet=(position("B1 destroyed, B2 object, G1", SURVIVE), GOES_ON, "lost"),
    only_a_ward_is_left=(position("B1 destroyed, T1 hidden, B2 object", GUARD), None, "open"),
    outlasted=(position("T1 destroyed", SURVIVE), "blue", "won"),
    on_the_deadline=(position("", KILL.but(by_round=2), round=2), GOES_ON, "open"),
    past_the_deadline=(position("", KILL.but(by_round=2), round=3), "red", "lost"),
    met_in_time=(
        position("T1 destroyed", KILL.but(by_round=2, state=Standing.WON), round=3),
        "blue",
        "won",
    ),
    enough_tries=(slicing(times=3, used=1), GOES_ON, "open"),
    too_few_tries=(slicing(times=3, used=2), "red", "lost"),
    endless_tries=(slicing(used=5), GOES_ON, "open"),
    not_yet_tried=(slicing(times=1), GOES_ON, "open"),
    another_action_spent=(slicing(name="Scan", times=1, used=1), GOES_ON, "open"),
    only_checks_need_tries=(slicing(KILL.but(name="Slice"), times=1, used=1), GOES_ON, "open"),
)
def test_one_side_s_objectives(battle, won_by, stand):
    assert (winner(battle), states(battle)) == (won_by, stand)


RED_HOLDS = aim("survive", side="red", amount=2)
RED_REACHES = aim("reach", "N1", "red")
MET = SURVIVE.but(state=Standing.WON)


@cases(
    half_done=(position("T1 destroyed, T2", KILL, SLICE), GOES_ON, "won open"),
    one_lost_loses=(position("T1 destroyed, T2, B2 destroyed", KILL, GUARD), "red", "won lost"),
    two_rivals_fight_on=(position("B2 destroyed, G1", GUARD), GOES_ON, "lost"),
    one_rival_is_left=(position("B2 destroyed, G1 destroyed", GUARD), "red", "lost"),
    two_rivals_are_down=(position("B2 destroyed, G1 destroyed, T1 destroyed", GUARD), None, "lost"),
    a_rival_shot_down_leaves_the_task=(
        position("T1 destroyed, N1 object", REACH, RED_REACHES),
        GOES_ON,
        "open lost",
    ),
    a_rival_s_failure_forfeits=(
        position("T2 destroyed", SLICE, aim("protect", "T2", "red")),
        "blue",
        "open lost",
    ),
    the_players_fall_forfeits=(
        position("B1 destroyed, N1 object", REACH, RED_REACHES),
        "red",
        "lost open",
    ),
    a_loser_has_not_held_out=(position("T1 destroyed, T2", KILL, RED_HOLDS), "blue", "won lost"),
    a_loser_s_ward_is_not_saved=(
        position("T1 destroyed, T2", KILL, aim("protect", "T2", "red")),
        "blue",
        "won open",
    ),
    defeat_comes_before_the_round_ends=(
        position("T1 destroyed, T2", RED_HOLDS, KILL, round=3),
        "blue",
        "lost won",
    ),
    a_survival_stays_met=(position("B1 destroyed", MET, KILL, round=3), "red", "won lost"),
    only_the_one_that_was_met=(
        position("B2 destroyed", MET.but(amount=1), SURVIVE, GUARD, round=3),
        "red",
        "won lost lost",
    ),
    getting_away_stays_met=(position("B1 escaped", SURVIVE, KILL), "red", "won lost"),
    nothing_is_settled_in_the_lobby=(position("B2, T1 destroyed", GUARD, round=0), "blue", "open"),
    a_lost_ward_stays_lost=(
        position(
            "B2 destroyed",
            GUARD,
            triggers=(Trigger(cue="round", then="win", what="blue", fired=1),),
        ),
        "blue",
        "lost",
    ),
    one_that_stayed_has_not_got_away=(
        position("B1 escaped, B2 destroyed, B3", SURVIVE, GUARD, round=3),
        "red",
        "lost lost",
    ),
    both_met_at_once=(position("T1 destroyed", SURVIVE, KILL, round=3), "blue", "won won"),
    out_of_play_is_still_judged=(
        position("G1 hidden destroyed", aim("destroy", "G1")),
        GOES_ON,
        "won",
    ),
    locked=(position("T1 destroyed, T2", KILL.but(locked=True)), GOES_ON, "open"),
    hidden_decides=(position("T1 destroyed, T2", KILL.but(hidden=True)), "blue", "won"),
    hidden_never_prolongs=(position("T1 destroyed", SLICE.but(hidden=True)), "blue", "open"),
    lurker_counts_for_nothing=(
        position("T1 destroyed, T2 hidden, T3", aim("destroy", "T1 T2")),
        "blue",
        "won",
    ),
    a_side_yet_to_come_has_lost_nothing=(
        position("G1 hidden", aim("destroy", "T1", "green")),
        GOES_ON,
        "open",
    ),
    a_side_yet_to_come_has_won_nothing=(
        position("B1 destroyed, T1 destroyed, G1 hidden", aim("survive", "", "green", amount=2)),
        None,
        "lost",
    ),
)
def test_objectives_together(battle, won_by, stand):
    assert (winner(battle), states(battle)) == (won_by, stand)


def test_the_objective_that_decided_it_is_named():
    assert outcome(position("B2 destroyed", KILL, GUARD)).objective.kind == "protect"
    assert outcome(position("B2, T1 destroyed", GUARD, KILL)).objective.kind == "destroy"
    assert outcome(position("B2, T1 destroyed", GUARD)).objective is None


def test_a_survival_that_wins_on_its_last_round_is_what_decided_it():
    assert (
        outcome(position("B2, T1 destroyed", GUARD, SURVIVE, round=3)).objective.kind == "survive"
    )
    assert (
        outcome(
            position("T2 destroyed", SURVIVE, aim("protect", "T2", "red"), round=3)
        ).objective.side
        == "blue"
    )


def test_a_side_that_has_yet_to_come_outlasts_nobody():
    waiting = aim("survive", side="green", amount=2)
    battle = position("B1 destroyed, T1 destroyed, G1 hidden", waiting)
    assert standing(battle, waiting) is Standing.OPEN


def test_what_concerns_only_the_unseen_is_out_of_play():
    ambush = aim("destroy", "B1", "green", hidden=True)
    assert not in_play(position("G1 hidden", ambush, aim("destroy", "G1")))
    assert len(in_play(position("G1 hidden", ambush.but(hidden=False)))) == 1


def decree(then, side="blue", fired=1):
    return (Trigger(cue="round", then=then, what=side, fired=fired),)


@pytest.mark.parametrize("objectives", [(), (KILL,)])
@pytest.mark.parametrize(
    ("ships", "triggers", "won_by"),
    [
        ("", decree("win"), "blue"),
        ("", decree("lose"), "red"),
        ("G1", decree("lose"), None),
        ("", decree("win", fired=0), GOES_ON),
        ("", decree("narrate"), GOES_ON),
    ],
)
def test_a_trigger_can_end_the_fight(ships, triggers, won_by, objectives):
    battle = position(ships, *objectives, triggers=triggers)
    assert winner(battle) == won_by
    assert is_over(battle) == bool(ending(battle)) == (won_by != GOES_ON)


@pytest.mark.parametrize(
    ("battle", "over"),
    [
        (position(), False),
        (position("T1 destroyed"), True),
        (position("T1 hidden"), False),
        (position("T1 hidden destroyed"), False),
        (position("", SURVIVE, round=3), True),
    ],
)
def test_a_side_that_has_yet_to_meet_an_enemy_has_not_won(battle, over):
    assert is_over(battle) is over
