"""A battle's set-up as the scenario that would lay it out again."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from rules.engine.dice.roller import Roller
from rules.engine.errors import Refusal
from rules.engine.model import MAX_NAME
from rules.engine.ruleset import RuleSet
from rules.engine.scenario import arrivals, entries, overrides, triggers, writing
from rules.engine.scenario.editing import entry_of, typed_side
from rules.engine.scenario.scenario import (
    OPTIONS,
    EffectEntry,
    Placing,
    Scenario,
    Setting,
    ShipsEntry,
    as_placed,
    blank_battle,
)
from rules.engine.state.battle import Battle
from rules.engine.state.design import Design
from rules.engine.state.effects import GM_GIVEN
from rules.engine.state.names import fold
from rules.engine.state.pieces import LOCKING, MAX_AMOUNT, SHOWING, Consequence, Trigger
from rules.engine.state.ship import Morale, Ship
from rules.engine.state.terrain import Terrain
from rules.engine.triggers.deeds import to_lock
from rules.engine.triggers.weather import typed_dcs
from rules.engine.turns.step import Change, step

_Rules = RuleSet[Any, Any]

_NOT_COMPARED = frozenset(
    {
        "id",
        "squad",
        "art",
        "people",
        "initiative",
        "moves_made",
        "last_turn",
        "reserve",
        "hull_cut",
        "damage_spared",
    }
)
_SHARED_BY_A_SQUAD = {"ship", "side", "hidden", "reserve", "joinable", "target", "range", "arc"}
_LONGEST_KEY = 24
"""It heads the table of each of the ship's weapons."""


def described(rules: _Rules, battle: Battle) -> tuple[Scenario, list[str]]:
    """The scenario, and what a file cannot hold of the battle."""
    # A file's objects enter after its ships.
    in_file_order = sorted(battle.ships.items(), key=lambda item: item[1].is_object)
    battle = battle.but(ships=dict(in_file_order))
    keys = _design_keys(rules, battle)
    ships = [ship for ship in battle.ships.values() if not ship.is_object]
    added = [_ships_entry(rules, battle, ship, keys[ship.callsign]) for ship in ships]
    scenario = Scenario(
        rules=rules.key,
        name=battle.name[:MAX_NAME] or "Scenario",
        briefing=battle.briefing[: entries.MAX_BRIEFING],
        **_unusual_options(rules, battle),
        house=battle.options.house,
        terrain=_terrain_entry(battle.terrain),
        hidden_terrain=next(
            (_terrain_entry(piece.terrain) for piece in battle.hidden_terrain), None
        ),
        add=tuple(_in_squads(ships, added)),
        object=tuple(_object_entry(rules, battle, s) for s in battle.ships.values() if s.is_object),
        effect=tuple(_effects(battle)),
        ships={
            keys[ship.callsign]: ship.design.model_dump(
                mode="json", exclude_none=True, exclude_defaults=True, exclude={"rules"}
            )
            for ship in ships
            if keys[ship.callsign] not in rules.fleet()
        },
    )
    settings, copy = _settings(rules, battle, scenario.battle(rules))
    if settings:
        # One may have undone another, as a chase does its ships' speeds.
        more, copy = _settings(rules, battle, copy)
        settings += more
    placed = _after(rules, copy, lambda play: play.update(positions=battle.positions))
    scenario, whole, pieces_left_out = _with_pieces(rules, scenario, battle, placed)
    scenario = scenario.but(set=settings, place=tuple(_placings(rules, whole, copy)))
    return scenario, [*pieces_left_out, *_differences(battle, placed)]


def _after(rules: _Rules, battle: Battle, change: Change) -> Battle:
    changed: Battle = step(rules, battle, change, Roller(), worded=False).battle
    return changed


def _unusual_options(rules: _Rules, battle: Battle) -> dict[str, Any]:
    usual = blank_battle(rules).options
    chosen = {name: getattr(battle.options, name) for name in OPTIONS}
    return {name: value for name, value in chosen.items() if value != getattr(usual, name)}


def _terrain_entry(terrain: Terrain | None) -> entries.TerrainEntry | None:
    if not terrain:
        return None
    return entries.TerrainEntry(kind=terrain.kind, severity=terrain.severity, dc=typed_dcs(terrain))


def _design_keys(rules: _Rules, battle: Battle) -> dict[str, str]:
    """By callsign: a bundled ship's own key, or a new one."""
    designs: dict[str, Design] = dict(rules.fleet())
    keys = {}
    for ship in battle.ships.values():
        key = next((key for key, design in designs.items() if design == ship.design), "")
        if not key:
            key = "-".join(re.findall(r"\w+", fold(ship.design.name)))[:_LONGEST_KEY] or "ship"
            while key in designs:
                key = f"{key}-{ship.callsign.lower()}"
            designs[key] = ship.design
        keys[ship.callsign] = key
    return keys


def _ships_entry(rules: _Rules, battle: Battle, ship: Ship, key: str) -> ShipsEntry:
    reserve = ship.reserve and ship.hidden
    return ShipsEntry(
        ship=key,
        callsign=ship.callsign,
        name="" if ship.name == ship.design.name else ship.name,
        side=typed_side(battle, ship.side),
        hidden=ship.hidden and not reserve,
        reserve=reserve,
        joinable=ship.joinable,
        tactic=ship.tactic,
        morale="" if ship.morale == Morale() else str(ship.morale),
        target=ship.target,
        pilot=ship.pilot_name,
        **arrivals.placement_words(rules, ship.placement),
    )


def _in_squads(ships: list[Ship], entries: list[ShipsEntry]) -> Iterator[ShipsEntry]:
    """One entry stands for a squad, or for ships in the lobby, that are numbered in a run.

    Where its ships differ from the first, later tables say so.
    """

    def likeness(pair: tuple[Ship, ShipsEntry]) -> object:
        ship, entry = pair
        if ship.squad:
            return ship.squad, entry.model_dump(include=_SHARED_BY_A_SQUAD)
        return entry.but(callsign="") if ship.joinable else ship.callsign

    for _, run in groupby(zip(ships, entries, strict=True), likeness):
        members, alike = zip(*run, strict=True)
        callsigns, squad = [entry.callsign for entry in alike], members[0].squad
        in_a_run = arrivals.numbered_from(callsigns[0], len(alike)) == callsigns
        whole = [ship.callsign for ship in ships if squad and ship.squad == squad]
        if len(whole) > 1 and not (in_a_run and callsigns == whole):
            alike = tuple(entry.but(squad=whole[0]) for entry in alike)
        yield from [alike[0].but(count=len(alike))] if in_a_run else alike


def _object_entry(rules: _Rules, battle: Battle, ship: Ship) -> entries.ObjectEntry:
    name, hull = ship.design.name, min(ship.max_hull, entries.MAX_HULL)
    defenses = (None, *range(MAX_AMOUNT + 1))
    return entries.ObjectEntry(
        name=name,
        callsign=ship.callsign,
        side=typed_side(battle, ship.side),
        hull=hull,
        defense=next(
            (d for d in defenses if rules.object_design(name, hull, d) == ship.design), None
        ),
        hidden=ship.hidden,
        **arrivals.placement_words(rules, ship.placement),
    )


def _placings(rules: _Rules, battle: Battle, copy: Battle) -> Iterator[Placing]:
    later = dict(battle.ships)
    for callsign, ship in battle.ships.items():
        del later[callsign]
        wanted, made = (each.positions.around(callsign) for each in (battle, copy))
        for key, other in later.items():
            if (at := wanted[key]) != made[key] and rules.has_position(
                *as_placed(battle, ship, other)
            ):
                yield Placing(
                    ship=callsign,
                    other=key,
                    range=str(rules.range_value(at.range)),
                    arc=rules.arcs[at.arc],
                    other_arc=rules.arcs[at.other_arc],
                )


def _effects(battle: Battle) -> Iterator[EffectEntry]:
    for ship in battle.ships.values():
        for effect in ship.under(GM_GIVEN):
            yield EffectEntry(
                ship=ship.callsign,
                name=effect.label,
                value=effect.value,
                to=effect.applies_to[0],
                rounds=effect.turns,
            )


def _settings(rules: _Rules, battle: Battle, copy: Battle) -> tuple[tuple[Setting, ...], Battle]:
    """Those that bring the copy nearest to the battle, and the copy once they are made."""
    settings, stats = [], overrides.stats(rules)
    for callsign, ship in battle.ships.items():
        for name, stat in stats.items():
            if stat.typed and (value := stat.typed(battle, ship)) != stat.typed(
                copy, copy.ships[callsign]
            ):
                setting = Setting(ship=callsign, stat=name, value=value)
                try:
                    changed = _after(rules, copy, partial(setting.make, ship=copy.ships[callsign]))
                except Refusal:
                    continue  # It is then listed as left out.
                if changed != copy:
                    settings.append(setting)
                    copy = changed
    return tuple(settings), copy


def _differences(battle: Battle, copy: Battle) -> Iterator[str]:
    for callsign, ship in battle.ships.items():
        for field, value in ship:
            if field not in _NOT_COMPARED and value != getattr(copy.ships[callsign], field):
                yield f"{ship}'s {type(ship).model_fields[field].title or fold(field)}"
    for field, value in battle:
        if field not in Battle.model_fields and value != getattr(copy, field):
            yield f"the battle's {fold(field)}"


def _with_pieces(
    rules: _Rules, scenario: Scenario, battle: Battle, copy: Battle
) -> tuple[Scenario, Battle, list[str]]:
    """Each is tried on the copy, since later changes may have left it nothing to do."""
    waiting = filter(None, (_left_to_do(battle, trigger) for trigger in battle.triggers))
    # What is open would be locked by a trigger to unlock it, unless the one to lock it is there.
    in_order = sorted(waiting, key=lambda trigger: not _locks_what_is_open(battle, trigger))
    tables: tuple[tuple[str, Any, Any], ...] = (
        ("action", writing.add_action, battle.specials),
        ("objective", writing.add_objective, battle.objectives),
        ("trigger", writing.add_trigger, in_order),
    )
    done = (trigger for trigger in battle.triggers if not _left_to_do(battle, trigger))
    left_out = list(map(_nothing_left, done))
    for table, add, pieces in tables:
        for piece in pieces:
            if table == "trigger" and _is_orphaned(battle, copy, piece):
                left_out.append(_nothing_left(piece))
                continue
            entry = entry_of(piece, battle.but(specials=copy.specials))
            try:
                copy = _after(rules, copy, partial(add, entry=entry))
            except Refusal as refusal:
                left_out.append(f"the {table} “{piece}”. {refusal}")
            else:
                scenario = scenario.but(**{table: (*getattr(scenario, table), entry)})
    return scenario, copy, left_out


def _is_orphaned(battle: Battle, copy: Battle, trigger: Trigger) -> bool:
    """It rests on a piece that the file lacks, and would be read as meaning something else."""
    names = filter(None, (trigger.named, trigger.what * (trigger.then in LOCKING)))
    if not all(map(copy.called, names)):
        return True
    return not _left_to_do(battle.but(triggers=copy.triggers), trigger)


def _nothing_left(trigger: Trigger) -> str:
    return f"the trigger “{trigger}”. It has nothing left to bring out."


def _locks_what_is_open(battle: Battle, trigger: Trigger) -> bool:
    locking = trigger.then is Consequence.LOCK
    return locking and not all(piece.hidden for piece in to_lock(battle, trigger))


def _left_to_do(battle: Battle, trigger: Trigger) -> Trigger | None:
    """What a trigger was to show may have been shown already."""
    if trigger.then is Consequence.UNLOCK and not triggers.will_be_locked(battle, trigger.what):
        named = to_lock(battle, trigger)
        return trigger if all(p == p.with_lock(locked=True) for p in named) else None
    if trigger.then not in SHOWING:
        return trigger
    if not trigger.ships:
        return trigger if battle.hidden_terrain else None
    hidden = tuple(callsign for callsign in trigger.ships if battle.ships[callsign].hidden)
    return trigger.but(ships=hidden) if hidden else None
