"""The book's option that gives every seat a critical effect on a natural 20."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.engine.actions.action import Provenance
from rules.engine.dice.rolls import Roll
from rules.engine.ruleset import Rule
from rules.engine.state.effects import ANY_ROLL, ATTACKS, DEFENSE, PILOTING, Effect, Until
from rules.engine.state.events import Fact
from rules.starfinder.battle import HOUSE, StarfinderMove, StarfinderPlay
from rules.starfinder.effects import (
    DIVERT_CHECK,
    SCAN_CHECK,
    SCIENCE,
    SPEED,
    TURNING,
    EffectKind,
    Phase,
)


class Reward(NamedTuple):
    """What a natural 20 adds to a success. Where it has no effects, its action sees to it."""

    words: str
    effects: tuple[Effect, ...] = ()
    hostile: bool = False
    """The effects go to the action's target."""
    replaces: EffectKind | None = None
    """The kind of the ordinary effect, where this is a stronger one."""


def _effect(kind: EffectKind, label: str = "natural 20", **fields: Any) -> tuple[Effect]:
    return (Effect(kind=kind, label=label, **fields),)


def _bonus(value: int, *subjects: str, **fields: Any) -> tuple[Effect]:
    return _effect(EffectKind.SPURRED, value=value, applies_to=subjects, **fields)


def _next_rolled_twice(subject: str) -> tuple[Effect]:
    return _effect(
        EffectKind.INSPIRED,
        "rolls twice",
        applies_to=(subject,),
        until=Until.REMOVED,
        single_use=True,
    )


_EVASIVE = Reward("+2 AC and TL", _bonus(2, DEFENSE))
_NIMBLE = Reward("+2 more on the pilot's next turn or flip", _bonus(2, TURNING, single_use=True))
_WEAK_SPOT = Reward(
    "the next hit on its hull has a 25% chance of a critical",
    _effect(EffectKind.WEAK_SPOT, "weak spot", until=Until.REMOVED),
)
_RATTLED = tuple(
    Effect(
        kind=EffectKind.TAUNTED, label="taunted", value=-2, applies_to=ANY_ROLL, phase=phase
    ).but(until=Until.TURN_ENDS)
    for phase in Phase
)

_BY_SEAT: Mapping[str, Mapping[str, Reward]] = {
    "the captain": {
        "Demand": Reward("the same officer can be pressed once more in this fight"),
        "Encourage": Reward("the bonus is +4", _bonus(2, *ANY_ROLL, single_use=True)),
        "Moving Speech": Reward("those checks are at +2 as well", _bonus(2, *ANY_ROLL)),
        "Orders": Reward("the captain takes another action"),
        "Taunt": Reward("the penalty covers the enemy's whole next turn", _RATTLED, hostile=True),
    },
    "the pilot": {
        "Turn": _EVASIVE,
        "Turn in Place": _EVASIVE,
        "Back Off": Reward("it opens the distance by its whole speed, even abeam"),
        "Barrel Roll": _EVASIVE,
        "Evade": Reward("the bonus is +4", _bonus(2, DEFENSE)),
        "Flip and Burn": Reward("it loses no speed"),
        "Flyby": Reward("+2 gunnery against that ship", _bonus(2, ATTACKS)),
        "Audacious Gambit": Reward("+4 AC and TL", _bonus(4, DEFENSE)),
    },
    "an engineer": {
        "Divert to engines": _NIMBLE,
        "Divert to science": Reward(
            "science checks keep the better of two rolls",
            _effect(EffectKind.INSPIRED, "rolls twice", applies_to=(SCIENCE,)),
        ),
        "Divert to shields": Reward(
            "twice the points, and any beyond the maximum last until the next turn",
            _effect(EffectKind.OVERCHARGED, "shields overcharged", until=Until.REMOVED),
        ),
        "Divert to weapons": Reward(
            "damage dice that show 1 count as their highest face",
            _effect(EffectKind.REDLINED, "weapons redlined"),
        ),
        "Overpower": Reward("the first system that can use it has Divert's natural 20"),
        "Hold It Together": Reward("it holds for 1d4 rounds"),
        "Patch": Reward(
            "the next critical there only removes the patch",
            _effect(EffectKind.REINFORCED, "sturdy patch", until=Until.REMOVED),
        ),
        "Quick Fix": Reward("the repair lasts a day"),
    },
    "a science officer": {
        "Balance": Reward("5% of the core's output is added first, up to the maximum"),
        "Improve Countermeasures": Reward(
            "its gunners are at −2 as well",
            _bonus(-2, ATTACKS, until=Until.TURN_ENDS),
            hostile=True,
        ),
        "Lock On": Reward(
            "every hit this round is critical on a 19", _effect(EffectKind.KEEN, "critical on 19")
        ),
        "Scan": _WEAK_SPOT,
        "Target System": Reward(
            "it holds for every hit this round", _effect(EffectKind.AIMED, "Target System")
        ),
    },
    "the chief mate": {
        "Hard Turn": _NIMBLE,
        "Maintenance Panel Access": Reward(
            "the next Divert keeps the better of two rolls", _next_rolled_twice(DIVERT_CHECK)
        ),
        "Manual Realignment": Reward(
            "the next Scan keeps the better of two rolls", _next_rolled_twice(SCAN_CHECK)
        ),
        "Maximize Speed": Reward(
            "the +2 speed lasts through the next turn",
            _effect(EffectKind.POWERED, value=2, applies_to=(SPEED,), turns=2),
            replaces=EffectKind.POWERED,
        ),
        "Targeting Aid": Reward(
            "every gunner has it against the nearest enemy",
            _effect(EffectKind.AIDED, "Targeting Aid"),
        ),
    },
    "the magic officer": {
        "Eldritch Shot": Reward(
            "its damage dice that show 1 count as 2", _effect(EffectKind.EMPOWERED, "Eldritch Shot")
        ),
        "Mystic Haze": Reward(
            "the bonus is +2, to TL as well",
            _effect(EffectKind.HAZE, "Mystic Haze", value=2, applies_to=(DEFENSE,), turns=2),
            replaces=EffectKind.HAZE,
        ),
        "Precognition": Reward("the bonus is +4", _bonus(2, PILOTING, single_use=True)),
        "Psychic Currents": Reward(
            "+2 speed this turn", _effect(EffectKind.POWERED, value=2, applies_to=(SPEED,))
        ),
        "Scrying": _WEAK_SPOT,
    },
}
REWARDS = {name: reward for rewards in _BY_SEAT.values() for name, reward in rewards.items()}


def rolled(play: StarfinderPlay, roll: Roll) -> bool:
    """Whether a check has earned its action's reward."""
    return roll.success and roll.natural == 20 and bool(HOUSE(play.battle, "natural-20s"))


def reward(play: StarfinderPlay, move: StarfinderMove, roll: Roll, name: str, **scope: str) -> bool:
    """Give it, if the roll has earned it. `scope` narrows its effects to a member, or the like."""
    if not rolled(play, roll):
        return False
    earned = REWARDS[name]
    ship = move.target if earned.hostile else move.ship
    if earned.replaces:
        play.lift(ship, play.now(ship).under(earned.replaces)[-1:])
    for effect in earned.effects:
        if not _covered(effect, play.now(ship).under(effect.kind)):
            play.afflict(ship, effect.but(**scope))
    play.tell(Fact.CONDITION, "Natural 20 on {name}: {words}.", name=name, words=earned.words)
    return True


def _covered(effect: Effect, others: Sequence[Effect]) -> bool:
    """A taunt does not count twice in the phase that it named."""
    return effect.kind == EffectKind.TAUNTED and any(e.phase == effect.phase for e in others)


RULINGS = (
    Rule(
        "Natural 20s",
        "Off unless the house number natural-20s is 1, as it is in the bundled scenarios. A check"
        " that succeeds on a natural 20 then does more, as follows. A minor action gains nothing,"
        " nor does one with no check. Turning rewards become +2 on the next turning stunt, Turn"
        " and Turn in Place have Maneuver's reward, and a weak spot is in no one quadrant.",
        Provenance.READING,
    ),
    *(
        Rule(
            f"A natural 20 for {seat}",
            " ".join(f"{name}: {reward.words}." for name, reward in rewards.items()),
            Provenance.LATER,
        )
        for seat, rewards in _BY_SEAT.items()
    ),
)
