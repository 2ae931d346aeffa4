import pytest

from bot.features.turn import acting
from bot.referee.referee import Caller
from bot.referee.viewpoint import load_for_caller
from storage.records import Place
from tests.support.listening import HOUR, listen

pytestmark = pytest.mark.usefixtures("sweeps_are_seldom")

SENDING, EDITING = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


@pytest.fixture
async def heard(table):
    """Ann and Ben are due together in a posted battle, and the GM asks to be called next."""
    await table.duel(pace="post")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="R2", side="blue", player=table.ben)
    await table.say(table.gm, "initiative set", ship="R2", total=99)
    await table.say(table.gm, "battle settings", order="block")
    await table.tap(table.gm, await table.say(table.gm, "turn", ship="T1"), "Call me instead")
    return listen(table)


def game(table):
    return table.env.bot.referee.store.games.in_channel(table.channel.id)


def sends(table):
    return [r for r in table.env.http_requests if r.method == "POST" and "/channels/" in r.path]


async def end_the_turn(table):
    for player in (table.ann, table.ben):
        await table.say(player, "done")


async def test_a_call_outlasts_server_errors_and_a_restart_and_arrives_once(table, heard):
    table.env.inject_error(*SENDING, status=503, times=3)
    await end_the_turn(table)
    await table.env.advance_time(HOUR / 2)
    assert not heard
    await table.restart()
    await table.env.advance_time(3 * HOUR)
    assert [message.mentioned for message in heard] == [{table.gm.id}]
    assert len({request.json["nonce"] for request in sends(table)[-4:]}) == 1


@pytest.mark.parametrize("claimed", [False, True])
async def test_a_call_outlasts_a_crash_between_saving_and_sending(table, heard, claimed):
    await table.say(table.ann, "done")
    referee = table.env.bot.referee
    with table.env.time_context():
        acting.done(
            load_for_caller(referee, Caller(table.ben.id, Place(table.guild.id, table.channel.id)))
        )
        if claimed:
            assert referee.store.outbox.claim(game(table).id, referee.clock())
    await table.restart()
    await table.env.advance_time(HOUR)
    assert [message.mentioned for message in heard] == [{table.gm.id}]


async def test_a_call_that_play_has_overtaken_is_not_sent_late(table, heard):
    table.env.inject_error(*SENDING, status=500)
    await end_the_turn(table)
    await table.say(table.gm, "done")
    await table.env.advance_time(HOUR)
    assert [message.mentioned for message in heard] == [{table.gm.id}, {table.ann.id, table.ben.id}]


@pytest.mark.parametrize(
    ("status", "code"),
    [(403, 50013), (403, 160005), (400, 160005), (400, 50083)],
    ids=["no permission", "locked", "locked, as a bad request", "locked and archived"],
)
async def test_a_closed_channel_stops_the_clock_until_it_opens(table, heard, status, code):
    table.env.inject_error(*SENDING, status=status, code=code, times=None)
    await end_the_turn(table)
    await table.env.advance_time(50 * HOUR)
    cure = "Check my permissions" if code == 50013 else "unlock it"
    assert cure in await table.say(table.ann, "battle status")
    assert (game(table).battle.due, len(sends(table)) < 30) == (("T1",), True)

    table.env.backend.faults.clear()
    await table.env.advance_time(7 * HOUR)
    assert [message.mentioned for message in heard] == [{table.gm.id}]
    assert "getting through" not in await table.say(table.ann, "battle status")


async def test_any_command_brings_what_was_owed_at_once_and_in_order(table, heard):
    table.env.inject_error(*SENDING, status=403, code=50001, times=None)
    table.env.inject_error(*EDITING, status=404, code=10008, times=None)
    await table.tap(table.ann, await table.say(table.ann, "turn"), "Done")
    await table.say(table.ben, "done")
    table.env.backend.faults.clear()
    await table.say(table.cat, "help")
    assert any("R5 ends its turn" in post for post in table.posts) and "T1" in table.posts[-1]


async def test_a_deadline_runs_only_from_a_delivered_call(table, heard):
    table.env.inject_error(*SENDING, status=503, times=None)
    await end_the_turn(table)
    await table.env.advance_time(26 * HOUR)
    table.env.backend.faults.clear()
    await table.env.advance_time(24 * HOUR)
    deadline = heard[0].at.timestamp() + 24 * HOUR
    assert (game(table).battle.due, f"<t:{deadline:.0f}" in heard[0].text) == (("T1",), True)
    await table.env.advance_time(2 * HOUR)
    assert game(table).battle.round == 2


async def test_a_deleted_channel_stops_the_clock(table, heard):
    before = game(table).battle
    table.env.backend.delete_channel(table.channel.id)
    await table.env.advance_time(50 * HOUR)
    assert game(table).battle == before


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 400001), (413, 40005)])
async def test_a_post_whose_picture_is_refused_goes_without_it(table, heard, status, code):
    panel = await table.say(table.ann, "turn")
    table.env.inject_error(*EDITING, status=status, code=code)
    await table.tap(table.ann, panel, "Done")
    post = next(post for post in table.posts if "ends its turn" in post)
    assert not post.attachments and "T1: short, front arc" in post


async def test_a_call_that_discord_rejects_goes_without_anyone_s_words(table, heard):
    table.env.inject_error(*SENDING, status=400, code=200000)
    await end_the_turn(table)
    assert [(m.mentioned, m.text) for m in heard] == [
        ({table.gm.id}, f"<@{table.gm.id}> The battle is waiting.")
    ]


async def test_a_lobby_that_could_not_be_posted_apart_comes_later(table):
    table.env.inject_error(*SENDING, status=503, times=2)
    await table.say(table.gm, "battle start", rules="starwars", scenario="duel")
    assert not table.posts
    await table.env.advance_time(HOUR)
    assert "Join" in table.posts[0].buttons


async def test_an_edit_keeps_the_mentions_of_those_still_called(table, heard):
    await table.say(table.ann, "done")
    edit = [r for r in table.env.http_requests if r.method == "PATCH"][-1]
    assert list(map(int, edit.json["allowed_mentions"]["users"])) == [table.ben.id]


@pytest.mark.parametrize("mishap", ["deleted", "archived"])
async def test_a_call_that_cannot_be_edited_is_posted_anew_without_a_ping(table, heard, mishap):
    old = table.call.message.id
    if mishap == "deleted":
        table.env.backend.delete_message(table.channel.id, old)
    else:
        table.env.inject_error(*EDITING, status=400, code=50083)
    await table.say(table.ann, "done")
    assert (table.call.message.id != old, str(table.ben.id) in table.call, heard) == (
        True,
        True,
        [],
    )
    await table.say(table.ben, "done")
    assert [message.mentioned for message in heard] == [{table.gm.id}]


async def test_a_post_that_discord_rejects_does_not_hold_up_the_next(table, heard):
    table.env.inject_error(*SENDING, status=400, code=200000, times=2)
    await end_the_turn(table)
    await table.say(table.gm, "done")
    assert [message.mentioned for message in heard] == [{table.gm.id}, {table.ann.id, table.ben.id}]


async def test_a_failed_line_for_a_sleeper_pings_nobody_twice(table, heard):
    def fail_the_next(event, message):
        if event == "MESSAGE_CREATE" and message["mentions"] and len(heard) == 2:
            table.env.backend.faults.append(failure)

    await table.say(table.ben, "me settings", quiet="23-6")
    await end_the_turn(table)
    heard.clear()
    table.env.inject_error(*SENDING, status=502)
    failure = table.env.backend.faults.pop()
    table.env.backend.subscribers.append(fail_the_next)
    await table.say(table.gm, "done")
    await table.env.advance_time(HOUR)
    assert [message.mentioned for message in heard] == [{table.gm.id}, {table.ann.id}]
