import pytest

from bot.present.rolls import breakdown
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.state.events import Result


def attack(face, bonus, *, hit, target=22, **more):
    modifiers = (Modifier("crew", bonus),)
    facts = {"faces": (face,), "total": face + bonus, "modifiers": modifiers, "success": hit}
    roll = Roll(formula="1d20", target=target, target_name="Defense", **facts, **more)
    return roll, Result.HIT if hit else Result.MISS


@pytest.mark.parametrize(
    ("face", "bonus", "hit", "ending"),
    [
        (1, 30, False, "miss (natural 1)"),
        (1, 4, False, "miss"),
        (20, 1, True, "hit (natural 20)"),
        (18, 4, True, "hit (a tie is enough)"),
    ],
)
def test_a_result_that_the_sum_does_not_explain_is_explained(face, bonus, hit, ending):
    assert breakdown(*attack(face, bonus, hit=hit)).endswith(f"vs Defense 22: {ending}")


def test_a_changed_target_shows_its_printed_figure_only_if_that_is_known():
    changed = {"hit": True, "target_modifiers": (Modifier("pursued", -4),)}
    assert "Defense 18 (22 −4 pursued)" in breakdown(*attack(15, 4, target=18, **changed))
    assert "Defense (−4 pursued)" in breakdown(*attack(15, 4, target=None, **changed))


def test_a_plain_number_shows_no_faces():
    assert "(" not in breakdown(Roll(formula="12", faces=(), total=12))
