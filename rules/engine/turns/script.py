"""What the GM has written comes to pass: morale breaks, triggers fire and objectives are judged."""

from collections.abc import Iterator
from typing import Any

from rules.engine.ruleset import RuledPlay
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.outcome import Outcome, judge, outcome
from rules.engine.state.pieces import Goal, Objective, Standing
from rules.engine.state.ship import Ship, Status
from rules.engine.state.verdict import heroes_side, verdict
from rules.engine.state.views import Viewer, view
from rules.engine.triggers import deeds
from rules.engine.triggers.firing import Chain, reserves_called_for
from rules.engine.words import in_words


def unfold(play: RuledPlay) -> None:
    chain = Chain(play)
    _set_off(play, chain)
    while play.battle.objectives:
        # Protecting is met by the victory, which a trigger may yet put off.
        if play.battle.triggers and _judge(play, Goal.PROTECT) and _set_off(play, chain):
            continue
        judged = _judge(play)
        if not (judged and play.battle.triggers and _set_off(play, chain)):
            break


def _set_off(play: RuledPlay, chain: Chain) -> bool:
    """False if no trigger fired."""
    before = play.battle
    if not before.round:
        return False
    deeds.surrender(play, None, [ship for ship in before.ships.values() if _loses_heart(ship)])
    _note_ships_reached(play)
    fired = chain.run()
    if reserves := reserves_called_for(play.battle):
        deeds.arrive(play, None, reserves)
    if play.battle is not before:
        _note_ships_reached(play)
        play.rules.tidy(play)
        play.tell_changes()
    return fired


def _loses_heart(ship: Ship) -> bool:
    breaks = ship.morale.surrender and ship.active and not ship.people
    return bool(breaks) and ship.hull_at(ship.morale.surrender)


def _note_ships_reached(play: RuledPlay) -> None:
    for objective in play.battle.objectives:
        if objective.kind is Goal.REACH and not objective.locked:
            reached = tuple(dict.fromkeys((*objective.reached, *_alongside(play, objective))))
            if reached != objective.reached:
                play.battle = play.battle.with_piece(objective.but(reached=reached))


def _alongside(play: RuledPlay, objective: Objective) -> Iterator[str]:
    """Each place that one of the side's ships is at, or each escorted ship that is at its place."""
    battle = play.battle
    flying = [s for s in battle.ships.values() if s.active and s.present and not s.lurking]
    own = [ship for ship in flying if ship.side == objective.side and ship.fights]
    bound = [ship for ship in flying if ship.callsign in objective.who] if objective.who else own
    for place in map(battle.ships.__getitem__, objective.ships):
        for ship in bound if place.present and not place.hidden else ():
            if ship is not place and play.rules.within_reach(battle, ship, place):
                yield ship.callsign if objective.who else place.callsign


def _judge(play: RuledPlay, not_yet_met: Goal | None = None) -> bool:
    """False if they all stand as they did."""
    battle = play.battle
    _, states = judge(battle)
    for objective in battle.objectives:
        state = states[objective.id]
        if state is not objective.state and (objective.kind, state) != (not_yet_met, Standing.WON):
            play.battle = play.battle.with_piece(objective.but(state=state))
            if state is not Standing.OPEN:
                _tell_standing(play, objective, state)
    return play.battle is not battle


def _tell_standing(play: RuledPlay, objective: Objective, state: Standing) -> None:
    known, heroes = play.battle.in_public(objective), deeds.whose_story(play.battle)
    with play.scene(audience=None if known else GM_ONLY):
        play.headline(
            "{whose} {state}{side}: {objective}",
            state="met" if state is Standing.WON else "lost",
            whose="Objective" if heroes in (None, objective.side) else "The enemy's objective is",
            side="" if heroes else f" for {objective.side}",
            objective=known or objective,
        )


def tell_outcome(play: RuledPlay, result: Outcome) -> None:
    battle = play.battle
    others = (s for s in battle.ships.values() if s.side != result.winner and not s.hidden)
    escaped = [ship for ship in others if ship.status is Status.ESCAPED]
    seen = view(battle, Viewer.public(battle))
    if result.objective and result.objective.hidden:
        # It must not take the place of the one that the players would have been told of.
        apparent = outcome(seen)
        result = apparent if apparent and apparent.winner == result.winner else result
    known = result.objective and battle.in_public(result.objective)
    values: dict[str, Any] = {"verdict": verdict(seen, result.winner), "objective": known}
    if result.winner and not seen.has_side(result.winner):
        template = "The battle is decided"
    elif known and known.state is Standing.WON and heroes_side(seen) in (None, known.side):
        template = "{verdict}: {objective}"
    elif known or result.decreed or battle.sides_left - {result.winner}:
        template = "{verdict}" if result.winner else "The battle is lost"
    elif escaped:
        values["escape"] = f"{in_words(escaped)} {'escapes' if len(escaped) == 1 else 'escape'}"
        template = "{verdict}: {escape}, leaving the field" if result.winner else "{escape}"
    else:
        template = "{verdict}" if result.winner else "No ship is left fighting"
    with play.scene(kind=Fact.OUTCOME):
        play.headline(template, **values)
