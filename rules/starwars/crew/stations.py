"""The jobs of the copilot, the shield and sensor operators, the engineer and the astromech."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules.engine.actions.action import Action, Param, Precondition, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.cueing import cue
from rules.engine.actions.recorder import Exact
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS, DEFENSE, PILOTING, Effect
from rules.engine.state.events import Fact, Result
from rules.engine.state.names import labels_of
from rules.engine.state.pieces import Cue
from rules.starwars.battle import (
    StarWarsAction,
    StarWarsBattle,
    StarWarsMove,
    StarWarsPlay,
    hostile,
    target_param,
)
from rules.starwars.crew import budget
from rules.starwars.crew.checks import DAMAGE, crew_check
from rules.starwars.crew.skills import COMPUTERS, ENGINEERING, PILOT_SKILL
from rules.starwars.design import Arc
from rules.starwars.piloting.flying import flying_alone
from rules.starwars.scales import HOUSE
from rules.starwars.ship import (
    ASTROMECH,
    COPILOT,
    ENGINEER,
    SENSOR_OPERATOR,
    SHIELD_OPERATOR,
    StarWarsShip,
)


def _job(
    command: str,
    label: str,
    summary: str,
    skill: str,
    outcome: Callable[[StarWarsPlay, StarWarsMove, bool], None],
    needs: tuple[Precondition[StarWarsBattle, StarWarsShip], ...] = (),
    **more: Any,
) -> StarWarsAction:
    """Each is one person's action, and a check at the same DC."""

    def check(move: StarWarsMove) -> Check:
        return crew_check(move.ship, move.member, HOUSE(move.battle, "station-dc"), skill)

    return Action(
        command,
        label,
        summary,
        Provenance.HOUSE,
        lambda play, move: outcome(play, move, play.check(check(move)).success),
        menu=Section.CREW,
        cost=budget.ATTACK,
        needs=(*needs, budget.an_attack_action_left),
        odds=lambda move: Odds.of(check(move)),
        **more,
    )


class _Boost(NamedTuple):
    """A bonus until the ship's next turn, or through that if it comes too late for this one."""

    effect: Effect
    house_number: str
    gain: str
    """A template of what it gives. Like the other two, it may name the move's parameters."""
    success: str
    failure: str
    too_late: Callable[[StarWarsShip], bool] = lambda ship: False

    def promise(self, move: StarWarsMove) -> str:
        bonus = HOUSE(move.battle, self.house_number)
        return self.gain.format(bonus=bonus, **move.args) + " next turn" * self.too_late(move.ship)

    def give(self, play: StarWarsPlay, move: StarWarsMove, succeeded: bool) -> None:
        if not succeeded:
            play.headline("{who} {fails}", fails=self.failure.format_map(move.args))
            return
        given = self.effect.but(
            value=HOUSE(play.battle, self.house_number),
            against=move.args.get("target", ""),
            arc=move.args.get("arc", ""),
            turns=1 + self.too_late(move.ship),
        )
        play.renew(move.ship, given)
        play.headline(
            "{who} {does}: {gain}",
            does=self.success.format_map(move.args),
            gain=self.promise(move),
            says=given.state,
        )


def _flown(ship: StarWarsShip) -> bool:
    return ship.commander in ship.done or not budget.maneuvers_left(ship, ship.pilot)


def _fired(ship: StarWarsShip) -> bool:
    """Nobody who is still to act could fire."""
    return not any(budget.may_yet_fire(ship, member) for member in ship.crew)


_STEADY = _Boost(
    Effect(kind="copilot", label="copilot", applies_to=(PILOTING,)),
    "copilot-bonus",
    "+{bonus} on Pilot checks",
    "helps at the controls",
    "fails to help at the controls",
    _flown,
)
_ANGLE = _Boost(
    Effect(kind="angled", label="angled shields", applies_to=(DEFENSE,)),
    "angle-bonus",
    "+{bonus} Defense to the {arc}",
    "angles the shields",
    "fails to angle the shields",
)
_TARGET = _Boost(
    Effect(kind="targeting", label="targeting", applies_to=(ATTACKS,)),
    "targeting-bonus",
    "+{bonus} on attacks",
    "locks on to {target}",
    "fails to lock on to {target}",
    _fired,
)
_POWER = _Boost(
    Effect(kind="power", label="weapon power", applies_to=(DAMAGE,)),
    "power-bonus",
    "+{bonus} damage",
    "boosts the weapons",
    "fails to boost the weapons",
    _fired,
)


def _armed(move: StarWarsMove) -> Illegal | None:
    if not move.ship.loaded:
        return Illegal(f"{move.ship} has nothing to fire.", "Use /crew assist instead.")
    return None


def _shields_up(move: StarWarsMove) -> Illegal | None:
    if not move.ship.shields:
        return Illegal(
            f"{move.ship} has no shields up to angle.",
            "If it can, restore them with /crew shields.",
        )
    return None


def _scan(play: StarWarsPlay, move: StarWarsMove, succeeded: bool) -> None:
    """Failing reads the same as finding that nothing is there."""
    battle, ship = play.battle, move.ship
    others = (o for o in battle.ships.values() if o.side != ship.side and not o.in_reserve)
    unseen = (o for o in others if o.hidden and o.present and battle.in_contact(ship, o))
    nearest = min(unseen, key=lambda other: battle.range(ship, other), default=None)
    if succeeded and nearest:
        found = play.change(nearest, hidden=False)
        play.headline("{who} spots {target}", Result.SUCCESS, kind=Fact.FINDING, target=found)
    else:
        play.headline("{who} sweeps for hidden ships, and finds none")
    for other in play.battle.ships.values() if succeeded else ():
        in_sight = other.in_space and not other.hidden and battle.in_contact(ship, other)
        if in_sight and other.side != ship.side:
            cue(play, Cue.SCANNED, other)


def _target(play: StarWarsPlay, move: StarWarsMove, succeeded: bool) -> None:
    _TARGET.give(play, move, succeeded)
    if succeeded:
        cue(play, Cue.SCANNED, move.target)


def _holed(move: StarWarsMove) -> Illegal | None:
    if move.ship.hull >= move.ship.max_hull:
        return Illegal(f"{move.ship}'s hull is whole, so there is nothing to patch.")
    if budget.has_done(move.ship, PATCH.command):
        return Illegal(f"{move.ship}'s hull has been worked on this turn.", "Try again next turn.")
    return None


def _patched(move: StarWarsMove) -> int:
    ship = move.ship
    points = max(1, ship.max_hull * HOUSE(move.battle, "patch-percent") // 100)
    return min(ship.max_hull, ship.hull + points)


def _patch(play: StarWarsPlay, move: StarWarsMove, succeeded: bool) -> None:
    if not succeeded:
        play.headline("{who} fails to patch the hull")
        return
    ship = play.change(move.ship, hull=_patched(move))
    exact = Exact(ship, "{who} patches the hull: {was} → {now}")
    play.headline("{who} patches the hull", exact=exact, was=move.ship.hull, now=ship.hull)


STEADY = _job(
    "station copilot",
    "Copilot",
    "As copilot, give the pilot a bonus on every Pilot check for a round",
    PILOT_SKILL,
    _STEADY.give,
    seats=(COPILOT,),
    needs=(flying_alone,),
    effect=_STEADY.promise,
)

ANGLE = _job(
    "station angle",
    "Angle shields",
    "As shield operator, add to Defense against one arc until your next turn",
    ENGINEERING,
    _ANGLE.give,
    seats=(SHIELD_OPERATOR,),
    params=(Param("arc", "The arc to strengthen", choices=labels_of(Arc)),),
    needs=(_shields_up,),
    effect=_ANGLE.promise,
)

TARGET = _job(
    "station target",
    "Targeting",
    "As sensor operator, or by your astromech, add to attacks against one ship for a round",
    COMPUTERS,
    _target,
    seats=(SENSOR_OPERATOR, ASTROMECH),
    params=(target_param("The ship to lock on to"),),
    needs=(flying_alone, _armed, budget.left_to_players(SENSOR_OPERATOR)),
    lasting_limits=(hostile,),
    effect=_TARGET.promise,
)

SCAN = _job(
    "station scan",
    "Sensor sweep",
    "As sensor operator, spot the nearest hidden ship, if there is one",
    COMPUTERS,
    _scan,
    seats=(SENSOR_OPERATOR,),
    effect=lambda move: "Spots the nearest hidden ship, if there is one",
)

POWER = _job(
    "station power",
    "Power to weapons",
    "As engineer, add to the damage of every hit for a round",
    ENGINEERING,
    _POWER.give,
    seats=(ENGINEER,),
    needs=(flying_alone, _armed),
    effect=_POWER.promise,
)

PATCH = _job(
    "station patch",
    "Patch the hull",
    "As engineer, or by your astromech, win back a little of the hull",
    ENGINEERING,
    _patch,
    seats=(ENGINEER, ASTROMECH),
    needs=(_holed, budget.left_to_players(ENGINEER)),
    effect=lambda move: f"Hull {move.ship.hull} → {_patched(move)}",
)
