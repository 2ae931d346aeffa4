"""The changes that a forecast can offer. Each is plain data, so that a button can hold it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import arrivals, editing, overrides
from rules.engine.state.battle import Battle
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.pieces import Objective, Special, Trigger
from rules.engine.state.ship import Ship
from rules.forecast.fights import enemies


class Lever(StrEnum):
    """Each is named for what it sets. Those of a piece are its fields, as they are typed."""

    REMOVE = "remove"
    ADD = "add"
    HULL = "hull"
    RANGE = "range"
    TACTIC = "tactic"
    MORALE = "morale"
    DEADLINE = "by_round"
    AMOUNT = "amount"
    DC = "dc"
    WHEN = "when"


class Change(NamedTuple):
    lever: Lever
    subject: str = ""
    """Callsigns, or a piece's id. With none, it is for every enemy that the GM flies."""
    value: str = ""

    def make(self, play: RuledPlay) -> None:
        _MAKERS.get(self.lever, _edit)(play, self)

    def ships(self, battle: Battle) -> list[Ship]:
        named = [battle.ships[callsign] for callsign in self.subject.split()]
        return named or [ship for ship in enemies(battle) if not ship.people]

    def piece(self, battle: Battle) -> Objective | Special | Trigger:
        pieces: tuple[editing.Editable, ...] = (
            *battle.objectives,
            *battle.specials,
            *battle.triggers,
        )
        return next(piece for piece in pieces if str(piece.id) == self.subject)


def facing(battle: Battle) -> list[Ship]:
    """The ships on the players' side that a range is measured from."""
    return [s for s in battle.ships.values() if s.side in battle.player_sides and s.fights]


def _remove(play: RuledPlay, change: Change) -> None:
    for ship in change.ships(play.battle):
        overrides.remove(play, ship)


def _add(play: RuledPlay, change: Change) -> None:
    """The newcomers have their model's orders, and its place among the other sides' ships."""
    before, told = play.battle, len(play.events)
    [model] = change.ships(before)
    arrival = arrivals.Arrival(
        count=int(change.value), side=model.side, hidden=model.hidden, tactic=model.tactic
    )
    for ship in arrivals.add(play, model.design, arrival):
        play.change(ship, morale=model.morale, target=model.target)
        for other in before.ships.values():
            if other.side != model.side:
                play.place(ship, other, *before.positions.between(model.callsign, other.callsign))
    # Where they entered is no longer so.
    play.events[told:] = [event for event in play.events[told:] if event.headline]


def _set_hull(play: RuledPlay, change: Change) -> None:
    """A damaged ship keeps its share of damage."""
    [ship] = change.ships(play.battle)
    overrides.set_stat(play, ship, "max-hull", change.value)
    hull = max(1, ship.hull * int(change.value) // ship.max_hull)
    overrides.set_stat(play, play.now(ship), "hull", str(hull))


def _move(play: RuledPlay, change: Change) -> None:
    moved = [ship for ship in change.ships(play.battle) if not ship.carrier]
    for ship in moved:
        for other in facing(play.battle):
            overrides.position(play, other, ship, change.value, "", "")
    seen = [ship for ship in moved if not ship.hidden]
    with play.scene(kind=Fact.OVERRIDE, targets=seen or moved, audience=None if seen else GM_ONLY):
        play.headline("The GM sets the range of {target} to {range}", range=change.value)


def _set_stat(play: RuledPlay, change: Change) -> None:
    for ship in change.ships(play.battle):
        overrides.set_stat(play, ship, change.lever, change.value)


def _edit(play: RuledPlay, change: Change) -> None:
    editing.edit(play, change.piece(play.battle), {change.lever.value: change.value})


_MAKERS: Mapping[Lever, Callable[[RuledPlay, Change], None]] = {
    Lever.REMOVE: _remove,
    Lever.ADD: _add,
    Lever.HULL: _set_hull,
    Lever.RANGE: _move,
    Lever.TACTIC: _set_stat,
    Lever.MORALE: _set_stat,
}
