"""Triggers going off and setting each other off, and reserves that come before their cue."""

from collections.abc import Iterable, Sequence

from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.outcome import ending, in_play, is_over, outcome, standing
from rules.engine.state.pieces import (
    ENDINGS,
    SHOWING,
    Consequence,
    Cue,
    Objective,
    Standing,
    Trigger,
)
from rules.engine.state.ship import Ship
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES


class Chain:
    """The triggers that follow from one change. Each has one place in it, so it ends."""

    def __init__(self, play: RuledPlay) -> None:
        self._play = play
        self._over = play.battle.decided or ending(play.battle) is not None
        self._had: set[int] = set()

    def run(self) -> bool:
        """Fire all that are due. False if none was."""
        play, before = self._play, len(self._had)
        while play.battle.triggers and (trigger := self._next()):
            self._had.add(trigger.id)
            for _ in range(trigger.cued):
                _fire(play, trigger.id)
            play.rules.tidy(play)
        for trigger in (each for each in play.battle.triggers if each.cued):
            play.battle = play.battle.with_piece(trigger.but(cued=0))
        return len(self._had) > before

    def _next(self) -> Trigger | None:
        if self._over:
            return None
        _look_at_cues(self._play)
        battle = self._play.battle
        free = [each for each in battle.triggers if not (each.spent or each.id in self._had)]
        if cued := next((each for each in free if each.cued), None):
            return cued
        wave = _early_wave(battle, free)
        return wave and wave.but(cued=1)


def begin_round(play: RuledPlay) -> None:
    battle = play.battle
    due = [t for t in battle.triggers if t.cue is Cue.EVERY and not battle.round % t.amount]
    for trigger in due if due and not is_over(battle) else ():
        play.battle = play.battle.with_piece(trigger.but(cued=1))


def _look_at_cues(play: RuledPlay) -> None:
    for trigger in play.battle.triggers:
        holds = CUES[trigger.cue].holds
        if holds and not trigger.spent and holds(play.rules, play.battle, trigger) != trigger.held:
            risen = not trigger.held
            play.battle = play.battle.with_piece(trigger.but(held=risen, cued=trigger.cued + risen))


def ships_of(battle: Battle, trigger: Trigger) -> list[Ship]:
    if trigger.side:
        return [ship for ship in battle.ships.values() if ship.side == trigger.side]
    return [battle.ships[callsign] for callsign in trigger.ships]


def _fire(play: RuledPlay, number: int) -> None:
    """With none of its ships left for it, a trigger says nothing."""
    [trigger] = (each for each in play.battle.triggers if each.id == number)
    if trigger.spent or (trigger.then in ENDINGS and ending(play.battle)):
        return
    play.battle = play.battle.with_piece(trigger.but(fired=trigger.fired + 1))
    rule = CONSEQUENCES[trigger.then]
    ships = rule.able(play.battle, ships_of(play.battle, trigger)) if rule.able else []
    if (trigger.ships or trigger.side) and not ships:
        return
    if trigger.text:
        with play.scene():
            play.headline("{text}", text=trigger.text)
    rule.do(play, trigger, ships)


def _early_wave(battle: Battle, waiting: Sequence[Trigger]) -> Trigger | None:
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
