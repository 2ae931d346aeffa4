"""Going away and coming back: who stands in, and what waits."""

from dataclasses import replace

from bot.present import cards
from bot.present.text import MESSAGE, date, fit, mention, moment, safe, small
from bot.referee import profiles
from bot.referee.scheduling import waiting
from bot.referee.scheduling.quiet import is_quiet
from bot.referee.viewpoint import Viewpoint
from bot.ui import catching_up
from bot.ui.context import Context
from bot.ui.links import Link
from bot.ui.reply import Reply
from bot.ui.telling import namer
from storage.records import Person

_NONE_WAITS = "No battle is waiting for you."
_RECAP_LINES = 4


def gone(context: Context, me: Person, deputy: Person | None, *, dated: bool) -> Reply:
    now, viewpoints = context.referee.clock(), profiles.viewpoints(context.referee, me)
    until = f"until {date(me.profile.away_until)}" if dated else "until further notice"
    lines = [f"You are away {until}. /me back ends it.", _who_plays(deputy, now)]
    here = [viewpoint for viewpoint in viewpoints if _is_here(context, viewpoint)]
    lines += filter(None, map(_instead_in, here))
    return Reply(
        fit(lines, MESSAGE, "…and more."),
        postscripts=[_word_to(deputy, me, until, now, here)] if deputy else [],
        follow_up=[viewpoint.game.id for viewpoint in viewpoints],
    )


def _who_plays(deputy: Person | None, now: float) -> str:
    alone = "in posted battles the autopilot plays for you"
    if not deputy:
        return f"Meanwhile {alone}."
    name, back = mention(deputy.discord_id), deputy.profile.away_until
    if back > now:
        return f"{name} is away too. Until they are back, {alone}."
    return f"{name} plays your seats here. Should they be away too, {alone}."


def _instead_in(viewpoint: Viewpoint) -> str:
    """Where I was the GM or a deputy, who takes that on."""
    battle, name, me = (
        f"**{safe(cards.battle_name(viewpoint.battle))}**",
        namer(viewpoint),
        viewpoint.me.id,
    )
    if me in viewpoint.table.gms:
        if viewpoint.is_away(on_duty := viewpoint.gm_on_duty):
            fate = (
                "the autopilot flies your ships" if viewpoint.table.has_deadlines else "play waits"
            )
            return (
                f"- In {battle} {fate}: only a co-GM, or a deputy with no seat in it, can run it."
            )
        return f"- {name(on_duty)} runs {battle}, and sees its secrets."
    guild = viewpoint.game.place.guild
    absent = [
        p
        for p in viewpoint.cast
        if viewpoint.is_away(p) and viewpoint.profile(p).deputies.get(guild) == me
    ]
    return (
        f"- In {battle} nobody now stands in for {', '.join(map(name, absent))}." if absent else ""
    )


def _promise(deputy: Person, me: Person, now: float, battles: list[Viewpoint]) -> str:
    """It names no battle, for those who read it may not know of them all."""
    if deputy.profile.away_until > now:
        return "You are away too, so I ask nothing of you until you are back."
    if any(me.id in b.table.gms and b.gm_on_duty != deputy.id for b in battles):
        return (
            "You do not stand in as GM where you have a seat, or where a co-GM is here. "
            "I will ping you only for any other turns of theirs."
        )
    return "I will ping you for their turns."


def _word_to(deputy: Person, me: Person, until: str, now: float, battles: list[Viewpoint]) -> Reply:
    text = f"{mention(deputy.discord_id)}, you are {mention(me.discord_id)}'s deputy here {until}."
    wanted = deputy.profile.pings and deputy.profile.away_until <= now
    return Reply(
        f"{text} {_promise(deputy, me, now, battles)}",
        plain=True,
        users=[deputy.discord_id] if wanted else [],
        silent=is_quiet(now, deputy.profile),
    )


def returned(context: Context, me: Person) -> Reply:
    """With what was missed in this channel's battle, and where else I am waited for."""
    viewpoints = profiles.viewpoints(context.referee, me)
    here = next((v for v in viewpoints if v.game.place == context.caller.place), None)
    reply = Link.RECAP.run(context, here.game.id) if here else Reply()
    others = _waiting_in(context, [v for v in viewpoints if v is not here], me, missed=not here)
    if here:
        rest = [reply.text, *(["Also waiting for you:", *others] if others else [])]
    else:
        rest = others or [_NONE_WAITS]
    text = fit(
        "\n".join(["Welcome back.", *rest]).split("\n"), MESSAGE, "/me waiting has the rest."
    )
    return replace(reply, text=text, follow_up=[viewpoint.game.id for viewpoint in viewpoints])


def _is_here(context: Context, viewpoint: Viewpoint) -> bool:
    """In a direct message, every server is."""
    return context.caller.place.guild in (0, viewpoint.game.place.guild)


def _waiting_in(
    context: Context, viewpoints: list[Viewpoint], me: Person, *, missed: bool = False
) -> list[str]:
    lines = []
    for viewpoint in (viewpoint for viewpoint in viewpoints if _is_here(context, viewpoint)):
        if mine := [wait for wait in waiting.waits(viewpoint) if wait.person == me.id]:
            place, deadline = viewpoint.game.place, waiting.deadline(viewpoint, mine[0])
            link = f"https://discord.com/channels/{place.guild}/{place.channel}"
            due = f" · due {moment(deadline)}" if deadline else ""
            lines.append(f"- {cards.heading(viewpoint.seen)}{due} · {link}")
            if missed:
                steps = catching_up.missed(viewpoint)
                happened = catching_up.caught_up(viewpoint, steps, _RECAP_LINES)
                lines += (f"  {line}" for line in happened[:_RECAP_LINES])
    return lines


def waiting_list(context: Context, viewpoints: list[Viewpoint], me: Person) -> str:
    text = fit(_waiting_in(context, viewpoints, me), MESSAGE - 100, "…and more.") or _NONE_WAITS
    elsewhere = small("For every server at once, use this in a direct message to me.")
    return f"{text}\n{elsewhere}" if context.caller.place.guild else text
