"""Nothing hidden reaches a player, by any road, in seeded random play."""

import json
import random
import re

import pytest

from bot.ui.declare import COMMANDS
from tests.support.effort import seeds
from tests.support.table import Shown, walk

# Values that nothing else in these battles can come to.
CANARIES = re.compile(r"ZQ9|Zyzzyva|(?<![\w:-])(?:7,?9\d\d|(?:Defense|AC|TL) -?\d)\b")
LOOKS = ("turn", "scope", "battle status", "battle recap", "initiative show", "orders show")
SETUPS = {
    "starwars": ("x-wing", "fighter", "short", {"defense": 1}),
    "starfinder": ("explorer", "raider", "5", {"ac": 5, "tl": 4}),
}


def everything_in(message):
    shown = message if isinstance(message, Shown) else Shown(message)
    said = [(shown.text, part.get("label"), part.get("options")) for part in walk(shown.parts)]
    ids = [part.get("custom_id") for part in shown.parts]
    return json.dumps(
        [said, ids, [file.description for file in shown.attachments]], ensure_ascii=False
    )


async def ambush(table, rules):
    mine, theirs, distance, numbers = SETUPS[rules]
    await table.say(table.gm, "battle start", rules=rules)
    await table.say(table.gm, "battle settings", numbers="hidden")
    await table.say(table.ann, "ship launch", ship=mine, callsign="R5")
    await table.say(table.gm, "gm add", ship=theirs, callsign="T1", range=distance)
    await table.say(table.gm, "gm add", ship=theirs, callsign="ZQ9", name="Zyzzyva", hidden=True)
    for stat, value in {"hull": 7999, **numbers}.items():
        await table.say(table.gm, "gm set", ship="T1", stat=stat, value=str(value))
    await table.say(table.gm, "initiative call")
    await table.say(table.gm, "initiative roll")
    await table.say(table.gm, "initiative close")


async def random_move(table, who, chance, ship):
    """Any legal tap that does not give the secrets away by the rules."""
    panel = await table.say(who, "turn", ship=ship)
    moves = [
        (prompt, label)
        for prompt in panel.menus
        for label in panel.options(prompt)
        if not re.match("Scan|Visual|Ram|More|Surrender|Join|Taunt|Improve", label)
        and not (ship == "ZQ9" and prompt == "Fire…")
    ]
    if not moves or chance.random() < 0.25:
        return await table.say(who, "done", ship=ship)
    return await table.pick(who, panel, *chance.choice(moves))


@pytest.mark.parametrize("rules", SETUPS)
@pytest.mark.parametrize("seed", seeds(1, 2))
async def test_no_secret_reaches_a_player(table, rules, seed):
    chance = random.Random(seed)
    await ambush(table, rules)
    for _ in range(16):
        record = await table.export()
        if record["ships"]["T1"]["hull"] < 7900:
            await table.say(table.gm, "gm set", ship="T1", stat="hull", value="7999")
        due = "ZQ9" if chance.random() < 0.3 else record["due"][0]
        await random_move(table, table.ann if due == "R5" else table.gm, chance, due)
        if chance.random() < 0.15:
            await table.say(table.gm, "undo")
        await table.say(table.ann, chance.choice(LOOKS))

    seen = [
        (await table.download(table.ann, "battle export", format=f)).decode()
        for f in ("json", "markdown")
    ]
    for path, command in COMMANDS.items():
        for option in (option for option in command.options if option.complete):
            seen.append(str(await table.suggestions(table.ann, path, option.name)))
    await table.say(table.gm, "scope", share=True)
    await table.say(table.gm, "battle end")
    seen += map(everything_in, table.channel.history(viewer=table.ann))

    assert [text for text in seen if CANARIES.search(text)] == []
    assert CANARIES.search(everything_in(await table.say(table.gm, "battle status")))
    assert (
        not {"hull", "shields", "ac", "tl", "defense"} & json.loads(seen[0])["ships"]["T1"].keys()
    )


@pytest.mark.parametrize("rules", SETUPS)
async def test_naming_a_hidden_ship_is_refused_like_naming_no_ship(table, rules):
    await ambush(table, rules)
    await table.say(table.gm, "gm set", ship="R5", stat="initiative", value="99")
    while (await table.export())["due"] != ["R5"]:
        await table.say(table.gm, "gm skip")
    for command, option in [
        ("fire", "target"),
        ("scope", "ship"),
        ("ship board", "ship"),
        ("done", "ship"),
    ]:
        hidden = await table.say(table.ann, command, **{option: "ZQ9"})
        absent = await table.say(table.ann, command, **{option: "ZQ8"})
        assert hidden.text == absent.text.replace("ZQ8", "ZQ9")


async def test_a_hidden_ship_acts_in_private_until_it_fires(table):
    await ambush(table, "starwars")
    await table.say(table.gm, "gm place", ship="ZQ9", other="R5", range="short", arc="front")

    assert (await table.say(table.gm, "fly speed", to="attack", say="Softly", ship="ZQ9")).private
    shot = await table.say(table.gm, "fire", ship="ZQ9")

    assert not shot.private and "ZQ9 comes out of hiding" in shot
    assert "ZQ9" in (await table.export(table.ann))["ships"]
    assert "Softly" not in (await table.download(table.ann, "battle export")).decode()


async def test_a_player_cannot_join_the_enemy_to_see_its_numbers(table):
    await ambush(table, "starfinder")
    assert "hidden" in await table.say(table.ben, "ship launch", ship="skiff", side="RED")
    assert "players' side" in await table.say(table.ben, "ship board", ship="T1")


@pytest.mark.parametrize("ambushers", [0, 1])
async def test_launching_cannot_probe_for_a_hidden_ship(table, ambushers):
    await table.say(table.gm, "battle start", rules="starwars")
    for _ in range(ambushers):
        await table.say(table.gm, "gm add", ship="fighter", hidden=True)
    launched = await table.say(table.ann, "ship launch", ship="x-wing", callsign="z1")
    assert launched.text == "**Z1 X-wing joins the battle for blue**"
    assert list((await table.export())["ships"]) == ["Z2"] * ambushers + ["Z1"]
    assert "S1 X-wing" in await table.say(table.ann, "ship launch", ship="x-wing", side="zeta")
