"""A kept ship as a battle has it, and a battle's ship as it is kept."""

import re
from typing import Any

from rules.engine.state.battle import Battle, Options
from rules.engine.state.crew import UNNAMED, Character, Member
from rules.engine.state.design import Design
from rules.engine.state.ship import Ship
from rules.engine.upkeep import Upkeep
from rules.registry import RULE_SETS
from storage.kept import Keeper, KeptShip
from storage.records import Game, Person
from storage.store import Store

_PERSONS = re.compile(r"p\d+")
"""The `Member.key` of a person, aboard or not."""


def upkeep_of(kept: KeptShip) -> Upkeep[Any, Any]:
    return RULE_SETS[kept.rules].upkeep


def worn(kept: KeptShip) -> Ship:
    """With what its crew have spent, which is stored apart so that it can be forgotten."""
    upkeep = upkeep_of(kept)
    theirs = {_key(keeper): keeper.spent for keeper in kept.crew}
    ship: Ship = upkeep.with_spent(kept.ship, {**upkeep.spent(kept.ship), **theirs})
    return ship


def as_new(kept: KeptShip, design: Design | None = None) -> Ship:
    rules, ship = RULE_SETS[kept.rules], kept.ship
    design = (design or ship.design).but(name=ship.name)
    blank = rules.battle_type(rules=rules.key)
    fresh: Ship = rules.commission(blank, design, ship.callsign, ship.name, ship.side)
    return fresh


def bearing(kept: KeptShip, ship: Ship, design: Design | None = None) -> KeptShip:
    """With the lasting wear of this copy of it. Its design changes only if a new one is given."""
    upkeep = upkeep_of(kept)
    spent, carry = upkeep.spent(ship), upkeep.refitted if design else upkeep.carried
    npcs = {key: points for key, points in spent.items() if not _PERSONS.fullmatch(key)}
    return kept._replace(
        ship=upkeep.with_spent(carry(ship, as_new(kept, design)), npcs),
        keepers=tuple(
            k._replace(spent=spent.get(_key(k), 0) if k.seat else 0) for k in kept.keepers
        ),
    )


def crewed(kept: KeptShip, game: Game, ship: Ship) -> KeptShip:
    """With the GMs and the guests that it has in a battle. Its crew stay, aboard or not."""
    staying = [k._replace(gm=k.gm and not k.seat) for k in kept.keepers if k.owner or k.is_crew]
    keepers = {keeper.person: keeper for keeper in staying}
    for member in ship.people:
        keeper = keepers.get(member.person, Keeper(member.person, guest=True))
        keepers[member.person] = keeper._replace(seat=member.seat, character=member.name)
    for gm in game.table.gms:
        keepers[gm] = keepers.get(gm, Keeper(gm))._replace(gm=True)
    return kept._replace(keepers=tuple(keepers.values()))


def as_left_by(kept: KeptShip, game: Game, ship: Ship) -> KeptShip:
    """With the wear and the people that it has in a battle."""
    return bearing(crewed(kept, game, ship), ship)


def character_of(kept: KeptShip, person: Person) -> Character:
    """The one that last flew it, or else the one that its player has on this server."""
    keeper, characters = kept.listed(person.id), person.profile.characters
    if keeper and keeper.seat and (name := keeper.character or UNNAMED) in characters:
        return Character(keeper.character, characters[name])
    return person.profile.playing(kept.guild)


def in_dock(store: Store, kept: KeptShip) -> Battle:
    """A battle that holds it alone, under its server's house numbers."""
    options = Options(house=store.servers.house(kept.guild).get(kept.rules, {}))
    blank: Battle = RULE_SETS[kept.rules].battle_type(rules=kept.rules, options=options)
    return blank.adding(worn(kept), [])


def _key(keeper: Keeper) -> str:
    return Member(seat=keeper.seat, person=keeper.person).key
