"""/gm on-foot: holding the battle for a fight on foot, and saying how that went."""

from dataclasses import replace

from bot.referee.commit import commit
from bot.ui.context import Context
from bot.ui.declare import Option, slash
from bot.ui.options import SHIP
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.tasks import Choice, Given, Steps, among, one_ship
from bot.ui.who import Who
from rules.engine.ruleset import RuledPlay
from rules.engine.state.boarding import Verdict
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ship
from rules.engine.turns import on_foot

_VERDICTS = {verdict: words.capitalize() for verdict, words in on_foot.VERDICTS.items()}


@slash(
    "gm on-foot",
    "Hold the battle for a fight on foot, or say how it went",
    Who.GM,
    replace(SHIP, required=False, about="The ship aboard which it is fought"),
    replace(SHIP, name="boarders", required=False, about="The ship that the boarders come from"),
    Option("result", "How it went, which resumes the battle", choices=dict(_VERDICTS.items())),
)
def fight_on_foot(context: Context, ship: str = "", boarders: str = "", result: str = "") -> Reply:
    """With both a ship and a result, it enters a fight for which nothing was held."""
    viewpoint = context.viewpoint
    battle = viewpoint.battle
    boarded = find_ship(battle, ship) if ship else None
    source = find_ship(battle, boarders, "boarders") if boarders else None

    def change(play: RuledPlay) -> None:
        if result:
            on_foot.resume(play, Verdict(result), boarded, source)
        else:
            on_foot.hold(play, boarded, source)

    return announce(commit(viewpoint, Cause.OVERRIDE, change))


def hold_steps(context: Context, given: Given) -> Steps:
    yield one_ship(context, "ship", "Aboard which ship?", "None of them")
    if "ship" in given:
        yield one_ship(context, "boarders", "Where are the boarders from?", "Somewhere else")


def result_steps(context: Context, given: Given) -> Steps:
    fight = context.viewpoint.battle.on_foot
    verdicts = _VERDICTS if fight and fight.ship else [Verdict.UNDECIDED]
    yield among("How did it go?", *(Choice(_VERDICTS[each], {"result": each}) for each in verdicts))
