"""/me forget"""

from bot.referee.commit import commit
from bot.referee.profiles import carry_into, look_again
from bot.referee.referee import Caller, Referee
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.panels import Panel
from bot.ui.reply import ButtonStyle, Reply
from bot.ui.who import Who
from rules.engine.ruleset import RuledPlay
from rules.engine.scenario import seats
from rules.engine.state.log import Cause
from storage.records import Game

_PANEL = Panel("In /me forget", "privacy")


@slash(
    "me forget",
    "Delete everything that I know of you",
    Who.ANYONE,
    Option("confirm", "Don't ask again", OptionType.FLAG),
)
def ask(context: Context, confirm: bool = False) -> Reply:
    if confirm:
        return forget_me.run(context)
    return Reply(
        "This deletes your id, ships, characters, scenarios, narration and the battles that were "
        "yours alone, on every server and for good. Your ships in others' battles pass to the GM.",
        [[forget_me.button()]],
    )


@_PANEL.button("Forget me", "Deletes all that I know of you, for good", ButtonStyle.DANGER)
@tap("forgotten", Who.ANYONE)
def forget_me(context: Context) -> Reply:
    games = [game.id for game in forget(context.referee, context.caller)]
    return Reply(
        "You are forgotten. Messages already posted stay in Discord.", replace=True, follow_up=games
    )


def forget(referee: Referee, caller: Caller) -> list[Game]:
    """Their ships in others' battles pass to the GM, so that everyone else can play on."""
    store, me = referee.store, referee.store.people.find(caller.user)
    store.games.delete_solitary(me.id)
    running = store.games.played_by(me.id)
    for game in store.games.played_by(me.id, ended_too=True):
        carry_into(referee, me, game.id, _withdraw)
    games = store.games.played_by(me.id)
    store.people.forget(me)
    look_again(referee, games)  # They may have been someone's deputy.
    # One that has ended by their going still owes its card.
    return running


def _withdraw(viewpoint: Viewpoint) -> None:
    table, me = viewpoint.table, viewpoint.me.id
    gms = tuple(gm for gm in table.gms if gm != me)

    def change(play: RuledPlay) -> None:
        for ship in play.battle.ships.values():
            seats.unseat(play, ship, me)
        if table.gms and not gms:
            play.headline("The GM has left. A server manager can step in with /gm takeover")

    table_without_me = table.but(
        gms=gms,
        characters={person: played for person, played in table.characters.items() if person != me},
        carried_out=tuple(entry for entry in table.carried_out if entry[1].part != me),
    )
    commit(viewpoint, Cause.TABLE, change, table=table_without_me)
