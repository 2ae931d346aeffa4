"""All that can be looked up, gathered from where it is declared."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bot.features.help.buttons import PANELS
from bot.features.help.guides import GLOSSARY, topics
from bot.present.text import bold, safe
from bot.ui.declare import COMMANDS, Slash
from bot.ui.links import Link
from bot.ui.options import MOD, MY_SHIP, SAY
from bot.ui.tasks import HOMES, TASKS
from rules.registry import RULE_SETS

_COMMANDS_ON = {
    "start": "help, play",
    "players": "turn, done, scope, undo, say, roll, me, ship launch, ship board, ship leave, "
    "initiative roll, initiative show, battle status, battle recap, battle unseat, battle play-out",
    "gm": "gm, battle, initiative",
    "scenarios": "scenario, gm add, gm save-scenario",
    "post": "orders, me settings, me away, me back, me waiting",
    "campaign": "ship keep, ship repair, ship log, ship recall, ship crew, ship retire, ship art, "
    "battle history, battle replay, battle export",
    "ships": "ship",
    "privacy": "me forget",
}
"""A command that is not named goes with its group, and an action with its rule set."""
_PAGE_OF = {path: page for page, paths in _COMMANDS_ON.items() for path in paths.split(", ")}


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
    guide = _PAGE_OF.get(path) or _PAGE_OF.get(path.partition(" ")[0])
    pages = (guide,) if guide else tuple(rules.key for rules in owners)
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


def _buttons() -> Iterator[HelpEntry]:
    for where, page, buttons in PANELS:
        for label, about in buttons.items():
            yield HelpEntry(label, about, f"{bold(label)}: {about}. *{where}.*", (page,))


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
