"""/battle replay."""

from bot.chat.commands.history import BATTLE, chosen_battle
from bot.chat.context import Context
from bot.chat.declare import Option, OptionType, slash
from bot.chat.messages.replay import replay
from bot.chat.reply import Reply

_SHARE = Option("share", "Post it for everyone, as the whole channel saw it", OptionType.FLAG)


@slash("battle replay", "Watch a battle again, as an animation", BATTLE, _SHARE)
def watch(context: Context, battle: str = "", share: bool = False) -> Reply:
    viewpoint = chosen_battle(context, battle)
    return replay(viewpoint.public if share else viewpoint, public=share)
