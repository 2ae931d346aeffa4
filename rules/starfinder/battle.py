"""A Starfinder battle: the ships, and the missiles, chases and beams between them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar

from pydantic import Field

from rules.engine.actions.action import Action, Move, Param
from rules.engine.actions.play import Play
from rules.engine.house import HouseTable
from rules.engine.model import cached_property
from rules.engine.state.battle import Battle
from rules.engine.state.boarding import BOARDED
from rules.engine.state.crew import NPC
from rules.engine.state.effects import Effect
from rules.engine.state.events import Audience, Fact, State
from rules.engine.state.links import Linked
from rules.engine.state.remembering import remembered
from rules.engine.state.ship import Ship
from rules.starfinder.design import Arc
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import System


class RangeIntent(StrEnum):
    CLOSE = "close"
    KEEP = "keep"
    AWAY = "away"


class Missile(Linked):
    """A tracking weapon's projectile in flight."""

    LINKS = ("firer", "target")

    firer: str
    target: str
    weapon: str
    """The key of the firer's weapon."""
    gap: int
    """The hexes that it has yet to fly."""
    speed: int
    gunnery: int
    """The bonus of whoever fired it."""
    person: int = NPC
    """The player who has the credit for it."""
    rerolled: bool = False
    extra_damage: int = 0


class Chase(Linked):
    LINKS = ("pursuer", "quarry")

    pursuer: str
    quarry: str
    distance: int
    """As the last round ended."""
    stalled: int = 0
    """For how many rounds that distance has not changed."""


class Beam(Linked):
    """A tractor beam's hold."""

    LINKS = ("holder", "held")

    holder: str
    held: str
    weapon: str


class Minefield(Linked):
    """What is left of the mines that one weapon has laid."""

    LINKS = ("layer",)

    layer: str
    weapon: str
    left: int
    gunnery: int
    """The bonus of whoever laid them."""
    laid_in: int
    """The round."""


class BoardingParty(Linked):
    LINKS = ("ship", "target")

    ship: str
    target: str
    """The ship that it is aboard."""
    size: int
    sent: int
    """Its size before any losses."""
    training: int = 0
    robots: bool = False
    """They are no part of their ship's complement."""
    lead: int = 0
    system: str = ""
    """What an officer adds to its next attack, and the row of criticals that they go for."""


def system_state(system: System) -> str:
    """What an event `says` when it tells of a system's condition."""
    return f"system:{system}"


class StarfinderBattle(Battle):
    LINKS = (*Battle.LINKS, "missiles", "chases", "beams", "mines", "boarders")
    VEILS_CHECKS: ClassVar[bool] = True

    ships: Mapping[str, StarfinderShip] = Field(default_factory=dict)
    missiles: tuple[Missile, ...] = ()
    chases: tuple[Chase, ...] = ()
    beams: tuple[Beam, ...] = ()
    mines: tuple[Minefield, ...] = ()
    boarders: tuple[BoardingParty, ...] = ()
    intents: Mapping[str, RangeIntent] = Field(default_factory=dict)
    """What each side has chosen for the approach, until all have."""

    def opponents(self, ship: StarfinderShip) -> Sequence[StarfinderShip]:
        """The ships from which it has a distance, hidden ones included."""
        side = ship.side
        return [other for other in self.ships.values() if other.side != side and other.present]

    @remembered
    def contacts(self, ship: StarfinderShip) -> Sequence[StarfinderShip]:
        """The opponents that it can see: its enemies first, and of each kind the nearest."""
        rest = (other for other in self.opponents(ship) if not _threat(other, ship))
        return [*self.enemies(ship), *self._in_sight(ship, rest)]

    @remembered
    def enemies(self, ship: StarfinderShip) -> Sequence[StarfinderShip]:
        """The contacts that are fighting against it, nearest first."""
        return self._in_sight(ship, (o for o in self.ships.values() if _threat(o, ship)))

    def _in_sight(
        self, ship: StarfinderShip, others: Iterable[StarfinderShip]
    ) -> list[StarfinderShip]:
        return sorted((o for o in others if not o.hidden), key=partial(self.range, ship))

    def quadrant(self, ship: StarfinderShip, other: StarfinderShip) -> Arc:
        """The guns and shield of `ship` that face `other`."""
        return ship.quadrant(self.arc(ship, other))

    def coming_range(self, ship: StarfinderShip, other: StarfinderShip) -> int:
        """Their distance once the moves that are under way have ended."""
        change = ship.course.get(other.callsign, 0) + other.course.get(ship.callsign, 0)
        return self.range_after(ship, other, change)

    def range_after(self, ship: StarfinderShip, other: StarfinderShip, change: int) -> int:
        """It is at least 1, and no anchor's chain stretches."""
        now = self.range(ship, other)
        after = max(1, now + change)
        for held, anchor in self.anchors:
            if {held.callsign, anchor.against} == {ship.callsign, other.callsign}:
                after = min(after, max(now, anchor.value))
        return after

    def numbers_known(self, ship: StarfinderShip) -> bool:
        """Whether a public post may rest on its defenses."""
        return not self.options.hide_numbers or all(
            side == ship.side or ship.learned.get(side, 0) >= ship.NUMBERS_KNOWN_AT
            for side in self.listening_sides
        )

    def privy_to(self, ship: StarfinderShip) -> Audience | None:
        """Who may see dice that would give its numbers away."""
        aboard = Audience(tuple(member.person for member in ship.people))
        return None if self.numbers_known(ship) else aboard

    def chases_of(self, ship: StarfinderShip) -> list[Chase]:
        return [chase for chase in self.chases if ship.callsign in (chase.pursuer, chase.quarry)]

    def is_pursued(self, ship: Ship) -> bool:
        return any(chase.quarry == ship.callsign for chase in self.chases)

    def is_held(self, ship: Ship) -> bool:
        beamed = any(beam.held == ship.callsign for beam in self.beams)
        return beamed or bool(ship.under(EffectKind.ANCHORED))

    def parties_from(self, ship: StarfinderShip) -> list[BoardingParty]:
        return [party for party in self.boarders if party.ship == ship.callsign]

    def parties_aboard(self, ship: StarfinderShip) -> list[BoardingParty]:
        return [party for party in self.boarders if party.target == ship.callsign]

    def beam_on(self, ship: StarfinderShip) -> Beam | None:
        return next((beam for beam in self.beams if beam.held == ship.callsign), None)

    @cached_property
    def anchors(self) -> list[tuple[StarfinderShip, Effect]]:
        """Each anchored ship, with the anchor. Every weapon's readiness looks here."""
        ships = (ship for ship in self.ships.values() if ship.effects)
        return [(held, anchor) for held in ships for anchor in held.under(EffectKind.ANCHORED)]

    def states(self, callsigns: Sequence[str]) -> Iterator[State]:
        yield from super().states(callsigns)
        ships = self.ships
        for ship in map(ships.__getitem__, callsigns):
            for system, state in ship.damaged.items():
                templates = "{ship} has {value}.", "{ship} no longer has {value}."
                value = f"{state.word} {system.words}"
                yield State(system_state(system), Fact.CONDITION, ship, *templates, value=value)
        links = (
            *(("chase", chase.pursuer, chase.quarry) for chase in self.chases),
            *(("beam", beam.holder, beam.held) for beam in self.beams),
            *(("missile", missile.firer, missile.target) for missile in self.missiles),
            *(("mines", field.layer, "") for field in self.mines),
            *(("anchor", anchor.against, held.callsign) for held, anchor in self.anchors),
            *((BOARDED, party.ship, party.target) for party in self.boarders),
        )
        for name, source, target in links:
            yield State(name, Fact.LINK, ships[source], *_LINK_WORDS[name], ships.get(target))

    def report(self) -> dict[str, Any]:
        return {
            **super().report(),
            "pursuits": [chase.model_dump(include={"pursuer", "quarry"}) for chase in self.chases],
            "missiles": [
                m.model_dump(include={"firer", "target", "weapon", "gap", "speed"})
                for m in self.missiles
            ],
            "tractor_beams": [beam.model_dump() for beam in self.beams],
            "mines": [field.model_dump(include={"layer", "left"}) for field in self.mines],
            "boarders": [p.model_dump(include={"ship", "target", "size"}) for p in self.boarders],
        }


_LINK_WORDS = {
    "chase": ("{ship} is chasing {target}.", "{ship}'s chase of {target} is over."),
    "beam": ("{ship} holds {target} in its tractor beam.", "{ship}'s beam lets go of {target}."),
    "missile": ("{ship} has a missile on its way to {target}.", "{ship}'s missile loses {target}."),
    "mines": ("{ship} has mines astern.", "{ship}'s mines are gone."),
    "anchor": ("{ship} is anchored to {target}.", "{ship}'s anchor lets go of {target}."),
    BOARDED: ("{ship} has boarders aboard {target}.", "{ship}'s boarding of {target} is over."),
}


def _threat(ship: StarfinderShip, other: StarfinderShip) -> bool:
    return ship.is_enemy_of(other) and ship.fights


StarfinderAction = Action[StarfinderBattle, StarfinderShip]
StarfinderMove = Move[StarfinderBattle, StarfinderShip]
StarfinderParam = Param[StarfinderBattle, StarfinderShip]
StarfinderPlay = Play[StarfinderBattle]


HOUSE = HouseTable("rules.starfinder")
