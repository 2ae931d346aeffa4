"""One simulated fight: the autopilot flies every ship, under the rules of real play."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from rules.engine import autopilot
from rules.engine.dice.roller import Roller
from rules.engine.errors import Illegal
from rules.engine.moves.perform import answer_by_default
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.outcome import outcome
from rules.engine.state.pieces import Cue, Special
from rules.engine.state.ship import Control, Ship, Status
from rules.engine.turns import initiative
from rules.engine.turns.step import step
from rules.registry import RULE_SETS

MOST_ROUNDS = 30
"""A fight that lasts longer is nobody's."""

_LOST = (Status.DISABLED, Status.DESTROYED, Status.CAPTURED)


class Fight(NamedTuple):
    winner: str | None
    rounds: int
    """Counted from the round in which the forecast was made."""
    hull_lost: float
    """As a share of the full hull of the players' ships."""
    ships_lost: int
    """Of the players' ships."""
    actions: Counter[str]
    """How often each command was used."""


class _Dice:
    """Nobody checks these rolls afterwards, so they need no hashing."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def roll(self, sides: int) -> int:
        return 1 + int(self._random() * sides)


def players_ships(battle: Battle) -> list[Ship]:
    """Those that people fly or may join. If there are none, all that fight on the players' side."""
    fighting = [s for s in battle.ships.values() if s.is_combatant and not s.lurking]
    crewed = [ship for ship in fighting if ship.people or ship.joinable]
    return crewed or [ship for ship in fighting if ship.side in battle.player_sides]


def require_a_fight(battle: Battle) -> None:
    if battle.decided:
        raise Illegal("This fight is decided already, so there is nothing to forecast.")
    if outcome(battle) or not players_ships(battle):
        raise Illegal(
            "A forecast needs a ship for the players, and an enemy in the open or an objective.",
            gm_cure="Add them with /gm add or /scenario objective.",
        )


def fights(battle: Battle, seed: str) -> Iterator[Fight]:
    """Without end. The same seed gives the same fights."""
    # A hidden ship that waits for the GM's word would never join in.
    ships = {key: ship.but(control=Control.AUTOMATIC) for key, ship in battle.ships.items()}
    specials = tuple(_sought(battle, special) for special in battle.specials)
    battle = battle.but(ships=ships, specials=specials).released()
    return (_fight(battle, Roller(loaded=_Dice(f"{seed} {number}"))) for number in count())


def _sought(battle: Battle, special: Special) -> Special:
    """A crew would try an action that leads somewhere, though no view tells the autopilot so."""
    cued = (t for t in battle.triggers if t.cue is Cue.SUCCEEDS and special.is_called(t.named))
    return special.but(sought=max((each.times - each.fired for each in cued), default=0))


def _fight(start: Battle, roller: Roller) -> Fight:
    rules, battle, first = RULE_SETS[start.rules], start, start.round or 1
    actions = Counter[str]()
    while not battle.decided and battle.round < first + MOST_ROUNDS:
        if battle.round and not battle.due:
            break
        change = _take_a_turn if battle.round else initiative.close
        battle, events, *_ = step(rules, battle, change, roller, worded=False)
        actions.update(event.action for event in events if event.action)
    pairs = [(ship, battle.ships[ship.callsign]) for ship in players_ships(start)]
    lost = sum(max(0, before.hull - max(0, after.hull)) for before, after in pairs)
    return Fight(
        winner=battle.winner,
        rounds=min(MOST_ROUNDS, battle.shown_round - first + 1),
        hull_lost=lost / (sum(ship.max_hull for ship, _ in pairs) or 1),
        ships_lost=sum(after.status in _LOST for _, after in pairs),
        actions=actions,
    )


def _take_a_turn(play: RuledPlay) -> None:
    battle = play.battle
    for question in battle.questions:
        if question.ship not in battle.due:
            answer_by_default(play, question)
    autopilot.fly(play, play.battle.ships[battle.due[0]], EVERY_PART)
