"""What a blow does: DR comes off once, the shields take what they can, and the hull the rest."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.engine.actions.checks import D20
from rules.engine.actions.cueing import cue
from rules.engine.actions.recorder import Exact
from rules.engine.dice.expectation import mean_after
from rules.engine.dice.formula import parse
from rules.engine.dice.rolls import Modifier
from rules.engine.state.events import Attempt, Fact, Means, Result
from rules.engine.state.pieces import Cue
from rules.engine.state.ship import Status
from rules.starwars import states
from rules.starwars.battle import StarWarsBattle, StarWarsPlay
from rules.starwars.scales import HOUSE
from rules.starwars.ship import StarWarsShip


@lru_cache(maxsize=1024)
def expected(formula: str, times: int, dr: int) -> float:
    """The mean of a multiplied roll after DR."""
    dice = parse(formula)
    return mean_after(dice._replace(times=dice.times * times), dr)


def of_a_shot(formula: str, hit: float, times: int, dr: int) -> float:
    """The mean of a shot with that chance to hit, where a critical multiplies it."""
    critical = hit / len(D20)  # One face threatens, and the second roll must hit.
    return (hit - critical) * expected(formula, 1, dr) + critical * expected(formula, times, dr)


def strike(
    play: StarWarsPlay,
    ship: StarWarsShip,
    rolled: int,
    *extras: Modifier,
    attacker: StarWarsShip | None = None,
    ion: bool = False,
    direct: bool = False,
    headlined: bool = True,
) -> int:
    """Deal damage, and return what got past DR.

    Ion damage spares the hull, and direct damage skips DR and shields. Where it is `headlined`,
    the caller sums it up with `headline`.
    """
    cue(play, Cue.HIT, ship)
    before, amount = play.now(ship), rolled + sum(extra.value for extra in extras)
    through = max(0, amount if direct else amount - before.design.dr)
    absorbed = 0 if direct else min(through, before.shields)
    beyond = through - absorbed
    after = play.change(
        ship, shields=before.shields - absorbed, hull=before.hull - (0 if ion else beyond)
    )
    status = _status_after(play.battle, after) if beyond and not ion else after.status
    killed = before.active and status is not Status.ACTIVE
    by = attacker or before
    parts = (Modifier("rolled", rolled), *extras, Modifier("DR", min(0, through - amount)))
    _report(play, before, after, by, parts, through, killed=killed, ion=ion, routine=headlined)
    if ion:
        _ionize(play, after, beyond)
    elif status is not after.status:
        play.change(ship, status=status)
        play.tell(
            Fact.STATUS,
            "{ship} is {status}.",
            ship=ship,
            status=status,
            says=states.STATUS,
            routine=headlined,
        )
    return through


def fate(play: StarWarsPlay, before: StarWarsShip) -> str:
    """The worst that has befallen a ship, for the end of a headline."""
    now = play.now(before)
    if now.status is not before.status:
        return f"{now} is {now.status}"
    if now.ionized and not before.ionized:
        return "ionized"
    return "shields down" if before.shields and not now.shields else ""


def as_attempt(play: StarWarsPlay, target: StarWarsShip, hit: Result, means: Means) -> Attempt:
    """Once its damage is dealt."""
    return Attempt(target.id, hit, means, shielded=play.now(target).shields > 0)


def headline(
    play: StarWarsPlay,
    template: str,
    before: StarWarsShip,
    dealt: int,
    outcome: Result | None = None,
    **values: Any,
) -> None:
    """Sum up a blow, and add "for 55: shields down", as far as it may be known."""
    upshot = fate(play, before)
    ending = ": {upshot}" * bool(upshot)
    exact = Exact(before, template + " for {amount}" + ending)
    values |= {"amount": dealt, "upshot": upshot, "exact": exact}
    if play.now(before).status is not before.status and not outcome:
        values.setdefault("kind", Fact.STATUS)
    play.headline(template + ending, outcome, **values)


def status_at(battle: StarWarsBattle, ship: StarWarsShip, hull: int) -> Status:
    if hull > 0:
        return Status.ACTIVE
    if ship.is_object:
        return Status.DESTROYED
    wrecked = -100 * hull >= HOUSE(battle, "destroyed-percent") * ship.max_hull
    return Status.DESTROYED if wrecked else Status.DISABLED


def _status_after(battle: StarWarsBattle, ship: StarWarsShip) -> Status:
    """After damage to the hull. A ship that was already disabled is destroyed."""
    return status_at(battle, ship, ship.hull) if ship.active else Status.DESTROYED


def _ionize(play: StarWarsPlay, ship: StarWarsShip, points: int) -> None:
    battle = play.battle
    if ship.active and not ship.is_object and points > HOUSE(battle, "ion-threshold"):
        bands = (points - 1) // HOUSE(battle, "ion-band")
        dc = HOUSE(battle, "ion-dc") + bands * HOUSE(battle, "ion-dc-step")
        dc = max(ship.ion_dc, min(dc, HOUSE(battle, "ion-dc-limit")))
        play.change(ship, ion_dc=dc)
        template = "{ship} is ionized: it cannot move or fire until its crew repairs it"
        exact = Exact(ship, template + ", at DC {dc}.")
        play.tell(
            Fact.CONDITION, template + ".", exact=exact, ship=ship, dc=dc, says=states.IONIZED
        )


def _report(
    play: StarWarsPlay,
    before: StarWarsShip,
    after: StarWarsShip,
    attacker: StarWarsShip,
    parts: Sequence[Modifier],
    through: int,
    *,
    killed: bool,
    ion: bool,
    routine: bool,
) -> None:
    """While numbers are hidden the amount is the roll, since the two together would give DR."""
    hidden, amount = play.battle.options.hide_numbers, through - parts[-1].value
    pools = (("shields", before.shields, after.shields), ("hull", before.hull, after.hull))
    changes = ", ".join(
        f"{name} {was} → {now}".replace("-", "−") for name, was, now in pools if was != now
    )
    play.tell(
        Fact.DAMAGE,
        "{target}: {health}, with {shields}.",
        Result.KILL if killed else None,
        exact=Exact(after, "{target} takes {taken}: {changes}."),
        ship=attacker,
        target=after,
        amount=max(0, amount) if hidden else through,
        parts=[part for part in parts if part.value],
        routine=routine,
        health=after.veil(0).health if hidden else after.health,
        shields=after.shield_strength,
        taken=f"{through}{' ion' * ion}{f' after DR {before.design.dr}' * (through < amount)}",
        changes=changes or ("no shields to drain" if ion and through else "no damage"),
    )
