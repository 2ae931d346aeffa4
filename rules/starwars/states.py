"""A ship's links and conditions, with the words for a change that no event tells."""

from collections.abc import Iterator, Mapping

from rules.engine.state.events import Fact, State
from rules.starwars.ship import STANCE_WORDS, StarWarsShip

STATUS, PURSUIT, HOLD, WING, CONTACT = "status", "pursuit", "hold", "wing", "contact"
IONIZED, CONTROL, STANCE, SURPRISED, COURSE = "ionized", "control", "stance", "surprised", "course"

_LINKS = {
    PURSUIT: ("{ship} is pursuing {target}.", "{ship} is no longer pursuing {target}."),
    HOLD: ("{ship} is held in {target}'s beam.", "{ship} is no longer held by {target}."),
    WING: ("{ship} flies in {target}'s wing.", "{ship} is out of {target}'s wing."),
    CONTACT: ("{ship} has eluded {target}.", "{ship} is no longer eluding {target}."),
}
_CONDITIONS = {
    IONIZED: ("{ship} is ionized.", "{ship} is no longer ionized."),
    CONTROL: ("{ship} is out of control.", "{ship} is under control again."),
    STANCE: ("{ship}'s stance: {value}.", "{ship} drops its stance."),
    SURPRISED: ("{ship} is surprised.", "{ship} is no longer surprised."),
    COURSE: ("{ship}'s successes toward a jump: {value}.", "{ship}'s course is lost."),
}
_ROUTINE = (CONTACT, STANCE, SURPRISED)
"""A headline tells how these begin, and they end of their own accord."""


def of(ship: StarWarsShip, ships: Mapping[str, StarWarsShip]) -> Iterator[State]:
    links = [(PURSUIT, ship.quarry), (HOLD, ship.captor), (WING, ship.leader)]
    for name, other in (*links, *((CONTACT, callsign) for callsign in ship.eluded)):
        if other:
            yield State(name, Fact.LINK, ship, *_LINKS[name], ships[other], "", name in _ROUTINE)
    conditions = {
        IONIZED: ship.ionized,
        CONTROL: ship.out_of_control,
        STANCE: ship.stance and STANCE_WORDS[ship.stance],
        SURPRISED: ship.surprised,
        COURSE: ship.plotted,
    }
    for name, value in conditions.items():
        if value:
            words = _CONDITIONS[name]
            yield State(name, Fact.CONDITION, ship, *words, None, str(value), name in _ROUTINE)
