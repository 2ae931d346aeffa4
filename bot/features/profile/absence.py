"""Going away: who stands in, and what waits."""

from bot.features.profile import deputies
from bot.features.profile.returning import is_here
from bot.present import cards
from bot.present.text import MESSAGE, fit, mention, safe
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.reply import Reply
from bot.ui.telling import namer
from storage.records import Person


def gone(context: Context, me: Person, viewpoints: list[Viewpoint]) -> Reply:
    referee, guild, named = context.referee, context.caller.place.guild, me.profile.deputies
    lines = [f"You are away {deputies.until(me.profile)}. /me back ends it."]
    if named and not guild:
        lines.append("Your deputies stay, and on other servers the autopilot plays for you.")
    else:
        number = named.get(guild, 0)
        lines.append(_who_plays(referee.store.people.by_ids([number]).get(number), referee.clock()))
    lines += filter(None, (_instead_in(each) for each in viewpoints if is_here(context, each)))
    return Reply(fit(lines, MESSAGE, "…and more."))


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
