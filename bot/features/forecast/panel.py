"""The GM's forecast of the battle as it stands."""

import secrets
from functools import partial

from bot.jobs import forecasting
from bot.present import forecast as words
from bot.present.text import safe, small
from bot.referee.commit import commit
from bot.render import forecast_chart
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.reply import Button, Job, Picture, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.state.log import Cause
from rules.engine.words import counted
from rules.forecast.balance import Adjustment
from rules.forecast.fights import require_a_fight
from storage.records import Game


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
    tally = forecast.tally
    lines = [f"### Forecast\n**{words.verdict(tally)}**", *(f"- {d}" for d in words.details(tally))]
    buttons = []
    for change, trial in sorted(forecast.offers, key=lambda offer: -offer.tally.chance):
        what = words.adjustment(game.battle, change)
        lines.append(f"To make it **{trial.difficulty}** ({words.chance(trial)}): {safe(what)}.")
        arguments = " ".join(change.removed), change.like, change.more
        buttons.append(Button(what, adjust.id(game.id, game.revision, *arguments)))
    fought = f"From {counted(len(tally.fights), 'fight')}{'' if forecast.final else ' so far'}."
    lines.append(small(f"{fought} {words.ASSUMPTION}"))
    alt = f"Chart of fights won and lost, by their length. {words.verdict(tally)}."
    chart = Picture(forecast_chart.draw(tally), alt, "forecast.png")
    return Reply("\n".join(lines), [buttons], chart)


@tap("adjusted", Who.GM)
def adjust(context: Context, revision: int, removed: str, like: str, more: int) -> Reply:
    viewpoint = context.viewpoint
    if viewpoint.game.revision != revision:
        raise Illegal("The battle has changed since that forecast. Use /scenario forecast again.")
    change = Adjustment(tuple(removed.split()), like, more)
    return announce(commit(viewpoint, Cause.OVERRIDE, change.make))
