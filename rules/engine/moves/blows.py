"""A blow of the autopilot's that would take a player's ship out, held for the GM's word.

Its dice are rolled and logged before the GM is asked, and it falls with those same dice. So the
question shows no die that has yet to be rolled, and no answer to it brings a new roll.
"""

from collections.abc import Sequence

from rules.engine.dice.roller import Roller
from rules.engine.errors import Illegal
from rules.engine.moves.legal import first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.moves.perform import carry_out, finish
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle, HeldBlow
from rules.engine.state.crew import EVERY_PART, Part
from rules.engine.state.events import Fact
from rules.engine.state.ship import Ship, Status
from rules.engine.state.views import own_view


def carry_out_or_hold(play: RuledPlay, move: LegalMove, part: Part) -> bool:
    """False if the move is held, and has done nothing yet but roll."""
    before, first = play.battle, len(play.events)
    carry_out(play, move, part)
    asking = play.gm_at_hand and before.options.ask_before_last_blow and not before.held_blow
    ship = play.now(move.ship)
    if not asking or ship.people or ship.hidden or not (lost := _taken_out(before, play.battle)):
        return True
    rolled = [event for event in play.events[first:] if event.roll]
    del play.events[first:]
    play.take_back_to(before)
    with play.scene(ship, targets=lost):
        play.come_out_of_hiding(ship)
        play.events += rolled
        play.headline("{ship} has {target} at its mercy. The GM decides whether the blow falls")
    blow = HeldBlow(
        ship=ship.callsign,
        target=lost[0].callsign,
        action=move.action.command,
        args=move.args,
        faces=tuple(event.roll.faces for event in rolled if event.roll),
    )
    play.update(held_blow=blow)
    return False


def _taken_out(before: Battle, after: Battle) -> list[Ship]:
    crewed = (ship for ship in before.ships.values() if ship.people and ship.active)
    spared = (Status.ACTIVE, Status.ESCAPED)
    return [ship for ship in crewed if after.ships[ship.callsign].status not in spared]


class _Repeating(Roller):
    """Shows the faces that were rolled, for as long as the move asks for the same dice."""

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


def let_fall(play: RuledPlay, blow: HeldBlow, part: Part) -> LegalMove | None:
    """The move that is made, unless the GM has since put it out of the question."""
    play.update(held_blow=None)
    seen, ship = own_view(play.battle, play.battle.ships[blow.ship])
    if not (move := first_legal(play.rules.actions[blow.action], seen, ship, part, blow.args)):
        return None
    first, fresh = len(play.events), play.roller
    play.roller = dice = _Repeating(blow.faces, fresh)
    carry_out(play, move, part)
    play.roller = fresh
    # The log has these rolls already, and must have each die once.
    places = [place for place, event in enumerate(play.events) if place >= first and event.roll]
    for place in reversed(places[: dice.repeated]):
        del play.events[place]
    play.take_back_to(play.battle)  # Every change has been told.
    return move


def spare(play: RuledPlay) -> None:
    """The blow does no harm, and ends its ship's turn."""
    if not (blow := play.battle.held_blow):
        raise Illegal("No blow waits for your word.", gm_cure="/gm screen shows how things stand.")
    ship, target = play.battle.ships[blow.ship], play.battle.ships[blow.target]
    play.update(held_blow=None)
    finish(play, ship, EVERY_PART)
    with play.scene(ship, Fact.OVERRIDE, targets=[target]):
        play.headline("The GM spares {target}: {ship}'s blow goes wide")


def drop_if_moot(play: RuledPlay) -> None:
    battle = play.battle
    if blow := battle.held_blow:
        waiting = blow.ship in battle.due and not battle.ships[blow.ship].people
        if not (waiting and battle.ships[blow.target].active):
            play.update(held_blow=None)
