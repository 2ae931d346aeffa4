import pytest

from rules.engine.errors import Illegal, Malformed
from rules.engine.moves.perform import answer
from rules.engine.state.crew import EVERY_PART
from tests.support.starwars import fight, left, place_hazard

FOUR_FIVES = [5] * 4


@pytest.mark.parametrize(
    ("size", "dc"),
    [
        ("fine", 15),
        ("diminutive", 10),
        ("tiny", 10),
        ("small", 10),
        ("medium", 15),
        pytest.param("large", 20, id="worked case"),
        ("colossal", 35),
    ],
)
def test_the_dc_is_10_and_5_more_for_each_size_step_after_the_first(size, dc):
    table = place_hazard(fight(), size=size).act("A", "fly avoid", [10], mod=dc - 15)
    assert (table.rolls[0].target, table["A"].shields, table.battle.questions) == (dc, 30, ())


def test_avoiding_is_free_and_can_be_done_out_of_turn():
    table = place_hazard(fight(), "AB").act("B", "fly avoid", [15]).act("A", "fly avoid", [15])
    assert left(table) == left(fight())


def test_a_failure_is_a_collision():
    table = place_hazard(fight(), size="small").act("A", "fly avoid", [4, *FOUR_FIVES])
    assert (table["A"].shields, table["A"].hull) == (0, 120 - (20 * 2 - 5 - 30))


def test_a_bad_failure_also_loses_control():
    table = place_hazard(fight()).act("A", "fly avoid", [5, *FOUR_FIVES, 1])
    assert table["A"].out_of_control


def test_a_ship_may_take_the_hit_which_is_doubled_by_a_much_larger_hazard():
    table = place_hazard(fight()).act("A", "fly collide", FOUR_FIVES)
    assert (table["A"].hull, table.battle.questions) == (120 - (20 * 2 * 2 - 5 - 30), ())


def test_the_question_offers_both():
    table = place_hazard(fight())
    (question,) = table.battle.questions
    assert [choice.label for choice in question.answers] == ["Avoid the hazard", "Take the hit"]
    assert (
        "hits an asteroid" in table.step(lambda play: answer(play, question, 1, EVERY_PART)).told()
    )


def test_a_ship_that_does_not_answer_rolls_as_its_turn_ends():
    table = place_hazard(fight()).done(dice=[15])
    assert table.rolls[0].success and not table.battle.questions


def test_a_disabled_ship_cannot_avoid_it():
    table = place_hazard(fight(red="BC").set("B", "hull", 0), "B", dice=[10] * 4)
    assert table["B"].status == "destroyed"


def test_there_must_be_a_hazard_to_avoid():
    assert not fight().allows("A", "fly avoid") and place_hazard(fight()).allows("A", "fly avoid")


def test_a_ship_faces_one_hazard_at_a_time():
    with pytest.raises(Illegal, match="still faces an asteroid"):
        place_hazard(place_hazard(fight()))


def test_a_hazard_needs_a_real_size():
    with pytest.raises(Malformed, match="colossal"):
        place_hazard(fight(), size="enormous")
