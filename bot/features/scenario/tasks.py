"""What the Prepare panel can do: for each command, the menus and the form that fill it in."""

from collections.abc import Callable

from bot.features.scenario import piece_steps, saved
from bot.ui.context import Context
from bot.ui.links import Link
from bot.ui.reply import FormField
from bot.ui.tasks import (
    Choice,
    Given,
    Lack,
    Pick,
    Steps,
    Task,
    among,
    box,
    dock,
    offered_on,
    one_ship,
    option,
    position,
    set_number,
    set_tactic,
    ships,
)
from rules.engine.state.battle import PLAYERS_SIDE
from rules.engine.state.ship import NEUTRAL
from rules.engine.state.terrain import Region


def _arc(context: Context, command: str) -> Pick:
    return option(context, command, "arc", "In which arc do they appear?")


def _range(context: Context, command: str) -> Pick:
    return option(context, command, "range", "How far away?", "The usual range")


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
        yield _range(context, "gm add")
        yield _arc(context, "gm add")
    yield box("count", "How many", "1")
    yield box("callsign", "Callsign", hint="A short label, such as T1")
    yield box("name", "Name")


def _add_object(context: Context, given: Given) -> Steps:
    ranges = _range(context, "scenario object")
    yield among(ranges.prompt, *ranges.choices.values(), Choice("Hidden…", {"hidden": True}))
    if "hidden" in given:
        yield ranges
    yield _arc(context, "scenario object")
    yield FormField("name", "What it is", hint="Such as Probe")
    yield box("hull", "Hull points", "50")
    yield box("defense", "Defense or Armor Class")
    yield box("callsign", "Callsign", hint="Such as P1")


def _set_terrain(context: Context, given: Given) -> Steps:
    yield option(context, "scenario terrain", "kind", "Which terrain?")
    if given["kind"] != "none":
        yield option(context, "scenario terrain", "severity", "How bad?")
        yield among(
            "From when?", Choice("Now", {}), Choice("Once it is revealed", {"hidden": True})
        )
    if given["kind"] not in ("none", Region.NEBULA):
        yield box("dc", "Own DC, if any", hint="15, or blue 20, red 12")


def _set_briefing(context: Context, given: Given) -> Steps:
    yield box(
        "text",
        "What the players are told at the start",
        context.viewpoint.battle.briefing,
        long=True,
    )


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


def _one_piece(command: str, lack: Lack) -> Callable[[Context, Given], Steps]:
    return lambda context, _: iter([option(context, command, "name", "Which?").or_else(*lack)])


def _hidden_ships(context: Context, given: Given) -> Steps:
    found = ships(context, "Which ship or object?", where=lambda ship: ship.hidden)
    yield found.or_else("No ship is hidden. Add a hidden enemy or a reserve first.", "ships")


def _save(context: Context, given: Given) -> Steps:
    mine = saved.saved_by(context)
    rules = context.viewpoint.battle.rules
    over = (
        Choice(f"Overwrite {name}", {"name": name, "replace": True}, "You get the old one's file")
        for name in mine
        if mine[name] == rules
    )
    if rules in mine.values():
        yield among("Under which name?", Choice("A new name", {}), *over)
    if "name" in given:
        yield among(
            f"This battle takes the place of {given['name']}.", Choice("Yes, overwrite it", {})
        )
    else:
        yield FormField("name", "What to call it", context.viewpoint.battle.name)


_NO_ABILITIES = Lack("No player here has one waiting. They write it first, with /me action.")
_NOTHING_HIDDEN = Lack("No objective, action or terrain is hidden. Add one as hidden first.")

ADDING = offered_on(
    Link.PREPARE,
    {
        "ships": Task(
            "Ships", "Enemies, reserves, allies or the players' own", "gm add", _add_ships
        ),
        "objective": Task(
            "Objective", "How a side wins", "scenario objective", piece_steps.objective
        ),
        "object": Task("Object", "A station, a probe, a port", "scenario object", _add_object),
        "trigger": Task(
            "Trigger", "Something that happens by itself", "scenario trigger", piece_steps.trigger
        ),
        "action": Task(
            "Action", "A skill check of your own", "scenario action", piece_steps.action
        ),
        "allow": Task(
            "A player's action",
            "A spell or an ability that is kept on a character",
            "scenario allow",
            _one_piece("scenario allow", _NO_ABILITIES),
        ),
    },
)
CHANGING = offered_on(
    Link.PREPARE,
    {
        "edit": Task(
            "Edit", "An objective, a trigger or an action", "scenario edit", piece_steps.edit
        ),
        "briefing": Task("Briefing", "What players are told", "scenario briefing", _set_briefing),
        "terrain": Task(
            "Terrain", "Asteroids, a nebula, a storm", "scenario terrain", _set_terrain
        ),
        "place": Task("Position", "Range and arc between ships", "gm place", position),
        "morale": Task("Morale", "When ships flee or surrender", "gm set", _set_morale),
        "target": Task("Target", "What ships go for", "gm set", _set_target),
        "ship-tactic": Task("Tactic", "How the autopilot flies a ship", "gm set", set_tactic),
        "ship-dock": Task("Dock or launch", "Ships in a carrier's hangar", "gm set", dock),
        "ship-number": Task("A ship's numbers", "Name, hull, side, crew", "gm set", set_number),
        "show-ship": Task("Reveal a ship", "", "gm reveal", _hidden_ships),
        "reveal": Task(
            "Reveal something else",
            "An objective, an action or terrain",
            "scenario reveal",
            _one_piece("scenario reveal", _NOTHING_HIDDEN),
        ),
        "remove-ship": Task("Remove a ship or object", "", "gm remove", _some_ships),
        "remove": Task(
            "Remove something else",
            "An objective, a trigger or an action",
            "scenario remove",
            _one_piece("scenario remove", piece_steps.NO_PIECES),
        ),
        "save": Task(
            "Save for later", "To start it again with /battle start", "gm save-scenario", _save
        ),
    },
)
