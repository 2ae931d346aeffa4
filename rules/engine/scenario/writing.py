"""The GM writing pieces into a battle. A command and a scenario file give the same entries."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from rules.engine.actions.specials import EFFECT_FORMS, read_effect
from rules.engine.errors import Ambiguous, Illegal, Malformed
from rules.engine.model import Frozen, Name, clipped_line, one_line
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import arrivals, dead_ends
from rules.engine.scenario.sides import NEW, is_slip, pieces_side
from rules.engine.state.battle import PLAYERS_SIDE, Battle
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.names import find_ship, find_ships, fold, match, whole_number
from rules.engine.state.pieces import (
    Consequence,
    Cue,
    Goal,
    HiddenTerrain,
    Objective,
    Piece,
    Special,
    Trigger,
)
from rules.engine.state.ship import NEUTRAL, Ship
from rules.engine.state.terrain import Terrain
from rules.engine.turns.script import reveal_terrain
from rules.engine.words import spaced

MAX_OF_A_KIND = 12
MAX_TEXT = 300
MAX_BRIEFING = 450
MAX_ACTION_NAME = 40
MAX_AMOUNT = 99
MAX_HULL = 99_999

Text = Annotated[
    str,
    StringConstraints(max_length=MAX_TEXT),
    AfterValidator(lambda text: clipped_line(text, MAX_TEXT)),
]
Briefing = Annotated[
    str,
    StringConstraints(max_length=MAX_BRIEFING),
    AfterValidator(lambda text: clipped_line(text, MAX_BRIEFING)),
]

_WHEN = re.compile(
    r"round (?P<round>\d{1,9})|(?P<ship>.+?) (?:hull (?P<hull>\d{1,9}) ?%?|(?:is )?out)", re.I
)
_WORD_AND_DICE = re.compile(r"(?P<word>\S+) \d*d\d[\d +-]*(?:hull|points)?\W*", re.I)


class TypedEntry(Frozen):
    model_config = arrivals.AS_TYPED


class ObjectiveEntry(TypedEntry):
    kind: Goal
    ship: str = ""
    amount: int = Field(default=0, ge=0, le=MAX_AMOUNT)
    side: str = PLAYERS_SIDE
    name: Name = ""
    hidden: bool = False


class ObjectEntry(TypedEntry):
    name: Name
    callsign: str = ""
    side: str = NEUTRAL
    range: str = ""
    arc: str = ""
    hull: int = Field(default=50, ge=1, le=MAX_HULL)
    defense: int | None = Field(default=None, ge=0, le=MAX_AMOUNT)
    hidden: bool = False


class TriggerEntry(TypedEntry):
    when: str
    then: Consequence
    ship: str = ""
    text: Text = ""


class ActionEntry(TypedEntry):
    name: Annotated[Name, StringConstraints(max_length=MAX_ACTION_NAME)]
    skill: str
    dc: int = Field(ge=1, le=MAX_AMOUNT)
    seat: str = ""
    effect: Text = ""
    side: str = PLAYERS_SIDE
    ship: str = ""
    near: str = ""
    hidden: bool = False


def add_objective(play: RuledPlay, entry: ObjectiveEntry) -> None:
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
    if ships and entry.amount > len(ships):
        raise Malformed(
            f"The amount is how many of those ships are enough, so {len(ships)} at most."
        )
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
        amount=entry.amount,
        hidden=entry.hidden,
    )
    _write(play, objective, dead_ends.of_objective(play.rules, play.battle, objective))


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
    battle, then = play.battle, entry.then
    cue, watched, amount = _read_when(battle, entry.when)
    if then is Consequence.NARRATE:
        if not entry.text:
            raise Malformed("Give the text to narrate.")
        ships = []
    elif entry.ship:
        ships = find_ships(battle, entry.ship)
    elif then is Consequence.REVEAL and battle.hidden_terrain:
        ships = []
    elif watched and cue is Cue.HULL and then in (Consequence.FLEE, Consequence.SURRENDER):
        ships = [battle.ships[watched]]
    else:
        raise Malformed("Name the ship that this happens to, such as T1, T2-T4 or a side.")
    if then in (Consequence.REVEAL, Consequence.ARRIVE):
        ships = _out_of_sight(play, ships, then)
    elif crewed := [ship for ship in ships if ship.people]:
        raise Illegal(f"{crewed[0]} has players aboard, who decide that for themselves.")
    trigger = Trigger(
        cue=cue, watched=watched, amount=amount, then=then, ships=_callsigns(ships), text=entry.text
    )
    _write(play, trigger, dead_ends.of_trigger(play.battle, trigger))


def _out_of_sight(play: RuledPlay, ships: list[Ship], then: Consequence) -> list[Ship]:
    """Those that are hidden. If none is, they are all hidden now."""
    if crewed := [ship for ship in ships if ship.people and not ship.hidden]:
        raise Illegal(f"{crewed[0]} has players aboard, so it is in the fight already.")
    reserve = then is Consequence.ARRIVE
    chosen = [ship for ship in ships if ship.hidden] or ships
    return [play.change(ship, hidden=True, reserve=ship.reserve or reserve) for ship in chosen]


def _read_when(battle: Battle, typed: str) -> tuple[Cue, str, int]:
    if not (when := _WHEN.fullmatch(one_line(typed))):
        raise Malformed(f"I cannot tell when “{typed}” is. Write round 3, T1 hull 50 or T1 out.")
    if when["round"]:
        return Cue.ROUND, "", whole_number(when["round"], "The round", 1, MAX_AMOUNT)
    watched = find_ship(battle, when["ship"], "when").callsign
    if when["hull"]:
        return Cue.HULL, watched, whole_number(when["hull"], "The percentage of hull", 1, 99)
    return Cue.OUT, watched, 0


def add_action(play: RuledPlay, entry: ActionEntry) -> None:
    rules, battle = play.rules, play.battle
    if any(fold(special.name) == fold(entry.name) for special in battle.specials):
        raise Illegal(f"There is an action called {entry.name}. Remove it, or use another name.")
    _check_effect(entry.effect)
    special = Special(
        name=_action_name(entry.name),
        skill=match(entry.skill, rules.check_skills, "skill"),
        dc=entry.dc,
        seat=entry.seat and match(entry.seat, {key: spaced(key) for key in rules.seats}, "seat"),
        effect=entry.effect,
        side=pieces_side(entry.side, battle),
        ships=_callsigns(find_ships(battle, entry.ship) if entry.ship else []),
        near=entry.near and find_ship(battle, entry.near, "near").callsign,
        hidden=entry.hidden,
    )
    _write(play, special, dead_ends.of_action(rules, battle, special))


def _check_effect(typed: str) -> None:
    """Words are narrated, so a slip in "damage 2d6" would do nothing and never be noticed."""
    meant = _WORD_AND_DICE.fullmatch(read_effect(typed).words)
    if meant and any(is_slip(meant["word"], word) for word in ("damage", "repair")):
        raise Malformed(f"I cannot read the effect “{typed}”. Write it as {EFFECT_FORMS}.")


def set_terrain(play: RuledPlay, terrain: Terrain | None) -> None:
    play.update(terrain=terrain)
    template = "The terrain is now {terrain}" if terrain else "The battle is in open space"
    play.headline(template, kind=Fact.OVERRIDE, terrain=terrain)


def hide_terrain(play: RuledPlay, terrain: Terrain | None) -> None:
    if not terrain:
        raise Malformed("Only asteroids, a nebula or a storm can be hidden. See /scenario remove.")
    play.update(hidden_terrain=())
    _write(play, HiddenTerrain(terrain=terrain))


def set_briefing(play: RuledPlay, text: str) -> None:
    play.update(briefing=clipped_line(text, MAX_BRIEFING))
    template = "Briefing: {text}" if play.battle.briefing else "The briefing is withdrawn"
    play.headline(template, kind=Fact.OVERRIDE, text=play.battle.briefing)


def remove(play: RuledPlay, piece: Piece) -> None:
    _announce(play, "The GM removes {noun}: {piece}", piece)
    play.battle = play.battle.without_piece(piece)


def reveal(play: RuledPlay, piece: Piece) -> None:
    if isinstance(piece, Trigger) or not piece.hidden:
        raise Illegal("Only a hidden objective, action or terrain can be revealed.")
    if isinstance(piece, HiddenTerrain):
        reveal_terrain(play)
    else:
        play.battle = play.battle.with_piece(piece := piece.but(hidden=False))
        _announce(play, "The GM reveals {noun}: {piece}", piece)


def _write(play: RuledPlay, piece: Piece, dead_end: str | None = None) -> None:
    battle = play.battle
    if dead_end:
        raise Illegal(dead_end)
    if sum(type(other) is type(piece) for other in battle.pieces) >= MAX_OF_A_KIND:
        raise Illegal(f"A battle holds {MAX_OF_A_KIND} of those. Use /scenario remove first.")
    play.battle = battle.but(written=battle.written + 1).with_piece(
        piece.but(id=battle.written + 1)
    )
    _announce(play, "The GM adds {noun}: {piece}", piece)


def _announce(play: RuledPlay, template: str, piece: Piece) -> None:
    known = play.battle.in_public(piece)
    with play.scene(kind=Fact.OVERRIDE, audience=None if known else GM_ONLY):
        play.headline(template, noun=_noun(piece), piece=known or piece)


def _noun(piece: Piece) -> str:
    if isinstance(piece, Objective):
        return f"an objective for {piece.side}"
    return {Special: "an action", Trigger: "a trigger"}.get(type(piece), "hidden terrain")


def _callsigns(ships: list[Ship]) -> tuple[str, ...]:
    return tuple(ship.callsign for ship in ships)
