"""What someone has missed, and whom the battle waits for."""

from collections.abc import Sequence
from itertools import islice

from bot.present import cards
from bot.present.catch_up import catch_up
from bot.present.text import moment, safe, small
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui.telling import awaited, narrator
from rules.engine.state.log import Step, standing

_STEPS_RECALLED = 500
"""More than any absence has in it, and few enough to read at once."""
_MOST_NAMED = 20


def clock_lines(viewpoint: Viewpoint) -> list[str]:
    """Whom the battle waits for, and until when."""
    seen, table = viewpoint.seen, viewpoint.table
    if seen.decided:
        return [f"The fight is over. {safe(cards.ending(seen))}"]
    if table.ended:
        return ["The battle has ended."]
    # Someone may have gone away or come back since the last step.
    viewpoint = viewpoint.awaiting(waiting.waits(viewpoint))
    limits: dict[str, float | None] = {}
    for wait in delivery.called(viewpoint):
        limits.setdefault(awaited(viewpoint, wait), waiting.deadline(viewpoint, wait))
    sharing: dict[str, list[str]] = {}
    for name, at in islice(limits.items(), _MOST_NAMED):
        sharing.setdefault(f" (due {moment(at)})" if at else "", []).append(name)
    groups = (", ".join(people) + until for until, people in sharing.items())
    lines = [f"Waiting for {', '.join(groups)}"] if sharing else []
    return [*lines, "Paused: no clock is running."] if viewpoint.table.paused else lines


def missed(viewpoint: Viewpoint) -> list[Step]:
    """What I may know of the steps since I last acted, but for those taken back."""
    history = viewpoint.store.history
    since = history.last_action(viewpoint.game, viewpoint.me.id)
    steps = history.steps(viewpoint.game, since + 1, most=_STEPS_RECALLED)
    seen = (step.seen_by(viewpoint.viewer) for step in standing(steps))
    return [step for step in seen if step.events]


def caught_up(viewpoint: Viewpoint, steps: Sequence[Step], most: int) -> list[str]:
    """What I have missed as a list, led by what matters to me."""
    mine = {viewpoint.seen.ships[callsign].id for callsign in viewpoint.viewer.aboard}
    lines, left_out = catch_up(narrator(viewpoint), steps, mine, most)
    return [*(f"- {line}" for line in lines), *[small(f"…and {left_out} more")] * bool(left_out)]
