"""Starting a battle, empty or from a scenario."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.features.lobby.board import new_board
from bot.referee.commit import Committed, commit
from bot.referee.lifecycle import USUAL_ORDER
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint, load_for_caller
from bot.ui import asking
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.options import ORDER, PACE
from bot.ui.reply import FormField, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.model import MAX_NAME, one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario.bundled import scenarios
from rules.engine.scenario.scenario import blank_battle
from rules.engine.state.battle import Battle, Order
from rules.engine.state.log import Cause
from rules.engine.state.names import fold, match
from rules.importing.scenario_file import LaidOut, added_to, set_up
from rules.registry import RULE_SETS, Rules
from storage.records import Game, Pace, SavedScenario, Seed, Table, Timing


def start(
    referee: Referee,
    caller: Caller,
    rules: Rules,
    *,
    name: str = "",
    pace: Pace | None = None,
    order: Order | None = None,
    scenario: str | Battle = "",
) -> Committed:
    store, guild = referee.store, caller.place.guild
    if store.games.rules_in(caller.place.channel):
        raise Illegal("This channel has a battle already. Use /battle end, or start in a thread.")
    if scenario and isinstance(scenario, str):
        scenario = match(scenario, scenario_names(referee, caller, rules), "scenario")
    me = store.people.enrol(caller.user)
    setup, written = SavedScenario(blank_battle(rules), Timing()), None
    if isinstance(scenario, Battle):
        setup = SavedScenario(scenario, Timing())
    elif store.servers.scenarios(guild, me.id).get(scenario) == rules.key:
        setup = store.servers.scenario(guild, me.id, scenario)
    elif scenario:
        written = scenarios(rules)[scenario]
    battle, timing = setup
    if written:
        pace, order = pace or _pace(written.pace), order or written.order
        written = written.but(order=None)
    if pace and pace is not timing.pace:
        timing, order = timing.but(pace=pace), order or USUAL_ORDER[pace]
    house = {**store.servers.house(guild).get(rules.key, {}), **battle.options.house}
    battle = battle.but(
        name=one_line(name)[:MAX_NAME] or (written.name if written else battle.name),
        options=battle.options.but(order=order or battle.options.order, house=house),
    )

    def change(play: RuledPlay) -> None:
        if written:
            written.lay_out(play)
        play.headline("A {rules} battle is set up", rules=rules.title)

    table = Table(gms=(me.id,), seeds=(Seed.fresh(),), **dict(timing))
    game = Game(0, caller.place, 0, battle, table)
    return commit(Viewpoint(referee, game, me, referee.clock(), caller), Cause.TABLE, change)


def _pace(named: str | None) -> Pace | None:
    return Pace(named) if named else None


def import_scenario(
    referee: Referee, caller: Caller, file: bytes | str, opened: Callable[..., Any]
) -> Committed:
    """Start a battle from a file, or add the file to one that has yet to begin.

    The file is read and laid out by `opened`, which runs a function in another process.
    """
    store = referee.store
    if not store.games.rules_in(caller.place.channel):
        new: LaidOut = opened(set_up, file, store.servers.house(caller.place.guild))
        rules, pace = RULE_SETS[new.battle.rules], _pace(new.pace)
        return start(referee, caller, rules, pace=pace, order=new.order, scenario=new.battle)
    viewpoint = load_for_caller(referee, caller)
    if viewpoint.battle.round:
        raise Illegal("The fight has begun. Use /battle end first, or import in a thread.")
    added: LaidOut = opened(added_to, file, viewpoint.battle)

    def change(play: RuledPlay) -> None:
        play.take_back_to(added.battle)
        play.headline("The GM sets up {name}", name=added.name)

    table = viewpoint.table.but(pace=_pace(added.pace) or viewpoint.table.pace)
    return commit(viewpoint, Cause.SETUP, change, table=table)


def scenario_names(referee: Referee, caller: Caller, rules: Rules) -> dict[str, str]:
    """The caller's saved scenarios, then the bundled ones that those do not hide."""
    me = referee.store.people.find(caller.user)
    saved = referee.store.servers.scenarios(caller.place.guild, me.id)
    names = {name: f"{name} (yours)" for name, key in saved.items() if key == rules.key}
    taken = set(map(fold, names))
    return names | {key: s.name for key, s in scenarios(rules).items() if fold(key) not in taken}


def _scenarios(context: Context) -> Mapping[str, str]:
    chosen = [r for key, r in RULE_SETS.items() if context.filled.get("rules") in (None, "", key)]
    referee, caller = context.referee, context.caller
    return {k: v for r in chosen for k, v in scenario_names(referee, caller, r).items()}


@slash(
    "battle start",
    "Start a battle in this channel, with you as its GM",
    Who.ANYONE,
    Option(
        "rules", "The rule set", required=True, choices={k: r.title for k, r in RULE_SETS.items()}
    ),
    Option("name", "What to call it"),
    PACE,
    ORDER,
    Option("scenario", "A ready-made set-up", complete=_scenarios, secret=True),
)
def start_named(
    context: Context, rules: str, pace: str = "", order: str = "", **named: str
) -> Reply:
    result = start(
        context.referee,
        context.caller,
        RULE_SETS[rules],
        pace=Pace(pace) if pace else None,
        order=Order(order) if order else None,
        **named,
    )
    return replace(new_board(result), notice=context.warning)


@slash(
    "scenario import",
    "Set up a battle from a scenario file, or from text that you paste",
    Who.GM_IF_ANY,
    Option("file", "As /scenario export writes it", OptionType.FILE, secret=True),
)
def import_(context: Context, file: bytes | str | None = None) -> Reply:
    if file is None:
        box = FormField("text", "The scenario's text", long=True)
        return asking.form(context, "Import a scenario", read_paste.id(), [box])
    return new_board(import_scenario(context.referee, context.caller, file, context.opened))


@tap("scenario_pasted", Who.GM_IF_ANY)
def read_paste(context: Context, *, answers: Mapping[str, str]) -> Reply:
    return import_(context, answers["text"])
