"""What a battle's step does to the kept ships in it, which is written along with the step.

A battle holds a kept ship while it runs with that ship in it. Its end replaces the ship's state
and the battle's own entry in the log, so nothing is ever added twice.
"""

from collections.abc import Mapping

from bot.referee.custody import logbook, wear
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from rules.engine.state.battle import Battle
from rules.engine.state.events import Event, literal
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.kept import KeptShip, KeptToSave
from storage.records import Game, Table
from storage.store import Store


class InPlay(Illegal):
    """A refusal whose channel the chat layer can link."""

    def __init__(self, store: Store, kept: KeptShip) -> None:
        game = store.games.by_id(kept.battle or 0)
        name = (game and game.battle.name) or f"a {RULE_SETS[kept.rules].title} battle"
        begun = game and game.battle.round
        cure = (
            "Use /battle end there first." if begun else "/ship recall takes it out of the lobby."
        )
        super().__init__(f"{kept.name} is in {name}, which is still running. {cure}")
        self.channel = game.place.channel if game else 0


def require_free(store: Store, kept: KeptShip) -> None:
    if kept.in_play:
        raise InPlay(store, kept)


def copies(game: Game) -> dict[str, Ship]:
    """The battle's copies of kept ships, by the names under which they are kept."""
    names = game.table.kept
    return {names[ship.id]: ship for ship in game.battle.ships.values() if ship.id in names}


def kept_as(store: Store, game: Game, ship: Ship) -> KeptShip | None:
    """The kept ship that a battle's ship is, or was. Its name may have passed to another crew's."""
    name = game.table.kept.get(ship.id)
    kept = store.kept.named(game.place.guild, name) if name else None
    people = (*game.table.gms, *(member.person for member in ship.people))
    return kept if kept and (kept.battle == game.id or any(map(kept.keeper, people))) else None


def in_play_as(store: Store, game: Game, ship: Ship) -> KeptShip | None:
    """The kept ship that a running battle's ship is, and is no mere copy of."""
    kept = kept_as(store, game, ship)
    return kept if kept and kept.in_play and kept.battle == game.id else None


def _held(game: Game) -> dict[str, Ship]:
    return {} if game.table.ended else copies(game)


def taken_back(before: Viewpoint, after: Game) -> tuple[list[KeptToSave], list[Event]]:
    """The ships that a reopening or an undo brings back, and a note of each that has moved on."""
    store, held = before.store, _held(before.game)
    saves, notes = [], []
    for name, ship in _held(after).items():
        returns = name not in held and ship.id in before.table.kept
        if not (kept := returns and store.kept.named(after.place.guild, name)):
            continue
        require_free(store, kept)
        if kept.battle == after.id:
            saves.append(KeptToSave(kept._replace(in_play=True)))
        elif not ship.hidden:
            note = f"{name} has changed since, so this battle has only a copy of it."
            notes.append(Event(wording=literal(f"{note} The kept ship stays as it is.")))
    return saves, notes


def without_unwatched(before: Viewpoint, battle: Battle, table: Table) -> tuple[Table, list[Event]]:
    """Anyone can join a fight with no GM, so it holds a kept ship only while its crew play.

    Returns the table without the others, and a note of each.
    """
    notes, company = [], len(before.cast) > 1
    for name, ship in _held(before.game._replace(battle=battle, table=table)).items():
        kept = in_play_as(before.store, before.game, ship)
        players = (m.person for m in ship.people if before.player_of(m.person) not in table.missed)
        here = (p for p in players if not (company and before.is_away(before.player_of(p))))
        if kept and not any(map(kept.keeper, here)):
            table = table.but(kept={key: n for key, n in table.kept.items() if key != ship.id})
            note = f"None of {name}'s crew is here, so the fight goes on with a copy."
            notes += (
                [] if ship.hidden else [Event(wording=literal(f"{note} The kept one is safe."))]
            )
    return table, notes


def given_up(before: Viewpoint, after: Game, last: Step) -> list[KeptToSave]:
    """A ship whose launch is taken back is left as it was. One that is removed has fought."""
    store, had, saves = before.store, _held(before.game), []
    for name in sorted(had.keys() - _held(after).keys()):
        kept = store.kept.named(after.place.guild, name)
        if not (kept and kept.battle == after.id):
            continue
        kept = kept._replace(in_play=False)
        if ship := copies(after).get(name):
            saves.append(as_it_leaves(store, kept, after, ship, last.at))
        elif last.back_to:
            saves.append(KeptToSave(kept))
        else:
            saves.append(as_it_leaves(store, kept, before.game, had[name], last.at))
    return saves


def as_it_leaves(store: Store, kept: KeptShip, game: Game, ship: Ship, at: float) -> KeptToSave:
    """A lobby that never began is no battle for its log, unless its hull has changed there."""
    fought = game.battle.round or ship.hull != kept.ship.hull
    logged = logbook.of_battle(store, game, ship, at) if fought else (None, [])
    return KeptToSave(wear.as_left_by(kept, game, ship), *logged)


def names(referee: Referee, caller: Caller) -> Mapping[str, str]:
    me = referee.store.people.find(caller.user)
    return {
        kept.name: f"{kept.name} ({RULE_SETS[kept.rules].title}, kept)"
        for kept in referee.store.kept.names(caller.place.guild, me.id)
    }


def not_yours(kept: KeptShip) -> Illegal:
    return Illegal(f"{kept.name} belongs to its crew. Its owner can make a guest one of them.")


def require_owner(kept: KeptShip, person: int, deed: str, who: str = "owner") -> None:
    if kept.owner.person != person:
        raise Illegal(f"Only {kept.name}'s {who} can {deed}. /ship crew shows who that is.")


def by_id(store: Store, guild: int, number: int) -> KeptShip:
    if not (kept := store.kept.by_id(guild, number)):
        raise Illegal("That ship is no longer kept here. /ship list shows those that are.")
    return kept
