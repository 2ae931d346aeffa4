"""/help"""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.help import index, search
from bot.features.help.guides import topics
from bot.present.text import clip, safe, small
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.paging import paged
from bot.ui.reply import Button, Menu, MenuEntry, Reply, entries
from bot.ui.who import Who

_TOPICS = {key: title for key, (title, _) in topics().items()}
_ANSWERS, _ROOM_FOR_ONE, _PAGES_OFFERED = 5, 600, 3
_ENOUGH = 800
"""No more answers are added to a text of this length, which fills a phone's screen."""


def _suggestions(context: Context) -> Mapping[str, str]:
    labels: dict[str, str] = {}
    for entry in (*search.found(str(context.filled.get("topic") or "")), *index.entries()):
        labels.setdefault(entry.name, _TOPICS.get(entry.name) or f"{entry.name}: {entry.about}")
    return labels


@slash(
    "help",
    "How to play, the rules, and what any command, button or word means",
    Who.ANYONE,
    Option("topic", "A page, a command, a button or a word", complete=_suggestions),
)
def help_(context: Context, topic: str = "start") -> Reply:
    pages = (key for key, title in _TOPICS.items() if topic.lower() in (key, title.lower()))
    if page := next(pages, None):
        return show_help.run(context, 0, page)
    return look_up.run(context, topic)


@tap("helped", Who.ANYONE)
def show_help(_context: Context, page: int, topic: str) -> Reply:
    reply = paged(topics()[topic][1], page, lambda to: show_help.id(to, topic))
    return replace(reply, rows=[*reply.rows, _other_topics()])


@tap("looked_up", Who.ANYONE)
def look_up(_context: Context, question: str) -> Reply:
    if not (found := search.found(question)):
        near = [MenuEntry(name, name) for name in search.nearest(question)]
        offer = f" The nearest: {', '.join(safe(each.label) for each in near)}." if near else ""
        rows = [Menu("Did you mean…", look_up.id(), near)] if near else []
        text = f"I have nothing on “{safe(question)}”.{offer}"
        return Reply(text, [*rows, _other_topics()], replace=True)
    answers: list[str] = []
    pages: list[str] = []
    for entry in found[:_ANSWERS]:
        if sum(map(len, answers)) < _ENOUGH:
            answers.append(_told(entry, question))
            pages += entry.pages
    offered = list(dict.fromkeys(pages))[:_PAGES_OFFERED]
    buttons = [Button(_TOPICS[page], show_help.id(0, page)) for page in offered]
    return Reply("\n\n".join(answers), [buttons, _other_topics()], replace=True)


def _told(entry: index.HelpEntry, question: str) -> str:
    options = search.options_asked(entry, question)
    details = (small(f"`{name}` {safe(entry.options[name])}") for name in options)
    return "\n".join((clip(entry.line, _ROOM_FOR_ONE), *details))


def _other_topics() -> Menu:
    return Menu("Other topics…", show_help.id(0), entries(_TOPICS))
