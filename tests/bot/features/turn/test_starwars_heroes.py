"""Star Wars' stations, Force points, jumps, wingmen and terrain, by the real commands."""

import pytest


async def crewed(table, seat):
    """Ann flies L1, with Ben in another seat."""
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="corvette", callsign="L1")
    await table.say(table.ben, "ship board", ship="L1", seat=seat)
    await table.say(table.gm, "gm add", ship="x-wing", callsign="T1", range="short")
    await table.begin("L1", "T1")


@pytest.mark.parametrize(
    ("seat", "command", "options", "words"),
    [
        ("copilot", "station copilot", {}, "+2 on Pilot checks"),
        ("shield-operator", "station angle", {"arc": "rear"}, "+2 Defense to the rear"),
        ("sensor-operator", "station target", {}, "locks on to T1"),
        ("engineer", "station power", {}, "+5 damage"),
    ],
)
async def test_a_station_has_a_command_and_a_suggestion(table, seat, command, options, words):
    await crewed(table, seat)
    assert "end your turn" not in await table.say(table.ben, "turn")
    assert (await table.say(table.ann, command, **options)).private
    table.dice.faces = [20]
    assert words in await table.say(table.ben, command, **options)


async def test_a_sweep_finds_a_hidden_ship(table):
    await crewed(table, "sensor-operator")
    await table.say(table.gm, "gm add", ship="fighter", callsign="Z9", hidden=True)
    table.dice.faces = [20]
    assert "spots Z9" in await table.say(table.ben, "station scan")


async def test_a_force_point_shows_in_the_roll_and_is_spent_across_a_restart(table):
    await table.say(table.ann, "me crew", name="Luke", force_points=1, force_dice=2)
    await table.duel()
    assert "+2d6" in await table.say(table.ann, "crew force")
    table.dice.faces = [3, 4, 10]
    assert "+7 Force" in await table.say(table.ann, "fly reverse")
    await table.say(table.ann, "done")
    await table.restart()
    await table.say(table.gm, "done")
    assert "no Force points left" in await table.say(table.ann, "crew force")


async def test_an_astromech_plots_a_jump_in_three_rounds(table):
    await table.duel()
    for _ in range(3):
        table.dice.faces = [11]
        await table.say(table.ann, "station plot")
        await table.say(table.ann, "done")
        await table.say(table.gm, "done")
    assert "hyperspace" in await table.say(table.ann, "fly jump")
    assert (await table.export())["ships"]["R5"]["status"] == "escaped"


async def test_an_x_wing_seats_one(table):
    await table.duel()
    assert "is full" in await table.say(table.ben, "ship board", ship="R5", seat="gunner")


async def test_a_wingman_is_called_and_covers_the_leader(table):
    await table.duel()
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="R2")
    await table.say(table.gm, "gm set", ship="R2", stat="wing", value="R5")
    await table.say(table.ann, "done")
    assert (await table.export())["due"] == ["R2"]
    assert "end your turn" not in await table.say(table.ben, "turn")
    assert "R5: +2 Defense" in await table.say(table.ben, "fly cover")


async def test_asteroids_are_met_with_no_question_asked(table):
    await table.duel()
    await table.say(table.gm, "scenario terrain", kind="asteroids")
    await table.say(table.ann, "done")
    table.dice.faces = [4, *[5] * 4, 20]
    assert "hits an asteroid" in await table.say(table.gm, "done")
    record = await table.export()
    assert (record["due"], record["hazards"], record["ships"]["R5"]["hull"]) == (["R5"], [], 115)
