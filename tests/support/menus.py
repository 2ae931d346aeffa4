"""Going through the bot's menus and forms as a person would."""

from tests.support.table import Shown, walk


async def fill(who, form, **typed):
    """Submits a form, whose other boxes keep what they hold."""
    boxes = (part["component"] for part in walk(form.modal["components"]))
    values = {box["custom_id"]: box.get("value", "") for box in boxes}
    return Shown((await who.submit_modal(form, values | typed)).response)


async def by_menus(table, who, shown, menu, *picks, **typed):
    """Picks the entries that begin so: in `menu`, and then in each menu that follows."""
    for number, label in enumerate(picks):
        [prompt] = shown.menus if number else [menu]
        entries = shown.options(prompt)
        fitting = [e for text, e in entries.items() if text.lower().startswith(label.lower())]
        assert fitting, (label, list(entries))
        value, control = entries.get(label, fitting[0])["value"], shown.menus[prompt]["custom_id"]
        result = await who.select(shown.message, [value], custom_id=control)
        shown = table.answer_to(result)
        if button := shown.buttons.get("Fill in"):
            return await fill(who, await who.click(shown.message, custom_id=button), **typed)
    return shown
