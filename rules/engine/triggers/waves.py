"""Reserves that come early, because the fight or an objective would be settled without them."""

from collections.abc import Iterable, Sequence

from rules.engine.state.battle import Battle
from rules.engine.state.outcome import in_play, is_over, outcome, standing
from rules.engine.state.pieces import SHOWING, Consequence, Cue, Objective, Standing, Trigger
from rules.engine.state.ship import Ship


def called_for(battle: Battle, waiting: Sequence[Trigger]) -> Trigger | None:
    """The trigger that fires before its cue, since waiting for it would show."""
    waves = [t for t in waiting if (t.cue, t.then) == (Cue.ROUND, Consequence.ARRIVE)]
    if waves and is_over(battle):
        saving = (wave for wave in waves if not outcome(_with_arrived(battle, wave.ships)))
        if first := min(saving, key=lambda wave: wave.amount, default=None):
            return first
    wanted = {ship.callsign for ship in reserves_called_for(battle)}
    bringing = (each for each in waiting if each.then in SHOWING and wanted & {*each.ships})
    return min(bringing, key=lambda each: (each.cue is not Cue.ROUND, each.amount), default=None)


def reserves_called_for(battle: Battle) -> list[Ship]:
    """Those that an objective counts, once it or the fight would be settled without them."""
    for objective in () if battle.decided else battle.objectives:
        counted = (battle.ships[key] for key in (*objective.ships, *objective.who))
        reserves = [ship for ship in counted if ship.reserve and ship.lurking and ship.active]
        if (
            reserves
            and not objective.locked
            and (is_over(battle) or _is_settled(battle, objective))
        ):
            after = _with_arrived(battle, (ship.callsign for ship in reserves))
            if not (outcome(after) or _is_settled(after, objective)):
                return reserves
    return []


def _with_arrived(battle: Battle, callsigns: Iterable[str]) -> Battle:
    arrived = {key: battle.ships[key].but(hidden=False) for key in callsigns}
    return battle.but(ships={**battle.ships, **arrived})


def _is_settled(battle: Battle, objective: Objective) -> bool:
    known = (each for each in in_play(battle) if each.id == objective.id)
    return any(standing(battle, each) is not Standing.OPEN for each in known)
