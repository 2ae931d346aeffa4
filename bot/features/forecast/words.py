"""A forecast in plain words, for Discord and for the terminal."""

from math import ceil

from rules.engine.state.battle import Battle
from rules.engine.state.pieces import Goal, Objective, Trigger
from rules.engine.words import counted, in_words
from rules.forecast.changes import Change, Lever
from rules.forecast.fights import MOST_ROUNDS, Ending, Way
from rules.forecast.tally import BARS, Difficulty, Tally

ASSUMPTION = "It assumes that players take the best plan every turn. They may do better, or worse."

_WAYS = {
    Way.MET: "{name} is done",
    Way.FAILED: "{name} fails",
    Way.OVERDUE: "time runs out for {name}",
    Way.TRIGGER: "the trigger {name} ends it",
    Way.BEATEN: "{losers} beaten",
    Way.FLED: "{losers} driven off",
    Way.UNDECIDED: f"nobody wins in {MOST_ROUNDS} rounds",
}
_ENDINGS_TOLD, _SHIPS_TOLD = 2, 4
_ENOUGH_FIGHTS, _DECISIVE = 10, 0.3
_STANDS_OUT = 1.4
"""Times an even share of the damage."""


def verdict(tally: Tally) -> str:
    chance = f"{tally.chance:.0%} ± {ceil(100 * tally.margin)}"
    words = f"{str(tally.difficulty).title()}: the players' chance to win is {chance}"
    easier = BARS[Difficulty(max(0, tally.difficulty - 1))]
    if tally.chance >= easier.won and tally.ship_lost > easier.ship_lost:
        return f"{words}, but they lose a ship in {tally.ship_lost:.0%} of fights"
    return words


def details(tally: Tally) -> list[str]:
    """What decides the fight, and what it costs."""
    shortest, longest = tally.usual_rounds
    spread = f" ({shortest} to {longest})" if shortest < longest else ""
    lines = (
        _endings(tally, won=True),
        _endings(tally, won=False),
        _first_loss(tally),
        _danger(tally),
        _cost(tally),
        f"Length: about {counted(tally.rounds, 'round')}{spread}",
    )
    return list(filter(None, lines))


def _endings(tally: Tally, *, won: bool) -> str:
    ways = [
        f"{_ending(tally, ending, won=won)} ({count / len(tally.fights):.0%})"
        for ending, count in tally.endings(won=won).most_common(_ENDINGS_TOLD)
    ]
    return f"They {'win' if won else 'fail'} when {', or '.join(ways)}" if ways else ""


def _ending(tally: Tally, ending: Ending, *, won: bool) -> str:
    whose = f"{ending.side}'s " if ending.side and ending.side not in tally.ours else ""
    losers = "the enemy is" if won else "they are"
    return _WAYS[ending.way].format(name=f"{whose}“{ending.name}”", losers=losers)


def _first_loss(tally: Tally) -> str:
    """Of a lone ship it would go without saying."""
    bereft, whole = tally.split(lambda fight: bool(fight.lost))
    if len(tally.losses) < 2 or min(len(bereft.fights), len(whole.fights)) < _ENOUGH_FIGHTS:
        return ""
    if whole.chance - bereft.chance < _DECISIVE:
        return ""
    return f"With a ship lost they win {bereft.chance:.0%}, and with none {whole.chance:.0%}"


def _danger(tally: Tally) -> str:
    harm = tally.harm
    if not harm.total():
        return "Danger: no enemy does any damage" if harm else "Danger: there is no enemy"
    [(worst, dealt)] = harm.most_common(1)
    idle = [callsign for callsign, amount in harm.items() if not amount]
    notes = []
    if dealt * len(harm) >= _STANDS_OUT * harm.total():
        notes.append(f"{worst} deals {dealt / harm.total():.0%} of the enemy's damage")
    if idle:
        named = in_words(idle) if len(idle) <= _SHIPS_TOLD else counted(len(idle), "ship")
        notes.append(f"{named} never {'do' if idle[1:] else 'does'} any damage")
    return f"Danger: {'; '.join(notes)}" if notes else ""


def _cost(tally: Tally) -> str:
    hull, losses = f"Cost: {tally.hull_lost:.0%} of the players' hull", tally.losses
    if not losses:
        return f"{hull}, and no ship is lost"
    [(callsign, count)] = losses.most_common(1)
    if count == sum(bool(fight.lost) for fight in tally.fights):
        return f"{hull}; {callsign} is lost in {tally.ship_lost:.0%} of fights"
    likeliest = f"{callsign} in {count / len(tally.fights):.0%}"
    return f"{hull}; a ship is lost in {tally.ship_lost:.0%} of fights, {likeliest}"


def result(tally: Tally) -> str:
    """Of a change."""
    figures = f"{tally.chance:.0%} won, a ship lost in {tally.ship_lost:.0%}"
    return f"{tally.difficulty} ({figures})"


def change(battle: Battle, offered: Change) -> str:
    """Short enough for a button on a phone, as a rule."""
    subject, value = offered.subject, offered.value
    match offered.lever:
        case Lever.REMOVE:
            return f"Remove {in_words(subject.split())}"
        case Lever.ADD:
            ally = battle.ships[subject].side in battle.player_sides
            return f"Add {counted(int(value), 'allied ship' if ally else 'ship')} like {subject}"
        case Lever.HULL:
            return f"Give {subject} {value} hull, not {battle.ships[subject].max_hull}"
        case Lever.RANGE:
            return f"Start {subject or 'the enemy'} at range {value}"
        case Lever.TACTIC:
            return f"Set the enemy's tactic to {value}"
        case Lever.MORALE if value == "none":
            return "The enemy fights to the end"
        case Lever.MORALE:
            return f"Enemies surrender at {value.split()[-1]}% hull"
        case _:
            return _edit(battle, offered)


def _edit(battle: Battle, offered: Change) -> str:
    piece, value = offered.piece(battle), offered.value
    if isinstance(piece, Trigger):
        return f"{', '.join(piece.ships)}: {piece.then} {value}, not {piece.when}"
    if not isinstance(piece, Objective):
        return f"DC {value}, not {piece.dc}: {piece.title}"
    if offered.lever is Lever.DEADLINE:
        return f"By round {value}: {piece.title}"
    unit = {Goal.SURVIVE: "round", Goal.CHECKS: "check"}.get(piece.kind, "ship")
    return f"{counted(int(value), unit)}, not {piece.needed}: {piece.title}"
