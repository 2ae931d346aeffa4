"""/battle replay, and the other pictures that are made from a stored battle."""

import pytest

from bot.features.history.replay import footage_for
from bot.referee.viewpoint import load_unattended
from bot.ui.pictures import picture, victory_card
from tests.support.images import encoded, opened
from tests.support.scenes import RULES, USUAL_DESIGN


def as_the_channel(table):
    referee = table.env.bot.referee
    return load_unattended(referee, referee.store.games.in_channel(table.channel.id).id)


def moments_of(viewpoint):
    return footage_for(viewpoint).moments()


async def test_a_past_battle_is_replayed_privately_unless_it_is_shared(table):
    await table.duel(name="First")
    await table.say(table.ann, "fire")
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starfinder")
    for share in (False, True):
        shown = await table.say(table.ann, "battle replay", battle="1", share=share)
        replay = opened(await shown.attachments[0].read())
        assert "First" in shown and shown.private is not share
        assert (replay.format, replay.n_frames) == ("WEBP", 3)


async def test_a_battle_that_has_not_begun_has_no_replay(table):
    await table.say(table.gm, "battle start", rules="starwars")
    assert "nothing to replay" in await table.say(table.ann, "battle replay")


async def test_a_step_that_was_taken_back_is_left_out(table):
    await table.duel()
    before = list(moments_of(as_the_channel(table)))
    await table.say(table.ann, "fire")
    assert len(list(moments_of(as_the_channel(table)))) == len(before) + 1
    await table.say(table.gm, "undo")
    assert list(moments_of(as_the_channel(table))) == before


async def test_a_hidden_ship_is_in_the_gms_replay_alone(table):
    async def replays():
        return [await table.download(who, "battle replay") for who in (table.ann, table.gm)]

    await table.duel()
    players, gms = await replays()
    await table.say(table.gm, "gm add", ship="cruiser", callsign="H1", hidden=True)
    players_later, gms_later = await replays()
    assert players_later == players and gms_later != gms


async def test_a_ships_art_is_in_its_picture(table):
    await table.duel()
    plain = picture(as_the_channel(table), "R5")
    await table.say(table.ann, "ship art", ship="R5", file=("art.png", encoded()))
    assert picture(as_the_channel(table), "R5").content != plain.content


async def test_the_victory_card_shows_its_words_and_says_them_too(table):
    await table.duel()
    crews = [
        [],
        [("Ann", "2 kills")],
        [("Ann", "3 kills")],
        [(f"P{n}", "1 kill") for n in range(30)],
    ]
    cards = [victory_card(as_the_channel(table), "Blue wins", lines) for lines in crews]
    assert len({card.content for card in cards}) == len(crews)
    assert all(len(card.content) < 120_000 for card in cards)
    assert cards[1].alt == "Blue wins. Ann: 2 kills."


async def test_the_card_tells_the_players_of_their_defeat(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    await table.say(table.gm, "gm damage", ship="R5", amount=999)
    ended = await table.say(table.gm, "battle end")
    [card] = (part["items"][0] for part in ended.parts if "items" in part)
    assert card["description"].startswith("Defeat for Red Five. R5 Red Five: ")


async def test_a_name_that_the_card_cannot_letter_gives_way_to_the_ships(table):
    await table.duel()
    await table.say(table.ann, "me crew", name="李小龍")
    await table.say(table.ann, "fly speed", to="attack")
    ended = await table.say(table.gm, "battle end")
    [card] = (part["items"][0] for part in ended.parts if "items" in part)
    assert "李小龍" in ended and "R5 Red Five: " in card["description"]


@pytest.mark.parametrize("rules", RULES)
async def test_each_rule_sets_fight_reaches_the_process_that_draws_it(table, rules):
    await table.say(table.gm, "battle start", rules=rules)
    await table.say(table.ann, "ship launch", ship=USUAL_DESIGN[rules], callsign="B1")
    await table.say(table.gm, "gm add", ship=USUAL_DESIGN[rules], callsign="R1")
    await table.begin("R1", "B1")
    await table.say(table.gm, "gm run")
    for who in (table.ann, table.gm):
        assert opened(await table.download(who, "battle replay")).n_frames > 2
