"""A battle's own patch of space: a window on one of a few skies, with stars and a world."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot.render.layout.geometry import CENTRE, WIDTH, Point
from bot.render.layout.shapes import scaled, shifted, star
from bot.render.paint.canvas import Canvas
from bot.render.paint.sprites import Sketch, Sprite, glowing, inked
from bot.render.palette import Ink
from rules.engine.state.terrain import Region, Severity, Terrain

HEIGHT = 900
"""Stars and debris lie no lower than this."""

_GAS = 300
"""The side of a sky's image. A window on it is enlarged: gas is soft, and a star is one pixel."""
_ENLARGED = 4
_FAINT_STARS, _BRIGHT_STARS = 260, 4
"""In a whole sky, and in a window on it."""
_WORLD = 156
_ROCKS = 12
_THICKNESS = {Severity.LIGHT: 1, Severity.DENSE: 2, Severity.SEVERE: 3}


class _Sky(NamedTuple):
    near: str
    far: str
    """Two veils of gas, each by its brightest colour."""
    worlds: tuple[str, str]
    """The colours of the one on the left and the one on the right."""
    cover: float = 2.2
    """The lower, the more of the sky the veils fill."""


_AMBER, _OCEAN, _VIOLET, _JADE = "#b8825a", "#4a8cb8", "#8a70b8", "#5a9c88"
_OPEN_SPACE = (
    _Sky("#1c4a96", "#58247c", (_AMBER, _JADE)),
    _Sky("#1c4470", "#2c2c88", (_VIOLET, _OCEAN)),
    _Sky("#6c2858", "#1c3884", (_AMBER, _OCEAN)),
    _Sky("#443090", "#5c3440", (_VIOLET, _JADE)),
)
_WEATHER = {
    Region.NEBULA: _Sky("#8c2468", "#202c84", (_AMBER, _OCEAN), 1.4),
    Region.STORM: _Sky("#384468", "#281858", (_VIOLET, _JADE), 1.5),
}


def backdrop(seed: int, terrain: Terrain | None, height: int) -> Image.Image:
    chance = Random(f"sky {seed}")
    sky = chance.choice(_OPEN_SPACE)
    if terrain:
        sky = _WEATHER.get(terrain.kind, sky)
    left, top = (chance.randrange(_GAS - side // _ENLARGED) for side in (WIDTH, HEIGHT))
    box = left, top, left + WIDTH / _ENLARGED, top + HEIGHT / _ENLARGED
    window = _gas(sky).resize((WIDTH, height), Image.Resampling.NEAREST, box)
    canvas = Canvas(window, (WIDTH // 2, HEIGHT // 2))
    for _ in range(_BRIGHT_STARS):
        canvas.stamp(_star(chance.randint(8, 15)), _anywhere(chance))
    side = chance.choice((-1, 1))
    world = _world(sky.worlds[side > 0], lit_from_left=side > 0)
    canvas.stamp(world, Point(side * chance.randrange(400, 476), chance.randrange(-106, 150)))
    if terrain:
        for sprite, at in _debris(terrain.kind, _THICKNESS[terrain.severity], chance):
            canvas.stamp(sprite, at)
    return window


def warm_up() -> None:
    for sky in _OPEN_SPACE:
        _gas(sky)
        for on_right, colour in enumerate(sky.worlds):
            _world(colour, lit_from_left=bool(on_right))


def _debris(region: Region, thickness: int, chance: Random) -> Iterator[tuple[Sprite, Point]]:
    if region is Region.ASTEROIDS:
        for number in range(_ROCKS * thickness):
            yield _rock(number % _ROCKS), _anywhere(chance)
    if region is Region.STORM:
        for number in range(1 + thickness):
            yield _lightning(number), Point.polar(340, 100 * number + chance.randrange(70))


def _anywhere(chance: Random) -> Point:
    return Point((chance.random() - 0.5) * WIDTH, (chance.random() - 0.5) * HEIGHT)


def _noise(chance: Random, size: tuple[int, int], coarsest: tuple[int, int]) -> Image.Image:
    """Blotches of every size, the finer the fainter."""
    noise = Image.new("L", size)
    for octave in range(5):
        across, down = (cells << octave for cells in coarsest)
        layer = Image.frombytes("L", (across, down), chance.randbytes(across * down))
        weight = 0.55**octave / sum(0.55**coarser for coarser in range(octave + 1))
        noise = Image.blend(noise, layer.resize(size, Image.Resampling.BICUBIC), weight)
    return ImageOps.autocontrast(noise)


@cache
def _gas(sky: _Sky) -> Image.Image:
    chance, image = Random(sky.near), Image.new("RGB", (_GAS, _GAS), Ink.SPACE)
    for colour in (sky.near, sky.far):
        veil = _noise(chance, image.size, (4, 4)).point(lambda v: 190 * (v / 255) ** sky.cover)
        image = ImageChops.screen(image, ImageOps.colorize(veil, "black", colour))
    pen = ImageDraw.Draw(image, "RGBA")
    for ink in chance.choices((Ink.WHITE, Ink.SHIELD, Ink.CAUTION), (4, 1, 1), k=_FAINT_STARS):
        at = chance.randrange(_GAS), chance.randrange(_GAS)
        pen.point(at, ink.thinned(round(55 + 170 * chance.random() ** 3)))
    return image


@cache
def _star(radius: int) -> Sprite:
    spikes = Sketch(2 * radius).polygon(scaled(star(4, 0.14), radius), Ink.WHITE)
    return Sprite.of(glowing(spikes.image(), Ink.SHIELD, radius / 3, 1.6))


@cache
def _world(colour: str, *, lit_from_left: bool) -> Sprite:
    """A banded giant, mostly in its own shadow so that tokens can be read over it."""
    reach = _WORLD + 30
    globe = Sketch(reach).disc(_WORLD, Ink.WHITE).image().getchannel("A")
    bands = _noise(Random(colour), globe.size, (1, 9)).rotate(-18, fillcolor=128)
    night = Sketch(reach).disc(1.15 * _WORLD, Ink.WHITE, Point(-75, 27)).image().getchannel("A")
    day = ImageOps.invert(night.filter(ImageFilter.GaussianBlur(39)))
    light = ImageChops.multiply(bands.point(lambda level: 120 + level // 2), day)
    world = ImageOps.colorize(light, Ink.SPACE, colour).convert("RGBA")
    world.putalpha(globe)
    air = ImageChops.multiply(globe.filter(ImageFilter.GaussianBlur(10)), day)
    world = Image.alpha_composite(inked(air, Ink.GRID), world)
    return Sprite.of(ImageOps.mirror(world) if lit_from_left else world)


@cache
def _rock(number: int) -> Sprite:
    chance, radius = Random(number), 9 + number * number // 4
    rim = tuple(Point.polar(radius * chance.uniform(0.72, 1), 36 * n) for n in range(10))
    sketch = Sketch(radius).polygon(rim, (104, 92, 84))
    sketch.polygon(shifted(scaled(rim, 0.84), radius / 9, radius / 9), (58, 52, 54))
    for _ in range(3):
        crater = Point.polar(radius * chance.uniform(0.2, 0.5), chance.randrange(360))
        sketch.disc(radius * chance.uniform(0.08, 0.2), (38, 35, 40), crater)
    return sketch.sprite()


@cache
def _lightning(number: int) -> Sprite:
    chance, sketch = Random(number), Sketch(165)
    forks = [(CENTRE.moved(0, -142), 11, 2.7)]
    for at, joints, width in forks:
        points = [at]
        for joint in range(joints):
            points.append(points[-1].moved(chance.uniform(-25, 25), chance.uniform(13, 30)))
            forks += [(points[-1], 4, 1.5)] if joints > 4 and joint in (2, 5) else []
        sketch.line(points, width, Ink.WHITE.thinned(130))
    return Sprite.of(glowing(sketch.image(), Ink.PURPLE, 9, 4))
