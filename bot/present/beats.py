"""Steps as the beats of a story: one for each thing done, with what came of it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.engine.state.crew import NPC
from rules.engine.state.events import Event, Fact, Result, literal
from rules.engine.state.log import Cause, Step
from rules.engine.words import in_words

_SUBJECTS = ("{ship}", "{who}")
_LANDED = (Result.HIT, Result.CRITICAL, Result.KILL)


class Beat(NamedTuple):
    step: Step
    headline: Event | None
    events: list[Event]
    say: str = ""

    @property
    def hero(self) -> int:
        """The person whose character did it, or NPC."""
        member = self.headline and self.headline.member
        return member.person if member else NPC

    @property
    def ends_a_turn(self) -> bool:
        return self.headline is not None and self.headline.kind is Fact.TURN_END

    @property
    def news(self) -> list[Event]:
        """What the headline does not say, rolls aside."""
        told = (e for e in self.events if not (e.roll or e.routine or self._is_summed_up(e)))
        return [event for event in told if event not in self.remarks]

    @property
    def remarks(self) -> list[Event]:
        """The notes that explain the check before them, such as how a tie was broken."""
        notes = ((a, b) for a, b in pairwise(self.events) if b.kind is Fact.NOTE and not b.routine)
        return [note for check, note in notes if check.kind is Fact.CHECK and self.headline]

    @property
    def checks(self) -> list[Event]:
        return [e for e in self.events if e.roll and e.kind is not Fact.ROLL and not e.routine]

    @property
    def damage_rolls(self) -> list[Event]:
        """Those that come straight after a hit, or straight before damage."""
        found = []
        for first, second in pairwise(self.events):
            if first.roll and first.outcome is Result.HIT and second.kind is Fact.ROLL:
                found.append(second)
            elif first.kind is Fact.ROLL and second.kind is Fact.DAMAGE and first not in found:
                found.append(first)
        return found

    @property
    def workings(self) -> list[Event]:
        """How the damage that the headline gives came about."""
        return [event for event in self.events if self._is_summed_up(event)]

    def _is_summed_up(self, event: Event) -> bool:
        headline = self.headline
        if not headline or event.kind is not Fact.DAMAGE or headline.kind is not Fact.ATTACK:
            return False
        unsaid = event.outcome is Result.KILL and headline.outcome is not Result.KILL
        return set(event.targets) <= set(headline.targets) and not unsaid


def is_loud(event: Event) -> bool:
    """A hit, a kill or a change of status: what a reader must not miss."""
    turning = event.kind in (Fact.STATUS, Fact.OUTCOME)
    return not event.routine and (turning or (event.outcome in _LANDED and not event.roll))


def beats(steps: Iterable[Step]) -> list[Beat]:
    return [beat for step in steps for beat in _of_step(step)]


def _of_step(step: Step) -> list[Beat]:
    found: list[Beat] = []
    for event in (event for event in step.events if event.wording):
        if event.headline or event.kind is Fact.ROUND or not found:
            found.append(
                Beat(step, event if event.headline else None, [], "" if found else step.say)
            )
        if not event.headline:
            found[-1].events.append(event)
    return found


def condensed(every: list[Beat]) -> list[Beat]:
    """Routine moves fold into what their ship does next, and an end of turn goes unsaid."""
    busy = {_doer(beat) for beat in every if not beat.ends_a_turn}
    kept = []
    for beat in _with_sequels(_folded(every)):
        if not (beat.ends_a_turn and _doer(beat) in busy and not beat.say):
            kept.append(beat)
        elif beat.events:
            kept.append(beat._replace(headline=None))
    return list(_naming_owners_once(kept))


def _naming_owners_once(told: list[Beat]) -> Iterator[Beat]:
    """A target's flier is named the first time, and whenever they are hit."""
    named: set[int] = set()
    for beat in told:
        if (headline := beat.headline) and not is_loud(headline):
            targets = (t._replace(flown_by=NPC) if t.id in named else t for t in headline.targets)
            yield beat._replace(headline=headline.but(targets=tuple(targets)))
        else:
            yield beat
        named.update(target.id for target in (headline.targets if headline else ()))


def _doer(beat: Beat) -> tuple[int, int] | None:
    actor = beat.headline and beat.headline.actor
    return (actor.id, beat.hero) if actor else None


def _folded(every: list[Beat]) -> list[Beat]:
    """Worked from the end, since a move must suit the beat whose sentence it ends up in."""
    sentences: list[tuple[Beat, list[Beat]]] = []
    for beat in reversed(every):
        if sentences and _folds_into(beat, sentences[-1][0]):
            sentences[-1][1].insert(0, beat)
        else:
            sentences.append((beat, []))
    return [_with_moves(beat, moves) if moves else beat for beat, moves in reversed(sentences)]


def _folds_into(move: Beat, beat: Beat) -> bool:
    if not (move.headline and move.headline.brief and beat.headline) or move.news or move.say:
        return False
    same = (_doer(move), move.step.person) == (_doer(beat), beat.step.person)
    opens = beat.headline.wording.partition(" ")[0] in _SUBJECTS
    # A brief names no ship, so it is read as being about the ship that the sentence names.
    aims = _aims(move.headline)
    understood = not aims or not aims.isdisjoint(_aims(beat.headline))
    return same and opens and understood and not beat.ends_a_turn


def _aims(headline: Event) -> set[int]:
    return set() if headline.unaimed else {target.id for target in headline.targets}


def _with_sequels(told: Iterable[Beat]) -> list[Beat]:
    """An NPC's routine move after its shot goes at the end of that sentence."""
    found: list[Beat] = []
    for beat in told:
        last = found[-1] if found else None
        if last and last.headline and beat.headline and _is_a_sequel(beat, last):
            deed, _, harm = last.headline.wording.partition(": ")
            wording = f"{deed}{f' ({harm})' * bool(harm)}, then {literal(beat.headline.brief)}"
            found[-1] = last._replace(headline=last.headline.but(wording=wording))
        else:
            found.append(beat)
    return found


def _is_a_sequel(move: Beat, beat: Beat) -> bool:
    flown = move.step.cause is Cause.AUTOPILOT and not move.hero
    shot = beat.headline is not None and beat.headline.kind is Fact.ATTACK
    return flown and shot and _folds_into(move, beat)


def _with_moves(beat: Beat, moves: list[Beat]) -> Beat:
    """Only a hero's routine rolls stay in sight."""
    assert beat.headline
    subject, _, deed = beat.headline.wording.partition(" ")
    briefs = dict.fromkeys(literal(move.headline.brief) for move in moves if move.headline)
    rolls = [check for move in moves if beat.hero for check in move.checks]
    headline = beat.headline.but(wording=f"{subject} {in_words([*briefs, deed])}")
    return beat._replace(headline=headline, events=[*rolls, *beat.events])
