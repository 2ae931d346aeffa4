"""Reading a trigger as the GM gives it, and hiding what it is to bring out."""

from rules.engine.errors import Illegal, Malformed
from rules.engine.model import one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario.entries import TriggerEntry
from rules.engine.state.battle import Battle
from rules.engine.state.names import find_ships
from rules.engine.state.pieces import SHOWING, Consequence, Cue, Trigger
from rules.engine.state.ship import Ship
from rules.engine.state.sides import NEW, read_side, sides_of
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES, read_when
from rules.engine.triggers.deeds import to_lock


def prepare(play: RuledPlay, entry: TriggerEntry) -> Trigger:
    battle, then = play.battle, entry.then
    trigger = Trigger(
        **read_when(play.rules, battle, entry.when),
        then=then,
        what=_read_what(battle, then, one_line(entry.what)),
        side=_whole_side(battle, entry),
        text=entry.text,
    )
    if then is Consequence.NARRATE and not entry.text:
        raise Malformed("Give the text to narrate.")
    ships = _ships(battle, trigger, entry.ship)
    crewed = [ship for ship in ships if ship.people]
    if crewed and CONSEQUENCES[then].spares_players:
        raise Illegal(f"{crewed[0]} has players aboard, who decide that for themselves.")
    if then in SHOWING:
        ships = _out_of_sight(play, ships, then)
    if then is Consequence.UNLOCK and not will_be_locked(battle, trigger.what):
        for piece in to_lock(battle, trigger):
            play.battle = play.battle.with_piece(piece.with_lock(locked=True))
    callsigns = tuple(ship.callsign for ship in ships)
    return trigger.but(ships=callsigns, times=_times(trigger, entry.times))


def will_be_locked(battle: Battle, name: str) -> bool:
    """Then it can stay open for now, though a trigger is to unlock it."""
    locking = (t for t in battle.triggers if t.then is Consequence.LOCK and not t.spent)
    return any(piece.is_called(t.what) for t in locking for piece in battle.called(name))


def _read_what(battle: Battle, then: Consequence, typed: str) -> str:
    detail = CONSEQUENCES[then].detail
    if not detail:
        if typed:
            raise Malformed(f"A trigger to {then} takes no “what”. Leave it out.")
        return ""
    if not (typed or detail.optional):
        raise Malformed(f"Give {detail.prompt.lower()} as “what”, such as {detail.example}.")
    return detail.read(battle, typed)


def _whole_side(battle: Battle, entry: TriggerEntry) -> str:
    """It then befalls a ship that joins the side later, too."""
    typed = one_line(entry.ship)
    known = typed.casefold() in sides_of(battle) and typed.upper() not in battle.ships
    whole = CONSEQUENCES[entry.then].whole_sides and (known or typed.startswith(NEW))
    return read_side(typed) if whole else ""


def _ships(battle: Battle, trigger: Trigger, typed: str) -> list[Ship]:
    """With none named, it befalls the one that it watches."""
    if trigger.side or not CONSEQUENCES[trigger.then].able:
        return []
    if typed:
        return find_ships(battle, typed)
    if trigger.then is Consequence.REVEAL and battle.hidden_terrain:
        return []
    if trigger.watched and trigger.cue is not Cue.OUT and trigger.then is not Consequence.ARRIVE:
        return [battle.ships[trigger.watched]]
    raise Malformed("Name the ship that this happens to, such as T1, T2-T4 or a side.")


def _out_of_sight(play: RuledPlay, ships: list[Ship], then: Consequence) -> list[Ship]:
    """Those that are hidden. If none is, they are all hidden now."""
    if crewed := [ship for ship in ships if ship.people and not ship.hidden]:
        raise Illegal(f"{crewed[0]} has players aboard, so it is in the fight already.")
    reserve = then is Consequence.ARRIVE
    chosen = [ship for ship in ships if ship.hidden] or ships
    return [play.change(ship, hidden=True, reserve=ship.reserve or reserve) for ship in chosen]


def _times(trigger: Trigger, given: int) -> int:
    if given > 1 and not CUES[trigger.cue].repeats:
        raise Malformed(f"“{trigger.when}” comes only once. To repeat, write every 2 rounds.")
    if given > 1 and not CONSEQUENCES[trigger.then].repeats:
        raise Malformed(f"A trigger can {trigger.then} only once. Leave out “times”.")
    return given or usual_times(trigger)


def usual_times(trigger: Trigger) -> int:
    endless = trigger.cue is Cue.EVERY and CONSEQUENCES[trigger.then].repeats
    return 0 if endless else 1
