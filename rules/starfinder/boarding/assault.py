"""The boarding attack: d20 against the ship's Boarding Resistance, and what comes of it."""

from math import ceil

from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier
from rules.engine.ruleset import RuledPlay
from rules.engine.state.boarding import Verdict
from rules.engine.state.effects import Effect, Until
from rules.engine.state.events import Fact, Result
from rules.engine.state.outcome import outcome
from rules.engine.state.ship import Status
from rules.starfinder import bays
from rules.starfinder.battle import HOUSE, BoardingParty, StarfinderBattle, StarfinderPlay
from rules.starfinder.boarding import parties
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import damage

_COMPLEMENT_MODIFIERS = {80: 4, 50: 2, 20: 0, 10: -4, 0: -8}
"""From each percentage of the defenders up."""
_SPENT = Effect(kind=EffectKind.UNGUARDED, label="antipersonnel weapon spent", until=Until.REMOVED)
_HEADLINES = {
    Verdict.OVERRUN: "{ship}'s boarders cut through {target}'s crew",
    Verdict.SABOTAGED: "{ship}'s boarders sabotage {target}",
    Verdict.UNDECIDED: "{target}'s crew hold off {ship}'s boarders",
    Verdict.REPELLED: "{target}'s crew drive back {ship}'s boarders",
    Verdict.ROUTED: "{target}'s crew rout {ship}'s boarders",
}


def complement_modifier(size: int, defenders: int) -> int:
    if size > defenders:
        return 8
    bands = _COMPLEMENT_MODIFIERS.items()
    return next(modifier for percent, modifier in bands if 100 * size >= percent * defenders)


def resistance(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    design = ship.design
    security = design.security + (0 if ship.under(EffectKind.UNGUARDED) else design.antipersonnel)
    return HOUSE(battle, "boarding-base") + int(design.tier) + security + bays.training(design)


def check(battle: StarfinderBattle, party: BoardingParty) -> Check:
    """Insight bonuses do not stack, so only the best officer's counts."""
    ship, target = battle.ships[party.ship], battle.ships[party.target]
    modifiers = [
        Modifier("tier", int(ship.design.tier)),
        Modifier("numbers", complement_modifier(party.size, parties.defenders(battle, target))),
        Modifier("training", party.training),
        Modifier("leader", party.lead),
    ]
    rallied = max((effect.value for effect in target.under(EffectKind.RALLIED)), default=0)
    return Check(
        ship,
        modifiers,
        resistance(battle, target) + rallied,
        "BR",
        against=target,
        purpose="boarders",
        target_modifiers=[Modifier("officer", rallied)],
    )


def _verdict(margin: int) -> Verdict:
    if margin >= 0:
        return Verdict.OVERRUN if margin >= 5 else Verdict.SABOTAGED
    if margin <= -5:
        return Verdict.ROUTED if margin <= -10 else Verdict.REPELLED
    return Verdict.UNDECIDED


def attack(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """Each of a ship's parties fights one round."""
    for party in play.battle.parties_from(ship):
        target = play.battle.ships[party.target]
        if target.present and not (play.battle.on_foot or outcome(play.battle)):
            with play.scene(ship, Fact.CREW_ACTION, targets=[target]):
                _attack(play, party, target)


def _attack(play: StarfinderPlay, party: BoardingParty, target: StarfinderShip) -> None:
    roll = play.check(check(play.battle, party))
    play.lift(target, [each for each in target.under(EffectKind.RALLIED) if each.single_use])
    if target.design.antipersonnel:
        play.renew(target, _SPENT)
    parties.replace(play, party, unled := party.but(lead=0, system=""))
    verdict = _verdict(roll.margin)
    inspired = party.lead and roll.natural == 20 and HOUSE(play.battle, "natural-20s")
    _befall(play, target, unled, verdict, [party.system, *[""] * bool(inspired)])
    taken = play.now(target).status is Status.CAPTURED
    play.headline(
        "{ship}'s boarders take {target}" if taken else _HEADLINES[verdict], says="status" * taken
    )


def _befall(
    play: StarfinderPlay,
    ship: StarfinderShip,
    party: BoardingParty | None,
    verdict: Verdict,
    systems: list[str],
) -> None:
    if verdict in (Verdict.OVERRUN, Verdict.SABOTAGED) and not ship.is_object:
        damage.take_criticals(play, ship, systems, 0, routine=False)
    if verdict is Verdict.OVERRUN and play.now(ship).present:
        _overrun(play, play.now(ship), party)
    if party and verdict in (Verdict.REPELLED, Verdict.ROUTED):
        parties.lose(play, party, party.size if verdict is Verdict.ROUTED else ceil(party.sent / 3))


def _overrun(play: StarfinderPlay, ship: StarfinderShip, party: BoardingParty | None) -> None:
    """A tenth of the complement falls. The players' characters are last, and no roll fells them."""
    standing, tenth = parties.defenders(play.battle, ship), ceil(parties.complement(ship) / 10)
    boarders = play.battle.ships[party.ship] if party else None
    if fallen := min(tenth, standing - len(ship.people)):
        parties.strike_down(play, ship, fallen)
    if ship.people and fallen < tenth:
        _last_stand(play, ship, boarders)
    elif fallen == standing:
        play.change(ship, status=Status.CAPTURED)
        if boarders and ship.active:
            play.tell(Fact.DAMAGE, "", Result.KILL, ship=boarders, target=ship, amount=0)


def _last_stand(
    play: StarfinderPlay, ship: StarfinderShip, boarders: StarfinderShip | None
) -> None:
    play.tell(Fact.CONDITION, "Only the players' characters still hold {ship}.", ship=ship)
    if boarders and play.is_acting(boarders) and isinstance(play, RuledPlay) and play.gm_at_hand:
        play.battle = play.battle.held_for(ship, boarders)
        play.tell(Fact.CONDITION, "The battle is held until the GM says how they fare.")


def after_fight_on_foot(
    play: StarfinderPlay, ship: StarfinderShip, boarders: StarfinderShip | None, verdict: Verdict
) -> None:
    """It counts as a boarding attack that came to the same."""
    _befall(play, ship, _party_aboard(play.battle, ship, boarders), verdict, [""])


def _party_aboard(
    battle: StarfinderBattle, ship: StarfinderShip, boarders: StarfinderShip | None
) -> BoardingParty | None:
    parties_there = battle.parties_aboard(ship)
    return next((p for p in parties_there if not boarders or p.ship == boarders.callsign), None)


def challenge(
    battle: StarfinderBattle, ship: StarfinderShip, boarders: StarfinderShip | None
) -> list[str]:
    """The book's guide to how hard the fight on foot should be."""
    party = _party_aboard(battle, ship, boarders)
    boarders = boarders or (battle.ships[party.ship] if party else None)
    enemy = boarders if ship.side in battle.player_sides else ship
    if not enemy:
        return []
    rating = int(enemy.design.tier) - 1
    if party:
        gap = resistance(battle, ship) - check(battle, party).bonus
        rating += (gap <= 5) - (gap >= 15)
    return [f"For some of the party this is about CR {max(1, rating)}; add 1 or more for them all."]
