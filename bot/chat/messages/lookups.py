"""Looking things up: a ship's scope, the battle's status, and what one has missed."""

from dataclasses import replace
from itertools import islice

from bot.chat.context import Context
from bot.chat.declare import tap, tap_id
from bot.chat.messages.parts import AFRESH, namer, narrator, paged
from bot.chat.messages.pictures import picture
from bot.chat.messages.result import show_rolls
from bot.chat.reply import Button, ButtonStyle, Reply
from bot.present import cards, reasons
from bot.present.text import fit, moment, small
from bot.referee import advice
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.state.log import Step, standing
from rules.engine.state.names import find_ship
from rules.engine.state.ship import Ship
from rules.engine.state.views import own_view

_STEPS_RECALLED = 40
_RECAP_LINES = 12
_MOST_NAMED = 20
_ROOM_FOR_REASONS = 900
_ROOM_FOR_A_RECAP = 2800


def _likeliest_ship(viewpoint: Viewpoint, among: Viewpoint) -> Ship:
    """Mine, or else the one that is due."""
    seen = among.seen
    mine = [ship for ship in seen.ships.values() if any(map(ship.aboard, viewpoint.parts))]
    due = [seen.ships[callsign] for callsign in seen.due]
    for ship in (*(s for s in mine if s in due), *mine, *due, *seen.ships.values()):
        return ship
    raise Illegal("There are no ships yet. Tap Take turn, or type /turn, to bring one.")


def scope(viewpoint: Viewpoint, typed: str = "", page: int = 0, *, share: bool = False) -> Reply:
    audience = viewpoint.public if share else viewpoint
    seen = audience.seen
    if share and typed and find_ship(viewpoint.seen, typed).hidden:
        raise Illegal("That ship is hidden, and sharing its scope would show it.")
    ship = find_ship(seen, typed) if typed else _likeliest_ship(viewpoint, audience)
    game = viewpoint.game.id
    lines = [*cards.surroundings(seen, ship), *cards.dossiers(seen, ship)]
    reply = paged(lines, page, lambda to: show_scope.id(game, ship.callsign, to))
    return replace(reply, picture=picture(audience, ship.callsign), public=share)


@tap("scoped")
def show_scope(context: Context, game: int, ship: str, page: int) -> Reply:
    return scope(context.viewpoint(game, ended_too=True), ship, page)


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


def status(viewpoint: Viewpoint, page: int = 0) -> Reply:
    lines = [
        cards.heading(viewpoint.seen),
        *clock_lines(viewpoint),
        *cards.status(viewpoint.seen, namer(viewpoint)),
    ]
    return paged(lines, page, lambda to: status_page.id(viewpoint.game.id, to))


@tap("status_page")
def status_page(context: Context, game: int, page: int) -> Reply:
    return status(context.viewpoint(game, ended_too=True), page)


def missed(viewpoint: Viewpoint) -> list[Step]:
    """What I may know of the steps since I last acted, but for those taken back."""
    history = viewpoint.store.history
    since = history.last_action(viewpoint.game, viewpoint.me.id)
    steps = history.steps(viewpoint.game, since + 1, most=_STEPS_RECALLED)
    seen = (step.seen_by(viewpoint.viewer) for step in standing(steps))
    return [step for step in seen if step.events]


def recap(viewpoint: Viewpoint) -> Reply:
    steps, seen = missed(viewpoint), viewpoint.seen
    happened = narrator(viewpoint).recap(steps, _RECAP_LINES)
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
    buttons = [Button("Rolls", show_rolls.id(viewpoint.game.id, *span, AFRESH))] if span else []
    if viewpoint.seats() and not viewpoint.table.ended:
        # By its id, because the cockpit is built on this module.
        buttons.insert(
            0, Button("Take turn", tap_id("take_turn", viewpoint.game.id), ButtonStyle.MAIN)
        )
    return Reply(fit(lines, _ROOM_FOR_A_RECAP, "Rolls has the rest."), [buttons])


@tap("recapped")
def show_recap(context: Context, game: int) -> Reply:
    return recap(context.viewpoint(game, ended_too=True))


@tap("why_not")
def why_not(context: Context, game: int, ship: str, page: int) -> Reply:
    viewpoint = context.viewpoint(game)
    seat = viewpoint.seat(ship)
    lines = reasons.why_not(viewpoint.rules, *own_view(viewpoint.battle, seat.ship), seat.part)
    if not viewpoint.table.gms:
        lines = list(map(advice.without_gm, lines))
    return paged(lines, page, lambda to: why_not.id(game, ship, to), _ROOM_FOR_REASONS)
