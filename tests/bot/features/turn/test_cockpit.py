"""Playing by taps."""

import pytest

from rules.engine.errors import Illegal

SEATS = ("pilot", "gunner", "gunner")


async def lobby(table, rules, scenario):
    """One command, and a tap for each player."""
    board = await table.say(table.gm, "battle start", rules=rules, scenario=scenario)
    for player in table.players:
        await table.tap(player, board, "Join")
    return board


async def cockpit(table):
    await table.duel()
    return await table.tap(table.ann, table.call, "Take turn")


async def play_by_taps(table, who):
    """Take the turn that is called for, and count the taps."""
    panel, taps = await table.tap(who, table.call, "Take turn"), 1
    while wanted := [
        b for b in ("Run all", "Confirm", "Whole turn", "Suggested") if b in panel.buttons
    ]:
        taps += "Let it fall" not in panel.buttons  # Whether a blow is fatal is up to the dice.
        panel = await table.tap(who, panel, wanted[0])
    return taps


@pytest.mark.parametrize("rules", ["starwars", "starfinder"])
async def test_a_round_of_four_against_six_by_taps_alone(table, rules):
    await table.tap(table.gm, await lobby(table, rules, "dogfight"), "Begin")
    sides = [ship["side"] for ship in (await table.export())["ships"].values()]
    assert (sides.count("blue"), sides.count("red")) == (4, 6)
    posted, taps = len(table.posts) - 1, {}  # The first call becomes the first result.

    while (await table.export())["round"] == 1:
        who = next(p for p in (table.gm, *table.players) if p.mention in table.call)
        taps[who] = taps.get(who, 0) + await play_by_taps(table, who)

    assert taps.pop(table.gm) == 2
    assert len(taps) >= 3 and max(taps.values()) <= 5
    results = [post for post in table.posts[posted:] if "Take turn" not in post.buttons]
    kills = sum(ship["status"] != "active" for ship in (await table.export())["ships"].values())
    assert 1 <= len(results) - len(taps) <= 1 + kills, "a kill may take a post of its own"
    assert all(len(result.attachments) == 1 for result in results)


async def test_a_lobby_fills_the_turrets_before_the_other_seats(table):
    await lobby(table, "starwars", "blockade")
    seats = [f"{p.mention} {seat}" for p, seat in zip(table.players, SEATS, strict=False)]
    assert ", ".join(seats) in table.posts[0]


async def test_menus_hold_only_what_is_legal_with_exact_odds(table):
    panel = await cockpit(table)
    # +12 against Defense 22 hits on 10 or more; +5 against DC 15 passes on 10 or more.
    shots = panel.options("Fire…")
    assert list(shots) == ["Fire: T1, Laser cannons"]
    assert shots["Fire: T1, Laser cannons"]["description"].startswith("55% to hit")
    assert panel.options("Maneuver…")["Reverse direction"]["description"] == (
        "55% to succeed · Leaves no enemy in front"
    )
    assert not any("Ram" in label for label in panel.options("Maneuver…"))
    first, *others = (await table.tap(table.ann, panel, "Why not?")).text.splitlines()
    assert "Proton" in first and "Close to point blank" in first
    assert any("Ram" in line and "Close to point blank" in line for line in others)


async def test_a_tap_and_a_command_give_the_same_breakdown(table):
    panel = await cockpit(table)
    table.dice.faces = [2, 2]
    tapped = await table.pick(table.ann, panel, "Fire…", "Fire: T1, Laser cannons")
    await table.say(table.gm, "undo")
    typed = await table.say(table.ann, "fire")
    assert tapped.text.splitlines()[:2] == typed.text.splitlines()[:2]


async def test_a_turns_actions_take_the_place_of_its_call_and_a_spent_turn_ends(table):
    panel = await cockpit(table)
    called, posted = table.call.message.id, len(table.posts)
    panel = await table.pick(table.ann, panel, "Fire…", "Fire: T1, Laser cannons")
    assert len(table.posts) == posted, "nothing has pushed the cockpit up the screen"
    assert table.call.message.id == called and "vs Defense" in table.call
    panel = await table.pick(table.ann, panel, "Maneuver…", "Change speed: attack")

    result, call = table.posts[posted - 1 :]
    assert result.message.id == called and "Take turn" not in result.buttons
    assert "vs Defense" in result and "attack" in result
    assert table.gm.mention in call and "Suggested" not in panel.buttons


async def test_a_result_leads_back_to_the_cockpit_or_ends_the_turn_once(table):
    await table.duel()
    result = await table.say(table.ann, "fly speed", to="attack")
    assert (await table.tap(table.cat, result, "Done")).refused is Illegal
    await table.say(table.gm, "gm assign", ship="T1", player=table.ben)
    assert (await table.tap(table.ben, result, "Done")).refused is Illegal
    assert (await table.export())["due"] == ["R5"]
    assert (await table.tap(table.ann, result, "Cockpit")).private
    await table.tap(table.ann, result, "Done")
    await table.say(table.ben, "done")

    assert "That turn is over" in await table.tap(table.ann, result, "Done")
    assert (await table.export())["due"] == ["R5"]


async def test_a_double_tap_acts_once_and_a_stale_panel_opens_the_present_one(table):
    await table.duel()
    first = await table.say(table.ann, "turn")
    second = await table.say(table.ann, "turn")
    await table.pick(table.ann, first, "Maneuver…", "Turn: left")
    before = await table.export()

    stale = await table.pick(table.ann, second, "Maneuver…", "Turn: left")

    assert "out of date" in stale and "a maneuver or an attack" in stale
    assert await table.export() == before


async def test_limited_ammunition_and_rams_are_confirmed(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", range="point-blank")
    panel = await table.say(table.ann, "turn")
    rolled = table.dice.rolled

    asking = await table.pick(table.ann, panel, "Maneuver…", "Ram: T1")
    panel = await table.tap(table.ann, asking, "Cancel")
    asking = await table.pick(table.ann, panel, "Fire…", "Fire: T1, Proton torpedo launchers")
    assert table.dice.rolled == rolled

    assert "proton ×5" in await table.tap(table.ann, asking, "Confirm")


async def test_long_menus_are_paged(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", count=30, callsign="F", range="medium")
    panel, seen = await table.say(table.ann, "turn"), set()
    for onward in ("More…", "More…", "Back to the top…"):
        seen |= panel.options("Maneuver…").keys()
        panel = await table.pick(table.ann, panel, "Maneuver…", onward)
    assert {f"{verb}: F{n}" for verb in ("Close", "Open") for n in range(1, 31)} <= seen


async def test_defend_unfolds_the_stances_and_undo_takes_one_back(table):
    panel = await table.tap(table.ann, await cockpit(table), "Defend")
    stance = next(iter(panel.options("Defend…")))
    panel = await table.pick(table.ann, panel, "Defend…", stance)
    assert "fights defensively" in panel

    panel = await table.tap(table.ann, panel, "Undo")

    assert "fighting defensively" not in panel and "takes back a step" in table.posts[-1]


async def test_the_cockpit_tells_what_happened_since_you_last_acted(table):
    await table.duel()
    await table.say(table.ann, "done")
    await table.say(table.gm, "fly speed", to="attack")
    await table.say(table.gm, "done")
    for panel in (
        await table.say(table.ann, "turn"),
        await table.tap(table.ann, table.call, "Recap"),
    ):
        assert "Since you last acted" in panel and "- T1" in panel and "- R5" not in panel


async def test_orders_are_queued_from_the_cockpit(table):
    await table.duel()
    await table.say(table.ann, "done")
    panel = await table.say(table.ann, "turn")
    panel = await table.pick(table.ann, panel, "Maneuver…", "Change speed: attack")
    assert panel.private and "Change speed: attack" in await table.tap(table.ann, panel, "Done")

    await table.say(table.gm, "done")

    record = await table.export()
    assert (record["ships"]["R5"]["speed"], record["due"]) == ("attack", ["T1"])


async def test_the_gm_screen_proposes_steps_and_hands_over_the_controls(table):
    await table.say(table.gm, "battle start", rules="starwars", scenario="dogfight")
    await table.say(table.ann, "ship board", ship="R1")
    await table.begin("T1", "T2", "R1", "R2", "R3", "R4", "T3", "T4", "T5", "T6")
    assert "Only this battle's GM" in await table.say(table.ann, "gm screen")
    screen = await table.say(table.gm, "gm screen")
    assert screen.private and "Get on R1's tail. Pursue: R1 → Fire: R1" in screen

    older = await table.say(table.gm, "gm screen")
    screen = await table.tap(table.gm, screen, "Step")
    assert "out of date" in await table.tap(table.gm, older, "Run all")
    assert (await table.export())["due"] == ["T2"]

    panel = await table.pick(table.gm, screen, "Change a ship's turn…", "T2 Shrike fighter")
    await table.tap(table.gm, panel, "Done")
    assert (await table.export())["due"] == ["R1"]


async def test_the_gm_undoes_a_kill_and_takes_the_undo_back(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", range="point-blank")
    table.dice.faces = [20, 1]
    await table.say(table.ann, "fly pursue")
    before = await table.export()
    table.dice.faces = [19, *[10] * 9]
    await table.say(table.ann, "fire", weapon="proton")
    after = await table.export()
    assert "rolled dice" in await table.say(table.ann, "undo")

    def state(record):
        return [record[key] for key in ("ships", "pursuits", "due", "positions")]

    undone = await table.say(table.gm, "undo")
    assert not undone.private and state(await table.export()) == state(before) != state(after)
    await table.tap(table.gm, undone, "Take back (GM)")
    assert state(await table.export()) == state(after)


async def test_rewind_offers_earlier_turns(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    await table.say(table.ann, "done")
    await table.say(table.gm, "done")
    picker = await table.say(table.gm, "gm rewind")
    oldest = list(picker.options("Pick one"))[-1]

    await table.pick(table.gm, picker, "Pick one", oldest)

    record = await table.export()
    assert (record["round"], record["ships"]["R5"]["speed"]) == (1, "cruising")


async def test_a_custom_effect_is_named_in_the_breakdown_and_runs_out(table):
    await table.duel()
    given = await table.say(table.gm, "gm effect", ship="R5", name="nebula", value=-3)
    assert "GM override" in given
    table.dice.faces = [2, 2]
    assert "−3 nebula" in await table.say(table.ann, "fire")
    await table.say(table.ann, "done")
    await table.say(table.gm, "gm skip")
    assert "nebula" not in await table.say(table.ann, "fire")


async def test_the_gm_screen_offers_the_end_and_no_turns_once_one_side_is_left(table):
    await table.duel()
    await table.say(table.gm, "gm damage", ship="R5", amount=999)
    screen = await table.say(table.gm, "gm screen")
    assert "The fight is over" in screen and "Run all" not in screen.buttons
    assert "The battle ends" in await table.tap(table.gm, screen, "End battle")


async def test_the_plans_stand_between_the_picture_and_their_buttons(table):
    await table.duel()
    cockpit = await table.tap(table.ann, table.call, "Take turn")
    state, picture, plans, *_ = cockpit.parts
    assert "hull" in state["content"] and picture["items"] and "Whole turn" in plans["content"]
