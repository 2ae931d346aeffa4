"""A battle's record as a file."""

import gzip

from bot.features.history import past
from bot.features.history.past import BATTLE
from bot.present import cards, export
from bot.present.naming import Names
from bot.present.narrator import Narrator
from bot.present.text import safe
from bot.referee.viewpoint import Viewpoint
from bot.ui.context import Context
from bot.ui.declare import Option, slash
from bot.ui.reply import Document, Reply
from bot.ui.telling import seals
from bot.ui.who import Who
from rules.engine.state.battle import Battle
from rules.engine.state.log import Step, round_openings
from rules.engine.state.views import view

_LARGEST_FILE = 9 * 2**20


def exported(viewpoint: Viewpoint, *, as_json: bool) -> Document:
    logged = viewpoint.store.history.steps(viewpoint.game)
    steps = [step.seen_by(viewpoint.viewer) for step in logged]
    narrator = Narrator(viewpoint.seen, _names(viewpoint, plain=as_json))
    if as_json:
        rounds = _as_rounds_began(viewpoint, logged)
        text = export.as_json(narrator, steps, rounds, seals(viewpoint), viewpoint.table.drawn)
    else:
        text = export.as_markdown(narrator, steps, seals(viewpoint))
    document = Document("battle.json" if as_json else "battle.md", text.encode())
    if len(document.content) > _LARGEST_FILE:
        return Document(f"{document.name}.gz", gzip.compress(document.content))
    return document


def _names(viewpoint: Viewpoint, *, plain: bool) -> Names:
    """A file leaves Discord, so it holds characters' names and nobody's id.

    In the story, whoever has no character is numbered, which tells them from an NPC.
    """
    table, quote = viewpoint.table, str if plain else safe
    characters = {
        person: quote(played.name) or ("" if plain else f"Player {number}")
        for number, (person, played) in enumerate(table.characters.items(), 1)
    }

    def player(person: int) -> str:
        return "the GM" if person in table.gms else "a deputy"

    return Names.among(viewpoint.seen, lambda person: characters.get(person, ""), player, quote)


def _as_rounds_began(viewpoint: Viewpoint, steps: list[Step]) -> list[Battle]:
    history, game = viewpoint.store.history, viewpoint.game
    battles = (history.battle_after(game, step.revision) for step in round_openings(steps))
    return [view(battle, viewpoint.viewer_in(battle)) for battle in battles]


@slash(
    "battle export",
    "The battle's record, as far as you may know it",
    Who.ANYONE,
    Option("format", "A story, or data", choices={"markdown": "Markdown", "json": "JSON"}),
    BATTLE,
)
def export_(context: Context, format: str = "markdown", battle: str = "") -> Reply:
    viewpoint = past.load(context, battle)
    document = exported(viewpoint, as_json=format == "json")
    warning = " It holds the GM's secrets." if viewpoint.is_gm else ""
    return Reply(f"The record of {cards.heading(viewpoint.seen)}.{warning}", document=document)
