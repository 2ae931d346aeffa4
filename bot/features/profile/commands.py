"""/me: settings and absence."""

from dataclasses import replace

from bot.features.profile import availability, deputies, returning, zones
from bot.present import cards
from bot.present.text import MESSAGE, bold, fit, mention, safe
from bot.referee.scheduling.quiet import local_time
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.reply import Reply
from bot.ui.telling import namer
from bot.ui.who import Who
from rules.engine.errors import Illegal
from storage.records import Person, Profile


@slash(
    "me settings",
    "Your time zone, quiet hours, pings and direct messages",
    Who.ANYONE,
    Option("timezone", "Such as Berlin, EST or UTC+2", complete=lambda _: zones.labels()),
    Option("quiet", "Such as 22-8, 11pm-7am or off"),
    Option("pings", "Whether I ping you when it is your turn", OptionType.FLAG),
    Option("dm", "Call and remind you by direct message, and not in the channel", OptionType.FLAG),
)
def settings(
    context: Context,
    timezone: str = "",
    quiet: str = "",
    pings: bool | None = None,
    dm: bool | None = None,
) -> Reply:
    if timezone or quiet or pings is not None or dm is not None:
        availability.set_settings(context.referee, context.caller, timezone, quiet, pings, dm)
    profile = context.me.profile
    hours = "–".join(f"{minute // 60:02}:{minute % 60:02}" for minute in profile.quiet or ())
    now = local_time(context.referee.clock(), profile.time_zone)
    fixed = now.tzinfo is not None and now.tzinfo.utcoffset(None) is not None
    caution = " It has no summer time: if you do, name a city." if fixed else ""
    refused = ", since Discord refused one. dm:True tries again." * profile.dm_refused
    return Reply(
        f"Time zone: {safe(profile.time_zone)}, where it is now {now:%A %H:%M}.{caution}\n"
        f"Quiet hours: {hours or 'none'}\n"
        f"Pings: {'on' if profile.pings else 'off'}\n"
        f"Direct messages: {'on' if profile.dm else 'off'}{refused}"
    )


@slash(
    "me away",
    "Let a deputy or the autopilot play for you",
    Who.ANYONE,
    Option("until", "Such as 3d, 12h, friday, Jan 10 or 2027-03-14"),
    Option("deputy", "Who plays for you on this server", OptionType.USER),
    Option("autopilot", "Relieve your deputy here, and stay away", OptionType.FLAG),
)
def away(context: Context, until: str = "", deputy: int = 0, autopilot: bool = False) -> Reply:
    referee, caller = context.referee, context.caller
    if (deputy or autopilot) and not caller.place.guild:
        raise Illegal("Name or relieve a deputy on the server where they play for you.")
    before = context.me.profile
    stand_in = context.person(deputy) if deputy else None
    me = availability.go_away(referee, caller, until, stand_in, autopilot)
    viewpoints = returning.battles_of(referee, me)
    return _spread(context, _gone(context, me, viewpoints), before, me, viewpoints)


def _gone(context: Context, me: Person, viewpoints: list[Viewpoint]) -> Reply:
    guild, named = context.caller.place.guild, me.profile.deputies
    lines = [f"You are away {deputies.until(me.profile)}. /me back ends it."]
    if named and not guild:
        lines.append("Your deputies stay, and on other servers the autopilot plays for you.")
    else:
        lines.append(_who_plays(context.numbered(named.get(guild, 0)), context.referee.clock()))
    lines += filter(None, map(_instead_in, returning.nearby(context, viewpoints)))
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
    battle, name = bold(safe(cards.battle_name(viewpoint.battle))), namer(viewpoint)
    me, guild = viewpoint.me.id, viewpoint.game.place.guild
    if me not in viewpoint.table.gms:
        away = filter(viewpoint.is_away, viewpoint.cast)
        absent = [name(p) for p in away if viewpoint.profile(p).deputies.get(guild) == me]
        return f"- In {battle} nobody now stands in for {', '.join(absent)}." if absent else ""
    if not viewpoint.is_away(viewpoint.gm_on_duty):
        return f"- {name(viewpoint.gm_on_duty)} runs {battle}, and sees its secrets."
    fate = "the autopilot flies your ships" if viewpoint.table.has_deadlines else "play waits"
    return f"- In {battle} {fate}: only a co-GM, or a deputy with no seat in it, can run it."


@slash("me back", "You are here again: see what you missed", Who.ANYONE)
def back(context: Context) -> Reply:
    before = context.me.profile
    me = availability.come_back(context.referee, context.caller)
    viewpoints = returning.battles_of(context.referee, me, ended_since=before.away_since)
    reply = returning.welcome(context, viewpoints, was_away=bool(before.away_until))
    return _spread(context, reply, before, me, viewpoints)


def _spread(
    context: Context, reply: Reply, before: Profile, me: Person, viewpoints: list[Viewpoint]
) -> Reply:
    """My deputies hear of the change, and my battles call whoever is due now."""
    running = [viewpoint for viewpoint in viewpoints if not viewpoint.table.ended]
    notes = deputies.told(context.referee, before, me, running)
    return replace(reply, notes=notes, follow_up=[viewpoint.game.id for viewpoint in running])
