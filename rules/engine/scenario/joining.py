"""A place for one more player in a ready-made fight, which leaves its odds as they were."""

from typing import Any

from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.scenario import arrivals, seats
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC, Character
from rules.engine.state.ship import Ship
from rules.engine.words import spaced

MOST_WINGMEN = 5
_ODDS_OF_NUMBERS = 1.2
"""Luck evens out in a larger fight, which favours the stronger side, so the enemy grows faster."""


def _for_players(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.joinable and not ship.hidden]


def free_seat(rules: RuleSet[Any, Any], battle: Battle) -> tuple[Ship, str] | None:
    """The controls of an empty ship, or else a seat that takes nobody's command from them."""
    for ship in sorted(_for_players(battle), key=lambda ship: len(ship.people)):
        if not ship.active or len(ship.people) >= seats.MAX_PEOPLE:
            continue
        if ship.commander == NPC:
            wanted = [rules.seats[0]]
        else:
            wanted = [s for s in rules.seats_by_need(ship) if s not in ship.COMMANDING_SEATS]
        for seat in wanted:
            if not rules.why_not_seat(battle, ship, NPC, seat):
                return ship, seat
    return None


def has_room(rules: RuleSet[Any, Any], battle: Battle, written: Battle | None) -> bool:
    """Given the fight as it was `written`, there may be room for a wingman too."""
    return bool(free_seat(rules, battle) or (written and _wingmen(battle, written) < MOST_WINGMEN))


def join(play: RuledPlay, person: int, character: Character, written: Battle | None) -> None:
    if not (found := free_seat(play.rules, play.battle)):
        assert written, "it has no room"
        found = _add_wingman(play, written), play.rules.seats[0]
    ship, seat = found
    member = seats.board(play, ship, person, seat, character)
    with play.scene(ship, member=member):
        play.headline("{who} boards {ship} as {seat}", seat=spaced(seat))


def _wingmen(battle: Battle, written: Battle) -> int:
    return len(_for_players(battle)) - len(_for_players(written))


def _add_wingman(play: RuledPlay, written: Battle) -> Ship:
    """A twin of the players' first ship, and more enemies in proportion."""
    ours = _for_players(written)
    theirs = [ship for ship in written.ships.values() if ship.fights and ship.is_enemy_of(ours[0])]
    enemy = min((ship for ship in theirs if not ship.hidden), key=lambda ship: ship.max_hull)
    earlier, share = _wingmen(play.battle, written), _ODDS_OF_NUMBERS * len(theirs) / len(ours)
    range_ = str(play.rules.range_value(written.range(ours[0], enemy)))
    wingman = _twin(play, ours[0], range_)
    for _ in range(round((earlier + 1) * share) - round(earlier * share)):
        _twin(play, enemy, range_)
    return wingman


def _twin(play: RuledPlay, model: Ship, range_: str) -> Ship:
    taken = [key for key, ship in play.battle.ships.items() if not ship.hidden]
    [callsign] = arrivals.numbered_from(model.callsign, 1, taken)
    arrival = arrivals.Arrival(
        callsign=callsign,
        side=model.side,
        range=range_,
        joinable=model.joinable,
        tactic=model.tactic,
    )
    with play.scene():
        [ship] = arrivals.add(play, model.design, arrival)
    return play.change(ship, morale=model.morale)
