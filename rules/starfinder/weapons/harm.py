"""What an attack came to, in words that give away no hidden number. A recap shows nothing else."""

from collections.abc import Iterable

from rules.engine.state.events import Attempt, Means, Result
from rules.engine.words import in_words
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.design import Arc
from rules.starfinder.ship import StarfinderShip


def upshot(
    before: StarfinderBattle,
    after: StarfinderBattle,
    struck: Iterable[tuple[StarfinderShip, Arc | None]],
) -> str:
    """Such as "damaged, engines glitching"."""
    arcs = {ship.callsign: arc for ship, arc in struck}
    harms = (
        _harm(before.ships[key], after.ships[key], arc, named=len(arcs) > 1)
        for key, arc in arcs.items()
    )
    return "; ".join(harms)


def ending(dealt: int, harms: str) -> str:
    """Of a headline: " for 24: damaged"."""
    return f" for {dealt}" * bool(dealt) + f": {harms}" * bool(harms)


def as_attempt(
    before: StarfinderBattle,
    after: StarfinderBattle,
    target: StarfinderShip,
    arc: Arc,
    outcome: Result,
    means: Means,
) -> Attempt:
    """It is `shielded` just when the `upshot` says that a shield holds."""
    was, now = before.ships[target.callsign], after.ships[target.callsign]
    unhurt = (now.hull, now.ablative_armor) == (was.hull, was.ablative_armor)
    held = outcome is Result.HIT and unhurt and now.screens.at(arc) > 0
    return Attempt(target.id, outcome, means, held)


def _harm(was: StarfinderShip, now: StarfinderShip, arc: Arc | None, *, named: bool) -> str:
    if now.status is not was.status:
        return f"{now} is {now.status}"
    if now.hull < was.hull:
        brunt = now.health
    elif now.ablative_armor != was.ablative_armor:
        brunt = "armor holds"
    elif arc and was.screens.at(arc):
        brunt = f"{arc} shield {'holds' if now.screens.at(arc) else 'down'}"
    else:
        brunt = "hull holds"
    worse: dict[str, list[str]] = {}
    for system, state in now.damaged.items():
        if state > was.state_of(system):
            worse.setdefault(state.word, []).append(system.words)
    systems = (f"{in_words(names)} {state}" for state, names in worse.items())
    return (f"{now} " if named else "") + ", ".join((brunt, *systems))
