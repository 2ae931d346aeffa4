"""Discord's limits. simcord rejects any message that is past one, which fails these tests."""

import re

import pytest

from bot.features.help.guides import topics
from bot.ui.declare import COMMANDS

PROMISED = {
    "battle": "start status recap settings pause resume end reopen export",
    "initiative": "call roll set close show",
    "fly": "turn reverse close open speed pursue break recover avoid wing tractor ram",
    "helm": "fly speed close hold back-off turn barrel-roll evade flip-and-burn turn-in-place "
    "full-power gambit glide approach end-chase",
    "crew": "assist shields repair demand encourage taunt divert patch scan balance",
    "orders": "standing queue show clear",
    "ship": "import new edit show list export delete launch board leave",
    "me": "crew settings away back waiting forget",
    "gm": "add remove place set damage effect hazard reveal screen run skip rewind assign cogm "
    "house-rule save-scenario",
    "": "fire defend done turn scope undo roll help",
}
HOSTILE = "@everyone <@1> **_|`[x](https://a.example) # T1\u202e"


def characters(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*node.get("options", ()), *node.get("choices", ())]))


def nodes(node):
    yield node
    for option in node.get("options", ()):
        yield from nodes(option)


async def test_every_promised_command_is_offered(table):
    promised = {f"{top} {sub}".strip() for top, subs in PROMISED.items() for sub in subs.split()}
    assert promised <= set(table.ann.available_commands(table.channel))


async def test_the_command_tree_is_within_discords_limits(table):
    tree = table.env.bot.tree
    for command in tree.get_commands():
        payload = command.to_dict(tree)
        assert characters(payload) <= 8000, command.name
        for node in nodes(payload):
            assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25
    for command in COMMANDS.values():
        # discord.py would cut a longer one short without a word.
        assert all(0 < len(part.about) <= 100 for part in (command, *command.options)), command.path


async def test_commands_are_synced_only_when_they_change(table):
    await table.restart()
    assert sum(request.method == "PUT" for request in table.env.http_requests) == 1


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
async def test_every_command_and_autocomplete_answers_when_given_the_least(table, rules):
    await table.say(table.gm, "battle start", rules=rules, scenario="dogfight")
    await table.say(table.gm, "initiative close")
    for path, command in sorted(COMMANDS.items(), key=lambda item: item[0] == "battle end"):
        for option in command.options:
            if option.complete:
                assert len(await table.suggestions(table.gm, path, option.name)) <= 25
        if not any(option.required for option in command.options):
            assert (await table.gm.slash(table.channel, path)).acknowledged


async def test_help_opens_every_topic_and_labels_every_rule(table):
    for topic in topics():
        page = await table.say(table.ann, "help", topic=topic)
        while "More" in page.buttons:
            page = await table.tap(table.ann, page, "More")
        assert page.private and page.text
    page = await table.pick(table.ann, page, "Other topics…", "Star Wars: actions")
    rules = [line for line in page.text.splitlines() if line.startswith("- ")]
    assert rules and all(re.search(r"\((source|reading|house)\)\*$", line) for line in rules)


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
async def test_the_largest_battle_stays_within_every_limit(table, rules):
    name = "_" * 60
    await table.say(table.gm, "battle start", rules=rules, name=name, order="side", pace="post")
    for number in range(30):
        player = table.guild.add_member(table.env.create_user(f"player{number}"))
        await table.say(player, "ship launch", ship="cruiser", name=name, side="_" * 16)
    await table.say(table.gm, "gm add", ship="cruiser", count=30, name=name, callsign="T")
    assert "at most 60 ships" in await table.say(table.gm, "gm add", ship="cruiser")
    await table.say(table.gm, "initiative call")
    await table.say(table.gm, "initiative set", ship="T1", total=99)
    await table.say(table.gm, "initiative close")
    await table.say(table.gm, "gm hazard", size="large")
    await table.tap(table.gm, await table.say(table.gm, "gm screen"), "Run all")
    result = [post for post in table.posts if "Rolls" in post.buttons][-1]
    assert "More" in (await table.tap(player, result, "Rolls")).buttons

    for command in (
        "turn",
        "scope",
        "battle status",
        "battle recap",
        "initiative show",
        "orders show",
    ):
        shown = await table.say(player, command)
        assert shown.text and not shown.text.endswith("…"), command
    await table.say(table.gm, "battle end")
    assert all(len(post.text) < 4000 and len(post.parts) <= 40 for post in table.posts)


async def test_what_people_type_stays_text(table):
    await table.say(table.gm, "battle start", rules="starwars", name=HOSTILE)
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5", name=HOSTILE)
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T1", side="@here*", range="short")
    await table.begin("R5", "T1")
    shown = [
        await table.say(table.gm, "gm effect", ship="R5", name=HOSTILE, value=1),
        await table.say(table.gm, "gm hazard", size="tiny", name=HOSTILE, ships="T1"),
        await table.say(table.ann, "fire", say=HOSTILE),
        await table.say(table.ann, "fire", target=HOSTILE),
        await table.say(table.ann, "roll", dice="d4", reason=HOSTILE),
        await table.say(table.ann, "me crew", name=HOSTILE),
        await table.say(table.ann, "ship new", ship="x-wing", name=HOSTILE),
        *[
            await table.say(table.ann, command)
            for command in ("turn", "battle status", "ship list")
        ],
        await table.say(table.gm, "battle end"),
    ]
    story = (await table.download(table.ann, "battle export")).decode()
    for text in (story, *(message.text for message in (*shown, *table.posts))):
        assert not re.search(r"@everyone|@here|<@1>|://|(?<!\\)[_|\[]|\u202e", text), text
    assert not any(post.message.mention_everyone for post in table.posts)
