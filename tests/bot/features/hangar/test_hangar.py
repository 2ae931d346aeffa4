"""/ship, with a ship that is made up for these tests."""

import pytest

from rules.engine.state.design import MAX_WEAPONS
from rules.importing.ship_file import MAX_BYTES, write_ship
from rules.starfinder.design import MAX_BAYS, MAX_CREW_ENTRIES, MAX_PROPERTIES
from tests.support.starfinder import gun, ship
from tests.support.table import Shown, walk

MOTH = """Craft: Grey Moth; Class: Starfighter; Size: Tiny (9 m long); Crew: 1 (Normal +2);
Maximum Speed: Attack; Defense: 22 (+2 size, +10 armor); Shield Points: 20; Hull Points: 80; DR: 5.
Weapon: Blaster; Fire Arc: Front; Attack Bonus: +6 (+2 size, +2 crew, +2 fire control);
Damage: 4d10x2; Range Modifiers: PB +0, S -2, M/L n/a."""


async def upload(table, who, text=MOTH, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return await table.say(who, "ship import", file=("ship.txt", content), **options)


def fields(form):
    boxes = (part["component"] for part in walk(form.modal["components"]))
    return {box["custom_id"]: box.get("value", "") for box in boxes}


async def submit(who, form, **typed):
    return Shown((await who.submit_modal(form, fields(form) | typed)).response)


async def test_an_imported_ship_is_shown_as_understood_and_can_be_launched(table):
    shown = await upload(table, table.ann)
    assert shown.private and "Grey Moth" in shown and "**Hull:** 80" in shown
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="grey", callsign="M1")
    await table.say(table.ann, "ship delete", ship="Grey Moth")
    assert (await table.export())["ships"]["M1"]["hull"] == 80


async def test_a_paste_box_opens_without_a_file_and_outlives_a_restart(table):
    form = await table.ann.slash(table.channel, "ship import")
    await table.restart()
    assert "### Mothra" in await submit(table.ann, form, text=MOTH, name="Mothra")


async def test_a_missing_number_is_asked_for(table):
    asking = await upload(table, table.ann, MOTH.replace("Hull Points: 80; ", ""))
    assert "hull points" in asking and "Grey Moth" not in await table.say(table.ann, "ship list")
    form = await table.ann.click(asking.message, label="Fill in")
    assert "**Hull:** 75" in await submit(table.ann, form, hull="75")


async def test_nothing_is_kept_on_an_assumption_until_its_owner_agrees(table):
    asking = await upload(table, table.ann, MOTH.replace(" DR: 5.", ""))
    assert "Grey Moth" not in await table.say(table.ann, "ship list")
    await table.tap(table.ann, asking, "Keep as shown")
    assert "Grey Moth" in await table.say(table.ann, "ship list")


@pytest.mark.parametrize(("button", "hulls"), [("Replace", [99]), ("Keep both", [80, 99])])
async def test_a_name_clash_asks_first(table, button, hulls):
    await upload(table, table.ann)
    clash = await upload(table, table.ann, MOTH.replace("80", "99").replace("Grey", "GREY"))
    assert "**Hull:** 80" in await table.say(table.ann, "ship show", ship="grey moth")

    await table.tap(table.ann, clash, button)

    names = await table.suggestions(table.ann, "ship edit", "ship")
    for name, hull in zip(sorted(names, key=len), hulls, strict=True):
        assert f"**Hull:** {hull}" in await table.say(table.ann, "ship show", ship=name)


@pytest.mark.parametrize("bundled", ["x-wing", "explorer", "corvette", "destroyer"])
async def test_a_copy_survives_export_and_import(table, bundled):
    copy = await table.say(table.ann, "ship new", ship=bundled, name="Mine")
    await upload(table, table.ben, await table.download(table.ann, "ship export", ship="Mine"))
    assert (await table.say(table.ben, "ship show", ship="Mine")).text in copy


async def editing(table, bundled):
    await table.say(table.ann, "ship new", ship=bundled, name="Mine")
    return await table.say(table.ann, "ship edit", ship="Mine")


async def fill(table, shown, button, **typed):
    return await submit(table.ann, await table.ann.click(shown.message, label=button), **typed)


async def test_a_number_is_changed_in_a_form_across_restarts(table):
    panel = await editing(table, "x-wing")
    await table.restart()
    form = await table.ann.click(panel.message, label="Defenses")
    await table.restart()

    saved = await submit(table.ann, form, hull="1,250")

    assert fields(form)["hull"] == "120" and saved.private and "Saved" in saved
    assert saved.message.id == panel.message.id
    assert "**Hull:** 1,250" in await table.say(table.ann, "ship show", ship="Mine")


async def test_a_mistake_is_named_by_its_box_and_loses_nothing(table):
    refusal = await fill(table, await editing(table, "x-wing"), "Defenses", hull="-4", dr="12")
    again = await table.ann.click(refusal.message, label="Try again")

    assert refusal.text == "“Hull points” must be at least 1."
    assert (fields(again)["hull"], fields(again)["dr"]) == ("-4", "12")
    saved = await submit(table.ann, again, hull="44")
    assert "**Hull:** 44" in saved and "**DR:** 12" in saved


async def test_a_ship_is_renamed_but_not_to_a_name_that_is_taken(table):
    await upload(table, table.ann)
    panel = await editing(table, "x-wing")
    assert "already have" in await fill(table, panel, "Name and class", name="grey moth")
    assert "### Red Five" in await fill(table, panel, "Name and class", name="Red Five")
    names = await table.suggestions(table.ann, "ship edit", "ship")
    assert sorted(names) == ["Grey Moth", "Red Five"]


async def test_a_weapon_is_added_changed_and_removed(table):
    panel = await editing(table, "explorer")
    before = (await table.say(table.ann, "ship show", ship="Mine")).text

    added = await fill(
        table, panel, "Add a weapon", name="Lance", mount="Aft", damage="3d6", range="5"
    )
    changed = await fill(table, added, "Properties", properties="broad arc, EMP")
    panel = await table.tap(table.ann, changed, "Back to the ship")
    assert "**Lance:** aft, 3d6, range 5, broad arc, emp" in panel

    lance = await table.pick(table.ann, panel, "Change a weapon…", "Lance")
    assert "Removed Lance (aft, 3d6" in await table.tap(table.ann, lance, "Remove")
    assert (await table.say(table.ann, "ship show", ship="Mine")).text == before


async def test_a_crew_member_is_added_once(table):
    panel = await editing(table, "skiff")
    added = await fill(table, panel, "Add a crew member", role="Magic Officer", ranks="4")
    skilled = await fill(table, added, "Ship skills", mysticism="+11")
    panel = await table.tap(table.ann, skilled, "Back to the ship")
    assert "**Magic officer (1):** mysticism +11, level 4" in panel
    assert "listed already" in await fill(table, panel, "Add a crew member", role="pilot")


async def test_an_old_button_cannot_reach_another_weapon(table):
    async def first_weapon(panel):
        prompt = "Change a weapon…"
        return await table.pick(table.ann, panel, prompt, next(iter(panel.options(prompt))))

    old = await first_weapon(await editing(table, "x-wing"))
    new = await first_weapon(await table.say(table.ann, "ship edit", ship="Mine"))
    await table.tap(table.ann, new, "Remove")

    assert "has changed" in await table.tap(table.ann, old, "Remove")
    assert "torpedo" in await table.say(table.ann, "ship show", ship="Mine")


async def test_the_largest_ship_can_be_edited(table):
    long = [f"{n} {'*' * 57}" for n in range(MAX_WEAPONS)]
    guns = (gun(name, other_properties=long[:MAX_PROPERTIES]) for name in long)
    crew = [{"role": "gunner"}] * MAX_CREW_ENTRIES
    await upload(table, table.ann, write_ship(ship(*guns, crew=crew, bays=long[:MAX_BAYS])))

    panel = await table.say(table.ann, "ship edit", ship="Hulk")
    assert "Change a weapon…" in panel.menus and "Add a weapon" not in panel.buttons
    assert "Saved" in await fill(table, panel, "Power and bays")
    last = await table.pick(table.ann, panel, "Change a weapon…", long[-1])
    assert "9d6" in await fill(table, last, "Attack", damage="9d6")
    assert "Add a weapon" in (await table.tap(table.ann, last, "Remove")).buttons


async def test_ships_are_private_until_shared_and_only_with_that_server(table):
    await upload(table, table.ann)
    assert (await table.say(table.ben, "ship show", ship="Grey Moth")).refused
    await table.say(table.ann, "ship share", ship="Grey Moth")
    assert "**Hull:** 80" in await table.say(table.ben, "ship show", ship="Grey Moth")
    assert "not yours" in await table.say(table.ben, "ship delete", ship="Grey Moth")

    other = table.env.create_guild()
    table.channel = other.create_text_channel("space")
    ann, ben = (other.add_member(member.user) for member in (table.ann, table.ben))
    assert "Grey Moth" in await table.say(ann, "ship list")
    assert "Grey Moth" not in await table.say(ben, "ship list")


async def test_ones_own_ship_wins_a_name_from_a_bundled_one(table):
    await upload(table, table.ann, name="X-Wing")
    assert "**Hull:** 80" in await table.say(table.ann, "ship show", ship="x-wing")
    assert "**Hull:** 120" in await table.say(table.ann, "ship show", ship="x-wing #starwars")


async def test_a_deleted_ship_comes_back_from_its_file(table):
    await upload(table, table.ann, name="../Моль")
    gone = await table.say(table.ann, "ship delete", ship="../Моль")
    (file,) = gone.attachments
    assert file.filename == "ship.toml"
    assert "Моль" in await upload(table, table.ann, await file.read())


async def test_unreadable_files_are_refused_with_the_cause(table):
    assert "UTF-8" in await upload(table, table.ann, MOTH.encode("utf-16"))
    assert "no ship" in await upload(table, table.ann, "Dear diary")
    assert "2 MB" in await upload(table, table.ann, b" " * (MAX_BYTES + 1))


async def test_a_full_hangar_refuses_a_whole_file(table):
    for batch in "ABCD":
        fifty = "\n\n".join(MOTH.replace("Moth", f"Moth {batch}{n}") for n in range(50))
        assert not (await upload(table, table.ann, fifty)).refused
    too_many = await upload(table, table.ann)
    assert too_many.refused and "200" in too_many
    assert "More" in (await table.say(table.ann, "ship list")).buttons


async def test_a_person_keeps_several_characters(table):
    await table.say(table.ann, "me crew", name="Kit", piloting=7)
    await table.say(table.ann, "me crew", name="Orla", gunnery=5)
    sheet = await table.say(table.ann, "me crew", name="kit")
    assert "piloting: 7" in sheet and "gunnery" not in sheet and "Orla" in sheet
    for unsure in ({}, {"name": "ki"}):
        asked = await table.say(table.ann, "me crew", delete=True, **unsure)
        assert "piloting: 7" in await table.say(table.ann, "me crew")
    await table.pick(table.ann, asked, "Pick one", "Kit")
    assert (await table.say(table.ann, "me crew")).text.startswith("**Orla**")


async def test_a_file_that_cannot_be_fetched_is_asked_for_again(table, monkeypatch):
    async def cut_off(_):
        raise ConnectionResetError

    monkeypatch.setattr("discord.Attachment.read", cut_off)
    assert "Attach it again" in await upload(table, table.ann)
