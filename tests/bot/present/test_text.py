import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.present.rolls import breakdown, odds
from bot.present.text import blocks_closed, clip, fit, pages, safe
from rules.engine.actions.checks import Odds
from rules.engine.dice.rolls import Keep, Modifier, Roll
from rules.engine.model import one_line
from rules.engine.state.events import Result

MARKUP = st.lists(
    st.sampled_from([*"*_~|`[]()<>#-+\\!@1. a", "://", "https", "&amp;"]), min_size=1
).map("".join)


@given(MARKUP.map(one_line).filter(bool))
def test_any_typed_text_renders_as_itself(typed):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(safe(typed))
    assert [(t.type, t.content.replace("\u200b", "")) for t in inline.children] == [("text", typed)]


@given(st.lists(st.text("ab", min_size=1, max_size=30), min_size=1))
def test_pages_keep_every_line_and_their_size(lines):
    made = pages(lines, 40)
    assert "\n".join(made).split("\n") == lines and all(len(page) <= 40 for page in made)


def test_a_list_or_quotation_swallows_no_line():
    assert blocks_closed("- a\n- b\n-# c\n> d\ne\n- f") == "- a\n- b\n\n-# c\n> d\n\ne\n- f"


def test_what_does_not_fit_is_pointed_to():
    assert fit(["one", "two", "three" * 3], 25, "More.") == "one\ntwo\n-# More."


def test_a_breakdown_shows_both_dice_and_keeps_a_hidden_target_back():
    modifiers = (Modifier("gunnery", 5), Modifier("range", -4))
    roll = Roll(
        formula="2d20",
        faces=(17, 6),
        keep=Keep.WORSE,
        modifiers=modifiers,
        total=7,
        target_name="AC",
    )
    assert (
        breakdown(roll, Result.MISS)
        == "d20 (worse of 17, 6) **6** +5 gunnery −4 range = **7** vs AC: miss"
    )


@pytest.mark.parametrize(("chance", "shown"), [(0, 0), (0.0025, 1), (0.9975, 99), (1, 100)])
def test_only_what_is_certain_reads_as_certain(chance, shown):
    assert odds(Odds(chance)) == f"{shown}% to succeed"


@pytest.mark.parametrize("most", range(2, 8))
def test_clipping_leaves_no_half_of_an_escape(most):
    clipped = clip(safe("*" * 9), most)
    assert len(clipped) <= most and clipped.count("\\") == clipped.count("*")
