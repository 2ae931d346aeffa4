"""The order of play: whose turn it is, and what happens between turns."""

from collections.abc import Iterable
from itertools import takewhile

from rules.engine.actions import hangars
from rules.engine.moves.blows import harm
from rules.engine.moves.perform import answer_by_default, finish, leave_trail
from rules.engine.moves.search import not_due
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle, Order
from rules.engine.state.crew import Part
from rules.engine.state.effects import Until, after
from rules.engine.state.events import Fact
from rules.engine.state.ship import Ship
from rules.engine.triggers import firing


def initiative_order(battle: Battle) -> list[Ship]:
    """Highest first. A tie goes to the higher modifier, then to whichever ship entered first."""
    return _in_order(battle.ships.values())


def _in_order(ships: Iterable[Ship]) -> list[Ship]:
    rolled = [ship for ship in ships if ship.initiative is not None]
    totals = [ship.initiative for ship in rolled]

    def rank(ship: Ship) -> tuple[int, int]:
        tied = totals.count(ship.initiative) > 1
        modifier = sum(m.value for m in ship.initiative_modifiers()) if tied else 0
        return -(ship.initiative or 0), -modifier

    return sorted(rolled, key=rank)


def still_to_come(battle: Battle) -> list[Ship]:
    """The ships whose turn this round has not begun, in order."""
    begun = {*battle.acted, *battle.due}
    return _in_order(
        [s for s in battle.ships.values() if s.callsign not in begun and s.takes_turns]
    )


def next_up(battle: Battle) -> list[Ship]:
    """The ships that are due after the present ones."""
    coming = still_to_come(battle) or [s for s in initiative_order(battle) if s.takes_turns]
    return coming[:1] + _companions(battle, coming[0], coming[1:]) if coming else []


def _companions(battle: Battle, first: Ship, later: list[Ship]) -> list[Ship]:
    """Those who share a ship's turn.

    A hidden ship neither splits nor joins a block, which would show it or its side.
    """
    if battle.options.order is Order.SHIP or first.hidden:
        return []
    if battle.options.order is Order.BLOCK:
        later = list(takewhile(lambda ship: ship.side == first.side or ship.hidden, later))
    return [ship for ship in later if ship.side == first.side and not ship.hidden]


def done(play: RuledPlay, seen: Battle, ship: Ship, part: Part) -> None:
    """`finish`, as a person's own request."""
    if refusal := not_due(seen, ship, part):
        raise refusal
    finish(play, ship, part)
    member = ship.aboard(part)
    with play.scene(ship, Fact.TURN_END, member=member):
        others_remain = member and play.now(ship).waiting_for
        play.headline("{who} is done" if others_remain else "{ship} ends its turn")


def move_on(play: RuledPlay) -> None:
    """End a turn that is over, or else open the next turn or round, unless play must wait."""
    battle = play.battle
    for callsign in battle.due:
        ship = battle.ships[callsign]
        if not (ship.takes_turns and ship.waiting_for):
            _end_turn(play, ship)
            return
    if battle.due or battle.on_foot:
        return
    if not any(s.takes_turns and not s.lurking for s in battle.ships.values()):
        hangars.scramble(play.rules, play)
    elif coming := still_to_come(battle):
        play.update(turn=battle.turn + 1)
        _begin_turns(play, [coming[0], *_companions(battle, coming[0], coming[1:])])
    elif not (play.worded and hangars.holds_the_round(battle)):  # A simulation asks nobody.
        _next_round(play)


def regroup(play: RuledPlay) -> None:
    """The order has changed in mid-round: open the turns that now go with the present one."""
    battle = play.battle
    if battle.due:
        _begin_turns(play, _companions(battle, battle.ships[battle.due[0]], still_to_come(battle)))


def begin_round(play: RuledPlay, number: int) -> None:
    play.update(round=number, acted=())
    with play.scene():
        play.tell(Fact.ROUND, "Round {amount}", amount=number)
    hangars.begin_round(play.rules, play)
    firing.begin_round(play)


def _next_round(play: RuledPlay) -> None:
    with play.scene():
        with harm(play):
            play.rules.end_round(play)
        play.rules.tidy(play)
    play.tell_changes()
    begin_round(play, play.battle.round + 1)


def _begin_turns(play: RuledPlay, ships: list[Ship]) -> None:
    play.update(due=(*play.battle.due, *(ship.callsign for ship in ships)))
    for ship in ships:
        _age_effects(play, ship, Until.TURN_STARTS)
        fresh = play.change(ship, moves_made=(), last_turn=play.now(ship).moves_made, done=())
        with play.scene(fresh):
            with harm(play):
                play.rules.begin_turn(play, fresh)
            play.rules.tidy(play)


def _end_turn(play: RuledPlay, ship: Ship) -> None:
    before = play.battle
    own = [each.callsign for each in before.flying_with(ship)]
    for question in before.questions:
        if question.ship in own:
            with harm(play):
                answer_by_default(play, question)
    with play.scene(ship):
        with harm(play):
            play.rules.end_turn(play, play.now(ship))
        play.rules.tidy(play)
    _age_effects(play, ship, Until.TURN_ENDS)
    play.update(
        due=tuple(callsign for callsign in play.battle.due if callsign != ship.callsign),
        acted=(*play.battle.acted, ship.callsign),
    )
    play.tell_changes()
    leave_trail(play, ship, before)


def _age_effects(play: RuledPlay, ship: Ship, moment: Until) -> None:
    for each in play.battle.flying_with(play.now(ship)):
        if each.effects:
            play.change(each, effects=after(moment, each.effects))
