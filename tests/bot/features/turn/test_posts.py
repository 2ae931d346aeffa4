"""What a turn leaves in the channel."""

import pytest

from tests.benchmarks import words
from tests.support.club import HOUR


def calls(table):
    return [
        post
        for post in table.posts
        if "Take turn" in post.buttons and "choose your turn" not in post
    ]


@pytest.mark.usefixtures("sweeps_are_seldom")
async def test_a_call_and_its_reminder_go_once_the_turn_is_over(table):
    await table.duel(pace="post")
    await table.env.advance_time(13 * HOUR)
    assert len(calls(table)) == 2
    await table.say(table.ann, "done")
    assert [table.gm.mention in call for call in calls(table)] == [True]
    await table.say(table.gm, "done")
    assert ["round 2" in post for post in table.posts if "Take turn" in post.buttons] == [True] * 2


async def test_a_result_stops_calling_when_its_turn_is_ended_by_a_command(table):
    await table.duel()
    cockpit = await table.say(table.ann, "turn")
    await table.pick(table.ann, cockpit, "Maneuver…", "Change speed: attack")
    await table.say(table.ann, "done")
    [result] = [post for post in table.posts if "speeds up" in post]
    assert "Still to act" not in result and len(calls(table)) == 1


async def test_a_kill_gets_a_new_message_and_leaves_no_call(table):
    await table.duel()
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="1")
    table.dice.faces = [15, *[10] * 6]
    await table.pick(
        table.ann, await table.say(table.ann, "turn"), "Fire…", "Fire: T1, Laser cannons"
    )
    assert "Victory" in table.posts[-1] and not calls(table)


async def test_full_detail_gives_the_lines_that_rolls_does(table):
    await table.duel()
    table.dice.faces = [15, *[5] * 6] * 2
    short = await table.say(table.ann, "fire")
    every_line = (await table.tap(table.ben, short, "Rolls")).text
    await table.say(table.gm, "undo")
    await table.say(table.gm, "battle settings", detail="full")
    assert every_line not in short and every_line in await table.say(table.ann, "fire")


async def test_a_round_of_four_against_six_leaves_a_message_for_each_turn(table):
    [posts] = await words.four_against_six(table, "starfinder", rounds=1)
    assert len(posts) == 5


async def test_six_fighters_take_a_sentence_and_a_roll_each(table):
    [posts] = await words.four_against_six(table, "starwars", rounds=1)
    sentences = [line for line in posts[-1].text.splitlines() if not line.startswith("-#")]
    assert (len(posts), len(sentences)) == (5, 6) and posts[-1].text.count(" vs 22") >= 6
    # The goal is for a turn in which half of them hit. Each further hit brings its damage dice.
    assert words.words(posts[-1:]) <= 120 + 15 * (posts[-1].text.count("damage") - 3)
    assert posts[-1].text.count("laser cannons") == 1


CREWS = {
    "starwars": ("freighter", "fighter", "short", "fly close", "T1 dorsal"),
    "starfinder": ("explorer", "raider", "8", "helm close", "Fire: T1, Light particle beam"),
}


async def with_a_shot_queued(table, rules):
    """F1 is due, and Ben's shot waits for Ann to fly."""
    ours, theirs, distance, _, shot = CREWS[rules]
    await table.say(table.gm, "battle start", rules=rules, pace="post")
    await table.say(table.ann, "ship launch", ship=ours, callsign="F1")
    await table.say(table.ben, "ship board", ship="F1", seat="gunner")
    await table.say(table.gm, "gm add", ship=theirs, callsign="T1", range=distance)
    await table.begin("T1", "F1")
    await table.say(table.ben, "orders queue", shot=shot)
    await table.say(table.gm, "done")
    table.dice.faces = [2] * 9


def place_of(table, words):
    [place] = [place for place, post in enumerate(table.posts) if words in post]
    return place


@pytest.mark.parametrize("rules", CREWS)
async def test_a_queued_shot_is_posted_below_the_typed_results_that_it_follows(table, rules):
    await with_a_shot_queued(table, rules)
    await table.say(table.ann, CREWS[rules][3], target="T1")
    await table.say(table.ann, "done")
    assert place_of(table, "Queued orders") > place_of(table, "closes on")
    assert len(calls(table)) == 1


@pytest.mark.parametrize("rules", CREWS)
async def test_a_queued_shot_joins_a_tapped_turn_whatever_is_done_in_secret(table, rules):
    await with_a_shot_queued(table, rules)
    call = table.call.message.id
    await table.say(table.gm, "gm add", ship=CREWS[rules][1], callsign="Z1", hidden=True)
    cockpit = await table.tap(table.ann, await table.say(table.ann, "turn"), "Done")
    if "Confirm" in cockpit.buttons:
        await table.tap(table.ann, cockpit, "Confirm")
    assert table.posts[place_of(table, "Queued orders")].message.id == call


@pytest.mark.parametrize(("speaker", "command"), [("ann", "say"), ("gm", "gm narrate")])
async def test_a_tapped_action_is_posted_below_what_was_said_before_it(table, speaker, command):
    await table.duel()
    await table.say(getattr(table, speaker), command, text="Here they come")
    cockpit = await table.say(table.ann, "turn")
    await table.pick(table.ann, cockpit, "Maneuver…", "Change speed: attack")
    assert place_of(table, "speeds up") > place_of(table, "Here they come")


async def test_a_tapped_action_is_posted_below_a_typed_one(table):
    await table.duel()
    table.dice.faces = [2] * 9
    await table.say(table.ann, "fire", weapon="laser")
    cockpit = await table.say(table.ann, "turn")
    await table.pick(table.ann, cockpit, "Maneuver…", "Change speed: attack")
    assert place_of(table, "speeds up") > place_of(table, ": miss")
