"""The menus and forms by which the GM writes a piece, or changes one part of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from bot.ui.context import Context
from bot.ui.reply import FormField
from bot.ui.tasks import (
    Choice,
    Given,
    Lack,
    Pick,
    Steps,
    among,
    box,
    no_steps,
    one_ship,
    option,
    ships,
)
from rules.engine.scenario.editing import Editable, entry_of
from rules.engine.state.battle import PLAYERS_SIDE, Battle
from rules.engine.state.pieces import LOCKING, Consequence, Cue, Goal, Objective, Special, Trigger
from rules.engine.state.ship import NEUTRAL
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES, Watched

NO_PIECES = Lack("There is no objective, trigger or action yet. Add one first.", "objective")
_NO_ACTION = Lack("There is no action yet. Add one first.", "action")
_LACKING = {
    Watched.OBJECTIVE: Lack("There is no objective yet. Add one first.", "objective"),
    Watched.ACTION: _NO_ACTION,
}

_AMOUNTS = {
    Goal.CHECKS: FormField("amount", "Successes needed", "3"),
    Goal.SURVIVE: FormField("amount", "Rounds", "5"),
}


def whose(context: Context, given: Given) -> Steps:
    present = context.viewpoint.battle.ships.values()
    sides = dict.fromkeys((PLAYERS_SIDE, *(ship.side for ship in present if ship.side != NEUTRAL)))
    ways = (("", False), (", hidden from the players", True))
    yield among(
        "Whose is it?",
        *(
            Choice(side.capitalize() + how, {"side": side, "hidden": hidden})
            for side in sides
            for how, hidden in ways
        ),
    )


def _for_the_players(context: Context, given: Given, menu: Pick) -> Steps:
    """Most pieces are the players' and in the open, so that is not asked."""
    other = Choice("Hidden, or another side's…", {"unusual": True})
    yield among(menu.prompt, *menu.choices.values(), other)
    if "unusual" in given:
        yield from whose(context, given)
        yield menu


def objective(context: Context, given: Given) -> Steps:
    yield from _for_the_players(context, given, _GOALS)
    yield from _terms(context, given)


def goal(context: Context, given: Given) -> Steps:
    yield _GOALS
    yield from _terms(context, given)


_GOALS = among(
    "What must be done?",
    Choice("Destroy", {"kind": Goal.DESTROY}, "Put a ship or object out of the fight"),
    Choice("Protect", {"kind": Goal.PROTECT}, "The side loses if it falls"),
    Choice("Escape", {"kind": Goal.ESCAPE}, "Get a ship away"),
    Choice("Reach", {"kind": Goal.REACH, "who": ""}, "Come alongside a ship or object"),
    Choice("Escort", {"kind": Goal.REACH, "escort": True}, "Bring a ship to a place"),
    Choice("Survive", {"kind": Goal.SURVIVE}, "Last some rounds"),
    Choice("Checks", {"kind": Goal.CHECKS}, "Succeed several times at an action of yours"),
)


def _terms(context: Context, given: Given) -> Steps:
    kind = given["kind"]
    if kind == Goal.CHECKS:
        # With no name, the command takes the one action that there is.
        if [special.hidden for special in context.viewpoint.battle.specials] != [False]:
            found = option(context, "scenario objective", "name", "At which action?")
            yield found.or_else(*_NO_ACTION)
    elif given.get("escort"):
        yield ships(context, "Which ships must get there?", "who", lambda s: not s.is_object)
        yield one_ship(context, "ship", "To which place?")
    elif kind != Goal.SURVIVE:
        yield ships(context, "Which ship or object?")
    several = "," in (given.get("who") or given.get("ship", ""))
    yield from objective_boxes(kind, several=several)


def objective_boxes(kind: Goal, *, several: bool) -> Iterable[FormField]:
    if kind in _AMOUNTS or several:
        yield _AMOUNTS.get(kind, box("amount", "How many are enough, if not all"))
    if kind != Goal.CHECKS:
        yield box("name", "What to call it", hint="Such as Hold the line")
    if kind not in (Goal.SURVIVE, Goal.PROTECT):
        yield box("by_round", "Deadline, if any", hint="Its last round")


def trigger(context: Context, given: Given) -> Steps:
    yield from cue(context, given)
    yield from consequence(context, given)
    yield from trigger_boxes(given["cue"], given["then"])


def trigger_boxes(when: Cue, then: Consequence) -> Iterable[FormField]:
    if CUES[when].repeats and CONSEQUENCES[then].repeats:
        endless = when == Cue.EVERY
        label = "How often at most" + ", if there is an end" * endless
        yield box("times", label, "1" * (not endless))
    yield FormField("text", "What is narrated", long=True, required=then == Consequence.NARRATE)


def cue(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    yield among("When?", *_cues(battle))
    rule = CUES[given["cue"]]
    if rule.subject is Watched.SHIP:
        yield one_ship(context, "watched", "Which ship sets it off?")
    elif rule.subject and "watched" not in given:
        yield Pick("", {}, _LACKING[rule.subject])
    if rule.figure and (ranges := rule.figure.choices(context.viewpoint.rules)):
        yield _listed(rule.figure.prompt, "at", ranges)
    elif rule.figure:
        yield FormField("at", rule.figure.prompt, rule.figure.usual)


def _cues(battle: Battle) -> Iterable[Choice]:
    """Each objective and action has entries of its own, which saves asking which."""
    for kind, rule in CUES.items():
        if rule.subject and rule.subject in _LACKING and (names := rule.subject.names(battle)):
            for name in names:
                label = rule.label.replace(f"an {rule.subject.value}", name)
                yield Choice(label, {"cue": kind, "watched": name})
        else:
            yield Choice(rule.label, {"cue": kind})


def consequence(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    storm = Choice("The hidden terrain begins", {"then": Consequence.REVEAL, "terrain": True})
    choices = (Choice(rule.label, {"then": kind}) for kind, rule in CONSEQUENCES.items())
    yield among("What happens?", *choices, *[storm] * len(battle.hidden_terrain))
    rule = CONSEQUENCES[given["then"]]
    if given["then"] == Consequence.LAUNCH:
        found = ships(context, "Which ships?", where=lambda s: s.carrier or battle.carried_by(s))
        yield found.or_else("No ship is docked. Dock some aboard a carrier first.", "ship-dock")
    elif rule.able and "terrain" not in given:
        yield ships(context, "Which ships?")
    if (detail := rule.detail) and (detail.choices(battle) or given["then"] in LOCKING):
        yield _listed(f"{detail.prompt}?", "what", detail.choices(battle)).or_else(*_NO_ACTION)
    elif detail:
        yield FormField("what", detail.prompt, detail.example, required=not detail.optional)


def _listed(prompt: str, name: str, values: Iterable[str]) -> Pick:
    return among(prompt, *(Choice(each[0].upper() + each[1:], {name: each}) for each in values))


def action(context: Context, given: Given) -> Steps:
    yield from skill(context, given)
    yield from _for_the_players(context, given, _seats(context))
    yield from near(context, given)
    yield from ACTION_BOXES


def skill(context: Context, given: Given) -> Steps:
    yield option(context, "scenario action", "skill", "Which skill?")


def _seats(context: Context) -> Pick:
    return option(context, "scenario action", "seat", "Who can take it?", "Anyone aboard")


def near(context: Context, given: Given) -> Steps:
    yield one_ship(context, "near", "Must something be within reach?", "No")


ACTION_BOXES = (
    FormField("name", "Name", hint="Such as Slice the lock"),
    FormField("dc", "DC", "15"),
    box("effect", "Effect", hint="+2 attacks, damage 2d6, or words"),
    box("times", "Uses, if they are limited"),
)


_NOUNS = {Objective: "Objective", Special: "Action", Trigger: "Trigger"}


class Aspect(NamedTuple):
    steps: Callable[[Context, Given], Steps]
    emptied: tuple[str, ...] = ()
    """The fields that it clears, unless its steps give them anew."""


def edit(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    pieces = {str(piece.id): piece for piece in battle.pieces if isinstance(piece, Editable)}
    choices = {k: Choice(str(p), {"piece": k}, _NOUNS[type(p)]) for k, p in pieces.items()}
    yield Pick("Which?", choices, NO_PIECES)
    piece = pieces[given["piece"]]
    entry = entry_of(piece, battle)
    aspects, fields = _aspects(piece, dict(entry)), type(entry).model_fields
    yield among(
        "Change what?",
        *(
            Choice(label, {"aspect": label} | {key: fields[key].default for key in aspect.emptied})
            for label, aspect in aspects.items()
        ),
    )
    yield from aspects[given["aspect"]].steps(context, given)


def _aspects(piece: Editable, typed: Mapping[str, Any]) -> dict[str, Aspect]:
    if isinstance(piece, Objective):
        boxes = objective_boxes(piece.kind, several=len(piece.counted) > 1)
        return {
            "Words and numbers": _form(boxes, typed),
            "What must be done": Aspect(goal, ("amount", "name", "by_round")),
            "Whose it is": Aspect(whose),
        }
    if isinstance(piece, Special):
        return {
            "Words and numbers": _form(ACTION_BOXES, typed),
            "Its skill": Aspect(skill),
            "Who can take it": Aspect(lambda context, _: iter([_seats(context)]), ("seat",)),
            "What must be within reach": Aspect(near, ("near",)),
            "Which ships have it": Aspect(_holders),
            "Whose it is": Aspect(whose, ("ship",)),
        }
    detail = CONSEQUENCES[piece.then].detail
    what = [FormField("what", detail.prompt, required=not detail.optional)] if detail else []
    return {
        "Words and numbers": _form(
            [FormField("when", "When"), *what, *trigger_boxes(piece.cue, piece.then)],
            typed,
        ),
        "When it goes off": Aspect(cue),
        "What happens": Aspect(consequence, ("ship", "what")),
        **({"Arm it again": Aspect(no_steps)} if piece.spent else {}),
    }


def _form(boxes: Iterable[FormField], typed: Mapping[str, Any]) -> Aspect:
    """Its boxes hold what the piece has now."""
    filled = [box._replace(value=str(typed[box.key] or "")) for box in boxes]
    return Aspect(lambda *_: iter(filled), tuple(box.key for box in filled if not box.required))


def _holders(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?", where=lambda ship: not ship.is_object)
