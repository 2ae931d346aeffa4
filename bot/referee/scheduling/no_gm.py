"""What keeps a battle going when it has no GM to do so."""

from rules.engine.errors import Illegal
from rules.engine.state.battle import Battle
from rules.engine.state.outcome import outcome
from storage.records import Pause, Table

MOST_ROUNDS_PLAYED_OUT = 12


def is_crewed(battle: Battle) -> bool:
    return any(ship.people for ship in battle.ships.values())


def is_flown(battle: Battle) -> bool:
    """Whether any player has a ship that is still in the fight."""
    return any(ship.people and ship.active for ship in battle.ships.values())


def needs_a_pilot(battle: Battle, table: Table) -> bool:
    """No player is flying, and the fight stands still until one does or it is played out."""
    return not (table.gms or is_flown(battle) or table.playing_out)


def is_finished(battle: Battle, table: Table) -> bool:
    if not battle.round:
        # The sides may part before initiative.
        return bool(outcome(battle)) and any(not ship.active for ship in battle.ships.values())
    drawn_out = table.playing_out and battle.round - table.attended > MOST_ROUNDS_PLAYED_OUT
    return battle.decided or bool(drawn_out) or not battle.due


def kept_going(before: Table, battle: Battle, table: Table) -> Table:
    """The table after a step: ended once the fight is, and stopped only at a player's turn."""
    table = table.but(playing_out=table.playing_out and not is_flown(battle))
    if is_finished(battle, table):
        return table.but(ended=True, orders=(), paused=None)
    if (before.gms and table.paused is Pause.GM) or not is_crewed(battle):
        table = table.but(paused=None)
    return table if waits_for_a_player(battle) else table.but(holding=False)


def require_welcome(person: int, battle: Battle, table: Table) -> None:
    """However they come by a seat."""
    if person in table.unseated and any(ship.aboard(person) for ship in battle.ships.values()):
        raise Illegal("The host has taken you out of this fight.", "/play starts one of your own.")


def waits_for_a_player(battle: Battle) -> bool:
    due = (battle.ships[callsign] for callsign in battle.due)
    return any(ship.aboard(part) for ship in due for part in ship.waiting_for)
