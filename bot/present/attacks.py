"""An attack in words. Its verb goes by the weapon and the margin, and is the same at every reading.

The margin comes from the reader's own copy of the roll, so no verb tells of a hidden number.
"""

from collections.abc import Mapping, Sequence

from bot.present.beats import Beat
from rules.engine.dice.rolls import Roll
from rules.engine.state.events import Event, Fact, Means, Result, literal
from rules.engine.words import in_words

_NARROW, _WIDE = 2, 8
"""A roll less than the first from its target was close, and one as far as the second was not."""

_HITS: Mapping[Means, Sequence[str]] = {
    Means.BEAM: ("hits", "rakes", "blasts", "strikes", "hammers"),
    Means.MISSILE: ("hits", "slams", "pounds", "rocks"),
    Means.TRACTOR: ("snares", "catches"),
}
_NARROW_HITS = ("just catches", "barely catches")
_CLEAN_HITS = ("nails", "drills", "lands a clean hit on")
_KILLS = ("finishes", "rips into", "tears through")
_CRITICALS = ("scores a critical hit on", "lands a critical hit on")
_MISSES = ("misses", "shoots past", "misses", "fails to hit")
_NARROW_MISSES = ("just misses", "all but catches", "narrowly misses")
_WIDE_MISSES = ("fires wide of", "badly misses", "shoots well past")


def deed(beat: Beat, *, its: str) -> str:
    """A template: "rakes {target} with its laser cannons"."""
    event = beat.headline
    assert event
    if not event.weapons:
        return event.deed
    roll = _telling_roll(beat, event)
    verbs = _verbs(beat, event, roll)
    verb = verbs[((roll.natural if roll else 0) + beat.step.round) % len(verbs)]
    weapons = in_words(map(_in_a_sentence, dict.fromkeys(event.weapons)))
    count = len(event.weapons)
    if event.shots and event.outcome is not Result.IN_FLIGHT:
        weapons += f" ({count} of {event.shots} shots)"
    elif count > len(set(event.weapons)):
        weapons += f" ({count} shots)"
    return f"{verb} {{target}} with {its} {literal(weapons)}"


def harm(event: Event, *, last: bool) -> str:
    """A template: " for 24: shields down". Unless it comes `last`, the upshot is an aside."""
    upshot = f": {event.upshot}" if last else f" ({event.upshot})"
    return f" for {event.amount}" * bool(event.amount) + literal(upshot) * bool(event.upshot)


def _telling_roll(beat: Beat, event: Event) -> Roll | None:
    landed = event.outcome is not Result.MISS
    rolls = (e.roll for e in beat.events if e.kind is Fact.CHECK and e.actor == event.actor)
    return next((roll for roll in rolls if roll and roll.success == landed), None)


def _verbs(beat: Beat, event: Event, roll: Roll | None) -> Sequence[str]:
    known = roll and roll.target is not None and roll.success == (roll.margin >= 0)
    margin = abs(roll.margin) if roll and known else _NARROW
    means = next((a.means for a in event.attempts if a.outcome is event.outcome), Means.BEAM)
    if event.outcome is Result.IN_FLIGHT or (event.outcome is Result.MISS and event.upshot):
        return ("fires on",)
    if event.outcome is Result.MISS:
        return _NARROW_MISSES if margin < _NARROW else _WIDE_MISSES if margin >= _WIDE else _MISSES
    if event.outcome is Result.CRITICAL:
        return _CRITICALS
    if beat.kills:
        return _KILLS
    if margin < _NARROW:
        return _NARROW_HITS
    clean = margin >= _WIDE and means is not Means.TRACTOR
    return _CLEAN_HITS if clean else _HITS.get(means, _HITS[Means.BEAM])


def _in_a_sentence(name: str) -> str:
    """A name with capitals of its own, such as "EMP cannon", keeps them."""
    return name.lower() if name[1:].islower() else name
