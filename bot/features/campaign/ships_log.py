"""A kept ship's log: its crew, each character's totals, and its battles, repairs and refits."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.campaign import wear
from bot.features.campaign.dock import KEEPER, KEPT_SHIP, Dock, dock_of
from bot.features.campaign.logbook import Career, careers
from bot.present.honours import deeds
from bot.present.text import clip, mention, moment, safe, small
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.paging import paged
from bot.ui.reply import Reply
from rules.engine.words import counted, spaced
from rules.registry import RULE_SETS
from storage.kept import LogEntry, Occasion

_LONGEST_LINE = 400


@slash(
    "ship log", "A kept ship's battles, kills and refits, and its crew's totals", KEEPER, KEPT_SHIP
)
def log(context: Context, ship: str) -> Reply:
    return turn_page.run(context, dock_of(context, ship).kept.id, 0)


@tap("logged", KEEPER)
def turn_page(context: Context, ship: int, page: int) -> Reply:
    dock = dock_of(context, ship)
    store, kept = context.store, dock.kept
    logged = store.kept.log(kept)
    entries, tallies = [line.entry for line in logged], [t for line in logged for t in line.tallies]
    people = store.people.by_ids({k.person for k in kept.keepers} | {t.person for t in tallies})

    def who(person: int, character: str = "") -> str:
        return safe(character) or (mention(people[person].discord_id) if person in people else "")

    battles = [entry for entry in entries if entry.occasion is Occasion.BATTLE]
    kills = sum(len(battle.details) for battle in battles)
    playing = {number: wear.character_of(kept, p).name for number, p in people.items()}
    crew = [f"{who(k.person, playing.get(k.person, ''))} ({spaced(k.seat)})" for k in kept.crew]
    totals = [f"- **{who(c.person, c.character)}:** {_career(dock, c)}" for c in careers(tallies)]
    lines = [
        f"### {safe(kept.name)}",
        f"{counted(len(battles), 'battle')} · {counted(kills, 'kill')}",
        safe(" · ".join(dock.state)) + (" (before its present battle)" if kept.in_play else ""),
        f"Owner: {who(kept.owner.person, kept.owner.character)}",
        f"Crew: {', '.join(crew) or 'none'}",
        *totals,
        "### Log, latest first",
        *(list(_lines(dock, entries[::-1])) or [small("Its first battle goes here when it ends.")]),
    ]
    return paged(lines, page, lambda to: turn_page.id(kept.id, to))


def _career(dock: Dock, career: Career) -> str:
    done = deeds(career.totals, RULE_SETS[dock.kept.rules])
    return f"{counted(career.battles, 'battle')}, {safe(done)}"


def _lines(dock: Dock, entries: Sequence[LogEntry]) -> Iterator[str]:
    """The repairs between two fights share a line."""
    for occasion, run in groupby(entries, lambda entry: entry.occasion):
        if occasion is Occasion.REPAIR:
            yield _repairs(dock, list(run))
        else:
            yield from map(_line, run)


def _line(entry: LogEntry) -> str:
    if entry.occasion is Occasion.REFIT:
        told = f"**Refit:** {safe('; '.join(entry.details) or entry.title)}"
    else:
        kills = f" · kills: {safe(', '.join(entry.details))}" if entry.details else ""
        told = f"**{safe(entry.title)}:** {safe(entry.outcome)}{kills}"
    return f"- {clip(told, _LONGEST_LINE)} · {moment(entry.at)}"


def _repairs(dock: Dock, run: Sequence[LogEntry]) -> str:
    bill = dock.upkeep.bill(sum(e.minutes for e in run), sum(e.cost for e in run))
    jobs = counted(len(run), "job")
    return " · ".join(filter(None, (f"- Repairs: {jobs}", bill, moment(run[0].at))))
