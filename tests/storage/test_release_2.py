"""The campaigns in the database of 2.0.0, which began as one of 1.1.0. Each rule set has:

- Veteran, which Dan kept from a battle of format 1 in which he destroyed T1.
- Kestrel, kept by Eve from her hangar's Heron with its art, and with Fay at the guns. It has been
  docked and is in The relay, a posted battle that Ben has boarded it for. Eve has since made a
  character on another server.
- The relay: every kind of piece, a lurking Z1, a reserve W1, effects, and Cat's queued orders.
- Borrowed, kept by Ann from Fay's shared Wren. Fay took the art off her Star Wars Wren.
- Nemesis, the GM's secret ship.
- Fay's fight against the bot, and a live melee of random moves.
"""

import pytest
from sqlmodel import select

from bot.features.campaign import logbook
from bot.referee import lifecycle, undoing
from bot.referee.hangar import Hangar
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.art import Bearer
from storage.packing import unpack_battle, unpack_events
from storage.tables import StepRow
from tests.support.club import ANN, BEN, CAT, DAN, GM, HERE

EVE, FAY = DAN + 1111, DAN + 2222
RELAY = {"starwars": 7, "starfinder": 8}
AGAINST_THE_BOT = {"starwars": 11, "starfinder": 12}
MELEE = {"starwars": 13, "starfinder": 14}

each_rule_set = pytest.mark.parametrize("rules", RELAY)


@pytest.fixture
def club(club_of):
    return club_of("2.0.0")


def kept(club, name, rules):
    return club.store.kept.named(HERE.guild, f"{name} {rules}")


def art_on(club, name, rules):
    return club.store.art.on(Bearer(kept=kept(club, name, rules).id))


def play_until(club, round_):
    while club.battle.round < round_:
        club.done(GM, club.battle.due[0])


def test_every_step_and_state_is_read_whole(club):
    rules = {game: club.store.games.by_id(game) for game in range(1, 17)}
    assert not any(game.damaged for game in rules.values())
    with club.store.database.transaction() as connection:
        steps = connection.execute(select(StepRow)).all()
    assert len(steps) == sum(game.revision for game in rules.values())
    for step in steps:
        assert unpack_battle(rules[step.battle].battle.rules, step.snapshot).round == step.round
        assert unpack_events(step.events) != unpack_events(b"damaged")


@each_rule_set
def test_a_kept_ship_has_one_owner_and_nobody_loses_it(club, rules):
    for name, owner, others in (
        ("Veteran", DAN, [GM]),
        ("Kestrel", EVE, [FAY, BEN, GM]),
        ("Borrowed", ANN, [GM]),
        ("Nemesis", GM, []),
    ):
        ship = kept(club, name, rules)
        assert ship.owner.person == club.person(owner).id
        assert ship.is_secret == (name == "Nemesis")
        for user in (owner, *others):
            assert ship.name in [
                k.name for k in club.store.kept.names(HERE.guild, club.person(user).id)
            ]
        assert not ship.keeper(club.person(CAT).id)


@each_rule_set
def test_a_kept_ship_remembers_the_character_that_flew_it(club, rules):
    eve = club.person(EVE)
    assert (eve.profile.character, eve.profile.time_zone) == ("Elsewhere", "Asia/Tokyo")
    assert kept(club, "Kestrel", rules).owner.character == "Eva"


@each_rule_set
def test_a_kill_of_format_1_counts_once_even_if_its_battle_ends_again(club, rules):
    def kills():
        [line] = club.store.kept.log(kept(club, "Veteran", rules))
        [career] = logbook.careers(line.tallies)
        return (
            [name.split()[0] for name in line.entry.details],
            career.character,
            career.totals.kills,
        )

    assert kills() == (["T1"], "Dara", 1)
    club.place = club.store.games.by_id(kept(club, "Veteran", rules).battle).place
    club.do(GM, lifecycle.reopen)
    club.do(GM, lifecycle.end)
    assert kills() == (["T1"], "Dara", 1)


def test_art_that_was_taken_off_is_gone_from_another_s_kept_copy(club):
    assert not art_on(club, "Borrowed", "starwars")
    assert art_on(club, "Borrowed", "starfinder")


def test_deleting_a_hangar_s_ship_takes_its_art_from_all_but_the_sender_s_own(club):
    for user, name in ((FAY, "Wren"), (EVE, "Heron")):
        hangar = Hangar(club.referee, club.caller(user))
        club.store.hangars.delete(hangar.own(f"{name} starfinder"))
    assert not art_on(club, "Borrowed", "starfinder")
    assert art_on(club, "Kestrel", "starfinder").sender == club.person(EVE).id


@each_rule_set
def test_a_posted_battle_plays_on_with_its_orders_effects_and_triggers(club, rules):
    club.place = HERE._replace(channel=RELAY[rules])
    ships = club.battle.ships
    assert {FAY, EVE} <= club.awaited and ships["Z1"].hidden and ships["W1"].reserve
    assert [effect.value for effect in ships["T2"].effects] == [-2]
    assert club.store.art.images([ships["K1"].art, ships["C"].art]).keys() == {
        ships["K1"].art,
        ships["C"].art,
    }
    for question in club.battle.questions:
        club.act(CAT, question.answers[0].action)
    play_until(club, 3)
    assert "C" in {step.ship for step in club.steps(Cause.ORDERS)}
    deeds = [event for step in club.steps() for event in step.events if event.action]
    assert "Z1" in {event.actor.callsign for event in deeds}
    assert not club.battle.ships["W1"].hidden
    club.do(GM, undoing.rewind, "1")
    assert club.battle.ships["W1"].hidden
    club.do(GM, lifecycle.end)
    log = club.store.kept.log(kept(club, "Kestrel", rules))
    assert (log[0].entry.title, log[-1].entry.title) == ("Maiden flight", "The relay")
    assert len(kept(club, "Kestrel", rules).crew) == 3

    club.start(rules, scenario=f"The {rules} relay")
    assert len(club.battle.pieces) == 9 and club.battle.ships["W1"].reserve


@each_rule_set
def test_live_fights_play_on(club, rules):
    club.place = HERE._replace(channel=MELEE[rules])
    assert club.battle.rules == RULE_SETS[rules].key
    play_until(club, 7)
    club.place = HERE._replace(channel=AGAINST_THE_BOT[rules])
    before = club.game.revision
    club.done(FAY)
    assert club.game.revision > before + 1
