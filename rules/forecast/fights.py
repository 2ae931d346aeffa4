"""One simulated fight: the autopilot flies every ship, under the rules of real play."""

import random
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from rules.engine import autopilot
from rules.engine.dice.roller import Roller
from rules.engine.errors import Illegal
from rules.engine.moves.perform import answer_by_default
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import overrides
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.outcome import ending, outcome
from rules.engine.state.pieces import SHOWING, Cue, Special, Standing
from rules.engine.state.ship import Control, Ship, Status
from rules.engine.turns import initiative
from rules.engine.turns.step import step
from rules.registry import RULE_SETS

MOST_ROUNDS = 30
"""A fight that lasts longer is nobody's."""

_ROUNDS_IN_WAIT = 2
"""An ambush that has not sprung itself by then is sprung, as the GM would."""
_LOST = (Status.DISABLED, Status.DESTROYED, Status.CAPTURED)


class Way(StrEnum):
    """How a fight came to its end."""

    MET = "met"
    FAILED = "failed"
    OVERDUE = "overdue"
    """These three are an objective's."""
    TRIGGER = "trigger"
    BEATEN = "beaten"
    FLED = "fled"
    UNDECIDED = "undecided"


class Ending(NamedTuple):
    way: Way
    name: str = ""
    """The objective's, or the trigger's cue."""
    side: str = ""
    """The objective's."""


class Fight(NamedTuple):
    winner: str | None
    ending: Ending
    rounds: int
    """Counted from the round in which the forecast was made."""
    hull_lost: float
    """As a share of the full hull of the players' ships."""
    lost: tuple[str, ...]
    """The players' ships that are disabled, destroyed or captured."""
    harm: Counter[str]
    """The damage that each enemy ship has dealt."""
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


def enemies(battle: Battle) -> list[Ship]:
    """Hidden, docked and reserve ships too."""
    ours = battle.player_sides
    return [ship for ship in battle.ships.values() if ship.is_combatant and ship.side not in ours]


def require_a_fight(battle: Battle) -> None:
    if battle.decided:
        raise Illegal("This fight is decided already, so there is nothing to forecast.")
    if not players_ships(battle) or (outcome(battle) and not enemies(battle)):
        raise Illegal(
            "A forecast needs a ship for the players, and an enemy or an objective.",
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
        if battle.round >= first + _ROUNDS_IN_WAIT and _lying_in_wait(battle):
            change = _spring
        battle, events, *_ = step(rules, battle, change, roller, worded=False)
        actions.update(event.action for event in events if event.action)
    pairs = [(ship, battle.ships[ship.callsign]) for ship in players_ships(start)]
    lost = sum(max(0, before.hull - max(0, after.hull)) for before, after in pairs)
    harm = {
        s.callsign: battle.ships[s.callsign].damage_dealt - s.damage_dealt for s in enemies(start)
    }
    return Fight(
        winner=battle.winner,
        ending=_ending(start, battle),
        rounds=min(MOST_ROUNDS, battle.shown_round - first + 1),
        hull_lost=lost / (sum(ship.max_hull for ship, _ in pairs) or 1),
        lost=tuple(after.callsign for _, after in pairs if after.status in _LOST),
        harm=Counter(harm),
        actions=actions,
    )


def _lying_in_wait(battle: Battle) -> list[Ship]:
    """The hidden enemies, while there is nothing else to the fight and no hour is set for them."""
    hidden = [ship for ship in enemies(battle) if ship.lurking and not ship.carrier]
    timed = (t for t in battle.triggers if t.cue is Cue.ROUND and t.then in SHOWING and t.ships)
    return hidden if hidden and outcome(battle) and all(each.spent for each in timed) else []


def _spring(play: RuledPlay) -> None:
    for ship in _lying_in_wait(play.battle):
        overrides.reveal(play, ship, numbers=False)


def _ending(start: Battle, end: Battle) -> Ending:
    if not (end.decided and (result := outcome(end))):
        return Ending(Way.UNDECIDED)
    if trigger := ending(end):
        return Ending(Way.TRIGGER, trigger.when)
    losers = [s for s in start.ships.values() if s.is_combatant and s.side != end.winner]
    fates = {
        end.ships[ship.callsign].status for ship in losers if not end.ships[ship.callsign].lurking
    }
    if goal := result.objective:
        if goal.state is Standing.WON:
            return Ending(Way.MET, goal.title, goal.side)
        if 0 < goal.by_round < end.round and goal.side in end.sides_left:
            return Ending(Way.OVERDUE, goal.title, goal.side)
        if Status.ACTIVE in fates:
            return Ending(Way.FAILED, goal.title, goal.side)
    return Ending(Way.FLED if fates == {Status.ESCAPED} else Way.BEATEN)


def _take_a_turn(play: RuledPlay) -> None:
    battle = play.battle
    for question in battle.questions:
        if question.ship not in battle.due:
            answer_by_default(play, question)
    autopilot.fly(play, play.battle.ships[battle.due[0]], EVERY_PART)
