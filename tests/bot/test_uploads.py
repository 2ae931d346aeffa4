import random

import pytest
from PIL import Image, ImageFile

from bot import uploads
from rules.engine.errors import Malformed
from tests.support.images import encoded, hue, opened


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("size", [(1, 1), (900, 40), (40, 900)])
def test_a_token_is_a_small_square(kind, size):
    token = uploads.token(encoded("blue", size, kind))
    assert (opened(token).size, hue(token)) == ((uploads.TOKEN_SIDE,) * 2, "blue")


def test_an_illustration_keeps_its_shape_and_is_never_enlarged():
    assert opened(uploads.illustration(encoded(size=(2048, 512)))).size == (1024, 256)
    assert opened(uploads.illustration(encoded(size=(30, 20)))).size == (30, 20)


def test_sixteen_bit_grey_keeps_its_shade():
    token = uploads.token(encoded(0x8000, mode="I;16"))
    assert opened(token).convert("L").getpixel((5, 5)) == pytest.approx(128, abs=2)


def test_transparency_is_kept():
    assert opened(uploads.token(encoded((0, 0, 0, 0), mode="RGBA"))).getpixel((5, 5))[3] == 0


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Ann's camera"})
    made = uploads.illustration(encoded(size=(60, 20), kind="JPEG", exif=exif))
    assert opened(made).size == (20, 60) and b"camera" not in made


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
        (bytes(uploads.MAX_BYTES + 1), "at most 8 MB"),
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
            assert opened(uploads.token(bytes(upload))).format == "WEBP"
        except Malformed:
            refused += 1
    assert refused
