"""The GM screen: every secret, and a proposed turn for each GM ship that is due."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.context import Context
from bot.chat.declare import tap, tap_id
from bot.chat.messages import board, cockpit, gm_questions, lookups, planner, prepare, seats
from bot.chat.messages.ending import end_battle
from bot.chat.messages.parts import AFRESH, is_more, menu_page
from bot.chat.messages.result import account, announce, following, questions
from bot.chat.messages.tasks import overruling, walk
from bot.chat.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry, Reply
from bot.present import cards
from bot.present.alike import together
from bot.present.text import clip, fit, safe, small
from bot.referee import acting, approvals, gm_overrides, gm_ships, orders
from bot.referee.viewpoint import Viewpoint
from rules.engine import autopilot
from rules.engine.errors import Ambiguous
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC
from rules.engine.state.names import title
from rules.engine.state.ship import Ship, Tactic
from storage.records import Game, Pace, Post, PostKind

_PROPOSALS_SHOWN = 12
_OBJECTIVES_SHOWN = 4
_OVER = "The fight is over. Add a ship to go on, or end the battle."
_OUT_OF_DATE = "That screen was out of date, so nothing was run. This is the present one."


def screen(viewpoint: Viewpoint, above: Sequence[str] = (), page: int = 0) -> Reply:
    viewpoint.require_gm()
    battle = viewpoint.battle
    ships = [] if battle.decided else gm_ships.runnable(battle)
    asked, rows = questions(viewpoint, gm_ships.gm_questions(battle))
    lurking = [] if battle.decided else gm_questions.in_wait(battle)
    blow = battle.held_blow
    urgent, answers = (
        gm_questions.last_blow(viewpoint.game, blow)
        if blow
        else gm_questions.still_hidden(viewpoint.game)
    )
    approving, approval = ([], []) if ships else _approval(viewpoint)
    lines = [
        *above,
        cards.heading(battle),
        *(lookups.clock_lines(viewpoint) if viewpoint.table.paused or not ships else []),
        *urgent,
        *(_proposals(viewpoint, ships) if ships and not blow else []),
        *([] if battle.round else [_next_step(battle)]),
        *([_OVER] if battle.decided and not urgent else []),
        *(small(safe(line)) for line in battle.progress()[:_OBJECTIVES_SHOWN]),
        *_ambush(viewpoint, lurking),
        *approving,
        *asked,
        fit(cards.roster(battle), 1100, "Status has the rest."),
    ]
    rows.append([*answers, *_leading(viewpoint.game, ships, asked=bool(asked)), *approval])
    if lurking and battle.round:
        rows.append([_ambush_button(viewpoint, lurking)])
    rows.append(_tools(viewpoint.game))
    if flyable := [ship for ship in battle.ships.values() if ship.active and not ship.is_object]:
        flyable.sort(key=lambda ship: ship.callsign not in battle.due)
        entries = menu_page(flyable, _ship_entry, page)
        rows.append(
            Menu("Change: fly a ship yourself…", take_controls.id(viewpoint.game.id), entries)
        )
    rows.append(
        walk.menu("Narrate, overrule, undo…", viewpoint.game, 0, overruling.on_offer(viewpoint))
    )
    return Reply("\n".join(lines), rows, replace=True)


def _next_step(battle: Battle) -> str:
    if not battle.ships:
        return "No ships yet. **Prepare** adds them."
    rolling = "whoever has not rolled" if battle.calling else "everyone"
    return f"When all are aboard, **Begin** rolls initiative for {rolling} and starts round 1."


def _ambush(viewpoint: Viewpoint, lurking: list[Ship]) -> list[str]:
    alike = together(lurking, partial(planner.intent, viewpoint))
    lines = [f"Hidden: **{callsigns}** will {intent}." for callsigns, intent in alike]
    return (
        [
            *lines,
            small("I never ping you for a hidden ship. Pick one under Change to give it orders."),
        ]
        if lines
        else []
    )


def _ambush_button(viewpoint: Viewpoint, lurking: list[Ship]) -> Button:
    game = viewpoint.game
    if orders.sprung(viewpoint, lurking):
        return Button("Call off the ambush", call_off_ambush.id(game.id, game.revision))
    return Button("Spring the ambush", spring_ambush.id(game.id, game.revision))


def _approval(viewpoint: Viewpoint) -> tuple[list[str], list[Button]]:
    """While the players are due, the GM can see to the turn that follows theirs."""
    game = viewpoint.game.id
    if approved := approvals.approved(viewpoint):
        callsigns = clip(", ".join(ship.callsign for ship in approved), 200)
        line = f"Approved: the autopilot takes the next turn of **{callsigns}** without asking you."
        return [line], [Button("Withdraw approval", withdraw_approval.id(game))]
    if not approvals.approvable(viewpoint):
        return [], []
    style = ButtonStyle.MAIN if viewpoint.table.pace is Pace.POST else ButtonStyle.PLAIN
    return [], [Button("Approve next turn", approve.id(game), style)]


def _ship_entry(ship: Ship) -> MenuEntry:
    return MenuEntry(ship.callsign, title(ship))


def _leading(game: Game, ships: list[Ship], *, asked: bool) -> list[Button]:
    """The buttons that move the battle on."""
    battle, main, buttons = game.battle, ButtonStyle.MAIN, []
    if ships or asked:
        buttons.append(Button("Run all", run_ships.id(game.id, game.revision, ""), main))
    if ships and not battle.held_blow:
        buttons.append(Button("Step", run_ships.id(game.id, game.revision, ships[0].callsign)))
    if battle.decided:
        buttons.append(Button("End battle", end_for_good.id(game.id), main))
    if battle.ships and not battle.round:
        buttons.append(Button("Begin", board.begin.id(game.id), main))
        if not battle.calling:
            buttons.append(Button("Let players roll", board.call_initiative.id(game.id)))
    return buttons


def _tools(game: Game) -> list[Button]:
    battle = game.battle
    style = ButtonStyle.PLAIN if battle.ships else ButtonStyle.MAIN
    forecast = [Button("Forecast", tap_id("forecast", game.id))]
    status = [Button("Status", lookups.status_page.id(game.id, AFRESH))]
    return [
        Button("Prepare", prepare.open_panel.id(game.id), style),
        *(forecast if battle.ships and not battle.decided else []),
        *(status if battle.ships else []),
        Button("Refresh", open_screen.id(game.id)),
    ]


def _proposals(viewpoint: Viewpoint, ships: list[Ship]) -> list[str]:
    alike = together(ships[:_PROPOSALS_SHOWN], partial(_proposal, viewpoint))
    lines = [f"- **{callsigns}** {safe(text)}" for callsigns, text in alike]
    if unshown := ships[_PROPOSALS_SHOWN:]:
        lines.append(small(f"…and {len(unshown)} more, which Run all plays too."))
    return ["**Proposed**", fit(lines, 1100, "Run all plays the rest too.")]


def _proposal(viewpoint: Viewpoint, ship: Ship) -> str:
    """The plan, any unusual tactic, and where the first ship that it names lies now."""
    battle = viewpoint.battle
    plan = autopilot.propose(viewpoint.rules, battle, ship, NPC)
    other = next((battle.ships[target.callsign] for move in plan for target in move.targets), None)
    bearing = other and cards.bearing(battle, ship, other)
    facts = (
        f"Tactic: {ship.tactic}." * (ship.tactic is not Tactic.ATTACK),
        f"{' → '.join(move.label for move in plan) or 'No action'}.",
        f"({other} is at {bearing})" * bool(bearing),
    )
    return " ".join(filter(None, facts))


def panel(context: Context, viewpoint: Viewpoint, ship: str = "") -> Reply:
    """What `/turn` opens: a cockpit, the choice of a seat, or for a GM the screen.

    A GM whose own seat is due gets that cockpit.
    """
    if not (ship or viewpoint.is_gm or viewpoint.seats()):
        return seats.panel(context, viewpoint)
    if (
        viewpoint.is_gm
        and not ship
        and not any(s.as_player and viewpoint.is_due(s) for s in viewpoint.seats())
    ):
        return screen(viewpoint)
    return cockpit.cockpit(viewpoint, viewpoint.seat(ship))


@tap("take_turn")
def take_turn(context: Context, game: int) -> Reply:
    try:
        return panel(context, context.viewpoint(game))
    except Ambiguous as question:
        entries = [MenuEntry(*option) for option in question.options[:MENU_OPTIONS]]
        return Reply(str(question), [Menu("Pick one", cockpit.open_cockpit.id(game), entries)])


@tap("plan_ahead")
def plan_ahead(context: Context, game: int) -> Reply:
    """A player's orders, or the GM's screen with its approval."""
    viewpoint = context.viewpoint(game)
    mine = [seat for seat in viewpoint.seats() if seat.ship.active]
    if not viewpoint.is_gm and len(mine) == 1 and planner.worth_offering(viewpoint, mine[0]):
        return planner.planner(viewpoint, mine[0])
    return take_turn.handler(context, game)


@tap("screened")
def open_screen(context: Context, game: int) -> Reply:
    return screen(context.viewpoint(game))


@tap("took_controls")
def take_controls(context: Context, game: int, ship: str) -> Reply:
    viewpoint = context.gm_viewpoint(game)
    if is_more(ship):
        return screen(viewpoint, page=int(ship))
    reply = cockpit.cockpit(viewpoint, viewpoint.seat(ship))
    return replace(reply, replace=False)


def _in_date(viewpoint: Viewpoint, revision: int) -> bool:
    """It named the ships that its buttons would play."""
    drawn, battle = acting.as_drawn(viewpoint, revision), viewpoint.battle
    return drawn is not None and _at_stake(drawn) == _at_stake(battle)


def _at_stake(battle: Battle) -> object:
    named = gm_ships.runnable(battle), gm_questions.in_wait(battle)
    return battle.decided, battle.held_blow, [[ship.id for ship in ships] for ships in named]


@tap("approved")
def approve(context: Context, game: int) -> Reply:
    result = approvals.approve(context.viewpoint(game))
    return following(result, screen(result.viewpoint))


@tap("approval_withdrawn")
def withdraw_approval(context: Context, game: int) -> Reply:
    result = approvals.withdraw_approval(context.viewpoint(game))
    return following(result, screen(result.viewpoint))


@tap("sprung")
def spring_ambush(context: Context, game: int, revision: int) -> Reply:
    viewpoint = context.gm_viewpoint(game)
    if not _in_date(viewpoint, revision):
        return screen(viewpoint, [_OUT_OF_DATE])
    lurking = gm_questions.in_wait(viewpoint.battle)
    if viewpoint.battle.decided:
        return announce(gm_overrides.reveal_all(viewpoint, lurking))
    result = orders.spring(viewpoint, lurking)
    return following(result, screen(result.viewpoint))


@tap("called_off")
def call_off_ambush(context: Context, game: int, revision: int) -> Reply:
    viewpoint = context.gm_viewpoint(game)
    if not _in_date(viewpoint, revision):
        return screen(viewpoint, [_OUT_OF_DATE])
    result = orders.call_off(viewpoint, gm_questions.in_wait(viewpoint.battle))
    return following(result, screen(result.viewpoint))


@tap("ended_for_good")
def end_for_good(context: Context, game: int) -> Reply:
    """For a GM who has been shown what is still hidden."""
    viewpoint = context.gm_viewpoint(game)
    return end_battle(viewpoint) if viewpoint.battle.decided else screen(viewpoint, [_OUT_OF_DATE])


@tap("spared")
def spare(context: Context, game: int, revision: int) -> Reply:
    viewpoint = context.gm_viewpoint(game)
    if not _in_date(viewpoint, revision):
        return screen(viewpoint, [_OUT_OF_DATE])
    result = gm_ships.spare(viewpoint, Post(PostKind.RESULT))
    return following(result, screen(result.viewpoint))


@tap("ran")
def run_ships(context: Context, game: int, revision: int, ship: str) -> Reply:
    viewpoint = context.gm_viewpoint(game)
    if not _in_date(viewpoint, revision):
        return screen(viewpoint, [_OUT_OF_DATE])
    result = gm_ships.run(viewpoint, ship, Post(PostKind.RESULT))
    # The channel is told the rest. What it may not know is shown here.
    secret = result.step.but(events=tuple(event for event in result.step.events if event.secret))
    told, _ = account(result.viewpoint, [secret.seen_by(result.viewpoint.viewer)], 600)
    return following(result, screen(result.viewpoint, [told] if told else []))
