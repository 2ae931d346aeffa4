"""A forecast's chart: the share of fights won, and under it how many ended in each round."""

from collections import Counter
from io import BytesIO

from PIL import Image, ImageDraw

from bot.render.paint.lettering import font
from rules.forecast.fights import Fight, Way
from rules.forecast.tally import Tally

_WIDTH, _HEIGHT, _MARGIN = 720, 360, 24
_ROOM = _WIDTH - 2 * _MARGIN
_SHARES_TOP, _SHARES_BOTTOM, _COLUMNS_TOP, _FLOOR = 66, 96, 120, 280
_TYPE = 28
_FEWEST_COLUMNS, _MOST_LABELS = 8, 12

_GROUND, _LABEL = "#0a0e18", "#93a2c0"
_WON, _DRAWN, _LOST = _COLOURS = "#6cb4ff", "#7b8496", "#ff7c6e"


def draw(tally: Tally) -> bytes:
    def colour(fight: Fight) -> str:
        decided = fight.ending.way is not Way.UNDECIDED
        return _WON if fight.winner in tally.ours else _LOST if decided else _DRAWN

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
    pen = ImageDraw.Draw(image)
    _shares(pen, Counter(map(colour, tally.fights)))
    _columns(pen, Counter((fight.rounds, colour(fight)) for fight in tally.fights))
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _shares(pen: ImageDraw.ImageDraw, results: Counter[str]) -> None:
    total, left = results.total(), float(_MARGIN)
    for colour in filter(results.get, _COLOURS):
        right = left + _ROOM * results[colour] / total
        pen.rectangle((left, _SHARES_TOP, right, _SHARES_BOTTOM), colour)
        left = right
    line = _SHARES_TOP - 14
    pen.text((_MARGIN, line), f"WON {results[_WON] / total:.0%}", _WON, font(_TYPE), "ls")
    pen.text(
        (_MARGIN + _ROOM, line), f"LOST {results[_LOST] / total:.0%}", _LOST, font(_TYPE), "rs"
    )


def _columns(pen: ImageDraw.ImageDraw, endings: Counter[tuple[int, str]]) -> None:
    rounds = range(1, 1 + max(_FEWEST_COLUMNS, *(length for length, _ in endings)))
    tallest = max(sum(endings[length, colour] for colour in _COLOURS) for length in rounds)
    width = _ROOM / len(rounds)
    for length in rounds:
        left, bottom = _MARGIN + (length - 1) * width, float(_FLOOR)
        for colour in _COLOURS:
            if height := (_FLOOR - _COLUMNS_TOP) * endings[length, colour] / tallest:
                pen.rectangle((left + 2, bottom - height, left + width - 2, bottom), colour)
                bottom -= height
        if len(rounds) <= _MOST_LABELS or length % 5 == 0:
            pen.text((left + width / 2, _FLOOR + 32), str(length), _LABEL, font(_TYPE), "ms")
    pen.line((_MARGIN, _FLOOR, _MARGIN + _ROOM, _FLOOR), _LABEL, 2)
    pen.text((_WIDTH / 2, _HEIGHT - 14), "ROUNDS TO THE END", _LABEL, font(_TYPE), "ms")
