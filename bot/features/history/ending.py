"""The end of a battle."""

from dataclasses import replace

from bot.features.history.replay import replay
from bot.present import cards
from bot.present.export import seal_line
from bot.present.honours import deeds, honours
from bot.present.naming import Names
from bot.present.text import fit, safe, small
from bot.present.turning_point import turning_point
from bot.referee import lifecycle
from bot.referee.viewpoint import Viewpoint
from bot.render.picture import legibly
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.panels import GM_SCREEN, VICTORY_CARD
from bot.ui.pictures import victory_card
from bot.ui.reply import ButtonStyle, Reply
from bot.ui.result import announce
from bot.ui.telling import narrator, seals
from bot.ui.who import Who
from rules.engine.state.battle import Battle
from rules.engine.state.credits import Credit, credits_of_all
from rules.engine.state.crew import Character
from rules.engine.state.names import title
from rules.engine.state.verdict import heroes_side
from rules.engine.words import spaced


@slash("battle end", "GM: end the battle, and post its victory card", Who.ENDER)
def end(context: Context) -> Reply:
    result = lifecycle.end(context.viewpoint)
    shown = card(result.viewpoint, announced=True)
    reply = announce(result, shown.text)
    return replace(reply, rows=[*reply.rows, *shown.rows], picture=shown.picture)


@GM_SCREEN.button(
    "End battle", "Ends a decided battle, and posts its victory card", ButtonStyle.MAIN
)
@tap(Link.END, Who.ENDER)
def end_if_decided(context: Context) -> Reply:
    if not context.viewpoint.battle.decided:
        return Reply("The fight has gone on since, so nothing was done. /battle end ends it.")
    return end(context)


def card(viewpoint: Viewpoint, *, announced: bool = False) -> Reply:
    """The verdict, the turning point, who did what, and what can be done next.

    If the end is `announced` above it, it needs no heading but a verdict.
    """
    public = viewpoint.public
    seen, history, teller = public.seen, public.store.history, narrator(public)
    steps = [step.seen_by(public.viewer) for step in history.played(public.game)]
    credits, point = credits_of_all(seen, steps), turning_point(seen, steps)
    heading = [] if announced and not seen.decided else [f"### {safe(cards.ending(seen))}"]
    lines, buttons, drawn = cards.summary(seen), hooks.VICTORY_CARD(viewpoint), None
    if seen.rounds_fought:
        moment = "Turning point" if seen.decided else "Best moment"
        told, pictured = honours(teller, credits), [_on_a_card(public, c) for c in credits]
        if point:
            moment += f", round {point.round}"
            told.insert(0, f"**{moment}:** {point.sentence(teller.names)}")
            pictured.insert(0, (moment, point.in_brief(_names_to_draw(public))))
        lines = [*told, "", *lines] if told else lines
        buttons = [show_replay.button(public.game.id), *buttons]
        drawn = victory_card(public, _title(seen), pictured)
    summary = fit(lines, 3000, "/battle export has the rest.")
    text = "\n".join((*heading, summary, small(seal_line(seals(viewpoint)[-1]))))
    return Reply(text, [hooks.NEXT_FIGHT(viewpoint), buttons], drawn, public=True)


def _title(seen: Battle) -> str:
    lost = heroes_side(seen) not in (None, seen.winner)
    return legibly(cards.ending(seen), "Defeat" if lost else "Victory")


def _names_to_draw(viewpoint: Viewpoint) -> Names:
    characters = viewpoint.table.characters
    ships = {
        ship.id: ship.but(pilot_name=legibly(ship.pilot_name, ""))
        for ship in viewpoint.seen.ships.values()
    }
    return Names(lambda p: legibly(characters.get(p, Character()).name, ""), str, str, ships)


def _on_a_card(viewpoint: Viewpoint, credit: Credit) -> tuple[str, str]:
    """Someone with no name that can be drawn goes by their ship's.

    Where players fought each other, those who did not win are marked with their side.
    """
    seen, character = viewpoint.seen, viewpoint.table.characters.get(credit.person, Character())
    ship, post, lost = seen.ships.get(credit.ship), credit.post, ""
    if ship:
        seat = f", {spaced(credit.seat)}" * (len(ship.people) > 1)
        post = legibly(title(ship), ship.callsign) + seat
        lost = f" ({ship.side})" * (not heroes_side(seen) and seen.winner not in (None, ship.side))
    return legibly(character.name, post) + lost, deeds(credit, viewpoint.rules, feats=1)


@VICTORY_CARD.button("Replay", "Shows the battle again, as an animation")
@tap("replayed", Who.READER)
def show_replay(context: Context) -> Reply:
    return replay(context.viewpoint, public=False)


@slash("battle reopen", "GM: take back the end of the battle", Who.GM_EVEN_AFTER)
def reopen(context: Context) -> Reply:
    result = lifecycle.reopen(context.viewpoint)
    return announce(result, small(seal_line(seals(result.viewpoint)[-1])))
