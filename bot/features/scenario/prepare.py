"""The Prepare panel: the whole scenario, which the GM changes by menus and small forms."""

from collections.abc import Iterable
from functools import partial

from bot.features.scenario import saved
from bot.features.scenario.tasks import ADDING, CHANGING
from bot.present import cards
from bot.present.alike import listed
from bot.present.text import MESSAGE, clip, fit, safe, small
from bot.referee.viewpoint import Viewpoint
from bot.ui import walk
from bot.ui.context import Context
from bot.ui.declare import tap
from bot.ui.links import Link
from bot.ui.panels import GM_SCREEN
from bot.ui.pictures import picture
from bot.ui.reply import Button, ButtonStyle, Reply
from bot.ui.telling import setting
from bot.ui.who import Who
from rules.engine.scenario.arrivals import placement_words
from rules.engine.scenario.dead_ends import lacks_its_action, lacks_its_piece
from rules.engine.state.battle import Battle
from rules.engine.state.pieces import SHOWING, Objective, Piece, Standing, Trigger
from rules.engine.state.ship import Ship, Tactic
from rules.engine.triggers.weather import typed_dcs, typed_terrain
from rules.engine.words import in_words

_LINE = 160


def panel(viewpoint: Viewpoint) -> Reply:
    battle, game, terrain = viewpoint.battle, viewpoint.game.id, viewpoint.battle.terrain
    centre = _centre(battle)
    about = partial(_about, viewpoint, centre)
    ships = [f"- {line}" for line in listed(battle.ships.values(), about)]
    triggers = map(_with_progress, battle.triggers)
    lines = [
        f"### Prepare: {safe(cards.battle_name(battle))}",
        *setting(battle),
        *([small(f"DC {safe(typed_dcs(terrain))}")] if terrain and terrain.dcs else []),
        *(
            f"**Hidden terrain** {safe(typed_terrain(each.terrain))}"
            for each in battle.hidden_terrain
        ),
        f"**Ships**, as seen from {centre}" if centre else "No ships yet. Start with **Add…**",
        *fit(ships, 1400, "Status has the rest.").splitlines(),
        *(_objectives(battle) or [small("No objectives: the last side flying wins.")]),
        *_unwinnable(battle),
        *_never_coming(battle),
        *_orphans(battle),
        *_actions(battle),
        *_section("Triggers", triggers),
    ]
    rows = [
        walk.menu("Add…", viewpoint.game, 0, ADDING),
        walk.menu("Change…", viewpoint.game, 1, CHANGING),
    ]
    finishing = [
        Button("Forecast", Link.FORECAST.id(game), ButtonStyle.MAIN),
        saved.export_scenario.button(game),
    ]
    buttons = [*(finishing if ships else []), Link.SCREEN.button(game)]
    return Reply(
        fit(lines, MESSAGE - walk.ROOM_FOR_NEWS, "Export has the rest."),
        [*rows, buttons],
        picture(viewpoint, centre.callsign) if centre else None,
        replace=True,
    )


def _centre(battle: Battle) -> Ship | None:
    """The players' ship, if there is one yet."""
    return min(
        battle.ships.values(),
        key=lambda s: (not s.in_space, not (s.people or s.joinable), s.is_object, s.hidden),
        default=None,
    )


def mission(viewpoint: Viewpoint) -> Reply:
    """What a player may know of the scenario."""
    seen = viewpoint.seen
    lines = [
        f"### {safe(cards.battle_name(seen))}",
        *setting(seen),
        *(_objectives(seen) or ["The last side flying wins."]),
        *_actions(seen),
    ]
    return Reply(fit(lines, MESSAGE, "…and more."))


def _objectives(seen: Battle) -> list[str]:
    def line(piece: Objective) -> str:
        task = f" ({piece.task})" if piece.name and piece.ships else ""
        return seen.progress_of(piece) + task + _secrecy(piece)

    return _section("Objectives", map(line, seen.objectives))


def _unwinnable(battle: Battle) -> list[str]:
    """An objective may be written before its action, which is then easily forgotten."""
    return [
        f"⚠ {safe(each.side.capitalize())} has no action called {safe(each.name)}, so nothing "
        "counts toward that objective. Add one."
        for each in battle.objectives
        if each.state is Standing.OPEN and lacks_its_action(battle, each)
    ]


def _never_coming(battle: Battle) -> list[str]:
    """An objective may count a reserve, and so stay open with no enemy in sight."""
    bringing = (t for t in battle.triggers if t.then in SHOWING and not t.fired)
    cued = {callsign for trigger in bringing for callsign in trigger.ships}
    waiting = [
        key for key, s in battle.ships.items() if s.reserve and s.lurking and key not in cued
    ]
    if not waiting:
        return []
    return [f"⚠ No trigger brings in {clip(in_words(waiting), _LINE)}. Add one, or use /gm reveal."]


def _orphans(battle: Battle) -> list[str]:
    reasons = (lacks_its_piece(battle, each) for each in battle.triggers if not each.spent)
    return [f"⚠ A trigger waits in vain. {safe(why)}" for why in dict.fromkeys(reasons) if why]


def _with_progress(trigger: Trigger) -> str:
    if trigger.spent:
        return f"✓ {trigger}"
    return f"({trigger.fired} so far) {trigger}" if trigger.fired else str(trigger)


def _actions(seen: Battle) -> list[str]:
    return _section("Actions", (f"{special}{_secrecy(special)}" for special in seen.specials))


def _secrecy(piece: Piece) -> str:
    locked = isinstance(piece, Objective) and piece.locked
    return " · locked" if locked else " · hidden" * piece.hidden


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    items = [f"- {safe(clip(line, _LINE))}" for line in lines]
    return [f"**{heading}**", *items] if items else []


def _about(viewpoint: Viewpoint, centre: Ship | None, ship: Ship) -> str:
    """Its placement is given until the players have a ship, from which it has a position."""
    battle = viewpoint.battle
    awaited = not any(other.side in battle.player_sides for other in battle.ships.values())
    placed = placement_words(viewpoint.rules, ship.placement) if awaited else {}
    facts = (
        ship.side,
        "object" * ship.is_object,
        "players" * bool(ship.joinable or ship.people),
        ("reserve" if ship.reserve else "hidden") * ship.hidden,
        *(f"{what} {value}" for what, value in placed.items()),
        cards.bearing(battle, centre, ship) if centre and not (placed or ship.carrier) else "",
        ship.carrier and f"docked aboard {ship.carrier}",
        ship.status * (not ship.active),
        ship.tactic * (ship.tactic is not Tactic.ATTACK),
        ship.target and f"goes for {ship.target}",
        f"flees at {ship.morale.flee}% hull" * bool(ship.morale.flee),
        f"surrenders at {ship.morale.surrender}% hull" * bool(ship.morale.surrender),
    )
    return f"· {safe(', '.join(filter(None, facts)))}"


@GM_SCREEN.button("Prepare", "Adds ships, objectives, triggers and the rest of a scenario")
@tap(Link.PREPARE, Who.GM)
def open_panel(context: Context) -> Reply:
    return panel(context.viewpoint)
