"""/roll"""

import secrets

from bot.features.turn import acting
from bot.features.turn.acting import Visibility
from bot.present import rolls
from bot.present.text import safe
from bot.ui.context import Context
from bot.ui.declare import Option, slash
from bot.ui.options import MAX_NARRATION
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.dice import formula
from rules.engine.dice.roller import Roller
from rules.engine.dice.rolls import rolled
from rules.engine.errors import Illegal
from rules.engine.model import one_line

_AUDIENCES = {
    Visibility.PUBLIC.value: "everyone",
    Visibility.ME_AND_GM.value: "me and the GM",
    Visibility.GM_ONLY.value: "the GM alone",
}


@slash(
    "roll",
    "Roll any dice",
    Who.ANYONE,
    Option(
        "dice",
        "Such as d20+5, 6d10x2, 2d20kh1 or 4d6dl1 # a reason",
        required=True,
        high=MAX_NARRATION,
    ),
    Option("reason", "What it is for", high=MAX_NARRATION),
    Option("visible", "Who sees it", choices=_AUDIENCES),
)
def roll(context: Context, dice: str, reason: str = "", visible: str = Visibility.PUBLIC) -> Reply:
    dice, _, comment = dice.partition("#")
    reason = ": ".join(filter(None, (reason.strip(), comment.strip())))[:MAX_NARRATION]
    notation, audience = str(formula.parse(dice.strip())), Visibility(visible)
    if game := context.running:
        if audience is Visibility.GM_ONLY and not game.table.gms:
            raise Illegal("This fight has no GM, so nobody would see that roll.")
        return announce(acting.roll(context.viewpoint, notation, reason, audience))
    if audience is Visibility.GM_ONLY:
        raise Illegal("There is no battle here, and so no GM to roll for. Use /battle start.")
    roller = Roller(secrets.token_hex(), loaded=context.referee.dice)
    breakdown = rolls.breakdown(rolled(roller, notation, secretly=True))
    return Reply(
        f"{safe(one_line(reason)) or 'Roll'}: {breakdown}", public=audience is Visibility.PUBLIC
    )
