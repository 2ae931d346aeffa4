"""A battle's settings, pausing it, ending it and reopening it."""

from collections.abc import Mapping
from typing import Any

from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Order
from rules.engine.state.events import literal
from rules.engine.state.log import Cause
from rules.engine.turns import order_of_play
from storage.records import Pace, Pause, Seed, Table

USUAL_ORDER = {Pace.LIVE: Order.SHIP, Pace.POST: Order.BLOCK}


def configure(
    viewpoint: Viewpoint, clock: Mapping[str, Any], options: Mapping[str, Any]
) -> Committed:
    """Change fields of the table and of the battle's options. A new pace brings its own order."""
    table = Table.model_validate({**dict(viewpoint.table), **clock})
    if table.pace is not viewpoint.table.pace:
        options = {"order": USUAL_ORDER[table.pace], **options}

    def change(play: RuledPlay) -> None:
        play.update(options=play.battle.options.but(**options))
        play.headline("The GM changes the settings")
        order_of_play.regroup(play)

    return commit(viewpoint, Cause.TABLE, change, table=table)


def note(viewpoint: Viewpoint, headline: str, **table: Any) -> Committed:
    """Change the table, and say so."""
    changed = viewpoint.table.but(**table)
    return commit(
        viewpoint, Cause.TABLE, lambda play: play.headline(literal(headline)), table=changed
    )


def pause(viewpoint: Viewpoint) -> Committed:
    if viewpoint.table.paused is Pause.GM:
        raise Illegal("The battle is paused already. /battle resume starts the clock again.")
    return note(viewpoint, "The battle is paused: no reminders, no deadlines", paused=Pause.GM)


def resume(viewpoint: Viewpoint) -> Committed:
    if not viewpoint.table.paused:
        raise Illegal("The battle is not paused.")
    return note(viewpoint, "The battle resumes, and every clock starts afresh", paused=None)


def end(viewpoint: Viewpoint) -> Committed:
    return note(viewpoint, "The battle ends", ended=True, orders=())


def starter(table: Table) -> int | None:
    """Who had the first seat, though they may have left it."""
    return next(iter(table.characters), None)


def reopen(viewpoint: Viewpoint) -> Committed:
    """The end revealed the seed, so play goes on with a new one."""
    table = viewpoint.table
    if not table.ended:
        raise Illegal("This battle has not ended.")
    seeds = (*table.seeds, Seed.fresh(table.drawn))
    return note(viewpoint, "The battle is reopened, with new dice", ended=False, seeds=seeds)
