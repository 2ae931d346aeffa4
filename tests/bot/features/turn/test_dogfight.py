"""Star Wars by slash commands. Expected figures are the rules' worked cases."""

import io

import pytest
from PIL import Image

from rules.engine.errors import Illegal


@pytest.mark.painted
async def test_a_result_has_its_headline_breakdowns_remainder_and_picture(table):
    await table.duel()
    await table.say(table.gm, "gm set", ship="R5", stat="speed", value="attack")
    await table.say(table.gm, "orders standing", ship="T1", range="keep")
    table.dice.faces = [10, 10]

    result = await table.say(table.ann, "fly close")

    assert not result.private
    assert result.text.splitlines() == [
        f"**{table.ann.mention} (R5) closes on T1: short → point blank**",
        "-# d20 **10** +4 crew +2 size −2 speed +5 faster = **19**",
        "-# T1 resists: d20 **10** +4 crew +2 size −1 speed = **15**",
        "Left this turn: a maneuver or an attack",
    ]
    (picture,) = result.attachments
    assert min(Image.open(io.BytesIO(await picture.read())).size) >= 900
    assert "T1: point blank, front arc" in picture.description


async def test_a_whole_fight_with_a_restart_in_the_middle(table):
    await table.duel()
    table.dice.faces = [13, *[5] * 6]
    await table.say(table.ann, "fire", target="t1")
    assert (await table.export())["ships"]["T1"].items() >= {"shields": 0, "hull": 95}.items()
    await table.say(table.ann, "done")
    call = table.call

    await table.restart()

    assert "Run all" in (await table.tap(table.gm, call, "Take turn")).buttons
    table.dice.faces = [1]
    assert ": miss" in await table.say(table.gm, "fire")
    await table.say(table.gm, "done")
    table.dice.faces = [15, *[10] * 6]
    last = await table.say(table.ann, "fire")
    assert "Victory" in last
    record = await table.export()
    assert (record["round"], record["ships"]["T1"]["hull"]) == (2, 95 - 115)
    assert record["ships"]["T1"]["status"] == "disabled"
    assert "Suggested" not in (await table.say(table.ann, "turn")).buttons
    assert (await table.tap(table.ann, last, "End battle (GM)")).refused is Illegal
    assert "1 kill, 170 damage" in await table.tap(table.gm, last, "End battle (GM)")


async def test_the_export_has_the_documented_shape(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", range="point-blank")
    table.dice.faces = [20, 1]
    await table.say(table.ann, "fly pursue")

    record = await table.export()

    assert (record["rules"], record["round"], record["due"]) == ("starwars", 1, ["R5"])
    expected = {"name": "Red Five", "side": "blue", "status": "active", "speed": "cruising"}
    assert record["ships"]["R5"].items() >= {**expected, "hull": 120, "shields": 30}.items()
    assert {"from": "T1", "to": "R5", "range": "point-blank", "arc": "rear"} in record["positions"]
    assert record["pursuits"] == [{"pursuer": "R5", "quarry": "T1"}]


async def test_refusals_are_private_give_the_cure_and_cost_nothing(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", arc="left")
    before, rolled = await table.export(), table.dice.rolled
    attempts = [
        (table.ann, "fire", {"target": "T1", "weapon": "laser"}, "Turn left"),
        (table.ann, "fire", {"target": "T9"}, "No target here is called"),
        (table.ann, "fly close", {"target": "R5"}, "Name another ship"),
        (table.ann, "fly reverse", {"ship": "T1"}, "Only T1's crew or the GM"),
        (table.gm, "fly reverse", {"ship": "T1"}, "wait for R5"),
        (table.ben, "fly reverse", {}, "/ship launch"),
        (table.ann, "helm close", {}, "use /fly close"),
        (table.ann, "helm evade", {}, "use /fly"),
        (table.ann, "gm damage", {"ship": "T1", "amount": 5}, "Only this battle's GM"),
        (table.ann, "battle end", {}, "Only this battle's GM"),
        (table.ann, "battle start", {"rules": "starwars"}, "has a battle already"),
        (table.gm, "gm set", {"ship": "T1", "stat": "hull", "value": "lots"}, "whole number"),
        (table.gm, "gm add", {"ship": "x-wing", "callsign": "T1"}, "taken"),
        (table.gm, "initiative close", {}, "has begun"),
    ]
    for who, command, options, cure in attempts:
        refusal = await table.say(who, command, **options)
        assert refusal.private and cure in refusal, (command, refusal)
    assert (await table.export(), table.dice.rolled) == (before, rolled)


async def test_mod_and_say_are_shown(table):
    await table.duel()
    table.dice.faces = [9]
    result = await table.say(table.ann, "fly reverse", mod=-2, say="Hold on!")
    assert "> *Hold on!*" in result
    assert "−2 situational = **12** vs DC 15: failure" in result


async def test_several_legal_values_open_a_picker_that_acts_once(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T2", range="short")
    picker = await table.say(table.ann, "fly close", say="There!")
    assert picker.private and list(picker.options("Pick one")) == ["T1 X-wing", "T2 X-wing"]
    await table.restart()

    result = await table.pick(table.ann, picker, "Pick one", "T2 X-wing")
    again = await table.pick(table.ann, picker, "Pick one", "T1 X-wing")

    assert not result.private and "There!" in result
    step = (await table.export())["steps"][-1]
    assert (step["say"], step["events"][0]["targets"]) == ("There!", ["T2"])
    assert "done already" in again


async def test_a_ship_is_named_by_callsign_name_or_prefix_in_any_case(table):
    await table.duel()
    for name in ("r5", "RED FIVE", "red", "R5 Red Five"):
        assert (await table.say(table.ben, "scope", ship=name)).text.startswith("**R5 Red Five**")


async def test_autocomplete_offers_ships_with_their_bearings_and_weapons(table):
    await table.duel()
    targets = await table.suggestions(table.ann, "fire", "target")
    assert targets == {"T1": "T1 X-wing: short, front arc"}
    weapons = await table.suggestions(table.ann, "fire", "weapon", "torp")
    assert list(weapons.values()) == ["Proton torpedo launchers"]
    assert list(await table.suggestions(table.gm, "gm hazard", "ships", "R5, t")) == ["R5, T1"]
    assert list(await table.suggestions(table.gm, "gm add", "ship", "x-w")) == ["x-wing"]


async def test_the_initiative_call_is_edited_as_people_roll(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R1")
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="R2")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T", count=2)
    call = await table.say(table.gm, "initiative call")
    assert call.text.count("yet to roll") == 3 and "T1, T2 Shrike" in call

    table.dice.faces = [3, 18, 10]
    await table.tap(table.ann, call, "Roll")
    await table.say(table.ben, "initiative roll")

    (edited,) = [post for post in table.posts if post.message.id == call.message.id]
    assert "d20 **3** +4 crew +2 size = **9**" in edited and "= **24**" in edited
    assert edited.text.count("yet to roll") == 1
    assert (await table.tap(table.ann, edited, "Roll")).refused is Illegal
    assert (await table.tap(table.ann, edited, "Close")).refused is Illegal
    await table.tap(table.gm, edited, "Close")
    ships = (await table.export())["ships"]
    assert [ship["initiative"] for ship in ships.values()] == [9, 24, 16, 16]
    assert [user.id for user in table.call.message.mentions] == [table.ben.id]
    assert "Next: T1" in table.call


async def test_a_character_brings_their_own_bonus_ranks_and_feat(table):
    await table.duel()
    await table.say(table.ann, "me crew", piloting=11, piloting_ranks=6, starfighter_feat=True)
    table.dice.faces = [10]
    assert "= **22**" in await table.say(table.ann, "fly turn", direction="left")
    assert "+6" in await table.say(table.ann, "defend", stance="all-out")


async def test_gunners_have_their_own_seats_and_their_own_part_of_the_turn(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.gm, "gm add", ship="freighter", callsign="F1", player=table.ann)
    await table.say(table.ben, "ship board", ship="F1", seat="gunner")
    await table.say(table.gm, "gm add", ship="cruiser", callsign="C1", range="short")
    assert "players' side" in await table.say(table.cat, "ship board", ship="C1")
    await table.begin("F1", "C1")
    assert {user.id for user in table.call.message.mentions} == {table.ann.id, table.ben.id}

    assert "pilot" in await table.say(table.ben, "fly reverse")
    await table.say(table.ann, "done")
    assert (await table.export())["due"] == ["F1"]
    assert table.ben.mention in table.call and table.ann.mention not in table.call
    await table.say(table.ben, "done")
    assert (await table.export())["due"] == ["C1"]


async def test_a_hazard_waits_for_its_answer_by_button_or_command(table):
    await table.duel()
    await table.say(table.ann, "done")
    await table.say(table.gm, "gm hazard", size="large", ships="R5, T1")
    await table.restart()
    table.dice.faces = [15, 15]

    call = table.call
    avoid = next(label for label in call.buttons if "void" in label)
    assert "no ship" in await table.tap(table.ben, call, avoid)
    assert "= **20** vs DC 20: success" in await table.tap(table.ann, call, avoid)
    assert avoid not in table.call.buttons
    assert "vs DC 20: success" in await table.say(table.gm, "fly avoid")


async def test_each_channel_has_its_own_battle(table):
    await table.duel()
    table.channel = table.guild.create_text_channel("elsewhere")
    assert (await table.say(table.ann, "turn")).refused
    assert not (await table.say(table.ben, "battle start", rules="starfinder")).private
    assert (await table.export(table.ben))["ships"] == {}


async def test_a_button_of_an_earlier_battle_does_nothing(table):
    await table.duel()
    old = await table.say(table.ann, "fly speed", to="attack")
    await table.say(table.gm, "battle end")
    await table.duel()
    assert "earlier battle" in await table.tap(table.ann, old, "Done")


async def test_rolls_are_public_shared_with_the_gm_or_blind(table):
    table.dice.faces = [4, 5, 17, 13]
    outside = await table.say(table.ann, "roll", dice="2D6 + 1", reason="luck")
    assert outside.text == "luck: 2d6+1 (4, 5) = **10**"
    await table.duel()

    shared = await table.say(table.ann, "roll", dice="d20", visible="me-and-gm")
    blind = await table.say(table.ann, "roll", dice="d20", visible="gm-only")

    assert shared.private and "**17**" in shared
    assert blind.private and "13" not in blind
    notice = table.posts[-1]
    assert notice.text == "A player rolls in secret."
    assert "13" not in await table.tap(table.ann, notice, "Rolls")
    assert "**13**" in await table.tap(table.gm, notice, "Rolls")
    assert [
        bool((await table.say(table.ann, "roll", dice=f"{n}d6")).refused) for n in (100, 101)
    ] == [False, True]
