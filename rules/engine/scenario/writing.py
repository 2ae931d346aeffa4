"""The GM writing pieces into a battle. A command and a scenario file give the same entries."""

import re

from rules.engine.actions.payoffs import EFFECT_FORMS, read_effect
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import clipped_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import arrivals, dead_ends, triggers
from rules.engine.scenario.entries import (
    MAX_ACTION_NAME,
    MAX_BRIEFING,
    ActionEntry,
    ObjectEntry,
    ObjectiveEntry,
    TerrainEntry,
    TriggerEntry,
)
from rules.engine.state.battle import Battle, P
from rules.engine.state.crew import NPC
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.names import find_ship, find_ships, fold, match
from rules.engine.state.pieces import Goal, HiddenTerrain, Objective, Piece, Special, Trigger
from rules.engine.state.ship import NEUTRAL, Ship
from rules.engine.state.sides import NEW, as_typed, is_slip, pieces_side
from rules.engine.state.terrain import Terrain
from rules.engine.triggers.deeds import reveal_terrain
from rules.engine.triggers.weather import read_dcs
from rules.engine.words import spaced

MAX_OF_A_KIND = 12
_WORD_AND_DICE = re.compile(r"(?P<word>\S+) \d*d\d[\d +-]*(?:hull|points)?\W*", re.I)


def add_objective(play: RuledPlay, entry: ObjectiveEntry) -> None:
    _write(play, read_objective(play, entry))


def read_objective(play: RuledPlay, entry: ObjectiveEntry) -> Objective:
    side, kind = pieces_side(entry.side, play.battle), entry.kind
    if side == NEUTRAL:
        raise Illegal("Neutral ships neither win nor lose. Give the objective to another side.")
    if kind in (Goal.SURVIVE, Goal.CHECKS):
        if not entry.amount:
            what = "rounds" if kind is Goal.SURVIVE else "successes"
            raise Malformed(f"A {kind} objective needs an amount: how many {what}.")
        if entry.ship:
            raise Malformed(f"A {kind} objective is a whole side's. Leave out the ship.")
        ships = []
    elif entry.ship:
        ships = find_ships(play.battle, entry.ship)
    else:
        raise Malformed(f"Name the ship or object to {kind}, such as T1, T2-T4 or a side.")
    who = find_ships(play.battle, entry.who, "who") if entry.who else []
    if who and (kind is not Goal.REACH or len(ships) > 1):
        raise Malformed("“who” is for an escort: kind reach, with one place as the ship.")
    if ships and entry.amount > (most := len(who or ships)):
        raise Malformed(f"The amount is how many of those ships are enough, so {most} at most.")
    if entry.by_round and kind in (Goal.PROTECT, Goal.SURVIVE):
        raise Malformed(f"A {kind} objective cannot be met early, so it takes no deadline.")
    if kind is Goal.ESCAPE and any(ship.is_object for ship in ships):
        raise Illegal("An object cannot escape. Name a ship.")
    name = entry.name
    if kind is Goal.CHECKS:
        name = _action_meant(play.battle, name) if name else _only_action(play.battle)
    objective = Objective(
        kind=kind,
        side=side,
        name=name,
        ships=_callsigns(ships),
        who=_callsigns(who),
        amount=entry.amount,
        by_round=entry.by_round,
        hidden=entry.hidden or entry.locked,
        locked=entry.locked,
    )
    return _unless(dead_ends.of_objective(play.rules, play.battle, objective), objective)


def _action_meant(battle: Battle, typed: str) -> str:
    """The action may be written later, but a name that is nearly that of one is a slip."""
    names = [special.name for special in battle.specials]
    if fold(typed) in map(fold, names):
        return typed
    if typed.startswith(NEW):
        return _action_name(typed.removeprefix(NEW))
    if alike := [name for name in names if is_slip(typed, name)]:
        raise Ambiguous(
            f"No action is called “{typed}”. Did you mean {alike[0]}? "
            f"For one that you will add later, write {NEW}{typed}",
            "name",
            [*((name, name) for name in alike), (NEW + typed, f"A new action, {typed}")],
        )
    return _action_name(typed)


def _only_action(battle: Battle) -> str:
    shown = [special for special in battle.specials if not special.hidden]
    if len(shown) != 1:
        raise Malformed("A checks objective needs a name. Give the action that must succeed.")
    return shown[0].name


def _action_name(typed: str) -> str:
    """A menu's value has bars between its arguments, so a name cannot have one."""
    if not fold(typed) or "|" in typed or len(fold(typed)) > MAX_ACTION_NAME:
        raise Malformed(f"An action's name has 1 to {MAX_ACTION_NAME} characters, and no “|”.")
    return typed


def add_object(play: RuledPlay, entry: ObjectEntry) -> Ship:
    if not entry.name:
        raise Malformed("Give the object a name, such as Probe.")
    design = play.rules.object_design(entry.name, entry.hull, entry.defense)
    arrival = arrivals.Arrival(**entry.model_dump(exclude={"hull", "defense"}))
    return arrivals.add(play, design, arrival, is_object=True)[0]


def add_trigger(play: RuledPlay, entry: TriggerEntry) -> None:
    _write(play, read_trigger(play, entry))


def read_trigger(play: RuledPlay, entry: TriggerEntry) -> Trigger:
    """It hides or locks what it is to bring out."""
    trigger = triggers.prepare(play, entry)
    return _unless(dead_ends.of_trigger(play.battle, trigger), trigger)


def add_action(play: RuledPlay, entry: ActionEntry, person: int = NPC) -> None:
    _write(play, read_action(play, entry).but(person=person))


def read_action(play: RuledPlay, entry: ActionEntry) -> Special:
    rules, battle = play.rules, play.battle
    if any(special.is_called(entry.name) for special in battle.specials):
        raise Illegal(f"There is an action called {entry.name}. Remove it, or use another name.")
    check_action(entry)
    special = Special(
        name=entry.name,
        skill=match(entry.skill, rules.check_skills, "skill"),
        dc=entry.dc,
        seat=entry.seat and match(entry.seat, {key: spaced(key) for key in rules.seats}, "seat"),
        effect=entry.effect,
        times=entry.times,
        side=pieces_side(entry.side, battle),
        ships=_callsigns(find_ships(battle, entry.ship) if entry.ship else []),
        near=entry.near and find_ship(battle, entry.near, "near").callsign,
        hidden=entry.hidden,
    )
    return _unless(dead_ends.of_action(rules, battle, special), special)


def allow_action(play: RuledPlay, entry: ActionEntry, person: int) -> None:
    """A character's own. Where two have the same, the second's is told by its seat."""
    battle = play.battle
    ship, member = next((s, m) for s in battle.ships.values() if (m := s.aboard(person)))
    longer = f"{entry.name[: MAX_ACTION_NAME // 2]} ({ship} {spaced(member.seat)})"
    names = entry.name, longer[:MAX_ACTION_NAME]
    if any(each.person == person and each.name in names for each in battle.specials):
        raise Illegal(f"{entry.name} is allowed already. To change it, use /scenario edit.")
    name = names[any(special.is_called(entry.name) for special in battle.specials)]
    add_action(play, entry.but(name=name, side=as_typed(ship.side), ship=ship.callsign), person)


def check_action(entry: ActionEntry) -> None:
    """What holds in any battle."""
    _action_name(entry.name)
    typed = entry.effect
    # Words are narrated, so a slip in "damage 2d6" would do nothing and never be noticed.
    meant = _WORD_AND_DICE.fullmatch(read_effect(typed).words)
    if meant and any(is_slip(meant["word"], word) for word in ("damage", "repair")):
        raise Malformed(f"I cannot read the effect “{typed}”. Write it as {EFFECT_FORMS}.")


def _terrain(battle: Battle, entry: TerrainEntry) -> Terrain:
    return read_dcs(Terrain(kind=entry.kind, severity=entry.severity), entry.dc, battle)


def set_terrain(play: RuledPlay, entry: TerrainEntry | None) -> None:
    terrain = _terrain(play.battle, entry) if entry else None
    play.update(terrain=terrain)
    template = "The terrain is now {terrain}" if terrain else "The battle is in open space"
    play.headline(template, kind=Fact.OVERRIDE, terrain=terrain)


def hide_terrain(play: RuledPlay, entry: TerrainEntry | None) -> None:
    if not entry:
        raise Malformed("Only asteroids, a nebula or a storm can be hidden. See /scenario remove.")
    play.update(hidden_terrain=())
    _write(play, HiddenTerrain(terrain=_terrain(play.battle, entry)))


def set_briefing(play: RuledPlay, text: str) -> None:
    play.update(briefing=clipped_line(text, MAX_BRIEFING))
    template = "Briefing: {text}" if play.battle.briefing else "The briefing is withdrawn"
    play.headline(template, kind=Fact.OVERRIDE, text=play.battle.briefing)


def remove(play: RuledPlay, piece: Piece) -> None:
    announce(play, "The GM removes {noun}: {piece}", piece)
    play.battle = play.battle.without_piece(piece)


def reveal(play: RuledPlay, piece: Piece) -> None:
    if isinstance(piece, HiddenTerrain):
        reveal_terrain(play)
    elif isinstance(piece, Objective | Special) and piece.hidden:
        play.battle = play.battle.with_piece(piece := piece.with_lock(locked=False))
        announce(play, "The GM reveals {noun}: {piece}", piece)
    else:
        raise Illegal("Only a hidden objective, action or terrain can be revealed.")


def _unless(dead_end: str | None, piece: P) -> P:
    if dead_end:
        raise Illegal(dead_end)
    return piece


def _write(play: RuledPlay, piece: Piece) -> None:
    battle = play.battle
    if sum(type(other) is type(piece) for other in battle.pieces) >= MAX_OF_A_KIND:
        raise Illegal(f"A battle holds {MAX_OF_A_KIND} of those. Use /scenario remove first.")
    play.battle = battle.but(written=battle.written + 1).with_piece(
        piece.but(id=battle.written + 1)
    )
    announce(play, "The GM adds {noun}: {piece}", piece)


def announce(play: RuledPlay, template: str, piece: Piece, *, secret: bool = False) -> None:
    known = None if secret else play.battle.in_public(piece)
    with play.scene(kind=Fact.OVERRIDE, audience=None if known else GM_ONLY):
        play.headline(template, noun=_noun(piece), piece=known or piece)


def _noun(piece: Piece) -> str:
    if isinstance(piece, Objective):
        return f"an objective for {piece.side}"
    return {Special: "an action", Trigger: "a trigger"}.get(type(piece), "hidden terrain")


def _callsigns(ships: list[Ship]) -> tuple[str, ...]:
    return tuple(ship.callsign for ship in ships)
