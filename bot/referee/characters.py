"""A person's characters."""

from collections.abc import Mapping
from functools import partial

from bot.referee.commit import commit
from bot.referee.profiles import carry_into, revise
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import cast_of
from rules.engine.errors import Illegal
from rules.engine.model import MAX_NAME, one_line
from rules.engine.scenario import seats
from rules.engine.state.crew import UNNAMED
from rules.engine.state.log import Cause
from rules.engine.state.names import fold, match
from storage.records import Person, Profile

MAX_CHARACTERS = 25


def set_character(referee: Referee, caller: Caller, name: str, skills: Mapping[str, int]) -> Person:
    """Choose a character and change its figures. A battle in this channel takes them up at once."""
    guild = caller.place.guild

    def change(profile: Profile) -> Profile:
        wanted = one_line(name)[:MAX_NAME] or profile.current(guild) or UNNAMED
        chosen = next(
            (known for known in profile.characters if fold(known) == fold(wanted)), wanted
        )
        characters = {
            **profile.characters,
            chosen: {**profile.characters.get(chosen, {}), **skills},
        }
        if len(characters) > MAX_CHARACTERS:
            raise Illegal(f"You can keep {MAX_CHARACTERS} characters. Remove one with delete:True.")
        if not guild:
            return profile.but(characters=characters, character=chosen)
        usual, by_server = profile.character or chosen, {**profile.chosen, guild: chosen}
        return profile.but(characters=characters, character=usual, chosen=by_server)

    return _take_up(referee, caller, revise(referee, caller, change))


def delete_character(referee: Referee, caller: Caller, name: str) -> Person:
    def change(profile: Profile) -> Profile:
        names = {known: known for known in profile.characters}
        gone = match(name or profile.current(caller.place.guild), names, "character")
        characters = {known: s for known, s in profile.characters.items() if known != gone}
        kept = profile.character if profile.character in characters else next(iter(characters), "")
        chosen = {guild: known for guild, known in profile.chosen.items() if known != gone}
        return profile.but(characters=characters, character=kept, chosen=chosen)

    return _take_up(referee, caller, revise(referee, caller, change))


def _take_up(referee: Referee, caller: Caller, me: Person) -> Person:
    retrain = partial(seats.retrain, person=me.id, character=me.profile.playing(caller.place.guild))
    game = referee.store.games.in_channel(caller.place.channel)
    if game and not game.table.ended and me.id in cast_of(game):
        carry_into(referee, me, game.id, partial(commit, cause=Cause.TABLE, change=retrain))
    return me
