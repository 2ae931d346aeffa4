"""The end of a battle."""

from dataclasses import replace

from bot.chat.context import Context
from bot.chat.declare import tap
from bot.chat.messages import rematch
from bot.chat.messages.gm_questions import ambush_offer
from bot.chat.messages.kept import keep_buttons
from bot.chat.messages.parts import narrator, seals
from bot.chat.messages.pictures import victory_card
from bot.chat.messages.replay import replay
from bot.chat.messages.result import announce
from bot.chat.reply import Button, Reply
from bot.present import cards
from bot.present.export import seal_line
from bot.present.honours import deeds, honours
from bot.present.text import fit, small
from bot.referee import lifecycle
from bot.referee.viewpoint import Viewpoint
from bot.render.picture import legibly
from rules.engine.state.battle import Battle
from rules.engine.state.credits import Credit, credits_of_all
from rules.engine.state.crew import Character


@tap("ended")
def end_decided_battle(context: Context, game: int) -> Reply:
    viewpoint = context.viewpoint(game)
    if not viewpoint.battle.decided:
        return Reply("The fight has gone on since, so nothing was done. /battle end ends it.")
    return ambush_offer(viewpoint) or end_battle(viewpoint)


def end_battle(viewpoint: Viewpoint) -> Reply:
    result = lifecycle.end(viewpoint)
    shown = card(result.viewpoint, heading="")
    reply = announce(result, shown.text)
    return replace(reply, rows=[*reply.rows, *shown.rows], picture=shown.picture)


def card(viewpoint: Viewpoint, heading: str = "**The battle ends**") -> Reply:
    """Who did what, how each ship fared, and what can be done next."""
    public = viewpoint.public
    steps = [
        step.seen_by(public.viewer) for step in public.store.history.deeds_of_heroes(public.game)
    ]
    credits, lines = credits_of_all(public.seen, steps), cards.summary(public.seen)
    buttons, drawn = keep_buttons(viewpoint), None
    if public.seen.rounds_fought:
        if crew := honours(narrator(public), credits):
            lines = [*crew, "", *lines]
        buttons = [Button("Replay", show_replay.id(public.game.id)), *buttons]
        drawn = victory_card(
            public, _verdict(public.seen), [_on_a_card(public, c) for c in credits]
        )
    summary = fit(lines, 3000, "/battle export has the rest.")
    text = "\n".join(filter(None, (heading, summary, small(seal_line(seals(viewpoint)[-1])))))
    return Reply(text, [rematch.buttons_after(viewpoint), buttons], drawn, public=True)


def _verdict(seen: Battle) -> str:
    return f"Victory for {seen.winner}" if seen.decided and seen.winner else "The battle ends"


def _on_a_card(viewpoint: Viewpoint, credit: Credit) -> tuple[str, str]:
    """Under the winners' ships, anyone who flew for another side is marked as its."""
    seen, character = viewpoint.seen, viewpoint.table.characters.get(credit.person, Character())
    name, ship = legibly(character.name, credit.post), seen.ships.get(credit.ship)
    lost = f" ({ship.side})" if ship and seen.winner not in (None, ship.side) else ""
    return name + lost, deeds(credit, viewpoint.rules, feats=1)


@tap("replayed")
def show_replay(context: Context, game: int) -> Reply:
    return replay(context.viewpoint(game, ended_too=True), public=False)
