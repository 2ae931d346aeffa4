"""A blow that would take a player's ship out, held for the GM's word.

It is a move of the autopilot's, or an `Interval`. Its dice are rolled and logged before the GM is
asked, and it falls with those same dice. So the question shows no die that has yet to be rolled,
and no answer to it brings a new roll.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum

from rules.engine.dice.roller import Roller
from rules.engine.moves.legal import first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import carry_out, finish
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle, HeldBlow
from rules.engine.state.crew import EVERY_PART, Part
from rules.engine.state.events import Event, Fact
from rules.engine.state.ship import Ship, Status
from rules.engine.state.views import own_view

_TURN = "turn"
"""Among a held interval's arguments: its ship's turn was only opened to wait for the GM."""
_LENT, _OVER = "lent", "over"
_SPARED = "spared"


class Interval(StrEnum):
    """What happens between moves. It stands where a held move has its action."""

    SCRIPT = "the script"
    TURNS = "the order of play"


def held_interval(battle: Battle) -> HeldBlow | None:
    blow = battle.held_blow
    return blow if blow and blow.action in tuple(Interval) else None


def _is_asking(play: RuledPlay) -> bool:
    battle = play.battle
    return play.gm_at_hand and battle.options.ask_before_last_blow and not battle.held_blow


def carry_out_or_hold(play: RuledPlay, move: LegalMove, part: Part) -> bool:
    """False if the move is held, and has done nothing yet but roll, or waits behind an interval."""
    if held_interval(play.battle):
        return False
    before, first = play.battle, len(play.events)
    carry_out(play, move, part)
    ship = play.now(move.ship)
    if not _is_asking(play) or ship.people or ship.hidden or not (lost := _lost(play, before)):
        return True
    rolled = _take_back(play, before, first)
    with play.scene(ship, targets=lost):
        play.come_out_of_hiding(ship)
        play.events += rolled
        play.headline("{ship} has {target} at its mercy. The GM decides whether the blow falls")
    _hold(play, ship, lost[0], rolled, move.action.command, move.args)
    return False


def pass_or_hold(
    play: RuledPlay, interval: Interval, happen: Callable[[RuledPlay], object]
) -> None:
    """The GM is waited for as the crew of one of their ships, so one must be in sight."""
    if held_interval(play.battle):
        return
    if asking := _is_asking(play):
        play.tell_changes()
    before, first = play.battle, len(play.events)
    happen(play)
    lost = _lost(play, before) if asking else []
    chosen = (_has_ended_its_turn(ship, before, play.events[:first]) for ship in lost)
    if not lost or (interval is Interval.TURNS and all(chosen)):
        return
    if own := [ship for ship in before.ships.values() if not (ship.people or ship.hidden)]:
        rolled = _take_back(play, before, first)
        with play.scene(targets=[ship for ship in lost if not ship.hidden] or lost):
            play.events += rolled
            play.headline("{target} cannot survive that. The GM decides whether the blow falls")
        ship = max(own, key=lambda ship: (ship.callsign in before.due, ship.takes_turns))
        _hold(play, ship, lost[0], rolled, interval, {})


def _has_ended_its_turn(ship: Ship, battle: Battle, events: Sequence[Event]) -> bool:
    """By the word of its own players, who have then chosen what its end brings."""
    theirs = any(event.member and ship.aboard(event.member.person) for event in events)
    return theirs and ship.callsign in battle.due and not ship.waiting_for


def _lost(play: RuledPlay, before: Battle) -> list[Ship]:
    """The players' ships that have been taken out, and the carriers of any that are docked."""
    crewed = [ship for ship in before.ships.values() if ship.people and ship.active]
    carriers = [before.ships[ship.carrier] for ship in crewed if ship.carrier]
    whole = (Status.ACTIVE, Status.ESCAPED)
    return [ship for ship in (*crewed, *carriers) if play.now(ship).status not in whole]


def _take_back(play: RuledPlay, before: Battle, first: int) -> list[Event]:
    """Returns the rolls that were made since."""
    rolled = [event for event in play.events[first:] if event.roll]
    del play.events[first:]
    play.take_back_to(before)
    return rolled


def _hold(
    play: RuledPlay,
    ship: Ship,
    target: Ship,
    rolled: list[Event],
    action: str,
    args: Mapping[str, str],
) -> None:
    faces = tuple(event.roll.faces for event in rolled if event.roll)
    blow = HeldBlow(ship=str(ship), target=str(target), action=action, args=args, faces=faces)
    play.update(held_blow=blow)


def call_the_gm(play: RuledPlay, blow: HeldBlow) -> None:
    """An interval waits as a move does: in an open turn of its ship's."""
    battle, ship = play.battle, play.battle.ships[blow.ship]
    if blow.ship not in battle.due:
        play.update(due=(*battle.due, blow.ship), turn=battle.turn + 1)
        blow = blow.but(args={_TURN: _LENT})
    elif not (ship.waiting_for or blow.args):
        blow = blow.but(args={_TURN: _OVER})
    play.change(ship, done=())
    play.update(held_blow=blow)


def release(play: RuledPlay) -> None:
    """Nothing is held any more, and a turn that was opened for it closes."""
    if (blow := held_interval(play.battle)) and blow.args:
        finish(play, play.battle.ships[blow.ship], EVERY_PART)
        if blow.args[_TURN] == _LENT:
            play.update(due=tuple(key for key in play.battle.due if key != blow.ship))
    play.update(held_blow=None)


class _Repeating(Roller):
    """Shows the faces that were rolled, for as long as the same dice are asked for."""

    def __init__(self, faces: Sequence[tuple[int, ...]], fresh: Roller) -> None:
        super().__init__()
        self._left, self._fresh, self.repeated = list(faces), fresh, 0

    def draw(self, dice: Sequence[int], *, secretly: bool) -> tuple[tuple[int, ...], int | None]:
        if self._left and _can_show(dice, self._left[0]):
            self.repeated += 1
            return self._left.pop(0), None
        self._left.clear()
        return self._fresh.draw(dice, secretly=secretly)


def _can_show(dice: Sequence[int], faces: tuple[int, ...]) -> bool:
    return len(dice) == len(faces) and all(map(int.__ge__, dice, faces))


@contextmanager
def with_its_dice(play: RuledPlay, blow: HeldBlow, *, spared: bool = False) -> Iterator[None]:
    """For playing it again. If it is `spared`, its `harm` passes the players by."""
    release(play)
    if spared:
        play.update(held_blow=blow.but(action=_SPARED))
    first, fresh = len(play.events), play.roller
    play.roller = dice = _Repeating(blow.faces, fresh)
    yield
    play.roller = fresh
    play.update(held_blow=None)
    play.tell_changes()
    # The log has these rolls already, and must have each die once.
    places = [place for place, event in enumerate(play.events) if place >= first and event.roll]
    for place in reversed(places[: dice.repeated]):
        del play.events[place]
    play.take_back_to(play.battle)  # Every change has been told.


@contextmanager
def harm(play: RuledPlay) -> Iterator[None]:
    """A part of an interval that can do harm, which must be spared before anything follows."""
    before, first = play.battle, len(play.events)
    yield
    if not (before.held_blow and before.held_blow.action == _SPARED):
        return
    spared = {ship.callsign: ship for ship in _lost(play, before)}
    told, play.events[first:] = play.events[first:], []
    for event in told:
        if event.roll or not any(ship.callsign in spared for ship in event.ships):
            play.events.append(event)
        elif event.actor:
            ship = before.ships[event.actor.callsign]
            play.change(ship, kills=ship.kills, damage_dealt=ship.damage_dealt)
    play.update(ships={**play.battle.ships, **spared})


def let_fall(play: RuledPlay, blow: HeldBlow, part: Part) -> LegalMove | None:
    """The move that is made, unless the GM has since put it out of the question."""
    if held_interval(play.battle):
        return None  # That is the step's to play.
    seen, ship = own_view(play.battle, play.battle.ships[blow.ship])
    with with_its_dice(play, blow):
        if move := first_legal(play.rules.actions[blow.action], seen, ship, part, blow.args):
            carry_out(play, move, part)
    return move


def spare(play: RuledPlay, blow: HeldBlow) -> None:
    """The move does no harm, and ends its ship's turn."""
    ship, target = play.battle.ships[blow.ship], play.battle.ships[blow.target]
    release(play)
    finish(play, ship, EVERY_PART)
    with play.scene(ship, Fact.OVERRIDE, targets=[target]):
        play.headline("The GM spares {target}: {ship}'s blow goes wide")


def drop_if_moot(play: RuledPlay) -> None:
    battle = play.battle
    if blow := battle.held_blow:
        ship = battle.ships[blow.ship]
        waiting = not ship.hidden if held_interval(battle) else blow.ship in battle.due
        if ship.people or not (waiting and battle.ships[blow.target].active):
            release(play)
