"""A snapshot holds the battle as it is, whichever of its ships were read and not changed."""

import pytest

from rules.engine.errors import Illegal
from rules.engine.state.crew import Character, Member
from storage.packing import pack_battle, unpack_battle
from tests.support.scenes import RULES, changed, melee


@pytest.fixture(params=RULES)
def stored(request):
    fight = melee(request.param, 1, 6)
    return unpack_battle(fight.rules, pack_battle(fight))


def again(battle, characters=None):
    return unpack_battle(battle.rules, pack_battle(battle), characters)


def test_a_ship_that_was_read_is_written_as_it_has_become(stored):
    first, second, *_ = stored.ships
    design = stored.ships[second].design.but(name="Refitted")
    later = changed(changed(stored, first, hull=1), second, design=design).relinked({first: "Z9"})
    assert again(later) == later != stored
    assert list(again(later).ships) == list(later.ships)


def test_tabs_and_line_breaks_in_a_name_split_no_line(stored):
    odd = changed(stored, next(iter(stored.ships)), name="a\tb\nc\u2028d")
    assert again(odd) == odd


def test_a_character_is_not_written_with_the_ship_that_was_read_for_them(stored):
    first = next(iter(stored.ships))
    crewed = changed(stored, first, people=(Member(seat="pilot", person=7),))
    cast = again(crewed, {7: Character("Kira", {"piloting": 9})})
    assert cast.ships[first].people[0].name == "Kira"
    assert again(cast) == crewed


def test_a_changed_ship_that_would_not_load_is_refused(stored):
    ship = next(iter(stored.ships.values()))
    with pytest.raises(Illegal, match="past a limit"):
        pack_battle(changed(stored, ship.callsign, design=ship.design.but(name="x" * 61)))
