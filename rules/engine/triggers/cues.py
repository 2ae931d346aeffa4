"""What a trigger can wait for. A new cue is one row of `CUES`."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from itertools import chain, product, zip_longest
from typing import Any, NamedTuple

from rules.engine.errors import Malformed
from rules.engine.model import one_line
from rules.engine.ruleset import RuleSet
from rules.engine.state.battle import Battle
from rules.engine.state.names import find_ship, fold, match, title, whole_number
from rules.engine.state.outcome import is_over
from rules.engine.state.pieces import MAX_AMOUNT, Cue, Objective, Special, Standing, Trigger
from rules.engine.state.ship import NEUTRAL

Rules = RuleSet[Any, Any]


class Watched(Enum):
    """What a cue is about, which is typed before it."""

    SHIP = "ship"
    OBJECTIVE = "objective"
    ACTION = "action"

    def names(self, battle: Battle) -> dict[str, str]:
        if self is Watched.SHIP:
            return {callsign: title(ship) for callsign, ship in battle.ships.items()}
        kind = Objective if self is Watched.OBJECTIVE else Special
        return {piece.title: piece.title for piece in battle.pieces if isinstance(piece, kind)}

    def knows(self, battle: Battle, name: str) -> bool:
        return fold(name) in map(fold, self.names(battle))


class Threshold(NamedTuple):
    """The number or range that is typed after a cue."""

    prompt: str
    pattern: str
    read: Callable[[Rules, str], dict[str, Any]]
    """Gives the trigger's fields."""
    usual: str = ""
    choices: Callable[[Rules], tuple[str, ...]] = lambda rules: ()


class CueRule(NamedTuple):
    label: str
    example: str
    subject: Watched | None = None
    figure: Threshold | None = None
    holds: Callable[[Rules, Battle, Trigger], bool] | None = None
    """It goes off as this becomes true. With none, the rules `cue` it where it happens."""
    repeats: bool = True
    why_never: Callable[[Battle, Trigger], str | None] = lambda battle, trigger: None


def _number(prompt: str, usual: str, unit: str = "") -> Threshold:
    def read(rules: Rules, typed: str) -> dict[str, Any]:
        return {"amount": whole_number(typed, prompt, 1, MAX_AMOUNT)}

    return Threshold(prompt, rf"(?P<figure>\d{{1,9}})(?: ?{unit})?", read, usual)


def _read_range(rules: Rules, typed: str) -> dict[str, Any]:
    distance = rules.read_range(re.sub(r"(?i) range$", "", typed))
    return {"amount": distance, "range": str(rules.range_value(distance))}


def _round_has_come(rules: Rules, battle: Battle, trigger: Trigger) -> bool:
    return battle.round >= trigger.amount and not is_over(battle)


def _an_enemy_is_near(rules: Rules, battle: Battle, trigger: Trigger) -> bool:
    """Something neutral has no enemies, and watches for the players."""
    ship = battle.ships[trigger.watched]
    return ship.in_space and any(
        other.side in battle.player_sides if ship.side == NEUTRAL else other.is_enemy_of(ship)
        for other in battle.ships.values()
        if other.fights and not other.hidden and battle.range(ship, other) <= trigger.amount
    )


def _stands(state: Standing) -> Callable[[Rules, Battle, Trigger], bool]:
    return lambda _, battle, trigger: any(
        each.state is state for each in battle.objectives if each.is_called(trigger.named)
    )


def _has_no_shields(battle: Battle, trigger: Trigger) -> str | None:
    if battle.ships[trigger.watched].shields_down is None:
        return f"{trigger.watched} has no shields to lose. Watch for a hit, or its hull."
    return None


CUES: Mapping[Cue, CueRule] = {
    Cue.ROUND: CueRule(
        "In a round", "round 3", None, _number("The round", "3"), _round_has_come, repeats=False
    ),
    Cue.EVERY: CueRule(
        "Every round, or every few",
        "every 2 rounds",
        figure=_number("The rounds from one time to the next", "1", "rounds?"),
    ),
    Cue.HULL: CueRule(
        "When a ship is damaged",
        "T1 hull 50",
        Watched.SHIP,
        _number("The percentage of hull that is left", "50", "%"),
        lambda _, battle, trigger: battle.ships[trigger.watched].hull_at(trigger.amount),
    ),
    Cue.OUT: CueRule(
        "When a ship is out",
        "T1 out",
        Watched.SHIP,
        holds=lambda _, battle, trigger: not battle.ships[trigger.watched].active,
    ),
    Cue.HIT: CueRule("When a ship is hit", "T1 hit", Watched.SHIP),
    Cue.SHIELDS_DOWN: CueRule(
        "When a ship's shields are down",
        "T1 shields down",
        Watched.SHIP,
        holds=lambda _, battle, trigger: bool(battle.ships[trigger.watched].shields_down),
        why_never=_has_no_shields,
    ),
    Cue.SCANNED: CueRule("When a ship is scanned", "T1 scanned", Watched.SHIP),
    Cue.WITHIN: CueRule(
        "When an enemy comes near a ship",
        "T1 within {range}",
        Watched.SHIP,
        Threshold("How near?", "(?P<figure>.+)", _read_range, choices=lambda rules: rules.ranges),
        _an_enemy_is_near,
    ),
    Cue.MET: CueRule(
        "When an objective is met", "Hold out met", Watched.OBJECTIVE, holds=_stands(Standing.WON)
    ),
    Cue.LOST: CueRule(
        "When an objective is lost",
        "Hold out lost",
        Watched.OBJECTIVE,
        holds=_stands(Standing.LOST),
    ),
    Cue.SUCCEEDS: CueRule("When an action succeeds", "Slice succeeds", Watched.ACTION),
}


def examples(rules: Rules) -> list[str]:
    return [rule.example.format(range=rules.ranges[1]) for rule in CUES.values()]


def suggestions(rules: Rules, battle: Battle) -> Iterator[str]:
    """Each cue, of each thing that it could be about. One of each kind comes first."""
    rows = (_suggestions(rules, battle, kind, rule) for kind, rule in CUES.items())
    return filter(None, chain.from_iterable(zip_longest(*rows)))


def _suggestions(rules: Rules, battle: Battle, kind: Cue, rule: CueRule) -> list[str]:
    if not rule.subject:
        return [rule.example]
    figures = (rule.figure.choices(rules) or [rule.figure.usual]) if rule.figure else [""]
    pairs = product(rule.subject.names(battle), figures)
    return [f"{name} {kind} {figure}".strip() for name, figure in pairs]


def read_when(rules: Rules, battle: Battle, typed: str) -> dict[str, Any]:
    """The fields of a trigger that say when it fires."""
    text = re.sub(r"(?i)^(?:every|each) round$", "every 1", one_line(typed))
    # A name may hold another cue's word, so those that end with their own are tried first.
    for kind, rule in sorted(CUES.items(), key=lambda row: row[1].figure is not None):
        if found := re.fullmatch(_pattern(kind, rule), text, re.IGNORECASE):
            figure = rule.figure.read(rules, found["figure"]) if rule.figure else {}
            subject = _read_subject(battle, rule.subject, found["subject"]) if rule.subject else {}
            return {"cue": kind, **subject, **figure}
    raise Malformed(
        f"I cannot tell when “{typed}” is.", f"Write it as one of: {', '.join(examples(rules))}."
    )


def _pattern(kind: Cue, rule: CueRule) -> str:
    before = "(?P<subject>.+?) " + "(?:is )?" * (rule.subject is Watched.SHIP)
    return before * bool(rule.subject) + kind + (f" {rule.figure.pattern}" if rule.figure else "")


def _read_subject(battle: Battle, subject: Watched, typed: str) -> dict[str, str]:
    if subject is Watched.SHIP:
        return {"watched": find_ship(battle, typed, "when").callsign}
    return {"named": match(typed, subject.names(battle), "when", subject.value)}
