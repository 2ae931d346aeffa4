"""A battle's own patch of space: a window on one of a few skies, with its own stars and world."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot.render.layout.geometry import CENTRE, WIDTH, Point
from bot.render.layout.shapes import scaled, shifted, star
from bot.render.paint.canvas import Canvas
from bot.render.paint.planes import Planes
from bot.render.paint.sprites import Sketch, Sprite, glowing, inked
from bot.render.palette import Ink
from rules.engine.state.terrain import Region, Severity, Terrain

HEIGHT = 900
"""Whatever lies lower is there to be painted over."""

_LEEWAY = 128
_SIZE = WIDTH + _LEEWAY, HEIGHT + 2 * _LEEWAY
"""With room for a footer, since cropping past an edge takes longer."""
_FAINT_STARS, _BRIGHT_STARS = 300, 4
_WORLD = 156
_ROCKS = 12
_THICKNESS = {Severity.LIGHT: 1, Severity.DENSE: 2, Severity.SEVERE: 3}


class _Clouds(NamedTuple):
    """Two veils of gas, each by its brightest colour."""

    near: str
    far: str
    cover: float = 2.2
    """The lower, the more of the sky they fill."""


_OPEN_SPACE = (
    _Clouds("#1c4a96", "#58247c"),
    _Clouds("#0e5c70", "#2c2c88"),
    _Clouds("#6c2858", "#1c3884"),
)
_WEATHER = {
    Region.NEBULA: _Clouds("#8c2468", "#202c84", 1.4),
    Region.STORM: _Clouds("#384468", "#281858", 1.5),
}
_WORLDS = ("#b8825a", "#4a8cb8", "#8a70b8", "#5a9c88")


class _Patch(NamedTuple):
    clouds: _Clouds
    corner: tuple[int, int]
    bodies: Sequence[tuple[Sprite, Point]]


def backdrop(seed: int, terrain: Terrain | None, height: int) -> Planes:
    clouds, (left, top), bodies = _patch(seed, terrain)
    window = _sky(clouds).crop(left, top, WIDTH, height)
    canvas = Canvas(window, (WIDTH // 2, HEIGHT // 2))
    for sprite, at in bodies:
        canvas.stamp(sprite, at)
    return window


def warm_up() -> None:
    for clouds in _OPEN_SPACE:
        _sky(clouds)
    for colour in _WORLDS:
        for lit_from_left in (False, True):
            _world(colour, lit_from_left=lit_from_left)


@lru_cache(maxsize=256)
def _patch(seed: int, terrain: Terrain | None) -> _Patch:
    chance = Random(f"sky {seed}")
    clouds, world = chance.choice(_OPEN_SPACE), chance.choice(_WORLDS)
    corner = chance.randrange(0, _LEEWAY, 2), chance.randrange(0, _LEEWAY, 2)
    bodies = [(_star(chance.randint(8, 15)), _anywhere(chance)) for _ in range(_BRIGHT_STARS)]
    limb = Point(chance.choice((-1, 1)) * chance.randint(400, 475), chance.randint(-145, 195))
    bodies.append((_world(world, lit_from_left=limb.x > 0), limb))
    if terrain:
        clouds = _WEATHER.get(terrain.kind, clouds)
        bodies += _debris(terrain.kind, _THICKNESS[terrain.severity], chance)
    return _Patch(clouds, corner, bodies)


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
def _sky(clouds: _Clouds) -> Planes:
    chance, size = Random(clouds.near), (_SIZE[0] // 4, _SIZE[1] // 4)
    sky = Image.new("RGB", size, Ink.SPACE.rgb)
    for colour in (clouds.near, clouds.far):
        veil = _noise(chance, size, (4, 4)).point(lambda v: 190 * (v / 255) ** clouds.cover)
        sky = ImageChops.screen(sky, ImageOps.colorize(veil, "black", colour))
    sky = sky.resize(_SIZE, Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(sky, "RGBA")
    for _ in range(_FAINT_STARS):
        x, y, light = chance.randrange(_SIZE[0]), chance.randrange(_SIZE[1]), chance.random() ** 3
        ink = chance.choice((Ink.WHITE, Ink.WHITE, Ink.SHIELD, Ink.CAUTION))
        pen.circle((x, y), 2, ink.thinned(round(20 + 110 * light)))
        pen.circle((x, y), 1, Ink.WHITE.thinned(round(70 + 185 * light)))
    return Planes.of(sky)


@cache
def _star(radius: int) -> Sprite:
    spikes = Sketch(2 * radius).polygon(scaled(star(4, 0.14), radius), Ink.WHITE.rgb)
    return Sprite.of(glowing(spikes.image(), Ink.SHIELD, radius / 3, 1.6)).pale()


@cache
def _world(colour: str, *, lit_from_left: bool) -> Sprite:
    """A banded giant, mostly in its own shadow so that tokens can be read over it."""
    reach = _WORLD + 30
    globe = Sketch(reach).disc(_WORLD, Ink.WHITE.rgb).image().getchannel("A")
    bands = _noise(Random(colour), globe.size, (1, 9)).rotate(-18, fillcolor=128)
    night = Sketch(reach).disc(1.15 * _WORLD, Ink.WHITE.rgb, Point(-75, 27)).image().getchannel("A")
    day = ImageOps.invert(night.filter(ImageFilter.GaussianBlur(39)))
    light = ImageChops.multiply(bands.point(lambda level: 120 + level // 2), day)
    world = ImageOps.colorize(light, Ink.SPACE.rgb, colour).convert("RGBA")
    world.putalpha(globe)
    air = ImageChops.multiply(globe.filter(ImageFilter.GaussianBlur(10)), day)
    world = Image.alpha_composite(inked(air, Ink.GRID.rgb), world)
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
