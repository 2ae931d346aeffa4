from rules.importing.character_file import SKILLS

WARDEN = (
    "Gate Warden CR 3\nRanged arc rifle +9 (1d8) or dart gun +6 (1d4)\n"
    "Skills +8 Computers +13 Piloting"
)


async def paste(table, text):
    asked = await table.ann.slash(table.channel, "me import")
    return table.answer_to(await table.ann.submit_modal(asked, {"text": text, "name": ""}))


async def correct(table, sheet, text):
    asked = await table.ann.click(sheet.message, custom_id=sheet.buttons["Correct"])
    return table.answer_to(await table.ann.submit_modal(asked, {"text": text}))


def line(sheet, label):
    return next(line for line in sheet.text.splitlines() if line.startswith(f"- {label}:"))


async def test_a_guess_is_marked_beside_its_words_and_one_tap_corrects_it(table):
    await table.duel()
    sheet = await paste(table, WARDEN)
    assert "+13 Piloting" in line(sheet, "piloting") and "guess" not in line(sheet, "piloting")
    assert "arc rifle +9" in line(sheet, "gunnery") and "guess" in line(sheet, "gunnery")
    await table.restart()
    sheet = await table.tap(table.ann, sheet, "Make gunnery 6")
    assert "guess" not in sheet and not any(b.startswith("Make") for b in sheet.buttons)
    assert "+6 gunnery" in await table.say(table.ann, "fire")


async def test_a_figure_that_was_not_taken_can_be_chosen(table):
    sheet = await paste(table, "Bluff +2\nPiloting +12, Pilot +9")
    assert "- piloting" not in sheet
    assert "- piloting: 9" in await table.tap(table.ann, sheet, "Make piloting 9")


async def test_figures_are_changed_added_and_deleted_in_one_form(table):
    sheet = await paste(table, WARDEN)
    await correct(table, sheet, "piloting: +14\npiloting ranks 6\ncomputers: 8\ngunnery:")
    kept = await table.say(table.ann, "me crew")
    figures = {line for line in kept.text.splitlines() if line.startswith("- ")}
    assert figures == {"- piloting: 14", "- piloting ranks: 6", "- computers: 8"}


async def test_a_wrong_correction_changes_nothing(table):
    sheet = await paste(table, WARDEN)
    for text in ("piloting: 500", "juggling: 3", "piloting: high"):
        assert "Try again" in (await correct(table, sheet, text)).buttons
    assert "- piloting: 13" in await table.say(table.ann, "me crew")


async def test_every_figure_fits_the_message_and_pasted_words_stay_text(table):
    remark = "(@everyone " + "\\|<" * 20 + ")"
    keys = [key for key, skill in SKILLS.items() if skill.imported]
    sheet = await paste(table, "\n".join(f"{key} 1 {remark}" for key in keys))
    assert sheet.text.count("\n- ") == len(keys) and "ship's crew" in sheet
    assert "@everyone" not in sheet


async def test_a_deleted_character_stays_deleted_and_comes_back_from_its_file(table):
    sheet = await paste(table, WARDEN)
    before = await table.say(table.ann, "me crew")
    saved = await table.download(table.ann, "me crew", name="Gate Warden", delete=True)
    assert "deleted" in await table.tap(table.ann, sheet, "Make gunnery 6")
    await paste(table, saved.decode())
    after = await table.say(table.ann, "me crew")
    assert sorted(after.text.splitlines()) == sorted(before.text.splitlines())
