"""What a fight on foot does to the ship that it was fought aboard."""

from rules.engine.actions.action import Provenance
from rules.engine.ruleset import Rule
from rules.engine.state.boarding import Verdict
from rules.starwars.battle import StarWarsPlay
from rules.starwars.scales import HOUSE
from rules.starwars.ship import StarWarsShip

_REPAIR_DCS = {Verdict.SABOTAGED: "ion-dc", Verdict.OVERRUN: "ion-dc-limit"}

RULINGS = (
    Rule(
        "Sabotage",
        "Boarders who win on foot stop the ship as an ion hit does. The repair is DC 10, or 30 if"
        " it was overrun. Boarders who lose change nothing.",
        Provenance.HOUSE,
    ),
)


def sabotage(play: StarWarsPlay, ship: StarWarsShip, verdict: Verdict) -> None:
    if verdict in _REPAIR_DCS and ship.active and not ship.is_object:
        play.change(ship, ion_dc=max(ship.ion_dc, HOUSE(play.battle, _REPAIR_DCS[verdict])))
