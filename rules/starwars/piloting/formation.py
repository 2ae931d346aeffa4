"""Moving a ship, and with it the rest of its wing."""

from collections.abc import Collection
from typing import Any

from rules.engine.errors import Illegal
from rules.engine.state.events import Fact
from rules.starwars import states
from rules.starwars.battle import StarWarsMove, StarWarsPlay
from rules.starwars.scales import ARCS
from rules.starwars.ship import StarWarsShip

LEFT_TURN, REVERSAL, RIGHT_TURN = 1, 2, 3
"""How many arcs clockwise each moves the other ships on the turner's template."""


def change(play: StarWarsPlay, ship: StarWarsShip, **changes: Any) -> None:
    """Change a ship and its wingmen alike."""
    for member in (ship, *play.battle.wingmen(ship)):
        play.change(member, **changes)


def place(
    play: StarWarsPlay,
    ship: StarWarsShip,
    other: StarWarsShip,
    range: int | None = None,
    arc: int | None = None,
    other_arc: int | None = None,
) -> None:
    """Two wings move as wholes. Within one wing, only the two ships move."""
    ours, theirs = play.battle.wing(play.now(ship)), play.battle.wing(play.now(other))
    if ours[0] is theirs[0]:
        ours, theirs = [ship], [other]
    near, far = [each.callsign for each in ours], [each.callsign for each in theirs]
    play.update(positions=play.battle.positions.placed_as_wholes(near, far, range, arc, other_arc))


def rotate(play: StarWarsPlay, ships: list[StarWarsShip], quarters: int) -> None:
    """Turn ships together. Their pursuers stay on their tails."""
    battle = play.battle
    pursuers = (member for pursuer in battle.on_tail(ships[0]) for member in battle.wing(pursuer))
    staying = {ship.callsign for ship in (*ships, *pursuers)}
    positions = battle.positions
    for ship in ships:
        positions = positions.rotated(ship.callsign, quarters, staying)
    play.update(positions=positions)


def give_up_pursuit(play: StarWarsPlay, ship: StarWarsShip) -> None:
    if quarry := play.battle.ships.get(play.now(ship).quarry):
        play.change(ship, quarry="")
        play.tell(
            Fact.LINK,
            "{ship} is no longer pursuing {target}.",
            ship=ship,
            target=quarry,
            says=states.PURSUIT,
        )


_CURES = {LEFT_TURN: "Turn left", RIGHT_TURN: "Turn right", REVERSAL: "Reverse"}


def after_turning(arc: int, quarters: int) -> int:
    return (arc + quarters) % len(ARCS)


def out_of_arc(move: StarWarsMove, wanted: Collection[int]) -> Illegal | None:
    """The reason and the cure, if the target is in none of these arcs."""
    battle, ship, target = move.battle, move.ship, move.target
    arc = battle.arc(ship, target)
    if arc in wanted:
        return None
    if battle.lead(target) in battle.on_tail(ship):
        return Illegal(
            "is on your tail, in your rear arc.", "Shake it off with /fly break.", of=target
        )
    turn = next(turn for turn in _CURES if after_turning(arc, turn) in wanted)
    goal = ARCS[after_turning(arc, turn)]
    return Illegal(
        f"is in your {ARCS[arc]} arc.", f"{_CURES[turn]} to bring it to the {goal}.", of=target
    )
