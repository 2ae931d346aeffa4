"""A Starfinder ship's scope: who is where, how far off, and what is flying between."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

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
from bot.render.layout.geometry import Point, Spot, seat
from bot.render.layout.rings import Cell
from bot.render.layout.silhouettes import Silhouette
from bot.render.palette import Ink
from bot.render.scene import (
    Bond,
    Chart,
    Footnote,
    Likeness,
    Mark,
    Quadrant,
    Salvo,
    Tether,
    Token,
)
from bot.render.sides import Look
from bot.render.starfinder.reach import EDGES, ring_of, zones
from rules.engine.state.positions import ARCS, Position
from rules.engine.words import counted, signed
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.design import Size
from rules.starfinder.effects import SPEED, EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition
from rules.starfinder.terrain import sensed

_RING_NAMES = ("1–5", "6–10", "11–20", "21–40", "41+")
_COLLAR = 30
"""Room for the viewer's four shields."""
_ALLY = 72
_ALLY_PLACES = (*(Point(x, 370) for x in (242, 325, 408)), *(Point(408, y) for y in (284, 198)))
"""Along the bottom to the corner, and then up."""
_FIGURES = {
    Size.TINY: Likeness(Silhouette.DART, 0.15),
    Size.SMALL: Likeness(Silhouette.BOMBER, 0.3),
    Size.MEDIUM: Likeness(Silhouette.SHUTTLE, 0.45),
    Size.LARGE: Likeness(Silhouette.CORVETTE, 0.65),
    Size.HUGE: Likeness(Silhouette.CRUISER, 0.8),
    Size.GARGANTUAN: Likeness(Silhouette.DREADNOUGHT, 0.9),
    Size.COLOSSAL: Likeness(Silhouette.DREADNOUGHT, 1),
    Size.SUPERCOLOSSAL: Likeness(Silhouette.DREADNOUGHT, 1),
}
_CONDITION_INKS = {
    Condition.GLITCHING: Ink.CAUTION,
    Condition.MALFUNCTIONING: Ink.ORANGE,
    Condition.WRECKED: Ink.DANGER,
}


def chart(battle: StarfinderBattle, callsign: str, news: Collection[str]) -> Chart:
    ship, seen, looks = battle.ships[callsign], in_sight(battle, callsign, news), looks_in(battle)
    around = {key: at for key, at in seen.items() if battle.ships[key].side != ship.side}
    salvos, links = _salvos(battle, callsign, around), list(_links(battle))
    prominent = prominent_in(battle, news)
    dial = rings.lay_out(callsign, _cells(around, salvos), prominent=prominent, collar=_COLLAR)
    sensors = 0 if ship.veiled else sensed(battle, ship.design.sensor_range)
    return Chart(
        dial=dial,
        ring_names=_RING_NAMES,
        arc_names=[ship.quadrant(arc) for arc in ARCS],
        zones=zones(battle, ship, around),
        tokens={
            key: _token(battle, ship, battle.ships[key], looks, around.get(key))
            for key in (callsign, *seen)
        },
        links=links,
        trails=trails_on(dial, battle, around, ring_of),
        speed=f"{ship.speed} {signed(boost)}" if (boost := ship.shift(SPEED)) else str(ship.speed),
        conditions=list(_conditions(battle, ship)),
        markers=salvos,
        sensor_ring=EDGES.index(sensors) if sensors in EDGES else None,
        quadrants=[_quadrant(ship, arc) for arc in ARCS],
        allies=_in_the_corner([key for key in seen if key not in around], links, prominent),
    )


def figure(ship: StarfinderShip) -> Likeness:
    """By size alone, which is all that an unscanned ship shows."""
    return _FIGURES[ship.design.size]


def _token(
    battle: StarfinderBattle,
    viewer: StarfinderShip,
    ship: StarfinderShip,
    looks: Mapping[str, Look],
    at: Position | None,
) -> Token:
    """A contact's gauge is for the shield that faces the viewer, and any other's for all four."""
    shields = (
        _screen(ship, at.other_arc) if at else share(ship.screens.total, ship.full_screens.total)
    )
    mines = any(field.layer == ship.callsign for field in battle.mines)
    marks = {
        Mark.BOARDED: battle.parties_aboard(ship),
        Mark.DAMAGED_SYSTEMS: ship.damaged,
        Mark.MINES: mines,
        **hangar_marks(battle, ship),
    }
    token = token_of(ship, looks[ship.side], figure(ship), shields, at, marks)
    if at is None:
        return token
    return token._replace(hexes=tuple(dict.fromkeys((at.range, battle.coming_range(viewer, ship)))))


def _screen(ship: StarfinderShip, arc: int) -> float:
    quadrant = ship.quadrant(arc)
    return share(ship.screens.at(quadrant), ship.full_screens.at(quadrant))


def _quadrant(ship: StarfinderShip, arc: int) -> Quadrant:
    quadrant, left = ship.quadrant(arc), _screen(ship, arc)
    if ship.veiled:
        return Quadrant(left)
    armor = ship.ablative_armor.at(quadrant) if ship.design.ablative_armor.at(quadrant) else None
    return Quadrant(left, ship.screens.at(quadrant), armor)


def _conditions(battle: StarfinderBattle, ship: StarfinderShip) -> Iterator[Footnote]:
    if boarders := sum(party.size for party in battle.parties_aboard(ship)):
        yield Footnote(f"{counted(boarders, 'boarder')} aboard", Ink.DANGER)
    if inbound := sum(missile.target == ship.callsign for missile in battle.missiles):
        yield Footnote(f"{counted(inbound, 'missile')} inbound", Ink.DANGER)
    for system, state in ship.damaged.items():
        yield Footnote(f"{system.words} {state.word}", _CONDITION_INKS[state])
    if ship.under(EffectKind.INVERTED):
        yield Footnote("port and starboard swapped", Ink.SHIELD)
    if ship.design.deflector.value and not ship.veiled:
        yield Footnote(f"deflectors DV {ship.design.deflector.value}", Ink.SHIELD)


def _links(battle: StarfinderBattle) -> Iterator[Tether]:
    yield from (Tether(Bond.PURSUIT, chase.pursuer, chase.quarry) for chase in battle.chases)
    yield from (Tether(Bond.TRACTOR, beam.holder, beam.held) for beam in battle.beams)
    for callsign, ship in battle.ships.items():
        yield from (
            Tether(Bond.TRACTOR, e.against, callsign) for e in ship.under(EffectKind.ANCHORED)
        )


def _salvos(battle: StarfinderBattle, viewer: str, around: Collection[str]) -> dict[str, Salvo]:
    """The viewer's own missiles, and those aimed at it."""
    gaps = defaultdict(list)
    for missile in battle.missiles:
        ends = missile.firer, missile.target
        if viewer in ends and any(end in around for end in ends):
            gaps[ends].append(missile.gap)
    return {" to ".join(ends): Salvo(*ends, len(each), min(each)) for ends, each in gaps.items()}


def _cells(around: Mapping[str, Position], salvos: Mapping[str, Salvo]) -> dict[str, Cell]:
    """Missiles come straight after their firer, so that no ship stands between them."""
    cells = {}
    for callsign, at in around.items():
        cells[callsign] = ring_of(at.range), at.arc
        for key, salvo in salvos.items():
            if callsign in (salvo.firer, salvo.target):
                cells[key] = _cell_of(salvo, around)
    return cells


def _cell_of(salvo: Salvo, around: Mapping[str, Position]) -> Cell:
    if firer := around.get(salvo.firer):
        return ring_of(salvo.gap), firer.arc
    target = around[salvo.target]
    return ring_of(target.range - salvo.gap), target.arc


def _in_the_corner(
    allies: Sequence[str], links: Sequence[Tether], prominent: Collection[str]
) -> list[Spot]:
    """Those with links come first, where the way to the dial passes no other ally."""
    linked = {end for link in links for end in (link.start, link.end)}
    in_order = sorted(allies, key=lambda key: (key not in linked, key not in prominent))
    return seat(in_order, _ALLY_PLACES, _ALLY)
