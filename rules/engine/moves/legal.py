"""What a ship may do: from a request to a legal move, and the listing of all of them.

Everything here takes a view, so neither a refusal nor a menu can give away a secret.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.engine.actions.action import Move, Request, Section
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.moves.legal_move import AnyAction, AnyMove, LegalMove
from rules.engine.moves.search import Search, completions, first_in_seat
from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Part
from rules.engine.state.ship import Ship


class Barred(NamedTuple):
    action: AnyAction
    refusal: Illegal
    target: Ship | None
    """The ship against which it was tried, if it got that far."""


def _barred(action: AnyAction, refusal: Illegal, move: AnyMove | None) -> Barred:
    return Barred(action, refusal, next(iter(move.targets), None) if move else None)


def bind(rules: RuleSet[Any, Any], seen: Battle, request: Request) -> LegalMove:
    """The one legal move that a command means. Otherwise a refusal says why, or asks which."""
    action = rules.actions[request.action]
    if unused := request.args.keys() - {param.name for param in action.params}:
        raise Malformed(
            f"{rules.title} has no “{min(unused)}” for /{action.command}.", "Leave it out."
        )
    search = Search(seen, seen.ships[request.ship], action, request.part)
    choices = list(search.legal(request.args))
    if not choices:
        raise search.refusal
    for param in action.params if len(choices) > 1 else ():
        labels = {c[param.name]: c.full_label_of(param) for c in choices}
        if len(labels) > 1:
            raise Ambiguous(
                f"{action.label}: which {param.name}?", param.name, list(labels.items())
            )
    return choices[0]


def first_legal(
    action: AnyAction, seen: Battle, ship: Ship, part: Part, args: Mapping[str, str]
) -> LegalMove | None:
    try:
        return next(Search(seen, ship, action, part).legal(args), None)
    except (Malformed, Illegal):
        return None


def survey(
    rules: RuleSet[Any, Any], seen: Battle, ship: Ship, part: Part
) -> Iterator[LegalMove | Barred]:
    """Every legal move of the cockpit's menus, and each action that has none with its reason."""
    for action in _in_menus(rules, seen, ship):
        search = Search(seen, ship, action, part)
        choices = list(search.listed(explaining=True))
        yield from choices
        if not choices:
            yield _barred(action, search.refusal, search.barred)


def _in_menus(rules: RuleSet[Any, Any], seen: Battle, ship: Ship) -> Iterator[AnyAction]:
    for action in rules.actions.values():
        if action.menu is not Section.NONE and (not action.exists or action.exists(seen, ship)):
            yield action


def near_misses(action: AnyAction, seen: Battle, ship: Ship, part: Part) -> list[Barred]:
    """Why each of the other ways to take an action is barred, where some way is open."""
    search = Search(seen, ship, action, part)
    if not list(search.legal({})):
        return []
    return [_barred(action, refusal, move) for refusal, move in search.refusals]


def legal_moves(rules: RuleSet[Any, Any], seen: Battle, ship: Ship, part: Part) -> list[LegalMove]:
    """What the cockpit's menus offer."""
    searches = (Search(seen, ship, action, part) for action in _in_menus(rules, seen, ship))
    return [move for search in searches for move in search.listed(explaining=False)]


def conceivable(
    rules: RuleSet[Any, Any], seen: Battle, ship: Ship, part: Part
) -> Iterator[LegalMove]:
    """For planning: what these seats may be able to do once the ships have moved."""
    for action in rules.actions.values():
        if action.menu is not Section.NONE:
            yield from Search(seen, ship, action, part).plans()


def options_for(
    action: AnyAction, seen: Battle, ship: Ship, part: Part, name: str, given: Mapping[str, str]
) -> Mapping[str, str]:
    """The labelled values of one parameter, given the arguments before it: for autocomplete."""
    names = [param.name for param in action.params]
    member = first_in_seat(action, ship.crew_of(part))
    if name not in names or not member:
        return {}
    *earlier, param = action.params[: names.index(name) + 1]
    move = next(completions(Move(seen, ship, member, {}), tuple(earlier), given), None)
    return param.values(move) if move else {}
