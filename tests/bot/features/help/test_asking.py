"""/help answers the question asked."""

import pytest

from bot.features.help import search

ANSWERS = {
    "delete": "/ship delete",
    "refit": "Refit",
    "repair": "/ship repair",
    "away": "/me away",
    "deputy": "/me away",
    "deputies": "Deputy",
    "orders": "/orders queue",
    "art": "/ship art",
    "replay": "/battle replay",
    "share": "/ship share",
    "import": "/ship import",
    "hangar": "Hangar",
    "dm": "/me settings",
    "whole turn": "Whole turn",
    "deal damage": "Deal damage",
    "boarding": "Boarding",
    "How do I delete a ship?": "/ship delete",
}


@pytest.mark.parametrize("question", ANSWERS)
def test_the_answer_is_among_the_first(question):
    assert ANSWERS[question] in [entry.name for entry in search.found(question)[:4]]


async def test_an_answer_says_how_to_reach_it_and_offers_its_page(table):
    answer = await table.say(table.dan, "help", topic="deputy")
    assert answer.private and "`/me away`" in answer and "`deputy`" in answer
    page = await table.tap(table.dan, answer, "Playing by post")
    assert page.text == (await table.say(table.dan, "help", topic="post")).text


async def test_a_suggestion_is_understood_by_its_value_and_by_its_label(table):
    assert next(iter(await table.suggestions(table.dan, "help", "topic"))) == "start"
    offered = await table.suggestions(table.dan, "help", "topic", "whisp")
    for topic in ("/gm whisper", offered["/gm whisper"]):
        assert (await table.say(table.dan, "help", topic=topic)).text.startswith("`/gm whisper`")


async def test_a_miss_says_so_and_offers_the_nearest(table):
    miss = await table.say(table.dan, "help", topic="depputy")
    assert "nothing on" in miss
    assert "/me away" in await table.pick(table.dan, miss, "Did you mean…", "Deputy")
    for topic in ("?!", "@everyone **zzz** <@1>"):
        miss = await table.say(table.dan, "help", topic=topic)
        assert "nothing on" in miss and "@everyone" not in miss and "Other topics…" in miss.menus
