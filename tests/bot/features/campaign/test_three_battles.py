"""One ship through three linked battles, in each rule set."""

from tests.bot.features.hangar.test_art import paint, shown_on
from tests.bot.features.turn.test_starfinder import SHEARWATER, contact
from tests.support.campaign import crew_of, dock, launch, repair, set_, ship_in_play


async def fire(table, who, *faces, **options):
    table.dice.faces = list(faces)
    shown = await table.say(who, "fire", **options)
    assert not (shown.private or table.dice.faces), shown


async def refit(table, who, text):
    offer = await table.say(who, "ship import", file=("ship.txt", text.encode()))
    assert "Nothing has changed yet" in offer
    return await table.tap(who, offer, "Replace")


async def test_star_wars(table):
    gm, ann, ben, cat = table.gm, table.ann, table.ben, table.cat
    await table.say(ann, "me crew", name="Kira", engineering=7, force_points=3, force_dice=1)
    await table.duel(name="Kessel")
    await set_(table, "R5", crew_size=2)
    await table.say(ben, "ship board", ship="R5", seat="gunner")
    await table.say(gm, "gm place", ship="R5", other="T1", range="point-blank", arc="front")
    await set_(table, "T1", hull=10, shields=0)
    await set_(table, "R5", hull=50, shields=3)
    await paint(table, ann, "R5")
    await table.say(ann, "crew force")
    await fire(table, ann, 19, weapon="proton")
    ended = await table.say(gm, "battle end")
    kept = await table.tap(ann, ended, "Keep this ship")
    assert not kept.private and "Red Five is kept" in kept and "Kira (pilot)" in kept

    await table.restart()
    # 13 + 7 is 5 over the DC of 15: two quarters of 120, at 50 credits a point.
    mended = await repair(table, ann, "red", "Repair hull", 13)
    assert not mended.private and "60 hull points repaired**: 8 hours, 3,000 credits" in mended
    assert "Kira: d20 **13** +7 engineering = **20** vs DC 15: success" in mended

    await launch(table, gm, "Red Five", name="Hoth")
    ship = (await table.export())["ships"]["R5"]
    assert (ship["hull"], ship["shields"], [*ship["ammunition"].values()]) == (110, 30, [5])
    assert crew_of(table, "R5") == {"ann": "pilot", "ben": "gunner"}
    assert shown_on(table, "R5") == "red"
    assert [*ship_in_play(table, "R5").force_spent.values()] == [1]
    await table.say(ben, "ship leave")
    await table.tap(ann, await table.say(cat, "ship board", ship="R5", seat="gunner"), "Make crew")
    await table.say(gm, "gm add", ship="x-wing", callsign="T1")
    await table.begin("R5", "T1")
    await set_(table, "R5", hull=90)
    await table.say(gm, "battle end")

    design = (await table.download(cat, "ship export", ship="Red Five")).decode()
    refitted = await refit(table, cat, design.replace("hull = 120", "hull = 150"))
    assert "Hull: 120 → 150" in refitted and "Defense" not in refitted
    assert "500 credits" in await repair(table, cat, "Red Five", "Rearm")
    await repair(table, cat, "Red Five", "Rest")

    await launch(table, cat, "Red Five", name="Endor", scenario="duel")
    ships = (await table.export())["ships"]
    [(callsign, ship)] = [(key, s) for key, s in ships.items() if s["side"] == "blue"]
    assert (ship["name"], ship["hull"], ship["max_hull"]) == ("Red Five", 120, 150)
    assert [*ship["ammunition"].values()] == [6] and not ship_in_play(table, callsign).force_spent
    assert crew_of(table, callsign) == {"ann": "pilot", "cat": "gunner"}
    await table.begin(*ships)
    await set_(table, callsign, hull=0)
    await table.say(gm, "battle end")

    log = (await table.say(ann, "ship log", ship="Red Five")).text
    assert "3 battles · 1 kill" in log and "**Kira:** 3 battles, 1 kill, 1 hit" in log
    assert [line.partition(" · <t:")[0] for line in log.splitlines()[-6:]] == [
        "- **Endor:** lost, disabled",
        "- Repairs: 2 jobs · 9 hours, 500 credits",
        "- **Refit:** Hull: 120 → 150",
        "- **Hoth:** undecided",
        "- Repairs: 1 job · 8 hours, 3,000 credits",
        "- **Kessel:** won · kills: T1 X-wing",
    ]


async def test_starfinder(table):
    gm, ann, cat, dan = table.gm, table.ann, table.cat, table.dan
    await table.say(dan, "me crew", name="Quig", engineering=12)
    await table.say(ann, "me crew", name="Navasi", level=6, resolve=4, diplomacy=9)
    await table.say(cat, "me crew", name="Obozaya")
    await contact(table, name="First contact")
    await table.say(ann, "ship keep")
    await table.say(gm, "gm place", ship="B1", other="R1", range="2", arc="forward")
    await table.begin("B1", "R1")
    await set_(table, "R1", hull=4, shields=0)
    await set_(table, "B1", hull=45, shields=0, engines="malfunctioning", resolve=1)
    await fire(table, cat, 19, 1, 1, 1, 1)
    await table.say(gm, "battle end")

    await table.restart()
    failed = await repair(table, dan, "Shearwater", "Repair engines", 7)
    assert "= **19** vs DC 20: failure" in failed and "10 minutes" in failed
    # At tier 4 the DC is 21, and 20 points cost 200 UPBs before the halving.
    table.dice.faces = [9]
    mended = await table.tap(dan, failed, "Repair hull, saving UPBs")
    assert not mended.private and "20 Hull Points repaired**: 5 hours, 100 UPBs" in mended

    await launch(table, dan, "Shearwater", "starfinder", name="Drift")
    ship = (await table.export())["ships"]["B1"]
    assert (ship["hull"], ship["systems"]) == (65, {"engines": "malfunctioning"})
    assert set(ship["shields"].values()) == {10}
    seats = {"ann": "captain", "ben": "pilot", "cat": "gunner", "dan": "engineer"}
    assert crew_of(table, "B1") == seats
    captain = ship_in_play(table, "B1").person_in("captain")
    assert ship_in_play(table, "B1").resolve_spent[captain.key] == 3
    await set_(table, "B1", hull=60)
    await table.say(gm, "battle end")

    assert "You have left" in await table.say(table.ben, "ship leave", ship="shear")
    refitted = await refit(table, gm, SHEARWATER.replace("coilgun (4d4)", "railgun (8d4)"))
    assert "4d4" in refitted and "8d4" in refitted and "Speed" not in refitted
    assert "ready for the next fight" in await dock(table, cat, "Shearwater")

    await table.say(gm, "battle start", rules="starfinder", scenario="contact", name="Home")
    await table.say(gm, "gm add", ship="Shearwater")
    ships = (await table.export())["ships"]
    [(callsign, ship)] = [(key, s) for key, s in ships.items() if s["side"] == "blue"]
    assert (ship["name"], ship["hull"], ship["systems"]) == ("Shearwater", 65, {})
    assert crew_of(table, callsign) == {"ann": "captain", "cat": "gunner", "dan": "engineer"}
    assert not ship_in_play(table, callsign).resolve_spent
    assert ship_in_play(table, callsign).design.weapons[0].damage == "8d4"
    await table.begin(*ships)
    await table.say(gm, "battle end")

    log = await table.say(cat, "ship log", ship="Shearwater")
    assert "3 battles · 1 kill" in log and "**Obozaya:** 3 battles, 1 kill, 1 hit, 4 damage" in log
    assert "**First contact:** won · kills: R1 Dredger" in log and "**Refit:**" in log
