"""The dice behind a sentence, such that every total is the sum of what is shown."""

from collections.abc import Iterator

from bot.present.beats import Beat, EventRole
from bot.present.naming import Names
from bot.present.rolls import addends, breakdown
from bot.present.text import bold, safe
from rules.engine.dice.rolls import Roll
from rules.engine.state.events import Event, Fact


def workings(beat: Beat, names: Names, *, whole: bool, label: str = "") -> list[str]:
    """Its checks and damage, in the order rolled. Unless `whole`, modifiers and faces are summed.

    `label` names the check of whoever the headline is about, where it has no purpose of its own.
    """
    several = sum(_is_own(check, beat) for check in beat.checks) > 1
    lines, rolled = [], list[Roll]()
    for role, event in beat.roles:
        if event.kind is Fact.DAMAGE_ROLL and event.roll:
            rolled.append(event.roll)
        elif event.parts and role is not EventRole.NEWS:
            lines += _damage(event, rolled, whole=whole)
            rolled = []
        elif role is EventRole.REMARK:
            lines.append(names.sentence(event))
        elif role is EventRole.CHECK and event.roll:
            lines += _dice(rolled, whole=whole)
            rolled = []
            purpose = names.sentence(event.but(wording=event.deed)) if several else ""
            named = purpose or safe(label) if _is_own(event, beat) else names.sentence(event)
            figures = breakdown(event.roll, event.outcome, whole=whole)
            lines.append(f"{named}: {figures}" if named else figures)
    return [*lines, *_dice(rolled, whole=whole)]


def has_damage(beat: Beat) -> bool:
    return any(event.kind is Fact.DAMAGE_ROLL for event in beat.events)


def _is_own(check: Event, beat: Beat) -> bool:
    headline = beat.headline
    return headline is not None and (check.actor, check.member) == (headline.actor, headline.member)


def _dice(rolls: list[Roll], *, whole: bool) -> Iterator[str]:
    return (f"damage {breakdown(roll, whole=whole)}" for roll in rolls)


def _damage(blow: Event, rolled: list[Roll], *, whole: bool) -> list[str]:
    """damage 2d8 (3, 7) = 10 +1 readied = **11**"""
    (first, *more), lines = blow.parts, list(_dice(rolled, whole=whole))
    total = f"{addends(more)} = {bold(str(sum(part.value for part in blow.parts)))}"
    if [roll.total for roll in rolled] == [first.value]:
        return [lines[0] + total] if more else lines
    # The dice were several, or were rolled for another ship that the same shot hit.
    struck = blow.targets[0].callsign
    return [*lines, f"{struck}: {first.value} {first.label}{total * bool(more)}"]
