"""The GM's forecast of the battle as it stands."""

import secrets
from functools import partial

from bot.features.forecast import words
from bot.jobs import forecasting
from bot.present.text import safe, small
from bot.referee.commit import commit
from bot.render import forecast_chart
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.panels import PREPARE
from bot.ui.reply import Button, Job, Picture, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause
from rules.engine.words import counted
from rules.forecast.changes import Change, Lever
from rules.forecast.fights import require_a_fight
from storage.records import Game


@PREPARE.button("Forecast", "Fights the battle many times, and tells how hard it is")
@tap(Link.FORECAST, Who.GM)
@slash(
    "scenario forecast", "GM: how this fight is likely to go, and what would change that", Who.GM
)
def forecast(context: Context) -> Reply:
    viewpoint = context.viewpoint
    require_a_fight(viewpoint.battle)
    work = partial(forecasting.forecasts, viewpoint.battle, secrets.token_hex())
    job = Job(work, partial(_shown, viewpoint.game))
    return Reply("### Forecast\nThe autopilot is fighting this battle, many times over…", job=job)


def _shown(game: Game, forecast: forecasting.Forecast) -> Reply:
    tally, rows = forecast.tally, []
    lines = [f"### Forecast\n**{words.verdict(tally)}**"]
    lines += [f"- {safe(detail)}" for detail in words.details(tally)]
    lines.append(f"**{_heading(forecast)}**")
    for change, trial in forecast.offers:
        what = words.change(game.battle, change)
        lines.append(f"- {safe(what)} → {words.result(trial)}")
        rows.append([Button(what, rebalance.id(game.id, game.revision, *change))])
    fought = f"From {counted(len(tally.fights), 'fight')}{'' if forecast.final else ' so far'}."
    lines.append(small(f"{fought} {words.ASSUMPTION}"))
    alt = f"Chart of fights won and lost, by their length. {words.verdict(tally)}."
    chart = Picture(forecast_chart.draw(tally), alt, "forecast.png")
    return Reply("\n".join(lines), rows, chart)


def _heading(forecast: forecasting.Forecast) -> str:
    if not forecast.final:
        return "Trying changes…"
    if forecast.offers:
        return "Tap a change to make it"
    if forecast.searched:
        return "No single change makes much difference. Make several, and ask again."
    return "Time ran out before I had found a change that matters."


@tap("rebalanced", Who.GM)
def rebalance(context: Context, revision: int, lever: str, subject: str, value: str) -> Reply:
    viewpoint = context.viewpoint
    if viewpoint.game.revision != revision:
        raise Illegal("The battle has changed since that forecast. Use /scenario forecast again.")
    return announce(commit(viewpoint, Cause.OVERRIDE, Change(Lever(lever), subject, value).make))


@tap("adjusted", Who.GM)
def adjust(context: Context, revision: int, removed: str, like: str, more: int) -> Reply:
    """The button on a forecast that an earlier release has posted."""
    change = (Lever.REMOVE, removed, "") if removed else (Lever.ADD, like, str(more))
    return rebalance.handler(context, revision, *change)
