"""What a ship is trying to do: its side's objectives and the GM's orders, as tactics need them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic, cast

from rules.engine.actions.action import Request
from rules.engine.actions.hangars import hangars_for
from rules.engine.actions.specials import SPECIAL, open_to
from rules.engine.model import cached_property
from rules.engine.planning.tactics import Weights
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold
from rules.engine.state.pieces import Goal, Objective, Special, Standing
from rules.engine.state.ship import NEUTRAL, S, Tactic

_TASKS = (Goal.DESTROY, Goal.REACH, Goal.CHECKS)
"""These are done before an escape."""
_ROUNDS_OF_HASTE = 3
_A_CROWD = 20


def _under_way(objective: Objective) -> list[str]:
    return [key for key in objective.who if key not in objective.reached]


class Mission(Generic[S]):
    def __init__(self, battle: Battle, ship: S, tactic: Tactic, weights: Weights) -> None:
        """`battle` is the ship's view."""
        self._battle, self._ship, self.tactic = battle, ship, tactic
        self._objectives = [
            each
            for each in battle.objectives
            if (each.side == ship.side or ship.callsign in each.who) and each.state is Standing.OPEN
        ]
        self.weights = weights._replace(risk=weights.risk / 2) if self.hurried else weights
        self.crowded = len(battle.ships) > _A_CROWD
        """Among so many ships a pilot takes less thought, so that a round stays quick."""

    def _has(self, *kinds: Goal) -> bool:
        return any(objective.kind in kinds for objective in self._objectives)

    def _named(self, *kinds: Goal) -> list[str]:
        return [
            key
            for each in self._objectives
            if each.kind in kinds
            if not each.who or self._ship.callsign in _under_way(each)
            for key in each.ships
            if key not in each.reached
        ]

    @cached_property
    def _escorted(self) -> list[str]:
        """The ships that have yet to be brought somewhere."""
        return [key for each in self._objectives for key in _under_way(each)]

    def _others(self, callsigns: list[str]) -> list[S]:
        if not callsigns:
            return []
        # A docked ship is reached, or guarded, by way of its carrier.
        known = self._battle.ships
        keys = dict.fromkeys(known[key].carrier or key for key in callsigns if key in known)
        ships = (known.get(key) for key in keys if key != self._ship.callsign)
        return [cast(S, ship) for ship in ships if ship and ship.present]

    @property
    def running(self) -> bool:
        """It wants to leave the battle."""
        ship = self._ship
        return (
            self.tactic is Tactic.FLEE
            or (ship.has_had_enough(self.tactic) and not self.haven)
            or (ship.callsign in self._named(Goal.ESCAPE) and not self._has(*_TASKS))
        )

    @cached_property
    def haven(self) -> S | None:
        """The carrier to which it limps home, in place of leaving the battle."""
        battle, ship = self._battle, self._ship
        if not ship.has_had_enough(self.tactic) or self.tactic is Tactic.FLEE:
            return None
        if ship.callsign in self._named(Goal.ESCAPE) or battle.is_pursued(ship):
            return None
        free = (c for c in hangars_for(battle, ship) if c.fights and not battle.is_pursued(c))
        return cast("S | None", min(free, key=lambda c: battle.range(ship, c), default=None))

    @property
    def holding_out(self) -> bool:
        """Staying whole matters more to it than doing harm."""
        precious = self._ship.callsign in (*self._named(Goal.PROTECT), *self._escorted)
        return (precious or self._has(Goal.SURVIVE)) and not self.hurried

    @cached_property
    def hurried(self) -> bool:
        """A deadline is so near that progress matters more than safety."""
        deadlines = (each.by_round for each in self._objectives if each.by_round)
        return any(deadline - self._battle.round < _ROUNDS_OF_HASTE for deadline in deadlines)

    @cached_property
    def marks(self) -> list[S]:
        """What it goes for before any other enemy. Only these may be objects or neutrals."""
        ordered = [self._ship.target] if self._ship.target else []
        for callsigns in (ordered, self._named(Goal.DESTROY)):
            named = self._others(callsigns)
            if marks := [ship for ship in named if ship.active and ship.side != self._ship.side]:
                return marks
        return self._prize() if self.tactic is Tactic.BOMBER else []

    def _prize(self) -> list[S]:
        """With no orders, a bomber goes for what the enemy must keep safe, or its largest ship."""
        battle, ship = self._battle, self._ship
        guarded = (each for each in battle.objectives if each.kind in (Goal.PROTECT, Goal.ESCAPE))
        precious = {key for objective in guarded for key in objective.ships}
        precious |= {key for objective in battle.objectives for key in _under_way(objective)}
        spared = self._named(Goal.PROTECT)
        others = self._others([key for key in battle.ships if key not in spared])
        enemies = [each for each in others if each.fights and each.is_enemy_of(ship)]
        enemies.sort(key=lambda each: (each.callsign not in precious, -each.max_hull))
        return enemies[:1]

    def targets(self, enemies: Sequence[S]) -> list[S]:
        """All that it may fire on, marks first. It spares an enemy that it is to protect."""
        apart = {*self.marked, *self._named(Goal.PROTECT)}
        return [*self.marks, *(enemy for enemy in enemies if enemy.callsign not in apart)]

    @cached_property
    def marked(self) -> set[str]:
        """The callsigns of its marks."""
        return {mark.callsign for mark in self.marks}

    @cached_property
    def ward(self) -> S | None:
        """The ship that it guards: an objective's, an escort's largest ally, a wingman's leader."""
        ship = self._ship
        if self.tactic is Tactic.WINGMAN:
            return self._leader()
        wards = self._others([*self._named(Goal.PROTECT, Goal.ESCAPE), *self._escorted])
        if not wards and self.tactic is Tactic.ESCORT:
            allies = self._others([k for k, s in self._battle.ships.items() if s.side == ship.side])
            wards = [ally for ally in allies if ally.tactic is not Tactic.ESCORT]
        # An enemy's that it is to protect is only spared.
        friendly = (w for w in wards if w.active and w.side in (ship.side, NEUTRAL))
        return max(friendly, key=lambda w: w.max_hull, default=None)

    def _leader(self) -> S | None:
        """The last ship of its side that entered before it and is no wingman, or else the next."""
        ship = self._ship
        allies = self._others([k for k, s in self._battle.ships.items() if s.side == ship.side])
        leaders = (ally for ally in allies if ally.fights and ally.tactic is not Tactic.WINGMAN)
        return min(leaders, key=lambda s: (s.id > ship.id, abs(s.id - ship.id)), default=None)

    @cached_property
    def destination(self) -> S | None:
        """The nearest thing that it must come alongside, unless its orders are to fight."""
        if self.haven:
            return self.haven
        fighting = self._ship.target or self.tactic in (Tactic.ESCORT, Tactic.PURSUE)
        if fighting and self._ship.callsign not in self._escorted:
            return None
        places = self._others([*self._named(Goal.REACH), *(each.near for each in self._specials)])
        return min(places, key=lambda place: self._battle.range(self._ship, place), default=None)

    @cached_property
    def _specials(self) -> list[Special]:
        """The GM's own actions that count toward an objective, or that a forecast plays for."""
        checks = (each for each in self._objectives if each.kind is Goal.CHECKS)
        names = [fold(each.name) for each in checks if each.successes < each.needed]
        specials = open_to(self._battle, self._ship).items() if self._battle.specials else ()
        return [
            each for name, each in specials if (name in names or each.sought) and not each.spent
        ]

    def checks(self) -> Iterator[tuple[str, Request]]:
        """What its crew can roll toward an objective, by name, unless it is running."""
        specials = () if self.running or self.haven else self._specials
        return ((each.name, Request(SPECIAL, {"name": fold(each.name)})) for each in specials)

    @cached_property
    def attention(self) -> Counter[str]:
        """How many of its side's latest moves went against each ship.

        The GM's ships go for whoever has had least, so that no one player takes every shot.
        The players' ships and the ruthless count none, and gang up.
        """
        ship = self._ship
        if ship.people or ship.joinable or self.weights.ruthless:
            return Counter()
        side, own = ship.side, ship.callsign
        return Counter(
            [
                args["target"]
                for key, ally in self._battle.ships.items()
                if ally.side == side and ally.active
                for made in ally.moves_made
                if "target" in (args := made.args) and (key != own or "weapon" in args)
            ]
        )
