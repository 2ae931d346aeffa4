"""The buttons and commands that move on a fight with no GM."""

from functools import partial

from bot.features.play import PANEL, fights
from bot.present import cards
from bot.present.text import mention, moment, safe
from bot.referee.commit import commit
from bot.referee.scheduling import automatic, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.links import Link
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause
from rules.engine.words import spaced
from storage.records import Awaited, Wait


def _holding_up(viewpoint: Viewpoint) -> list[Wait]:
    """The waits that the host could skip."""
    host = viewpoint.host
    return [wait for wait in viewpoint.table.waits if host and wait.ship and wait.person != host]


@hooks.TURN_CALL.add
def buttons(viewpoint: Viewpoint) -> list[Button]:
    """For a turn call: a way back in for whoever has lost their ship, and the host's own."""
    game = viewpoint.game
    joining = [_join(viewpoint)] if fights.has_castaways(viewpoint) else []
    if not _holding_up(viewpoint):
        return joining
    return [*joining, skip.button(game.id, game.battle.turn), ask_whom.button(game.id)]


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
        row.append(play_out.button(viewpoint.game.id))
    else:
        lines.append(f"With nobody aboard, the fight ends{when}.")
    return Reply("\n".join(lines), [row], public=True, plain=True)


@PANEL.button("Skip (host)", "Has the autopilot play for whoever keeps the others waiting")
@tap(Link.SKIP_FRIEND, Who.HOST)
def skip(context: Context, turn: int) -> Reply:
    viewpoint = context.viewpoint
    if viewpoint.battle.turn != turn:
        raise Illegal("That turn is over, so nothing was done.")
    if not (waits := _holding_up(viewpoint)):
        raise Illegal("The fight is waiting for no other player, so there is nothing to skip.")
    change = automatic.standing_in(viewpoint, waits)
    missed = tuple(dict.fromkeys((*viewpoint.table.missed, *(wait.person for wait in waits))))
    table = viewpoint.table.but(missed=missed)
    return announce(commit(viewpoint, Cause.ABSENCE, change, table=table, ship=waits[0].ship))


@PANEL.button("Unseat (host)", "Takes a player out for the rest of the fight")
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
    """With no GM, they cannot come back into this fight."""
    viewpoint, table = context.viewpoint, context.viewpoint.table
    if not any(ship.aboard(person) for ship in viewpoint.battle.ships.values()):
        raise Illegal("They have no seat in this fight.")
    if person == viewpoint.me.id:
        raise Illegal("That is your own seat.", "/ship leave gives it up.")
    headline = f"The {'GM' if table.gms else 'host'} frees {{who}}'s seat aboard {{ship}}"
    table = table if table.gms else table.but(unseated=(*table.unseated, person))
    change = partial(automatic.vacate, person=person, headline=headline)
    return announce(commit(viewpoint, Cause.TABLE, change, table=table))


@slash(
    "battle unseat",
    "GM or host: take a player out of the battle",
    Who.HOST,
    Option("player", "Whose", OptionType.USER),
)
def unseat_named(context: Context, player: int = 0) -> Reply:
    game = context.viewpoint.game.id
    if not player:
        return ask_whom.run(context, game)
    return unseat.run(context, game, context.store.people.find(player).id)


@PANEL.button("Play it out", "Leaves a fight that nobody flies to the autopilot")
@tap("played_out", Who.HOST)
@slash("battle play-out", "Host: let the autopilot finish a fight that nobody flies", Who.HOST)
def play_out(context: Context) -> Reply:
    if not any(wait.kind is Awaited.PILOT for wait in context.viewpoint.table.waits):
        raise Illegal("A player is flying, so the autopilot does not play out the fight.")
    return announce(automatic.play_out(context.viewpoint))
