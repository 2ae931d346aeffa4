"""Words spoken in character, and the GM's narration. They are logged, and change nothing."""

from bot.referee.commit import Committed, commit, turn_post
from bot.referee.viewpoint import Seat, Viewpoint
from rules.engine.errors import Illegal, Malformed
from rules.engine.model import one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.state.crew import Member
from rules.engine.state.events import Audience, Fact
from rules.engine.state.log import Cause
from rules.engine.state.ship import Ship
from storage.records import Post, PostKind

MAX_SPEECH = 1000


def spoken(text: str) -> str:
    if not 0 < len(text := one_line(text)) <= MAX_SPEECH:
        raise Malformed(f"Give some words, and at most {MAX_SPEECH:,} characters.")
    return text


def say(viewpoint: Viewpoint, text: str, ship: str = "") -> Committed:
    """A player speaks as their character, and the GM as a ship or else as the narrator."""
    if ship:
        return _say_from(viewpoint, viewpoint.seat(ship), text)
    if viewpoint.me.id in viewpoint.table.characters:
        return _speak(viewpoint, text, person=viewpoint.me.id)
    if not viewpoint.is_gm:
        raise Illegal("You have no seat in this battle. Get one with /ship launch or /ship board.")
    return narrate(viewpoint, text)


def say_in_cockpit(viewpoint: Viewpoint, seat: Seat, text: str) -> Committed:
    post = turn_post(viewpoint) if viewpoint.is_due(seat) else Post(PostKind.RESULT)
    return _say_from(viewpoint, seat, text, post)


def _say_from(viewpoint: Viewpoint, seat: Seat, text: str, post: Post | None = None) -> Committed:
    if seat.as_player:
        return _speak(viewpoint, text, person=seat.part, post=post)
    return _speak(viewpoint, text, ship=seat.ship, post=post)


def narrate(viewpoint: Viewpoint, text: str) -> Committed:
    return _speak(viewpoint, text)


def whisper(viewpoint: Viewpoint, listener: int, text: str) -> Committed:
    """Not even the listener's deputy can read it."""
    return _speak(viewpoint, text, audience=Audience((listener,), deputies=False))


def _speak(
    viewpoint: Viewpoint,
    text: str,
    *,
    person: int = 0,
    ship: Ship | None = None,
    post: Post | None = None,
    audience: Audience | None = None,
) -> Committed:
    member = Member(seat="", person=person) if person else None

    def change(play: RuledPlay) -> None:
        with play.scene(ship, Fact.SPEECH, audience=audience):
            play.headline("{who}" if member or ship else "The GM", member=member)

    return commit(viewpoint, Cause.SPEECH, change, say=spoken(text), post=post)
