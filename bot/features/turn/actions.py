"""A slash command for each action that a rule set declares. Those of one name become one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.features.turn import acting
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.options import MOD, MY_SHIP, SAY
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.actions.action import Param
from rules.engine.moves.legal import options_for
from rules.engine.moves.legal_move import decode
from rules.engine.state.views import own_view
from rules.registry import RULE_SETS

_LARGEST_NUMBER = 9999


def _act(
    command: str, context: Context, ship: str = "", mod: int = 0, say: str = "", **given: Any
) -> Reply:
    args = {name: str(value) for name, value in given.items()}
    return announce(acting.act(context.viewpoint, command, args, ship=ship, mod=mod, say=say))


def _complete(command: str, name: str, context: Context) -> Mapping[str, str]:
    viewpoint = context.viewpoint
    action = viewpoint.rules.actions.get(command)
    typed = str(context.filled.get("ship") or "")
    seat = viewpoint.seat(typed) if typed else viewpoint.likely_seats()[0]
    seen, ship = own_view(viewpoint.battle, seat.ship)
    given = {key: str(value) for key, value in context.filled.items() if value}
    labels = dict(options_for(action, seen, ship, seat.part, name, given)) if action else {}
    for callsign in labels.keys() & seen.ships.keys():
        if bearing := viewpoint.rules.bearing(seen, ship, seen.ships[callsign]):
            labels[callsign] += f": {bearing}"
    return labels


def _merged(by_rules: Mapping[str, str]) -> str:
    """One description if the rule sets agree, and otherwise each one's own."""
    if len(texts := set(by_rules.values())) == 1:
        return texts.pop()
    return " · ".join(f"{title}: {text}" for title, text in by_rules.items())


def _option(command: str, name: str, params: Mapping[str, Param[Any, Any]]) -> Option:
    """One option for the like-named parameters of several rule sets, given by their titles."""
    alike, about = params.values(), _merged({title: p.about for title, p in params.items()})
    required = all(param.required for param in alike)
    if any(param.number for param in alike):
        return Option(name, about, OptionType.NUMBER, required, high=_LARGEST_NUMBER)
    if any(param.options for param in alike):
        return Option(name, about, required=required, complete=partial(_complete, command, name))
    choices = {value: label for param in alike for value, label in param.choices.items()}
    return Option(name, about, required=required, choices=choices)


def _declare(command: str) -> None:
    alike = {r.title: r.actions[command] for r in RULE_SETS.values() if command in r.actions}
    by_name: dict[str, dict[str, Param[Any, Any]]] = {}
    for title, action in alike.items():
        for param in action.params:
            by_name.setdefault(param.name, {})[title] = param
    own = (_option(command, name, params) for name, params in by_name.items())
    private = any(action.private for action in alike.values())
    about = _merged({title: action.summary for title, action in alike.items()})
    shared = (MY_SHIP,) if private else (MY_SHIP, MOD, SAY)
    slash(command, about, Who.CREW, *own, *shared)(partial(_act, command))


for _command in dict.fromkeys(command for rules in RULE_SETS.values() for command in rules.actions):
    _declare(_command)


@tap(Link.OPENING_MOVE, Who.CREW)
def open_with(context: Context, code: str) -> Reply:
    viewpoint = context.viewpoint
    action, args = decode(viewpoint.rules, code)
    ship = viewpoint.likely_seats(action)[0].ship
    return announce(acting.act(viewpoint, action, args, ship=ship.callsign))
