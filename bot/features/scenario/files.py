"""Saving, exporting and deleting scenarios."""

from collections.abc import Mapping

from bot.features.scenario import saved
from bot.present.text import fit, safe
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.reply import Document, Reply
from bot.ui.who import Who
from rules.engine.words import counted
from rules.importing.scenario_file import Written
from rules.registry import RULE_SETS


@tap("prepare_export", Who.GM)
@slash(
    "scenario export",
    "This battle's set-up as a file to share, ships and secrets included",
    Who.GM_EVEN_AFTER,
)
def export(context: Context) -> Reply:
    file = saved.export(context.viewpoint, context.opened)
    text = (
        f"**{safe(file.name)}** as it stood before round 1, secrets included. "
        "Any GM can start it with /scenario import."
    )
    return _with_file(text, file)


def _with_file(text: str, file: Written) -> Reply:
    lines = [text, *(f"- Left out: {safe(what)}" for what in file.left_out)]
    document = Document("scenario.toml", file.text.encode())
    return Reply(fit(lines, 1500, "…and more."), document=document)


def _saved(context: Context) -> Mapping[str, str]:
    mine = saved.saved_by(context.referee, context.caller)
    return {name: f"{name} ({RULE_SETS[rules].title})" for name, rules in mine.items()}


@slash(
    "scenario delete",
    "Delete one of your saved scenarios",
    Who.ANYONE,
    Option("name", "One that you saved on this server", required=True, complete=_saved),
)
def delete(context: Context, name: str) -> Reply:
    name, file = saved.delete_scenario(context.referee, context.caller, name, context.opened)
    text = f"**{safe(name)}** is deleted."
    if not file:
        return Reply(text)
    return _with_file(f"{text} Give this file to /scenario import if you want it back.", file)


@slash(
    "gm save-scenario",
    "Keep this battle's set-up, to start it again",
    Who.GM_EVEN_AFTER,
    Option("name", "What to call it", required=True),
    Option("replace", "Overwrite your scenario of that name", OptionType.FLAG),
)
def save_scenario(context: Context, name: str, replace: bool = False) -> Reply:
    name, setup, old = saved.save_scenario(context.viewpoint, name, context.opened, replace=replace)
    text = (
        f"Saved **{safe(name)}** as it stood before round 1, with "
        f"{counted(len(setup.ships), 'ship')}. Start it with /battle start."
    )
    return _with_file(f"{text} The file is the one that it replaces.", old) if old else Reply(text)
