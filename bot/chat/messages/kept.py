"""The kept ship: keeping it, and its repair panel."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages import crewing, refits
from bot.chat.messages.editing import kept_key, show_ship
from bot.chat.messages.parts import IN_A_ROW, in_rows, namer
from bot.chat.messages.result import following
from bot.chat.reply import Button, Reply
from bot.present import rolls
from bot.present.text import mention, safe, small
from bot.referee import past
from bot.referee.campaign import custody, keeping
from bot.referee.campaign.dock import Dock, Done
from bot.referee.viewpoint import Viewpoint
from rules.engine.actions.checks import Odds
from rules.engine.state.ship import Ship
from rules.engine.upkeep import Repair, why_grounded
from rules.engine.words import in_words, spaced

_DOCK = "dock"


def keep_buttons(viewpoint: Viewpoint) -> list[Button]:
    """For the end of a battle: to keep a ship, and to repair each that is kept."""
    game, crewed = viewpoint.game, [s for s in viewpoint.public.seen.ships.values() if s.people]
    found = [custody.kept_as(viewpoint.store, game, ship) for ship in crewed]
    buttons = [Button("Keep this ship", keep_mine.id(game.id))] if None in found else []
    repairs = (Button(f"Repair {kept.name}", open_panel.id(kept.id)) for kept in found if kept)
    return [*buttons, *repairs][:2]


@tap("keep_ship")
def keep_mine(context: Context, game: int) -> Reply:
    viewpoint = past.load_by_id(context.referee, context.caller, game)
    ship, *others = ships = keeping.likely(viewpoint)
    if not others:
        return keep(viewpoint, ship)
    buttons = [Button(f"{s.callsign} {s.name}", keep_this.id(game, s.id)) for s in ships]
    return Reply("Which ship?", in_rows(buttons[: IN_A_ROW**2]))


@tap("keep_that_ship")
def keep_this(context: Context, game: int, ship: int) -> Reply:
    viewpoint = past.load_by_id(context.referee, context.caller, game)
    for found in viewpoint.battle.ships.values():
        if found.id == ship:
            return keep(viewpoint, found)
    return Reply("That ship is no longer in the battle.")


def keep(viewpoint: Viewpoint, ship: Ship, name: str = "") -> Reply:
    result, kept = keeping.keep(viewpoint, ship, name)
    who = namer(viewpoint)
    crew = [f"{safe(m.name) or who(m.person)} ({spaced(m.seat)})" for m in ship.people]
    lines = [
        f"**{safe(kept.name)} is kept**" + (f", with {in_words(crew)}." if crew else "."),
        f"{who(kept.owner.person)} owns it. Its crew and its damage go from battle to battle.",
        small("/ship launch flies it again, /ship repair mends it, /ship log tells its story."),
    ]
    return following(result, Reply("\n".join(lines), public=not (kept.is_secret or result.secret)))


# Repairs


def panel(dock: Dock, *news: str, public: bool = False, more: Sequence[Button] = ()) -> Reply:
    kept = dock.kept
    lines = [*news, f"### {safe(kept.name)}", safe(" · ".join(dock.state))]
    own = [
        Button("Refit", show_ship.id(kept_key(kept.id))),
        Button("Crew", crewing.open_panel.id(kept.id)),
    ]
    last_row = [*([] if public else own), *more]
    if dock.is_whole:
        lines += ["It is ready for the next fight."]
        return Reply("\n".join(lines), [last_row], public=public)
    # The odds are one person's, and a public panel is everyone's.
    lines += (_job_line(job, odds=not public) for job in dock.jobs)
    lines += ["- **Dock:** everything at once with no roll, when the story says so"]
    lines += [f"⚠ {safe(reason)}"] if (reason := why_grounded(kept.ship)) else []
    lines += [small("Whoever taps a job rolls for it, in the open and with their own skills.")]
    buttons = [Button(job.label, work.id(kept.id, job.key, _mark(job))) for job in dock.jobs]
    buttons += [Button("Dock: restore everything", work.id(kept.id, _DOCK, 0))]
    return Reply("\n".join(lines), [*in_rows(buttons), last_row], public=public)


def _job_line(job: Repair, *, odds: bool) -> str:
    check = f"DC {job.check.target}" if job.check else ""
    chance = f" ({rolls.odds(Odds.of(job.check))})" if job.check and odds else ""
    return f"- **{job.label}:** " + " · ".join(filter(None, (check + chance, safe(job.terms))))


def _mark(job: Repair) -> int:
    """Differs whenever the job is no longer on the terms that were shown."""
    return crc32(_job_line(job, odds=False).encode())


@tap("repair_panel")
def open_panel(context: Context, ship: int) -> Reply:
    return opened(Dock.by_id(context.referee, context.caller, ship))


def opened(dock: Dock) -> Reply:
    dock.require_free()
    return panel(dock, more=refits.take_back_buttons(dock) if dock.keeper.owner else [])


@tap("repaired")
def work(context: Context, ship: int, key: str, mark: int) -> Reply:
    dock = Dock.by_id(context.referee, context.caller, ship)
    dock.require_free()
    if job := next((job for job in dock.jobs if (job.key, _mark(job)) == (key, mark)), None):
        done = dock.do(job)
    elif key == _DOCK and not dock.is_whole:
        done = dock.restore()
    else:
        return replace(panel(dock, "The ship has changed, so nothing was done."), replace=True)
    more = refits.take_back_buttons(dock) if key == _DOCK and not dock.keeper.owner else []
    public = not dock.kept.is_secret
    return replace(
        panel(dock.again(), *_told(dock, done), public=public, more=more), replace=not public
    )


def _told(dock: Dock, done: Done) -> list[str]:
    who = safe(dock.character.name) or mention(dock.me.discord_id)
    bill = dock.upkeep.bill(done.work.minutes, done.work.cost)
    lines = [f"**{safe(dock.kept.name)} {safe(done.work.told)}**" + (f": {bill}" if bill else "")]
    if done.check and done.check.roll:
        return [*lines, f"{who}: {rolls.breakdown(done.check.roll, done.check.outcome)}"]
    return [*lines, small(f"Seen to by {who}")]
