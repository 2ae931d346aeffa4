"""A person's characters."""

from collections.abc import Mapping
from functools import partial

from bot.referee.commit import commit
from bot.referee.profiles import carry_into, revise
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import cast_of
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.model import clipped_line
from rules.engine.scenario import seats
from rules.engine.scenario.entries import ActionEntry
from rules.engine.state.crew import UNNAMED, Character
from rules.engine.state.log import Cause
from rules.engine.state.names import fold, match
from storage.records import Person, Profile

MAX_CHARACTERS = 25
MAX_ACTIONS = 6


def set_character(
    referee: Referee, caller: Caller, name: str, skills: Mapping[str, int | None]
) -> Person:
    """Choose a character and change its figures, of which None removes one.

    A battle in this channel takes them up at once. With no name, its character is meant.
    """
    guild = caller.place.guild

    def change(profile: Profile) -> Profile:
        wanted = clipped_line(name) or character_meant(referee, caller, profile)
        chosen = next(
            (known for known in profile.characters if fold(known) == fold(wanted)), wanted
        )
        figures = {**profile.characters.get(chosen, {}), **skills}
        given = {key: value for key, value in figures.items() if value is not None}
        characters = {**profile.characters, chosen: given}
        if len(characters) > MAX_CHARACTERS:
            raise Illegal(f"You can keep {MAX_CHARACTERS} characters. Remove one with delete:True.")
        if not guild:
            return profile.but(characters=characters, character=chosen)
        first, by_server = profile.character or chosen, {**profile.chosen, guild: chosen}
        return profile.but(characters=characters, character=first, chosen=by_server)

    return _take_up(referee, caller, revise(referee, caller, change))


def character_meant(referee: Referee, caller: Caller, profile: Profile) -> str:
    """The one in this channel's battle, or else the one that they play on this server."""
    seated = _seated(referee, caller)
    usual = seated if seated in profile.characters else profile.current(caller.place.guild)
    return usual or UNNAMED


def set_action(referee: Referee, caller: Caller, name: str, entry: ActionEntry | None) -> Person:
    """Keep an action on the caller's character, in place of its namesake. None removes that."""

    def change(profile: Profile) -> Profile:
        whose = character_meant(referee, caller, profile)
        others = [each for each in profile.actions.get(whose, ()) if fold(each.name) != fold(name)]
        if entry and len(others) >= MAX_ACTIONS:
            raise Illegal(f"A character keeps {MAX_ACTIONS} actions. Remove one with delete:True.")
        kept = (*others, entry) if entry else tuple(others)
        return profile.but(
            actions={**profile.actions, whose: kept},
            characters={**profile.characters, whose: profile.characters.get(whose, {})},
            character=profile.character or whose,
        )

    return revise(referee, caller, change)


def delete_character(referee: Referee, caller: Caller, name: str) -> Character:
    """Only by its whole name. Returns what is gone."""
    before = referee.store.people.find(caller.user).profile
    names = {known: known for known in before.characters}
    gone = match(name or before.current(caller.place.guild), names, "name", "character")
    if fold(gone) != fold(name):
        raise Ambiguous(f"Delete “{gone}”, with all its figures?", "name", [(gone, gone)])

    def change(profile: Profile) -> Profile:
        characters = {known: s for known, s in profile.characters.items() if known != gone}
        kept = profile.character if profile.character in characters else next(iter(characters), "")
        chosen = {guild: known for guild, known in profile.chosen.items() if known != gone}
        actions = {known: own for known, own in profile.actions.items() if known != gone}
        return profile.but(characters=characters, character=kept, chosen=chosen, actions=actions)

    me = revise(referee, caller, change)
    if (_seated(referee, caller) or UNNAMED) == gone:
        _take_up(referee, caller, me)
    return Character(gone, before.characters[gone])


def _seated(referee: Referee, caller: Caller) -> str:
    """The name of the caller's character in this channel's running battle."""
    game = referee.store.games.in_channel(caller.place.channel)
    if not game or game.table.ended:
        return ""
    return game.table.characters.get(referee.store.people.find(caller.user).id, Character()).name


def _take_up(referee: Referee, caller: Caller, me: Person) -> Person:
    retrain = partial(seats.retrain, person=me.id, character=me.profile.playing(caller.place.guild))
    game = referee.store.games.in_channel(caller.place.channel)
    if game and not game.table.ended and me.id in cast_of(game):
        carry_into(referee, me, game.id, partial(commit, cause=Cause.TABLE, change=retrain))
    return me
