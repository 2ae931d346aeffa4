"""/scenario: what a battle is about, beyond its ships."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.features.scenario import prepare
from bot.referee.commit import commit
from bot.ui import options
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, Option, OptionType, slash
from bot.ui.options import CALLSIGN, RANGE, SHIPS, discreetly
from bot.ui.reply import Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal, Refusal
from rules.engine.model import MAX_NAME
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import editing, entries, writing
from rules.engine.state.log import Cause
from rules.engine.state.names import labels_of, match
from rules.engine.state.pieces import MAX_AMOUNT, Consequence, Goal, Piece, Trigger
from rules.engine.state.terrain import Region, Severity
from rules.engine.triggers import cues
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.weather import NO_TERRAIN
from rules.engine.words import spaced

_SHIPS = replace(SHIPS, required=False)
_HIDDEN = Option("hidden", "Keep it from the players until you reveal it", OptionType.FLAG)
_SIDE = Option("side", "Whose it is; blue if you don't say", complete=options.sides)


def _write(context: Context, change: Callable[[RuledPlay], object], typed: str = "") -> Reply:
    viewpoint = context.viewpoint
    return discreetly(viewpoint, typed, announce(commit(viewpoint, Cause.OVERRIDE, change)))


def _count(name: str, about: str) -> Option:
    return Option(name, about, OptionType.NUMBER, low=1, high=MAX_AMOUNT)


def _whens(context: Context) -> Mapping[str, str]:
    """What has been typed comes first if it can be read, since not every number is listed."""
    rules, battle = context.viewpoint.rules, context.viewpoint.battle
    typed, whens = str(context.filled.get("when") or ""), list(cues.suggestions(rules, battle))
    with suppress(Refusal):
        cues.read_when(rules, battle, typed)
        whens.insert(0, typed)
    return {when: when for when in whens}


def _whats(context: Context) -> Mapping[str, str]:
    rule = CONSEQUENCES.get(context.filled.get("then", ""))
    if not (rule and (detail := rule.detail)):
        return {}
    typed = str(context.filled.get("what") or detail.example)
    return {each: each for each in detail.choices(context.viewpoint.battle) or [typed] if each}


def _action_names(context: Context) -> Mapping[str, str]:
    return {special.name: special.name for special in context.viewpoint.battle.specials}


@slash(
    "scenario objective",
    "Give a side something to win by",
    Who.GM,
    Option("kind", "What must be done", required=True, choices=labels_of(Goal)),
    replace(_SHIPS, about="What to destroy, protect, get away or reach: T1, T2-T6 or a side"),
    _count("amount", "Rounds to survive, checks to pass, or how many of the ships are enough"),
    _SIDE,
    Option(
        "name", "What to call it; for checks, the action", complete=_action_names, high=MAX_NAME
    ),
    _HIDDEN,
    Option(
        "who",
        "For an escort: the ships that must reach the place",
        complete=partial(options.ship_lists, option="who"),
    ),
    _count("by_round", "It is lost after this round"),
    Option("locked", "Keep it out of play until it is unlocked or revealed", OptionType.FLAG),
)
def objective(context: Context, **given: Any) -> Reply:
    entry = entries.ObjectiveEntry(**given)
    return _write(context, partial(writing.add_objective, entry=entry), entry.who or entry.ship)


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
        high=entries.MAX_HULL,
    ),
    Option("defense", "Its Defense or Armor Class", OptionType.NUMBER, high=MAX_AMOUNT),
    _HIDDEN,
)
def object_(context: Context, **given: Any) -> Reply:
    return _write(context, partial(writing.add_object, entry=entries.ObjectEntry(**given)))


@slash(
    "scenario terrain",
    "Set what the whole battle is fought in",
    Who.GM,
    Option("kind", "Which", required=True, choices=labels_of(Region) | {NO_TERRAIN: "none"}),
    Option("severity", "Dense, if you don't say", choices=labels_of(Severity)),
    replace(_HIDDEN, about="It does nothing until you, or a trigger, reveal it"),
    Option("dc", "In place of the rules' own: 15, or for each side: blue 20, red 12", secret=True),
)
def terrain(context: Context, hidden: bool = False, **given: Any) -> Reply:
    chosen = None if given["kind"] == NO_TERRAIN else entries.TerrainEntry(**given)
    return _write(
        context, partial(writing.hide_terrain if hidden else writing.set_terrain, entry=chosen)
    )


@slash(
    "scenario trigger",
    "Have something happen by itself. Players never see it coming",
    Who.GM,
    Option(
        "when",
        "round 3, every 2 rounds, T1 hull 50, T1 hit, Slice succeeds…",
        required=True,
        complete=_whens,
    ),
    Option("then", "What happens", required=True, choices=labels_of(Consequence)),
    replace(_SHIPS, about="To which ships: T1, T2-T6 or a side"),
    Option("text", "What is narrated as it happens", high=entries.MAX_TEXT),
    Option("what", "The dice, effect, terrain, side, tactic, action or objective", complete=_whats),
    _count("times", "How often at most; once if you don't say, but without end for “every”"),
)
def trigger(context: Context, **given: Any) -> Reply:
    return _write(context, partial(writing.add_trigger, entry=entries.TriggerEntry(**given)))


@slash(
    "scenario action",
    "Make up an action for the crews: a skill check with an effect",
    Who.GM,
    Option("name", "As cockpits will offer it", required=True, high=entries.MAX_ACTION_NAME),
    Option("skill", "What is rolled", required=True, complete=options.check_skills),
    Option("dc", "What the roll must reach", OptionType.NUMBER, True, low=1, high=MAX_AMOUNT),
    Option("seat", "Who can take it; anyone if you don't say", complete=options.seats),
    Option(
        "effect",
        "+2 attacks, target -2 defense 2 rounds, damage 2d6, repair 1d8, or words to narrate",
        high=entries.MAX_TEXT,
    ),
    _SIDE,
    replace(_SHIPS, about="Only for these ships"),
    Option("near", "A ship or object that must be within reach", complete=options.visible_ships),
    _HIDDEN,
    _count("times", "How often it can be tried in this battle"),
)
def action(context: Context, **given: Any) -> Reply:
    entry = entries.ActionEntry(**given)
    return _write(context, partial(writing.add_action, entry=entry), entry.ship)


@slash(
    "scenario briefing",
    "Set what the players are told before the fight",
    Who.GM,
    Option("text", "Leave it out to have none", high=entries.MAX_BRIEFING),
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


class _Pieces(NamedTuple):
    """Those that one command applies to, for its autocomplete and its handler."""

    verb: str
    option: str
    fits: Callable[[Piece], bool]

    def labels(self, context: Context) -> dict[str, str]:
        return {str(p.id): str(p) for p in context.viewpoint.battle.pieces if self.fits(p)}

    def find(self, context: Context, typed: str) -> Any:
        if not (labels := self.labels(context)):
            cure = f"For a ship or object, use /gm {'set' if self.verb == 'edit' else self.verb}."
            raise Illegal(f"The scenario has nothing to {self.verb}.", gm_cure=cure)
        if not typed and len(labels) > 1:
            raise Ambiguous(f"{self.verb.capitalize()} which?", self.option, list(labels.items()))
        key = match(
            typed or next(iter(labels)), labels, self.option, "objective, trigger or action"
        )
        return next(piece for piece in context.viewpoint.battle.pieces if str(piece.id) == key)


_EDITABLE = _Pieces("edit", "piece", lambda piece: isinstance(piece, editing.Editable))
_REMOVABLE = _Pieces("remove", "name", lambda piece: True)
_REVEALABLE = _Pieces("reveal", "name", lambda p: p.hidden and not isinstance(p, Trigger))


def _changes() -> list[Option]:
    """The options of all three kinds of piece."""
    kinds = (COMMANDS[f"scenario {kind}"] for kind in ("action", "trigger", "objective"))
    shared = {option.name: option for command in kinds for option in command.options}
    return [
        replace(option, about=f"Its new {spaced(name)}", required=False, low=int(name == "dc"))
        for name, option in shared.items()
    ]


@slash(
    "scenario edit",
    "Change an objective, trigger or action in place. 0 or none clears an option",
    Who.GM,
    Option("piece", "Which", required=True, complete=_EDITABLE.labels, secret=True),
    *_changes(),
)
def edit(context: Context, piece: str, **given: Any) -> Reply:
    found = _EDITABLE.find(context, piece)
    # "none" is also a terrain, which a trigger may bring.
    cleared = {name: "" for name, value in given.items() if value == "none" and name != "what"}
    return _write(context, partial(editing.edit, old=found, changes=given | cleared))


@slash(
    "scenario remove",
    "Take away an objective, trigger or action",
    Who.GM,
    Option("name", "Which", complete=_REMOVABLE.labels, secret=True),
)
def remove(context: Context, name: str = "") -> Reply:
    return _write(context, partial(writing.remove, piece=_REMOVABLE.find(context, name)))


@slash(
    "scenario reveal",
    "Show the players a hidden objective, action or terrain",
    Who.GM,
    Option("name", "Which", complete=_REVEALABLE.labels, secret=True),
)
def reveal(context: Context, name: str = "") -> Reply:
    return _write(context, partial(writing.reveal, piece=_REVEALABLE.find(context, name)))
