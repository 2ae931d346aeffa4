"""The ship's computer, each of whose nodes helps one check a round."""

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.starfinder.battle import StarfinderMove, StarfinderParam
from rules.starfinder.design import Role, WeaponClass
from rules.starfinder.effects import COMPUTING, EffectKind
from rules.starfinder.ship import StarfinderShip, TurnTally

_HACKS = {WeaponClass.LIGHT: (0, 0), WeaponClass.HEAVY: (1, 0)}
"""What a hacking weapon adds to the penalty and to the checks. A larger one adds 1 to each."""

COMPUTER: StarfinderParam = Param(
    "computer",
    "Spend a computer node?",
    choices={"auto": "auto", "yes": "yes", "no": "no"},
    default="auto",
)


def _priority(move: StarfinderMove) -> list[Effect]:
    return move.ship.effects_on(COMPUTING, member=move.member.key)


def node_free(move: StarfinderMove) -> Illegal | None:
    ship = move.ship
    all_taken = ship.tally.nodes >= ship.design.computer_nodes
    if move.args.get(COMPUTER.name) == "yes" and all_taken and not _priority(move):
        return Illegal(f"{ship} has no computer node free this turn.", "Leave out computer:yes.")
    return None


def computer_node(move: StarfinderMove, role: Role) -> list[Effect]:
    """The computer's help with one check, if it is wanted and a node is free."""
    ship, wanted = move.ship, move.args.get(COMPUTER.name)
    nodes, bonus = ship.design.computer_nodes, ship.design.computer_bonus
    if not nodes:
        return []
    if hacks := ship.under(EffectKind.HACKED):
        worse, more = max(_HACKS.get(WeaponClass(hack.weapon), (1, 1)) for hack in hacks)
        turned = Effect(
            kind=EffectKind.COMPUTER_NODE, label="hacked computer", value=-bonus - worse
        )
        return [turned] if ship.tally.nodes < nodes + more else []
    if wanted != "no" and (priority := _priority(move)):
        # Its node was counted when it was set aside.
        return [Effect(kind=EffectKind.SPURRED, label="computer", value=bonus), *priority]
    by_default = wanted == "auto" and role in (Role.PILOT, Role.GUNNER)
    if (wanted == "yes" or by_default) and ship.tally.nodes < nodes:
        return [Effect(kind=EffectKind.COMPUTER_NODE, label="computer", value=bonus)]
    return []


def tally_after(ship: StarfinderShip, check: Check) -> TurnTally:
    """With the node that a check uses, if any, counted."""
    if any(effect.kind == EffectKind.COMPUTER_NODE for effect in check.effects):
        return ship.tally.but(nodes=ship.tally.nodes + 1)
    return ship.tally
