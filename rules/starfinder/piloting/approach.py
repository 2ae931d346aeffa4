"""Before initiative: where a contact begins, and what comes of each side's intent."""

from itertools import combinations
from math import ceil

from rules.engine.actions.action import Param, Provenance
from rules.engine.errors import Illegal
from rules.engine.state.battle import Answer
from rules.engine.state.events import Fact
from rules.engine.state.outcome import outcome
from rules.engine.state.positions import REAR
from rules.engine.words import counted
from rules.starfinder import terrain
from rules.starfinder.battle import RangeIntent, StarfinderBattle, StarfinderMove, StarfinderPlay
from rules.starfinder.piloting import chase
from rules.starfinder.ship import StarfinderShip

Pair = tuple[StarfinderShip, StarfinderShip]

_MEANING = {
    RangeIntent.CLOSE: "close in",
    RangeIntent.KEEP: "keep its distance",
    RangeIntent.AWAY: "get away",
}
_CHOICES = {
    RangeIntent.CLOSE.value: "close in",
    RangeIntent.KEEP.value: "keep distance",
    RangeIntent.AWAY.value: "get away",
}
_QUESTION = "approach"
_ANSWERS = tuple(
    Answer(label=label.capitalize(), action="helm approach", args={"intent": intent})
    for intent, label in _CHOICES.items()
)
"""A side that does not answer in time closes in, for only that is sure to lead somewhere."""


def passive_sensor_range(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    return max(1, terrain.sensed(battle, 2 * ship.design.sensor_range))


def contact_distance(
    battle: StarfinderBattle, newcomer: StarfinderShip, other: StarfinderShip
) -> int:
    """The players defend. Between other sides, whoever was there first does."""
    players = battle.player_sides
    defends = newcomer.side in players and other.side not in players
    defender, intruder = (newcomer, other) if defends else (other, newcomer)
    return passive_sensor_range(battle, intruder if defender.is_object else defender)


def _pairs(battle: StarfinderBattle) -> list[Pair]:
    ships = [ship for ship in battle.ships.values() if ship.fights and not ship.hidden]
    return [(ship, other) for ship, other in combinations(ships, 2) if ship.is_enemy_of(other)]


def _firing_range(pair: Pair) -> int:
    return max((gun.increment for ship in pair for gun in ship.guns.values()), default=1)


def situation(battle: StarfinderBattle) -> list[str]:
    if battle.intents:
        return [f"Approach: {side} means to {_MEANING[to]}" for side, to in battle.intents.items()]
    if battle.round or battle.calling or battle.chases or not _pairs(battle):
        return []
    return ["Contact: before initiative, each side can close in or get away with /helm approach"]


def _before_the_fight(move: StarfinderMove) -> Illegal | None:
    if move.battle.round:
        return Illegal(
            "The approach comes before initiative.", "Now use /helm close, back-off or flee."
        )
    if move.battle.chases:
        return Illegal(
            "A chase is on, and it is played in rounds.",
            gm_cure="The GM begins with /initiative close.",
        )
    if move.ship.hidden:
        return Illegal(
            f"{move.ship} is hidden, and lies in wait.",
            gm_cure="The GM can /gm reveal or /gm place it.",
        )
    if not _pairs(move.battle):
        return Illegal(
            f"{move.ship} has no opponent to approach.", gm_cure="The GM can /gm add one."
        )
    return None


def _approach(play: StarfinderPlay, move: StarfinderMove) -> None:
    intent = RangeIntent(move["intent"])
    intents = {**move.battle.intents, move.ship.side: intent}
    pairs = _pairs(move.battle)
    sides = {ship.side for pair in pairs for ship in pair}
    _withdraw_questions(play, move.ship.side)
    if waiting := sorted(sides - intents.keys()):
        play.update(intents=intents)
        play.headline("{ship} means to {intent}", intent=_MEANING[intent])
        play.tell(Fact.NOTE, "Waiting for {sides} to choose.", sides=" and ".join(waiting))
        for side in waiting:
            _ask(play, [ship for pair in pairs for ship in pair if ship.side == side])
        return
    close(play)
    fleeing = {side for side in sides if intents[side] is RangeIntent.AWAY}
    if fleeing == sides:
        upshot = _part(play, pairs)
    elif fleeing:
        upshot = _give_chase(play, pairs, fleeing)
    else:
        upshot = _close_in(
            play, pairs, {side for side in sides if intents[side] is RangeIntent.CLOSE}
        )
    play.headline("{ship} means to {intent}: {upshot}", intent=_MEANING[intent], upshot=upshot)


def _ask(play: StarfinderPlay, ships: list[StarfinderShip]) -> None:
    """One ship answers for its side, and one with a player aboard if there is any."""
    if not any(play.battle.question(ship, _QUESTION) for ship in ships):
        lead = max(ships, key=lambda ship: bool(ship.people))
        play.ask(lead, _QUESTION, "Does {ship} close in, keep its distance or get away?", _ANSWERS)


def _withdraw_questions(play: StarfinderPlay, side: str = "") -> None:
    for question in play.battle.questions:
        if question.kind == _QUESTION and side in ("", play.battle.ships[question.ship].side):
            play.close(question)


def close(play: StarfinderPlay) -> None:
    """Forget what each side has chosen, and stop waiting for the rest."""
    play.update(intents={})
    _withdraw_questions(play)


def _call_initiative(play: StarfinderPlay) -> None:
    """The call has deadlines of its own, so a posted battle carries on without the GM."""
    play.update(calling=True)
    play.tell(
        Fact.NOTE,
        "Captains, /initiative roll. The GM then begins with /initiative close.",
        for_gm=True,
    )


def _close_in(play: StarfinderPlay, pairs: list[Pair], closing: set[str]) -> str:
    """Play out whole rounds until some ship can fire."""
    battle = play.battle
    rates = [sum(ship.speed for ship in pair if ship.side in closing) for pair in pairs]
    gaps = [battle.range(*pair) - _firing_range(pair) for pair in pairs]
    if min(gaps) <= 0:
        _call_initiative(play)
        return "the ships are in weapon range already"
    if not any(rates):
        play.tell(
            Fact.NOTE, "Either side can choose again, or the GM can /initiative call.", for_gm=True
        )
        return "the distance does not change"
    rounds, first = min((ceil(gaps[i] / rate), i) for i, rate in enumerate(rates) if rate)
    for pair, rate in zip(pairs, rates, strict=True):
        play.place(*pair, max(1, battle.range(*pair) - rounds * rate))
    ship, other = pairs[first]
    play.tell(
        Fact.POSITION, "{ship} and {other} are the first that can fire.", ship=ship, other=other
    )
    _call_initiative(play)
    change = f"{battle.range(ship, other)} → {play.battle.range(ship, other)}"
    return f"{change} after {counted(rounds, 'round')}, in weapon range"


def _part(play: StarfinderPlay, pairs: list[Pair]) -> str:
    for pair in pairs:
        beyond = max(chase.active_sensor_range(play.battle, ship) for ship in pair) + 1
        play.place(*pair, max(beyond, play.battle.range(*pair)), REAR, REAR)
        for ship in pair:
            if play.now(ship).active:
                chase.escape(play, ship)
    play.tell(Fact.NOTE, "The GM can close the battle with /battle end.", for_gm=True)
    return "the ships part, and lose each other"


def _give_chase(play: StarfinderPlay, pairs: list[Pair], fleeing: set[str]) -> str:
    """To keep one's distance from a ship that runs is to chase it too."""
    hunts = [
        (pursuer, quarry)
        for pair in pairs
        for pursuer, quarry in (pair, pair[::-1])
        if quarry.side in fleeing and pursuer.side not in fleeing
    ]
    for pursuer, quarry in hunts:
        chase.line_up(play, pursuer, quarry)
        if chase.has_in_range(play.battle, pursuer, quarry):
            play.tell(
                Fact.NOTE,
                "{ship} has {target} in weapon range already, so that is a fight.",
                ship=pursuer,
                target=quarry,
            )
        elif chase.senses(play.battle, pursuer, quarry):
            chase.begin(play, pursuer, quarry)
            play.tell(
                Fact.LINK,
                "{ship} chases {target} from {distance} hexes.",
                ship=pursuer,
                target=quarry,
                says="chase",
                distance=play.battle.range(pursuer, quarry),
            )
        elif play.now(quarry).active and chase.slip_away(play, quarry):
            play.tell(
                Fact.STATUS,
                "{target} is beyond {ship}'s sensors already, and escapes.",
                target=quarry,
                ship=pursuer,
            )
    if not outcome(play.battle):
        _call_initiative(play)
    return "a chase begins" if play.battle.chases else "the chase ends before it starts"


APPROACH = chase.decision(
    "helm approach",
    "Approach",
    "Before initiative: close, keep your distance or get away",
    Provenance.SOURCE,
    _approach,
    params=(Param("intent", "What your side does", choices=_CHOICES),),
    needs=(_before_the_fight,),
    effect=lambda move: f"Your side means to {_MEANING[RangeIntent(move['intent'])]}",
    out_of_turn=True,
)
