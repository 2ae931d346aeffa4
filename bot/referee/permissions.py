"""Who may do what at a battle's table. Each check refuses with the reason and the cure."""

from bot.referee.lifecycle import starter
from bot.referee.viewpoint import Viewpoint
from rules.engine.errors import Illegal
from storage.records import Pause

_IDLE_SECONDS = 3600


def anyone(_viewpoint: Viewpoint) -> None:
    """What they are shown is made from their own view."""


def crew(viewpoint: Viewpoint) -> None:
    """Or the GM. Which ship they act for is settled by `Viewpoint.seat`."""
    if not (viewpoint.is_gm or viewpoint.seats()):
        cure = "" if viewpoint.table.ended else " Get one with /ship launch or /ship board."
        raise Illegal(f"You have no ship in this battle.{cure}")


def gm(viewpoint: Viewpoint) -> None:
    """Or a deputy who stands in for one."""
    if not viewpoint.table.gms:
        raise Illegal("This fight has no GM, so nobody can do that. /turn shows what you can.")
    if not viewpoint.is_gm:
        raise Illegal(
            "Only this battle's GM can do that.", gm_cure="The GM can add you with /gm cogm."
        )


def gm_in_person(viewpoint: Viewpoint) -> None:
    gm(viewpoint)
    if viewpoint.me.id not in viewpoint.table.gms:
        raise Illegal("A deputy runs the battle, but cannot change who its GMs are.")


def host(viewpoint: Viewpoint) -> None:
    """Or the GM, if there is one."""
    if viewpoint.table.gms:
        gm(viewpoint)
    elif not viewpoint.host or viewpoint.me.id != viewpoint.host:
        raise Illegal("Only this fight's host can do that: the player who came first.")


def manager(viewpoint: Viewpoint) -> None:
    if not _manages_the_server(viewpoint):
        raise Illegal("Only someone with Manage Server can take over a battle.")


def ender(viewpoint: Viewpoint) -> None:
    if not _manages_the_server(viewpoint):
        _in_charge(viewpoint)


def resumer(viewpoint: Viewpoint) -> None:
    """Any crew can lift a pause that no GM has called."""
    if (viewpoint.table.gms and viewpoint.table.paused is Pause.GM) or not viewpoint.seats():
        _in_charge(viewpoint)


def _manages_the_server(viewpoint: Viewpoint) -> bool:
    return bool(viewpoint.caller and viewpoint.caller.manager)


def _in_charge(viewpoint: Viewpoint) -> None:
    """A battle without a GM is its host's, but must not block a channel that they have left."""
    if viewpoint.table.gms:
        gm(viewpoint)
    elif viewpoint.me.id != (viewpoint.host or starter(viewpoint.table)) and not (
        viewpoint.battle.decided or _is_abandoned(viewpoint)
    ):
        raise Illegal(
            "Only whoever started this fight can do that, until it has been idle for an hour. "
            "/ship leave gives up a seat."
        )


def _is_abandoned(viewpoint: Viewpoint) -> bool:
    last = viewpoint.store.history.step(viewpoint.game, viewpoint.game.revision)
    return viewpoint.now - last.at > _IDLE_SECONDS
