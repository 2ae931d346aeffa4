"""The fight as the channel tells it: who is credited, whose picture it is, and what stays true."""

import pytest

from rules.registry import RULE_SETS

SHIPS = {"starwars": ("x-wing", "fighter", "short"), "starfinder": ("explorer", "raider", "5")}


def pictured(post):
    [picture] = (part["items"][0] for part in post.parts if "items" in part)
    return picture["description"]


async def two_heroes(table, rules):
    """T1 is due, with Ann's B1 and Ben's B2 in reach."""
    ours, theirs, distance = SHIPS[rules]
    await table.say(table.gm, "battle start", rules=rules)
    await table.say(table.ann, "ship launch", ship=ours, callsign="B1")
    await table.say(table.ben, "ship launch", ship=ours, callsign="B2")
    await table.say(table.gm, "gm add", ship=theirs, callsign="T1", range=distance)
    await table.begin("T1", "B1", "B2")


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_an_enemys_shot_is_pictured_from_the_ship_that_it_comes_at(table, rules):
    await two_heroes(table, rules)
    weapon = next(iter(await table.suggestions(table.gm, "fire", "weapon", target="B2")))
    shot = await table.say(table.gm, "fire", target="B2", weapon=weapon)
    assert pictured(shot).startswith("Map around B2 ")


async def test_no_public_picture_is_centred_on_a_hidden_hero(table):
    await two_heroes(table, "starwars")
    await table.say(table.gm, "gm set", ship="B1", stat="hidden", value="yes")
    moved = await table.say(table.gm, "fly speed", to="attack")
    assert pictured(moved).startswith("Map around B2 ") and "B1" not in pictured(moved)


async def test_a_missile_that_lands_as_the_gms_turn_ends_is_its_players(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "me crew", name="Kira")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    await table.say(table.gm, "gm add", ship="raider", callsign="T1", range="18")
    await table.begin("B1", "T1")
    table.dice.faces = [19]
    await table.say(table.ann, "fire", weapon="High explosive")
    await table.say(table.ann, "done")
    table.dice.faces = [19]
    landed = await table.say(table.gm, "done")
    assert "Kira's missile hits" in landed and "Played by" not in landed


async def test_a_heros_terrain_roll_is_nobody_elses_and_shows_its_dice(table):
    await table.duel()
    await table.say(table.gm, "scenario terrain", kind="asteroids", severity="severe")
    await table.say(table.ann, "done")
    table.dice.faces = [1]
    crash = await table.say(table.gm, "done")
    assert "hits an asteroid" in crash and "damage " in crash and "d20 **1**" in crash
    assert "Played by" not in crash and "Autopilot" not in crash


async def test_a_catch_up_leads_with_the_gms_words_and_ones_own_damage(table):
    await table.duel()
    await table.say(table.ann, "done")
    await table.say(table.gm, "fly speed", to="attack")
    await table.say(table.gm, "gm narrate", text="The moon splits")
    table.dice.faces = [19]
    await table.say(table.gm, "fire", weapon="laser")
    await table.say(table.gm, "gm assign", ship="T1", player=table.ben)
    for line in range(42):
        await table.say(table.ben, "say", text=f"Chatter {line}")

    recap = (await table.say(table.ann, "battle recap")).text
    first, second, *rest = (line for line in recap.splitlines() if line.startswith("- "))
    assert "The moon splits" in first and "R5" in second and " for " in second
    assert sum("Chatter" in line for line in rest) == 2


async def test_the_card_gives_the_verdict_and_the_blow_that_turned_the_fight(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5", name="Red Five")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", count=2, range="short")
    await table.say(table.gm, "gm set", ship="T1", stat="pilot", value="Vex")
    await table.begin("R5")
    for target in ("T1", "T2"):
        table.dice.faces = [19, *[10] * 6]
        await table.say(table.ann, "fire", target=target, weapon="laser")
        await table.say(table.ann, "done")
        await table.say(table.gm, "gm skip")

    card = await table.say(table.gm, "battle end")
    [point] = (line for line in card.text.splitlines() if "Turning point" in line)
    assert "Victory for Red Five" in card and "round 1" in point and "Vex's T1" in point
    assert "Victory for Red Five" in pictured(card) and "Vex's T1" in pictured(card)


async def test_a_scratch_is_no_turning_point_of_a_fight_lost_to_the_clock(table):
    await table.duel()
    await table.say(table.gm, "scenario objective", kind="destroy", ship="T1", by_round=1)
    await table.say(table.ann, "done")
    table.dice.faces = [19, *[1] * 6]
    await table.say(table.gm, "fire", weapon="laser")
    await table.say(table.gm, "done")
    card = await table.say(table.gm, "battle end")
    assert "Defeat" in card and "Turning point" not in card


async def test_no_board_is_left_naming_a_gm_or_offering_a_seat(table):
    await table.say(table.gm, "battle start", rules="starwars", scenario="dogfight")
    assert "free to join" in table.posts[0] and f"GM <@{table.gm.id}>" in table.posts[0]
    await table.say(table.gm, "initiative call")
    assert not table.posts[0].buttons and "free to join" not in table.posts[0]
    await table.say(table.gm, "initiative close")
    assert not [post for post in table.posts if "free to join" in post or "GM <@" in post]


async def test_someone_with_no_character_boards_under_their_own_name(table):
    opening = await table.say(table.ann, "play", scenario="dogfight")
    assert f"<@{table.ben.id}> boards R" in await table.tap(table.ben, opening, "Join")


async def test_a_moved_ship_is_told_of_in_the_arc_that_was_given(table):
    await table.duel()
    moved = await table.say(table.gm, "gm place", ship="T1", other="R5", other_arc="left")
    assert moved.text.index("T1") < moved.text.index("R5") and "left arc" in moved


async def test_a_crew_s_tries_at_one_action_name_it_once_and_keep_the_tally(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="freighter", callsign="F1", range="sensor")
    action = {"name": "Slice", "side": "red"}
    await table.say(table.gm, "scenario action", skill="computers", dc=1, **action)
    await table.say(table.gm, "scenario objective", kind="checks", amount=9, **action)
    await table.begin("F1", "R5")
    told = await table.say(table.gm, "gm run")
    [line] = (line for line in told.text.splitlines() if "1 of 9" in line)
    assert line.count("Slice") == 1 and "2 of 9" in line
