"""A Star Wars ship's template."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from bot.render.charting import (
    hangar_marks,
    in_sight,
    looks_in,
    prominent_in,
    share,
    token_of,
    trails_on,
)
from bot.render.layout import rings
from bot.render.layout.silhouettes import Silhouette
from bot.render.palette import Ink
from bot.render.scene import (
    Bond,
    Chart,
    Footnote,
    HazardMark,
    Likeness,
    Mark,
    Readout,
    Tether,
    Zone,
)
from rules.engine.state.positions import FRONT, REAR, Position
from rules.engine.words import spaced
from rules.starwars.battle import StarWarsBattle
from rules.starwars.design import Arc, Range, ShipClass, Size
from rules.starwars.ship import StarWarsShip

_HAZARD = "hazard"
_RING_NAMES = tuple(map(spaced, Range))
_BULK = {size: place / (len(Size) - 1) for place, size in enumerate(Size)}
_CAPITALS = {
    Size.HUGE: Silhouette.CRUISER,
    Size.GARGANTUAN: Silhouette.DREADNOUGHT,
    Size.COLOSSAL: Silhouette.DREADNOUGHT,
}


def chart(battle: StarWarsBattle, callsign: str, news: Collection[str]) -> Chart:
    ship, around = battle.ships[callsign], _by_wing(battle, in_sight(battle, callsign, news))
    hazards = {_HAZARD: HazardMark(hazard.name)} if (hazard := battle.hazard(ship)) else {}
    cells = dict.fromkeys(hazards, (0, FRONT)) | {k: (at.range, at.arc) for k, at in around.items()}
    dial = rings.lay_out(
        callsign,
        cells,
        prominent={*hazards, *prominent_in(battle, news)},
        pursuit=_on_line(battle, ship, around),
    )
    looks, tokens = looks_in(battle), {}
    for key in (callsign, *around):
        other = battle.ships[key]
        marks = {Mark.OUT_OF_CONTACT: not battle.in_contact(ship, other), **_afflictions(other)}
        marks |= hangar_marks(battle, other)
        shields = share(other.shields, other.max_shields)
        tokens[key] = token_of(
            other, looks[other.side], figure(other), shields, around.get(key), marks
        )
    return Chart(
        dial=dial,
        ring_names=_RING_NAMES,
        arc_names=tuple(Arc),
        zones=dict.fromkeys(ship.reach() if ship.active and not ship.ionized else (), Zone.REACHED),
        tokens=tokens,
        links=list(_links(battle.ships[key] for key in tokens)),
        trails=trails_on(dial, battle, around, int),
        speed=ship.speed,
        defense=_shields(ship),
        conditions=[
            Footnote(spaced(mark.name.lower()), Ink.CAUTION) for mark in tokens[callsign].marks
        ],
        markers=hazards,
        pursuit_line=True,
        line_names=_line_names(battle, ship),
    )


def figure(ship: StarWarsShip) -> Likeness:
    design, bulk = ship.design, _BULK[ship.design.size]
    if design.ship_class is ShipClass.CAPITAL:
        return Likeness(_CAPITALS.get(design.size, Silhouette.CORVETTE), bulk)
    if design.ship_class is ShipClass.SPACE_TRANSPORT:
        turrets = any(len(weapon.arcs) == len(Arc) for weapon in design.weapons)
        return Likeness(Silhouette.FREIGHTER if turrets else Silhouette.SHUTTLE, bulk)
    if design.crew > 1:
        return Likeness(Silhouette.BOMBER, bulk)
    if bulk < _BULK[Size.TINY]:
        return Likeness(Silhouette.INTERCEPTOR, bulk)
    return Likeness(Silhouette.FIGHTER if len(design.weapons) > 1 else Silhouette.DART, bulk)


def _afflictions(ship: StarWarsShip) -> dict[Mark, object]:
    return {
        Mark.IONIZED: ship.ionized,
        Mark.OUT_OF_CONTROL: ship.out_of_control,
        Mark.SHAKEN: ship.under("shaken"),
    }


def _on_line(
    battle: StarWarsBattle, ship: StarWarsShip, around: Mapping[str, Position]
) -> set[str]:
    """Its quarry belongs on the line ahead, and its pursuers on the line astern."""
    arcs = {other.callsign: REAR for other in battle.on_tail(ship)}
    arcs[battle.lead(ship).quarry] = FRONT
    return {key for key, arc in arcs.items() if key in around and around[key].arc == arc}


def _line_names(battle: StarWarsBattle, ship: StarWarsShip) -> dict[int, str]:
    names = {FRONT: "pursuing"} if battle.lead(ship).quarry else {}
    return names | ({REAR: "pursuer"} if battle.on_tail(ship) else {})


def _shields(ship: StarWarsShip) -> Readout | None:
    if ship.veiled or not ship.max_shields:
        return None
    return Readout("shields", f"{ship.shields}/{ship.max_shields}", Ink.SHIELD)


def _by_wing(battle: StarWarsBattle, around: Mapping[str, Position]) -> dict[str, Position]:
    """With each wingman next after its leader."""
    places = {key: place for place, key in enumerate(around)}

    def place(key: str) -> tuple[int, bool]:
        leader = battle.ships[key].leader
        return places.get(leader, places[key]), bool(leader)

    return {key: around[key] for key in sorted(around, key=place)}


def _links(ships: Iterable[StarWarsShip]) -> Iterator[Tether]:
    for ship in ships:
        if ship.quarry:
            yield Tether(Bond.PURSUIT, ship.callsign, ship.quarry)
        if ship.captor:
            yield Tether(Bond.TRACTOR, ship.captor, ship.callsign)
        if ship.leader:
            yield Tether(Bond.WING, ship.callsign, ship.leader)
