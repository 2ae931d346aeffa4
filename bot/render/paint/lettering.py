"""Words as stencils, centred on the height of their capitals."""

from functools import cache, lru_cache
from importlib.resources import files
from math import ceil, degrees
from unicodedata import normalize

from PIL import Image, ImageDraw, ImageFont

from bot.render.layout.geometry import RIM, WIDTH, Point
from bot.render.paint.sprites import Sprite

CALLSIGN_TYPE = 32
"""No callsign is set smaller: this is what can be read on a phone."""
LABEL_TYPE = 24

_EXO = str(files("fontpkg_exo_2") / "files" / "Exo2[wght].ttf")
_TYPEFACES = _EXO, str(files("fontpkg_play") / "files" / "Play-Bold.ttf")
"""By preference. Exo 2 has Latin and Cyrillic letters, and Play has Greek ones as well."""
_BOLD = 700
_CAP_HEIGHT = 0.69
_NARROWEST = 0.7
"""Words narrow this far to fit their room. Beyond it, long ones are cut short."""
_BENDS = (100, 160, 300, RIM)
"""The radii to which labels are bent. Any other looks the same as the nearest."""
_SHORT = 16
_NO_SUCH_LETTER = "\uffff"


@lru_cache(maxsize=128)
def text(words: str, size: int, room: int = WIDTH) -> Sprite:
    return Sprite.of(coverage(words, size, room))


def label(words: str) -> Sprite:
    return text(words.upper(), LABEL_TYPE)


def is_legible(words: str) -> bool:
    """Whether they have letters or digits, and every one of those can be drawn."""
    letters = [letter for letter in normalize("NFC", words) if letter.isalnum()]
    return bool(letters) and len(_spelling("".join(letters))[0]) == len(letters)


def coverage(words: str, size: int, room: int = WIDTH) -> Image.Image:
    """One line that fits its room, without the characters that no typeface has."""
    words, typeface = _spelling(words)
    face = font(size, typeface)
    while len(words) > _SHORT and _NARROWEST * face.getlength(words) > room:
        words = words[:-2] + "…"
    line = Image.new("L", (max(1, ceil(face.getlength(words))), 2 * size))
    ImageDraw.Draw(line).text((0, size + round(size * _CAP_HEIGHT / 2)), words, 255, face, "ls")
    return line.resize((min(room, line.width), line.height), Image.Resampling.BILINEAR)


def curved(words: str, radius: int, bearing: int) -> Sprite:
    """A label along a circle about the point at which it is placed, and never upside down."""
    bend = min(_BENDS, key=lambda each: abs(1 / each - 1 / radius))
    return _bent(words, bend, bearing).moved(Point.polar(radius, bearing))


@cache
def _bent(words: str, radius: int, bearing: int) -> Sprite:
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
    return Sprite.of(bent)


@cache
def font(size: int, typeface: str = _EXO) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(typeface, size, layout_engine=ImageFont.Layout.BASIC)
    if typeface == _EXO:
        face.set_variation_by_axes([_BOLD])
    return face


def _spelling(words: str) -> tuple[str, str]:
    """As much of them as one typeface can draw, and that typeface."""
    words = normalize("NFC", words)
    spellings = [("".join(_drawn(letter, each) for letter in words), each) for each in _TYPEFACES]
    return max(spellings, key=lambda spelling: len(spelling[0]))


@lru_cache(maxsize=1024)
def _drawn(letter: str, typeface: str) -> str:
    """The letter, or else the same without its accents, or else nothing."""
    if letter.isspace():
        return " "
    face = font(LABEL_TYPE, typeface)

    def glyph(character: str) -> tuple[float, bytes]:
        return face.getlength(character), bytes(face.getmask(character))

    forms = (letter, normalize("NFD", letter)[0]) if letter.isprintable() else ()
    return next((form for form in forms if glyph(form) != glyph(_NO_SUCH_LETTER)), "")
