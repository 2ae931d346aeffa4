"""Star Wars, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

from rules.engine.errors import Illegal
from rules.engine.model import MAX_NAME, one_line
from rules.engine.planning.candidates import Candidate
from rules.engine.planning.mission import Mission
from rules.engine.ruleset import COMMON_RULINGS, RuleSet, read_rulings
from rules.engine.state.boarding import Verdict
from rules.engine.state.crew import Part
from rules.engine.state.design import Design
from rules.engine.state.names import member_of
from rules.engine.state.positions import FRONT, LEFT, RIGHT, Position
from rules.engine.state.ship import Ship, Tactic
from rules.engine.words import in_words
from rules.importing.ship_format import load_fleet
from rules.starwars import between_fights, links
from rules.starwars.autopilot import turns
from rules.starwars.autopilot.tactics import TACTICS
from rules.starwars.battle import Hazard, StarWarsAction, StarWarsBattle, StarWarsMove, StarWarsPlay
from rules.starwars.crew import budget, checks, force, remaining, seating, stations, support
from rules.starwars.crew.skills import CHECK_SKILLS, SKILLS
from rules.starwars.design import Arc, Range, ShipClass, Size, Speed, StarWarsDesign
from rules.starwars.overrides import STATS
from rules.starwars.piloting import (
    formation,
    hazards,
    hyperspace,
    pursuit,
    ramming,
    ranging,
    stances,
    standing_orders,
    steering,
    tractor,
    weathering,
    wings,
)
from rules.starwars.scales import (
    ARCS,
    HOUSE,
    MEDIUM,
    POINT_BLANK,
    RANGES,
    SIZES,
    SPEEDS,
    range_name,
)
from rules.starwars.ship import (
    ASTROMECH,
    COPILOT,
    CREW,
    ENGINEER,
    GUNNER,
    PILOT,
    SEATS,
    SENSOR_OPERATOR,
    StarWarsShip,
)
from rules.starwars.weapons import firing
from rules.starwars.weapons.damage import strike

_OBJECT_DEFENSE = 10
_SABOTAGE_DCS = {Verdict.SABOTAGED: "ion-dc", Verdict.OVERRUN: "ion-dc-limit"}


class StarWars(RuleSet[StarWarsBattle, StarWarsShip]):
    key = "starwars"
    title = "Star Wars"
    battle_type = StarWarsBattle
    design_type = StarWarsDesign
    hides_numbers = False
    arcs = (Arc.FRONT.value, Arc.RIGHT.value, Arc.REAR.value, Arc.LEFT.value)
    ranges = tuple(band.value for band in RANGES)
    hazard_sizes = tuple(size.value for size in SIZES)
    seats = SEATS
    gunner = GUNNER
    helping_seats = (COPILOT, ENGINEER, SENSOR_OPERATOR, CREW)
    skills = SKILLS
    check_skills = CHECK_SKILLS
    stats = STATS
    rulings = (
        *read_rulings("rules.starwars", "Combat"),
        *COMMON_RULINGS,
        *read_rulings("rules.starwars", "Boarding"),
        *read_rulings("rules.starwars", "Between fights"),
    )
    upkeep = between_fights.UPKEEP
    house = HOUSE
    tactics = TACTICS
    standing_orders = standing_orders.ORDERS
    own_actions = (
        hazards.AVOID,
        hazards.COLLIDE,
        steering.RECOVER,
        tractor.PULL,
        hyperspace.JUMP,
        pursuit.BREAK,
        pursuit.PURSUE,
        steering.TURN,
        steering.REVERSE,
        ranging.CLOSE,
        steering.CHANGE_SPEED,
        ranging.OPEN,
        ramming.RAM,
        wings.JOIN,
        wings.LEAVE,
        tractor.RELEASE,
        firing.SHOOT,
        stances.DEFEND,
        support.REPAIR,
        force.CALL_ON_THE_FORCE,
        stations.STEADY,
        stations.ANGLE,
        stations.POWER,
        stations.PATCH,
        stations.SCAN,
        wings.COVER_A_WINGMATE,
        support.RESTORE_SHIELDS,
        stations.TARGET,
        support.HELP,
        hyperspace.PLOT,
    )
    """In the order of the cockpit's menus: what is most pressing comes first."""

    why_not_seat = staticmethod(seating.why_not)
    seats_by_need = staticmethod(seating.by_need)
    left = staticmethod(remaining.left)
    skill_check = staticmethod(checks.skill_check)
    end_turn = staticmethod(tractor.reel_in)
    end_round = staticmethod(weathering.weather)
    tidy = staticmethod(links.tidy)
    place = staticmethod(formation.place)

    # Ships and positions

    def fleet(self) -> Mapping[str, Design]:
        return load_fleet("rules.starwars", StarWarsDesign)

    def object_design(self, name: str, hull: int, defense: int | None) -> Design:
        """All of its Defense beyond 10 is armor, so it is easy to ram."""
        defense = _OBJECT_DEFENSE if defense is None else defense
        return StarWarsDesign(
            rules="starwars",
            name=name,
            ship_class=ShipClass.SPACE_TRANSPORT,
            size=Size.MEDIUM,
            max_speed=Speed.STOPPED,
            defense=defense,
            armor=max(0, defense - 10),
            hull=hull,
        )

    def commission(
        self, battle: StarWarsBattle, design: Design, callsign: str, name: str, side: str
    ) -> StarWarsShip:
        assert isinstance(design, StarWarsDesign)
        return StarWarsShip(
            callsign=callsign,
            name=name,
            side=side,
            design=design,
            size_modifier=HOUSE(battle, f"size-{design.size}"),
            speed=SPEEDS[min(HOUSE(battle, "start-speed"), SPEEDS.index(design.max_speed))],
            hull=design.hull,
            shields=design.shields,
        )

    def starting_position(
        self, battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip
    ) -> Position:
        late = battle.round and not (ship.squad and ship.squad == other.squad)
        if ship.side == other.side:
            return Position(HOUSE(battle, "late-range" if late else "ally-range"), LEFT, RIGHT)
        return Position(HOUSE(battle, "late-range" if late else "start-range"), FRONT, FRONT)

    def read_range(self, typed: str) -> int:
        abbreviated = typed.strip().casefold() == "pb"
        return RANGES.index(Range.POINT_BLANK if abbreviated else member_of(Range, typed, "range"))

    def range_value(self, range: int) -> str:
        return self.ranges[range]

    def within_reach(self, battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip) -> bool:
        return self.has_position(ship, other) and battle.range(ship, other) == POINT_BLANK

    def bearing(
        self, battle: StarWarsBattle, ship: StarWarsShip, other: StarWarsShip
    ) -> str | None:
        if not self.has_position(ship, other):
            return None
        if not battle.in_contact(ship, other):
            return "out of contact"
        ties = {
            "pursuing you": other.quarry == ship.callsign,
            "your quarry": ship.quarry == other.callsign,
            "holding you": ship.captor == other.callsign,
            "in your tractor beam": other.captor == ship.callsign,
            "in your wing": battle.lead(other) is battle.lead(ship),
        }
        where = range_name(battle.range(ship, other)), f"{ARCS[battle.arc(ship, other)]} arc"
        return ", ".join((*where, *(tie for tie, holds in ties.items() if holds)))

    def situation(self, battle: StarWarsBattle) -> list[str]:
        lines = []
        for ship in battle.ships.values():
            if ship.quarry:
                lines.append(f"{ship} is pursuing {battle.ships[ship.quarry]}.")
            if wingmen := battle.wingmen(ship):
                lines.append(f"{ship} leads {in_words(wingmen)} in a wing.")
            if ship.captor:
                lines.append(f"{battle.ships[ship.captor]} holds {ship} in a tractor beam.")
        return lines

    # Turns

    def action_cost(self, move: StarWarsMove) -> str:
        return budget.ATTACK

    def why_no_action(self, move: StarWarsMove) -> Illegal | None:
        if move.member.seat == ASTROMECH:
            return Illegal(
                f"{move.ship}'s astromech only targets, repairs and plots.", "Wait for next turn."
            )
        return budget.an_attack_action_left(move)

    def candidates(
        self, battle: StarWarsBattle, ship: StarWarsShip, part: Part, mission: Mission[StarWarsShip]
    ) -> Iterable[Candidate]:
        return turns.candidates(battle, ship, part, mission)

    def matters(self, move: StarWarsMove, action: StarWarsAction) -> bool:
        if action is hyperspace.PLOT:
            return bool(move.ship.plotted) or move.ship.tactic is Tactic.FLEE
        if action is stations.TARGET:
            in_reach = move.battle.range(move.ship, move.target) <= MEDIUM or move.ship.capital
            return in_reach and move.target.active and move.target.is_enemy_of(move.ship)
        if action is support.HELP:
            return move["task"] == "any"
        return True

    def done_caution(self, battle: StarWarsBattle, ship: StarWarsShip, part: Part) -> str | None:
        flying = any(member.seat == PILOT for member in ship.crew_of(part))
        return tractor.done_caution(battle, ship) if flying else None

    def begin_turn(self, play: StarWarsPlay, ship: StarWarsShip) -> None:
        if not ship.leader:
            formation.change(play, ship, stance=None, surprised=False)

    # The GM's word

    def damage(
        self,
        play: StarWarsPlay,
        ship: StarWarsShip,
        amount: int,
        arc: int | None,
        *,
        direct: bool,
        by: StarWarsShip | None = None,
    ) -> None:
        strike(play, ship, amount, attacker=by, direct=direct, headlined=False)

    def after_boarding(
        self,
        play: StarWarsPlay,
        ship: StarWarsShip,
        boarders: StarWarsShip | None,
        verdict: Verdict,
    ) -> None:
        """Boarders who win stop the ship as an ion hit does."""
        if verdict in _SABOTAGE_DCS and ship.active and not ship.is_object:
            play.change(ship, ion_dc=max(ship.ion_dc, HOUSE(play.battle, _SABOTAGE_DCS[verdict])))

    def hazard(self, play: StarWarsPlay, ships: Sequence[Ship], name: str, size: str) -> None:
        hazard = Hazard(one_line(name)[:MAX_NAME] or "an obstacle", member_of(Size, size, "size"))
        callsigns = dict.fromkeys(ship.callsign for ship in ships)
        hazards.put_in_path(play, [play.battle.ships[key] for key in callsigns], hazard)


STAR_WARS = StarWars()
