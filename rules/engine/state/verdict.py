"""How a fight has turned out for the players, and what their side is called."""

from rules.engine.state.battle import Battle
from rules.engine.state.ship import Ship
from rules.engine.words import in_words

_MOST_NAMED = 2


def heroes_side(seen: Battle) -> str | None:
    """The side of all the players, unless they are set against each other."""
    side, *others = seen.player_sides
    return None if others or not seen.has_side(side) else side


def flag_of(seen: Battle, side: str) -> str:
    """A side by the ships that stand for it: "Red Five", or "Red Five and allies"."""
    ships = [ship for ship in seen.ships.values() if ship.side == side and not ship.is_object]
    ships = [s for s in ships if s.people] or [s for s in ships if s.joinable] or ships
    names = list(dict.fromkeys(map(_called, ships)))
    if len(names) == len(ships) <= _MOST_NAMED:
        return in_words(names or [side])
    return f"{names[0]} and allies" if len(names) > 1 else f"the {ships[0].name} flight"


def _called(ship: Ship) -> str:
    return f"the {ship.name}" if ship.name == ship.design.name else ship.name


def verdict(seen: Battle, winner: str | None) -> str:
    """Such as "Defeat for Red Five". Empty if nobody has won or lost by name."""
    heroes = heroes_side(seen)
    if heroes and winner != heroes:
        return f"Defeat for {flag_of(seen, heroes)}" if winner else ""
    return f"Victory for {flag_of(seen, winner)}" if winner else ""
