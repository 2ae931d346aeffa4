"""Seats, co-GMs, deadlines and house rules, from the GM screen."""

from bot.features.gm import cogms
from bot.referee.viewpoint import load_unattended
from tests.support.menus import by_menus


async def settings(table, *picks, **typed):
    screen = await table.say(table.gm, "gm screen")
    menu = "Narrate, overrule, undo…"
    return await by_menus(table, table.gm, screen, menu, "Settings", *picks, **typed)


async def pick_person(table, asked, person):
    return table.answer_to(await table.gm.select(asked.message, [person]))


async def test_the_gm_seats_a_player_and_takes_the_ship_back(table):
    await table.duel()
    await pick_person(table, await settings(table, "Seats", "T1", "Pilot"), table.ben)
    assert "T1" in await table.suggestions(table.ben, "fire", "ship")
    await settings(table, "Seats", "T1", "Take the ship back")
    assert not await table.suggestions(table.ben, "fire", "ship")


async def test_a_gm_who_hands_over_by_taps_is_asked_first_and_sees_no_more(table):
    await table.duel()
    await pick_person(table, await settings(table, "Co-GMs", "Add"), table.ann)
    assert (await table.say(table.ann, "gm screen")).menus
    asked = await pick_person(table, await settings(table, "Co-GMs", "Hand"), table.ben)
    assert not (await table.say(table.ben, "gm screen")).menus
    [menu] = asked.menus
    assert not (await by_menus(table, table.gm, asked, menu, "Yes")).menus
    assert (await table.say(table.ben, "gm screen")).menus


async def test_deadlines_take_fractions_of_an_hour_within_bounds(table):
    await table.duel(pace="post")
    for wrong in ("nan", "0", "soon"):
        assert "Try again" in (await settings(table, "Deadlines", deadline_hours=wrong)).buttons
    await settings(table, "Deadlines", reminder_hours="0.5", deadline_hours="36")
    shown = await table.say(table.gm, "battle settings")
    assert "0.5 h" in shown and "36 h" in shown


async def test_a_house_rule_from_the_screen_is_for_this_battle_only(table):
    await table.duel()
    await settings(table, "House rules", "defense-stopped", value="1")
    assert "defense-stopped = 1" in await table.say(table.gm, "gm house-rule")
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars")
    assert "defense-stopped" not in await table.say(table.gm, "gm house-rule")


async def test_a_bot_cannot_be_picked_as_a_gm_but_one_that_is_can_be_removed(table):
    robot = table.guild.add_member(table.env.create_user("robot", bot=True))
    await table.duel()
    picked = await pick_person(table, await settings(table, "Co-GMs", "Add a co-GM"), robot)
    store = table.env.bot.referee.store
    game = store.games.in_channel(table.channel.id)
    assert "bot cannot" in picked and len(game.table.gms) == 1

    cogms.add_gm(load_unattended(table.env.bot.referee, game.id), store.people.enrol(robot.id))
    assert not (await table.say(table.gm, "gm cogm", user=robot, change="remove")).refused
    assert store.games.in_channel(table.channel.id).table.gms == game.table.gms
