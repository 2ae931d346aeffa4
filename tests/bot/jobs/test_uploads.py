import random
from io import BytesIO
from math import hypot

import pytest
from PIL import Image, ImageFile

from bot.jobs import uploads
from rules.engine.errors import Malformed
from tests.support.images import encoded, hue, opened, with_scans


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("size", [(1, 1), (900, 40), (40, 900)])
def test_a_token_is_a_small_square(kind, size):
    token = uploads.token(encoded("blue", size, kind))
    assert (opened(token).size, hue(token)) == ((uploads.TOKEN_SIDE,) * 2, "blue")


@pytest.mark.parametrize("turn", [0, 90])
def test_long_art_is_fitted_whole_into_the_round_token(turn):
    art = Image.new("RGB", (900, 300), "red")
    art.paste("blue", (100, 0, 800, 300))
    art.rotate(turn, expand=True).save(upload := BytesIO(), "PNG")
    token = opened(uploads.token(upload.getvalue())).rotate(-turn)

    left, top, right, bottom = token.getchannel("R").point(lambda red: red > 230).getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(3, abs=0.2)
    assert 0.9 < hypot(right - left, bottom - top) / uploads.TOKEN_SIDE < 1.03


@pytest.mark.parametrize("size", [(5712, 4284), (8064, 6048), (8160, 6144)])
def test_a_phones_photograph_is_accepted(size):
    assert hue(uploads.token(encoded("green", size, "JPEG"))) == "green"


def test_a_jpeg_of_very_many_scans_is_refused_before_any_is_decoded(monkeypatch):
    assert hue(uploads.token(with_scans(uploads.MAX_SCANS))) == "red"
    upload = with_scans(uploads.MAX_SCANS + 1)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.raises(Malformed, match="passes"):
        uploads.token(upload)


def test_the_film_after_a_motion_photograph_is_not_taken_for_scans():
    film = random.Random(1).randbytes(8_000_000)
    assert hue(uploads.token(encoded(kind="JPEG") + film)) == "red"


def test_an_illustration_keeps_its_shape_and_is_never_enlarged():
    assert opened(uploads.illustration(encoded(size=(2048, 512)))).size == (1024, 256)
    assert opened(uploads.illustration(encoded(size=(30, 20)))).size == (30, 20)


def test_sixteen_bit_grey_keeps_its_shade():
    token = uploads.token(encoded(0x8000, mode="I;16"))
    assert opened(token).convert("L").getpixel((5, 5)) == pytest.approx(128, abs=2)


def test_an_illustration_keeps_its_transparency():
    made = uploads.illustration(encoded((0, 0, 0, 0), mode="RGBA"))
    assert opened(made).getpixel((5, 5))[3] == 0


@pytest.mark.parametrize("shade", [0, 255])
def test_a_token_stands_out_from_where_it_was_transparent(shade):
    figure = Image.new("RGBA", (200, 200))
    figure.paste((shade, shade, shade, 255), (0, 0, 100, 200))
    figure.save(upload := BytesIO(), "PNG")
    token = opened(uploads.token(upload.getvalue())).convert("L")
    assert abs(token.getpixel((40, 90)) - token.getpixel((150, 90))) > 150


def test_a_wholly_transparent_image_makes_a_token():
    assert opened(uploads.token(encoded((0, 0, 0, 0), mode="RGBA"))).mode == "RGB"


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Ann's camera"})
    photograph = encoded(size=(60, 20), kind="JPEG", exif=exif, comment="Ann's camera")
    made = uploads.illustration(photograph)
    assert opened(made).size == (20, 60) and b"camera" not in made + uploads.token(photograph)


@pytest.mark.parametrize("side", [4097, 10_000, 14_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_before_any_is_decoded(side, monkeypatch):
    upload = encoded(0, (side, side), mode="1")
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.raises(Malformed, match="16 megapixels"):
        uploads.token(upload)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (encoded(kind="GIF"), "not a PNG"),
        (encoded()[:200], "cut short"),
        (bytes(uploads.MAX_BYTES + 1), "at most 20 MB"),
    ],
    ids=["empty", "svg", "gif", "cut", "large"],
)
def test_a_refusal_names_the_cause(upload, cause):
    with pytest.raises(Malformed, match=cause):
        uploads.token(upload)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_gives_a_token_or_a_refusal(kind):
    chance, refused = random.Random(1), 0
    for _ in range(60):
        upload = bytearray(encoded(size=(16, 16), kind=kind))
        upload[chance.randrange(min(len(upload), 200))] = chance.randrange(256)
        try:
            assert opened(uploads.token(bytes(upload))).format == "JPEG"
        except Malformed:
            refused += 1
    assert refused
