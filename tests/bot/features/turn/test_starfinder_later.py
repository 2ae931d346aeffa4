"""The later books' seats, defenses and weapons through Discord, in ships that are made up."""

from tests.bot.features.turn.test_starfinder import rolling

AUGUR = """\
Augur Tier 6
Medium explorer
Speed 8; Maneuverability good (turn 1)
AC 18; TL 17
HP 65; DT -; CT 13
Shields basic 40 (forward 10, port 10, starboard 10, aft 10)
Attack (Forward) light laser cannon (2d4), rail launcher (2d8), minor ramming prow (2d4)
Attack (Aft) light plasma mines (2d12)
Power Core Pulse Green (150 PCU); Systems basic long-range sensors
CREW
Pilot Piloting +10 (6 ranks), gunnery +8
Gunner gunnery +8
Engineer Engineering +10 (6 ranks)
"""


async def fight(table, distance, **start):
    """Ann is B1's magic officer, Ben its chief mate and Cat its gunner. The GM flies it."""
    await table.say(table.ann, "ship import", file=("ship.txt", AUGUR.encode()))
    await table.say(table.gm, "battle start", rules="starfinder", **start)
    await table.say(table.ann, "ship launch", ship="Augur", callsign="B1")
    await table.say(table.ann, "me crew", name="Wren", mysticism=9)
    await table.say(table.ben, "me crew", name="Bosun", athletics=11)
    for who, seat in zip(table.players, ("magic-officer", "chief-mate", "gunner"), strict=False):
        await table.say(who, "ship board", ship="B1", seat=seat)
    await table.say(table.gm, "gm add", ship="raider", callsign="R1", range=str(distance))
    await table.say(table.gm, "gm set", ship="R1", stat="ac", value="12")
    await table.begin("B1", "R1")


async def test_a_mystic_and_a_soldier_help_a_shot_through_a_deflector(table):
    gm, ann, ben, cat, _ = table.gm, *table.players
    await fight(table, 10)
    await table.say(gm, "gm set", ship="R1", stat="deflectors", value="5")
    await table.say(gm, "gm set", ship="R1", stat="ablative-armor", value="forward 2")
    before = (await table.export())["ships"]["R1"]["hull"]

    cast = await rolling(table, [10], table.say(ann, "magic eldritch-shot", weapon="laser"))
    assert "Wren" in cast and "+9 Mysticism = **19** vs DC 19" in cast
    assert "Bosun" in await table.say(ben, "assist range-finding", officer="gunner")
    assert "has acted" in await table.say(ben, "mate hard-turn")
    shot = await rolling(table, [3, 4, 4], table.say(cat, "fire", weapon="laser"))
    assert "+8 gunnery +1 Range Finding = **12**" in shot

    raider = (await table.export())["ships"]["R1"]
    assert (before - raider["hull"], raider["deflectors"]["forward"]) == (8 - 5 - 2, 4)
    assert raider["ablative_armor"]["forward"] == 0


async def test_both_seats_play_by_tapping(table):
    await fight(table, 10)
    for who, label in ((table.ben, "Hard Turn"), (table.ann, "Scrying: R1")):
        cockpit = await table.tap(who, table.call, "Take turn")
        menu = next(prompt for prompt in cockpit.menus if label in cockpit.options(prompt))
        await rolling(table, [20], table.pick(who, cockpit, menu, label))
    assert "Hard Turn +2" in await table.say(table.cat, "scope")
    assert "Class: Tier" in await table.say(table.cat, "scope")


async def test_a_ram_and_mines_have_commands_of_their_own(table):
    await fight(table, 1)
    assert "/helm ram" in await table.say(table.cat, "fire", weapon="prow")
    assert "rams R1" in await rolling(table, [10, 1, 1], table.say(table.gm, "helm ram"))
    assert "lays 4 mines" in await table.say(table.cat, "assist lay-mines")
    assert (await table.export())["mines"] == [{"layer": "B1", "left": 4}]


async def test_a_gm_turns_on_flyby_and_a_nebula(table):
    await fight(table, 3)
    assert "house rule" in await table.say(table.gm, "helm flyby")
    await table.say(table.gm, "gm house-rule", name="flyby", value="1")
    await table.say(table.gm, "scenario terrain", kind="nebula")
    flown = await rolling(table, [20], table.say(table.gm, "helm flyby", quadrant="port"))
    assert "flies by R1" in flown and "−2 nebula" in flown
