"""The GM holds the battle while a fight is played on foot, and then says how that went."""

from rules.engine.errors import Illegal, Malformed
from rules.engine.ruleset import RuledPlay
from rules.engine.state.boarding import Verdict
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.ship import Ship, Status

VERDICTS = {
    Verdict.CAPTURED: "the boarders take the ship",
    Verdict.OVERRUN: "the boarders win handsomely",
    Verdict.SABOTAGED: "the boarders win, and sabotage it",
    Verdict.UNDECIDED: "nothing is settled",
    Verdict.REPELLED: "the defenders win",
    Verdict.ROUTED: "the defenders rout the boarders",
}


def hold(play: RuledPlay, ship: Ship | None, boarders: Ship | None) -> None:
    """Everybody must know that play has stopped, though not always aboard what."""
    battle = play.battle
    if battle.on_foot:
        raise Illegal("The battle is held already. Give a result, to say how the fight went.")
    if not battle.round:
        raise Illegal("The fight has not begun, so there is nothing to hold.")
    if battle.held_blow:
        raise Illegal("A blow waits for your word first. See /gm screen.")
    if ship and not ship.present:
        raise Illegal(f"{ship} is {ship.whereabouts}. Name another ship, or none.")
    if ship and boarders and ship.id == boarders.id:
        raise Malformed(f"The boarders come from a ship other than {ship}.")
    play.battle = battle.held_for(ship, boarders)
    play.headline("The GM holds the battle for a fight on foot", kind=Fact.OVERRIDE)
    if ship and boarders:
        play.tell(Fact.NOTE, "{ship}'s people are aboard {target}.", ship=boarders, target=ship)
    elif ship:
        play.tell(Fact.NOTE, "It is fought aboard {ship}.", ship=ship)
    for advice in play.rules.boarding_advice(battle, ship, boarders) if ship else ():
        play.tell(Fact.NOTE, "{advice}", advice=advice, audience=GM_ONLY)


def resume(
    play: RuledPlay, verdict: Verdict, ship: Ship | None = None, boarders: Ship | None = None
) -> None:
    """Whoever was due is due again. The ships are those that it was held for, unless given."""
    battle = play.battle
    if fight := battle.on_foot:
        ship = ship or battle.ships.get(fight.ship)
        boarders = boarders or battle.ships.get(fight.boarders)
    elif not ship:
        raise Illegal("The battle is not held. Name the ship, or leave out the result to hold it.")
    if verdict is not Verdict.UNDECIDED and not (ship and ship.present):
        raise Illegal("Name a ship that is there to be fought over, or give undecided.")
    if fight:
        play.battle = battle.released()
        with play.scene(kind=Fact.OVERRIDE):
            play.headline("The fight on foot is over")
    if ship:
        with play.scene(kind=Fact.OVERRIDE, targets=[ship]):
            if verdict is Verdict.CAPTURED:
                play.change(ship, status=Status.CAPTURED)
            elif verdict is not Verdict.UNDECIDED:
                play.rules.after_boarding(play, ship, boarders, verdict)
            play.headline("Aboard {target}: {verdict}", verdict=VERDICTS[verdict])
