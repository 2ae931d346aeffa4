from dataclasses import replace
from math import dist

import pytest

from bot.render.layout.geometry import CENTRE, WIDTH, Spot, arc
from bot.render.layout.pins import gauge_band, gauge_span, pin
from bot.render.paint.tokens import pinned
from bot.render.picture import compose
from bot.render.scene import Mark
from tests.support.scenes import RULES, melee


def hull_gauge(spot):
    """Points along both of its edges."""
    foot, top = gauge_span(spot.diameter)
    edges = (arc(radius, -foot, -top) for radius in gauge_band(spot.diameter))
    return [spot.at.moved(*point) for edge in edges for point in edge]


def hides(sprite, at, point):
    x, y = round(point.x - at.x - sprite.corner.x), round(point.y - at.y - sprite.corner.y)
    inside = 0 <= x < sprite.width and 0 <= y < sprite.image.height
    return inside and sprite.image.getpixel((x, y))[3] > 128


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("ships", [3, 8, 25, 60])
@pytest.mark.parametrize("seed", range(3))
def test_no_badge_or_distance_covers_a_hull_gauge(rules, ships, seed):
    fight = melee(rules, seed, ships)
    chart = compose(fight, next(iter(fight.ships))).chart
    worst = {"marks": (Mark.HIDDEN, Mark.SHAKEN, Mark.MINES), "hexes": (120, 110)}
    chart = replace(chart, tokens={key: t._replace(**worst) for key, t in chart.tokens.items()})
    alone = [spot for spot in chart.spots if len(chart.tokens_on(spot)) == 1]
    pins = pinned(chart)
    assert len(pins) >= 4 * len(alone)
    # A viewer with four shields has no hull gauge.
    for spot in alone[1:] if chart.quadrants else alone:
        gauge = hull_gauge(spot)
        for sprite, at in (each for each in pins if dist(each[1], spot.at) < WIDTH / 4):
            assert not any(hides(sprite, at, point) for point in gauge)


@pytest.mark.parametrize("diameter", [54, 84, 140])
def test_with_room_to_spare_pins_touch_their_token_and_cover_nothing(diameter):
    spot = Spot(CENTRE, diameter, ("R1",))
    pins = pin({spot: [(34, 34)] * 3})[spot]
    assert [each.at.radius for each in pins] == pytest.approx([diameter / 2 + 17] * 3, abs=2)
    assert all(dist(one.at, other.at) >= 34 for one in pins for other in pins if one != other)
