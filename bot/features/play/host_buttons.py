"""The buttons and commands that move on a fight with no GM."""

from bot.features.play import fights, hosting
from bot.present import cards
from bot.present.text import mention, moment, safe
from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.words import spaced
from storage.records import Wait


@hooks.TURN_CALL.add
def buttons(viewpoint: Viewpoint) -> list[Button]:
    """For a turn call: a way back in for whoever has lost their ship, and the host's own."""
    game = viewpoint.game
    joining = [_join(viewpoint)] if fights.has_castaways(viewpoint) else []
    if not hosting.holding_up(viewpoint):
        return joining
    return [
        *joining,
        Button("Skip (host)", skip.id(game.id, game.battle.turn)),
        Button("Unseat (host)", ask_whom.id(game.id)),
    ]


def _join(viewpoint: Viewpoint, style: ButtonStyle = ButtonStyle.PLAIN) -> Button:
    return Button("Join", Link.JOIN_FIGHT.id(viewpoint.game.id), style)


def call_for_a_pilot(viewpoint: Viewpoint, wait: Wait) -> Reply:
    seen, person = viewpoint.public.seen, viewpoint.people.get(wait.person)
    ally, deadline = fights.next_seat(viewpoint), waiting.deadline(viewpoint, wait)
    when = f" {moment(deadline)}" if deadline else ""
    lines = [f"**{safe(cards.battle_name(seen))}: nobody is flying**"]
    row = [_join(viewpoint, ButtonStyle.MAIN)] if ally else []
    if ally:
        lines.append(f"{ally} is still in the fight. Tap **Join** to take it over.")
    if person:
        lines.append(f"{mention(person.discord_id)}: I play out the rest{when}, or at your word.")
        row.append(Button("Play it out", play_out.id(viewpoint.game.id)))
    else:
        lines.append(f"With nobody aboard, the fight ends{when}.")
    return Reply("\n".join(lines), [row], public=True, plain=True)


@tap(Link.SKIP_FRIEND, Who.HOST)
def skip(context: Context, turn: int) -> Reply:
    viewpoint = context.viewpoint
    if viewpoint.battle.turn != turn:
        raise Illegal("That turn is over, so nothing was done.")
    return announce(hosting.skip(viewpoint))


@tap("unseating", Who.HOST)
def ask_whom(context: Context) -> Reply:
    viewpoint = context.viewpoint
    others = {
        member.person: MenuEntry(str(member.person), f"{ship} {spaced(member.seat)}", member.name)
        for ship in viewpoint.seen.ships.values()
        for member in ship.people
        if member.person != viewpoint.me.id
    }
    if not others:
        raise Illegal("Nobody else has a seat in this fight.")
    menu = Menu("Unseat…", unseat.id(context.game), [*others.values()][:MENU_OPTIONS])
    return Reply("Whose seat should be freed?", [menu])


@tap("unseated", Who.HOST)
def unseat(context: Context, person: int) -> Reply:
    return announce(hosting.unseat(context.viewpoint, person))


@slash(
    "battle unseat",
    "GM or host: take a player out of the battle",
    Who.HOST,
    Option("player", "Whose", OptionType.USER),
)
def unseat_named(context: Context, player: int = 0) -> Reply:
    if not player:
        return ask_whom.run(context, context.viewpoint.game.id)
    return announce(hosting.unseat(context.viewpoint, context.referee.store.people.find(player).id))


@tap("played_out", Who.HOST)
@slash("battle play-out", "Host: let the autopilot finish a fight that nobody flies", Who.HOST)
def play_out(context: Context) -> Reply:
    return announce(hosting.play_out(context.viewpoint))
