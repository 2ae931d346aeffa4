"""The declared commands as discord.py's command tree."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.features import GROUPS, IN_PRIVATE_TOO
from bot.ui.declare import COMMANDS, Option, OptionType, Slash

Run = Callable[[discord.Interaction, Slash, dict[str, Any]], Awaitable[None]]
Complete = Callable[[discord.Interaction, Slash, Option, str], Awaitable[dict[str, str]]]

_TYPES = {
    OptionType.FLAG: bool,
    OptionType.USER: discord.User,
    OptionType.ROLE: discord.Role,
    OptionType.FILE: discord.Attachment,
}
_BOUNDED = {OptionType.TEXT: str, OptionType.NUMBER: int, OptionType.DECIMAL: float}


def build_tree(
    client: discord.Client, run: Run, complete: Complete
) -> app_commands.CommandTree[Any]:
    tree = app_commands.CommandTree(
        client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False)
    )
    groups = {
        name: app_commands.Group(name=name, description=about) for name, about in GROUPS.items()
    }
    tops: dict[str, app_commands.Group | app_commands.Command[Any, ..., None]] = {}
    for declared in COMMANDS.values():
        top, _, sub = declared.path.partition(" ")
        command = _command(declared, sub or top, run, complete)
        if sub:
            about = f"Actions under /{top}"
            groups.setdefault(top, app_commands.Group(name=top, description=about))
            groups[top].add_command(command)
        tops[top] = groups[top] if sub else command
    for name, root in tops.items():
        private = name in IN_PRIVATE_TOO
        root.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=private)
        tree.add_command(root)
    return tree


def _command(
    declared: Slash, name: str, run: Run, complete: Complete
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        given = {key: value for key, value in options.items() if value is not None}
        await run(interaction, declared, given)

    options = sorted(declared.options, key=lambda option: not option.required)
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    # discord.py reads a command's options from its signature.
    callback.__signature__ = Signature([first, *map(_parameter, options)])  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: option.about for option in options})(callback)
    app_commands.choices(
        **{
            option.name: [app_commands.Choice(name=n, value=v) for v, n in option.choices.items()]
            for option in options
            if option.choices
        }
    )(callback)
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=declared.about, callback=callback
    )
    for option in options:
        if option.complete:
            command.autocomplete(option.name)(_completer(declared, option, complete))
    return command


def _parameter(option: Option) -> Parameter:
    annotation: Any = _TYPES.get(option.kind, str)
    if option.kind in _BOUNDED and not option.choices:
        bounded: Any = app_commands.Range
        annotation = bounded[_BOUNDED[option.kind], option.low, option.high]
    default = Parameter.empty if option.required else None
    return Parameter(option.name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _completer(declared: Slash, option: Option, complete: Complete) -> Any:
    async def suggest(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        labels = await complete(interaction, declared, option, typed)
        return [app_commands.Choice(name=name, value=value) for value, name in labels.items()]

    return suggest


def digest(tree: app_commands.CommandTree[Any]) -> str:
    """Changes whenever Discord must be told of the commands again."""
    payload = [command.to_dict(tree) for command in tree.get_commands()]
    return hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
