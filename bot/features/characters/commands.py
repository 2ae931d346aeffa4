"""/me crew: a person's characters."""

from dataclasses import replace

from bot.features.characters import roster
from bot.features.characters.sheet import character_names, character_sheet
from bot.present.text import safe
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.reply import Document, Reply
from bot.ui.who import Who
from rules.importing.character_file import SKILLS, write_figures


@slash(
    "me crew",
    "Your character's bonuses, ranks and feats",
    Who.ANYONE,
    Option("name", "Which character; a new name makes a new one", complete=character_names),
    *(
        Option(
            key, s.about, OptionType.FLAG if s.flag else OptionType.NUMBER, low=s.low, high=s.high
        )
        for key, s in SKILLS.items()
        if s.typed
    ),
    Option("delete", "Delete this character", OptionType.FLAG),
)
def crew(context: Context, name: str = "", delete: bool = False, **given: int) -> Reply:
    referee, caller = context.referee, context.caller
    if delete:
        gone = roster.delete_character(referee, caller, name)
        sheet = character_sheet(context)
        told = f"**{safe(gone.name)}** is deleted. To undo that, paste this file into /me import."
        figures = f"Name: {gone.name}\n{write_figures(gone.skills)}\n"
        saved = Document("character.txt", figures.encode())
        return replace(sheet, text=f"{told}\n{sheet.text}", document=saved)
    if name or given:
        roster.set_character(referee, caller, name, {k: int(v) for k, v in given.items()})
    return character_sheet(context)
