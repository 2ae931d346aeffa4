"""What a reader has missed, without its rolls. What matters most to them comes first."""

from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from bot.present.beats import Beat, beats, is_loud
from bot.present.narrator import STAND_INS, Narrator
from bot.present.passages import Passage, Writer, passages
from bot.present.text import clip, safe
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Cause, Step

_LONGEST_SPEECH = 300
_CHATTER_KEPT = 2


class _Weight(IntEnum):
    IDLE = 0
    """A turn that ended with nothing done. It is told only if nothing else is."""
    MINOR = 1
    NOTABLE = 2
    PERSONAL = 3
    """Harm to the reader's own ship."""
    FATEFUL = 4
    """A kill, the outcome, or the GM's words."""


class _Line(NamedTuple):
    weight: _Weight
    text: str


class CatchUp(NamedTuple):
    lines: list[str]
    left_out: int


def catch_up(
    narrator: Narrator, steps: Iterable[Step], mine: Collection[int], most: int
) -> CatchUp:
    """`mine` are the ids of the reader's ships. Of lines that weigh alike, the latest are kept."""
    told, writer = passages(beats(filter(_of_the_fight, steps))), Writer(narrator.names)
    chatter = [passage for passage in told if _is_chatter(passage[0])][:-_CHATTER_KEPT]
    unheard = {passage[0].step.revision for passage in chatter}
    heard = (passage for passage in told if passage[0].step.revision not in unheard)
    lines = [line for passage in heard for line in _lines(narrator, writer, passage, mine)]
    lines = [line for line in lines if line.weight] or list(dict.fromkeys(lines))
    kept = sorted(sorted(range(len(lines)), key=lambda place: lines[place].weight)[-most:])
    kept.sort(key=lambda place: lines[place].weight < _Weight.PERSONAL)
    return CatchUp([lines[place].text for place in kept], len(lines) - len(kept) + len(chatter))


def _lines(
    narrator: Narrator, writer: Writer, passage: Passage, mine: Collection[int]
) -> Iterator[_Line]:
    first = passage[0]
    if first.step.cause is Cause.SPEECH:
        if first.say:
            weight = _Weight.MINOR if _is_chatter(first) else _Weight.FATEFUL
            yield _Line(
                weight, narrator.speech(first._replace(say=clip(first.say, _LONGEST_SPEECH)))
            )
        return
    if first.headline:
        aside = max(_aside(narrator, beat) for beat in passage)
        text = writer.sentence(passage) + f" ({aside})" * bool(aside)
        text += f": *{safe(first.say)}*" * bool(first.say)
        yield _Line(max(_weight_of(beat, mine) for beat in passage), text)
    for event in (event for beat in passage for event in beat.news):
        if weight := _weight_of_news(event, mine):
            yield _Line(weight, narrator.names.sentence(event))


def _is_chatter(beat: Beat) -> bool:
    """A player's words, as against the GM's."""
    return beat.step.cause is Cause.SPEECH and bool(beat.hero)


def _weight_of(beat: Beat, mine: Collection[int]) -> _Weight:
    headline = beat.headline
    assert headline
    if beat.kills or headline.kind in (Fact.STATUS, Fact.OUTCOME, Fact.SPEECH):
        return _Weight.FATEFUL
    if any(_harms(event, mine) for event in (headline, *beat.events)):
        return _Weight.PERSONAL
    if is_loud(headline) or beat.say or headline.kind is Fact.ARRIVAL:
        return _Weight.NOTABLE
    return _Weight.IDLE if beat.ends_a_turn or _takes_back_a_step(beat) else _Weight.MINOR


def _takes_back_a_step(beat: Beat) -> bool:
    """What was undone has a line of its own."""
    return any(event.kind is Fact.UNDONE for event in beat.events)


def _weight_of_news(event: Event, mine: Collection[int]) -> _Weight:
    if event.kind in (Fact.STATUS, Fact.OUTCOME) or event.outcome is Result.KILL:
        return _Weight.FATEFUL
    if _harms(event, mine):
        return _Weight.PERSONAL
    if event.kind is Fact.UNDONE:
        own = event.actor and event.actor.id in mine
        return _Weight.NOTABLE if own else _Weight.MINOR
    telling = (Fact.DAMAGE, Fact.LINK, Fact.CONDITION, Fact.ARRIVAL, Fact.UNDO, Fact.REDONE)
    return _Weight.MINOR if event.kind in telling else _Weight.IDLE


def _harms(event: Event, mine: Collection[int]) -> bool:
    if event.kind is Fact.DAMAGE_ROLL and not event.targets:
        return bool(event.actor and event.actor.id in mine)
    struck = event.kind is Fact.DAMAGE or (event.kind is Fact.ATTACK and is_loud(event))
    return struck and any(ship.id in mine for ship in event.targets)


def _aside(narrator: Narrator, beat: Beat) -> str:
    if player := narrator.stand_in(beat):
        return f"played by {player}"
    cause = beat.step.cause
    stood_in = not beat.unbidden and (beat.hero or cause is not Cause.AUTOPILOT)
    return STAND_INS.get(cause, "") if stood_in else ""


def _of_the_fight(step: Step) -> bool:
    opening = step.cause is Cause.SETUP and any(e.kind is Fact.ROUND for e in step.events)
    fought = step.round > 0 and step.cause is not Cause.TABLE and not opening
    return fought or step.cause is Cause.SPEECH
