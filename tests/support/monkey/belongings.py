"""What people own, and who has the right to change it. People are given by their Discord ids."""

import json
from typing import NamedTuple


class Kept(NamedTuple):
    name: str
    owner: int
    crew: frozenset[int]
    keepers: frozenset[int]
    """The owner, the crew and the GMs, but no guest."""
    held_by: int
    """The running battle that has it, or 0."""
    secret: bool
    design: str
    state: str
    art: tuple[int, bytes] | None
    """With its sender."""
    log: frozenset[int]


def personal(rows, users):
    """Each person's hangar, its art, their characters and their scenarios."""
    things = {user: set() for user in users.values()}
    for row in rows["person"]:
        characters = json.loads(row.profile).get("characters", {})
        things[row.discord_id] |= {repr(character) for character in characters.items()}
    for row in (*rows["ship"], *rows["scenario"], *(row for row in rows["art"] if row.ship)):
        things[users[row.owner]].add(repr(tuple(row)))
    return things


def kept_ships(store, rows, users):
    found = (store.kept.by_id(row.guild, row.id) for row in rows["kept"])
    art = {row.kept: (users[row.owner], row.image) for row in rows["art"]}
    return {
        kept.id: Kept(
            kept.name,
            users.get(kept.owner.person, 0),
            frozenset(users[keeper.person] for keeper in kept.crew),
            frozenset(users[keeper.person] for keeper in kept.keepers if keeper.has_access),
            kept.battle if kept.in_play else 0,
            kept.is_secret,
            kept.ship.design.model_dump_json(),
            kept.ship.model_dump_json(),
            art.get(kept.id),
            frozenset(row.id for row in rows["entry"] if row.kept == kept.id),
        )
        for kept in found
    }


def wrongs(before, after, actor, *, posted):
    """What one step did without the right. `posted` is whether the channel was told anything."""
    for user, things in before.personal.items():
        if user != actor and after.personal.get(user) != things:
            yield "Someone else's hangar, characters or scenarios changed"
    gms = {*before.in_charge, *after.in_charge}
    for number, was in before.kept.items():
        if now := after.kept.get(number):
            yield from _wrongs_to(was, now, actor, actor in gms, posted)
        elif actor != was.owner:
            yield "A kept ship went without its owner's word"


def _wrongs_to(was, now, actor, is_gm, posted):
    if actor == was.owner:
        return
    in_battle = was.held_by or now.held_by
    if now.owner != was.owner:
        yield "A kept ship changed hands without its owner's word"
    if now.art != was.art and (now.art or actor != was.art[0]):
        yield "A kept ship's art changed without its owner's or sender's word"
    if was.crew - now.crew - {actor}:
        yield "Someone was put off a kept ship by another than its owner"
    if now.crew - was.crew - {was.owner} and not (is_gm or actor in was.keepers - was.crew):
        yield "Someone became a kept ship's crew unasked"
    if now.design != was.design and not (actor in was.keepers and (posted or was.secret)):
        yield "A kept ship was refitted by a stranger, or in silence"
    if now.state != was.state and not (actor in was.keepers or in_battle):
        yield "A stranger changed a kept ship"
    if len(now.log) < len(was.log) and not (actor in was.keepers or is_gm):
        yield "A kept ship lost a line of its log"
