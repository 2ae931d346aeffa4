"""Words as stencils, centred on the height of their capitals."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil, degrees

from PIL import Image, ImageDraw, ImageFont

from bot.render.layout.geometry import QUARTER, WIDTH, Point
from bot.render.paint.sprites import Stencil

CALLSIGN_TYPE = 32
"""No callsign is set smaller: this is what can be read on a phone."""
LABEL_TYPE = 24

_BOLD = 700
_CAP_HEIGHT = 0.69
_NARROWEST = 0.7
"""Words narrow this far to fit their room. Beyond it, long ones are cut short."""
_BENDS = (100, 160, 340)
"""The radii to which labels are bent. Any other looks the same as the nearest."""
_SHORT = 16
_NO_SUCH_LETTER = "\uffff"


@lru_cache(maxsize=256)
def text(words: str, size: int, room: int = WIDTH) -> Stencil:
    return Stencil.of(coverage(words, size, room))


def label(words: str) -> Stencil:
    return text(words.upper(), LABEL_TYPE)


def is_legible(words: str) -> bool:
    """Whether the font has enough of their letters to show anything."""
    return any(letter.isalnum() and _in_font(letter) for letter in words)


def coverage(words: str, size: int, room: int = WIDTH) -> Image.Image:
    """One line that fits its room, without the letters that the font lacks."""
    letters = [_letter(letter, size) for letter in words if _in_font(letter)]
    while len(letters) > _SHORT and _NARROWEST * sum(width for _, width in letters) > room:
        letters[-2:] = [_letter("…", size)]
    line = Image.new("L", (max(1, sum(width for _, width in letters)), 2 * size))
    left = 0
    for letter, width in letters:
        line.paste(letter, (left, 0))
        left += width
    return line.resize((min(room, line.width), line.height), Image.Resampling.BILINEAR)


@lru_cache(maxsize=16)
def sideways(words: str, quarters: int) -> Stencil:
    return Stencil.of(coverage(words.upper(), LABEL_TYPE).rotate(-QUARTER * quarters, expand=True))


@lru_cache(maxsize=1024)
def curved(words: str, radius: int, bearing: int) -> Stencil:
    """A label along a circle about the point at which it is placed, and never upside down."""
    bend = min(_BENDS, key=lambda each: abs(1 / each - 1 / radius))
    return _bent(words, bend, bearing).moved(Point.polar(radius, bearing))


@cache
def _bent(words: str, radius: int, bearing: int) -> Stencil:
    upright = -1 if 90 < bearing % 360 < 270 else 1
    line = coverage(words.upper(), 2 * LABEL_TYPE)
    middle, half = Point.polar(radius, bearing), line.width // 4 + LABEL_TYPE

    def source(x: int, y: int) -> tuple[float, float]:
        at = middle.moved(x - half, y - half)
        turn = (at.bearing - bearing + 180) % 360 - 180
        along, above = upright * turn * radius / degrees(1), upright * (at.radius - radius)
        return line.width / 2 + 2 * along, line.height / 2 - 2 * above

    step = ceil(half / 3)
    corners = range(0, 2 * half, step)
    mesh = [
        (
            (x, y, x + step, y + step),
            (
                *source(x, y),
                *source(x, y + step),
                *source(x + step, y + step),
                *source(x + step, y),
            ),
        )
        for x in corners
        for y in corners
    ]
    bent = line.transform(
        (2 * half, 2 * half), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR
    )
    return Stencil.of(bent)


@lru_cache(maxsize=1024)
def _in_font(letter: str) -> bool:
    return letter.isprintable() and _letter(letter, LABEL_TYPE) != _letter(
        _NO_SUCH_LETTER, LABEL_TYPE
    )


@lru_cache(maxsize=1024)
def _letter(letter: str, size: int) -> tuple[Image.Image, int]:
    face = font(size)
    image = Image.new("L", (ceil(face.getlength(letter)), 2 * size))
    baseline = size + round(size * _CAP_HEIGHT / 2)
    ImageDraw.Draw(image).text((image.width / 2, baseline), letter, 255, face, anchor="ms")
    return image, image.width


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    file = BytesIO((files("fontpkg_exo_2") / "files" / "Exo2[wght].ttf").read_bytes())
    face = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([_BOLD])
    return face
