"""How people hear that they are wanted: by a ping in the channel, or by a direct message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.present import cards
from bot.present.text import channel_link, mention, safe, small
from bot.referee.scheduling import delivery
from bot.referee.scheduling.quiet import is_quiet
from bot.referee.viewpoint import Viewpoint
from bot.ui.reply import Note, Reply
from bot.ui.telling import due
from storage.records import Awaited, Person, Place, Wait

MENTIONS_IN_A_LINE = 50
_PASS_IT_ON = (
    "Someone unseen is waited for, and takes no direct messages from me. "
    "/battle status tells you who."
)


def notifying(viewpoint: Viewpoint, waits: list[Wait], reply: Reply) -> Reply:
    """Silence is set for a whole message, so those asleep get a line of their own.

    So do those for whom the message had no room.
    """
    awake, asleep = delivery.to_notify(viewpoint, waits)
    waiting_text = f"{safe(cards.battle_name(viewpoint.battle))} waits for you."
    named = [user for user in awake or asleep if mention(user) in reply.text]
    postscripts = [
        *_lines([user for user in awake if user not in named], waiting_text, silent=False),
        *_lines(
            [user for user in asleep if user not in named],
            f"For when you wake: {waiting_text}",
            silent=True,
        ),
    ]
    silent, told = bool(asleep and not awake), notes(viewpoint, waits)
    return replace(reply, users=named, silent=silent, postscripts=postscripts, notes=told)


def _lines(users: list[int], text: str, *, silent: bool) -> Iterator[Reply]:
    for first in range(0, len(users), MENTIONS_IN_A_LINE):
        some = users[first : first + MENTIONS_IN_A_LINE]
        yield Reply(
            small(f"{' '.join(map(mention, some))} {text}"), plain=True, users=some, silent=silent
        )


def notes(viewpoint: Viewpoint, waits: Sequence[Wait]) -> list[Note]:
    """For those whom the channel's call does not ping."""
    in_the_open = {wait.person for wait in delivery.in_the_open(viewpoint, waits)}
    first_waits, found = {wait.person: wait for wait in reversed(waits)}, []
    for person in delivery.at_hand(viewpoint, waits):
        text = _call_in_a_line(viewpoint, first_waits[person.id])
        call = note(person, viewpoint.game.place, text, delivery.is_asleep(viewpoint, person))
        if person.id not in in_the_open:
            found.append(call._replace(public=_to_the_gm(viewpoint), discreet=True))
        elif call.direct:
            found.append(call)
    return found


def _call_in_a_line(viewpoint: Viewpoint, wait: Wait) -> str:
    heading = cards.heading(viewpoint.public.seen)
    if wait.kind is Awaited.PLAN:
        return f"{heading} · choose your turn"
    return f"{heading} · waiting for you{due(viewpoint, wait)}"


def _to_the_gm(viewpoint: Viewpoint) -> Reply | None:
    """To name a hidden ship's player would give them away, so the GM passes the call on."""
    gm = viewpoint.people.get(viewpoint.gm_on_duty)
    if not gm or viewpoint.is_away(gm.id):
        return None
    return _in_public(gm, _PASS_IT_ON, delivery.is_asleep(viewpoint, gm))


def word_to(person: Person, place: Place, text: str, now: float) -> Note:
    """News that can wait for the morning, or for their return."""
    profile = person.profile
    return note(person, place, text, is_quiet(now, profile) or profile.away_until > now)


def note(person: Person, place: Place, text: str, silent: bool) -> Note:
    """A tap in a direct message knows no server, so it has a link and no buttons."""
    direct = Reply(f"{text}\n{channel_link(*place)}", plain=True, silent=silent)
    public = _in_public(person, text, silent)
    return Note(person.discord_id, place.channel, direct if person.profile.dm else None, public)


def _in_public(person: Person, text: str, silent: bool) -> Reply:
    users = [person.discord_id] if person.profile.pings else []
    return Reply(f"{mention(person.discord_id)} {text}", plain=True, users=users, silent=silent)
