"""Whatever people do, in whatever order, a running battle waits for someone and moves on."""

import random
from contextlib import suppress

import pytest

from bot.referee import (
    acting,
    availability,
    lifecycle,
    mastering,
    opening,
    orders,
    personal,
    running,
    seating,
    undoing,
    waiting,
)
from rules.engine import overrides
from rules.engine.battle import Order
from rules.engine.errors import Refusal
from rules.engine.legal import legal_moves
from rules.engine.ship import Control
from rules.registry import RULE_SETS
from storage.records import Pace, PostKind, Timeout
from tests.bot.referee.club import ANN, BEN, CAT, DAN, GM


def act(sitting, pick):
    seat = pick(sitting.likely_seats())
    ship = sitting.seen.ships[seat.ship.callsign]
    if moves := legal_moves(sitting.rules, sitting.seen, ship, seat.by):
        choice = pick(moves)
        acting.act(sitting, choice.action.command, choice.move.args, ship=ship.callsign)


def queue(sitting, pick):
    seat = pick(sitting.likely_seats())
    plans = orders.plans(sitting, seat)
    orders.queue(sitting, seat, {slot: pick(some).code for slot, some in plans.items() if some})


def answer(sitting, pick):
    for question in sitting.battle.questions[:1]:
        acting.answer(sitting, question.id, pick(range(len(question.answers))))


def do_something(club, pick):
    player, other = pick((ANN, BEN, CAT, DAN)), club.person(pick((ANN, BEN, CAT, DAN)))
    ship, fleet = pick([*club.battle.ships] or ["A"]), [*RULE_SETS[club.battle.rules].fleet()]
    anyone = pick((GM, player))
    deeds = [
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
        lambda: club.me(player, personal.forget),
        lambda: club.do(GM, seating.assign, ship, pick((None, other))),
        lambda: club.do(GM, pick((running.run, undoing.redo))),
        lambda: club.do(GM, pick((opening.call_initiative, opening.close_initiative))),
        lambda: club.do(GM, pick((lifecycle.pause, lifecycle.resume, lifecycle.resume))),
        lambda: club.do(GM, undoing.rewind, pick("123")),
        lambda: club.do(GM, mastering.hazard, ship, "rock", "small"),
        lambda: club.override(ship, overrides.remove),
        lambda: club.add("", None, pick(fleet), side=pick(("red", "blue")), hidden=pick((0, 1))),
        lambda: club.configure({"order": pick([*Order]), "control": pick([*Control])}),
        lambda: club.configure(pace=pick([*Pace, Pace.POST]), timeout=pick([*Timeout])),
    ]
    with suppress(Refusal):
        pick(deeds)()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_running_battle_always_waits_for_someone_who_can_act(club, rules):
    club.composed = PostKind
    club.fight(rules, A=ANN, T1=None, B=BEN, T2=None)
    pick = random.Random(1).choice
    for _ in range(60):
        do_something(club, pick)
        club.sweep()
        sitting = club.seat_of(GM)
        battle, waits = sitting.battle, sitting.table.waits
        assert waits or battle.decided or not battle.due
        assert [wait.key for wait in waits] == [wait.key for wait in waiting.waits(sitting)]
        for wait in waits:
            asked = club.seat_of(sitting.people[wait.person].discord_id)
            assert not wait.ship or asked.seat(wait.ship)
            assert (waiting.deadline(sitting, wait) or club.now + 1) > club.now
