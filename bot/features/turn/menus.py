"""A cockpit's plans and menus: every legal move with its odds, and those that matter first."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

from bot.present import plans, rolls
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.links import Link
from bot.ui.paging import MORE, is_more, menu_page
from bot.ui.reply import MENU_OPTIONS, Button, ButtonStyle, Menu, MenuEntry
from rules.engine.actions.action import Section
from rules.engine.autopilot import Plan
from rules.engine.moves.legal import legal_moves
from rules.engine.moves.legal_move import LegalMove
from rules.engine.state.views import own_view
from rules.registry import Rules

ASSISTS = "assists"
"""The menu of assisting actions, and the value of the entry that unfolds it."""

_PROMPTS = {
    Section.MANEUVERS: "Maneuver…",
    Section.SHOTS: "Fire…",
    Section.CREW: "Crew action…",
    ASSISTS: "Assist…",
    Section.DEFEND: "Defend…",
}
_FOLDED = ASSISTS, Section.DEFEND


class Turned(NamedTuple):
    """The one menu that is unfolded, or at a later page."""

    menu: str = ""
    page: int = 0

    @classmethod
    def by(cls, menu: str, picked: str) -> Self | None:
        """None if what was picked is a move."""
        if picked == ASSISTS:
            return cls(ASSISTS)
        return cls(menu, int(picked)) if is_more(picked) else None


def plan_buttons(offered: Sequence[Plan], tap_id: Callable[[Plan], str]) -> list[Button]:
    return [
        Button(label, tap_id(plan), ButtonStyle.MAIN if plan is offered[0] else ButtonStyle.PLAIN)
        for label, plan in zip(plans.labels(offered), offered, strict=True)
    ]


def menus(
    rules: Rules, legal: Sequence[LegalMove], turned: Turned, tap_id: Callable[[str], str]
) -> Iterator[Menu]:
    legal = sorted(legal, key=lambda move: (bool(_wrecks(move)), move.toward_an_ally))
    assists = [move for move in legal if move.action.assisting]
    crew = sum(move.action.menu is Section.CREW for move in legal)
    folding = 1 < len(assists) < crew

    def menu_of(move: LegalMove) -> str:
        return ASSISTS if folding and move.action.assisting else move.action.menu

    for kind, prompt in _PROMPTS.items():
        offered = [move for move in legal if menu_of(move) == kind]
        if offered and (kind not in _FOLDED or turned.menu == kind):
            leading: list[LegalMove | MenuEntry] = []
            rest: list[LegalMove] = []
            for move in offered:
                matters = not _wrecks(move) and rules.matters(move, move.action)
                (leading if matters else rest).append(move)
            leading += [_fold(assists)] if folding and kind == Section.CREW else []
            page = turned.page if turned.menu == kind else 0
            shown = menu_page([*leading, *rest], _entry, page, len(leading))
            yield Menu(prompt, tap_id(kind), shown)


def defend(legal: Sequence[LegalMove], tap_id: Callable[[str, str], str]) -> list[Button]:
    """The button that unfolds the stances, if there are any."""
    possible = any(move.action.menu is Section.DEFEND for move in legal)
    return [Button("Defend", tap_id(Section.DEFEND, f"{MORE}0"))] * possible


def at_once(viewpoint: Viewpoint, seat: Seat) -> list[Menu]:
    """For a cockpit that plans: the few moves that need no turn."""
    if seat.ship.lurking or seat.part != viewpoint.seat(seat.ship.callsign).part:
        return []
    legal = legal_moves(viewpoint.rules, *own_view(viewpoint.battle, seat.ship), seat.part)
    free = [_entry(move) for move in legal if move.action.out_of_turn][:MENU_OPTIONS]
    game = viewpoint.game
    tap_id = Link.CHOOSE.id(game.id, game.revision, seat.ship.callsign, Section.NONE)
    return [Menu("At once…", tap_id, free)] if free else []


def _fold(assists: Sequence[LegalMove]) -> MenuEntry:
    names = dict.fromkeys(move.action.label for move in assists)
    return MenuEntry(ASSISTS, _PROMPTS[ASSISTS], ", ".join(names) if len(names) > 1 else "")


def _wrecks(move: LegalMove) -> list[str]:
    return [f"{ship} is {ship.status}" for ship in move.targets if not ship.active]


def _entry(move: LegalMove | MenuEntry) -> MenuEntry:
    if isinstance(move, MenuEntry):
        return move
    unrolled = "Odds hidden" if move.rests_on_secrets else "No roll" if move.action.odds else ""
    facts = *_wrecks(move), rolls.odds(move.odds) or unrolled, effect(move), move.caution
    return MenuEntry(move.code, move.label, " · ".join(filter(None, facts)))


def effect(move: LegalMove) -> str:
    """A plain shot's name says what it does. Anything else is explained."""
    return "" if move.action.menu is Section.SHOTS and not move.action.effect else move.effect
