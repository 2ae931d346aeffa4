"""The plans and menus of a cockpit."""

import pytest

from bot.present.plans import labels
from rules.engine import autopilot
from rules.engine.state.log import Cause
from storage.records import Pace
from tests.support.club import ANN, BEN, CAT, GM
from tests.support.panels import Panel


def plans_of(club, user):
    viewpoint = club.seat_of(user)
    return autopilot.plans(viewpoint.rules, viewpoint.battle, *viewpoint.seat())


def made(club):
    return [move.action for move in club.battle.ships["A"].moves_made]


def duel(club, rules="starwars", range_=None, arc="front"):
    club.fight(rules, Pace.LIVE, A=ANN, T=None)
    if range_:
        club.command(GM, "gm place", ship="A", other="T", range=range_, arc=arc)
    club.set("T", "hull", 120 if rules == "starwars" else 30)


def crewed(club, **seats):
    club.start("starfinder", Pace.LIVE)
    club.add("A", ANN, "explorer")
    for seat, user in seats.items():
        club.command(user, "me crew", name=seat.title()[:3])
        club.command(user, "ship board", ship="A", seat=seat)
    club.add("T", range="4")
    club.begin("A", "T")


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_plan_whose_rolls_go_well_makes_the_moves_shown_and_ends_the_turn(club, rules, place):
    duel(club, rules)
    plans = plans_of(club, ANN)
    assert len({plan.intent.aim for plan in plans}) == len(plans) > 1
    panel = Panel.of(club, ANN)
    assert all(move.label in panel for move in plans[place].moves)
    club.dice.roll = lambda sides: 19 if sides == 20 else 1
    panel = panel.tap(labels(plans)[place])
    if "Confirm" in panel.buttons:
        panel.tap("Confirm")
    assert made(club) == [move.action.command for move in plans[place].moves]
    assert club.due == {"T"}


def test_a_plan_stops_before_it_spends_a_torpedo(club):
    duel(club, range_="point-blank")
    plans = plans_of(club, ANN)
    label = next(
        n for n, p in zip(labels(plans), plans, strict=True) if any(m.caution for m in p.moves)
    )
    club.dice.roll = lambda sides: 19 if sides == 20 else 1
    asking = Panel.of(club, ANN).tap(label)
    assert not club.battle.ships["A"].shots_spent and club.due == {"A"}
    asking.tap("Confirm")
    assert club.battle.ships["A"].shots_spent == {"proton": 1}
    assert "out of date" in asking.tap("Confirm")


def test_a_plan_stops_when_a_failed_roll_leaves_it_no_shot(club):
    duel(club, range_="short", arc="rear")
    plans = plans_of(club, ANN)
    ends = [[move.action.command for move in plan.moves][-2:] for plan in plans]
    club.dice.roll = lambda sides: 1
    panel = Panel.of(club, ANN).tap(labels(plans)[ends.index(["fly reverse", "fire"])])
    assert made(club)[-1] == "fly reverse" and club.due == {"A"} and "Whole turn" in panel.buttons


def test_a_plan_is_one_step(club):
    crewed(club, gunner=BEN)
    Panel.of(club, ANN).tap("Whole turn")
    assert len(made(club)) > 2 and len(club.steps(Cause.ACTION)) == 1


def test_menus_name_people_and_help_shows_only_to_whoever_has_it(club):
    crewed(club, gunner=BEN, captain=CAT)
    club.dice.faces = [19]
    Panel.of(club, CAT).pick("Crew action…", "Encourage: Gun (gunner)")
    assert "Encourage +2" in Panel.of(club, BEN).text.split("**A ")[1]
    assert "Encourage +2" not in Panel.of(club, ANN).text.split("**A ")[1]


def test_a_wreck_comes_last_and_says_so(club):
    club.fight("starwars", Pace.LIVE, A=ANN, T=None, U=None)
    club.set("T", "status", "disabled")
    *_, last = Panel.of(club, ANN).options("Fire…").values()
    assert "T" in last.label and "T is disabled" in last.detail


def test_divert_picks_its_quadrant_and_assists_sit_behind_one_entry(club):
    crewed(club, engineer=BEN)
    club.command(GM, "gm damage", ship="A", amount=12)
    panel = Panel.of(club, BEN)
    assert not any("Range Finding" in label for label in panel.options("Crew action…"))
    assert "Range Finding: pilot" in panel.pick("Crew action…", "Assist…").options("Assist…")
    before, club.dice.faces = club.battle.ships["A"].shields.aft, [19]
    panel.pick("Crew action…", "Divert: shields, aft")
    assert club.battle.ships["A"].shields.aft > before


def test_divert_picks_its_second_system_once_the_panels_are_open(club):
    crewed(club, **{"engineer": BEN, "chief-mate": CAT})
    club.dice.faces = [19, 19]
    club.act(CAT, "mate maintenance-panel-access")
    Panel.of(club, BEN).pick("Crew action…", "Divert: weapons, science")
    powered = {effect.label for effect in club.battle.ships["A"].effects}
    assert {"powered weapons", "powered science"} <= powered


def test_an_action_that_costs_resolve_says_what_it_does_and_what_it_costs(club):
    crewed(club, engineer=BEN)
    club.command(BEN, "me crew", engineering_ranks=6, resolve=2)
    panel = Panel.of(club, BEN)
    if "More…" in panel.options("Crew action…"):
        panel = panel.pick("Crew action…", "More…")
    entry = next(e for label, e in panel.options("Crew action…").items() if "Overpower" in label)
    assert "+2 speed" in entry.detail and "Resolve" in entry.detail
