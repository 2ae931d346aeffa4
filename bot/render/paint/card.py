"""A poster: a title, ships in formation, and a list of names with what each is credited with."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from PIL import Image

from bot.render.layout.geometry import WIDTH, Point
from bot.render.paint import hulls, sky
from bot.render.paint.canvas import Canvas
from bot.render.paint.lettering import text
from bot.render.paint.panels import MARGIN
from bot.render.paint.portraits import portrait
from bot.render.paint.tags import nameplate
from bot.render.paint.tokens import Art
from bot.render.palette import Ink
from bot.render.scene import Token
from rules.engine.state.ship import Status
from rules.engine.state.terrain import Terrain

MOST_LINES = 8

_TITLE_TYPE, _TITLE_LETTERS, _TITLE_LINE = 70, 24, 80
_FORMATION = (
    (Point(0, 0), 120),
    *((Point(side * 206, 62), 75) for side in (-1, 1)),
    *((Point(side * 355, 112), 53) for side in (-1, 1)),
)
"""Each place from the leader's, and the radius of a middling ship there."""
_FLIGHT, _CREDIT = 412, 96


class Card(NamedTuple):
    title: str
    caption: str
    flight: Sequence[Token]
    lines: Sequence[tuple[str, str]]
    terrain: Terrain | None


def paint(card: Card, seed: int, art: Art, *, tall: bool) -> Image.Image:
    """A `tall` one is all sky for as far as a template is."""
    title = wrap(card.title, _TITLE_LETTERS, max_lines=3, placeholder="…")
    lines = _at_most(card.lines)
    words_end = 118 + len(title) * _TITLE_LINE
    credits_ = sky.HEIGHT if tall else words_end + _FLIGHT
    stage = (words_end + credits_ - _FLIGHT) / 2
    height = credits_ + len(lines) * _CREDIT + 30 * bool(lines)
    canvas = Canvas(sky.backdrop(seed, card.terrain, height), (WIDTH // 2, 0))
    ink = card.flight[0].look.ink if card.flight else Ink.SILVER
    canvas.spray(text(card.caption.upper(), 33, 2 * MARGIN), Ink.CAUTION, Point(0, 59))
    for line, words in enumerate(title):
        at = Point(0, 140 + line * _TITLE_LINE)
        canvas.spray(text(words, _TITLE_TYPE, 2 * MARGIN), Ink.WHITE, at)
    # The leader's place is the nearest, and a small ship there would dwarf a large one.
    flight = sorted(card.flight[: len(_FORMATION)], key=lambda token: -token.figure.bulk)
    # An even number has no middle, so the whole flight moves over.
    shift = 0 if len(flight) % 2 else 78
    for token, (place, radius) in reversed(list(zip(flight, _FORMATION, strict=False))):
        _paint_ship(canvas, token, place.moved(shift, stage + 162), radius, art)
    canvas.cover(credits_, height, Ink.SPACE)
    canvas.cover(credits_, credits_ + 6, ink)
    for line, (name, credit) in enumerate(lines):
        at = Point(18 - MARGIN, credits_ + 50 + line * _CREDIT)
        canvas.write(text(name, 42, 2 * MARGIN - 36), Ink.WHITE, at)
        canvas.write(text(credit, 34, 2 * MARGIN - 36), Ink.LABEL, at.moved(0, 41))
    return canvas.image


def _at_most(lines: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    if len(lines) <= MOST_LINES:
        return lines
    others = lines[MOST_LINES - 1 :]
    return [*lines[: MOST_LINES - 1], (f"And {len(others)} more", ", ".join(n for n, _ in others))]


def _paint_ship(canvas: Canvas, token: Token, at: Point, radius: int, art: Art) -> None:
    ink, lit = token.look.ink, token.status in (Status.ACTIVE, Status.ESCAPED)
    if image := art.get(token.art):
        canvas.stamp(portrait(image, ink, radius, lit=lit), at)
    else:
        silhouette, bulk = token.figure
        radius = round(radius * (0.9 + 0.35 * bulk))
        canvas.stamp(hulls.ship(silhouette, ink, radius, 0, lit=lit), at)
    canvas.stamp(
        nameplate(token.callsign, token.look, 120, solid=True), at.moved(0, 1.2 * radius + 22)
    )
