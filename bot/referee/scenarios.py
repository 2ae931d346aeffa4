"""A GM's saved scenarios."""

from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal, Malformed
from rules.engine.model import MAX_NAME, one_line
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.describing import described
from rules.engine.scenario.scenario import Scenario
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold
from rules.registry import Rules
from storage.records import Pace, SavedScenario, Timing

MAX_SCENARIOS = 50


def scenario_names(referee: Referee, caller: Caller, rules: Rules) -> dict[str, str]:
    """The caller's saved scenarios, then the bundled ones that those do not hide."""
    me = referee.store.people.find(caller.user)
    saved = referee.store.servers.scenarios(caller.place.guild, me.id)
    names = {name: f"{name} (yours)" for name, key in saved.items() if key == rules.key}
    taken = set(map(fold, names))
    return names | {key: s.name for key, s in scenarios(rules).items() if fold(key) not in taken}


def save_scenario(viewpoint: Viewpoint, name: str, *, replace: bool) -> tuple[str, Battle]:
    """Keep the battle as it stood before round 1, with its present settings and an open lobby.

    The name is the GM's own, and the battles that start from it keep this one's.
    """
    viewpoint.require_gm()
    store, game = viewpoint.store, viewpoint.game
    name = one_line(name)[:MAX_NAME]
    if not fold(name):
        raise Malformed("Give the scenario a name.")
    saved = set(map(fold, store.servers.scenarios(game.place.guild, viewpoint.me.id)))
    if fold(name) in saved and not replace:
        raise Illegal(f"You have a scenario called {name}. Choose another name, or replace:True.")
    if len(saved - {fold(name)}) >= MAX_SCENARIOS:
        raise Illegal(f"You can keep {MAX_SCENARIOS} scenarios on a server. Replace one.")
    setup = _setup(viewpoint)
    servers = store.servers.house(game.place.guild).get(setup.rules, {})
    its_own = dict(setup.options.house.items() - servers.items())
    setup = setup.but(options=setup.options.but(house=its_own))
    timing = Timing(**game.table.model_dump(include={*Timing.model_fields}))
    store.servers.save_scenario(
        game.place.guild, viewpoint.me.id, name, SavedScenario(setup, timing)
    )
    return name, setup


def export(viewpoint: Viewpoint) -> tuple[Scenario, list[str]]:
    """The set-up as a file can hold it, and what it cannot."""
    viewpoint.require_gm()
    if not (setup := _setup(viewpoint)).ships:
        raise Illegal("This battle had no ships before round 1. Add some with /gm add.")
    scenario, left_out = described(viewpoint.rules, setup)
    if viewpoint.table.pace is Pace.POST:
        # That pace would bring an order of its own.
        scenario = scenario.but(pace="post", order=setup.options.order)
    return scenario, left_out


def _setup(viewpoint: Viewpoint) -> Battle:
    history, game = viewpoint.store.history, viewpoint.game
    setup = history.battle_after(game, history.end_of_setup(game))
    ships = {
        callsign: ship.but(people=(), joinable=ship.joinable or bool(ship.people), initiative=None)
        for callsign, ship in setup.ships.items()
    }
    return setup.but(ships=ships, calling=False, options=game.battle.options)
