"""What a ship did in one go, as one sentence written from its events."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, starmap
from typing import Any

from bot.present import attacks
from bot.present.beats import Beat, is_loud
from bot.present.naming import Names
from rules.engine.state.events import Event, Fact, Result
from rules.engine.state.log import Cause
from rules.engine.words import in_words, spaced

Passage = Sequence[Beat]
"""The beats that one sentence tells."""

_MOST_DEEDS, _MOST_ATTACKS = 4, 2
_FAILED = (Result.FAILURE, Result.MISS)
_AGAIN = {
    (True, True): " in two steps",
    (False, True): " at the second try",
    (True, False): ", but no further",
    (False, False): " twice",
}
"""What follows a move that was tried twice running, by whether each try came off."""


def passages(every: Sequence[Beat]) -> list[Passage]:
    """The end of a busy turn goes unsaid, and so does an NPC's clean run through the terrain."""
    busy = {beat.doer for beat in every if not beat.ends_a_turn}
    found: list[list[Beat]] = []
    for beat in every:
        if beat.unbidden and _goes_without_saying(beat) and not beat.news:
            continue
        if beat.ends_a_turn and beat.doer in busy and not beat.say:
            found += [[beat._replace(headline=None)]] if beat.events else []
        elif found and _goes_on(found[-1], beat):
            found[-1].append(beat)
        else:
            found.append([beat])
    return list(found)


def with_help(told: Iterable[Passage]) -> list[Passage]:
    """What an NPC crew does just before its ship flies or fires joins the ship's passage."""
    found: list[Passage] = []
    for passage in told:
        if found and _helps(found[-1], passage):
            found[-1] = [*found[-1], *passage]
        else:
            found.append(passage)
    return found


def _helps(work: Passage, passage: Passage) -> bool:
    quiet = all(_is_crew_work(beat) and not (beat.news or beat.say) for beat in work)
    return quiet and _is_a_deed(passage[0]) and _played_alike(work[-1], passage[0])


def help_and_deeds(passage: Passage) -> tuple[Passage, Passage]:
    """The two parts that `with_help` joined. Any other passage has no help."""
    start = next((place for place, beat in enumerate(passage) if _is_a_deed(beat)), 0)
    return passage[:start], passage[start:]


def headlines(passage: Passage) -> list[Event]:
    return [beat.headline for beat in passage if beat.headline]


def is_a_crews(passage: Passage) -> bool:
    """Several NPCs' work aboard one ship."""
    return len(passage) > 1 and _is_crew_work(passage[0])


def is_background(passage: Passage) -> bool:
    """What the autopilot has an NPC crew do aboard its own ship."""
    flown = passage[0].step.cause is Cause.AUTOPILOT
    return flown and _is_crew_work(passage[0]) and not any(e.targets for e in headlines(passage))


def _is_a_deed(beat: Beat) -> bool:
    return bool(beat.headline and (beat.headline.deed or beat.headline.weapons))


def _goes_without_saying(beat: Beat) -> bool:
    """Routine, such as a change of speed, aboard a ship that no player flies."""
    event = beat.headline
    return bool(
        event and event.routine and not (beat.hero or (event.actor and event.actor.flown_by))
    )


def _is_crew_work(beat: Beat) -> bool:
    event = beat.headline
    by_an_npc = event and event.kind is Fact.CREW_ACTION and event.member and not beat.hero
    return bool(by_an_npc) and not _is_a_deed(beat)


def _played_alike(*some: Beat) -> bool:
    return len({(each.doer, each.step.person, each.step.cause) for each in some}) == 1


def _goes_on(passage: Passage, beat: Beat) -> bool:
    """A kill ends its sentence, so that nothing trails after it."""
    last = passage[-1]
    if not _played_alike(last, beat) or beat.say or last.kills or any(map(is_loud, last.news)):
        return False
    if last.news and _is_crew_work(last):
        return False
    shots = sum(event.kind is Fact.ATTACK for event in headlines([*passage, beat]))
    room = len(passage) < _MOST_DEEDS and shots <= _MOST_ATTACKS
    return room and any(all(map(alike, (last, beat))) for alike in (_is_a_deed, _is_crew_work))


class Writer:
    """Writes a post's sentences. Whose a ship is gets said once, and again if a hero is hit."""

    def __init__(self, names: Names, *, introducing: bool = False) -> None:
        """If it is `introducing`, an NPC ship's callsign comes with its name."""
        self._names, self._introducing = names, introducing
        self._named: set[int] = set()
        self._last_shot: Event | None = None

    def sentence(self, passage: Passage) -> str:
        passage = [beat for beat in passage if not _goes_without_saying(beat)] or passage
        first, *others = events = headlines(passage)
        if is_a_crews(passage):
            return "; ".join((self._told(first), *starmap(self._told_next, pairwise(events))))
        if not (others or first.weapons):
            return self._told(first, introduced=self._introducing)
        # What a hero and their NPC crew have done between them is the ship's doing.
        shared = len({beat.hero for beat in passage}) > 1
        subject = first.but(wording="{ship}", member=None if shared else first.member, targets=())
        npc = not (first.actor and first.actor.flown_by)
        opening = self._told(subject, introduced=self._introducing and npc)
        return f"{opening} {self._predicate(passage, events)}"

    def _told(self, event: Event, **how: Any) -> str:
        hurt = {ship.id for ship in event.targets if ship.flown_by and is_loud(event)}
        sentence = self._names.sentence(event, known=self._named - hurt, **how)
        self._named.update(_ids(event))
        return sentence

    def _told_next(self, last: Event, event: Event) -> str:
        """A crewmate's work. Another try at the same feat does not name it again."""
        if event.feat and event.feat == last.feat and event.brief:
            event = event.but(wording=f"{{who}} {event.brief}")
        return self._told(event, who=_mate(last, event))

    def _fires_likewise(self, shot: Event) -> bool:
        """In a squad's turn, only the first of a run names its weapon."""
        last, self._last_shot = self._last_shot, shot
        npcs = last and not any(each.actor and each.actor.flown_by for each in (last, shot))
        return bool(last and npcs and last.actor != shot.actor and last.weapons == shot.weapons)

    def _predicate(self, passage: Passage, events: Sequence[Event]) -> str:
        """What leads up to the first shot is joined to it, and the rest comes after a "then"."""
        tries = groupby(zip(passage, events, strict=True), lambda pair: _aim(pair[1]))
        runs = [list(run) for _, run in tries]
        told = [_as_one([event for _, event in run]) for run in runs]
        shot = next((n for n, event in enumerate(told) if event.kind is Fact.ATTACK), 0)
        clauses, last_named = [], None
        for place, (run, event) in enumerate(zip(runs, told, strict=True)):
            ships = _ids(event)
            # A move's target can wait for the shot at it.
            understood = ships == last_named or (place < shot and ships == _ids(told[shot]))
            if event.brief and understood:
                clauses.append(self._names.sentence(event.but(wording=event.brief)))
                continue
            again = ships == last_named and len(ships) == 1
            template = event.deed
            if event.kind is Fact.ATTACK:
                flown = all(map(self._names.is_flown, events))
                its, same = "the" if flown or again else "its", self._fires_likewise(event)
                template = attacks.deed(run[0][0], its=its, same_weapon=same)
                template += attacks.harm(event, last=place == len(told) - 1)
            clauses.append(self._told(event.but(wording=template), pronoun=again))
            last_named = ships or last_named
        opening = in_words(clauses[: shot + 1])
        if (
            shot == 1
            and _ids(told[0]) == _ids(told[1]) != ()
            and _came_off(told[0]) != _came_off(told[1])
        ):
            opening = " but ".join(clauses[:2])
        return f"{opening}, then {in_words(rest)}" if (rest := clauses[shot + 1 :]) else opening


def _mate(last: Event, event: Event) -> str:
    """The crew member of an event that follows another aboard the same ship."""
    assert event.member
    return f"{'another' if event.member == last.member else 'its'} {spaced(event.member.seat)}"


def _ids(event: Event) -> tuple[int, ...]:
    return () if event.unaimed else tuple(ship.id for ship in event.targets)


def _came_off(event: Event) -> bool:
    return event.outcome not in _FAILED


def _aim(event: Event) -> object:
    """Equal for two tries at the same move. Every shot is its own."""
    if event.kind is Fact.ATTACK:
        return id(event)
    return event.action, _ids(event) or event.deed


def _as_one(tries: Iterable[Event]) -> Event:
    """Tries at one move, told by the last that came off."""
    *earlier, last = tries
    if not earlier:
        return last
    event = last if _came_off(last) else earlier[-1]
    again = _AGAIN[_came_off(earlier[-1]), _came_off(last)] if _ids(last) else " twice"
    return event.but(deed=event.deed + again, brief=event.brief and event.brief + again)
