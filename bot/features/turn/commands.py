"""/turn, and the other commands of anyone's turn."""

from bot.features.turn import acting, cockpit
from bot.referee import speech, undoing
from bot.referee.speech import MAX_SPEECH
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.options import MY_SHIP, SAY, my_ships
from bot.ui.panels import CALL
from bot.ui.reply import MENU_OPTIONS, ButtonStyle, Menu, MenuEntry, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Ambiguous


@slash("turn", "Open your cockpit: what you can do now, with the odds", Who.ONLOOKER, MY_SHIP)
def turn(context: Context, ship: str = "") -> Reply:
    """A cockpit, the choice of a seat, or the screen for a GM whose own seat is not due."""
    viewpoint = context.viewpoint
    if not (ship or viewpoint.is_gm or viewpoint.seats()):
        return Link.SEATS.run(context, viewpoint.game.id)
    playing = any(seat.as_player and viewpoint.is_due(seat) for seat in viewpoint.seats())
    if viewpoint.is_gm and not (ship or playing):
        return Link.SCREEN.run(context, viewpoint.game.id)
    return cockpit.cockpit(viewpoint, viewpoint.seat(ship))


@slash("done", "End your turn", Who.CREW, MY_SHIP, SAY)
def done(context: Context, ship: str = "", say: str = "") -> Reply:
    return announce(acting.done(context.viewpoint, ship, say))


@slash(
    "undo",
    "Take back your last move, or as GM anyone's",
    Who.CREW,
    Option("redo", "GM: take back the last undo", OptionType.FLAG, who=Who.GM),
)
def undo(context: Context, redo: bool = False) -> Reply:
    return announce((undoing.redo if redo else undoing.undo)(context.viewpoint))


@slash(
    "say",
    "Speak as your character",
    Who.ONLOOKER,
    Option("text", "What they say", required=True, high=MAX_SPEECH),
    Option("ship", "GM: the ship that speaks", complete=my_ships),
)
def say(context: Context, text: str, ship: str = "") -> Reply:
    return announce(speech.say(context.viewpoint, text, ship))


@CALL.button("Take turn", "Opens your cockpit, or the GM screen", ButtonStyle.MAIN)
@tap(Link.TAKE_TURN, Who.ONLOOKER)
def take_turn(context: Context) -> Reply:
    try:
        return turn(context)
    except Ambiguous as question:
        entries = [MenuEntry(*option) for option in question.options[:MENU_OPTIONS]]
        return Reply(
            str(question), [Menu("Pick one", cockpit.open_cockpit.id(context.game), entries)]
        )


@tap("plan_ahead", Who.ONLOOKER)
def plan_ahead(context: Context) -> Reply:
    """On calls that are posted already."""
    return take_turn.run(context, context.game)
