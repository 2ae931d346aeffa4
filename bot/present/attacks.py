"""An attack in words. Its verb goes by weapon and margin, and is the same at every reading.

The margin comes from the reader's own copy of the roll, so no verb tells of a hidden number.
"""

import re
from collections.abc import Mapping, Sequence

from bot.present.beats import Beat
from rules.engine.dice.rolls import Roll
from rules.engine.state.events import Event, Fact, Means, Result, literal, worded
from rules.engine.words import in_words

_NARROW, _WIDE = 2, 8
"""A roll less than the first from its target was close, and one as far as the second was not."""

_LAUNCHER = re.compile(r"(.*(?:missile|torpedo|rocket|bomb)) (?:launcher|tube)s?", re.IGNORECASE)
_WITH = " {target} with {weapon}"


def _verbs(*verbs: str) -> tuple[str, ...]:
    return tuple(verb + _WITH for verb in verbs)


_HITS: Mapping[Means, Sequence[str]] = {
    Means.BEAM: (
        *_verbs("hits", "rakes", "blasts", "hammers", "strikes"),
        "fires {weapon} into {target}",
    ),
    Means.MISSILE: (
        *_verbs("hits", "rocks"),
        "puts {weapon} into {target}",
        "slams {weapon} into {target}",
    ),
    Means.TRACTOR: _verbs("snares", "catches"),
}
_NARROW_HITS = _verbs("just catches", "barely catches")
_CLEAN_HITS = _verbs("nails", "drills", "lands a clean hit on")
_KILLS = _verbs("finishes", "rips into", "guts", "tears through", "smashes")
_CRITICALS = _verbs("scores a critical hit on", "lands a critical hit on")
_MISSES = (
    *_verbs("misses", "fails to hit"),
    "fires {weapon} past {target}",
    "cannot pin {target} down with {weapon}",
)
_NARROW_MISSES = _verbs("just misses", "barely misses", "narrowly misses")
_WIDE_MISSES = (
    *_verbs("badly misses", "wildly misses", "overshoots", "gets nowhere near"),
    "fires {weapon} wide of {target}",
    "fires {weapon} well past {target}",
)
_LAUNCHES = ("fires {weapon} at {target}",)


def deed(beat: Beat, *, its: str, same_weapon: bool = False) -> str:
    """A template: "rakes {target} with laser cannons". The `same_weapon` goes unsaid."""
    event = beat.headline
    assert event
    if not event.weapons:
        return event.deed
    roll = _telling_roll(beat, event)
    ways = _ways_to_say(beat, event, roll)
    if same_weapon:
        ways = [way.replace(" with {weapon}", "") for way in ways if way.endswith(_WITH)] or ways
    # Only what every reader knows goes into the choice.
    callsign = event.actor.callsign if event.actor else ""
    pick = (roll.natural if roll else 0) + beat.step.round + sum(callsign.encode())
    pick += len(event.weapons[0])
    way = ways[pick % len(ways)]
    weapons = in_words(_in_a_sentence(name, its) for name in dict.fromkeys(event.weapons))
    count, tally = len(event.weapons), ""
    if event.shots and event.outcome is not Result.IN_FLIGHT:
        tally = f" ({count} of {event.shots} shots)"
    elif count > len(set(event.weapons)):
        tally = f" ({count} shots)"
    return worded(way, {"weapon": weapons}) + tally


def harm(event: Event, *, last: bool) -> str:
    """A template: " for 24: shields down". Unless it comes `last`, the upshot is an aside."""
    upshot = f": {event.upshot}" if last else f" ({event.upshot})"
    return f" for {event.amount}" * bool(event.amount) + literal(upshot) * bool(event.upshot)


def _telling_roll(beat: Beat, event: Event) -> Roll | None:
    landed = event.outcome is not Result.MISS
    rolls = (e.roll for e in beat.events if e.kind is Fact.CHECK and e.actor == event.actor)
    return next((roll for roll in rolls if roll and roll.success == landed), None)


def _ways_to_say(beat: Beat, event: Event, roll: Roll | None) -> Sequence[str]:
    known = roll and roll.target is not None and roll.success == (roll.margin >= 0)
    margin = abs(roll.margin) if roll and known else _NARROW
    means = next((a.means for a in event.attempts if a.outcome is event.outcome), Means.BEAM)
    if event.outcome is Result.IN_FLIGHT or (event.outcome is Result.MISS and event.upshot):
        return _LAUNCHES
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


def _in_a_sentence(weapon: str, its: str) -> str:
    """Such as "laser cannons", "its EMP cannon", or for a launcher "a proton torpedo"."""
    name = weapon.lower() if weapon[1:].islower() else weapon
    if launcher := _LAUNCHER.fullmatch(name):
        return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {launcher[1]}"
    return name if name.endswith("s") else f"{its} {name}"
