"""When a crew boards, and how it meets boarders. Whether a step is legal is left to the rules."""

from collections.abc import Iterator

from rules.engine.actions.action import Request
from rules.engine.planning.candidates import Step
from rules.starfinder.battle import StarfinderBattle
from rules.starfinder.boarding import actions
from rules.starfinder.design import Role
from rules.starfinder.piloting import chase
from rules.starfinder.ship import StarfinderShip


def steps(battle: StarfinderBattle, ship: StarfinderShip, *, running: bool) -> Iterator[Step]:
    """Only an officer who neither flies nor fires is spared to lead a fight below decks."""
    spare = any(member.seat not in (Role.PILOT, Role.GUNNER) for member in ship.crew)
    if spare and battle.parties_aboard(ship):
        yield Step(Request(actions.SUBDUE.command), "Boarders are aboard", pivotal=True)
    if running:
        return
    boarded = [party.target for party in battle.parties_from(ship)]
    for callsign in actions.boardable(battle, ship):
        if callsign not in boarded and battle.ships[callsign].is_enemy_of(ship):
            board = Request(actions.BOARD.command, {"target": callsign})
            yield Step(board, f"Board {callsign}", pivotal=True)
    for callsign in boarded[:1] if spare else ():
        lead = Request(actions.LEAD.command, {"target": callsign})
        yield Step(lead, "Press the boarding home", pivotal=True)
    for pod in (gun for gun in ship.guns.values() if gun.traits.manned):
        for enemy in battle.enemies(ship):
            exposed = not enemy.screens.at(battle.quadrant(enemy, ship))
            near = battle.range(ship, enemy) <= pod.weapon.speed
            wanted = enemy.callsign not in boarded and not chase.ended_by_firing(
                battle, ship, [enemy]
            )
            if exposed and near and wanted:
                fire = Request("fire", {"target": enemy.callsign, "weapon": pod.key})
                yield Step(fire, f"{enemy}'s shield is down", pivotal=True)
