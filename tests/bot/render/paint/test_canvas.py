"""What is painted lies where, and in the colour that, it was put."""

import pytest
from PIL import Image

from bot.render.layout.geometry import Band, Point
from bot.render.paint.canvas import Canvas
from bot.render.paint.sprites import Sketch, sector
from bot.render.palette import Ink

GREY = 60, 60, 60


@pytest.fixture
def canvas():
    return Canvas(Image.new("RGB", (200, 160), GREY), (100, 80))


def colour_at(canvas, x, y):
    return canvas.image.getpixel((100 + x, 80 + y))


def near(colour):
    return pytest.approx(tuple(colour), abs=2)


@pytest.mark.parametrize("ink", [Ink.RED, Ink.BLUE, Ink.YELLOW])
def test_a_sprite_keeps_its_colour_and_its_place_from_its_own_origin(canvas, ink):
    canvas.stamp(Sketch(45).disc(11, ink, Point(0, -33)).sprite(), Point(11, 5))
    assert colour_at(canvas, 11, -28) == near(ink)
    assert colour_at(canvas, 11, 5) == near(GREY)


def test_a_stencil_takes_any_ink(canvas):
    canvas.spray(sector(Band(30, 60), 70, 110), Ink.GREEN, Point(11, 5))
    assert colour_at(canvas, 56, 5) == near(Ink.GREEN)
    assert colour_at(canvas, 11, 5) == near(GREY)


def test_dashes_leave_their_gaps_around_a_corner(canvas):
    canvas.dashes([Point(-60, 0), Point(0, 0), Point(0, 60)], [(12, Ink.RED)], 20, 20)
    places = (-50, 0), (-30, 0), (-10, 0), (0, 12), (0, 30), (0, 50)
    assert [colour_at(canvas, *at) for at in places] == [near(Ink.RED), near(GREY)] * 3


def test_a_line_and_a_ring_keep_their_colour(canvas):
    canvas.path([Point(-20, 0), Point(20, 0)], [(12, Ink.RED)])
    canvas.ring(60, [(12, Ink.GREEN)])
    assert colour_at(canvas, 0, 0) == near(Ink.RED)
    assert colour_at(canvas, 60, 0) == near(Ink.GREEN)
    assert colour_at(canvas, 0, 30) == near(GREY)


def test_thin_paint_lets_the_sky_through(canvas):
    canvas.fill(Band(30, 60).sector(45, 135), (0, 200, 200, 128))
    assert colour_at(canvas, 45, 0) == near((30, 130, 130))
    assert colour_at(canvas, 0, 0) == colour_at(canvas, 85, 0) == near(GREY)
