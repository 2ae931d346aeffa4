"""What deputies are told: that they stand in, for how long, and that they are relieved."""

from collections.abc import Iterator
from contextlib import suppress

from bot.present.text import date, mention
from bot.referee.referee import Referee
from bot.referee.viewpoint import Viewpoint
from bot.ui.notifying import word_to
from bot.ui.reply import Note
from storage.errors import Conflict
from storage.records import Person, Place, Profile


def until(profile: Profile) -> str:
    return "until further notice" if profile.open_ended else f"until {date(profile.away_until)}"


def told(referee: Referee, before: Profile, me: Person, battles: list[Viewpoint]) -> list[Note]:
    """A word to each deputy for whom my change of profile changes anything, on any server."""
    now, name, after = referee.clock(), mention(me.discord_id), me.profile
    found = _relieved(referee, before, me)
    for deputy, place in _on_duty(referee, after):
        if before.deputies.get(place.guild) != deputy.id or before.away_until <= now:
            there = [battle for battle in battles if battle.game.place.guild == place.guild]
            text = (
                f"You are {name}'s deputy here {until(after)}. {_promise(deputy, me, now, there)}"
            )
            found.append(word_to(deputy, place, text, now))
        elif until(before) != until(after):
            found.append(
                word_to(deputy, place, f"You now stand in for {name} {until(after)}.", now)
            )
    return found


def relieve_overdue(viewpoint: Viewpoint) -> list[Note]:
    """An absence that has run out ends with no command, so its battles look out for that."""

    def lapsed(profile: Profile) -> Profile:
        if not profile.deputies or profile.away_until > viewpoint.now:
            raise Conflict
        return profile.but(deputies={}, named_in={})

    found = []
    for person in viewpoint.people.values():
        if person.profile.deputies and not viewpoint.is_away(person.id):
            # Another battle, or their own command, may have got in first.
            with suppress(Conflict):
                back = viewpoint.store.people.revise(person.discord_id, lapsed)
                found += _relieved(viewpoint.referee, person.profile, back)
    return found


def _relieved(referee: Referee, before: Profile, me: Person) -> list[Note]:
    text = f"You no longer stand in for {mention(me.discord_id)}. Thank you."
    return [
        word_to(deputy, place, text, referee.clock())
        for deputy, place in _on_duty(referee, before)
        if me.profile.deputies.get(place.guild) != deputy.id
    ]


def _on_duty(referee: Referee, profile: Profile) -> Iterator[tuple[Person, Place]]:
    """Each deputy who has not been forgotten, with the channel in which they were named."""
    people = referee.store.people.by_ids(list(profile.deputies.values()))
    for guild, channel in profile.named_in.items():
        if deputy := people.get(profile.deputies[guild]):
            yield deputy, Place(guild, channel)


def _promise(deputy: Person, me: Person, now: float, battles: list[Viewpoint]) -> str:
    """It names no battle, for those who read it may not know of them all."""
    if deputy.profile.away_until > now:
        return "You are away too, so I ask nothing of you until you are back."
    if any(me.id in b.table.gms and b.gm_on_duty != deputy.id for b in battles):
        return (
            "You do not stand in as GM where you have a seat, or where a co-GM is here. "
            "I will ping you only for any other turns of theirs."
        )
    return "I will ping you for their turns."
