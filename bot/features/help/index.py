"""All that can be looked up, gathered from where it is declared."""

import sys
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bot.features.help.guides import GLOSSARY, topics
from bot.present.text import bold, safe
from bot.ui.declare import COMMANDS, Slash
from bot.ui.links import Link
from bot.ui.options import MOD, MY_SHIP, SAY
from bot.ui.panels import PANELS
from bot.ui.tasks import HOMES, TASKS
from rules.registry import RULE_SETS


class HelpEntry(NamedTuple):
    name: str
    about: str
    line: str
    """What it does and how to reach it, in Markdown."""
    pages: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    options: Mapping[str, str] = {}
    weight: float = 1


@cache
def entries() -> list[HelpEntry]:
    """In the order in which equally good answers are given. Every feature must have loaded."""
    commands = map(_command, COMMANDS.values())
    return [*_pages(), *_words(), *commands, *_buttons(), *_tasks(), *_rulings()]


def _pages() -> Iterator[HelpEntry]:
    for key, (title, _) in topics().items():
        yield HelpEntry(key, title, f"{bold(title)} is a page of this help.", (key,), (title,))


def _words() -> Iterator[HelpEntry]:
    for word, meaning in GLOSSARY.items():
        about = meaning.replace("*", "").replace("`", "")
        yield HelpEntry(word, about, f"**{word}:** {meaning}", ("words",))


def _command(command: Slash) -> HelpEntry:
    path = command.path
    owners = [rules for rules in RULE_SETS.values() if path in rules.actions]
    pages = _pages_naming(path) or _likely_pages(command)
    only = f" ({owners[0].title})" if len(owners) == 1 else ""
    options = {
        option.name: option.about
        + f" ({', '.join(option.choices.values())})" * bool(option.choices)
        for option in command.options
        if option not in (MY_SHIP, MOD, SAY)
    }
    labels = (path.rpartition(" ")[2], *(rules.actions[path].label for rules in owners))
    line = f"`/{path}`{only}: {safe(command.about)}"
    return HelpEntry(f"/{path}", command.about, line, pages, labels, options)


def _pages_naming(path: str) -> tuple[str, ...]:
    return tuple(key for key, (_, lines) in topics().items() if f"`/{path}`" in "".join(lines))


def _likely_pages(command: Slash) -> tuple[str, ...]:
    """For one that no page names: its feature's `HELP_PAGE`, and those that name its group."""
    feature = sys.modules.get(command.handler.__module__.rpartition(".")[0])
    pages = getattr(feature, "HELP_PAGE", ""), *_pages_naming(command.path.partition(" ")[0])
    return tuple(dict.fromkeys(filter(None, pages))) or ("start",)


def _buttons() -> Iterator[HelpEntry]:
    for panel in PANELS:
        for label, about in panel.buttons.items():
            line = f"{bold(label)}: {about}. *{panel.where}.*"
            yield HelpEntry(label, about, line, (panel.page,))


def _tasks() -> Iterator[HelpEntry]:
    for key, task in TASKS.items():
        preparing = HOMES[key] is Link.PREPARE
        where = "Under Prepare" if preparing else "On the GM screen"
        about = task.detail or COMMANDS[task.command].about
        line = f"{bold(task.label)}: {safe(about)}. *{where}*, or `/{task.command}`."
        yield HelpEntry(task.label, about, line, ("scenarios" if preparing else "gm",))


def _rulings() -> Iterator[HelpEntry]:
    for rules in RULE_SETS.values():
        for ruling in rules.rulings:
            line = f"{bold(safe(ruling.topic))} ({rules.title}, {ruling.provenance}): "
            pages = (f"{rules.key}-rules",)
            # A ruling is long, and so holds many words by chance.
            yield HelpEntry(ruling.topic, ruling.text, line + safe(ruling.text), pages, weight=0.6)
