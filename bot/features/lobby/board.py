"""The board: the lobby and the initiative call, edited as people join and roll."""

from dataclasses import replace

from bot.features.lobby import rolling, seats
from bot.present import cards, rolls
from bot.present.alike import listed
from bot.present.export import seal_line
from bot.present.text import fit, moment, safe, small
from bot.referee import seating
from bot.referee.commit import Committed
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from bot.ui import telling
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.options import PACES
from bot.ui.paging import IN_A_ROW
from bot.ui.panels import BOARD, COCKPIT
from bot.ui.reply import Button, ButtonStyle, Reply
from bot.ui.result import announce, call_buttons, following
from bot.ui.telling import namer, seals
from bot.ui.who import Who
from rules.engine.dice.rolls import Roll
from rules.engine.moves.legal import legal_moves
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.events import Fact
from rules.engine.state.ship import Ship

_STEPS_SEARCHED = 80
_FACTS_SHOWN = 4
_ROOM_FOR_SHIPS = 2000


def board(viewpoint: Viewpoint, *more: str, room: int = _ROOM_FOR_SHIPS) -> Reply:
    """Its last edit is made as round 1 begins, and then names no GM and offers no seat."""
    viewpoint = viewpoint.public
    seen, table, game, name = viewpoint.seen, viewpoint.table, viewpoint.game.id, namer(viewpoint)
    rolled = _initiative_rolls(viewpoint) if seen.calling or seen.round else {}

    def about(ship: Ship) -> str:
        if ship.is_object:
            return f"({safe(ship.side)}) · object"
        initiative = _initiative(ship, rolled, calling=seen.calling)
        crew = cards.crew(ship.but(joinable=False) if seen.round else ship, name)
        return f"({safe(ship.side)}) · {crew}{initiative}"

    run_by = f" · {PACES[table.pace]} · GM {', '.join(map(name, table.gms))}"
    ships = [f"- {line}" for line in listed(seen.ships.values(), about)]
    lines = [
        f"### {safe(cards.battle_name(seen))}{': roll for initiative!' * seen.calling}",
        small(viewpoint.rules.title + run_by * (not seen.round)),
        *([] if seen.calling else _mission(seen)),
        *(["**Ships**"] if seen.objectives and not seen.calling else []),
        fit(ships, room, "/battle status has the rest.")
        or "No ships yet. Players tap **Pick a seat**, and the GM taps **GM screen**.",
        *([] if seen.round else map(small, cards.situation(seen)[:_FACTS_SHOWN])),
        *more,
    ]
    limits = [at for wait in table.waits if (at := waiting.deadline(viewpoint, wait))]
    if seen.calling and limits:
        lines.append(f"Round 1 starts {moment(max(limits))}, and I roll for whoever has not.")
    lines.append(small(seal_line(seals(viewpoint)[0].model_copy(update={"seed": None}))))
    boarding = [seats.open_panel.button(game)]
    if any(ship.joinable for ship in seen.ships.values()):
        style = ButtonStyle.PLAIN if seen.calling else ButtonStyle.MAIN
        boarding.insert(0, Button("Join", join.id(game), style))
    starting = call_buttons(game) if seen.calling else [begin.button(game)]
    starting.append(Button("GM screen", Link.SCREEN.id(game)))
    rows = [] if seen.round else [boarding, starting, _opening_buttons(viewpoint)]
    return Reply("\n".join(lines), rows, public=True)


def superseded(viewpoint: Viewpoint) -> Reply:
    """A board that a later one has taken over from keeps only what will stay true."""
    seen = viewpoint.public.seen
    lines = [f"### {safe(cards.battle_name(seen))}", small(viewpoint.rules.title), *_mission(seen)]
    return Reply("\n".join(lines), public=True)


def _mission(seen: Battle) -> list[str]:
    goals = [f"- {safe(line)}" for line in seen.progress()]
    objectives = ["**Objectives**", fit(goals, 400, "/scenario show has the rest.")]
    return [*telling.setting(seen), *(objectives if goals else [])]


def _opening_buttons(viewpoint: Viewpoint) -> list[Button]:
    """The moves that the rules allow the players' side before initiative."""
    seen, game = viewpoint.seen, viewpoint.game.id
    ship = next((s for s in seen.ships.values() if s.fights and (s.joinable or s.people)), None)
    if (
        not ship
        or seen.round
        or seen.calling
        or any(q.ship == ship.callsign for q in seen.questions)
    ):
        return []
    moves = legal_moves(viewpoint.rules, seen, ship, EVERY_PART)[:IN_A_ROW]
    return [Button(move.label, Link.OPENING_MOVE.id(game, move.code)) for move in moves]


def _initiative_rolls(viewpoint: Viewpoint) -> dict[int, Roll]:
    history = viewpoint.store.history
    last = history.end_of_setup(viewpoint.game) + 1
    return {
        event.actor.id: event.roll
        for step in history.steps(viewpoint.game, last=last, most=_STEPS_SEARCHED)
        for event in step.seen_by(viewpoint.viewer).events
        if event.kind is Fact.INITIATIVE and event.actor and event.roll
    }


def _initiative(ship: Ship, rolled: dict[int, Roll], *, calling: bool) -> str:
    if ship.initiative is None:
        return " · yet to roll" if calling else ""
    roll = rolled.get(ship.id)
    shown = (
        rolls.breakdown(roll)
        if roll and roll.total == ship.initiative
        else f"**{ship.initiative}**"
    )
    return f" · {shown}"


def new_board(result: Committed, *more: str, room: int = _ROOM_FOR_SHIPS) -> Reply:
    shown = board(result.viewpoint, *more, room=room)
    return following(result, replace(shown, tells_of=result.viewpoint.game, board=True))


def kept_up(viewpoint: Viewpoint) -> Reply:
    """The board as an edit, which notifies nobody but keeps its mentions alight."""
    yet_to_roll = [wait for wait in viewpoint.table.waits if wait.ship and viewpoint.battle.calling]
    return replace(board(viewpoint), users=delivery.mentioned(viewpoint, yet_to_roll))


def _refreshed(result: Committed) -> Reply:
    if result.secret or result.viewpoint.battle.round:
        return announce(result)
    return following(result, replace(kept_up(result.viewpoint), replace=True))


@BOARD.button("Join", "Gives you the next free place")
@tap("joined", Who.ONLOOKER)
def join(context: Context) -> Reply:
    return _refreshed(seating.join(context.viewpoint))


@BOARD.button("Roll", "Rolls your initiative", ButtonStyle.MAIN)
@COCKPIT.button("Roll initiative", "Rolls for your ship's place in the order", ButtonStyle.MAIN)
@tap(Link.ROLL_INITIATIVE, Who.CREW)
def roll_initiative(context: Context) -> Reply:
    return _refreshed(rolling.roll_initiative(context.viewpoint))


@BOARD.button("Begin", "GM: rolls initiative and starts round 1")
@BOARD.button("Close", "GM: rolls for whoever has not, and starts round 1")
@tap(Link.BEGIN, Who.HOST)
@slash("initiative close", "GM: roll for whoever has not, and start round 1", Who.HOST)
def begin(context: Context) -> Reply:
    """The reply lists the order, and the board keeps the rolls."""
    result = rolling.close_initiative(context.viewpoint)
    events = tuple(event for event in result.step.events if event.kind is not Fact.INITIATIVE)
    result = result._replace(step=result.step.but(events=events))
    return announce(result, *cards.order_of_play(result.viewpoint.public.seen))
