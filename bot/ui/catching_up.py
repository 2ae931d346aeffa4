"""What someone has missed, and whom the battle waits for."""

from itertools import islice

from bot.present.text import moment
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui.telling import namer
from rules.engine.state.log import Step, standing

_STEPS_RECALLED = 40


_MOST_NAMED = 20


def clock_lines(viewpoint: Viewpoint) -> list[str]:
    """Whom the battle waits for, and until when."""
    if viewpoint.table.ended:
        return ["The battle has ended."]
    name, limits = namer(viewpoint), dict[int, float | None]()
    for wait in delivery.called(viewpoint):
        limits.setdefault(wait.person, waiting.deadline(viewpoint, wait))
    sharing: dict[str, list[str]] = {}
    for person, at in islice(limits.items(), _MOST_NAMED):
        sharing.setdefault(f" (until {moment(at)})" if at else "", []).append(name(person))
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
