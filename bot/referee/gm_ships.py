"""The autopilot playing the GM's ships."""

from functools import partial
from itertools import takewhile

from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine import autopilot
from rules.engine.errors import Illegal
from rules.engine.moves import blows, perform
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle, Question
from rules.engine.state.crew import EVERY_PART, NPC, Part
from rules.engine.state.events import Fact
from rules.engine.state.log import Cause
from rules.engine.state.names import find_ships
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Control, Ship
from rules.engine.turns import order_of_play
from rules.engine.turns.step import decide, settle
from storage.records import Post, Table


def runnable(battle: Battle) -> list[Ship]:
    """The GM's ships that are due, and those that follow them with no player's turn between."""
    due = [battle.ships[callsign] for callsign in battle.due]
    ships = [ship for ship in due if NPC in ship.waiting_for and _is_flown(battle, ship)]
    if ships and len(ships) == len(due) and not any(ship.people for ship in due):
        coming = (ship for ship in order_of_play.still_to_come(battle) if not ship.lurking)
        ships += takewhile(lambda ship: not ship.people and _is_flown(battle, ship), coming)
    return ships


def _is_flown(battle: Battle, ship: Ship) -> bool:
    striking = battle.held_blow is not None and battle.held_blow.ship == ship.callsign
    return striking or battle.control_of(ship) is not Control.MANUAL


def run(
    viewpoint: Viewpoint, typed: str = "", post: Post | None = None, table: Table | None = None
) -> Committed:
    """The autopilot takes the turns of the named ships, or of all that are `runnable`."""
    battle = viewpoint.battle
    if blow := blows.held_interval(battle):
        falling = partial(decide, blow=blow, spared=False)
        return commit(viewpoint, Cause.AUTOPILOT, falling, ship=blow.ship, post=post, table=table)
    ships = find_ships(battle, typed) if typed else runnable(battle)
    if typed and not any(ship.callsign in battle.due for ship in ships):
        raise Illegal(f"It is not {ships[0]}'s turn. /initiative show gives the order.")
    if not ships and not gm_questions(battle):
        raise Illegal(
            "No GM ship is due for the autopilot.", gm_cure="/gm screen shows whose turn it is."
        )
    if blow := battle.held_blow:
        held = battle.ships[blow.ship]
        if typed and held not in ships:
            raise Illegal(f"{held}'s blow waits for your word first.", gm_cure="See /gm screen.")
        ships = [held, *(ship for ship in ships if ship is not held)]
    if typed:
        return fly(viewpoint, ships, EVERY_PART, post, table)
    # A wingman has a turn of its own as soon as its wing parts.
    wings = (each for ship in ships for each in battle.flying_with(ship))
    return fly(viewpoint, [ship for ship in wings if _is_flown(battle, ship)], NPC, post, table)


def spare(viewpoint: Viewpoint, post: Post) -> Committed:
    if not (blow := viewpoint.battle.held_blow):
        raise Illegal("No blow waits for your word.", gm_cure="/gm screen shows how things stand.")
    sparing = partial(decide, spared=True) if blows.held_interval(viewpoint.battle) else blows.spare
    return commit(
        viewpoint, Cause.OVERRIDE, lambda play: sparing(play, blow), ship=blow.target, post=post
    )


def gm_questions(battle: Battle) -> list[Question]:
    """The choices that wait for GM ships outside their turn."""
    ships = battle.ships
    return [q for q in battle.questions if not ships[q.ship].people and q.ship not in battle.due]


def fly(
    viewpoint: Viewpoint,
    ships: list[Ship],
    part: Part,
    post: Post | None,
    table: Table | None = None,
) -> Committed:
    """A ship flies the turn that the GM has chosen for it, or keeps to an aim that was approved."""
    round_ = viewpoint.battle.round
    intents = {o.ship: o.intent for o in viewpoint.table.orders if o.approved == round_ > 0}

    def change(play: RuledPlay) -> None:
        for question in gm_questions(play.battle) if viewpoint.caller and part == NPC else ():
            perform.answer_by_default(play, question)
        left = {ship.callsign: ship for ship in ships}
        while due := next((callsign for callsign in left if callsign in play.battle.due), None):
            ship = left.pop(due)
            if not _obeys(play, ship):
                autopilot.fly(play, ship, part, intent=intents.get(due))
            settle(play)
            if autopilot.is_spent(play) and viewpoint.caller:
                play.tell(
                    Fact.NOTE,
                    "That is all that I fly at one go. The GM can run the rest.",
                    for_gm=True,
                )
            if play.battle.held_blow or outcome(play.battle) or autopilot.is_spent(play):
                break

    return commit(
        viewpoint,
        Cause.AUTOPILOT,
        change,
        ship=partial(_first_in_sight, ships),
        post=post,
        table=table,
    )


def _obeys(play: RuledPlay, ship: Ship) -> bool:
    """Play the GM's own orders for it, if it has any. True if they were its whole turn."""
    orders = next((o for o in play.orders if o.seat == (ship.callsign, NPC) and o.given), None)
    if not orders:
        return False
    play.orders.remove(orders)
    if done := autopilot.obey(play, orders):
        perform.finish(play, play.now(ship), NPC)
    return done


def _first_in_sight(flown: list[Ship], battle: Battle) -> str:
    shown = [ship for ship in flown if not battle.ships[ship.callsign].hidden] or flown
    return shown[0].callsign if shown else ""
