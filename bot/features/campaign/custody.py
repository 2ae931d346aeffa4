"""What a battle's step does to the kept ships in it, which is written along with the step.

A battle holds a kept ship while it runs with that ship in it. Its end replaces the ship's state
and the battle's own entry in the log, so nothing is ever added twice.
"""

from bot.features.campaign import logbook, wear
from bot.referee import hooks
from bot.referee.hooks import Unwritten
from bot.referee.kept_ships import copies, in_play_as, require_free
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.events import Event, literal
from rules.engine.state.log import Step
from rules.engine.state.ship import Ship
from storage.kept import KeptShip, KeptToSave
from storage.records import Game
from storage.store import Store


@hooks.STEP.fill
def follow(before: Viewpoint, unwritten: Unwritten) -> Unwritten:
    game, step, launched = unwritten
    game, homeward = (game, []) if game.table.gms else _without_unwatched(before, game)
    returning, moved_on = _taken_back(before, game)
    step = step.but(events=(*step.events, *homeward, *moved_on))
    return Unwritten(game, step, [*launched, *returning, *_given_up(before, game, step)])


def _held(game: Game) -> dict[str, Ship]:
    return {} if game.table.ended else copies(game)


def _taken_back(before: Viewpoint, after: Game) -> tuple[list[KeptToSave], list[Event]]:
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


def _without_unwatched(before: Viewpoint, after: Game) -> tuple[Game, list[Event]]:
    """Anyone can join a fight with no GM, so it holds a kept ship only while its crew play.

    Returns the game without the others, and a note of each.
    """
    table, notes, company = after.table, [], len(before.cast) > 1
    for name, ship in _held(after).items():
        kept = in_play_as(before.store, before.game, ship)
        players = (m.person for m in ship.people if before.player_of(m.person) not in table.missed)
        here = (p for p in players if not (company and before.is_away(before.player_of(p))))
        if kept and not any(map(kept.keeper, here)):
            table = table.but(kept={key: n for key, n in table.kept.items() if key != ship.id})
            note = f"None of {name}'s crew is here, so the fight goes on with a copy."
            if not ship.hidden:
                notes.append(Event(wording=literal(f"{note} The kept one is safe.")))
    return after._replace(table=table), notes


def _given_up(before: Viewpoint, after: Game, last: Step) -> list[KeptToSave]:
    """A ship whose launch is taken back is left as it was. One that is removed has fought."""
    store, had, saves = before.store, _held(before.game), []
    for name in sorted(had.keys() - _held(after).keys()):
        kept = store.kept.named(after.place.guild, name)
        if not (kept and kept.battle == after.id):
            continue
        kept = kept._replace(in_play=False)
        if ship := copies(after).get(name):
            saves.append(as_it_leaves(store, kept, after, ship, last))
        elif last.back_to:
            saves.append(KeptToSave(kept))
        else:
            saves.append(as_it_leaves(store, kept, before.game, had[name], last))
    return saves


def as_it_leaves(store: Store, kept: KeptShip, game: Game, ship: Ship, last: Step) -> KeptToSave:
    """A lobby that never began is no battle for its log, unless its hull has changed there."""
    fought = game.battle.round or ship.hull != kept.ship.hull
    logged = logbook.of_battle(store, game, ship, last) if fought else (None, [])
    return KeptToSave(wear.as_left_by(kept, game, ship), *logged)
