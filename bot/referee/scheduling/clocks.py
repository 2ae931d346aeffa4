"""Giving people back the time in which they could not play."""

from bot.referee.commit import commit
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.log import Cause


def stopped_since(viewpoint: Viewpoint, moment: float) -> Viewpoint:
    """As if every wait's clock had stood still since that moment.

    If the host's clock was set back, the moment lies ahead. Only the waits that then seem to
    begin in the future are moved.
    """
    waits = tuple(
        wait.but(since=viewpoint.now - max(0, moment - wait.since))
        if moment <= viewpoint.now or wait.since > viewpoint.now
        else wait
        for wait in viewpoint.table.waits
    )
    return viewpoint.awaiting(waits)


def give_back(viewpoint: Viewpoint, since: float) -> None:
    table = stopped_since(viewpoint, since).table
    if table != viewpoint.table:
        commit(viewpoint, Cause.TABLE, table=table)
