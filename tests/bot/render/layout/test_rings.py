from itertools import combinations, product
from math import dist

import pytest

from bot.render.layout import rings
from bot.render.layout.geometry import RIM
from rules.engine.state.positions import ARCS, FRONT, REAR, RIGHT
from tests.support.scenes import scatter

SLACK = 1e-6
STYLES = [{"pursuit": ()}, {"pursuit": ("S0", "S1", "S2")}, {"collar": 30}]


def lay_out(cells, **style):
    cells = {f"S{number}": tuple(cell[:2]) for number, cell in enumerate(cells)}
    return cells, rings.lay_out("B1", cells, **style)


def assert_in_cell(spot, band, arc):
    radius, upright = spot.diameter / 2, spot.at.turned(-90 * arc)
    assert band.inner + radius - SLACK <= spot.at.radius <= band.outer - radius + SLACK
    assert (-upright.y - abs(upright.x)) / 2**0.5 >= radius


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("ships", [*range(1, 16), *range(20, 61, 5)])
def test_everything_is_in_its_cell_and_no_token_covers_another(ships, style):
    for seed in range(12):
        cells, (bands, hub, spots) = lay_out(scatter("starwars", f"{ships}:{seed}", ships), **style)

        assert sorted(key for spot in spots for key in spot.keys) == sorted(cells)
        assert [band.outer for band in bands] == [*(band.inner for band in bands[1:]), RIM]
        for spot in spots:
            [(ring, arc)] = {cells[key] for key in spot.keys}
            assert_in_cell(spot, bands[ring], arc)
            if "pursuit" in style and spot.keys[0] not in style["pursuit"]:
                assert abs(spot.at.x) >= spot.diameter / 2, "on the line of pursuit"
        for one, other in combinations([hub, *spots], 2):
            assert dist(one.at, other.at) >= (one.diameter + other.diameter) / 2


@pytest.mark.parametrize("style", STYLES)
def test_there_is_room_for_two_in_every_cell_at_once(style):
    cells, dial = lay_out([*product(range(rings.RINGS), ARCS)] * 2, **style)
    assert len(dial.spots) == len(cells)


@pytest.mark.parametrize("style", [{"pursuit": ()}, {"collar": 30}])
@pytest.mark.parametrize("others_at", [(0, 0, 0), (0, 1, 1), (1, 2, 2)])
def test_six_enemies_dead_ahead_in_a_dogfight_each_have_a_token(others_at, style):
    _, dial = lay_out([(0, FRONT)] * 6 + [(ring, RIGHT) for ring in others_at], **style)
    assert len(dial.spots) == 9


def test_prominence_keeps_a_ship_out_of_a_stack_and_moves_nobody_otherwise():
    assert lay_out([(1, REAR)] * 4, prominent={"S3"}) == lay_out([(1, REAR)] * 4)
    assert lay_out([(1, REAR)] * 30, prominent={"S29"})[1].spots[0].keys == ("S29",)


def test_a_duel_has_larger_tokens_than_a_dogfight():
    duel, dogfight = (lay_out([(1, FRONT)] * count)[1].spots[0] for count in (1, 6))
    assert duel.diameter > dogfight.diameter


def test_an_overfull_cell_stacks_its_last_ships():
    cells, dial = lay_out([(1, REAR)] * 30)
    *singles, stack = dial.spots
    assert [spot.keys for spot in singles] == [(key,) for key in list(cells)[: len(singles)]]
    assert stack.keys == tuple(cells)[len(singles) :]


@pytest.mark.parametrize("crowd", range(1, 15))
@pytest.mark.parametrize("arc", [FRONT, REAR])
def test_a_ship_in_pursuit_has_its_own_token_on_the_line(arc, crowd):
    for occupied in range(1, rings.RINGS + 1):
        for ring in range(occupied):
            last = f"S{occupied + crowd - 1}"
            cells = [(each, RIGHT) for each in range(occupied)] + [(ring, arc)] * crowd
            [spot] = [s for s in lay_out(cells, pursuit={last})[1].spots if last in s.keys]
            assert spot.keys == (last,)
            assert spot.at.x == pytest.approx(0, abs=SLACK)
