"""A Star Wars battle: who pursues, leads and holds whom, and what lies in whose path."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from pydantic import Field

from rules.engine.actions.action import Action, Move, Param
from rules.engine.actions.play import Play
from rules.engine.actions.standing_orders import other_ships
from rules.engine.errors import Illegal
from rules.engine.state.battle import Battle
from rules.engine.state.events import State
from rules.engine.state.ship import Ship
from rules.starwars import states
from rules.starwars.design import Cell, Size
from rules.starwars.ship import StarWarsShip

HAZARD, FREE_RAM = "hazard", "free-ram"
"""The kinds of question."""


class Hazard(NamedTuple):
    name: str
    size: Size

    def __str__(self) -> str:
        return f"{self.name} ({self.size.title()})"


class StarWarsBattle(Battle):
    ships: Mapping[str, StarWarsShip] = Field(default_factory=dict)

    def cell(self, ship: StarWarsShip, other: StarWarsShip) -> Cell:
        """Where `other` lies on a ship's template."""
        positions, pair = self.positions, (ship.callsign, other.callsign)
        return positions.range(*pair), positions.arc(*pair)

    def pursuers(self, ship: StarWarsShip) -> list[StarWarsShip]:
        return [other for other in self.ships.values() if other.quarry == ship.callsign]

    def captives(self, ship: StarWarsShip) -> list[StarWarsShip]:
        return [other for other in self.ships.values() if other.captor == ship.callsign]

    def wingmen(self, ship: StarWarsShip) -> list[StarWarsShip]:
        callsign = ship.callsign
        return [other for other in self.ships.values() if other.leader == callsign]

    def lead(self, ship: StarWarsShip) -> StarWarsShip:
        """Whoever maneuvers for a ship: its wing's leader, or the ship itself."""
        return self.ships[ship.leader or ship.callsign]

    def wing(self, ship: StarWarsShip) -> list[StarWarsShip]:
        """The ships that move as one with this one, leader first. Alone, it is the only one."""
        leader = self.lead(ship)
        return [leader, *self.wingmen(leader)]

    def flying_with(self, ship: Ship) -> list[StarWarsShip]:
        own = self.ships[ship.callsign]
        return [own, *(wingman for wingman in self.wingmen(own) if not wingman.takes_turns)]

    def turn_ends_to_next(self, ship: StarWarsShip) -> int:
        """How many turns of its own a ship must end, to have ended its next one."""
        return 1 + ((ship if ship.takes_turns else self.lead(ship)).callsign in self.due)

    def on_tail(self, ship: StarWarsShip) -> list[StarWarsShip]:
        """The pursuers of a ship and of the rest of its wing."""
        wing = {member.callsign for member in self.wing(ship)}
        return [other for other in self.ships.values() if other.quarry in wing]

    def is_pursued(self, ship: Ship) -> bool:
        return bool(self.on_tail(self.ships[ship.callsign]))

    def is_held(self, ship: Ship) -> bool:
        return bool(self.ships[ship.callsign].captor)

    def in_contact(self, ship: StarWarsShip, other: StarWarsShip) -> bool:
        """False once either has escaped the other. Their range then stays at sensor."""
        return other.callsign not in ship.eluded and ship.callsign not in other.eluded

    def enemies(self, ship: StarWarsShip) -> list[StarWarsShip]:
        """The fighting ships of hostile sides that it can see and is in contact with."""
        return [
            other
            for other in self.ships.values()
            if other.is_enemy_of(ship)
            and other.fights
            and not other.hidden
            and self.in_contact(ship, other)
        ]

    def hostile_objects(self, ship: StarWarsShip) -> list[StarWarsShip]:
        """The objects of other sides that it can see, and that still stand."""
        objects = (other for other in self.ships.values() if other.is_object and other.active)
        return [other for other in objects if other.side != ship.side and not other.hidden]

    def hazard(self, ship: StarWarsShip) -> Hazard | None:
        """What lies in a ship's path, until its crew answers."""
        question = self.question(ship, HAZARD)
        return Hazard(question.about["name"], Size(question.about["size"])) if question else None

    def free_ram(self, ship: StarWarsShip) -> str | None:
        """The callsign of the ship that it may ram as a free action."""
        question = self.question(ship, FREE_RAM)
        return question.target if question else None

    def out_of_wing(self, callsign: str) -> Self:
        """With that ship flying alone. If it led, its first wingman leads the rest."""
        ship = self.ships[callsign]
        changed = {callsign: ship.but(leader="")} if ship.leader else {}
        if wingmen := self.wingmen(ship):
            heir = wingmen[0]
            changed |= {
                w.callsign: w.but(leader="" if w is heir else heir.callsign) for w in wingmen
            }
        return self.but(ships={**self.ships, **changed}) if changed else self

    def without(self, *callsigns: str) -> Self:
        battle = self
        for callsign in callsigns:
            battle = battle.out_of_wing(callsign)
        return super(StarWarsBattle, battle).without(*callsigns)

    def states(self, callsigns: Sequence[str]) -> Iterator[State]:
        yield from super().states(callsigns)
        for callsign in callsigns:
            yield from states.of(self.ships[callsign], self.ships)

    def report(self) -> dict[str, Any]:
        ships = self.ships.values()
        return {
            **super().report(),
            "pursuits": [{"pursuer": s.callsign, "quarry": s.quarry} for s in ships if s.quarry],
            "wings": [
                {"leader": ship.callsign, "wingmen": [wingman.callsign for wingman in wingmen]}
                for ship in ships
                if (wingmen := self.wingmen(ship))
            ],
            "tractors": [{"captor": s.captor, "held": s.callsign} for s in ships if s.captor],
            "hazards": [
                {"ship": ship.callsign, "name": hazard.name, "size": hazard.size.value}
                for ship in ships
                if (hazard := self.hazard(ship))
            ],
        }


StarWarsPlay = Play[StarWarsBattle]
StarWarsMove = Move[StarWarsBattle, StarWarsShip]
StarWarsAction = Action[StarWarsBattle, StarWarsShip]
StarWarsParam = Param[StarWarsBattle, StarWarsShip]


def _nearest_first(move: StarWarsMove) -> dict[str, str]:
    """A menu that cannot hold every target keeps the first."""
    labels = other_ships(move)
    order = sorted(labels, key=partial(move.battle.positions.range, move.ship.callsign))
    return {key: labels[key] for key in order}


def target_param(about: str) -> StarWarsParam:
    return Param("target", about, options=_nearest_first)


def hostile(move: StarWarsMove) -> Illegal | None:
    if move.target.side == move.ship.side:
        return Illegal(f"{move.target} is on your side.", "Name an enemy.")
    return None
