"""The initiative call: opened by the GM, answered by anyone in any order, then closed."""

from rules.engine.actions.checks import Check
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.events import Fact
from rules.engine.state.ship import Ship
from rules.engine.turns.order_of_play import begin_round


def unrolled(battle: Battle) -> list[Ship]:
    """A docked ship rolls too, for it may launch between one turn and the next."""
    ships = (ship for ship in battle.ships.values() if ship.present or ship.active)
    return [ship for ship in ships if ship.initiative is None and not ship.is_object]


def call(play: RuledPlay) -> None:
    _before_round_one(play.battle)
    play.update(calling=True)
    play.headline("The GM calls for initiative")


def roll(play: RuledPlay, ship: Ship, mod: int = 0) -> None:
    """Roll for a ship, and for the GM ships that were added with it."""
    ship = play.now(ship)
    _require_a_crew(ship)
    if ship.initiative is not None:
        raise Illegal(
            f"{ship} already has initiative {ship.initiative}.",
            gm_cure="The GM can /initiative set it.",
        )
    with play.scene(ship, situational=mod):
        total = play.check(
            Check(ship, ship.initiative_modifiers(), purpose="initiative"), Fact.INITIATIVE
        ).total
    for other in unrolled(play.battle):
        if other.callsign == ship.callsign or _same_squad(ship, other):
            play.change(other, initiative=total)


def _require_a_crew(ship: Ship) -> None:
    if ship.is_object:
        raise Illegal(f"{ship} is an object, which takes no turns and has no initiative.")


def _same_squad(ship: Ship, other: Ship) -> bool:
    alike = (ship.squad, ship.hidden) == (other.squad, other.hidden)
    return bool(ship.squad) and alike and not ship.people and not other.people


def roll_the_rest(play: RuledPlay) -> None:
    while waiting := unrolled(play.battle):
        roll(play, waiting[0])


def set_total(play: RuledPlay, ship: Ship, total: int) -> None:
    _require_a_crew(ship)
    play.change(ship, initiative=total)
    play.headline("{ship}'s initiative is {amount}", kind=Fact.OVERRIDE, ship=ship, amount=total)


def close(play: RuledPlay) -> None:
    """Roll for whoever has not, and start round 1."""
    _before_round_one(play.battle)
    if not play.battle.sides_left:
        raise Illegal(
            "No ship is in the open yet.", gm_cure="Add some with /gm add or /ship launch."
        )
    play.headline("The fight begins")
    roll_the_rest(play)
    play.update(calling=False)
    with play.scene():
        play.rules.begin_fight(play)
    begin_round(play, 1)


def _before_round_one(battle: Battle) -> None:
    if battle.round:
        raise Illegal(
            "The fight has begun.",
            gm_cure="The GM can move a ship in the order with /initiative set.",
        )
