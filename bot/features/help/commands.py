"""/help"""

from dataclasses import replace

from bot.present.help import topics
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.paging import paged
from bot.ui.reply import Menu, Reply, entries
from bot.ui.who import Who
from rules.engine.state.names import match

_TOPICS = {key: title for key, (title, _) in topics().items()}


@slash(
    "help",
    "How to play, and the rules",
    Who.ANYONE,
    Option("topic", "What about", complete=lambda _: _TOPICS),
)
def help_(context: Context, topic: str = "start") -> Reply:
    return show_help.run(context, 0, match(topic, _TOPICS, "topic"))


@tap("helped", Who.ANYONE)
def show_help(_context: Context, page: int, topic: str) -> Reply:
    reply = paged(topics()[topic][1], page, lambda to: show_help.id(to, topic))
    return replace(
        reply, rows=[*reply.rows, Menu("Other topics…", show_help.id(0), entries(_TOPICS))]
    )
