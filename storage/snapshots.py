"""Loading a battle's states, past any that are damaged."""

import logging

from sqlmodel import Session

from rules.engine.state.battle import Battle
from rules.registry import RULE_SETS
from storage.packing import DAMAGE, unpack_battle
from storage.tables import StepRow

log = logging.getLogger(__name__)

_TRIED = 50


def latest_readable(session: Session, game: int, rules: str, revision: int) -> Battle:
    """The state after that step, or else the nearest before it, or else an empty battle."""
    for earlier in range(revision, 0, -1)[:_TRIED]:
        if step := session.get(StepRow, (game, earlier)):
            try:
                return unpack_battle(rules, step.snapshot)
            except DAMAGE:
                log.warning("Snapshot %s of battle %s is damaged", earlier, game)
    empty: Battle = RULE_SETS[rules].battle_type(rules=rules)
    return empty
