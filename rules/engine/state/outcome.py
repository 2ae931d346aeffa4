"""How each objective stands, whether a fight is over, and who has won it.

A lurking ship keeps no side in the fight and counts toward no objective, or the going on would
show. For the same reason a hidden objective can decide a fight, but never prolongs one.
"""

from typing import NamedTuple

from rules.engine.state.battle import Battle
from rules.engine.state.pieces import ENDINGS, Consequence, Goal, Objective, Standing, Trigger
from rules.engine.state.ship import NEUTRAL, Ship, Status
from rules.engine.state.sides import read_side


class Outcome(NamedTuple):
    winner: str | None
    """The side, unless none has won."""
    objective: Objective | None = None
    """The one whose winning or loss decided it."""
    decreed: bool = False
    """A trigger ended it."""

    @property
    def earned(self) -> bool:
        """Something brought it about, beyond there being one side or none."""
        return self.decreed or self.objective is not None


def outcome(battle: Battle) -> Outcome | None:
    """None while the fight goes on."""
    return judge(battle)[0] if battle.objectives else _decreed(battle) or _decide(battle, [])


def is_over(battle: Battle) -> bool:
    """A side that has yet to meet an enemy has not won."""
    if not (result := outcome(battle)):
        return False
    return result.earned or not all(s.active or s.lurking for s in battle.ships.values())


def ending(battle: Battle) -> Trigger | None:
    """The trigger that has ended the fight."""
    return next((each for each in battle.triggers if each.fired and each.then in ENDINGS), None)


def _decreed(battle: Battle) -> Outcome | None:
    if not (trigger := ending(battle)):
        return None
    side = read_side(trigger.what)
    winner = side if trigger.then is Consequence.WIN else _left_standing(battle, {side})
    return Outcome(winner, decreed=True)


def _left_standing(battle: Battle, losers: set[str]) -> str | None:
    """The one side that gains by the others' loss, if there is just one."""
    rivals = battle.sides_left - losers or {s.side for s in _in_the_open(battle)} - losers - {
        NEUTRAL
    }
    return rivals.pop() if len(rivals) == 1 else None


def judge(battle: Battle) -> tuple[Outcome | None, dict[int, Standing]]:
    """The outcome, and how each objective stands, by its id."""
    judged = [each.but(state=standing(battle, each)) for each in in_play(battle)]
    states = {
        each.id: each.state if each.locked else standing(battle, each) for each in battle.objectives
    }
    states |= {each.id: each.state for each in judged}
    result = (
        _decreed(battle)
        or _defeat_before_time(battle, judged)
        or _decide_unprolonged(battle, judged)
    )
    if not (result and battle.round):
        return result, states
    for each in judged:
        won = result.winner == each.side
        if each.kind is Goal.PROTECT and each.state is Standing.OPEN and won:
            states[each.id] = Standing.WON
        elif not won and _is_holding_out(battle, each):
            states[each.id] = Standing.LOST
    return result, states


def in_play(battle: Battle) -> list[Objective]:
    """The objectives as they would be if no ship lurked."""
    unseen = {callsign: "" for callsign, ship in battle.ships.items() if ship.lurking}
    sides = {ship.side for ship in _in_the_open(battle)}
    return [
        each.relinked(unseen)
        for each in battle.objectives
        if not (each.locked or each.goes_with(unseen)) and (each.side in sides or not each.hidden)
    ]


def _is_holding_out(battle: Battle, judged: Objective) -> bool:
    """Whether it is a survival that had yet to be met, by a side that has not got away."""
    was_met = any(o.id == judged.id and o.state is Standing.WON for o in battle.objectives)
    met = judged.state is Standing.WON and (was_met or _got_away(_fleet(battle, judged.side)))
    return judged.kind is Goal.SURVIVE and not met


def _defeat_before_time(battle: Battle, judged: list[Objective]) -> Outcome | None:
    """The turn that loses a fight may also end its last round, which then saves nobody."""
    timely = [o for o in judged if o.state is Standing.WON and _is_holding_out(battle, o)]
    if not timely:
        return None
    before = [each.but(state=Standing.OPEN) if each in timely else each for each in judged]
    result = _decide(battle, before)
    return result if result and all(each.side != result.winner for each in timely) else None


def _decide_unprolonged(battle: Battle, judged: list[Objective]) -> Outcome | None:
    told = [each for each in judged if not each.hidden]
    return _decide(battle, judged) or (_decide(battle, told) if told != judged else None)


def _decide(battle: Battle, judged: list[Objective]) -> Outcome | None:
    sides = battle.sides_left
    if not judged:
        return None if len(sides) > 1 else Outcome(next(iter(sides), None))
    # A mission in stages is won by its last.
    last_first = sorted(judged, key=lambda each: (each.kind is Goal.PROTECT, -each.id))
    if crowning := next((each for each in last_first if _wins(each, judged)), None):
        return Outcome(crowning.side, crowning)
    lost = [each for each in judged if each.state is Standing.LOST]
    losers = {each.side for each in lost}
    sides -= losers
    unfinished = any(_is_outstanding(each) for each in judged if each.side in sides)
    if len(sides) > 1 or (unfinished and not _by_forfeit(battle, losers)):
        return None
    if lost:
        return Outcome(_left_standing(battle, losers), lost[0])
    last = next(iter(sides), None)
    return Outcome(last) if last is None or _is_unopposed(battle, last) else None


def _wins(objective: Objective, judged: list[Objective]) -> bool:
    """Whether it is met, and leaves its side nothing to do. One ward's escape saves no other."""
    own = [each for each in judged if each.side == objective.side]
    if objective.kind is Goal.PROTECT:
        return all(each.state is Standing.WON for each in own)
    wanting = any(each.state is Standing.LOST or _is_outstanding(each) for each in own)
    return objective.state is Standing.WON and not wanting


def _is_outstanding(objective: Objective) -> bool:
    """Protecting asks for nothing to be done: it is enough that it is not lost."""
    return objective.state is Standing.OPEN and objective.kind is not Goal.PROTECT


def _by_forfeit(battle: Battle, losers: set[str]) -> bool:
    """Shooting down a rival does not do a side's own task for it, but the rival's failure does."""
    return bool(losers & battle.sides_left) or bool(losers & battle.player_sides)


def standing(battle: Battle, objective: Objective) -> Standing:
    kind, side = objective.kind, objective.side
    # A fight that a deadline decides is shown in its last round, and must stay decided.
    now = battle.round if objective.state is Standing.LOST else battle.shown_round
    if 0 < objective.by_round < now and objective.state is not Standing.WON:
        return Standing.LOST
    met, missed = battle.tally(objective)
    own = _fleet(battle, side)
    gone = bool(own) and not any(ship.active for ship in own)
    # Rounds go by whether or not anyone is left to survive them.
    too_late = kind is Goal.SURVIVE and gone and objective.state is not Standing.WON
    if met >= objective.needed and not too_late:
        return Standing.WON
    if objective.ships and len(objective.counted) - missed < objective.needed:
        return Standing.LOST
    if kind is Goal.CHECKS and _too_few_tries(battle, objective):
        return Standing.LOST
    if kind is Goal.PROTECT:
        return Standing.OPEN
    if gone:
        return Standing.WON if kind is Goal.SURVIVE and _got_away(own) else Standing.LOST
    if kind in (Goal.ESCAPE, Goal.SURVIVE) and own and _is_unopposed(battle, side):
        return Standing.WON
    return Standing.OPEN


def _too_few_tries(battle: Battle, objective: Objective) -> bool:
    return any(
        special.times - special.used < objective.needed - objective.successes
        for special in battle.specials
        if special.times and special.used and special.is_called(objective.name)
    )


def _fleet(battle: Battle, side: str) -> list[Ship]:
    return [ship for ship in _in_the_open(battle) if ship.side == side and not ship.is_object]


def _got_away(fleet: list[Ship]) -> bool:
    fates = {ship.status for ship in fleet}
    return Status.ESCAPED in fates and Status.ACTIVE not in fates


def _in_the_open(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if not ship.lurking]


def _is_unopposed(battle: Battle, side: str) -> bool:
    """It had enemies, and none of them is left fighting."""
    others = (ship for ship in _in_the_open(battle) if ship.side not in (side, NEUTRAL))
    enemies = [ship for ship in others if not ship.is_object]
    return bool(enemies) and not any(ship.active for ship in enemies)
