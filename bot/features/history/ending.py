"""The end of a battle."""

from dataclasses import replace

from bot.features.history.replay import replay
from bot.present import cards
from bot.present.export import seal_line
from bot.present.honours import deeds, honours
from bot.present.text import fit, small
from bot.referee import lifecycle
from bot.referee.viewpoint import Viewpoint
from bot.render.picture import legibly
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.declare import slash, tap
from bot.ui.links import Link
from bot.ui.pictures import victory_card
from bot.ui.reply import Button, Reply
from bot.ui.result import announce
from bot.ui.telling import narrator, seals
from bot.ui.who import Who
from rules.engine.state.battle import Battle
from rules.engine.state.credits import Credit, credits_of_all
from rules.engine.state.crew import Character


@slash("battle end", "GM: end the battle, and post its victory card", Who.ENDER)
def end(context: Context) -> Reply:
    result = lifecycle.end(context.viewpoint)
    shown = card(result.viewpoint, heading="")
    reply = announce(result, shown.text)
    return replace(reply, rows=[*reply.rows, *shown.rows], picture=shown.picture)


@tap(Link.END, Who.ENDER)
def end_if_decided(context: Context) -> Reply:
    if not context.viewpoint.battle.decided:
        return Reply("The fight has gone on since, so nothing was done. /battle end ends it.")
    return end(context)


def card(viewpoint: Viewpoint, heading: str = "**The battle ends**") -> Reply:
    """Who did what, how each ship fared, and what can be done next."""
    public = viewpoint.public
    steps = [
        step.seen_by(public.viewer) for step in public.store.history.deeds_of_heroes(public.game)
    ]
    credits, lines = credits_of_all(public.seen, steps), cards.summary(public.seen)
    buttons, drawn = hooks.VICTORY_CARD(viewpoint), None
    if public.seen.rounds_fought:
        if crew := honours(narrator(public), credits):
            lines = [*crew, "", *lines]
        buttons = [Button("Replay", show_replay.id(public.game.id)), *buttons]
        drawn = victory_card(
            public, _verdict(public.seen), [_on_a_card(public, c) for c in credits]
        )
    summary = fit(lines, 3000, "/battle export has the rest.")
    text = "\n".join(filter(None, (heading, summary, small(seal_line(seals(viewpoint)[-1])))))
    return Reply(text, [hooks.NEXT_FIGHT(viewpoint), buttons], drawn, public=True)


def _verdict(seen: Battle) -> str:
    return f"Victory for {seen.winner}" if seen.decided and seen.winner else "The battle ends"


def _on_a_card(viewpoint: Viewpoint, credit: Credit) -> tuple[str, str]:
    """Under the winners' ships, anyone who flew for another side is marked as its."""
    seen, character = viewpoint.seen, viewpoint.table.characters.get(credit.person, Character())
    name, ship = legibly(character.name, credit.post), seen.ships.get(credit.ship)
    lost = f" ({ship.side})" if ship and seen.winner not in (None, ship.side) else ""
    return name + lost, deeds(credit, viewpoint.rules, feats=1)


@tap("replayed", Who.READER)
def show_replay(context: Context) -> Reply:
    return replay(context.viewpoint, public=False)


@slash("battle reopen", "GM: take back the end of the battle", Who.GM_EVEN_AFTER)
def reopen(context: Context) -> Reply:
    result = lifecycle.reopen(context.viewpoint)
    return announce(result, small(seal_line(seals(result.viewpoint)[-1])))
