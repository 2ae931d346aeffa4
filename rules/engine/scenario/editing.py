"""A piece as it would be typed, and changing it in place."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.engine.errors import Illegal, Malformed
from rules.engine.model import MAX_NAME
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import dead_ends, entries, triggers, writing
from rules.engine.state import sides
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold
from rules.engine.state.pieces import LOCKING, Consequence, Goal, Objective, Piece, Special, Trigger
from rules.engine.triggers.cues import CUES
from rules.engine.words import in_words

Editable = Objective | Special | Trigger

_ENTRIES: Mapping[type[Piece], type[entries.TypedEntry]] = {
    Objective: entries.ObjectiveEntry,
    Special: entries.ActionEntry,
    Trigger: entries.TriggerEntry,
}
_LONGEST = {"name": MAX_NAME, "text": entries.MAX_TEXT, "effect": entries.MAX_TEXT}


def typed_side(battle: Battle, side: str) -> str:
    """Plainly, unless that would be taken for a slip."""
    ships_only = battle.but(objectives=(), specials=())
    others = (other for other in sides.sides_of(ships_only) if other != side)
    doubtful = side.startswith(sides.NEW) or any(sides.is_slip(side, other) for other in others)
    has_ships = any(ship.side == side for ship in battle.ships.values())
    return side if has_ships and not doubtful else sides.as_typed(side)


def entry_of(piece: Piece, battle: Battle) -> Any:
    """It has the piece's fields, with its ships, side and action as they are typed."""
    model = _ENTRIES[type(piece)]
    fields = {name: getattr(piece, name) for name in model.model_fields if name != "ship"}
    fields |= {name: fields[name][:most] for name, most in _LONGEST.items() if name in fields}
    if "side" in fields:
        fields["side"] = typed_side(battle, fields["side"])
    fields["ship"] = ", ".join(piece.ships)
    if isinstance(piece, Objective):
        fields |= {"who": ", ".join(piece.who), "hidden": piece.hidden and not piece.locked}
        fields["amount"] = min(piece.amount, piece.needed)
        if dead_ends.lacks_its_action(battle, piece):
            fields["name"] = (sides.NEW + piece.name)[:MAX_NAME]
    if isinstance(piece, Trigger):
        fields["times"] = 0 if piece.times == triggers.usual_times(piece) else piece.times
        if piece.side:
            clashes = piece.side.upper() in battle.ships
            fields["ship"] = sides.NEW + piece.side if clashes else sides.as_typed(piece.side)
    return model.model_validate(fields)


def edit(play: RuledPlay, old: Editable, changes: Mapping[str, Any]) -> None:
    """The piece is checked as a new one is, and keeps its place, its progress and its triggers.

    A trigger that is spent is armed again, even with no other change.
    """
    before = play.battle
    entry = entry_of(old, before)
    if changes or not (isinstance(old, Trigger) and old.spent):
        entry = _changed(entry, changes)
    play.battle = before.without_piece(old)
    new: Editable
    if isinstance(old, Trigger):
        new = _trigger(play, old, entry, before)
    else:
        new = (
            _objective(play, old, entry)
            if isinstance(old, Objective)
            else _action(play, old, entry)
        )
        play.battle = _renamed(before.with_piece(new), old, new)
    unseen = before.in_public(old) == play.battle.in_public(new)
    writing.announce(play, "The GM changes {noun}: {piece}", new, secret=unseen)


def _changed(entry: entries.TypedEntry, changes: Mapping[str, Any]) -> Any:
    fields = dict(entry)
    if not changes:
        raise Malformed(f"Give what is to change. It has {in_words(fields)}.")
    if foreign := [name for name in changes if name not in fields]:
        raise Malformed(f"That has no {foreign[0]} to change. It has {in_words(fields)}.")
    # What went with the old kind of goal or consequence means nothing to a new one.
    if changes.get("kind", fields.get("kind")) != fields.get("kind"):
        fields |= {"ship": "", "who": "", "amount": 0, "by_round": 0, "name": ""}
    if changes.get("then", fields.get("then")) != fields.get("then"):
        fields |= {"what": "", "times": 0}
    try:
        return entry.model_validate({**fields, **changes})
    except ValidationError as error:
        [mistake, *_] = error.errors()
        raise Malformed(f"That cannot be its {mistake['loc'][0]}. {mistake['msg']}.") from None


def _objective(play: RuledPlay, old: Objective, entry: entries.ObjectiveEntry) -> Objective:
    new = writing.read_objective(play, entry).but(id=old.id)
    if (new.kind, new.side) != (old.kind, old.side):
        return new
    same_action = fold(new.name) == fold(old.name)
    same_place = not new.who or new.ships == old.ships
    return new.but(
        successes=old.successes * same_action,
        reached=tuple(key for key in old.reached if same_place and key in new.counted),
    )


def _action(play: RuledPlay, old: Special, entry: entries.ActionEntry) -> Special:
    return writing.read_action(play, entry).but(id=old.id, used=old.used, person=old.person)


def _trigger(play: RuledPlay, old: Trigger, entry: entries.TriggerEntry, before: Battle) -> Trigger:
    new = writing.read_trigger(play, entry).but(id=old.id)
    if _consequence(new) == _consequence(old):
        # What the GM has shown or unlocked by hand since is not put away again.
        play.battle, new = before, new.but(fired=old.fired)
    new = new.but(held=old.held and new.when == old.when)
    if old.spent:
        new = new.but(fired=0) if new.spent else new
        if never := dead_ends.of_second_time(play.battle, new):
            raise Illegal(never)
    play.battle = play.battle.but(triggers=before.triggers).with_piece(new)
    return new


def _consequence(trigger: Trigger) -> tuple[Consequence, tuple[str, ...], str]:
    return trigger.then, trigger.ships, trigger.what * (trigger.then in LOCKING)


def _renamed(battle: Battle, old: Objective | Special, new: Objective | Special) -> Battle:
    """Whatever knew it by its old name follows it: an action's objectives, and triggers."""
    if new.title == old.title:
        return battle
    for each in battle.objectives if isinstance(old, Special) else ():
        if each.kind is Goal.CHECKS and each.is_called(old.title):
            battle = battle.with_piece(each.but(name=new.title))
    for trigger in battle.triggers:
        subject = CUES[trigger.cue].subject
        if subject and old.is_called(trigger.named) and not subject.knows(battle, old.title):
            trigger = trigger.but(named=new.title)
        if trigger.then in LOCKING and old.is_called(trigger.what) and not battle.called(old.title):
            trigger = trigger.but(what=new.title)
        battle = battle.with_piece(trigger)
    return battle
