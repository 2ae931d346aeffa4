"""/me crew: a person's characters."""

from dataclasses import replace

from bot.features.characters import roster
from bot.features.characters.sheet import character_names, character_sheet, own_profile
from bot.present.text import clip, safe
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.reply import Document, Reply
from bot.ui.who import Who
from rules.importing.character_file import SKILLS, write_figures

_LINE = 200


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
        kept = own_profile(context).actions
        gone = roster.delete_character(referee, caller, name)
        sheet = character_sheet(context)
        told = f"**{safe(gone.name)}** is deleted. To undo that, paste this file into /me import."
        figures = f"Name: {gone.name}\n{write_figures(gone.skills)}\n"
        if actions := kept.get(gone.name):
            told += " Give /me action its actions again:"
            told += "".join(f"\n- {safe(clip(str(each), _LINE))}" for each in actions)
        saved = Document("character.txt", figures.encode())
        return replace(sheet, text=f"{told}\n{sheet.text}", document=saved)
    if name or given:
        roster.set_character(referee, caller, name, {k: int(v) for k, v in given.items()})
    return character_sheet(context)
