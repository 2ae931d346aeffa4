"""What the engine asks of a rule set."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, NamedTuple

from rules.engine.actions.action import Action, Move, Provenance
from rules.engine.actions.checks import Check
from rules.engine.actions.hangars import hangar_actions
from rules.engine.actions.play import Play
from rules.engine.actions.specials import special_action
from rules.engine.actions.stats import Stat
from rules.engine.dice.roller import Roller
from rules.engine.errors import Illegal
from rules.engine.house import HouseTable
from rules.engine.planning.candidates import Candidate
from rules.engine.planning.mission import Mission
from rules.engine.planning.orders import Orders
from rules.engine.planning.tactics import Weights
from rules.engine.state.battle import B, Battle
from rules.engine.state.boarding import Verdict
from rules.engine.state.crew import Part, SheetField
from rules.engine.state.design import Design
from rules.engine.state.pieces import Goal
from rules.engine.state.positions import Position
from rules.engine.state.ship import S, Ship, Tactic
from rules.engine.upkeep import Upkeep


class Rule(NamedTuple):
    """A rule that is not an action, in our own words, for the help and the rules page."""

    topic: str
    text: str
    provenance: Provenance


def read_rulings(package: str, heading: str) -> Iterator[Rule]:
    """The items under one heading of a package's `data/rulings.md`."""
    page = files(package).joinpath("data/rulings.md").read_text("utf-8")
    section = page.split(f"# {heading}\n")[1].partition("\n#")[0]
    for item in section.split("\n- ")[1:]:
        _, topic, label, text = re.split(r"\*\*(.+)\*\* \((\w+)\): ", " ".join(item.split()))
        yield Rule(topic, text, Provenance(label))


COMMON_RULINGS = tuple(read_rulings("rules.engine", "Every rule set"))


class RuleSet(ABC, Generic[B, S]):
    key: str
    title: str
    battle_type: type[B]
    design_type: type[Design]
    hides_numbers: bool
    """Whether other sides' numbers start out hidden."""
    arcs: tuple[str, str, str, str]
    """Clockwise from the bow."""
    ranges: tuple[str, ...]
    """Values to suggest for a range."""
    alongside: int = 0
    """The nearest that two ships can be."""
    hazard_sizes: tuple[str, ...] = ()
    flying_command: str = "fly"
    """The command that holds the pilot's actions."""
    seats: tuple[str, ...]
    """In the order in which a lobby fills them."""
    gunner: str
    """The seat whose shots wait for the pilot."""
    helping_seats: tuple[str, ...]
    """Those whose actions count only toward rolls that come after them."""
    skills: tuple[SheetField, ...]
    check_skills: Mapping[str, str]
    """The labels, by key, of those that a GM's special action can call for."""
    standing_orders: Action[B, S]
    own_actions: tuple[Action[B, S], ...]
    stats: Mapping[str, Stat[B, S]]
    rulings: tuple[Rule, ...]
    house: HouseTable
    upkeep: Upkeep[B, S]
    tactics: Mapping[Tactic, Weights]

    @cached_property
    def actions(self) -> Mapping[str, Action[B, S]]:
        """By command."""
        hangars = hangar_actions(self, self.seats[0])
        actions = (self.standing_orders, special_action(self), *self.own_actions, *hangars)
        return {action.command: action for action in actions}

    # Ships and positions

    @abstractmethod
    def fleet(self) -> Mapping[str, Design]:
        """The bundled ships."""

    @abstractmethod
    def object_design(self, name: str, hull: int, defense: int | None) -> Design:
        """Something with no crew, engines or weapons."""

    @abstractmethod
    def commission(self, battle: B, design: Design, callsign: str, name: str, side: str) -> S:
        """A fresh ship."""

    @abstractmethod
    def starting_position(self, battle: B, ship: S, other: S) -> Position:
        """Where `other` lies from a ship that is about to enter."""

    @abstractmethod
    def read_range(self, typed: str) -> int:
        """Raises `Malformed`."""

    @abstractmethod
    def range_value(self, range: int) -> str | int:
        """As an export gives it."""

    @abstractmethod
    def bearing(self, battle: B, ship: S, other: S) -> str | None:
        """Where `other` lies, in words: "short, front arc, pursuing you". None if nowhere."""

    def has_position(self, ship: S, other: S) -> bool:
        """Whether two ships have a range and arcs, and so a `bearing`."""
        return not (ship.carrier or other.carrier)

    @abstractmethod
    def within_reach(self, battle: B, ship: S, other: S) -> bool:
        """Whether a ship is near enough to dock with another, or to work on it."""

    @abstractmethod
    def why_not_seat(self, battle: B, ship: S, person: int, seat: str) -> Illegal | None:
        """Why a person cannot take that seat now, if they cannot."""

    def seats_by_need(self, ship: S) -> list[str]:
        """Where a newcomer is most wanted."""
        return sorted(self.seats, key=[member.seat for member in ship.people].count)

    # Turns

    @abstractmethod
    def left(self, battle: B, ship: S, part: Part) -> str:
        """What those whom a person plays may still do: "a maneuver or an attack". May be empty."""

    @abstractmethod
    def candidates(
        self, battle: B, ship: S, part: Part, mission: Mission[S]
    ) -> Iterable[Candidate]:
        """A few ways to play the rest of a ship's turn, from its view.

        They are for the whole crew, so that players at different seats are advised toward the
        same end. `part` is who asks.
        """

    @abstractmethod
    def skill_check(self, move: Move[B, S], skill: str, dc: int) -> Check:
        """The member's check with one of `check_skills`."""

    @abstractmethod
    def action_cost(self, move: Move[B, S]) -> str:
        """The cost of something that takes the member's action for the turn."""

    @abstractmethod
    def why_no_action(self, move: Move[B, S]) -> Illegal | None:
        """Why the member cannot pay that cost now, if they cannot."""

    def done_caution(self, battle: B, ship: S, part: Part) -> str | None:
        """What ending this part of the turn now would waste or risk, if anything."""
        return None

    def matters(self, move: Move[B, S], action: Action[B, S]) -> bool:
        """Whether a legal move matters this turn. A cockpit keeps the rest one tap away."""
        return True

    def dossier(self, battle: B, ship: S) -> list[str]:
        """What a view knows of a ship beyond its condition, for `/scope`."""
        return []

    def situation(self, battle: B) -> list[str]:
        """What a status card should say beyond the ships: a chase, missiles in flight."""
        return []

    def begin_fight(self, play: Play[B]) -> None:
        """Initiative has closed."""

    def begin_turn(self, play: Play[B], ship: S) -> None:
        """Its moves are cleared, and what lasted until now has run out."""

    def end_turn(self, play: Play[B], ship: S) -> None:
        """Its questions are answered, and what lasts until now is about to run out."""

    def end_round(self, play: Play[B]) -> None:
        """Every ship has had its turn."""

    def tidy(self, play: Play[B]) -> None:
        """Runs after every change, overrides included: cut the links that can no longer hold."""

    # The GM's word

    def place(
        self,
        play: Play[B],
        ship: S,
        other: S,
        range: int | None,
        arc: int | None,
        other_arc: int | None,
    ) -> None:
        play.place(ship, other, range, arc, other_arc)

    @abstractmethod
    def damage(
        self,
        play: Play[B],
        ship: S,
        amount: int,
        arc: int | None,
        *,
        direct: bool,
        by: S | None = None,
    ) -> None:
        """Deal damage through the usual defenses, or `direct` to the hull. `by` has the credit."""

    def after_boarding(self, play: Play[B], ship: S, boarders: S | None, verdict: Verdict) -> None:
        """A fight on foot has been won or lost, short of taking the ship."""

    def boarding_advice(self, battle: B, ship: S, boarders: S | None) -> list[str]:
        """For the GM who is about to run one."""
        return []

    def hazard(self, play: Play[B], ships: Sequence[Ship], name: str, size: str) -> None:
        raise Illegal(f"{self.title} has no rule for hazards.", gm_cure="Use /roll and /gm damage.")


class RuledPlay(Play[Battle]):
    """Play as the engine runs it. A rule set's own code needs only the `Play`."""

    def __init__(
        self, rules: RuleSet[Any, Any], battle: Battle, roller: Roller, *, worded: bool = True
    ) -> None:
        super().__init__(battle, roller, worded=worded)
        self.rules = rules
        self.orders: list[Orders] = []
        """The queued orders that have yet to run."""
        self.gm_at_hand = False
        """There is a GM whom the autopilot can stop and ask."""
        self.unfold: Callable[[RuledPlay], None] = lambda _: None
        """Brings what the GM has written to pass. A rehearsal knows nothing of that."""

    def between_moves(self, callsign: str) -> None:
        """So that a turn flown in one step sets off what it would move by move."""
        watching = self.battle.triggers or any(o.kind is Goal.REACH for o in self.battle.objectives)
        if watching and not self.battle.ships[callsign].hidden:
            self.unfold(self)
