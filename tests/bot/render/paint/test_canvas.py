"""What is painted in planes comes out of the JPEG where, and in the colour that, it was put."""

import pytest
from PIL import Image

from bot.render.layout.geometry import Band, Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.planes import Planes
from bot.render.paint.sprites import Sketch, sector
from bot.render.palette import Ink
from tests.support.images import opened

GREY = 60, 60, 60


@pytest.fixture
def canvas():
    return Canvas(Planes.of(Image.new("RGB", (200, 160), GREY)), (100, 80))


def colour_at(canvas, x, y):
    return opened(canvas.planes.jpeg(95)).convert("RGB").getpixel((100 + x, 80 + y))


def near(colour):
    return pytest.approx(tuple(colour), abs=10)


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("ink", [Ink.RED, Ink.BLUE, Ink.YELLOW])
def test_a_sprite_keeps_its_colour_and_turns_about_its_own_origin(canvas, ink, quarters):
    sprite = Sketch(45).disc(11, ink, Point(0, -33)).sprite()
    canvas.stamp(sprite.turned(quarters), Point(11, 5))
    for quarter in range(4):
        x, y = map(round, Point.polar(33, 90 * quarter).moved(11, 5))
        assert colour_at(canvas, x, y) == near(ink if quarter == quarters else GREY)


@pytest.mark.parametrize("quarters", range(4))
def test_a_stencil_takes_any_ink_and_turns_about_its_own_origin(canvas, quarters):
    canvas.spray(sector(Band(30, 60), -20, 20).turned(quarters), Ink.GREEN, Point(11, 5))
    for quarter in range(4):
        x, y = map(round, Point.polar(45, 90 * quarter).moved(11, 5))
        assert colour_at(canvas, x, y) == near(Ink.GREEN if quarter == quarters else GREY)


def test_dashes_leave_their_gaps_around_a_corner(canvas):
    canvas.dashes([Point(-60, 0), Point(0, 0), Point(0, 60)], [(12, Ink.RED)], 20, 20)
    places = (-50, 0), (-30, 0), (-10, 0), (0, 12), (0, 30), (0, 50)
    assert [colour_at(canvas, *at) for at in places] == [near(Ink.RED), near(GREY)] * 3


def test_a_line_and_a_ring_keep_their_colour(canvas):
    canvas.line(Point(-20, 0), Point(20, 0), [(12, Ink.RED)])
    canvas.ring(60, [(12, Ink.GREEN)])
    assert colour_at(canvas, 0, 0) == near(Ink.RED)
    assert colour_at(canvas, 60, 0) == near(Ink.GREEN)
    assert colour_at(canvas, 0, 30) == near(GREY)


def test_a_tint_colours_its_band_alone(canvas):
    canvas.tint_ring(Band(30, 60), Ink.REACH.thinned(60))
    red, green, _ = colour_at(canvas, 45, 0)
    assert green > red + 30
    assert colour_at(canvas, 0, 0) == colour_at(canvas, 85, 0) == near(GREY)


def test_planes_become_an_image_of_any_width(canvas):
    canvas.cover(0, 80, Ink.BLUE)
    image = canvas.planes.image(50)
    assert image.size == (50, 40)
    assert (image.getpixel((25, 5)), image.getpixel((25, 35))) == (near(GREY), near(Ink.BLUE))
