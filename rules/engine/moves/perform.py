"""Carrying out one action. Commands, buttons, queued orders and the autopilot all come here."""

from rules.engine.actions.action import Move, Request
from rules.engine.errors import Illegal
from rules.engine.moves.legal import bind, first_legal
from rules.engine.moves.legal_move import LegalMove
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle, Question, Trail
from rules.engine.state.crew import EVERY_PART, MoveMade, Part
from rules.engine.state.events import Audience
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view


def perform(play: RuledPlay, request: Request) -> None:
    """Check the request against what its ship knows, then resolve it on the true battle."""
    ship = play.battle.ships[request.ship]
    legal = bind(play.rules, own_view(play.battle, ship)[0], request)
    carry_out(play, legal, request.part, request.mod)


def carry_out(play: RuledPlay, legal: LegalMove, part: Part, mod: int = 0) -> None:
    """Resolve a move that is legal in its ship's view of the battle as it now stands."""
    ship = play.battle.ships[legal.ship.callsign]
    blow = play.battle.held_blow
    if blow and blow.ship == ship.callsign and ship.waiting_for and not legal.action.out_of_turn:
        raise Illegal(
            f"{ship} has rolled a blow that waits for your word.", gm_cure="See /gm screen."
        )
    action, member, args = legal.action, legal.member, legal.args
    fleeting = [q for q in play.battle.questions if q.fleeting and q.ship == ship.callsign]
    audience = Audience((part,)) if action.private else None
    before = play.battle
    with play.scene(
        ship,
        action.menu.fact,
        member=member,
        targets=legal.targets,
        action=action.command,
        situational=mod,
        audience=audience,
    ):
        if action.reveals:
            ship = play.come_out_of_hiding(ship)
        move = Move(play.battle, ship, member, args)
        if not action.private:
            cost = action.cost if isinstance(action.cost, str) else action.cost(move)
            made = MoveMade(member=member.key, action=action.command, cost=cost, args=legal.chosen)
            play.change(ship, moves_made=(*ship.moves_made, made))
        action.resolve(play, move)
        if not action.out_of_turn and ship.callsign not in before.due:
            _after_its_turn(play, play.now(ship))
        play.rules.tidy(play)
    for question in () if action.private else fleeting:
        play.close(question)
    play.tell_changes()
    leave_trail(play, ship, before)


def _after_its_turn(play: RuledPlay, ship: Ship) -> None:
    """A lurking ship has acted between its turns. Once it is seen, it plays that turn out."""
    if ship.lurking:
        play.rules.end_turn(play, ship)
    else:
        acted = tuple(callsign for callsign in play.battle.acted if callsign != ship.callsign)
        play.update(due=(*play.battle.due, ship.callsign), acted=acted)
        play.change(ship, done=())


def finish(play: RuledPlay, ship: Ship, part: Part) -> None:
    """End a part of a ship's turn."""
    ship = play.now(ship)
    play.change(ship, done=(*ship.done, *(ship.waiting_for if part == EVERY_PART else [part])))


def has_nothing_left(play: RuledPlay, ship: Ship, part: Part) -> bool:
    """Whether ending this part of the turn is only a formality."""
    asked = any(question.ship == ship.callsign for question in play.battle.questions)
    return not asked and not play.rules.left(play.battle, play.now(ship), part)


def answer(play: RuledPlay, question: Question, number: int, part: Part) -> None:
    chosen = question.answers[number]
    if chosen.action:
        perform(
            play, Request(ship=question.ship, action=chosen.action, args=chosen.args, part=part)
        )
    else:
        ship = play.battle.ships[question.ship]
        with play.scene(ship):
            play.headline("{ship} declines")
    play.close(question)


def answer_by_default(play: RuledPlay, question: Question) -> None:
    """Take a question's first answer, or drop the question if that is no longer legal."""
    ship, default = play.battle.ships[question.ship], question.answers[0]
    seen, ship = own_view(play.battle, ship)
    if default.action and first_legal(
        play.rules.actions[default.action], seen, ship, EVERY_PART, default.args
    ):
        answer(play, question, 0, EVERY_PART)
    play.close(question)


def leave_trail(play: RuledPlay, ship: Ship, before: Battle) -> None:
    """Note for the picture how a ship's template has changed.

    A hidden ship's move would wipe the last trail, and the wiping would show.
    """
    ships = play.battle.ships
    moved = play.battle.positions is not before.positions
    if play.worded and moved and not ships[ship.callsign].hidden:
        now, then = (b.positions.around(ship.callsign) for b in (play.battle, before))
        if was := {key: at for key, at in then.items() if at != now[key] and not ships[key].hidden}:
            play.update(trail=Trail(ship=ship.callsign, was=was))
