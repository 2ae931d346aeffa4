"""What the GM screen's menu can do while the battle runs."""

from bot.features.gm import on_foot, settings
from bot.referee.viewpoint import Viewpoint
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
    dock,
    no_steps,
    offered_on,
    option,
    position,
    set_number,
    set_tactic,
    ships,
)
from rules.engine.state.names import title
from rules.engine.words import spaced


def _narrate(context: Context, given: Given) -> Steps:
    yield FormField("text", "What happens", long=True)


def _whisper(context: Context, given: Given) -> Steps:
    viewpoint = context.viewpoint
    yield Pick(
        "To whom?",
        {
            str(member.person): Choice(
                member.name or f"{ship}'s {spaced(member.seat)}",
                {"player": viewpoint.people[member.person].discord_id},
                title(ship),
            )
            for ship in viewpoint.battle.ships.values()
            for member in ship.people
            if member.person in viewpoint.people
        },
    ).or_else("No player has a seat yet. Give someone one first.", "seats")
    yield FormField("text", "What only they can read", long=True)


def _damage(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?")
    arcs = option(context, "gm damage", "arc", "").choices.values()
    yield among(
        "Where does it strike?",
        *(arc._replace(detail="Shields and armor count") for arc in arcs),
        Choice("Straight to the hull", {"direct": True}),
    )
    yield box("amount", "How much")
    yield box("dice", "Or dice to roll", hint="Such as 4d6")


def _effect(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?")
    yield option(context, "gm effect", "to", "On what?")
    yield FormField("name", "Name", hint="Such as jammed")
    yield FormField("value", "Bonus or penalty", hint="Such as -2")
    yield FormField("rounds", "Rounds that it lasts", "1", hint="Or 0 to lift it")


def _hazard(context: Context, given: Given) -> Steps:
    yield option(context, "gm hazard", "size", "How large?")
    yield option(context, "gm hazard", "ships", "In whose path?")
    yield FormField("name", "What it is", "asteroid")


def _skip(context: Context, given: Given) -> Steps:
    due = context.viewpoint.battle.due
    yield among("Whose turn?", *(Choice(callsign, {"ship": callsign}) for callsign in due)).or_else(
        "Nobody is due."
    )


def _rewind(context: Context, given: Given) -> Steps:
    yield option(context, "gm rewind", "to", "Back to the start of which turn?").or_else(
        "No turn has begun yet."
    )


def _end(context: Context, given: Given) -> Steps:
    yield among("End it now?", Choice("Yes, end the battle", {}, "/battle reopen takes it back"))


OVERRULING = offered_on(
    Link.SCREEN,
    {
        "narrate": Task("Narrate", "Tell the table what happens", "gm narrate", _narrate),
        "whisper": Task("Whisper", "A private word to one player", "gm whisper", _whisper),
        "damage": Task("Deal damage", "An amount, or dice", "gm damage", _damage),
        "set": Task("Change a number", "Hull, shields, speed, side", "gm set", set_number),
        "tactic": Task("Tactic", "How the autopilot flies a ship", "gm set", set_tactic),
        "effect": Task("Bonus or penalty", "For some rounds", "gm effect", _effect),
        "move": Task("Move ships", "Range and arc", "gm place", position),
        "hazard": Task("Hazard", "A rock in their path", "gm hazard", _hazard),
        "dock": Task("Dock or launch", "Ships in a carrier's hangar", "gm set", dock),
        "on-foot": Task("Fight on foot", "Hold the battle", "gm on-foot", on_foot.hold_steps),
        "verdict": Task("How it went", "Resume the battle", "gm on-foot", on_foot.result_steps),
        "skip": Task("Skip a turn", "For someone who is not here", "gm skip", _skip),
        "undo": Task("Undo", "Take back the last step, whoever took it", "undo", no_steps),
        "rewind": Task("Rewind", "Go back to an earlier turn", "gm rewind", _rewind),
        "settings": settings.SETTINGS,
        "pause": Task("Pause", "Stop reminders and deadlines", "battle pause", no_steps),
        "resume": Task("Resume", "Start the clocks again", "battle resume", no_steps),
        "end": Task("End the battle", "", "battle end", _end),
    },
)


def on_offer(viewpoint: Viewpoint) -> dict[str, Task]:
    """Without those that could only be refused."""
    battle, paused = viewpoint.battle, bool(viewpoint.table.paused)
    wanted = {
        **dict.fromkeys(("damage", "set", "tactic", "effect", "move"), bool(battle.ships)),
        "hazard": bool(battle.ships and viewpoint.rules.hazard_sizes),
        "skip": bool(battle.due) and not battle.decided,
        "dock": len(battle.ships) > 1,
        "on-foot": battle.round > 0 and not (battle.on_foot or battle.decided),
        "verdict": bool(battle.on_foot),
        "rewind": battle.round > 0,
        "pause": not paused,
        "resume": paused,
    }
    return {key: task for key, task in OVERRULING.items() if wanted.get(key, True)}
