"""A scenario as its file has it, laid out by the GM's own commands."""

from abc import abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from pydantic import Field

from rules.engine.dice.roller import Roller
from rules.engine.errors import Malformed, Refusal
from rules.engine.model import Frozen, Name
from rules.engine.ruleset import RuledPlay, RuleSet
from rules.engine.scenario import arrivals, dead_ends, entries, overrides, writing
from rules.engine.state.battle import MAX_SHIPS, Battle, Options, Order
from rules.engine.state.design import Design
from rules.engine.state.effects import ATTACKS, COMMON_SUBJECTS
from rules.engine.state.names import find_ship, find_ships, match, whole_number
from rules.engine.state.pieces import MAX_AMOUNT, Consequence
from rules.engine.state.ship import Control, Ship
from rules.engine.state.sides import NEW
from rules.engine.turns.step import step

E = TypeVar("E")

OPTIONS = ("order", "hide_numbers", "control")
"""The options of a battle that a scenario may set."""
_MOST_HOUSE_NUMBERS = 300
MOST_CHANGES = {
    "place": MAX_SHIPS * (MAX_SHIPS - 1) // 2,
    "set": 25 * MAX_SHIPS,
    "effect": overrides.MAX_EFFECTS * MAX_SHIPS,
}
"""For each of these tables. An entry counts once for each ship that it names."""
_TERRAINS = {"terrain": writing.set_terrain, "hidden_terrain": writing.hide_terrain}


class ShipsEntry(arrivals.Arrival):
    ship: str
    """The key of a bundled ship, or of one in the scenario's `ships`."""
    morale: str = ""
    target: str = ""
    pilot: Name = ""
    """The name of the NPC who flies the first of them."""
    squad: Name = ""
    """Entries that give the same one roll initiative together, as one entry's ships do."""


class Override(entries.TypedEntry):
    ship: str

    @abstractmethod
    def make(self, play: RuledPlay, ship: Ship) -> None: ...


class Placing(Override):
    other: str
    range: str = ""
    arc: str = ""
    other_arc: str = ""

    def make(self, play: RuledPlay, ship: Ship) -> None:
        ship, other = as_placed(play.battle, ship, find_ship(play.battle, self.other))
        overrides.position(play, ship, other, self.range, self.arc, self.other_arc)


def as_placed(battle: Battle, ship: Ship, other: Ship) -> tuple[Ship, Ship]:
    """Allies may have no position, but a turncoat needs one for when it changes sides."""
    turning = {key for t in battle.triggers if t.then is Consequence.SIDE for key in t.ships}
    if turning & {ship.callsign, other.callsign}:
        return ship.but(side=""), other
    return ship, other


class Setting(Override):
    stat: str
    value: str

    def make(self, play: RuledPlay, ship: Ship) -> None:
        overrides.set_stat(play, ship, self.stat, self.value)


class EffectEntry(Override):
    name: Name
    value: int = Field(default=0, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    to: str = ATTACKS
    rounds: int = Field(default=1, ge=1, le=MAX_AMOUNT)

    def make(self, play: RuledPlay, ship: Ship) -> None:
        subject = match(self.to, {each: each for each in COMMON_SUBJECTS}, "to", "roll or number")
        overrides.effect(play, ship, self.name, self.value, subject, self.rounds)


def blank_battle(rules: RuleSet[Any, Any]) -> Battle:
    options = Options(hide_numbers=rules.hides_numbers)
    blank: Battle = rules.battle_type(rules=rules.key, options=options)
    return blank


class Scenario(Frozen):
    rules: str = ""
    """A bundled scenario's are those of its folder."""
    name: Name
    about: entries.Briefing = ""
    """One line for a list, and the briefing if there is no other."""
    briefing: entries.Briefing = ""
    pace: Literal["live", "post"] | None = None
    order: Order | None = None
    hide_numbers: bool | None = None
    control: Control | None = None
    house: Mapping[str, int] = Field(default_factory=dict, max_length=_MOST_HOUSE_NUMBERS)
    terrain: entries.TerrainEntry | None = None
    hidden_terrain: entries.TerrainEntry | None = None
    add: tuple[ShipsEntry, ...] = Field(default=(), max_length=MAX_SHIPS)
    object: tuple[entries.ObjectEntry, ...] = Field(default=(), max_length=MAX_SHIPS)
    place: tuple[Placing, ...] = Field(default=(), max_length=MOST_CHANGES["place"])
    set: tuple[Setting, ...] = Field(default=(), max_length=MOST_CHANGES["set"])
    effect: tuple[EffectEntry, ...] = Field(default=(), max_length=MOST_CHANGES["effect"])
    action: tuple[entries.ActionEntry, ...] = Field(default=(), max_length=writing.MAX_OF_A_KIND)
    objective: tuple[entries.ObjectiveEntry, ...] = Field(
        default=(), max_length=writing.MAX_OF_A_KIND
    )
    trigger: tuple[entries.TriggerEntry, ...] = Field(default=(), max_length=writing.MAX_OF_A_KIND)
    ships: Mapping[str, Mapping[str, Any]] = Field(default_factory=dict, max_length=MAX_SHIPS)
    """The fields of ship files, by key."""

    def battle(self, rules: RuleSet[Any, Any], onto: Battle | None = None) -> Battle:
        """Laid out and waiting for initiative, in a fresh battle unless one is given."""
        onto = onto or blank_battle(rules)
        named = onto.but(name=onto.name or self.name)
        laid_out: Battle = step(rules, named, self.lay_out, Roller(), worded=False).battle
        return laid_out

    def lay_out(self, play: RuledPlay) -> None:
        """Raises a `Refusal` that names the entry at fault."""
        options = play.battle.options
        house = {**options.house, **self._house(play.rules)}
        chosen = {name: getattr(self, name) for name in OPTIONS}
        play.update(
            options=options.but(house=house, **{k: v for k, v in chosen.items() if v is not None}),
            briefing=self.briefing or self.about or play.battle.briefing,
        )
        # Terrain bears on where ships enter, but its DCs are for sides that they bring.
        if self.terrain:
            writing.set_terrain(play, self.terrain.but(dc=""))
        self._add_ships(play)
        _override(play, "set", self.set)
        _override(play, "effect", self.effect)
        _each(play, "action", self.action, writing.add_action)
        _each(play, "objective", self.objective, _add_objective)
        for table, enter in _TERRAINS.items():
            if entry := getattr(self, table):
                with _mistakes_in(f"[{table}]"):
                    enter(play, entry)
        _each(play, "trigger", self.trigger, writing.add_trigger)
        # After the settings, since a chase or a wing lines its ships up.
        _override(play, "place", self.place)
        play.events.clear()
        play.take_back_to(play.battle)

    def _house(self, rules: RuleSet[Any, Any]) -> dict[str, int]:
        numbers, house = rules.house.numbers, {}
        for typed, value in self.house.items():
            key = match(typed, {key: key for key in numbers}, "house number")
            house[key] = whole_number(str(value), key, numbers[key].low, numbers[key].high)
        return house

    def _add_ships(self, play: RuledPlay) -> None:
        """A target may be a ship that enters later, so orders are given once all are there."""
        ids: list[Container[int]] = []

        def add(play: RuledPlay, entry: ShipsEntry) -> None:
            ships = arrivals.add(play, self._design(play.rules, entry.ship), entry)
            overrides.set_stat(play, ships[0], "pilot", entry.pilot)
            for ship in ships if entry.squad else ():
                play.change(ship, squad=entry.squad)
            ids.append({ship.id for ship in ships})

        def give_orders(play: RuledPlay, added: tuple[ShipsEntry, Container[int]]) -> None:
            entry, own = added
            for ship in [ship for ship in play.battle.ships.values() if ship.id in own]:
                for stat, value in (("morale", entry.morale), ("target", entry.target)):
                    if value:
                        overrides.set_stat(play, play.now(ship), stat, value)

        _each(play, "add", self.add, add)
        _each(play, "object", self.object, writing.add_object)
        _each(play, "add", zip(self.add, ids, strict=True), give_orders)

    def _design(self, rules: RuleSet[Any, Any], typed: str) -> Design:
        key = match(typed, {key: key for key in (*self.ships, *rules.fleet())}, "ship")
        if key in self.ships:
            return rules.design_type.model_validate({**self.ships[key], "rules": rules.key})
        return rules.fleet()[key]


def _override(play: RuledPlay, table: str, entries: Iterable[Override]) -> None:
    room = MOST_CHANGES[table]

    def make(play: RuledPlay, entry: Override) -> None:
        nonlocal room
        ships = find_ships(play.battle, entry.ship)
        if (room := room - max(len(ships), entry.ship.count(","))) < 0:
            raise Malformed(
                f"These entries can make {MOST_CHANGES[table]:,} changes in all, counting each "
                "ship that they name. Leave some out."
            )
        for ship in ships:
            entry.make(play, play.now(ship))

    _each(play, table, entries, make)


def _add_objective(play: RuledPlay, entry: entries.ObjectiveEntry) -> None:
    """A file's actions are all there by now, so one that is missing is a mistake."""
    writing.add_objective(play, entry)
    added = play.battle.objectives[-1]
    if dead_ends.lacks_its_action(play.battle, added) and not entry.name.startswith(NEW):
        raise Malformed(
            f"No [[action]] of {added.side}'s is called “{added.name}”. Mend the name or the "
            f"side. For an action that you will add later, write {NEW}{added.name}"
        )


def _each(
    play: RuledPlay, table: str, entries: Iterable[E], enter: Callable[[RuledPlay, E], object]
) -> None:
    for number, entry in enumerate(entries, 1):
        with _mistakes_in(f"[[{table}]] number {number}"):
            enter(play, entry)


@contextmanager
def _mistakes_in(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Malformed(f"In {place}: {refusal}") from None
