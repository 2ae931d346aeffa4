"""Whatever people do, in whatever order, a running battle waits for someone and moves on."""

import random
from contextlib import suppress

import pytest

from bot.features.gm import overriding
from bot.features.lobby import rolling
from bot.features.profile import availability, forgetting
from bot.features.turn import acting, planning
from bot.referee import gm_ships, lifecycle, seating, undoing
from bot.referee.scheduling import waiting
from rules.engine.errors import Refusal
from rules.engine.moves.legal import legal_moves
from rules.engine.scenario import overrides
from rules.engine.state.battle import Order
from rules.engine.state.ship import Control
from rules.registry import RULE_SETS
from storage.records import Pace, PostKind, Timeout
from tests.support.club import ANN, BEN, CAT, DAN, GM


def act(viewpoint, pick):
    seat = pick(viewpoint.likely_seats())
    ship = viewpoint.seen.ships[seat.ship.callsign]
    if moves := legal_moves(viewpoint.rules, viewpoint.seen, ship, seat.part):
        choice = pick(moves)
        acting.act(viewpoint, choice.action.command, choice.args, ship=ship.callsign)


def queue(viewpoint, pick):
    seat = pick(viewpoint.likely_seats())
    plans = planning.choices(viewpoint, seat)
    planning.queue(viewpoint, seat, {slot: pick(some).code for slot, some in plans.items() if some})


def answer(viewpoint, pick):
    for question in viewpoint.battle.questions[:1]:
        acting.answer(viewpoint, question.id, pick(range(len(question.answers))))


def do_something(club, pick):
    player, other = pick((ANN, BEN, CAT, DAN)), club.person(pick((ANN, BEN, CAT, DAN)))
    ship, fleet = pick([*club.battle.ships] or ["A"]), [*RULE_SETS[club.battle.rules].fleet()]
    anyone = pick((GM, player))
    moves_made = [
        *[lambda: club.do(anyone, act, pick)] * 4,
        *[lambda: club.wait(pick((1, 13, 25)))] * 2,
        lambda: club.do(anyone, queue, pick),
        lambda: club.do(anyone, answer, pick),
        lambda: club.done(anyone),
        lambda: club.do(anyone, undoing.undo),
        lambda: club.do(player, seating.board, ship),
        lambda: club.do(player, seating.leave),
        lambda: club.me(anyone, availability.go_away, "30h", pick((None, other))),
        lambda: club.me(anyone, availability.come_back),
        lambda: club.me(player, forgetting.forget),
        lambda: club.do(GM, seating.assign, ship, pick((None, other))),
        lambda: club.do(GM, pick((gm_ships.run, undoing.redo))),
        lambda: club.do(GM, pick((rolling.call_initiative, rolling.close_initiative))),
        lambda: club.do(GM, pick((lifecycle.pause, lifecycle.resume, lifecycle.resume))),
        lambda: club.do(GM, undoing.rewind, pick("123")),
        lambda: club.do(GM, overriding.hazard, ship, "rock", "small"),
        lambda: club.override(ship, overrides.remove),
        lambda: club.add("", None, pick(fleet), side=pick(("red", "blue")), hidden=pick((0, 1))),
        lambda: club.configure({"order": pick([*Order]), "control": pick([*Control])}),
        lambda: club.configure(pace=pick([*Pace, Pace.POST]), timeout=pick([*Timeout])),
    ]
    with suppress(Refusal):
        pick(moves_made)()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_running_battle_always_waits_for_someone_who_can_act(club, rules):
    club.composed = PostKind
    club.fight(rules, A=ANN, T1=None, B=BEN, T2=None)
    pick = random.Random(1).choice
    for _ in range(60):
        do_something(club, pick)
        club.sweep()
        viewpoint = club.seat_of(GM)
        battle, waits = viewpoint.battle, viewpoint.table.waits
        assert waits or battle.decided or not battle.due
        assert [wait.key for wait in waits] == [wait.key for wait in waiting.waits(viewpoint)]
        for wait in waits:
            asked = club.seat_of(viewpoint.people[wait.person].discord_id)
            assert not wait.ship or asked.seat(wait.ship)
            assert (waiting.stand_in_time(viewpoint, wait) or club.now + 1) > club.now
        if waits and viewpoint.table.has_deadlines:
            assert any(waiting.stand_in_time(viewpoint, wait) for wait in waits)
