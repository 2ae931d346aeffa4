"""What every rule set's chart is made with."""

from collections.abc import Callable, Collection, Mapping

from bot.render.layout.rings import Dial
from bot.render.layout.silhouettes import Silhouette
from bot.render.layout.trails import former_positions, path
from bot.render.scene import Likeness, Mark, Token, TrailMark
from bot.render.sides import Look, looks_of
from rules.engine.state.battle import Battle
from rules.engine.state.positions import Position
from rules.engine.state.ship import Ship

_MOST_TRAILS = 6
"""A turn moves every ship on the template, and more trails than these are only a tangle."""


def share(points: int, maximum: int) -> float:
    return min(1, max(0, points / maximum)) if maximum else 0


def looks_in(battle: Battle) -> Mapping[str, Look]:
    return looks_of(ship.side for ship in battle.ships.values())


def in_sight(battle: Battle, callsign: str, news: Collection[str]) -> dict[str, Position]:
    """The ships around one. Any that has left the fight stays only while it is in the news."""
    around = battle.positions.around(callsign).items()
    shown = {key for key, s in battle.ships.items() if s.present or (key in news and not s.carrier)}
    return {key: at for key, at in around if key in shown}


def hangar_marks(battle: Battle, ship: Ship) -> dict[Mark, object]:
    return {Mark.CARRYING: ship.has_hangar and battle.carried_by(ship)}


def prominent_in(battle: Battle, news: Collection[str]) -> set[str]:
    """The last ships that should go into a stack."""
    return {*news, *(key for key, ship in battle.ships.items() if ship.people)}


def token_of(
    ship: Ship,
    look: Look,
    figure: Likeness,
    shields: float = 0,
    at: Position | None = None,
    marks: Mapping[Mark, object] | None = None,
) -> Token:
    """It points so as to have the viewer in the arc that it does, and wears the marks that hold."""
    held = {Mark.HIDDEN: ship.hidden, **(marks if marks and ship.active else {})}
    return Token(
        ship.callsign,
        look,
        figure._replace(silhouette=Silhouette.STATION) if ship.is_object else figure,
        ship.status,
        share(ship.hull, ship.max_hull),
        shields,
        heading=(at.arc + 2 - at.other_arc) % 4 if at else 0,
        marks=tuple(mark for mark, holds in held.items() if holds),
        art=0 if ship.hidden else ship.art,
    )


def trails_on(
    dial: Dial, battle: Battle, around: Mapping[str, Position], ring_of: Callable[[int], int]
) -> list[TrailMark]:
    """The last move. Ships that went from one cell to another together share a trail."""
    former = former_positions(battle, dial.hub.keys[0])
    trails = {}
    for spot in dial.spots:
        if (key := spot.keys[0]) in former:
            was, now = ((ring_of(at.range), at.arc) for at in (former[key], around[key]))
            if was != now and (was, now) not in trails:
                radius = spot.at.radius if was[0] == now[0] else dial.bands[was[0]].middle
                trails[was, now] = TrailMark(key, path(spot.at, radius, now[1] - was[1]))
    return list(trails.values())[:_MOST_TRAILS]
