"""/me: settings, absence, and being forgotten."""

from bot.features.profile import absence, availability
from bot.present.text import safe
from bot.referee import profiles
from bot.referee.scheduling import zones
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.reply import Button, ButtonStyle, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal


@slash(
    "me settings",
    "Your time zone, quiet hours and pings",
    Who.ANYONE,
    Option("timezone", "Such as Berlin, EST or UTC+2", complete=lambda _: zones.labels()),
    Option("quiet", "Such as 22-8, 11pm-7am or off"),
    Option("pings", "Whether I ping you when it is your turn", OptionType.FLAG),
)
def settings(
    context: Context, timezone: str = "", quiet: str = "", pings: bool | None = None
) -> Reply:
    if timezone or quiet or pings is not None:
        availability.set_settings(context.referee, context.caller, timezone, quiet, pings)
    profile = context.referee.store.people.find(context.caller.user).profile
    hours = "–".join(f"{minute // 60:02}:{minute % 60:02}" for minute in profile.quiet or ())
    now = zones.local_time(context.referee.clock(), profile.time_zone)
    fixed = now.tzinfo is not None and now.tzinfo.utcoffset(None) is not None
    caution = " It has no summer time: if you do, name a city." if fixed else ""
    return Reply(
        f"Time zone: {safe(profile.time_zone)}, where it is now {now:%A %H:%M}.{caution}\n"
        f"Quiet hours: {hours or 'none'}\n"
        f"Pings: {'on' if profile.pings else 'off'}"
    )


@slash(
    "me away",
    "Let a deputy or the autopilot play for you",
    Who.ANYONE,
    Option("until", "Such as 3d, 12h, friday, Jan 10 or 2027-03-14"),
    Option("deputy", "Who plays for you on this server", OptionType.USER),
)
def away(context: Context, until: str = "", deputy: int = 0) -> Reply:
    if deputy and not context.caller.place.guild:
        raise Illegal("Name a deputy on the server where they should play for you.")
    stand_in = context.person(deputy) if deputy else None
    me = availability.go_away(context.referee, context.caller, until, stand_in)
    return absence.gone(context, me, stand_in, dated=bool(until))


@slash("me back", "You are here again", Who.ANYONE)
def back(context: Context) -> Reply:
    return absence.returned(context, availability.come_back(context.referee, context.caller))


@slash("me waiting", "The battles that wait for you", Who.ANYONE)
def waiting_(context: Context) -> Reply:
    me = context.referee.store.people.find(context.caller.user)
    return Reply(absence.waiting_list(context, profiles.viewpoints(context.referee, me), me))


@slash(
    "me forget",
    "Delete everything that I know of you",
    Who.ANYONE,
    Option("confirm", "Don't ask again", OptionType.FLAG),
)
def forget(context: Context, confirm: bool = False) -> Reply:
    if confirm:
        return forget_me.run(context)
    return Reply(
        "This deletes your id, ships, characters, scenarios, narration and the battles that were "
        "yours alone, on every server and for good. Your ships in others' battles pass to the GM.",
        [[Button("Forget me", forget_me.id(), ButtonStyle.DANGER)]],
    )


@tap("forgotten", Who.ANYONE)
def forget_me(context: Context) -> Reply:
    games = [game.id for game in profiles.forget(context.referee, context.caller)]
    return Reply(
        "You are forgotten. Messages already posted stay in Discord.", replace=True, follow_up=games
    )
