"""What the Prepare panel can do: for each command, the menus and the form that fill it in."""

from collections.abc import Callable, Iterable

from bot.ui.context import Context
from bot.ui.links import Link
from bot.ui.reply import FormField
from bot.ui.tasks import (
    Choice,
    Given,
    Pick,
    Steps,
    Task,
    among,
    box,
    offered_on,
    one_ship,
    option,
    position,
    ships,
)
from rules.engine.state.battle import PLAYERS_SIDE
from rules.engine.state.pieces import Consequence, Cue, Goal
from rules.engine.state.ship import NEUTRAL
from rules.engine.state.terrain import Region
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES, Subject
from rules.engine.triggers.details import PIECE


def _whose(context: Context, prompt: str) -> Pick:
    present = context.viewpoint.battle.ships.values()
    sides = dict.fromkeys((PLAYERS_SIDE, *(ship.side for ship in present if ship.side != NEUTRAL)))
    ways = (("", False), (", hidden from the players", True))
    return among(
        prompt,
        *(
            Choice(side.capitalize() + how, {"side": side, "hidden": hidden})
            for side in sides
            for how, hidden in ways
        ),
    )


def _where(context: Context, command: str) -> Steps:
    yield option(context, command, "range", "How far away?", "The usual range")
    yield option(context, command, "arc", "In which arc do they appear?")


def _add_ships(context: Context, given: Given) -> Steps:
    yield option(context, "gm add", "ship", "Which ship?")
    yield among(
        "As what?",
        Choice("Enemy", {}),
        Choice("Hidden enemy", {"hidden": True}, "Lies in wait until it attacks"),
        Choice("Enemy reserve", {"reserve": True}, "Arrives later, by a trigger"),
        Choice("Players' ship", {"side": PLAYERS_SIDE, "joinable": True}, "They tap Join"),
        Choice("Ally", {"side": PLAYERS_SIDE}, "On the players' side, and flown by you"),
        Choice("Neutral", {"side": NEUTRAL}, "Nobody's enemy"),
    )
    if given.get("side") != PLAYERS_SIDE:
        yield from _where(context, "gm add")
    yield box("count", "How many", "1")
    yield box("callsign", "Callsign: a short label, such as T1")
    yield box("name", "Name")


def _add_object(context: Context, given: Given) -> Steps:
    yield among("Can the players see it?", Choice("Yes", {}), Choice("No", {"hidden": True}))
    yield from _where(context, "scenario object")
    yield FormField("name", "What it is, such as Probe")
    yield box("hull", "Hull points", "50")
    yield box("defense", "Defense or Armor Class")
    yield box("callsign", "Callsign, such as P1")


def _add_objective(context: Context, given: Given) -> Steps:
    yield among(
        "What must be done?",
        Choice("Destroy", {"kind": Goal.DESTROY}, "Put a ship or object out of the fight"),
        Choice("Protect", {"kind": Goal.PROTECT}, "The side loses if it falls"),
        Choice("Escape", {"kind": Goal.ESCAPE}, "Get a ship away"),
        Choice("Reach", {"kind": Goal.REACH}, "Come alongside a ship or object"),
        Choice("Escort", {"kind": Goal.REACH, "escort": True}, "Bring a ship to a place"),
        Choice("Survive", {"kind": Goal.SURVIVE}, "Last some rounds"),
        Choice("Checks", {"kind": Goal.CHECKS}, "Succeed several times at an action of yours"),
    )
    yield _whose(context, "Whose objective?")
    if given["kind"] == Goal.CHECKS:
        yield option(context, "scenario objective", "name", "At which action?")
        yield FormField("amount", "Successes needed", "3")
    elif given["kind"] == Goal.SURVIVE:
        yield FormField("amount", "Rounds", "5")
    elif given.get("escort"):
        yield ships(context, "Which ships must get there?", "who")
        yield one_ship(context, "ship", "To which place?")
    else:
        yield ships(context, "Which ship or object?")
    if "," in given.get("who", given.get("ship", "")):
        yield box("amount", "How many are enough, if not all")
    if given["kind"] != Goal.CHECKS:
        yield box("name", "What to call it, such as Hold the line")
    if given["kind"] not in (Goal.SURVIVE, Goal.PROTECT):
        yield box("by_round", "Deadline, if any: its last round")


def _add_trigger(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    possible = {k: r for k, r in CUES.items() if not r.subject or r.subject.names(battle)}
    yield among("When?", *(Choice(rule.label, {"cue": kind}) for kind, rule in possible.items()))
    cue = CUES[given["cue"]]
    if cue.subject is Subject.SHIP:
        yield one_ship(context, "watched", "Which ship sets it off?")
    elif cue.subject:
        yield _listed(f"Which {cue.subject.value}?", "watched", cue.subject.names(battle))
    if cue.figure and (ranges := cue.figure.choices(context.viewpoint.rules)):
        yield _listed(cue.figure.prompt, "at", ranges)
    elif cue.figure:
        yield FormField("at", cue.figure.prompt, cue.figure.usual)
    yield from _consequence(context, given)
    if cue.repeats and CONSEQUENCES[given["then"]].repeats:
        endless = given["cue"] == Cue.EVERY
        yield box(
            "times", "How often at most" + ", if there is an end" * endless, "1" * (not endless)
        )
    yield FormField(
        "text", "What is narrated", long=True, required=given["then"] == Consequence.NARRATE
    )


def _consequence(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    storm = Choice("The hidden terrain begins", {"then": Consequence.REVEAL, "ship": ""})
    choices = (Choice(rule.label, {"then": kind}) for kind, rule in CONSEQUENCES.items())
    yield among("What happens?", *choices, *[storm] * len(battle.hidden_terrain))
    rule = CONSEQUENCES[given["then"]]
    if rule.able and "ship" not in given:
        yield ships(context, "Which ships?")
    if (detail := rule.detail) and (detail.choices(battle) or detail is PIECE):
        yield _listed(f"{detail.prompt}?", "what", detail.choices(battle))
    elif detail:
        yield FormField("what", detail.prompt, detail.example, required=not detail.optional)


def _listed(prompt: str, name: str, values: Iterable[str]) -> Pick:
    return among(prompt, *(Choice(each[0].upper() + each[1:], {name: each}) for each in values))


def _add_action(context: Context, given: Given) -> Steps:
    yield option(context, "scenario action", "skill", "Which skill?")
    yield option(context, "scenario action", "seat", "Who can take it?", "Anyone aboard")
    yield one_ship(context, "near", "Must something be within reach?", "No")
    yield _whose(context, "Whose action?")
    yield FormField("name", "Name, such as Slice the lock")
    yield FormField("dc", "DC", "15")
    yield box("effect", "Effect: +2 attacks, damage 2d6, or words")
    yield box("times", "Uses, if they are limited")


def _set_terrain(context: Context, given: Given) -> Steps:
    yield option(context, "scenario terrain", "kind", "Which terrain?")
    if given["kind"] != "none":
        yield option(context, "scenario terrain", "severity", "How bad?")
        yield among(
            "From when?", Choice("Now", {}), Choice("Once it is revealed", {"hidden": True})
        )
    if given["kind"] not in ("none", Region.NEBULA):
        yield box("dc", "Own DC, if any: 15, or blue 20, red 12")


def _set_briefing(context: Context, given: Given) -> Steps:
    yield box(
        "text",
        "What the players are told at the start",
        context.viewpoint.battle.briefing,
        long=True,
    )


def _save(context: Context, given: Given) -> Steps:
    yield FormField("name", "What to call it", context.viewpoint.battle.name)


def _set_morale(context: Context, given: Given) -> Steps:
    yield ships(context, "Whose morale?")
    ways = (
        ("Fights to the end", "none"),
        ("Flees at half hull", "flee 50"),
        ("Flees at a quarter", "flee 25"),
        ("Surrenders at half hull", "surrender 50"),
        ("Surrenders at a quarter", "surrender 25"),
        ("Flees at half, surrenders at a quarter", "flee 50, surrender 25"),
    )
    choices = (Choice(label, {"stat": "morale", "value": value}) for label, value in ways)
    yield among("When does it give up?", *choices)


def _set_target(context: Context, given: Given) -> Steps:
    yield ships(context, "Whose target?")
    targets = one_ship(context, "value", "").choices
    anyone = Choice("Anyone", {"value": "none"})
    choices = (c._replace(gives={**c.gives, "stat": "target"}) for c in (anyone, *targets.values()))
    yield among("What does it go for?", *choices)


def _some_ships(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ship or object?")


def _one_piece(command: str) -> Callable[[Context, Given], Steps]:
    return lambda context, _: iter([option(context, command, "name", "Which?")])


ADDING = offered_on(
    Link.PREPARE,
    {
        "ships": Task(
            "Ships", "Enemies, reserves, allies or the players' own", "gm add", _add_ships
        ),
        "objective": Task("Objective", "How a side wins", "scenario objective", _add_objective),
        "object": Task("Object", "A station, a probe, a port", "scenario object", _add_object),
        "trigger": Task(
            "Trigger", "Something that happens by itself", "scenario trigger", _add_trigger
        ),
        "action": Task("Action", "A skill check of your own", "scenario action", _add_action),
        "allow": Task(
            "A player's action",
            "A spell or an ability that is kept on a character",
            "scenario allow",
            _one_piece("scenario allow"),
        ),
    },
)
CHANGING = offered_on(
    Link.PREPARE,
    {
        "briefing": Task("Briefing", "What players are told", "scenario briefing", _set_briefing),
        "terrain": Task(
            "Terrain", "Asteroids, a nebula, a storm", "scenario terrain", _set_terrain
        ),
        "place": Task("Position", "Range and arc between ships", "gm place", position),
        "morale": Task("Morale", "When ships flee or surrender", "gm set", _set_morale),
        "target": Task("Target", "What ships go for", "gm set", _set_target),
        "show-ship": Task("Reveal a ship", "", "gm reveal", _some_ships),
        "reveal": Task(
            "Reveal something else",
            "An objective, an action or terrain",
            "scenario reveal",
            _one_piece("scenario reveal"),
        ),
        "remove-ship": Task("Remove a ship or object", "", "gm remove", _some_ships),
        "remove": Task(
            "Remove something else",
            "An objective, a trigger or an action",
            "scenario remove",
            _one_piece("scenario remove"),
        ),
        "save": Task(
            "Save for later", "To start it again with /battle start", "gm save-scenario", _save
        ),
    },
)
