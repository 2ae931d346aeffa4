"""A legal move, as menus show it."""

from dataclasses import dataclass
from typing import Any, Self

from rules.engine.actions.action import Action, Move, Param, Request, Section
from rules.engine.actions.checks import Odds
from rules.engine.model import cached_property
from rules.engine.ruleset import RuleSet
from rules.engine.state.crew import Part

AnyAction = Action[Any, Any]
AnyMove = Move[Any, Any]


@dataclass(frozen=True)
class LegalMove(AnyMove):
    """A move whose action's preconditions hold."""

    action: AnyAction

    @classmethod
    def of(cls, action: AnyAction, move: AnyMove) -> Self:
        return cls(move.battle, move.ship, move.member, move.args, action)

    def request(self, part: Part) -> Request:
        ship, action = self.ship.callsign, self.action.command
        return Request(ship=ship, action=action, args=self.args, part=part)

    @property
    def chosen(self) -> dict[str, str]:
        """Its arguments, less those that are their parameter's default."""
        args = self.args
        return {p.name: args[p.name] for p in self.action.params if args[p.name] != p.default}

    @cached_property
    def code(self) -> str:
        """A short form for a menu's value, which `decode` reads back."""
        chosen = self.chosen
        values = (chosen.get(param.name, "") for param in self.action.params)
        return "|".join((self.action.command, *values)).rstrip("|")

    @cached_property
    def label(self) -> str:
        labels = (self.label_of(param) for param in self.action.params if self._telling(param))
        shown = list(filter(None, labels))
        return f"{self.action.label}: {', '.join(shown)}" if shown else self.action.label

    def _telling(self, param: Param[Any, Any]) -> bool:
        """A default goes unsaid, unless it is listed among its rivals. A plain shot is plain."""
        value = self[param.name]
        among_rivals = param.listed and self.action.menu is not Section.SHOTS
        return value != (param.default or "") or bool(value and among_rivals)

    def label_of(self, param: Param[Any, Any]) -> str:
        value = self[param.name]
        return value if value in self.battle.ships else self.full_label_of(param)

    def full_label_of(self, param: Param[Any, Any]) -> str:
        value = self[param.name]
        bare = f"{value} {param.name}" if param.number and not param.options else value
        return param.values(self).get(value, bare)

    @property
    def odds(self) -> Odds | None:
        """Exact, or None where there is no roll or it would rest on hidden numbers."""
        return None if self.rests_on_secrets else self._odds

    @property
    def rests_on_secrets(self) -> bool:
        return bool(self._odds and self._odds.guessed)

    @cached_property
    def _odds(self) -> Odds | None:
        return self.action.odds(self) if self.action.odds else None

    @property
    def toward_an_ally(self) -> bool:
        """Such a move is rarely wanted."""
        return any(target.side == self.ship.side for target in self.targets)

    @property
    def effect(self) -> str:
        return self.action.effect(self) if self.action.effect else self.action.summary

    @property
    def caution(self) -> str | None:
        return self.action.caution(self) if self.action.caution else None


def decode(rules: RuleSet[Any, Any], code: str) -> tuple[str, dict[str, str]]:
    """The action and the arguments of a `LegalMove.code`."""
    command, *values = code.split("|")
    given = zip(rules.actions[command].params, values, strict=False)
    return command, {param.name: value for param, value in given if value}
