"""What every cockpit has around its choices, whether they are played at once or kept."""

from collections.abc import Sequence

from bot.features.turn import cockpit_words as words
from bot.features.turn import menus
from bot.present import plans, rolls
from bot.present.text import MESSAGE, bold, fit, safe
from bot.referee.commit import Committed
from bot.referee.viewpoint import Seat, Viewpoint
from bot.ui.pictures import picture
from bot.ui.reply import Button, ButtonStyle, Reply, Row
from bot.ui.result import account, questions
from rules.engine.moves.legal_move import LegalMove


def framed(
    viewpoint: Viewpoint,
    seat: Seat,
    above: Sequence[str],
    lines: Sequence[str],
    rows: Sequence[Row],
) -> Reply:
    """What lies `above` gives way to the choices, which must be read to be tapped."""
    seen, ship = viewpoint.seen, viewpoint.seen.ships[seat.ship.callsign]
    asked, answers = questions(viewpoint, [q for q in seen.questions if q.ship == ship.callsign])
    choices = "\n".join([*asked, *lines])
    past = "\n".join(
        [*(above or words.since_last_time(viewpoint)), *words.state_of(seen, ship, seat.part)]
    )
    text = fit(past.split("\n"), max(300, MESSAGE - len(choices)), "Recap and Scope have the rest.")
    shown = picture(viewpoint, ship.callsign)
    return Reply(text.strip(), [*answers, *rows], shown, caption=choices.strip(), replace=True)


def told(result: Committed) -> str:
    viewpoint = result.viewpoint
    return account(viewpoint, [result.step.seen_by(viewpoint.viewer)], 1300)[0]


def prices(moves: Sequence[LegalMove]) -> list[str]:
    """What each that needs confirming does and spends, and then the whole turn."""
    lines = []
    for move in (move for move in moves if move.caution):
        facts = filter(None, (menus.effect(move), move.caution))
        lines += [bold(safe(rolls.described(move))), *map(safe, facts)]
    return [fit(lines, 1500, "…"), *[plans.moves(moves)] * (len(moves) > 1)]


def confirming(tap_id: str) -> Button:
    return Button("Confirm", tap_id, ButtonStyle.DANGER)


def are_you_sure(
    viewpoint: Viewpoint, ship: str, lines: Sequence[str], sure: str, back: str
) -> Reply:
    buttons = [confirming(sure), Button("Cancel", back)]
    # The cockpit's picture stays, so that it need not be uploaded again afterwards.
    shown = picture(viewpoint, ship)
    return Reply("**Are you sure?**", [buttons], shown, caption="\n".join(lines), replace=True)
