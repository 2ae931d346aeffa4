"""The menus by which the GM changes one part of a piece, and leaves the rest."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from bot.features.scenario import piece_steps
from bot.ui.context import Context
from bot.ui.reply import FormField
from bot.ui.tasks import Choice, Given, Pick, Steps, among, no_steps, ships
from rules.engine.scenario.editing import Editable, editable, entry_of
from rules.engine.state.pieces import Objective, Special, Trigger
from rules.engine.triggers.consequences import CONSEQUENCES

_NOUNS = {Objective: "Objective", Special: "Action", Trigger: "Trigger"}


class Aspect(NamedTuple):
    steps: Callable[[Context, Given], Steps]
    emptied: tuple[str, ...] = ()
    """The fields that it clears, unless its steps give them anew."""


def steps(context: Context, given: Given) -> Steps:
    battle = context.viewpoint.battle
    pieces = editable(battle)
    choices = {k: Choice(str(p), {"piece": k}, _NOUNS[type(p)]) for k, p in pieces.items()}
    yield Pick("Which?", choices, piece_steps.NO_PIECES)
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
        boxes = piece_steps.objective_boxes(piece.kind, several=len(piece.counted) > 1)
        return {
            "Words and numbers": _form(boxes, typed),
            "What must be done": Aspect(piece_steps.goal, ("amount", "name", "by_round")),
            "Whose it is": Aspect(piece_steps.whose),
        }
    if isinstance(piece, Special):
        return {
            "Words and numbers": _form(piece_steps.ACTION_BOXES, typed),
            "Its skill": Aspect(piece_steps.skill),
            "Who can take it": Aspect(piece_steps.seat, ("seat",)),
            "What must be within reach": Aspect(piece_steps.near, ("near",)),
            "Which ships have it": Aspect(_holders),
            "Whose it is": Aspect(piece_steps.whose, ("ship",)),
        }
    detail = CONSEQUENCES[piece.then].detail
    what = [FormField("what", detail.prompt, required=not detail.optional)] if detail else []
    return {
        "Words and numbers": _form(
            [FormField("when", "When"), *what, *piece_steps.trigger_boxes(piece.cue, piece.then)],
            typed,
        ),
        "When it goes off": Aspect(piece_steps.cue),
        "What happens": Aspect(piece_steps.consequence, ("ship", "what")),
        **({"Arm it again": Aspect(no_steps)} if piece.spent else {}),
    }


def _form(boxes: Iterable[FormField], typed: Mapping[str, Any]) -> Aspect:
    """Its boxes hold what the piece has now."""
    filled = [box._replace(value=str(typed[box.key] or "")) for box in boxes]
    return Aspect(lambda *_: iter(filled), tuple(box.key for box in filled if not box.required))


def _holders(context: Context, given: Given) -> Steps:
    yield ships(context, "Which ships?", where=lambda ship: not ship.is_object)
