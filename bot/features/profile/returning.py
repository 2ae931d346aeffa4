"""What someone finds on coming back: what they missed, what ended, and what waits for them."""

from dataclasses import replace

from bot.present import cards, plans
from bot.present.text import MESSAGE, channel_link, fit, safe, small
from bot.referee.referee import Referee
from bot.referee.scheduling import round_call, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui import catching_up
from bot.ui.context import Context
from bot.ui.declare import slash
from bot.ui.links import Link
from bot.ui.reply import Reply
from bot.ui.telling import due
from bot.ui.who import Who
from rules.engine.state.crew import NPC
from storage.records import Person

_NONE_WAITS = "No battle is waiting for you."
_RECAP_LINES = 4


def battles_of(referee: Referee, me: Person, ended_since: float = 0) -> list[Viewpoint]:
    """Of my running battles, and with a time, of those that have ended since."""
    games = referee.store.games
    ended = games.ended_since(me.id, ended_since) if ended_since else []
    return [Viewpoint(referee, g, me, referee.clock()) for g in (*games.played_by(me.id), *ended)]


def welcome(context: Context, viewpoints: list[Viewpoint], *, was_away: bool) -> Reply:
    """This channel's battle in full, and a line for each other that has news for me."""
    near = nearby(context, viewpoints)
    latest = context.store.games.id_in(context.caller.place.channel)
    here = next((viewpoint for viewpoint in near if viewpoint.game.id == latest), None)
    others = [viewpoint for viewpoint in near if viewpoint is not here]
    reply = Link.RECAP.run(context, here.game.id) if here else Reply()
    waits = _waiting_in(others, missed=not here)
    ended = [f"- {_ending(each)}" for each in others if _is_over(each)]
    orders = [line for each in near for line in _orders(each, linked=each is not here)]
    lines = [
        "Welcome back." if was_away else "You were not away.",
        *reply.text.splitlines(),
        *_under("Orders that I will play for you, unless you change them:", orders),
        *_under("Over:", ended),
        *(_under("Also waiting for you:", waits) if here else _under("Waiting for you:", waits)),
        *[_NONE_WAITS] * (not (here or waits)),
    ]
    return replace(reply, text=fit(lines, MESSAGE, "/me waiting has the rest."))


@slash("me waiting", "The battles that wait for you", Who.ANYONE)
def waiting_list(context: Context) -> Reply:
    lines = _waiting_in(nearby(context, battles_of(context.referee, context.me)))
    text = fit(lines, MESSAGE - 100, "…and more.") or _NONE_WAITS
    elsewhere = small("For every server at once, use this in a direct message to me.")
    return Reply(f"{text}\n{elsewhere}" if context.caller.place.guild else text)


def nearby(context: Context, viewpoints: list[Viewpoint]) -> list[Viewpoint]:
    """Those on this server. In a direct message, all."""
    return [v for v in viewpoints if context.caller.place.guild in (0, v.game.place.guild)]


def _under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []


def _waiting_in(viewpoints: list[Viewpoint], *, missed: bool = False) -> list[str]:
    lines = []
    for viewpoint in viewpoints:
        waits = *waiting.waits(viewpoint), *round_call.unanswered(viewpoint.table)
        if mine := [wait for wait in waits if wait.person == viewpoint.me.id]:
            link = channel_link(*viewpoint.game.place)
            lines.append(f"- {cards.heading(viewpoint.seen)}{due(viewpoint, mine[0])} · {link}")
            if missed:
                steps = catching_up.missed(viewpoint)
                happened = catching_up.caught_up(viewpoint, steps, _RECAP_LINES)
                lines += (f"  {line}" for line in happened[:_RECAP_LINES])
    return lines


def _is_over(viewpoint: Viewpoint) -> bool:
    return bool(viewpoint.table.ended or viewpoint.battle.decided)


def _ending(viewpoint: Viewpoint) -> str:
    seen = viewpoint.seen
    verdict = safe(cards.ending(seen)) if seen.decided else "ended undecided"
    return (
        f"**{safe(cards.battle_name(seen))}** · {verdict} · {channel_link(*viewpoint.game.place)}"
    )


def _orders(viewpoint: Viewpoint, *, linked: bool) -> list[str]:
    """They may be a deputy's, and would run before I had seen them."""
    mine = (viewpoint.me.id, NPC) if viewpoint.is_gm else (viewpoint.me.id,)
    where = f" · {channel_link(*viewpoint.game.place)}" * linked
    lines = []
    for orders in () if _is_over(viewpoint) else viewpoint.table.orders:
        if orders.part in mine and (orders.given or orders.autopilot or orders.approved):
            plan = plans.chosen(viewpoint.rules, viewpoint.seen, orders) if orders.given else ""
            lines.append(f"- {orders.ship}: {plan or 'as the autopilot sees fit'}{where}")
    return lines
