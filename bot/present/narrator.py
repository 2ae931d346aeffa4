"""Steps in words, as a story or in full. They come from a viewer's copy of the log."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.present.beats import Beat, beats, is_loud
from bot.present.naming import Names
from bot.present.passages import (
    Passage,
    Writer,
    headlines,
    help_and_deeds,
    is_a_crews,
    is_background,
    passages,
    with_help,
)
from bot.present.rolls import breakdown
from bot.present.text import bold, safe, small
from bot.present.workings import has_damage, workings
from rules.engine.state.battle import Battle
from rules.engine.state.events import Event, Fact
from rules.engine.state.log import Cause, Step
from rules.engine.words import in_words, spaced
from rules.registry import RULE_SETS

_MARKS = {
    Cause.ORDERS: "Queued orders",
    Cause.TIMEOUT: "Time ran out",
    Cause.ABSENCE: "Standing in for someone who is away",
    Cause.OVERRIDE: "GM override",
}
STAND_INS = {Cause.AUTOPILOT: "autopilot", Cause.TIMEOUT: "timed out", Cause.ABSENCE: "away"}
"""The causes for which the autopilot plays a hero, each with its word."""


class Narrator(NamedTuple):
    seen: Battle
    names: Names

    def story(self, steps: Iterable[Step], *, rolls: bool = True) -> list[str]:
        """A sentence for what each ship did, over its `rolls` in small print."""
        told = with_help(passages(beats(steps)))
        alone = sum(len(headlines(passage)) for passage in told) == 1
        writer = Writer(self.names, introducing=alone)
        return self._marked(told, lambda each: self._briefly(each, writer, alone, rolls))

    def in_full(self, steps: Iterable[Step]) -> list[str]:
        """Every event. An NPC ship is introduced by name the first time that it acts."""
        met: set[int] = set()

        def lines_of(passage: Passage) -> list[str]:
            [beat] = passage
            ship = beat.doer[0] if beat.doer else 0
            lines = self._fully(beat, introduced=ship not in met)
            met.add(ship)
            return lines

        return self._marked([[beat] for beat in beats(steps)], lines_of)

    def speech(self, beat: Beat) -> str:
        assert beat.headline
        if not (beat.headline.member or beat.headline.actor):
            return f"*{safe(beat.say)}*"
        return f"{bold(self.names.sentence(beat.headline))}: “{safe(beat.say)}”"

    def stand_in(self, beat: Beat) -> str:
        """Whoever played a hero's action, if it was someone else."""
        person = beat.step.person
        by_hand = beat.step.cause in (Cause.ACTION, Cause.SPEECH) and not beat.unbidden
        if by_hand and beat.hero and person and person != beat.hero:
            return self.names.player(person)
        return ""

    def _line(self, event: Event, *, introduced: bool = False) -> str:
        text = self.names.sentence(event, introduced=introduced and event.headline)
        if event.roll:
            return f"{text}: {breakdown(event.roll, event.outcome)}"
        if event.kind is Fact.ROUND:
            return small(text)
        return bold(text) if event.headline or is_loud(event) else text

    def _fully(self, beat: Beat, *, introduced: bool = False) -> list[str]:
        if beat.step.cause is Cause.SPEECH:
            return [self.speech(beat)] if beat.say else []
        worded = (event for event in (beat.headline, *beat.events) if event and event.wording)
        lines = [self._line(event, introduced=introduced) for event in worded]
        return [*lines[:1], *_quoted(beat.say), *lines[1:]]

    def _briefly(self, passage: Passage, writer: Writer, alone: bool, rolls: bool) -> list[str]:
        helping, passage = help_and_deeds(passage)
        first = passage[0]
        if first.step.cause.is_aside:
            return self._fully(first)
        dice = list(map(small, self._workings(passage, alone=alone))) if rolls else []
        news = [self._news(event) for beat in passage for event in beat.news]
        if not first.headline:
            return [*_quoted(first.say), *dice, *news]
        sentence = writer.sentence(passage)
        if is_background(passage) and not alone:
            events = (event for beat in passage for event in beat.news)
            return [small(sentence), *(small(self._line(event)) for event in events)]
        if helping:
            checks = self._workings(helping, alone=False) if rolls else ()
            dice.insert(0, small(" · ".join((writer.sentence(helping), *checks))))
        loud = (alone and not first.ends_a_turn) or any(map(is_loud, headlines(passage)))
        return [bold(sentence) if loud else sentence, *dice, *_quoted(first.say), *news]

    def _news(self, event: Event) -> str:
        figures = event.kind is Fact.POSITION or (event.kind is Fact.FINDING and event.targets)
        return small(self._line(event)) if figures else self._line(event)

    def _workings(self, passage: Passage, *, alone: bool) -> Iterator[str]:
        """A person's rolls are shown whole. Of the autopilot's, only what can hurt is shown."""
        first = passage[0]
        by_hand = (
            any(beat.hero for beat in passage) or alone or first.step.cause is not Cause.AUTOPILOT
        )
        if is_a_crews(passage):
            seats = (
                (b, b.headline.member.seat) for b in passage if b.headline and b.headline.member
            )
            each = (workings(b, self.names, whole=False, label=spaced(seat)) for b, seat in seats)
            if by_hand and (lines := [line for some in each for line in some]):
                yield " · ".join(lines)
            return
        rolling = [beat for beat in passage if beat.checks or has_damage(beat)]
        shown = [beat for beat in rolling if by_hand or _is_an_attack(beat) or has_damage(beat)]
        for beat in shown:
            label = self._label(beat) if len(shown) > 1 else ""
            whole = by_hand or not _is_an_attack(beat)
            lines = workings(beat, self.names, whole=whole, label=label)
            yield from lines if whole else [" · ".join(lines)]
        if alone and _is_an_attack(first):
            blows = (e for e in first.events if e.kind is Fact.DAMAGE and e.routine)
            yield from map(self.names.sentence, blows)

    def _label(self, beat: Beat) -> str:
        assert beat.headline
        action = RULE_SETS[self.seen.rules].actions.get(beat.headline.action)
        return next(iter(beat.headline.weapons), action.label if action else "")

    def _marked(
        self, told: Sequence[Passage], lines_of: Callable[[Passage], list[str]]
    ) -> list[str]:
        """Each run of passages comes under a word on who played it, unless its own people did."""
        lines = []
        for (cause, player), run in groupby(told, self._played):
            some = list(run)
            heroes, mark = self._heroes(some), _MARKS.get(cause, "")
            if player:
                mark = f"Played by {player}" + f" for {heroes}" * bool(heroes)
            elif heroes and cause in STAND_INS:
                mark = ". ".join(filter(None, (mark, f"Autopilot for {heroes}")))
            body = [line for passage in some for line in lines_of(passage)]
            lines += [small(mark), *body] if mark and body else body
        return lines

    def _played(self, passage: Passage) -> tuple[Cause, str]:
        return passage[0].step.cause, max(map(self.stand_in, passage))

    def _heroes(self, told: Sequence[Passage]) -> str:
        played = (b for passage in told for b in passage if not (b.ends_a_turn or b.unbidden))
        names = dict.fromkeys(self.names.character(beat.hero) for beat in played)
        return in_words(named) if (named := [name for name in names if name]) else ""


def _is_an_attack(beat: Beat) -> bool:
    return beat.headline is not None and beat.headline.kind is Fact.ATTACK


def _quoted(say: str) -> list[str]:
    return [f"> *{safe(say)}*"] if say else []
