"""/gm whisper: a private word to one player, behind a button that anyone can see."""

from dataclasses import replace

from bot.present.text import mention, safe
from bot.referee import speech
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.notifying import word_to
from bot.ui.panels import CALL
from bot.ui.reply import ButtonStyle, Reply
from bot.ui.result import following
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause


@slash(
    "gm whisper",
    "Tell one player something that the others cannot read",
    Who.GM,
    Option("player", "Who can read it, besides the GMs", OptionType.USER, required=True),
    Option("text", "What you tell them", required=True, high=speech.MAX_SPEECH),
)
def whisper(context: Context, player: int, text: str) -> Reply:
    viewpoint, text, listener = context.viewpoint, speech.spoken(text), context.person(player)
    result = speech.whisper(viewpoint, listener.id, text)
    button = read.button(result.viewpoint.game.id, result.step.revision)
    # It goes apart, since anyone can open the options of a command that was answered in public.
    post = Reply("The GM whispers to someone.", [[button]], public=True, plain=True, apart=True)
    if any(ship.hidden and ship.aboard(listener.id) for ship in viewpoint.battle.ships.values()):
        # To name them would give their ship away, so only a direct message can tell them.
        direct = word_to(listener, viewpoint.game.place, "The GM whispers to you.", viewpoint.now)
        post = replace(post, notes=[direct._replace(public=None, discreet=True)])
    else:
        users = [player] * listener.profile.pings
        post = replace(post, text=f"The GM whispers to {mention(player)}.", users=users)
    return following(result, post)


@CALL.button("Read", "Opens a whisper, if it is for you", ButtonStyle.MAIN)
@tap("whisper_read", Who.READER)
def read(context: Context, revision: int) -> Reply:
    viewpoint = context.viewpoint
    steps = viewpoint.store.history.steps(viewpoint.game, revision, revision)
    heard = [s for s in steps if s.cause is Cause.SPEECH and viewpoint.viewer.is_in(s.audience)]
    if not heard:
        raise Illegal("That whisper is for someone else.")
    if not heard[0].say:
        raise Illegal("Whoever whispered that has since had their words deleted.")
    return Reply(f"**The GM whispers:** {safe(heard[0].say)}")
