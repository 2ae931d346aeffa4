"""Starfinder through Discord, in ships that are made up for these tests."""

SHEARWATER = """\
Shearwater Tier 4
Medium explorer
Speed 12; Maneuverability good (turn 1)
AC 18; TL 17
HP 65; DT -; CT 13
Shields basic 40 (forward 10, port 10, starboard 10, aft 10)
Attack (Forward) coilgun (4d4)
Power Core Pulse Green (150 PCU); Systems basic long-range sensors, mk 4 armor, mk 3 defenses
CREW
Pilot Piloting +10 (4 ranks)
Science Officer Computers +12 (4 ranks)
"""

DREDGER = """\
Dredger Tier 2
Medium transport
Speed 4; Maneuverability poor (turn 3)
AC 13; TL 13
HP 20; DT -; CT 4
Shields basic 20 (forward 5, port 5, starboard 5, aft 5)
Attack (Aft) light particle beam (3d6)
Power Core Pulse Gray (100 PCU); Systems budget short-range sensors
"""

MANEUVER, FIRE, CREW = "Maneuver…", "Fire…", "Crew action…"


async def contact(table, **start):
    """Ann captains B1, with Ben flying, Cat at the guns and Dan in the engine room."""
    await table.say(table.ann, "ship import", file=("ship.txt", SHEARWATER.encode()))
    await table.say(table.gm, "ship import", file=("ship.txt", DREDGER.encode()))
    await table.say(table.gm, "battle start", rules="starfinder", **start)
    await table.say(table.ann, "ship launch", ship="Shearwater", callsign="B1")
    for who, seat in zip(table.players, ("captain", "pilot", "gunner", "engineer"), strict=True):
        await table.say(who, "ship board", ship="B1", seat=seat)
    await table.say(table.gm, "gm add", ship="Dredger", callsign="R1")


async def rolling(table, faces, request):
    table.dice.faces = list(faces)
    shown = await request
    assert not table.dice.faces, shown
    return shown


async def choose(table, who, menu, label, *faces):
    cockpit = await table.tap(who, table.call, "Take turn")
    while label not in (options := cockpit.options(menu)):
        more = next(option for option in options if option.startswith("More"))
        cockpit = await table.pick(who, cockpit, menu, more)
    return await rolling(table, faces, table.pick(who, cockpit, menu, label))


async def done(table, *people):
    for who in people:
        await table.say(who, "done")


async def distance(table):
    return (await table.export())["positions"][0]["range"]


async def test_a_crew_of_four_plays_from_contact_through_a_chase_to_a_disabled_ship(table):
    gm, ann, ben, cat, dan = table.gm, *table.players
    await table.say(cat, "me crew", gunnery=6)
    await table.say(dan, "me crew", engineering=9)
    await contact(table)
    assert await distance(table) == 2 * 20

    await table.say(ann, "helm approach", intent="close")
    assert "a chase begins" in await table.tap(gm, table.call, "Get away")
    await rolling(table, [15], table.say(ann, "initiative roll"))
    await rolling(table, [3], table.say(gm, "initiative close"))
    assert (await table.export())["pursuits"] == [{"pursuer": "B1", "quarry": "R1"}]
    assert "A chase allows only" in await table.say(ben, "helm evade")

    # With 2 more from the engineer, B1 makes 14 a round to the dredger's 4.
    for gap in (30, 20):
        assert "vs DC 16: success" in await choose(table, dan, CREW, "Divert: engines", 7)
        await choose(table, ben, MANEUVER, "Close: R1")
        await done(table, ann, cat)
        assert "vs DC: success" in await rolling(table, [20], table.say(gm, "helm back-off"))
        ending = await table.say(gm, "done")
        assert await distance(table) == gap
    assert "the chase is now a fight" in ending

    assert "AC 13" not in await table.say(cat, "turn")
    assert "AC 13" in await choose(table, ann, CREW, "Scan: R1", 1)
    await choose(table, ann, CREW, "Encourage: gunner", 20)
    # 10 damage: 5 to the shield, and 5 to the hull, which passes the Critical Threshold once.
    shot = await choose(table, cat, FIRE, "Fire: R1, Coilgun", 5, 1, 2, 3, 4, 70)
    assert "+6 gunnery +2 Encourage = **13** vs AC 13: hit" in shot
    assert "engines glitching" in shot
    await done(table, ben, dan)
    dredger = (await table.export())["ships"]["R1"]
    assert (dredger["hull"], dredger["shields"]["aft"]) == (15, 0)

    assert "−2 glitching" in await rolling(table, [9], table.say(gm, "helm evade"))
    assert "−2 range" in await rolling(table, [1], table.say(gm, "fire"))
    await done(table, gm)

    # 15 more leaves it at 0, past 8, 12 and 16.
    last = await rolling(table, [15, 4, 4, 4, 3, 70, 70, 20], table.say(cat, "fire"))
    assert "R1 is disabled" in last and "Victory" in last
    dredger = (await table.export())["ships"]["R1"]
    assert (dredger["status"], dredger["hull"]) == ("disabled", 0)
    assert dredger["systems"] == {"sensors": "glitching", "engines": "wrecked"}


async def test_in_a_posted_approach_the_other_side_is_called_and_then_initiative(table):
    await contact(table, pace="post")
    await table.say(table.ben, "helm approach", intent="close")
    assert f"<@{table.gm.id}>: R1 · due" in table.call
    # Speeds 6 and 2, until the coilgun's 20 hexes.
    assert "40 → 16 after 3 rounds" in await table.say(table.gm, "helm approach", intent="close")
    assert "I roll for whoever has not" in table.posts[0]


async def test_a_gm_crews_a_ship_whose_stat_block_lists_nobody(table):
    await contact(table)
    await table.begin("R1", "B1")
    assert "has no engineer" in await table.say(table.gm, "crew divert", system="weapons")
    await table.say(table.gm, "gm set", ship="R1", stat="crew", value="engineer")
    diverted = await rolling(table, [8], table.say(table.gm, "crew divert", system="weapons"))
    assert "success" in diverted
    events = (await table.export(table.gm))["steps"][-1]["events"]
    [roll] = [event["roll"] for event in events if "roll" in event]
    assert (roll["modifiers"], roll["target"]) == ([["Engineering", 5]], 13)
    assert "Left this turn: nothing" not in diverted


async def test_a_player_alone_in_a_ship_taps_for_every_seat(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    await table.say(table.gm, "gm add", ship="cruiser", callsign="R1", range="15")
    await table.begin("B1", "R1")
    for menu, label in (
        (CREW, "Divert: weapons"),
        (CREW, "Encourage: gunner"),
        (CREW, "Scan: R1"),
        (FIRE, "Fire: R1, Coilgun"),
        (MANEUVER, "Close: R1"),
    ):
        await choose(table, table.ann, menu, label)
    assert ((await table.export())["due"], await distance(table)) == (["R1"], 15 - 5)


async def test_the_call_that_follows_an_approach_is_answered_by_tapping(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    await table.say(table.gm, "gm add", ship="raider", callsign="R1")
    assert "/helm approach" in table.posts[0]
    await table.say(table.ann, "helm approach", intent="close")
    await table.tap(table.gm, table.call, "Close in")
    rolled = await table.tap(table.ann, table.call, "Roll")
    await table.tap(table.gm, rolled, "Close")
    assert (await table.export())["round"] == 1


async def test_a_gunner_is_told_whose_help_may_yet_come(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    await table.say(table.ann, "ship launch", ship="explorer", callsign="B1")
    for player, seat in ((table.ben, "gunner"), (table.cat, "captain"), (table.dan, "engineer")):
        await table.say(player, "ship board", ship="B1", seat=seat)
    await table.say(table.gm, "gm add", ship="raider", callsign="R1", range="4")
    await table.begin("B1", "R1")
    assert "Yet to act: pilot, captain and engineer." in await table.say(table.ben, "turn")
    assert "Yet to act" not in await table.say(table.cat, "turn")
    await table.say(table.dan, "crew divert", system="weapons")
    assert "Yet to act: pilot and captain." in await table.say(table.ben, "turn")


async def test_any_distance_that_is_typed_is_offered(table):
    await table.say(table.gm, "battle start", rules="starfinder")
    assert list(await table.suggestions(table.gm, "gm add", "range", "18")) == ["18"]
    assert list(await table.suggestions(table.gm, "gm add", "range", "far")) == []
    assert "10" in await table.suggestions(table.gm, "gm add", "range", "")
