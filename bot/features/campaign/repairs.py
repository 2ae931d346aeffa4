"""A kept ship's repair panel."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.features.campaign import PANEL, crew, refits
from bot.features.campaign.dock import KEEPER, KEPT_SHIP, Dock, Done, dock_of
from bot.present import rolls
from bot.present.text import mention, safe, small
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import KEPT, Link
from bot.ui.paging import in_rows
from bot.ui.reply import Button, Reply
from rules.engine.actions.checks import Odds
from rules.engine.upkeep import Repair, why_grounded

_DOCK = "dock"


def panel(dock: Dock, *news: str, public: bool = False, more: Sequence[Button] = ()) -> Reply:
    kept = dock.kept
    lines = [*news, f"### {safe(kept.name)}", safe(" · ".join(dock.state))]
    own = [
        Button("Refit", Link.EDIT_SHIP.id(f"{KEPT}{kept.id}")),
        crew.open_panel.button(kept.id),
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
    buttons += [work.button(kept.id, _DOCK, 0)]
    return Reply("\n".join(lines), [*in_rows(buttons), last_row], public=public)


def _job_line(job: Repair, *, odds: bool) -> str:
    check = f"DC {job.check.target}" if job.check else ""
    chance = f" ({rolls.odds(Odds.of(job.check))})" if job.check and odds else ""
    return f"- **{job.label}:** " + " · ".join(filter(None, (check + chance, safe(job.terms))))


def _mark(job: Repair) -> int:
    """Differs whenever the job is no longer on the terms that were shown."""
    return crc32(_job_line(job, odds=False).encode())


@tap("repair_panel", KEEPER)
def open_panel(context: Context, ship: int) -> Reply:
    dock = dock_of(context, ship)
    dock.require_free()
    return panel(dock, more=refits.take_back_buttons(dock) if dock.keeper.owner else [])


@slash("ship repair", "Repair, rearm and rest a kept ship between fights", KEEPER, KEPT_SHIP)
def repair(context: Context, ship: str) -> Reply:
    return open_panel.run(context, dock_of(context, ship).kept.id)


@PANEL.button("Dock: restore everything", "In /ship repair, mends it all without a roll")
@tap("repaired", KEEPER)
def work(context: Context, ship: int, key: str, mark: int) -> Reply:
    dock = dock_of(context, ship)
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
        panel(dock_of(context, ship), *_told(dock, done), public=public, more=more),
        replace=not public,
    )


def _told(dock: Dock, done: Done) -> list[str]:
    who = safe(dock.character.name) or mention(dock.me.discord_id)
    bill = dock.upkeep.bill(done.work.minutes, done.work.cost)
    lines = [f"**{safe(dock.kept.name)} {safe(done.work.told)}**" + (f": {bill}" if bill else "")]
    if done.check and done.check.roll:
        return [*lines, f"{who}: {rolls.breakdown(done.check.roll, done.check.outcome)}"]
    return [*lines, small(f"Seen to by {who}")]
