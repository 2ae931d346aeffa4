"""The buttons that move on a fight with no GM."""

from bot.chat.context import Context
from bot.chat.declare import tap, tap_id
from bot.chat.messages.result import announce
from bot.chat.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply
from bot.present import cards
from bot.present.text import mention, moment, safe
from bot.referee import hosting, quick_play
from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.words import spaced
from storage.records import Wait


def buttons(viewpoint: Viewpoint) -> list[Button]:
    """For a turn call: a way back in for whoever has lost their ship, and the host's own."""
    game = viewpoint.game
    joining = [_join(viewpoint)] if quick_play.has_castaways(viewpoint) else []
    if not hosting.holding_up(viewpoint):
        return joining
    return [
        *joining,
        Button("Skip (host)", skip.id(game.id, game.battle.turn)),
        Button("Unseat (host)", ask_whom.id(game.id)),
    ]


def _join(viewpoint: Viewpoint, style: ButtonStyle = ButtonStyle.PLAIN) -> Button:
    # By its id, because the opening post is built on the posts that carry this.
    return Button("Join", tap_id("play_joined", viewpoint.game.id), style)


def call_for_a_pilot(viewpoint: Viewpoint, wait: Wait) -> Reply:
    seen, person = viewpoint.public.seen, viewpoint.people.get(wait.person)
    ally, deadline = quick_play.next_seat(viewpoint), waiting.deadline(viewpoint, wait)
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


@tap("friend_skipped")
def skip(context: Context, game: int, turn: int) -> Reply:
    viewpoint = context.viewpoint(game)
    if viewpoint.battle.turn != turn:
        raise Illegal("That turn is over, so nothing was done.")
    return announce(hosting.skip(viewpoint))


@tap("unseating")
def ask_whom(context: Context, game: int) -> Reply:
    viewpoint = context.viewpoint(game)
    viewpoint.require_host()
    others = {
        member.person: MenuEntry(str(member.person), f"{ship} {spaced(member.seat)}", member.name)
        for ship in viewpoint.seen.ships.values()
        for member in ship.people
        if member.person != viewpoint.me.id
    }
    if not others:
        raise Illegal("Nobody else has a seat in this fight.")
    menu = Menu("Unseat…", unseat.id(game), [*others.values()][:MENU_OPTIONS])
    return Reply("Whose seat should the autopilot take?", [menu])


@tap("unseated")
def unseat(context: Context, game: int, person: int) -> Reply:
    return announce(hosting.unseat(context.viewpoint(game), person))


@tap("played_out")
def play_out(context: Context, game: int) -> Reply:
    return announce(hosting.play_out(context.viewpoint(game)))
