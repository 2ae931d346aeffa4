"""Triggers going off, and setting each other off."""

from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.outcome import ending, is_over
from rules.engine.state.pieces import ENDINGS, Cue, Trigger
from rules.engine.state.ship import Ship
from rules.engine.triggers import waves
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
        wave = waves.called_for(battle, free)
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
