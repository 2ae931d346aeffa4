"""The cockpit: one seat's legal moves with their odds, played by tapping."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages import board, lookups, planner
from bot.chat.messages.parts import AFRESH, MORE, menu_page, picture
from bot.chat.messages.result import account, following, questions
from bot.chat.reply import Button, Entry, Menu, Reply, Row, Tone
from bot.present import cards, story
from bot.present.text import fit, safe, small
from bot.referee import acting, undoing
from bot.referee.commit import Result
from bot.referee.sitting import Seat, Sitting
from rules.engine import actions, autopilot
from rules.engine.actions import Command
from rules.engine.choice import Choice, decode
from rules.engine.legal import bind, legal_moves
from rules.engine.search import not_due
from rules.engine.ship import Ship
from rules.engine.views import own_view
from rules.engine.words import in_words, spaced
from storage.records import Post, PostKind

_PROMPTS = {
    actions.Menu.MANEUVERS: "Maneuver…",
    actions.Menu.SHOTS: "Fire…",
    actions.Menu.CREW: "Crew action…",
    actions.Menu.DEFEND: "Defend…",
}
_RECAP_LINES = 4


class Panel(NamedTuple):
    """Which cockpit a control belongs to, and when it was drawn."""

    game: int
    revision: int
    ship: str


def cockpit(
    sitting: Sitting, seat: Seat, above: Sequence[str] = (), menu: str = "", page: int = 0
) -> Reply:
    """`menu` and `page` turn one menu's page, or unfold the stances."""
    seen, ship = sitting.seen, sitting.seen.ships[seat.ship.callsign]
    panel = Panel(sitting.game.id, sitting.game.revision, ship.callsign)
    legal = legal_moves(sitting.rules, *own_view(sitting.battle, seat.ship), seat.by)
    legal.sort(key=lambda choice: choice.toward_an_ally)
    asked, rows = questions(sitting, [q for q in seen.questions if q.ship == ship.callsign])
    for kind, prompt in _PROMPTS.items():
        offered = [choice for choice in legal if choice.action.menu is kind]
        if offered and (kind is not actions.Menu.DEFEND or menu == kind):
            shown = menu_page(offered, _entry, page if menu == kind else 0)
            rows.append(Menu(prompt, chose.id(*panel, kind), shown))
    can_defend = any(choice.action.menu is actions.Menu.DEFEND for choice in legal)
    rows += _buttons(sitting, seat, panel, can_defend=can_defend)
    lines = [
        *(above or _since_last_time(sitting)),
        cards.ship_line(ship),
        *filter(None, [fit(cards.contacts(seen, ship), 700, "/scope has the rest.")]),
        *asked,
        *_prospects(sitting, seat),
    ]
    return Reply("\n".join(lines), rows, picture(seen, ship.callsign), replace=True)


def _since_last_time(sitting: Sitting) -> list[str]:
    happened = fit(story.recap(lookups.missed(sitting), _RECAP_LINES), 1100, "Recap has the rest.")
    return [small("Since you last acted"), happened] if happened else []


def _prospects(sitting: Sitting, seat: Seat) -> list[str]:
    """What is left and what the autopilot would do, or else why there is nothing to do."""
    seen, ship = sitting.seen, sitting.seen.ships[seat.ship.callsign]
    if seen.decided:
        return ["The fight is over, unless the GM has more in store."]
    if not ship.active:
        return []
    if reason := not_due(seen, ship, seat.by):
        return [safe(reason)]
    choice = autopilot.suggest(sitting.rules, sitting.battle, seat.ship, seat.by)
    return [
        f"**Left this turn:** {safe(sitting.rules.left(seen, ship, seat.by) or 'nothing')}",
        *_help_to_come(sitting, ship, seat.by),
        small(f"Suggested: {safe(_described(choice)) if choice else 'end your turn'}"),
    ]


def _help_to_come(sitting: Sitting, ship: Ship, by: int | None) -> list[str]:
    """A crew acts in any order, so a quick pilot or gunner would waste the others' turns."""
    helping = sitting.rules.helping_seats
    busy = {deed.member for deed in ship.deeds}
    idle = (m for m in ship.people if m.key not in busy and m.person not in ship.done)
    seats = dict.fromkeys(spaced(member.seat) for member in idle if member.seat in helping)
    mine = ship.aboard(by) if by else None
    if not (seats and mine) or mine.seat in helping:
        return []
    return [small(f"Yet to act: {in_words(seats)}. Their help counts only if it comes first.")]


def _entry(choice: Choice) -> Entry:
    """A shot's name says what it does. Anything else is explained."""
    unrolled = "Odds hidden" if choice.rests_on_secrets else "No roll" if choice.action.odds else ""
    effect = "" if choice.action.menu is actions.Menu.SHOTS else choice.effect
    facts = story.odds(choice.odds) or unrolled, choice.caution or effect
    return Entry(choice.code, choice.label, " · ".join(filter(None, facts)))


def _described(choice: Choice) -> str:
    odds = story.odds(choice.odds)
    return f"{choice.label} ({odds})" if odds else choice.label


def _buttons(sitting: Sitting, seat: Seat, panel: Panel, *, can_defend: bool) -> list[Row]:
    if sitting.battle.decided:
        return []
    playing, others = [], [Button("Why not?", lookups.why_not.id(panel.game, panel.ship, AFRESH))]
    due = sitting.is_due(seat)
    if due:
        playing.append(Button("Suggested", suggested.id(*panel), Tone.MAIN))
        if can_defend:
            playing.append(Button("Defend", chose.id(*panel, actions.Menu.DEFEND, f"{MORE}0")))
        playing.append(Button("Done", ended_turn.id(*panel)))
    elif seat.ship.initiative is None:
        playing.append(Button("Roll initiative", board.rolled_initiative.id(panel.game), Tone.MAIN))
    others.append(Button("Undo", undone.id(*panel)))
    if planner.worth_offering(sitting, seat):
        others.append(Button("Queue orders", planner.planning.id(panel.game, panel.ship)))
    if not due:
        others.append(Button("Refresh", opened.id(panel.game, panel.ship)))
    return [playing, others]


@tap
def opened(context: Context, game: int, ship: str) -> Reply:
    sitting = context.sitting(game)
    return cockpit(sitting, sitting.seat(ship))


def _if_fresh(context: Context, panel: Panel, then: Callable[[Sitting, Seat], Reply]) -> Reply:
    sitting = context.sitting(panel.game)
    seat = sitting.seat(panel.ship)
    if acting.is_stale(sitting, panel.revision):
        return cockpit(
            sitting,
            seat,
            ["That panel was out of date, so nothing was done. This is the present one."],
        )
    return then(sitting, seat)


def _after(result: Result, ship: str) -> Reply:
    sitting = result.sitting
    told, _ = account(sitting, [result.step.seen_by(sitting.viewer)], 1300)
    if ship not in sitting.seen.ships:
        return following(result, Reply(told, replace=True))
    return following(result, cockpit(sitting, sitting.seat(ship), [told, ""]))


def _take(sitting: Sitting, seat: Seat, code: str, *, sure: bool = False) -> Reply:
    callsign = seat.ship.callsign
    action, args = decode(sitting.rules, code)
    if not sure:
        command = Command(ship=callsign, action=action, args=args, by=seat.by)
        choice = bind(sitting.rules, own_view(sitting.battle, seat.ship)[0], command)
        if choice.caution:
            return _confirmation(sitting, choice)
    return _after(acting.act(sitting, action, args, ship=callsign, tapped=True), callsign)


def _confirmation(sitting: Sitting, choice: Choice) -> Reply:
    panel = Panel(sitting.game.id, sitting.game.revision, choice.move.ship.callsign)
    # A move's code can be too long for a button's id beside the panel's, so it waits in a draft.
    draft = sitting.store.drafts.keep(sitting.me.id, choice.code, sitting.now)
    buttons = [
        Button("Confirm", confirmed.id(*panel, draft), Tone.DANGER),
        Button("Cancel", opened.id(panel.game, panel.ship)),
    ]
    text = f"**{safe(_described(choice))}**\n{safe(choice.caution or '')}"
    return Reply(text, [buttons], replace=True)


@tap
def chose(context: Context, game: int, revision: int, ship: str, menu: str, code: str) -> Reply:
    def then(sitting: Sitting, seat: Seat) -> Reply:
        if code.startswith(MORE):
            return cockpit(sitting, seat, menu=menu, page=int(code))
        return _take(sitting, seat, code)

    return _if_fresh(context, Panel(game, revision, ship), then)


@tap
def confirmed(context: Context, game: int, revision: int, ship: str, draft: int) -> Reply:
    def then(sitting: Sitting, seat: Seat) -> Reply:
        return _take(sitting, seat, context.read_draft(draft), sure=True)

    return _if_fresh(context, Panel(game, revision, ship), then)


def _end_turn(sitting: Sitting, seat: Seat) -> Reply:
    return _after(acting.done(sitting, seat.ship.callsign, tapped=True), seat.ship.callsign)


@tap
def suggested(context: Context, game: int, revision: int, ship: str) -> Reply:
    def then(sitting: Sitting, seat: Seat) -> Reply:
        choice = autopilot.suggest(sitting.rules, sitting.battle, seat.ship, seat.by)
        return _take(sitting, seat, choice.code) if choice else _end_turn(sitting, seat)

    return _if_fresh(context, Panel(game, revision, ship), then)


@tap
def ended_turn(context: Context, game: int, revision: int, ship: str) -> Reply:
    return _if_fresh(context, Panel(game, revision, ship), _end_turn)


@tap
def undone(context: Context, game: int, revision: int, ship: str) -> Reply:
    def then(sitting: Sitting, _: Seat) -> Reply:
        return _after(undoing.undo(sitting, Post(PostKind.RESULT)), ship)

    return _if_fresh(context, Panel(game, revision, ship), then)
