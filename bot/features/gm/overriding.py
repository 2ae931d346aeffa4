"""The GM's word: overrides, hazards and house numbers."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial

from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Malformed
from rules.engine.model import MAX_NAME, one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import overrides
from rules.engine.state.events import Fact
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ships, match, whole_number
from rules.engine.state.ship import Ship


def override(
    viewpoint: Viewpoint,
    typed: str,
    change: Callable[[RuledPlay, Ship], object],
    *,
    shown: bool = False,
    fit: Callable[[Ship], bool] = lambda _: True,
) -> Committed:
    """Change one ship or several by the GM's word. `shown` asks for a template in the reply."""
    ships = _named(viewpoint, typed, fit)
    centre = _centre(ships) if shown else ""
    return commit(viewpoint, Cause.OVERRIDE, lambda play: _each(play, ships, change), ship=centre)


def _named(viewpoint: Viewpoint, typed: str, fit: Callable[[Ship], bool]) -> list[Ship]:
    """Of several, those that the command does not `fit` are passed over."""
    ships = find_ships(viewpoint.battle, typed) if typed else [viewpoint.seat().ship]
    return list(filter(fit, ships)) or ships


def _centre(ships: list[Ship]) -> str:
    return min(ships, key=lambda ship: ship.hidden).callsign


def _each(play: RuledPlay, ships: list[Ship], change: Callable[[RuledPlay, Ship], object]) -> None:
    for ship in ships:
        with play.scene():
            change(play, play.now(ship))


def damage(
    viewpoint: Viewpoint, typed: str, amount: int, dice: str, arc: str, *, direct: bool
) -> Committed:
    ships = _named(viewpoint, typed, lambda ship: ship.present)
    if bool(amount) == bool(dice):
        raise Malformed("Give either an amount or dice, such as 4d6.")

    def change(play: RuledPlay) -> None:
        dealt = amount or overrides.roll_damage(play, ships, dice)
        _each(play, ships, partial(overrides.damage, amount=dealt, arc=arc, direct=direct))

    return commit(viewpoint, Cause.OVERRIDE, change, ship=_centre(ships))


def reveal_all(viewpoint: Viewpoint, ships: list[Ship]) -> Committed:
    def change(play: RuledPlay) -> None:
        for ship in ships:
            overrides.reveal(play, ship, numbers=False)

    return commit(viewpoint, Cause.OVERRIDE, change, ship=ships[0].callsign)


def hazard(viewpoint: Viewpoint, typed: str, name: str, size: str) -> Committed:
    """Put a hazard before the ships in a list, or before every ship that can fly."""
    battle = viewpoint.battle
    if typed.strip().casefold() in ("", "all"):
        # A hidden ship's answer can wait indefinitely, and must not hold up the others' hazard.
        asked = {question.ship for question in battle.questions}
        ships = [
            ship
            for ship in battle.ships.values()
            if ship.active
            and not (ship.is_object or ship.carrier)
            and not (ship.hidden and (ship.reserve or ship.callsign in asked))
        ]
    else:
        ships = _named(viewpoint, typed, lambda ship: ship.active and ship.present)
    return commit(
        viewpoint,
        Cause.OVERRIDE,
        lambda play: play.rules.hazard(play, ships, one_line(name)[:MAX_NAME], size),
    )


class Scope(StrEnum):
    SERVER = "server"
    BATTLE = "battle"


def house_rule(viewpoint: Viewpoint, name: str, typed: str, scope: Scope) -> Committed:
    """Replace a house number in this battle, and perhaps in the server's later ones."""
    rules, guild = viewpoint.rules, viewpoint.game.place.guild
    key = match(name, {key: n.about for key, n in rules.house.numbers.items()}, "house number")
    number, house = rules.house.numbers[key], viewpoint.store.servers.house(guild)
    resetting = typed.strip().casefold() == "default"
    value = number.value if resetting else whole_number(typed, key, number.low, number.high)
    # A battle that overrules its server keeps even the default, for when it is saved.
    kept = value != number.value or (scope is Scope.BATTLE and key in house.get(rules.key, {}))

    def replaced(numbers: Mapping[str, int]) -> dict[str, int]:
        return {k: v for k, v in {**numbers, key: value}.items() if k != key or kept}

    def change(play: RuledPlay) -> None:
        options = play.battle.options
        play.update(options=options.but(house=replaced(options.house)))
        where = "on this server" if scope is Scope.SERVER else "in this battle"
        play.headline("House rule: {key} is {value} {where}", key=key, value=value, where=where)
        play.tell(
            Fact.NOTE,
            "{about}. The default is {value}.",
            about=number.about.rstrip("."),
            value=number.value,
        )

    result = commit(viewpoint, Cause.TABLE, change)
    if scope is Scope.SERVER:
        later = {**house, rules.key: replaced(house.get(rules.key, {}))}
        viewpoint.store.servers.set_house(guild, later)
    return result
