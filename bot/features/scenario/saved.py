"""A GM's saved scenarios."""

from collections.abc import Callable
from typing import Any

from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import MAX_NAME, one_line
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold, match
from rules.importing.scenario_file import Written, written
from storage.records import Pace, SavedScenario, Timing
from storage.store import Store

MAX_SCENARIOS = 50


def saved_by(referee: Referee, caller: Caller) -> dict[str, str]:
    """The rule set of each scenario that the caller has saved on this server, by name."""
    me = referee.store.people.find(caller.user)
    return referee.store.servers.scenarios(caller.place.guild, me.id)


def save_scenario(
    viewpoint: Viewpoint, name: str, opened: Callable[..., Any], *, replace: bool
) -> tuple[str, Battle, Written | None]:
    """Keep the battle as it stood before round 1, with its present settings and an open lobby.

    The name is the GM's own, and the battles that start from it keep this one's.
    With it comes the file of any scenario that it overwrites.
    """
    store, game = viewpoint.store, viewpoint.game
    name = one_line(name)[:MAX_NAME]
    if not fold(name):
        raise Malformed("Give the scenario a name.")
    saved = {
        fold(each): each for each in store.servers.scenarios(game.place.guild, viewpoint.me.id)
    }
    if fold(name) in saved and not replace:
        raise Illegal(f"You have a scenario called {name}. Choose another name, or replace:True.")
    if len(saved.keys() - {fold(name)}) >= MAX_SCENARIOS:
        raise Illegal(
            f"You can keep {MAX_SCENARIOS} scenarios on a server. Make room with /scenario delete."
        )
    setup = _setup(viewpoint)
    servers = store.servers.house(game.place.guild).get(setup.rules, {})
    its_own = dict(setup.options.house.items() - servers.items())
    setup = setup.but(options=setup.options.but(house=its_own))
    timing = Timing(**game.table.model_dump(include={*Timing.model_fields}))
    former = saved.get(fold(name))
    old = _saved_file(store, game.place.guild, viewpoint.me.id, former, opened) if former else None
    store.servers.save_scenario(
        game.place.guild, viewpoint.me.id, name, SavedScenario(setup, timing)
    )
    return name, setup, old


def delete_scenario(
    referee: Referee, caller: Caller, typed: str, opened: Callable[..., Any]
) -> tuple[str, Written | None]:
    """Returns its name, and unless it had no ships, the file that would bring it back."""
    store, guild = referee.store, caller.place.guild
    if not (saved := saved_by(referee, caller)):
        raise Illegal(
            "You have no saved scenario here.", gm_cure="Save one with /gm save-scenario."
        )
    name = match(typed, {name: name for name in saved}, "name", "scenario of yours")
    if fold(name) != fold(typed):
        raise Ambiguous(f"“{typed}” is not a whole name. Delete “{name}”?", "name", [(name, name)])
    me = store.people.find(caller.user)
    file = _saved_file(store, guild, me.id, name, opened)
    store.servers.delete_scenario(guild, me.id, name)
    return name, file


def _saved_file(
    store: Store, guild: int, owner: int, name: str, opened: Callable[..., Any]
) -> Written | None:
    setup, timing = store.servers.scenario(guild, owner, name)
    # As it would start here, since house numbers say where ships enter.
    house = {**store.servers.house(guild).get(setup.rules, {}), **setup.options.house}
    setup = setup.but(options=setup.options.but(house=house))
    return _as_file(setup, timing.pace, opened) if setup.ships else None


def export(viewpoint: Viewpoint, opened: Callable[..., Any]) -> Written:
    if not (setup := _setup(viewpoint)).ships:
        raise Illegal("This battle had no ships before round 1.", gm_cure="Add some with /gm add.")
    return _as_file(setup, viewpoint.table.pace, opened)


def _as_file(setup: Battle, pace: Pace, opened: Callable[..., Any]) -> Written:
    """Writing a file lays it out, to check it, so `opened` does that in another process too."""
    file: Written = opened(written, setup, pace is Pace.POST)
    return file


def _setup(viewpoint: Viewpoint) -> Battle:
    history, game = viewpoint.store.history, viewpoint.game
    setup = history.battle_after(game, history.end_of_setup(game))
    # Initiative is rolled afresh, unless the scenario that the battle began from fixed it.
    staged = {ship.id: ship.initiative for ship in history.battle_after(game, 1).ships.values()}
    ships = {
        callsign: ship.but(
            people=(), joinable=ship.joinable or bool(ship.people), initiative=staged.get(ship.id)
        )
        for callsign, ship in setup.ships.items()
    }
    specials = tuple(special for special in setup.specials if not special.person)
    return setup.but(ships=ships, specials=specials, calling=False, options=game.battle.options)
