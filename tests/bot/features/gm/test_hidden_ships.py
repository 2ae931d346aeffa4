"""Running an ambush, when hidden ships are never called."""

import pytest

from rules.engine.errors import Illegal


@pytest.fixture
async def ambush(table):
    """R5 is due, then the hidden Z1, then T1."""
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1", range="short")
    await table.say(table.gm, "gm add", ship="fighter", range="short", hidden=True)
    await table.begin("R5", "Z1", "T1")
    return table


async def visible(table):
    return list((await table.export(table.ann))["ships"])


async def test_a_hidden_ship_holds_and_the_next_ship_is_called(ambush):
    await ambush.say(ambush.ann, "done")
    assert ((await ambush.export())["due"], "T1" in ambush.call) == (["T1"], True)
    assert "Hidden: **Z1** will hold still" in await ambush.say(ambush.gm, "gm screen")


async def test_it_follows_queued_orders_when_its_turn_comes(ambush):
    queued = await ambush.say(ambush.gm, "orders queue", ship="Z1", shot="R5")
    assert queued.private and await visible(ambush) == ["R5", "T1"]
    assert "Z1" in await ambush.say(ambush.ann, "done") and "Z1" in await visible(ambush)
    assert (await ambush.export())["due"] == ["T1"]


@pytest.mark.parametrize("typed", [False, True])
async def test_the_gm_can_leave_the_ambush_to_the_autopilot(ambush, typed):
    if typed:
        await ambush.say(ambush.gm, "gm run", ship="Z1")
    else:
        await ambush.tap(ambush.gm, await ambush.say(ambush.gm, "gm screen"), "Spring the ambush")
    assert "Z1" not in await visible(ambush)
    await ambush.say(ambush.ann, "done")
    assert "Z1" in await visible(ambush)


async def test_a_sprung_ambush_can_be_called_off(ambush):
    screen = await ambush.say(ambush.gm, "gm screen")
    screen = await ambush.tap(ambush.gm, screen, "Spring the ambush")
    assert "Spring the ambush" not in screen.buttons
    assert "**Z1** will hold still" in await ambush.tap(ambush.gm, screen, "Call off the ambush")
    await ambush.say(ambush.ann, "done")
    assert "Z1" not in await visible(ambush)


async def test_between_its_turns_it_has_one_turn_s_actions(ambush):
    for speed in ("attack", "cruising"):
        assert (await ambush.say(ambush.gm, "fly speed", ship="Z1", to=speed)).private
    assert (await ambush.say(ambush.gm, "fire", ship="Z1")).refused is Illegal
    await ambush.say(ambush.ann, "done")
    assert not (await ambush.say(ambush.gm, "fire", ship="Z1")).private
    assert (await ambush.export())["due"] == ["T1", "Z1"]


async def test_a_fight_is_decided_among_the_ships_in_the_open(ambush):
    assert "Victory" in await ambush.say(ambush.gm, "gm remove", ship="T1")
    screen = await ambush.say(ambush.gm, "gm screen")
    assert "Z1" in await ambush.tap(ambush.gm, screen, "Reveal hidden ships")
    assert "R5" in ambush.call


async def test_a_player_s_undo_passes_over_secret_steps_and_leaves_them_in_force(ambush):
    async def state():
        ships = (await ambush.export())["ships"]
        return ships["R5"]["speed"], ships["Z1"]["hull"], "Z2" in ships

    await ambush.say(ambush.ann, "fly speed", to="attack")
    full = (await state())[1]
    await ambush.say(ambush.gm, "gm set", ship="Z1", stat="hull", value="5")
    await ambush.say(ambush.gm, "gm add", ship="bomber", hidden=True)
    undone = await ambush.say(ambush.ann, "undo")
    assert not undone.private and "Z" not in undone.text
    assert await state() == ("cruising", 5, True)
    assert (await ambush.say(ambush.ann, "undo")).refused is Illegal
    assert (await ambush.say(ambush.gm, "undo")).private
    assert await state() == ("cruising", full, False)


async def test_orders_follow_a_hidden_ship_that_gives_up_its_callsign(ambush):
    await ambush.say(ambush.gm, "orders queue", ship="Z1", shot="R5")
    ambush.dice.faces = [1]
    await ambush.say(ambush.ben, "ship launch", ship="x-wing", callsign="Z1")
    assert "Z2" in await ambush.say(ambush.ann, "done") and "Z2" in await visible(ambush)


async def test_a_rewind_seats_nobody_on_the_earlier_holder_of_a_callsign(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="R1")
    await table.say(table.ann, "done")
    await table.say(table.gm, "battle settings", numbers="hidden")
    await table.say(table.gm, "gm remove", ship="R1")
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="R1")
    for _ in range(2):
        await table.say(table.gm, "undo")
    record = await table.export(table.ben)
    assert (record["ships"]["R1"]["side"], "hull" in record["ships"]["T1"]) == ("red", False)
    assert "no ship" in await table.say(table.ben, "turn")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm add", {"ship": "bomber", "name": "Freighter"}),
        ("gm set", {"ship": "T1", "stat": "hull", "value": "7"}),
        ("gm hazard", {"size": "tiny", "ships": "R5, Z1"}),
    ],
)
async def test_a_command_whose_options_may_be_secret_is_answered_privately(
    ambush, command, options
):
    before = len(ambush.posts)
    result = await ambush.gm.slash(ambush.channel, command, **options)
    assert result.ephemeral and ambush.posts[before].message.interaction_metadata is None


async def test_a_scenario_s_name_stays_with_the_gm_and_its_settings_are_kept(table):
    await table.say(table.gm, "battle start", rules="starwars", scenario="ambush", pace="post")
    await table.say(table.gm, "battle settings", order="side", deadline_hours=6)
    await table.say(table.gm, "gm save-scenario", name="The traitor strikes")
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars", scenario="The traitor strikes")
    assert not [post for post in table.posts if "traitor" in post or "mbush" in post]
    settings = await table.say(table.ann, "battle settings")
    assert "Pace: by post\n- Order: a whole side" in settings and "Deadline: 6 h" in settings


async def test_one_that_has_yet_to_answer_a_hazard_holds_up_no_other(ambush):
    await ambush.say(ambush.gm, "gm hazard", size="tiny", ships="Z1")
    assert not (await ambush.say(ambush.gm, "gm hazard", size="tiny")).private


async def test_running_what_is_hidden_and_takes_no_turns_is_no_fault(table, kit):
    await table.say(table.gm, "scenario object", name="Relay")
    await table.say(table.gm, "gm set", ship="Relay", stat="hidden", value="yes")
    await table.say(table.gm, "gm add", ship=kit.theirs, callsign="Q7", reserve=True)
    await table.say(table.gm, "gm add", ship=kit.theirs, callsign="D1", hidden=True)
    assert not (await table.say(table.gm, "gm set", ship="D1", stat="carrier", value="T1")).refused
    await table.begin("B1")

    assert (await table.say(table.gm, "gm run", ship="Relay")).refused is Illegal
    for waiting in ("Q7", "D1"):
        assert (await table.say(table.gm, "gm run", ship=waiting)).private
    assert await visible(table) == ["B1", "T1", "T2"]
