"""/scenario: what a battle is about, beyond its ships."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.features.scenario import prepare
from bot.referee.commit import commit
from bot.ui import options
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.options import CALLSIGN, RANGE, SHIPS, discreetly
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.model import MAX_NAME
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import writing
from rules.engine.state.log import Cause
from rules.engine.state.names import labels_of, match
from rules.engine.state.pieces import Consequence, Goal, Piece, Trigger
from rules.engine.state.terrain import Region, Severity, Terrain

_NO_TERRAIN = "none"

_SHIPS = replace(SHIPS, required=False)
_HIDDEN = Option("hidden", "Keep it from the players until you reveal it", OptionType.FLAG)
_SIDE = Option("side", "Whose it is; blue if you don't say", complete=options.sides)


def _write(context: Context, change: Callable[[RuledPlay], object], typed: str = "") -> Reply:
    viewpoint = context.viewpoint
    return discreetly(viewpoint, typed, announce(commit(viewpoint, Cause.OVERRIDE, change)))


def _action_names(context: Context) -> Mapping[str, str]:
    return {special.name: special.name for special in context.viewpoint.battle.specials}


@slash(
    "scenario objective",
    "Give a side something to win by",
    Who.GM,
    Option("kind", "What must be done", required=True, choices=labels_of(Goal)),
    replace(_SHIPS, about="What to destroy, protect, get away or reach: T1, T2-T6 or a side"),
    Option(
        "amount",
        "Rounds to survive, checks to pass, or how many of the ships are enough",
        OptionType.NUMBER,
        low=1,
        high=writing.MAX_AMOUNT,
    ),
    _SIDE,
    Option(
        "name", "What to call it; for checks, the action", complete=_action_names, high=MAX_NAME
    ),
    _HIDDEN,
)
def objective(context: Context, **given: Any) -> Reply:
    entry = writing.ObjectiveEntry(**given)
    return _write(context, partial(writing.add_objective, entry=entry), entry.ship)


@slash(
    "scenario object",
    "Add a station, probe or port: no turns, but it can be reached and shot",
    Who.GM,
    Option("name", "What it is", required=True, high=MAX_NAME),
    CALLSIGN,
    replace(_SIDE, about="Whose it is; neutral if you don't say"),
    RANGE,
    Option("arc", "The ships' arc in which it lies", complete=options.arcs),
    Option(
        "hull",
        "Its hull points; 50 if you don't say",
        OptionType.NUMBER,
        low=1,
        high=writing.MAX_HULL,
    ),
    Option("defense", "Its Defense or Armor Class", OptionType.NUMBER, high=writing.MAX_AMOUNT),
    _HIDDEN,
)
def object_(context: Context, **given: Any) -> Reply:
    return _write(context, partial(writing.add_object, entry=writing.ObjectEntry(**given)))


@slash(
    "scenario terrain",
    "Set what the whole battle is fought in",
    Who.GM,
    Option("kind", "Which", required=True, choices=labels_of(Region) | {_NO_TERRAIN: "none"}),
    Option("severity", "Dense, if you don't say", choices=labels_of(Severity)),
    replace(_HIDDEN, about="It does nothing until you, or a trigger, reveal it"),
)
def terrain(context: Context, hidden: bool = False, **given: Any) -> Reply:
    chosen = None if given["kind"] == _NO_TERRAIN else Terrain(**given)
    return _write(
        context, partial(writing.hide_terrain if hidden else writing.set_terrain, terrain=chosen)
    )


@slash(
    "scenario trigger",
    "Have something happen by itself, once. Players never see it coming",
    Who.GM,
    Option("when", "round 3, T1 hull 50 (percent) or T1 out", required=True),
    Option("then", "What happens", required=True, choices=labels_of(Consequence)),
    replace(_SHIPS, about="To which ships: T1, T2-T6 or a side"),
    Option("text", "What is narrated as it happens", high=writing.MAX_TEXT),
)
def trigger(context: Context, **given: Any) -> Reply:
    return _write(context, partial(writing.add_trigger, entry=writing.TriggerEntry(**given)))


@slash(
    "scenario action",
    "Make up an action for the crews: a skill check with an effect",
    Who.GM,
    Option("name", "As cockpits will offer it", required=True, high=writing.MAX_ACTION_NAME),
    Option("skill", "What is rolled", required=True, complete=options.check_skills),
    Option(
        "dc", "What the roll must reach", OptionType.NUMBER, True, low=1, high=writing.MAX_AMOUNT
    ),
    Option("seat", "Who can take it; anyone if you don't say", complete=options.seats),
    Option(
        "effect",
        "+2 attacks, target -2 defense 2 rounds, damage 2d6, repair 1d8, or words to narrate",
        high=writing.MAX_TEXT,
    ),
    _SIDE,
    replace(_SHIPS, about="Only for these ships"),
    Option("near", "A ship or object that must be within reach", complete=options.visible_ships),
    _HIDDEN,
)
def action(context: Context, **given: Any) -> Reply:
    entry = writing.ActionEntry(**given)
    return _write(context, partial(writing.add_action, entry=entry), entry.ship)


@slash(
    "scenario briefing",
    "Set what the players are told before the fight",
    Who.GM,
    Option("text", "Leave it out to have none", high=writing.MAX_BRIEFING),
)
def briefing(context: Context, text: str = "") -> Reply:
    return _write(context, partial(writing.set_briefing, text=text))


@slash(
    "scenario show",
    "The briefing and objectives; for the GM, everything, to change by tapping",
    Who.ONLOOKER,
)
def show(context: Context) -> Reply:
    viewpoint = context.viewpoint
    return prepare.panel(viewpoint) if viewpoint.is_gm else prepare.mission(viewpoint)


def _removable(context: Context) -> dict[str, Piece]:
    return {str(piece.id): piece for piece in context.viewpoint.battle.pieces}


def _revealable(context: Context) -> dict[str, Piece]:
    pieces = _removable(context).items()
    return {key: piece for key, piece in pieces if piece.hidden and not isinstance(piece, Trigger)}


def _labels(among: Callable[[Context], Mapping[str, Piece]], context: Context) -> dict[str, str]:
    return {key: str(piece) for key, piece in among(context).items()}


def _piece(
    context: Context, among: Callable[[Context], Mapping[str, Piece]], typed: str, verb: str
) -> Piece:
    labels = _labels(among, context)
    if not labels:
        raise Illegal(
            f"The scenario has nothing to {verb}.", gm_cure=f"For a ship or object, use /gm {verb}."
        )
    if not typed and len(labels) > 1:
        raise Ambiguous(f"{verb.capitalize()} which?", "name", list(labels.items()))
    return among(context)[
        match(typed or next(iter(labels)), labels, "name", "objective, trigger or action")
    ]


@slash(
    "scenario remove",
    "Take away an objective, trigger or action",
    Who.GM,
    Option("name", "Which", complete=partial(_labels, _removable), secret=True),
)
def remove(context: Context, name: str = "") -> Reply:
    piece = _piece(context, _removable, name, "remove")
    return _write(context, partial(writing.remove, piece=piece))


@slash(
    "scenario reveal",
    "Show the players a hidden objective, action or terrain",
    Who.GM,
    Option("name", "Which", complete=partial(_labels, _revealable), secret=True),
)
def reveal(context: Context, name: str = "") -> Reply:
    piece = _piece(context, _revealable, name, "reveal")
    return _write(context, partial(writing.reveal, piece=piece))
