"""Looking up kept ships, for any feature. All that changes one is in `features/campaign`."""

from rules.engine.errors import Illegal
from rules.engine.state.ship import Ship
from rules.registry import RULE_SETS
from storage.kept import KeptShip
from storage.records import Game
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


def by_id(store: Store, guild: int, number: int) -> KeptShip:
    if not (kept := store.kept.by_id(guild, number)):
        raise Illegal("That ship is no longer kept here. /ship list shows those that are.")
    return kept


def not_yours(kept: KeptShip) -> Illegal:
    return Illegal(f"{kept.name} belongs to its crew. Its owner can make a guest one of them.")


def require_owner(kept: KeptShip, person: int, deed: str, who: str = "owner") -> None:
    if kept.owner.person != person:
        raise Illegal(f"Only {kept.name}'s {who} can {deed}. /ship crew shows who that is.")
