"""/me: settings and absence."""

from dataclasses import replace

from bot.features.profile import absence, availability, deputies, returning, zones
from bot.present.text import safe
from bot.referee.scheduling.quiet import local_time
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.reply import Reply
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
    profile = context.referee.store.people.find(context.caller.user).profile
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
    before = referee.store.people.find(caller.user).profile
    stand_in = context.person(deputy) if deputy else None
    me = availability.go_away(referee, caller, until, stand_in, autopilot)
    viewpoints = returning.battles_of(referee, me)
    return _spread(context, absence.gone(context, me, viewpoints), before, me, viewpoints)


@slash("me back", "You are here again: see what you missed", Who.ANYONE)
def back(context: Context) -> Reply:
    before = context.referee.store.people.find(context.caller.user).profile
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


@slash("me waiting", "The battles that wait for you", Who.ANYONE)
def waiting_(context: Context) -> Reply:
    me = context.referee.store.people.find(context.caller.user)
    return Reply(returning.waiting_list(context, returning.battles_of(context.referee, me)))
