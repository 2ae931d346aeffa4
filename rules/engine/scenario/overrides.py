"""The GM's word: changes that no rule stands in the way of."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.engine.actions import hangars
from rules.engine.actions.play import Play
from rules.engine.actions.recorder import Exact
from rules.engine.actions.stats import AMMUNITION, Stat, ship_field
from rules.engine.errors import Illegal, Malformed
from rules.engine.model import clipped_line, one_line
from rules.engine.moves import blows
from rules.engine.moves.perform import finish
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.scenario import writing
from rules.engine.scenario.arrivals import read_arc
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.effects import GM_GIVEN, Effect, Until
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.names import find_ship, match, member_of, whole_number, yes_or_no
from rules.engine.state.ship import Control, Morale, Ship, Status, Tactic
from rules.engine.state.sides import ships_side, sides_of
from rules.engine.words import in_words, spaced

MAX_EFFECTS = 20

_BREAKING_POINT = r"(flee|surrender)(?: at)? ?(\d{1,9}) ?%?"


def _read_morale(typed: str) -> Morale:
    text = one_line(typed).casefold()
    if text != "none" and not re.fullmatch(rf"(?:{_BREAKING_POINT},? ?){{1,2}}", text):
        raise Malformed(
            "Write “flee 50” to run at half hull, “surrender 25” to give up at a quarter, "
            "both, or “none”."
        )
    points = re.findall(_BREAKING_POINT, text)
    return Morale(**{name: whole_number(n, "A percentage of hull", 1, 99) for name, n in points})


def _set_target(play: Play[Battle], ship: Ship, typed: str) -> None:
    named = typed.strip().casefold() != "none"
    target = find_ship(play.battle, typed, "value").callsign if named else ""
    if target == ship.callsign:
        raise Illegal(f"{ship} cannot be its own target. Name another ship, or none.")
    play.change(ship, target=target)


def _set_pilot(play: Play[Battle], ship: Ship, typed: str) -> None:
    name = clipped_line(typed)
    play.change(ship, pilot_name="" if name.casefold() == "none" else name)


def _set_side(play: Play[Battle], ship: Ship, typed: str) -> None:
    play.change(ship, side=ships_side(typed, sides_of(play.battle), "value"))


def _set_carrier(rules: RuleSet[Any, Any], play: Play[Battle], ship: Ship, typed: str) -> None:
    if typed.strip().casefold() == "none":
        if ship.carrier:
            hangars.undock(rules, play, ship)
        return
    carrier = find_ship(play.battle, typed, "value")
    if carrier.callsign == ship.callsign:
        raise Illegal(f"{ship} cannot dock aboard itself. Name another ship, or none.")
    if not carrier.present:
        raise Illegal(f"{carrier} is {carrier.whereabouts}, so nothing can dock aboard it.")
    if carried := play.battle.carried_by(ship):
        raise Illegal(f"{ship} carries {in_words(carried)}, and no carrier goes inside another.")
    hangars.dock(play, ship, carrier)


_COMMON_STATS = {
    "hangar": ship_field("has_hangar", "yes, no: its side's ships can dock aboard it", yes_or_no),
    "automated": ship_field("uncrewed", "yes, no: it has no crew to taunt or to harm", yes_or_no),
    "ammunition": AMMUNITION,
    "name": ship_field("name", "Its name", clipped_line),
    "pilot": Stat(
        "The name of the NPC who flies it, or none",
        _set_pilot,
        typed=lambda _, ship: ship.pilot_name or "none",
    ),
    "side": Stat("Its side", _set_side),
    "status": ship_field(
        "status", ", ".join(Status), lambda typed: member_of(Status, typed, "status")
    ),
    "initiative": ship_field(
        "initiative", "Its total", lambda typed: whole_number(typed, "Initiative", -99, 999)
    ),
    "hidden": ship_field("hidden", "yes, no", yes_or_no, private=True),
    "tactic": ship_field(
        "tactic", ", ".join(Tactic), lambda typed: member_of(Tactic, typed, "tactic"), private=True
    ),
    "target": Stat(
        "The ship that its autopilot goes for, or none",
        _set_target,
        private=True,
        typed=lambda _, ship: ship.target or "none",
    ),
    "morale": ship_field("morale", "flee 50, surrender 25 or none", _read_morale, private=True),
    "control": ship_field(
        "control", ", ".join(Control), lambda typed: member_of(Control, typed, "mode"), private=True
    ),
}


def stats(rules: RuleSet[Any, Any]) -> Mapping[str, Stat[Any, Any]]:
    carrier: Stat[Any, Any] = Stat(
        "The ship aboard which it is docked, or none",
        partial(_set_carrier, rules),
        typed=lambda _, ship: ship.carrier or "none",
    )
    common = {"carrier": carrier, **_COMMON_STATS}
    return {**rules.stats, **{key: stat for key, stat in common.items() if key not in rules.stats}}


def set_stat(play: RuledPlay, ship: Ship, name: str, typed: str) -> None:
    known = stats(play.rules)
    name = match(name, {key: key for key in known}, "stat")
    with play.scene(ship, Fact.OVERRIDE, audience=GM_ONLY if known[name].private else None):
        known[name].set(play, ship, typed)
        exact = Exact(ship, "The GM sets {ship}'s {stat} to {value}")
        play.headline(
            "The GM sets {ship}'s {stat}", exact=exact, stat=spaced(name), value=one_line(typed)
        )


def position(play: RuledPlay, ship: Ship, other: Ship, range_: str, arc: str, back: str) -> None:
    """Set a pair's range and arcs, without a word."""
    if ship.callsign == other.callsign:
        raise Malformed("Name two different ships.")
    if docked := next((each for each in (ship, other) if each.carrier), None):
        raise Illegal(f"{docked} is docked, and has no position. Place {docked.carrier}.")
    if not (range_ or arc or back):
        raise Malformed("Give a range, an arc or the other ship's arc.")
    distance = play.rules.read_range(range_) if range_ else None
    play.rules.place(
        play, ship, other, distance, read_arc(play, arc), read_arc(play, back, "other_arc")
    )


def place(play: RuledPlay, ship: Ship, other: Ship, range_: str, arc: str, back: str) -> None:
    position(play, ship, other, range_, arc, back)
    play.rules.tidy(play)
    if not (ship.hidden or other.hidden):
        play.update(trail=None)
    # It is told from whichever ship the given arc belongs to.
    centre, placed = (ship, other) if arc else (other, ship)
    bearing = play.rules.bearing(play.battle, play.now(centre), play.now(placed))
    with play.scene(centre, Fact.OVERRIDE, targets=[placed]):
        play.headline("The GM places {target}, as seen from {ship}: {bearing}", bearing=bearing)


def roll_damage(play: RuledPlay, ships: list[Ship], dice: str) -> int:
    """One roll for them all, which is secret only if they all are."""
    unseen = all(ship.hidden for ship in ships)
    with play.scene(kind=Fact.OVERRIDE, audience=GM_ONLY if unseen else None):
        total = max(0, play.roll("Damage", dice).total)
        play.headline("The GM rolls {dice} for damage: {total}", dice=one_line(dice), total=total)
    return total


def damage(play: RuledPlay, ship: Ship, amount: int, arc: str, *, direct: bool) -> None:
    if not ship.present:
        raise Illegal(f"{ship} is {ship.whereabouts}.", gm_cure="Bring it back with /gm set first.")
    with play.scene(kind=Fact.OVERRIDE, targets=[ship]):
        play.rules.damage(play, ship, amount, read_arc(play, arc), direct=direct)
        play.headline("The GM deals {amount} damage to {target}", amount=amount)


def effect(play: RuledPlay, ship: Ship, name: str, value: int, subject: str, rounds: int) -> None:
    """Add a named modifier, replacing the GM's own of that name. Zero rounds only removes it."""
    if not (label := clipped_line(name)):
        raise Malformed("Give the effect a name, such as jammed.")
    namesakes = [given for given in ship.under(GM_GIVEN) if given.label == label]
    if not (rounds or namesakes):
        raise Malformed(f"{ship} has no effect called “{label}” that the GM gave it.")
    play.lift(ship, namesakes)
    if not rounds:
        play.headline(
            "The GM lifts {label} from {ship}", kind=Fact.OVERRIDE, ship=ship, label=label
        )
        return
    if len(play.now(ship).under(GM_GIVEN)) >= MAX_EFFECTS:
        raise Illegal(f"A ship holds at most {MAX_EFFECTS} effects. Lift one with rounds:0.")
    given = Effect(kind=GM_GIVEN, label=label, value=value, applies_to=(subject,))
    play.afflict(ship, given.but(until=Until.TURN_ENDS, turns=rounds))
    turns = "turn" if rounds == 1 else f"{rounds} turns"
    template = "The GM gives {ship} {label}: {value:+} {subject} to the end of its next {turns}"
    with play.scene(ship, Fact.OVERRIDE):
        play.headline(template, label=label, value=value, subject=subject, turns=turns)


def reveal(play: RuledPlay, ship: Ship, *, numbers: bool) -> None:
    if not (ship.hidden or numbers):
        raise Illegal(f"{ship} is not hidden. To show its numbers, add numbers:True.")
    if ship.carrier and play.battle.ships[ship.carrier].hidden:
        raise Illegal(
            f"{ship} is docked aboard {ship.carrier}, which is hidden. Reveal that first."
        )
    play.change(ship, hidden=False, reserve=False)
    if numbers:
        sides = {other.side for other in play.battle.ships.values()} | play.battle.player_sides
        play.change(ship, learned=dict.fromkeys(sorted(sides), ship.KNOWN_IN_FULL))
    with play.scene(ship, Fact.OVERRIDE):
        play.headline("{ship} is revealed, numbers and all" if numbers else "{ship} is revealed")


def remove(play: RuledPlay, ship: Ship) -> None:
    play.headline("The GM removes {ship} from the battle", kind=Fact.OVERRIDE, ship=ship)
    if (blow := play.battle.held_blow) and ship.callsign in (blow.ship, blow.target):
        blows.release(play)
    for carried in play.battle.carried_by(ship):
        hangars.undock(play.rules, play, carried)
    remaining = {piece.id for piece in play.battle.without(ship.callsign).pieces}
    for piece in play.battle.pieces:
        if piece.id not in remaining:
            writing.announce(play, "With it goes {noun}: {piece}", piece, secret=ship.hidden)
    play.battle = play.battle.without(ship.callsign)


def skip(play: RuledPlay, ship: Ship) -> None:
    if ship.callsign not in play.battle.due:
        raise Illegal(f"It is not {ship}'s turn, so there is nothing to skip.")
    if blows.held_interval(play.battle):
        raise Illegal("A blow waits for your word first.", gm_cure="See /gm screen.")
    finish(play, ship, EVERY_PART)
    play.headline("The GM skips {ship}'s turn", kind=Fact.OVERRIDE, ship=ship)
