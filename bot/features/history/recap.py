"""What has happened: since one last acted, and roll by roll."""

from bot.present import cards
from bot.present.text import fit, small
from bot.ui.catching_up import caught_up, clock_lines, missed
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.paging import AFRESH, paged
from bot.ui.panels import CALL
from bot.ui.reply import Reply
from bot.ui.telling import narrator
from bot.ui.who import Who

_RECAP_LINES = 12
_ROOM_FOR_A_RECAP = 2800


@CALL.button("Recap")
@tap(Link.RECAP, Who.READER)
@slash("battle recap", "What has happened since you last acted", Who.READER)
def recap(context: Context) -> Reply:
    viewpoint = context.viewpoint
    steps, seen = missed(viewpoint), viewpoint.seen
    happened = caught_up(viewpoint, steps, _RECAP_LINES)
    lines = [
        cards.heading(seen),
        *(
            ["Since you last acted:", *happened]
            if happened
            else ["Nothing has happened since you last acted."]
        ),
        *(cards.ship_line(ship) for ship in seen.ships.values() if ship.aboard(viewpoint.me.id)),
        *map(small, (*cards.progress(seen), *clock_lines(viewpoint))),
    ]
    span = (steps[0].revision, steps[-1].revision) if steps else None
    buttons = [show_rolls.button(viewpoint.game.id, *span, AFRESH)] if span else []
    flying = not seen.decided and any(seat.ship.active for seat in viewpoint.seats())
    if (flying or viewpoint.is_gm) and not viewpoint.table.ended:
        buttons.insert(0, Link.TAKE_TURN.button(viewpoint.game.id))
    return Reply(fit(lines, _ROOM_FOR_A_RECAP, "Rolls has the rest."), [buttons])


@CALL.button("Rolls", "Shows every die and modifier")
@tap(Link.ROLLS, Who.READER)
def show_rolls(context: Context, first: int, last: int, page: int) -> Reply:
    viewpoint = context.viewpoint
    steps = viewpoint.store.history.steps(viewpoint.game, first, last)
    lines = narrator(viewpoint).in_full(step.seen_by(viewpoint.viewer) for step in steps)
    return paged(lines, page, lambda to: show_rolls.id(context.game, first, last, to))
