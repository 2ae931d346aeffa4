"""The GM screen: every secret, and a proposed turn for each GM ship that is due."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.gm import approvals, overriding, private_questions, tasks
from bot.present import cards, plans
from bot.present.alike import together
from bot.present.text import clip, fit, safe, small
from bot.referee import gm_ships, queuing
from bot.referee.commit import Committed, commit
from bot.referee.viewpoint import Viewpoint
from bot.ui import catching_up, walk
from bot.ui.context import Context
from bot.ui.declare import OutOfDate, slash, tap
from bot.ui.links import Link
from bot.ui.paging import AFRESH, is_more, menu_page
from bot.ui.panels import BOARD, GM_SCREEN
from bot.ui.reply import Button, ButtonStyle, Menu, MenuEntry, Reply
from bot.ui.result import account, announce, following, questions
from bot.ui.who import Who
from rules.engine import autopilot
from rules.engine.scenario.overrides import reveal
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC
from rules.engine.state.log import Cause
from rules.engine.state.names import title
from rules.engine.state.ship import Ship, Tactic
from storage.records import Game, Post, PostKind

_OBJECTIVES_SHOWN = 4
_OVER = "End the battle, or add a ship to go on."


def screen(viewpoint: Viewpoint, above: Sequence[str] = (), page: int = 0) -> Reply:
    battle = viewpoint.battle
    ships = [] if battle.decided else gm_ships.runnable(battle)
    asked, rows = questions(viewpoint, gm_ships.gm_questions(battle))
    lurking = [] if battle.decided else private_questions.in_wait(battle)
    blow = battle.held_blow
    urgent, answers = (
        private_questions.last_blow(viewpoint.game, blow)
        if blow
        else private_questions.still_hidden(viewpoint.game)
    )
    later = [ship for ship in approvals.this_round(viewpoint) if ship not in ships]
    approving, approval = ([], []) if ships or battle.on_foot else _approval(viewpoint, later)
    lines = [
        *above,
        cards.heading(battle),
        *(catching_up.clock_lines(viewpoint) if viewpoint.table.paused or not ships else []),
        *urgent,
        *(_proposals(viewpoint, ships, later) if (ships or later) and not blow else []),
        *_chosen(viewpoint, ships),
        *([] if battle.round else [_next_step(battle)]),
        *([_OVER] if battle.decided and not urgent else []),
        *(small(safe(line)) for line in battle.progress()[:_OBJECTIVES_SHOWN]),
        *_ambush(viewpoint, lurking),
        *approving,
        *asked,
        fit(cards.roster(battle), 1100, "Status has the rest."),
    ]
    rows.append([*answers, *_leading(viewpoint.game, ships, more=bool(asked or later)), *approval])
    if lurking and battle.round:
        rows.append([_ambush_button(viewpoint, lurking)])
    rows.append(_tools(viewpoint.game))
    if flyable := [ship for ship in battle.ships.values() if ship.active and not ship.is_object]:
        flyable.sort(key=lambda ship: ship.callsign not in battle.due)
        entries = menu_page(flyable, lambda ship: MenuEntry(ship.callsign, title(ship)), page)
        rows.append(Menu("Change a ship's turn…", take_controls.id(viewpoint.game.id), entries))
    rows.append(walk.menu("Narrate, overrule, undo…", viewpoint.game, 0, tasks.on_offer(viewpoint)))
    return Reply("\n".join(lines), rows, replace=True)


def _next_step(battle: Battle) -> str:
    if not battle.ships:
        return "No ships yet. **Prepare** adds them."
    rolling = "whoever has not rolled" if battle.calling else "everyone"
    return f"When all are aboard, **Begin** rolls initiative for {rolling} and starts round 1."


def _ambush(viewpoint: Viewpoint, lurking: list[Ship]) -> list[str]:
    alike = together(lurking, partial(queuing.intent, viewpoint))
    lines = [f"Hidden: **{callsigns}** will {intent}." for callsigns, intent in alike]
    advice = small("I never ping you for a hidden ship. Pick one under Change to give it orders.")
    return [*lines, advice] if lines else []


def _ambush_button(viewpoint: Viewpoint, lurking: list[Ship]) -> Button:
    game = viewpoint.game
    if queuing.sprung(viewpoint, lurking):
        return call_off_ambush.button(game.id, game.revision)
    return spring_ambush.button(game.id, game.revision)


def _approval(viewpoint: Viewpoint, later: list[Ship]) -> tuple[list[str], list[Button]]:
    """While the players are due, the GM can see to the turn that follows theirs."""
    game = viewpoint.game.id
    if approved := approvals.approved(viewpoint):
        callsigns = clip(", ".join(ship.callsign for ship in approved), 200)
        line = f"Approved: the autopilot takes the next turn of **{callsigns}** without asking you."
        return [line], [withdraw_approval.button(game)]
    if later or not approvals.approvable(viewpoint):
        return [], []
    return [], [approve.button(game)]


def _leading(game: Game, ships: list[Ship], *, more: bool) -> list[Button]:
    """The buttons that move the battle on."""
    battle, main, buttons = game.battle, ButtonStyle.MAIN, []
    if ships or more:
        buttons.append(run_ships.button(game.id, game.revision, ""))
    if ships and not battle.held_blow:
        buttons.append(Button("Step", run_ships.id(game.id, game.revision, ships[0].callsign)))
    if battle.on_foot:
        buttons.append(walk.start_task.button(game.id, 1, "verdict"))
    if battle.decided:
        buttons.append(Link.END.button(game.id))
    if battle.ships and not battle.round:
        buttons.append(Button("Begin", Link.BEGIN.id(game.id), main))
        if not battle.calling:
            buttons.append(Link.CALL_INITIATIVE.button(game.id))
    return buttons


def _tools(game: Game) -> list[Button]:
    battle = game.battle
    style = ButtonStyle.PLAIN if battle.ships else ButtonStyle.MAIN
    forecast = [Link.FORECAST.button(game.id)]
    status = [Link.STATUS.button(game.id, AFRESH)]
    return [
        Button("Prepare", Link.PREPARE.id(game.id), style),
        *(forecast if battle.ships and not battle.decided else []),
        *(status if battle.ships else []),
        Button("Refresh", open_screen.id(game.id)),
    ]


def _proposals(viewpoint: Viewpoint, due: list[Ship], later: list[Ship]) -> list[str]:
    ships = [*due, *later]
    alike = together(ships[: approvals.PROPOSALS_SHOWN], partial(_proposal, viewpoint))
    lines = [f"- **{callsigns}** {text}" for callsigns, text in alike]
    if unshown := ships[approvals.PROPOSALS_SHOWN :]:
        lines.append(small(f"…and {len(unshown)} more, which Run all plays too."))
    ahead = clip(", ".join(ship.callsign for ship in later), 100)
    note = f"Not due yet: {ahead}. Run all approves their aims, for when their place comes."
    return [
        "**Proposed**",
        fit(lines, 1100, "Run all plays the rest too."),
        *[small(note)] * bool(later),
    ]


def _proposal(viewpoint: Viewpoint, ship: Ship) -> str:
    """The plan with its reason, any unusual tactic, and where its first target lies now."""
    battle = viewpoint.battle
    if plan := _own_plans(viewpoint).get(ship.callsign):
        return plan
    moves = autopilot.propose(viewpoint.rules, battle, ship, NPC)
    other = next((battle.ships[target.callsign] for move in moves for target in move.targets), None)
    bearing = other and cards.bearing(battle, ship, other)
    facts = (
        f"Tactic: {ship.tactic}." * (ship.tactic is not Tactic.ATTACK),
        *(f"{move.candidate.reason}." for move in moves[:1]),
        f"{' → '.join(move.label for move in moves) or 'No action'}.",
        f"({other} is at {bearing})" * bool(bearing),
    )
    return safe(" ".join(filter(None, facts)))


def _own_plans(viewpoint: Viewpoint) -> dict[str, str]:
    """The turns that the GM has chosen in place of proposals, by callsign."""
    rules, battle = viewpoint.rules, viewpoint.battle
    return {
        orders.ship: f"Your plan: {plans.chosen(rules, battle, orders)}."
        for orders in viewpoint.table.orders
        if orders.part == NPC and orders.given and not battle.ships[orders.ship].lurking
    }


def _chosen(viewpoint: Viewpoint, proposed: list[Ship]) -> list[str]:
    """Those of them that Run all would not reach yet."""
    listed = {ship.callsign for ship in proposed}
    lines = [
        f"**{key}** {plan}" for key, plan in _own_plans(viewpoint).items() if key not in listed
    ]
    return fit(lines, 400, "…and more.").splitlines()


@BOARD.button("GM screen", "Opens the panel from which the GM runs the battle")
@tap(Link.SCREEN, Who.GM)
@slash(
    "gm screen",
    "Run the battle: your ships' turns, every secret, and all that you can change",
    Who.GM,
)
def open_screen(context: Context) -> Reply:
    return screen(context.viewpoint)


@GM_SCREEN.button("Change a ship's turn…", "Opens that ship's cockpit, for you to choose")
@tap("took_controls", Who.GM)
def take_controls(context: Context, ship: str) -> Reply:
    viewpoint = context.viewpoint
    if is_more(ship):
        return screen(viewpoint, page=int(ship))
    reply = Link.COCKPIT.run(context, context.game, ship)
    return replace(reply, replace=False)


def _in_date(context: Context, revision: int) -> Viewpoint:
    """The screen must have named the ships that its buttons would play."""
    viewpoint = context.viewpoint
    drawn = viewpoint.as_drawn(revision)
    if drawn is None or _at_stake(drawn) != _at_stake(viewpoint.battle):
        raise OutOfDate(screen(viewpoint))
    return viewpoint


def _after(result: Committed, *above: str) -> Reply:
    return following(result, screen(result.viewpoint, above))


def _at_stake(battle: Battle) -> object:
    named = gm_ships.runnable(battle), private_questions.in_wait(battle)
    return battle.decided, battle.held_blow, [[ship.id for ship in ships] for ships in named]


@GM_SCREEN.button("Approve next turn", "Lets the autopilot take your ships' next turn unasked")
@tap("approved", Who.GM)
def approve(context: Context) -> Reply:
    return _after(approvals.approve(context.viewpoint))


@GM_SCREEN.button("Withdraw approval", "Has me ask you again before your ships' next turn")
@tap("approval_withdrawn", Who.GM)
def withdraw_approval(context: Context) -> Reply:
    return _after(approvals.withdraw_approval(context.viewpoint))


@GM_SCREEN.button("Spring the ambush", "Has your hidden ships fly from their next turn")
@GM_SCREEN.button("Reveal hidden ships", "Shows them, so that a fight that seemed won goes on")
@tap(Link.SPRING, Who.GM)
def spring_ambush(context: Context, revision: int) -> Reply:
    viewpoint = _in_date(context, revision)
    lurking = private_questions.in_wait(viewpoint.battle)
    if viewpoint.battle.decided:
        revealing = partial(reveal, numbers=False)
        listed = ", ".join(map(str, lurking))
        return announce(overriding.override(viewpoint, listed, revealing, shown=True))
    return _after(queuing.spring(viewpoint, lurking))


@GM_SCREEN.button("Call off the ambush", "Has your hidden ships hold still again")
@tap("called_off", Who.GM)
def call_off_ambush(context: Context, revision: int) -> Reply:
    viewpoint = _in_date(context, revision)
    return _after(queuing.call_off(viewpoint, private_questions.in_wait(viewpoint.battle)))


@GM_SCREEN.button("Spare it", "Makes that blow harmless")
@tap(Link.SPARE, Who.GM)
def spare(context: Context, revision: int) -> Reply:
    viewpoint = _in_date(context, revision)
    return _after(gm_ships.spare(viewpoint, Post(PostKind.RESULT)))


@GM_SCREEN.button(
    "Run all",
    "Plays your ships' proposed turns, or approves them before they are due",
    ButtonStyle.MAIN,
)
@GM_SCREEN.button("Step", "Plays one ship's proposed turn")
@GM_SCREEN.button("Let it fall", "Lands the blow that takes a player's ship out")
@tap(Link.RUN, Who.GM)
def run_ships(context: Context, revision: int, ship: str) -> Reply:
    viewpoint = _in_date(context, revision)
    battle, due = viewpoint.battle, gm_ships.runnable(viewpoint.battle)
    later = [] if ship else [each for each in approvals.this_round(viewpoint) if each not in due]
    table = approvals.approving(viewpoint, later, viewpoint.as_drawn(revision))
    if later and not (due or gm_ships.gm_questions(battle)):
        result = commit(viewpoint, Cause.TABLE, table=table)
    else:
        result = gm_ships.run(viewpoint, ship, Post(PostKind.RESULT), table)
    # The channel is told the rest. What it may not know is shown here.
    secret = result.step.but(events=tuple(event for event in result.step.events if event.secret))
    told, _ = account(result.viewpoint, [secret.seen_by(result.viewpoint.viewer)], 600)
    return _after(result, told) if told else _after(result)
