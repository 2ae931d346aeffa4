"""What a turn costs at the wire, and that the savings lose nothing when a call fails."""

import pytest

from tests.support.listening import HOUR, listen, sweep_seldom
from tests.support.network import slow_network
from tests.support.traffic import Tap, at_once

pytestmark = [pytest.mark.threaded, pytest.mark.painted]

ANSWERING, EDITING = ("POST", "/interactions/*/callback"), ("PATCH", "/channels/*/messages/*")
SPEED_UP = "Maneuver…", "Change speed: attack"


@pytest.fixture
async def cockpit(table, monkeypatch):
    """Ann's, in a live duel against a ship that flies itself."""
    sweep_seldom(monkeypatch, minutes=30)
    await table.duel(pace="live")
    await table.say(table.gm, "gm set", ship="T1", stat="control", value="automatic")
    table.dice.faces = [2] * 20
    return await table.tap(table.ann, table.call, "Take turn")


async def calls_of(action):
    async with slow_network() as network:
        await action
    return network.calls


async def picture_of(shown):
    return await shown.attachments[0].read()


async def test_a_move_uploads_one_picture_and_reaches_the_table_beside_its_answer(table, cockpit):
    answer, post = await calls_of(table.pick(table.ann, cockpit, *SPEED_UP))
    assert (len(answer.files), answer.defers, post.files, post.counted) == (1, False, [], True)
    assert post.began < answer.ended


async def test_the_enemy_replies_beside_the_turns_edit_and_the_call_comes_after(table, cockpit):
    answer, edit, enemy, call = await calls_of(table.tap(table.ann, cockpit, "Done"))
    assert [len(sent.files) for sent in (answer, edit, enemy, call)] == [0, 1, 1, 0]
    assert enemy.began < edit.ended and enemy.ended <= call.began


async def test_an_unchanged_picture_is_kept_by_its_id(table, cockpit):
    before = cockpit.attachments[0].id
    [answer] = await calls_of(table.tap(table.ann, cockpit, "Defend"))
    assert not answer.files and [a["id"] for a in answer.body["data"]["attachments"]] == [before]


async def test_a_picture_that_has_gone_since_the_tap_is_uploaded_again(table, cockpit):
    picture, late = await picture_of(cockpit), Tap.on(table, table.ann, cockpit, "Defend")
    message = table.env.backend.get_message(table.channel.id, cockpit.message.id)
    message.attachments = []
    [result] = await at_once(table, late)
    assert await picture_of(table.answer_to(result)) == picture


async def test_a_post_that_waits_for_others_has_the_picture_and_keeps_it(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="x-wing", callsign="R2", side="blue", player=table.ben)
    await table.say(table.gm, "initiative set", ship="R2", total=99)
    await table.say(table.gm, "battle settings", order="block")
    cockpit = await table.tap(table.ann, table.call, "Take turn")
    cockpit = await table.pick(table.ann, cockpit, *SPEED_UP)
    shown = table.call.attachments[0].id
    calls = await calls_of(table.tap(table.ann, cockpit, "Done"))
    assert table.call.attachments[0].id == shown and not any(call.files for call in calls)


async def test_the_channel_never_gets_the_picture_of_a_cockpit_that_sees_more(table, cockpit):
    await table.say(table.gm, "gm add", ship="x-wing", callsign="Z1", side="blue", hidden=True)
    secret = await table.say(table.gm, "turn", ship="R5")
    async with slow_network() as network:
        await table.tap(table.gm, secret, "Done")
    public = [file for call in network.calls if call.counted for file in call.files]
    assert await picture_of(secret) not in [await picture_of(cockpit), *public] and public


@pytest.mark.parametrize(
    ("route", "status"), [(ANSWERING, 404), (EDITING, 503), (EDITING, 403), (EDITING, 404)]
)
async def test_a_failure_on_either_side_loses_and_doubles_nothing(table, cockpit, route, status):
    turn, heard = table.call.message.id, listen(table)
    table.env.inject_error(*route, status=status, times=2)
    async with slow_network():
        await table.ann.click(cockpit.message, custom_id=cockpit.buttons["Done"])
    await table.env.advance_time(HOUR)
    posts = [post for post in table.posts if post.message.id >= turn]
    assert [sum(words in post for post in posts) for words in ("R5 ends", "round 2")] == [1, 1]
    assert len(posts) == 3 + ((route, status) == (EDITING, 404))
    assert [message.mentioned for message in heard] == [{table.ann.id}]
