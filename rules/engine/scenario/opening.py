"""Beginning a ready-made fight that has no GM."""

from rules.engine.moves.legal import legal_moves
from rules.engine.moves.perform import carry_out
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario.scenario import Scenario
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.views import own_view
from rules.engine.turns import initiative


def begin(play: RuledPlay, scenario: Scenario) -> None:
    """Ships that the scenario has not placed meet as the rules say.

    If those have an approach, the enemy makes its first move and the players are asked for theirs.
    """
    battle = play.battle
    enemies = (s for s in battle.ships.values() if s.fights and s.side not in battle.player_sides)
    if not (scenario.place or any(entry.range for entry in scenario.add)):
        for move in legal_moves(play.rules, *own_view(battle, next(enemies)), EVERY_PART)[:1]:
            carry_out(play, move, EVERY_PART)
    if not play.battle.questions:
        initiative.close(play)
