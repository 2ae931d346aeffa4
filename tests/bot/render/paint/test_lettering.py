import pytest

from bot.render.layout.geometry import WIDTH
from bot.render.paint.lettering import CALLSIGN_TYPE, coverage, text


def test_callsigns_are_set_large_enough_for_a_phone():
    assert CALLSIGN_TYPE >= 0.035 * WIDTH


@pytest.mark.parametrize("callsign", ["R12", "WWW", "M88"])
def test_a_wide_callsign_narrows_to_its_room_and_keeps_its_height(callsign):
    free, narrowed = (text(callsign, CALLSIGN_TYPE, room).image for room in (WIDTH, 40))
    assert narrowed.width <= 40 < free.width
    assert narrowed.height == free.height


def test_a_long_name_is_cut_short():
    assert coverage("Falcon " * 20, 30, 300) == coverage("Falcon " * 30, 30, 300)


def test_letters_that_the_font_lacks_are_left_out():
    assert coverage("Тень🚀星\0", 30) == coverage("Тень", 30)
    assert coverage("星", 30).getbbox() is None


@pytest.mark.parametrize(
    "alphabet", ["ΑΒΓΔΘΛΞΠΣΦΨΩαβγδεζηθλμξπσςφψωάέήίόύώϊΐ", "eéèêëěęếaàåãăāạoøőơnñńłßəğşșřžþ"]
)
def test_greek_and_accented_letters_each_have_a_shape(alphabet):
    shapes = [coverage(letter, 30) for letter in alphabet]
    assert all(shape.getbbox() for shape in shapes)
    assert len({shape.tobytes() for shape in shapes}) == len(alphabet)


def test_an_accent_typed_apart_joins_its_letter():
    assert coverage("Zoe\u0308", 30) == coverage("Zoë", 30) != coverage("Zoe", 30)


def test_an_accent_that_the_font_lacks_leaves_its_letter():
    assert coverage("Ἀργώ", 30) == coverage("Αργώ", 30)


def test_greek_words_keep_their_spaces():
    assert coverage("Αργώ δύο", 30).width > coverage("Αργώδύο", 30).width
