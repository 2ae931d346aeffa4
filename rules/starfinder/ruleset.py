"""Starfinder starship combat in the theatre of the mind, as the engine sees it."""

from collections.abc import Mapping

from rules.engine.actions import hangars
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.planning.candidates import Candidate
from rules.engine.planning.mission import Mission
from rules.engine.ruleset import COMMON_RULINGS, Rule, RuleSet, read_rulings
from rules.engine.state.crew import Part
from rules.engine.state.design import Design
from rules.engine.state.names import whole_number
from rules.engine.state.positions import FRONT, Position
from rules.engine.state.ship import Status
from rules.engine.words import counted
from rules.importing.ship_format import load_fleet
from rules.starfinder import between_fights
from rules.starfinder.autopilot import candidates, shortlist, tactics
from rules.starfinder.battle import (
    HOUSE,
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderPlay,
)
from rules.starfinder.boarding import actions as boarding
from rules.starfinder.boarding import assault, parties
from rules.starfinder.crew import (
    assisting,
    budget,
    captain,
    duties,
    magic,
    mate,
    natural_twenty,
    power,
    remaining,
    repairs,
    scanning,
    science,
    shields,
)
from rules.starfinder.crew.skills import CHECK_SKILLS, FIGURES
from rules.starfinder.design import TIERS, Maneuverability, Role, Shields, Size, StarfinderDesign
from rules.starfinder.overrides import STATS
from rules.starfinder.piloting import (
    approach,
    chase,
    flyby,
    hazards,
    helm,
    movement,
    stunts,
    tractor,
)
from rules.starfinder.piloting.movement import SIDE_SHOWN
from rules.starfinder.ship import ARCS, StarfinderShip, TurnTally
from rules.starfinder.weapons import (
    damage,
    devices,
    firing,
    free_shots,
    hits,
    lingering,
    missiles,
    standing_orders,
)
from rules.starfinder.weapons.properties import PROPERTIES

MAX_DISTANCE = 9_999
_OBJECT_DEFENSE = 5
"""An asteroid's AC and TL."""


class Starfinder(RuleSet[StarfinderBattle, StarfinderShip]):
    key = "starfinder"
    title = "Starfinder"
    battle_type = StarfinderBattle
    design_type = StarfinderDesign
    hides_numbers = True
    arcs = ("forward", "starboard", "aft", "port")
    ranges = ("1", "5", "10", "20", "40")
    alongside = 1
    flying_command = "helm"
    seats = tuple(role.value for role in remaining.SEATS)
    gunner = Role.GUNNER.value
    helping_seats = tuple(role.value for role in remaining.HELPING_SEATS)
    skills = FIGURES
    check_skills = CHECK_SKILLS
    standing_orders = standing_orders.ORDERS
    own_actions = (  # Menus keep this order, so the likeliest come first.
        approach.APPROACH,
        *tractor.ACTIONS,
        *helm.EVERYDAY,
        *stunts.EVERYDAY,
        *helm.OCCASIONAL,
        *stunts.OCCASIONAL,
        flyby.FLYBY,
        *chase.ACTIONS,
        *firing.ACTIONS,
        *devices.ACTIONS,
        *boarding.ACTIONS,
        *lingering.ACTIONS,
        power.DIVERT,
        repairs.HOLD_IT_TOGETHER,
        repairs.PATCH,
        power.OVERPOWER,
        repairs.QUICK_FIX,
        *captain.ACTIONS,
        scanning.SCAN,
        *science.ACTIONS,
        shields.BALANCE,
        *mate.ACTIONS,
        *magic.ACTIONS,
        *assisting.ACTIONS,
        *scanning.MINOR,
    )
    stats = STATS
    rulings = (
        *read_rulings("rules.starfinder", "Combat"),
        *(Rule(p.name[0].upper() + p.name[1:], p.rule, p.provenance) for p in PROPERTIES),
        *COMMON_RULINGS,
        *read_rulings("rules.starfinder", "Boarding"),
        *natural_twenty.RULINGS,
        *read_rulings("rules.starfinder", "Between fights"),
    )
    upkeep = between_fights.UPKEEP
    house = HOUSE
    tactics = tactics.WEIGHTS

    why_not_seat = staticmethod(remaining.why_not_seat)
    left = staticmethod(remaining.left)
    skill_check = staticmethod(duties.skill_check)
    action_cost = staticmethod(budget.own_action)
    why_no_action = staticmethod(budget.an_action_left)
    begin_fight = staticmethod(approach.close)
    after_boarding = staticmethod(assault.after_fight_on_foot)
    boarding_advice = staticmethod(assault.challenge)

    def fleet(self) -> Mapping[str, Design]:
        return load_fleet("rules.starfinder", StarfinderDesign)

    def commission(
        self, battle: StarfinderBattle, design: Design, callsign: str, name: str, side: str
    ) -> StarfinderShip:
        assert isinstance(design, StarfinderDesign)
        return StarfinderShip(
            callsign=callsign,
            name=name,
            side=side,
            design=design,
            hull=design.hp,
            speed=design.speed // 2,
            shields=design.shields,
            deflectors=Shields.shared(len(ARCS) * design.deflector.value),
            ablative_armor=design.ablative_armor,
        )

    def object_design(self, name: str, hull: int, defense: int | None) -> Design:
        """Large, so that every class of weapon can aim at it."""
        defense = _OBJECT_DEFENSE if defense is None else defense
        return StarfinderDesign(
            rules="starfinder",
            name=name,
            tier=TIERS["1"],
            size=Size.LARGE,
            frame="object",
            speed=0,
            maneuverability=Maneuverability.CLUMSY,
            ac=defense,
            tl=defense,
            hp=hull,
            ct=hull,
            sensor_range=0,
        )

    def within_reach(
        self, battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip
    ) -> bool:
        return battle.range(ship, other) == 1

    def starting_position(
        self, battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip
    ) -> Position:
        return Position(approach.contact_distance(battle, ship, other), FRONT, FRONT)

    def read_range(self, typed: str) -> int:
        hexes = typed.casefold().strip().removesuffix("hexes").removesuffix("hex")
        return whole_number(hexes, "A distance in hexes", 1, MAX_DISTANCE)

    def range_value(self, range: int) -> int:
        return range

    def has_position(self, ship: StarfinderShip, other: StarfinderShip) -> bool:
        return ship.side != other.side and super().has_position(ship, other)

    def bearing(
        self, battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip
    ) -> str | None:
        if not self.has_position(ship, other):
            return None
        now, coming = battle.range(ship, other), battle.coming_range(ship, other)
        pairs = {(chase.pursuer, chase.quarry) for chase in battle.chases}
        parts = (
            counted(now, "hex") + (f" (→ {coming} at end of turn)" if coming != now else ""),
            f"{battle.quadrant(ship, other)} arc",
            f"showing {SIDE_SHOWN[battle.quadrant(other, ship)]}",
            "chasing you" if (other.callsign, ship.callsign) in pairs else "",
            "your quarry" if (ship.callsign, other.callsign) in pairs else "",
        )
        return ", ".join(filter(None, parts))

    def candidates(
        self,
        battle: StarfinderBattle,
        ship: StarfinderShip,
        part: Part,
        mission: Mission[StarfinderShip],
    ) -> list[Candidate]:
        return candidates.candidates(self.actions, battle, ship, part, mission)

    def matters(self, move: StarfinderMove, action: StarfinderAction) -> bool:
        return shortlist.matters(self.actions, move, action)

    def dossier(self, battle: StarfinderBattle, ship: StarfinderShip) -> list[str]:
        return scanning.dossier(ship)

    def situation(self, battle: StarfinderBattle) -> list[str]:
        ships = battle.ships
        return [
            *approach.situation(battle),
            *(f"{ships[c.pursuer]} is chasing {ships[c.quarry]}" for c in battle.chases),
            *(f"{ships[b.holder]} holds {ships[b.held]} in a tractor beam" for b in battle.beams),
            *(
                f"{ships[m.firer]}'s missile is {counted(m.gap, 'hex')} from {ships[m.target]}"
                for m in battle.missiles
            ),
            *(f"{field.layer} has {counted(field.left, 'mine')} astern" for field in battle.mines),
            *(f"{p.ship} has {counted(p.size, 'boarder')} in {p.target}" for p in battle.boarders),
        ]

    def begin_turn(self, play: StarfinderPlay, ship: StarfinderShip) -> None:
        shields.bleed_off(play, ship)
        assault.attack(play, ship)
        missiles.track(play, play.change(ship, tally=TurnTally()))

    def end_turn(self, play: StarfinderPlay, ship: StarfinderShip) -> None:
        free_shots.fire_automated(play, ship)
        free_shots.spring_mines(play, ship)
        movement.complete(play, ship)
        lingering.take_toll(play, play.now(ship))
        hazards.weather(play, ship)
        chase.overtake(play, ship)

    def end_round(self, play: StarfinderPlay) -> None:
        for ship in play.battle.ships.values():
            if not ship.takes_turns:
                assault.attack(play, ship)
            if ship.status is Status.DISABLED and not ship.carrier:
                with play.scene(ship):
                    movement.drift(play, ship)
        chase.review(play)

    def tidy(self, play: StarfinderPlay) -> None:
        hangars.tidy(play)
        lingering.cut_anchors(play)
        parties.recall(play)
        battle, ships = play.battle, play.battle.ships
        if not (battle.missiles or battle.chases or battle.beams or battle.mines):
            return

        def linked(source: str, target: str) -> bool:
            one, other = ships[source], ships[target]
            seen = not (one.hidden or other.hidden)
            return seen and one.active and one.present and other.present and one.side != other.side

        play.update(
            missiles=tuple(m for m in battle.missiles if linked(m.firer, m.target)),
            mines=tuple(
                f for f in battle.mines if ships[f.layer].present and not ships[f.layer].hidden
            ),
            chases=tuple(
                c for c in battle.chases if linked(c.pursuer, c.quarry) and ships[c.quarry].active
            ),
            beams=tuple(
                b for b in battle.beams if linked(b.holder, b.held) and tractor.reaches(battle, b)
            ),
        )
        if not battle.round:
            chase.measure(play)

    def place(
        self,
        play: StarfinderPlay,
        ship: StarfinderShip,
        other: StarfinderShip,
        range: int | None,
        arc: int | None,
        other_arc: int | None,
    ) -> None:
        if not self.has_position(ship, other):
            raise Illegal(
                f"{ship} and {other} are allies, which have no distance or facing.",
                gm_cure="Place each from an opponent, or first /gm set one's side.",
            )
        play.place(ship, other, range, arc, other_arc)

    def damage(
        self,
        play: StarfinderPlay,
        ship: StarfinderShip,
        amount: int,
        arc: int | None,
        *,
        direct: bool,
        by: StarfinderShip | None = None,
    ) -> None:
        """With no arc given, it comes from the nearest opponent."""
        if arc is None:
            arc = next(
                (play.battle.arc(ship, other) for other in play.battle.contacts(ship)), FRONT
            )
        harm = damage.deal(play, ship, damage.Blow(amount, None if direct else ship.quadrant(arc)))
        if by:
            hits.credit(play, by, ship, [Modifier("rolled", amount)], harm)


STARFINDER = Starfinder()
