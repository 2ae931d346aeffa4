"""/play"""

from collections.abc import Mapping
from functools import partial

from bot.features.play import fights
from bot.features.play.opening import begin, kept_ship
from bot.referee import kept_ships
from bot.ui.context import Context
from bot.ui.declare import Option, slash
from bot.ui.reply import NewThread, Reply
from bot.ui.who import Who
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.names import match
from rules.registry import RULE_SETS, Rules


def _offered(rules: str) -> dict[str, Rules]:
    """Each scenario's rules, simplest first. A key that two rule sets share means the first's."""
    offered: dict[str, Rules] = {}
    for each in [RULE_SETS[rules]] if rules in RULE_SETS else RULE_SETS.values():
        offered |= {key: each for key in fights.ladder(each) if key not in offered}
    return offered


def _names(offered: Mapping[str, Rules]) -> dict[str, str]:
    return {key: scenarios(rules)[key].name for key, rules in offered.items()}


@slash(
    "play",
    "Fight the bot at once, alone or with friends: no GM and no set-up",
    Who.ANYONE,
    Option("rules", "The rule set", choices={key: r.title for key, r in RULE_SETS.items()}),
    Option(
        "scenario",
        "Which fight (default: the simplest)",
        complete=lambda context: _names(_offered(context.filled.get("rules", ""))),
    ),
    Option(
        "ship",
        "A kept ship of yours, to fly in place of the scenario's",
        complete=lambda context: kept_ships.names(context.referee, context.caller),
    ),
)
def play(context: Context, rules: str = "", scenario: str = "", ship: str = "") -> Reply:
    kept = kept_ship(context, ship, rules) if ship else None
    offered = _offered(kept.design.rules if kept else rules)
    key = match(scenario, _names(offered), "scenario") if scenario else next(iter(offered))
    opening = partial(begin, rules=offered[key], key=key, party=fights.Party(ship=kept))
    if not fights.is_busy(context.referee, context.caller):
        return opening(context)
    fights.require_room(context.referee, context.caller)
    return Reply(thread=NewThread(_names(offered)[key], opening))
