"""Whose a kept ship is, where it is, and what a battle may do to it."""

import pytest

from bot.referee.kept_ships import InPlay
from rules.engine.errors import Illegal
from tests.bot.features.hangar.test_art import paint
from tests.support.campaign import (
    crew_of,
    dock,
    first_flight,
    forget,
    launch,
    repair,
    set_,
    ship_in_play,
    store_of,
)
from tests.support.database import everything_in


@pytest.fixture
async def kept(table):
    await first_flight(table)


async def log(table, who=None):
    return await table.say(who or table.ann, "ship log", ship="Red Five")


async def kept_for(table, who):
    return list(await table.suggestions(who, "ship log", "ship"))


def move_to_another_channel(table):
    home, table.channel = table.channel, table.guild.create_text_channel("other")
    return home


# Keeping


async def test_only_its_crew_or_the_gm_keeps_a_ship_and_only_once(table):
    await table.duel()
    ended = await table.say(table.gm, "battle end")
    assert "no ship" in await table.tap(table.cat, ended, "Keep this ship")
    assert (await table.say(table.ann, "ship keep", ship="T1")).refused is Illegal
    await table.say(table.gm, "battle start", rules="starfinder")
    assert not await kept_for(table, table.ann)
    await table.tap(table.gm, ended, "Keep this ship")
    assert await kept_for(table, table.ann) == ["Red Five"]
    assert (await table.tap(table.ann, ended, "Keep this ship")).refused is Illegal
    assert "1 battle" in await log(table)


async def test_a_gm_with_several_crews_is_asked_which(table):
    await table.duel()
    await table.say(table.ben, "ship launch", ship="x-wing", callsign="R2")
    asked = await table.tap(table.gm, await table.say(table.gm, "battle end"), "Keep this ship")
    await table.tap(table.gm, asked, "R2 X-wing")
    assert await kept_for(table, table.ben) == ["R2 X-wing"]
    await launch(table, table.ben, "x-wing")
    assert "nothing" not in await table.say(table.ben, "ship launch", ship="R2 X-wing")
    assert set((await table.export())["ships"]) == {"B1", "R2"}


async def test_a_taken_name_is_refused_and_another_can_be_given(table, kept):
    await table.duel()
    assert "another name" in await table.say(table.ann, "ship keep")
    assert "**@\u200bRogue \\*One\\* is kept" in await table.say(
        table.ann, "ship keep", name="@Rogue *One*"
    )


async def test_the_gm_s_changes_to_printed_figures_stay_in_their_battle(table, kept):
    await launch(table, table.ann, "Red Five")
    await set_(table, "R5", dr=50)
    await table.say(table.gm, "battle end")
    await launch(table, table.ann, "Red Five")
    assert ship_in_play(table, "R5").design.dr == 5


# Whose it is


async def test_a_stranger_can_do_nothing_to_it_even_as_the_gm_of_another_battle(table, kept):
    await table.say(table.cat, "battle start", rules="starwars")
    for command in ("launch", "repair", "log", "retire", "recall", "show"):
        assert (await table.say(table.cat, f"ship {command}", ship="Red Five")).refused is Illegal
    assert (await table.say(table.cat, "gm add", ship="Red Five")).refused is Illegal
    failed = await repair(table, table.ann, "Red Five", "Repair hull", 1)
    assert (await table.tap(table.cat, failed, "Repair hull")).refused is Illegal
    assert not await table.suggestions(table.cat, "ship repair", "ship")
    assert "hull 70/120" in await log(table)


async def test_it_is_unknown_on_another_server(table, kept):
    elsewhere = table.env.create_guild()
    ann = elsewhere.add_member(table.ann.user)
    table.channel = elsewhere.create_text_channel("space")
    assert (await log(table, ann)).refused and not await kept_for(table, ann)


async def test_someone_who_has_left_the_server_is_not_seated(table, kept):
    table.guild.remove_member(table.ben)
    await launch(table, table.gm, "Red Five")
    assert crew_of(table, "R5") == {"ann": "pilot"}
    assert str(table.ben.id) not in (await log(table)).text.partition("Crew:")[2].splitlines()[0]


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (404, 10004)], ids=["access", "server"])
async def test_an_error_from_discord_unseats_nobody(table, kept, status, code):
    table.env.inject_error("GET", "/guilds/*/members/*", status=status, code=code, times=2)
    await launch(table, table.gm, "Red Five")
    assert crew_of(table, "R5") == {"ann": "pilot", "ben": "gunner"}


async def test_a_forgotten_person_leaves_no_name_seat_total_or_art(table):
    await table.say(table.ben, "me crew", name="Wedge Antilles", engineering=9)
    await first_flight(table)
    asked = await table.say(table.ann, "ship crew", ship="Red", player=table.ben, place="owner")
    await table.tap(table.ann, asked, "Hand it over")
    await paint(table, table.ben, "Red Five")
    await repair(table, table.ben, "Red Five", "Repair hull", 1)
    assert "Wedge" in await log(table)
    await launch(table, table.ann, "Red Five")
    await table.begin("R5")
    await forget(table, table.ben)
    await table.say(table.gm, "battle end")
    assert "Wedge" not in everything_in(store_of(table))
    assert str(table.ben.id) not in await log(table) and "2 battles" in await log(table)
    await launch(table, table.ann, "Red Five")
    assert (crew_of(table, "R5"), ship_in_play(table, "R5").art) == ({"ann": "pilot"}, 0)


async def test_it_goes_when_everyone_to_whom_it_belongs_is_forgotten(table, kept):
    for who in (table.ann, table.gm):
        await forget(table, who)
    assert "1 battle" in await log(table, table.ben)
    await forget(table, table.ben)
    assert "Red Five" not in everything_in(store_of(table))


async def test_retiring_deletes_it_with_its_art_and_frees_the_name(table, kept):
    await paint(table, table.ann, "Red Five")
    assert "/ship retire" in await table.say(table.ann, "ship delete", ship="Red Five")
    asked = await table.say(table.ann, "ship retire", ship="Red Five")
    assert "is retired" in await table.tap(table.ann, asked, "Retire it")
    assert not await kept_for(table, table.ann) and not store_of(table).art.images([1])
    await table.say(table.ann, "ship keep")
    assert await kept_for(table, table.ann) == ["Red Five"]


# One battle at a time


async def test_a_refusal_says_which_battle_has_it(table, kept):
    await launch(table, table.ann, "Red Five", name="Hoth")
    design = await table.download(table.ann, "ship export", ship="Red Five")
    home = move_to_another_channel(table)
    for refused in (
        await launch(table, table.ben, "Red Five"),
        await table.say(table.ben, "ship repair", ship="Red Five"),
        await table.say(table.ann, "ship retire", ship="Red Five"),
        await table.say(table.ben, "ship import", file=("ship.toml", design)),
    ):
        assert refused.private and "Hoth" in refused and f"<#{home.id}>" in refused


async def test_undoing_its_launch_frees_it_unchanged(table, kept):
    await launch(table, table.ann, "Red Five", scenario="duel")
    undone = await table.say(table.gm, "undo")
    assert 70 not in [ship["hull"] for ship in (await table.export())["ships"].values()]
    home = move_to_another_channel(table)
    await launch(table, table.ann, "Red Five", name="Hoth")
    away, table.channel = table.channel, home
    assert (await table.tap(table.gm, undone, "Take back (GM)")).refused is InPlay
    await table.say(table.gm, "battle end")
    table.channel = away
    assert "1 battle" in await log(table) and ship_in_play(table, "R5").hull == 70


async def test_ending_reopening_and_ending_again_counts_once(table, kept):
    await table.say(table.gm, "battle reopen")
    assert "still running" in await table.say(table.ann, "ship repair", ship="Red Five")
    await set_(table, "R5", hull=40)
    await set_(table, "T1", hull=0)
    await table.say(table.gm, "battle end")
    assert "1 battle ·" in await log(table) and "hull 40/120" in await log(table)
    assert "Maiden flight:** won" in await log(table)
    await table.say(table.gm, "battle reopen")
    for _ in range(2):
        await table.say(table.gm, "undo")
    await table.say(table.gm, "battle end")
    assert "1 battle ·" in await log(table) and "hull 70/120" in await log(table)
    assert "Maiden flight:** undecided" in await log(table)


async def test_a_reopened_battle_does_not_undo_a_repair(table, kept):
    await dock(table, table.ann, "Red Five")
    assert "has only a copy" in await table.say(table.gm, "battle reopen")
    await table.say(table.gm, "battle end")
    assert "1 battle ·" in await log(table) and "hull 120/120" in await log(table)


async def test_a_battle_cannot_be_reopened_while_another_has_its_ship(table, kept):
    home = move_to_another_channel(table)
    await launch(table, table.ann, "Red Five", name="Hoth")
    table.channel = home
    assert (await table.say(table.gm, "battle reopen")).refused is InPlay


async def test_a_crew_can_recall_it_from_a_battle_that_stands_still(table, kept):
    await launch(table, table.ann, "Red Five")
    await table.begin("R5")
    await set_(table, "R5", hull=5)
    assert "7 days" in await table.say(table.ann, "ship recall", ship="Red Five")
    referee = table.env.bot.referee
    later = referee.clock() + 7 * 86_400
    referee.clock = lambda: later
    assert "is recalled" in await table.say(table.ann, "ship recall", ship="Red Five")
    await table.say(table.gm, "battle end")
    assert "1 battle ·" in await log(table) and "hull 70/120" in await log(table)


# Launching


async def test_it_flies_beside_a_scenario_s_ship_under_a_callsign_of_its_own(table, kept):
    await table.say(table.gm, "battle start", rules="starwars", scenario="duel")
    before = set((await table.export())["ships"])
    await table.say(table.ann, "ship launch", ship="Red Five", callsign="K1")
    assert set((await table.export())["ships"]) == {*before, "K1"}


async def test_it_takes_over_the_positions_of_the_ship_that_it_replaces(table, kept):
    await table.say(table.gm, "battle start", rules="starwars", scenario="ambush")
    before = await table.export()
    await table.say(table.ann, "ship launch", ship="Red Five")
    after = await table.export()
    assert after["positions"] == before["positions"]
    assert [ship["hull"] for ship in after["ships"].values() if ship["name"] == "Red Five"] == [70]


async def test_it_is_one_ship_of_one_rule_set(table, kept):
    assert (await launch(table, table.ann, "Red Five", "starfinder")).refused
    design = await table.download(table.ann, "ship export", ship="raider")
    imported = await table.say(table.ann, "ship import", file=("s.toml", design), name="Red Five")
    assert "under another name" in imported
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars")
    assert "only one" in await table.say(table.gm, "gm add", ship="Red Five", count=2)


async def test_a_disabled_ship_must_be_mended_before_it_flies(table):
    await first_flight(table, hull=0)
    assert "is disabled" in await launch(table, table.ann, "Red Five")
    await repair(table, table.ann, "Red Five", "Repair hull", 11)
    await table.say(table.ann, "ship launch", ship="Red Five")
    assert (ship_in_play(table, "R5").hull, ship_in_play(table, "R5").active) == (30, True)


async def test_only_its_gm_brings_back_a_destroyed_ship(table):
    await first_flight(table, hull=-500)
    assert "was destroyed" in await launch(table, table.ann, "Red Five")
    assert (await dock(table, table.ann, "Red Five")).refused is Illegal
    await dock(table, table.gm, "Red Five")
    await table.say(table.ann, "ship launch", ship="Red Five")
    assert ship_in_play(table, "R5").hull == 120


async def test_a_button_for_work_that_is_done_rolls_nothing(table, kept):
    panel = await table.say(table.ann, "ship repair", ship="Red Five")
    await dock(table, table.ben, "Red Five")
    rolled = table.dice.rolled
    assert "Repair hull" not in (await table.tap(table.ann, panel, "Repair hull")).buttons
    assert table.dice.rolled == rolled


async def test_a_button_for_work_whose_price_has_changed_does_nothing(table, kept):
    async def spend_torpedoes(left):
        await launch(table, table.ann, "Red Five")
        await table.say(table.gm, "gm add", ship="x-wing", callsign="T1", range="point-blank")
        await table.begin("R5", "T1")
        table.dice.faces = [1]
        await table.say(table.gm, "fire", ship="R5", weapon="proton")
        assert [*ship_in_play(table, "R5").ammunition.values()] == [left]
        await table.say(table.gm, "battle end")

    await spend_torpedoes(left=5)
    panel = await table.say(table.ann, "ship repair", ship="Red Five")
    await spend_torpedoes(left=4)
    assert "Rearm" in (await table.tap(table.ann, panel, "Rearm")).buttons


async def test_keep_both_leaves_the_kept_ship_as_it_was(table, kept):
    design = await table.download(table.ann, "ship export", ship="Red Five")
    offer = await table.say(table.ann, "ship import", file=("s.toml", design))
    assert "Red Five 2" in await table.tap(table.ann, offer, "Keep both")
    assert "### Kept\n- **Red Five**" in await table.say(table.ann, "ship list")


@pytest.fixture
async def one_seat(table, kept):
    design = await table.download(table.ann, "ship export", ship="x-wing")
    offer = await table.say(table.ann, "ship import", file=("s.toml", design), name="Red Five")
    await table.tap(table.ann, offer, "Replace")


async def test_a_refit_with_fewer_seats_keeps_the_pilot_s(table, one_seat):
    assert f"no seat left for {table.ben.mention}." in await launch(table, table.ben, "Red Five")
    assert crew_of(table, "R5") == {"ann": "pilot"}


async def test_a_character_with_no_seat_is_named_until_their_player_is_forgotten(table, one_seat):
    await table.say(table.ben, "me crew", name="Wedge", engineering=9)
    assert "R5 has no seat left for Wedge." in await launch(table, table.ann, "Red Five")
    await forget(table, table.ben)
    assert "Wedge" not in everything_in(store_of(table))


async def test_the_gm_s_hidden_ship_is_kept_and_added_in_secret(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="x-wing", name="Nemesis", callsign="Z9", hidden=True)
    assert (await table.say(table.gm, "ship keep", ship="Z9")).private
    await table.say(table.gm, "battle end")
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.gm, "gm add", ship="Nemesis", hidden=True)
    assert [ship["side"] for ship in (await table.export())["ships"].values()] == ["red"]
    seen = [*(post.text for post in table.posts), str(await table.export(table.ann))]
    assert not [text for text in seen if "Nemesis" in text or "kept" in text]


async def test_a_gm_assigns_several_ships_in_one_step(table):
    await table.duel()
    await table.say(table.gm, "gm assign", ship="R5, T1", player=table.ben)
    assert crew_of(table, "R5") == crew_of(table, "T1") == {"ben": "pilot"}


async def test_hull_that_the_gm_lends_for_one_battle_leaves_no_damage(table):
    await table.duel()
    await table.say(table.ann, "ship keep")
    await table.say(table.gm, "gm set", ship="R5", stat="max-hull", value="200")
    await table.say(table.gm, "battle end")
    assert "hull 120/120" in await log(table)


async def test_resolve_that_the_gm_gives_beyond_a_full_pool_ends_with_the_battle(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="R5", name="Red Five")
    await table.say(table.ann, "ship keep")
    await table.say(table.gm, "gm set", ship="R5", stat="resolve", value="20")
    await table.say(table.gm, "battle end")
    assert "Resolve" not in await log(table)
