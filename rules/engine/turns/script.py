"""What the GM has written comes to pass: morale breaks, triggers fire and objectives are judged."""

from collections.abc import Iterable
from typing import Any

from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.outcome import Outcome, in_play, judge, outcome, standing
from rules.engine.state.pieces import Consequence, Cue, Goal, Objective, Standing, Trigger
from rules.engine.state.ship import NEUTRAL, Ship, Status, Tactic
from rules.engine.state.verdict import heroes_side, verdict
from rules.engine.state.views import Viewer, view
from rules.engine.words import in_words


def unfold(play: RuledPlay) -> None:
    """One trigger may set off another, but each fires once, so this ends."""
    before = play.battle
    if before.round:
        for ship in before.ships.values():
            if ship.morale.surrender and not ship.people and ship.hull_at(ship.morale.surrender):
                _surrender(play, [ship])
        _note_ships_reached(play)
        while trigger := _next_to_fire(play.battle):
            _fire(play, trigger)
        if reserves := _reserves_called_for(play.battle):
            _show(play, reserves, arriving=True)
    if play.battle is not before:
        play.rules.tidy(play)
        play.tell_changes()
    if play.battle.objectives:
        _judge(play)


def _next_to_fire(battle: Battle) -> Trigger | None:
    waiting = (trigger for trigger in battle.triggers if not trigger.fired)
    if battle.decided:
        return None
    return next((t for t in waiting if _is_cued(battle, t)), None) or _wave_called_for(battle)


def _is_cued(battle: Battle, trigger: Trigger) -> bool:
    if trigger.cue is Cue.OUT:
        return not battle.ships[trigger.watched].active
    if trigger.cue is Cue.HULL:
        return battle.ships[trigger.watched].hull_at(trigger.amount)
    if not _is_over(battle):
        return battle.round >= trigger.amount
    return trigger.then is Consequence.ARRIVE and _is_next_wave(battle, trigger)


def _is_over(battle: Battle) -> bool:
    """A side that has yet to meet an enemy has not won."""
    if not (result := outcome(battle)):
        return False
    return bool(result.objective) or not all(s.active or s.lurking for s in battle.ships.values())


def _is_next_wave(battle: Battle, trigger: Trigger) -> bool:
    """Reserves that would keep the fight going come early: waiting for them would show."""

    def would_go_on(wave: Trigger) -> bool:
        return not outcome(_with_arrived(battle, wave.ships))

    waiting = (each for each in battle.triggers if not each.fired)
    waves = (each for each in waiting if (each.cue, each.then) == (Cue.ROUND, Consequence.ARRIVE))
    return trigger is min(filter(would_go_on, waves), key=lambda t: t.amount, default=None)


def _with_arrived(battle: Battle, callsigns: Iterable[str]) -> Battle:
    arrived = {key: battle.ships[key].but(hidden=False) for key in callsigns}
    return battle.but(ships={**battle.ships, **arrived})


def _reserves_called_for(battle: Battle) -> list[Ship]:
    """Those that an objective counts, once it or the fight would be settled without them."""
    for objective in () if battle.decided else battle.objectives:
        counted = (battle.ships[key] for key in objective.ships)
        reserves = [ship for ship in counted if ship.reserve and ship.lurking and ship.active]
        if reserves and (_is_over(battle) or _is_settled(battle, objective)):
            after = _with_arrived(battle, (ship.callsign for ship in reserves))
            if not (outcome(after) or _is_settled(after, objective)):
                return reserves
    return []


def _is_settled(battle: Battle, objective: Objective) -> bool:
    known = (each for each in in_play(battle) if each.id == objective.id)
    return any(standing(battle, each) is not Standing.OPEN for each in known)


def _wave_called_for(battle: Battle) -> Trigger | None:
    """The first trigger that would bring any of those reserves in."""
    wanted = {ship.callsign for ship in _reserves_called_for(battle)}
    waves = (
        each
        for each in battle.triggers
        if not each.fired
        and each.then in (Consequence.ARRIVE, Consequence.REVEAL)
        and wanted & {*each.ships}
    )
    return min(waves, key=lambda each: (each.cue is not Cue.ROUND, each.amount), default=None)


def _fire(play: RuledPlay, trigger: Trigger) -> None:
    play.battle = play.battle.with_piece(trigger.but(fired=True))
    ships = [play.battle.ships[callsign] for callsign in trigger.ships]
    if trigger.then in (Consequence.FLEE, Consequence.SURRENDER) and not (
        ships := _free_to_give_up(ships)
    ):
        return
    if trigger.text:
        with play.scene():
            play.headline("{text}", text=trigger.text)
    if trigger.then is Consequence.REVEAL and not ships:
        reveal_terrain(play)
    elif trigger.then in (Consequence.REVEAL, Consequence.ARRIVE):
        _show(play, ships, arriving=trigger.then is Consequence.ARRIVE)
    elif trigger.then is Consequence.SURRENDER:
        _surrender(play, ships)
    elif trigger.then is Consequence.FLEE:
        for ship in ships:
            with play.scene(play.change(ship, tactic=Tactic.FLEE)):
                play.headline("{ship} breaks off and runs")


def _free_to_give_up(ships: list[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.active and not ship.people]


def reveal_terrain(play: RuledPlay) -> None:
    for piece in play.battle.hidden_terrain:
        play.update(terrain=piece.terrain, hidden_terrain=())
        with play.scene():
            play.headline("The battle moves into new terrain: {terrain}", terrain=piece.terrain)


def _show(play: RuledPlay, ships: list[Ship], *, arriving: bool) -> None:
    shown = [play.change(s, hidden=False, reserve=False) for s in ships if s.hidden and s.present]
    if shown:
        with play.scene(kind=Fact.ARRIVAL, targets=shown):
            side, heroes = shown[0].side, _heroes_side(play.battle)
            arrival = "Help arrives" if side == heroes else "More enemies arrive"
            if not heroes or side == NEUTRAL:
                arrival = f"Arriving for {side}"
            play.headline("{news}: {target}", news=arrival if arriving else "Revealed")


def _heroes_side(battle: Battle) -> str | None:
    return heroes_side(view(battle, Viewer.public(battle)))


def _surrender(play: RuledPlay, ships: list[Ship]) -> None:
    for ship in _free_to_give_up(ships):
        with play.scene(play.change(ship, status=Status.CAPTURED), Fact.STATUS):
            play.headline("{ship} surrenders", says="status")


def _note_ships_reached(play: RuledPlay) -> None:
    battle = play.battle
    for objective in (each for each in battle.objectives if each.kind is Goal.REACH):
        own = [s for s in battle.ships.values() if s.side == objective.side and s.fights]
        goals = (battle.ships[key] for key in objective.ships if key not in objective.reached)
        if reached := [
            goal.callsign
            for goal in goals
            if goal.present and not goal.hidden
            if any(
                ship is not goal
                and not ship.lurking
                and play.rules.within_reach(battle, ship, goal)
                for ship in own
            )
        ]:
            play.battle = play.battle.with_piece(
                objective.but(reached=(*objective.reached, *reached))
            )


def _judge(play: RuledPlay) -> None:
    battle = play.battle
    _, states = judge(battle)
    for objective in battle.objectives:
        state = states[objective.id]
        if state is not objective.state:
            play.battle = play.battle.with_piece(objective.but(state=state))
            if state is not Standing.OPEN:
                _tell_standing(play, objective, state)


def _tell_standing(play: RuledPlay, objective: Objective, state: Standing) -> None:
    known, heroes = play.battle.in_public(objective), _heroes_side(play.battle)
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
    known = result.objective and battle.in_public(result.objective)
    seen = view(battle, Viewer.public(battle))
    values: dict[str, Any] = {"verdict": verdict(seen, result.winner), "objective": known}
    if result.winner and not seen.has_side(result.winner):
        template = "The battle is decided"
    elif known and known.state is Standing.WON and heroes_side(seen) in (None, known.side):
        template = "{verdict}: {objective}"
    elif known or battle.sides_left - {result.winner}:
        template = "{verdict}" if result.winner else "The battle is lost"
    elif escaped:
        values["escape"] = f"{in_words(escaped)} {'escapes' if len(escaped) == 1 else 'escape'}"
        template = "{verdict}: {escape}, leaving the field" if result.winner else "{escape}"
    else:
        template = "{verdict}" if result.winner else "No ship is left fighting"
    with play.scene(kind=Fact.OUTCOME):
        play.headline(template, **values)
