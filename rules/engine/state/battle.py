"""The whole state of a battle. Each rule set extends it with its own."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field

from rules.engine.model import Frozen, cached_property
from rules.engine.state.boarding import FootFight
from rules.engine.state.crew import Character, Member
from rules.engine.state.events import Fact, State
from rules.engine.state.links import Linked
from rules.engine.state.pieces import (
    Goal,
    HiddenTerrain,
    Objective,
    Piece,
    Special,
    Standing,
    Trigger,
)
from rules.engine.state.positions import Position, Positions
from rules.engine.state.ship import DOCKED, Control, Ship, Status
from rules.engine.state.terrain import Terrain

MAX_SHIPS = 60
PLAYERS_SIDE, GM_SIDE = "blue", "red"
_NO_SIDE = ""
PIECES: Mapping[type[Piece], str] = {
    Objective: "objectives",
    Trigger: "triggers",
    Special: "specials",
    HiddenTerrain: "hidden_terrain",
}
"""The field of a battle that holds each kind of piece."""

P = TypeVar("P", bound=Piece)


class Order(StrEnum):
    """Who is due together. Block and side are house rules."""

    SHIP = "ship"
    BLOCK = "block"
    SIDE = "side"


class Options(Frozen):
    order: Order = Order.SHIP
    hide_numbers: bool = False
    control: Control = Control.PROPOSED
    ask_before_last_blow: bool = True
    """The autopilot asks the GM before it takes a player's ship out."""
    house: Mapping[str, int] = Field(default_factory=dict)
    """The house numbers that this server has replaced."""


class Answer(Frozen):
    label: str
    action: str = ""
    """The action that this answer takes; none to decline."""
    args: Mapping[str, str] = Field(default_factory=dict)


class Question(Linked):
    """A choice that is offered to a ship's crew, and waits."""

    LINKS = ("ship", "target")

    id: int
    ship: str
    target: str = ""
    kind: str
    wording: str
    """A format string, as an event's is."""
    answers: tuple[Answer, ...]
    """The first is taken when the ship's turn ends or time runs out."""
    about: Mapping[str, str] = Field(default_factory=dict)
    """What the rule set must remember of it."""
    fleeting: bool = False
    """Lapses when the ship does anything else."""

    @property
    def text(self) -> str:
        return self.wording.format(ship=self.ship, target=self.target)


class HeldBlow(Linked):
    """A move whose dice are rolled, and that would take out a player's ship."""

    LINKS = ("ship", "target")

    ship: str
    target: str
    action: str
    args: Mapping[str, str]
    faces: tuple[tuple[int, ...], ...]
    """Of each of its rolls."""


class Trail(Linked):
    """The template of the ship that moved last, as it was before, where it has changed."""

    LINKS = ("ship", "was")

    ship: str
    was: Mapping[str, Position]


class Battle(Linked):
    VEILS_CHECKS: ClassVar[bool] = False
    """Whether a ship's own bonuses and DCs are among its hidden numbers."""
    LINKS: ClassVar[tuple[str, ...]] = (
        "ships",
        "positions",
        "due",
        "acted",
        "questions",
        "held_blow",
        "on_foot",
        "trail",
        *PIECES.values(),
    )

    rules: str
    name: str = ""
    briefing: str = ""
    options: Options = Options()
    ships: Mapping[str, Ship] = Field(default_factory=dict)
    positions: Positions = Positions()
    terrain: Terrain | None = None
    hidden_terrain: tuple[HiddenTerrain, ...] = ()
    """One at most."""
    objectives: tuple[Objective, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    specials: tuple[Special, ...] = ()
    round: int = 0
    """0 until initiative closes."""
    turn: int = 0
    """Counts the turns that have been opened."""
    calling: bool = False
    """An initiative call is open."""
    due: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    """The ships whose turn this round is over."""
    questions: tuple[Question, ...] = ()
    held_blow: HeldBlow | None = None
    on_foot: FootFight | None = None
    asked: int = 0
    entered: int = 0
    written: int = 0
    """The last ids that a question, a ship and a piece were given."""
    decided_in: int = 0
    """The round since which it has had an outcome."""
    winner: str | None = None
    trail: Trail | None = None

    @property
    def decided(self) -> bool:
        return self.decided_in > 0

    @property
    def shown_round(self) -> int:
        """A fight that is decided by a round's last turn did not go on to the next."""
        return self.decided_in or self.round

    @property
    def rounds_fought(self) -> int:
        """A round in which nobody has done anything yet does not count."""
        finished = any(not self.ships[callsign].lurking for callsign in self.acted)
        begun = any(self.ships[key].moves_made or self.ships[key].done for key in self.due)
        return self.decided_in or max(0, self.round - (not (finished or begun)))

    @cached_property
    def player_sides(self) -> frozenset[str]:
        ships = (ship for ship in self.ships.values() if not ship.lurking)
        sides = frozenset(ship.side for ship in ships if ship.people or ship.joinable)
        return sides or frozenset({PLAYERS_SIDE})

    @property
    def listening_sides(self) -> frozenset[str]:
        """Those that read the channel. A hidden crew counts as a side that knows nothing."""
        unseen = [key for key, ship in self.ships.items() if ship.hidden and ship.people]
        return self.without(*unseen).player_sides | {_NO_SIDE} if unseen else self.player_sides

    @property
    def sides_left(self) -> set[str]:
        return {s.side for s in self.ships.values() if s.is_combatant and not s.lurking}

    def flying_with(self, ship: Ship) -> Sequence[Ship]:
        """The ships whose turn it is when it is this one's."""
        return [ship]

    def carried_by(self, carrier: Ship) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.carrier == carrier.callsign]

    def is_pursued(self, ship: Ship) -> bool:
        return False

    def is_held(self, ship: Ship) -> bool:
        """Whether a beam or a chain keeps it from leaving."""
        return False

    def control_of(self, ship: Ship) -> Control:
        return ship.control or self.options.control

    def range(self, ship: Ship, other: Ship) -> int:
        return self.positions.range(ship.callsign, other.callsign)

    def arc(self, ship: Ship, other: Ship) -> int:
        """The arc of `ship` in which `other` lies."""
        return self.positions.arc(ship.callsign, other.callsign)

    def question(self, ship: Ship, kind: str) -> Question | None:
        return next((q for q in self.questions if (q.ship, q.kind) == (ship.callsign, kind)), None)

    def held_for(self, ship: Ship | None, boarders: Ship | None) -> Self:
        """For a fight on foot aboard a ship."""
        fight = FootFight(ship=str(ship or ""), boarders=str(boarders or ""), due=self.due)
        return self.but(on_foot=fight, due=())

    def released(self) -> Self:
        """From any fight on foot."""
        return self.but(on_foot=None, due=self.on_foot.due) if self.on_foot else self

    def without(self, *callsigns: str) -> Self:
        """As if those ships had never been there."""
        return self.relinked(dict.fromkeys(callsigns, ""))

    def adding(self, ship: Ship, around: Sequence[Position]) -> Self:
        """With a newcomer, given where each present ship lies from it."""
        return self.but(
            ships={**self.ships, ship.callsign: ship},
            positions=self.positions.adding(ship.callsign, around),
        )

    def with_characters(self, characters: Mapping[int, Character]) -> Self:
        """With these people's names and figures in all of their seats."""

        def is_outdated(member: Member) -> bool:
            return member.person in characters and characters[member.person] != member.character

        def cast(member: Member) -> Member:
            return member.but(**characters.get(member.person, member.character)._asdict())

        recast = {
            callsign: ship.but(people=tuple(map(cast, ship.people)))
            for callsign, ship in self.ships.items()
            if ship.people and any(map(is_outdated, ship.people))
        }
        return self.but(ships={**self.ships, **recast}) if recast else self

    def states(self, callsigns: Sequence[str]) -> Iterator[State]:
        """The links, conditions and statuses of at least these ships. A rule set adds its own."""
        for ship in map(self.ships.__getitem__, callsigns):
            if not ship.active:
                templates = "{ship} is {value}.", "{ship} is back in the fight."
                yield State("status", Fact.STATUS, ship, *templates, value=ship.status)
            if ship.carrier:
                templates = "{ship} is docked aboard {target}.", "{ship} leaves {target}'s hangar."
                yield State(DOCKED, Fact.LINK, ship, *templates, self.ships[ship.carrier])
            for effect in ship.effects:
                name, ends = effect.state, "{ship}'s {value} is over."
                yield State(name, Fact.CONDITION, ship, "", ends, value=effect.label, routine=True)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return *self.objectives, *self.specials, *self.triggers, *self.hidden_terrain

    def called(self, name: str) -> list[Objective | Special]:
        """An action and the objective that counts it have one name."""
        pieces: tuple[Objective | Special, ...] = (*self.objectives, *self.specials)
        return [piece for piece in pieces if piece.is_called(name)]

    def with_piece(self, piece: Piece) -> Self:
        """With a piece added, or in place of the one with its id."""
        field = PIECES[type(piece)]
        by_id = {other.id: other for other in (*getattr(self, field), piece)}
        return self.but(**{field: tuple(by_id.values())})

    def without_piece(self, piece: Piece) -> Self:
        field = PIECES[type(piece)]
        return self.but(**{field: tuple(p for p in getattr(self, field) if p.id != piece.id)})

    def in_public(self, piece: P) -> P | None:
        """A piece as everybody may know it, if they may."""
        unseen = {callsign: "" for callsign, ship in self.ships.items() if ship.hidden}
        return None if piece.hidden or piece.goes_with(unseen) else piece.relinked(unseen)

    def has_side(self, side: str) -> bool:
        """In a view: whether the viewer has heard of that side."""
        pieces: tuple[Ship | Objective, ...] = (*self.ships.values(), *self.objectives)
        return any(each.side == side for each in pieces)

    def tally(self, objective: Objective) -> tuple[int, int]:
        """How much of an objective is done, and how many of its ships can no longer count."""
        if objective.kind is Goal.SURVIVE:
            return max(0, self.round - 1), 0
        if objective.kind is Goal.CHECKS:
            return objective.successes, 0
        ships = [self.ships[key] for key in objective.counted if key not in objective.reached]
        if objective.who:
            place = self.ships[objective.ships[0]]
            gone = not (place.present or place.active)
            return len(objective.reached), sum(gone or not ship.active for ship in ships)
        if objective.kind is Goal.REACH:
            return len(objective.reached), sum(not (s.present or s.active) for s in ships)
        away = sum(ship.status is Status.ESCAPED for ship in ships)
        down = sum(not ship.active for ship in ships) - away
        return (down, away) if objective.kind is Goal.DESTROY else (away, down)

    def progress(self) -> list[str]:
        """Each objective and how it stands, in a few words."""
        return [self.progress_of(objective) for objective in self.objectives]

    def progress_of(self, objective: Objective) -> str:
        ours = self.player_sides == {objective.side}
        line = str(objective) if ours else f"{objective.side.capitalize()}: {objective}"
        if objective.state is not Standing.OPEN:
            return f"{line}: {'done' if objective.state is Standing.WON else 'failed'}"
        if objective.kind is Goal.PROTECT or (objective.counted and objective.needed == 1):
            return line
        return f"{line}: {min(self.tally(objective)[0], objective.needed)} of {objective.needed}"

    def report(self) -> dict[str, Any]:
        """What an export holds beyond the ships. A rule set adds its own."""
        return {
            "terrain": self.terrain and self.terrain.model_dump(mode="json", exclude={"dcs"}),
            "objectives": [
                {"name": str(each), "kind": each.kind, "side": each.side, "state": each.state}
                for each in self.objectives
            ],
            "winner": self.winner,
            "docked": {key: ship.carrier for key, ship in self.ships.items() if ship.carrier},
            "on_foot": self.on_foot and self.on_foot.model_dump(include={"ship", "boarders"}),
        }


B = TypeVar("B", bound=Battle)
