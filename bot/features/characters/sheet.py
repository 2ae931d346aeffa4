"""A person's present character, with its figures."""

from collections.abc import Mapping, Sequence

from bot.present.text import MESSAGE, clip, fit, safe, small
from bot.ui.context import Context
from bot.ui.reply import Reply
from rules.engine.words import spaced
from rules.importing.character_file import written
from storage.records import Profile

_LINE = 120


def own_profile(context: Context) -> Profile:
    return context.referee.store.people.find(context.caller.user).profile


def character_names(context: Context) -> Mapping[str, str]:
    return {name: name for name in own_profile(context).characters}


def character_sheet(
    context: Context, remarks: Mapping[str, str] = {}, notes: Sequence[str] = ()
) -> Reply:
    """`remarks` stand beside the figures that they are keyed by."""
    profile = own_profile(context)
    if not (current := profile.current(context.caller.place.guild)):
        return Reply(
            "You have no character, so you roll as the ship's crew. "
            "Paste one into /me import, or give /me crew some figures."
        )
    lines = [f"**{safe(current)}**"]
    for key, value in profile.characters[current].items():
        lines.append(f"- {spaced(key)}: {written(key, value)}{remarks.get(key, '')}")
    lines += (f"- **Action** {safe(clip(str(a), _LINE))}" for a in profile.actions.get(current, ()))
    lines += [*notes, small("For anything else you roll as the ship's crew.")]
    if others := [safe(name) for name in profile.characters if name != current]:
        lines.append(small(f"Your other characters: {', '.join(others)}"))
    return Reply(fit(lines, MESSAGE, "…and more."))
