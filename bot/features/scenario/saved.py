"""Saving, exporting and deleting a GM's scenarios."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.present.text import fit, safe
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.panels import PREPARE
from bot.ui.reply import Document, Reply
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import clipped_line
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold, match
from rules.engine.words import counted
from rules.importing.scenario_file import Written, written
from rules.registry import RULE_SETS
from storage.records import Pace, SavedScenario, Timing
from storage.store import Store

MAX_SCENARIOS = 50


def saved_by(context: Context) -> dict[str, str]:
    """The rule set of each scenario that the caller has saved on this server, by name."""
    return context.store.servers.scenarios(context.caller.place.guild, context.me.id)


def save_scenario(
    viewpoint: Viewpoint, name: str, opened: Callable[..., Any], *, replace: bool
) -> tuple[str, Battle, Written | None]:
    """Keep the battle as it stood before round 1, with its present settings and an open lobby.

    The name is the GM's own, and the battles that start from it keep this one's.
    With it comes the file of any scenario that it overwrites.
    """
    store, guild, me = viewpoint.store, viewpoint.game.place.guild, viewpoint.me.id
    name = clipped_line(name)
    if not fold(name):
        raise Malformed("Give the scenario a name.")
    saved = {fold(each): each for each in store.servers.scenarios(guild, me)}
    if fold(name) in saved and not replace:
        raise Illegal(f"You have a scenario called {name}. Choose another name, or replace:True.")
    if len(saved.keys() - {fold(name)}) >= MAX_SCENARIOS:
        raise Illegal(
            f"You can keep {MAX_SCENARIOS} scenarios on a server. Make room with /scenario delete."
        )
    setup = _setup(viewpoint)
    servers = store.servers.house(guild).get(setup.rules, {})
    its_own = dict(setup.options.house.items() - servers.items())
    setup = setup.but(options=setup.options.but(house=its_own))
    timing = Timing(**viewpoint.table.model_dump(include={*Timing.model_fields}))
    former = saved.get(fold(name))
    old = _saved_file(store, guild, me, former, opened) if former else None
    store.servers.save_scenario(guild, me, name, SavedScenario(setup, timing))
    return name, setup, old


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


@PREPARE.button("Export", "Gives you the set-up as a file")
@tap("prepare_export", Who.GM)
@slash(
    "scenario export",
    "This battle's set-up as a file to share, ships and secrets included",
    Who.GM_EVEN_AFTER,
)
def export_scenario(context: Context) -> Reply:
    file = export(context.viewpoint, context.opened)
    text = (
        f"**{safe(file.name)}** as it stood before round 1, secrets included. "
        "Any GM can start it with /scenario import."
    )
    return _with_file(text, file)


def _with_file(text: str, file: Written) -> Reply:
    lines = [text, *(f"- Left out: {safe(what)}" for what in file.left_out)]
    document = Document("scenario.toml", file.text.encode())
    return Reply(fit(lines, 1500, "…and more."), document=document)


def _saved(context: Context) -> Mapping[str, str]:
    return {name: f"{name} ({RULE_SETS[rules].title})" for name, rules in saved_by(context).items()}


@slash(
    "scenario delete",
    "Delete one of your saved scenarios",
    Who.ANYONE,
    Option("name", "One that you saved on this server", required=True, complete=_saved),
)
def delete(context: Context, name: str) -> Reply:
    """Unless it had no ships, it hands back the file that would restore it."""
    store, guild, me = context.store, context.caller.place.guild, context.me.id
    if not (saved := saved_by(context)):
        raise Illegal(
            "You have no saved scenario here.", gm_cure="Save one with /gm save-scenario."
        )
    typed, name = name, match(name, {name: name for name in saved}, "name", "scenario of yours")
    if fold(name) != fold(typed):
        raise Ambiguous(f"“{typed}” is not a whole name. Delete “{name}”?", "name", [(name, name)])
    file = _saved_file(store, guild, me, name, context.opened)
    store.servers.delete_scenario(guild, me, name)
    text = f"**{safe(name)}** is deleted."
    if not file:
        return Reply(text)
    return _with_file(f"{text} Give this file to /scenario import if you want it back.", file)


@slash(
    "gm save-scenario",
    "Keep this battle's set-up, to start it again",
    Who.GM_EVEN_AFTER,
    Option("name", "What to call it", required=True),
    Option("replace", "Overwrite your scenario of that name", OptionType.FLAG),
)
def save(context: Context, name: str, replace: bool = False) -> Reply:
    name, setup, old = save_scenario(context.viewpoint, name, context.opened, replace=replace)
    text = (
        f"Saved **{safe(name)}** as it stood before round 1, with "
        f"{counted(len(setup.ships), 'ship')}. Start it with /battle start."
    )
    return _with_file(f"{text} The file is the one that it replaces.", old) if old else Reply(text)
