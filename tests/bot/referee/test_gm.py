from operator import call

import pytest

from bot.features.gm import cogms, overriding
from bot.features.lobby import starting
from bot.features.scenario import saved
from bot.referee import gm_ships, lifecycle, seating
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.log import Cause
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from storage.records import Pace, Pause, PostKind
from tests.support.club import ANN, BEN, CAT, GM


def test_a_co_gm_has_the_gm_s_powers_until_removed(club):
    club.fight(T1=None, A=ANN)
    with pytest.raises(Illegal, match="GM"):
        club.command(BEN, "gm cogm", user=BEN)
    club.do(GM, cogms.add_gm, club.person(BEN))
    club.do(BEN, gm_ships.run)
    for use_case in (cogms.remove_gm, cogms.hand_over):
        with pytest.raises(Illegal, match="first GM"):
            club.do(BEN, use_case, club.person(GM))
    club.do(GM, cogms.remove_gm, club.person(BEN))
    assert (club.due, club.seat_of(BEN).is_gm) == ({"A"}, False)


def test_handing_over_passes_on_the_gm_s_turn_and_secrets(club):
    club.fight(T1=None, A=ANN)
    club.add("X1", hidden=True)
    club.do(GM, cogms.hand_over, club.person(BEN))
    assert club.pings(BEN, PostKind.CALL) == [0]
    assert ["X1" in club.seat_of(user).seen.ships for user in (GM, BEN)] == [False, True]


def test_only_a_server_manager_takes_over(club):
    club.fight(T1=None, A=ANN)
    with pytest.raises(Illegal, match="Manage Server"):
        club.command(CAT, "gm takeover")
    cogms.take_over(club.seat_of(CAT, manager=True))
    assert club.awaited == {CAT}


def test_a_ship_is_reassigned_in_mid_turn_and_taken_back(club):
    club.fight(A=ANN, T1=None)
    club.do(GM, seating.assign, "A", club.person(BEN))
    assert club.awaited == {BEN}
    with pytest.raises(Illegal, match="crew or the GM"):
        club.done(ANN, "A")
    club.do(GM, seating.assign, "A", None)
    assert (club.due, club.awaited) == ({"A"}, {GM})


def test_a_house_number_holds_here_and_in_later_battles_of_this_server_only(club):
    def turn_dc():
        return club.act(ANN, "fly turn", direction="left").step.events[1].roll.target

    club.fight(A=ANN, T1=None)
    with pytest.raises(Malformed, match="0 to 50"):
        club.do(GM, overriding.house_rule, "turn-dc", "51", overriding.Scope.SERVER)
    club.do(GM, overriding.house_rule, "turn-dc", "17", overriding.Scope.SERVER)
    found = [turn_dc()]
    for guild in (club.place.guild, 1):
        club.place = club.place._replace(guild=guild, channel=club.place.channel + 1)
        club.fight(A=ANN, T1=None)
        found.append(turn_dc())
    assert found == [17, 17, 10]


def test_a_house_number_goes_back_to_its_default(club):
    club.start()
    for value in ("17", "default"):
        club.do(GM, overriding.house_rule, "turn-dc", value, overriding.Scope.SERVER)
    assert club.battle.options.house == club.store.servers.house(club.place.guild)["starwars"] == {}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_saved_scenario_starts_again_as_it_stood_before_round_one(club, rules):
    club.fight(rules, A=ANN, T1=None)
    opening = club.battle
    club.set("T1", "hull", 1)
    club.do(GM, saved.save_scenario, "Trench run", call, replace=False)
    with pytest.raises(Illegal, match="replace"):
        club.do(GM, saved.save_scenario, "trench RUN", call, replace=False)
    club.do(GM, lifecycle.end)
    club.start(rules, scenario="trench")
    club.do(BEN, seating.join)
    again = club.battle
    assert (again.round, again.positions) == (0, opening.positions)
    assert again.ships["T1"].hull == opening.ships["T1"].hull
    assert [member.person for member in again.ships["A"].people] == [club.person(BEN).id]
    others = starting.scenario_names(club.referee, club.caller(ANN), RULE_SETS[rules])
    assert "Trench run" not in others


@pytest.mark.parametrize("rules", RULE_SETS)
def test_automatic_ships_fly_unasked_in_one_step(club, rules):
    club.fight(rules, Pace.LIVE, A=ANN, T1=None, T2=None)
    club.configure({"control": Control.AUTOMATIC})
    club.dice.faces = [2] * 4
    club.done(ANN)
    assert (club.battle.round, len(club.steps(Cause.AUTOPILOT))) == (2, 1)
    assert club.pings(GM, PostKind.CALL) == []


def test_a_manual_ship_is_left_to_the_gm_unless_named(club):
    club.fight(T1=None, T2=None, A=ANN)
    club.set("T2", "control", "manual")
    club.do(GM, gm_ships.run)
    assert club.due == {"T2"}
    with pytest.raises(Illegal, match="No GM ship is due"):
        club.do(GM, gm_ships.run)
    club.do(GM, gm_ships.run, "T2")
    assert club.due == {"A"}


def test_automatic_ships_do_not_fight_on_for_ever_with_nobody_there(club):
    club.start()
    club.add("A", side="blue")
    club.add("T1")
    for ship in ("A", "T1"):
        club.set(ship, "max-hull", 9000)
        club.set(ship, "hull", 9000)
    club.configure({"control": Control.AUTOMATIC})
    club.begin("A", "T1")
    assert (club.battle.round, club.game.table.paused) == (3, Pause.IDLE)
