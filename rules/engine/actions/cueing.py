"""How the rules tell the triggers of something that leaves no trace in the battle."""

from rules.engine.actions.play import Play
from rules.engine.state.battle import Battle
from rules.engine.state.names import fold
from rules.engine.state.pieces import Cue


def cue(play: Play[Battle], happening: Cue, subject: object) -> None:
    """The subject is a ship, or an action's name. Its triggers fire as the step settles."""
    for trigger in play.battle.triggers if play.battle.round else ():
        if trigger.cue is happening and fold(trigger.subject) == fold(str(subject)):
            play.battle = play.battle.with_piece(trigger.but(cued=trigger.cued + 1))
