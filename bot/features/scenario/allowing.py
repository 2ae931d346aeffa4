"""/scenario allow: letting a player use an action that is kept on their character."""

from collections.abc import Mapping
from functools import partial

from bot.referee.commit import commit
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, slash, tap
from bot.ui.links import Link
from bot.ui.panels import FOR_THE_GM
from bot.ui.reply import ButtonStyle, Reply
from bot.ui.result import announce
from bot.ui.who import Who
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.scenario import writing
from rules.engine.scenario.entries import ActionEntry
from rules.engine.state.crew import UNNAMED
from rules.engine.state.log import Cause
from rules.engine.state.names import match


def _kept(viewpoint: Viewpoint) -> dict[str, tuple[int, ActionEntry, str]]:
    """Each seated character's actions, with whose they are, by a key that changes with them."""
    return {
        f"{member.person}-{entry.mark}": (member.person, entry, member.name or ship.callsign)
        for ship in viewpoint.battle.ships.values()
        for member in ship.people
        for entry in viewpoint.profile(member.person).actions.get(member.name or UNNAMED, ())
    }


def _labels(context: Context) -> Mapping[str, str]:
    return {
        key: f"{entry} ({whose})" for key, (_, entry, whose) in _kept(context.viewpoint).items()
    }


def _allow(viewpoint: Viewpoint, key: str) -> Reply:
    if not (found := _kept(viewpoint).get(key)):
        raise Illegal("That action has changed, or its player has no seat. See /scenario allow.")
    person, entry, _ = found
    allowing = partial(writing.allow_action, entry=entry, person=person)
    return announce(commit(viewpoint, Cause.OVERRIDE, allowing))


@slash(
    "scenario allow",
    "Let a player use a spell or an ability that is kept on their character",
    Who.GM,
    Option("name", "Which", complete=_labels, secret=True),
)
def allow(context: Context, name: str = "") -> Reply:
    if not (labels := _labels(context)):
        raise Illegal("No character here has an action of their own. Players use /me action.")
    if not name:
        raise Ambiguous("Allow which?", "name", list(labels.items()))
    return _allow(context.viewpoint, match(name, labels, "name", "player's action"))


@FOR_THE_GM.button(
    "Allow (GM)", "Lets a player use the spell or ability that they ask for", ButtonStyle.MAIN
)
@tap(Link.ALLOW, Who.GM)
def allow_as_asked(context: Context, person: int, mark: str) -> Reply:
    return _allow(context.viewpoint, f"{person}-{mark}")
