"""/say and /gm narrate"""

from dataclasses import replace

from bot import uploads
from bot.chat.commands.options import my_ships
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash
from bot.chat.messages.result import announce
from bot.chat.reply import Picture, Reply
from bot.referee import speech
from bot.referee.speech import MAX_SPEECH


@slash(
    "say",
    "Speak as your character",
    Option("text", "What they say", required=True, high=MAX_SPEECH),
    Option("ship", "GM: the ship that speaks", complete=my_ships),
)
def say(context: Context, text: str, ship: str = "") -> Reply:
    return announce(speech.say(context.viewpoint(), text, ship))


@slash(
    "gm narrate",
    "Tell the table what happens",
    Option("text", "What happens", required=True, high=MAX_SPEECH),
    Option("image", "A picture to show with it", OptionType.FILE),
)
def narrate(context: Context, text: str, image: bytes | None = None) -> Reply:
    viewpoint = context.gm_viewpoint()
    shown = None
    if image is not None:
        shown = Picture(context.opened(uploads.illustration, image), text, "scene.webp")
    return replace(announce(speech.narrate(viewpoint, text)), picture=shown)
