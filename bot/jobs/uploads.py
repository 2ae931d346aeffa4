"""An image that someone sent, checked before it is decoded and then made small."""

import re
from io import BytesIO
from itertools import islice
from math import hypot

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from bot.render.palette import Ink
from rules.engine.errors import Malformed

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 4096 * 4096
MAX_JPEG_PIXELS = 8192 * 6400
"""A JPEG is scaled down while it is decoded."""
MAX_SCANS = 64
"""Each is a pass over a whole JPEG. Cameras and editors write about ten at most."""
TOKEN_SIDE = 192

_DARK = 70
_FORMATS = ("PNG", "JPEG", "WEBP")
_TOO_MANY_PIXELS = (
    f"A JPEG can have at most {MAX_JPEG_PIXELS // 10**6} megapixels, "
    f"and any other image {MAX_PIXELS // 10**6} megapixels. Send it smaller."
)
# The marker with each length that it can have, which other data will not hold by chance.
_SCAN = re.compile(rb"\xff\xda\x00(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
_LONGEST_CROPPED = 1.5
"""Art that is longer for its width would lose too much to a square."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Malformed(f"An image can be at most {MAX_BYTES // 2**20} MB. Send it smaller.")


def token(upload: bytes) -> bytes:
    """Its middle, or all of it if it is long, as a small square JPEG: the quickest to draw from."""
    image, size = _decoded(upload, TOKEN_SIDE), (TOKEN_SIDE, TOKEN_SIDE)
    is_long = max(image.size) > _LONGEST_CROPPED * min(image.size)
    square = _within_the_circle(image) if is_long else ImageOps.fit(image, size)
    return _encoded(_grounded(square) if square.mode == "RGBA" else square, "JPEG")


def illustration(upload: bytes, side: int = 1024) -> bytes:
    """All of it, as a WebP that is no longer than `side` either way."""
    image = _decoded(upload, side)
    image.thumbnail((side, side))
    return _encoded(image, "WEBP")


def _within_the_circle(image: Image.Image) -> Image.Image:
    """A token is round, so it is the diagonal that must fit. The rest is transparent."""
    scale = TOKEN_SIDE / hypot(*image.size)
    width, height = (max(1, round(side * scale)) for side in image.size)
    square = Image.new("RGBA", (TOKEN_SIDE, TOKEN_SIDE))
    square.paste(
        image.resize((width, height)), ((TOKEN_SIDE - width) // 2, (TOKEN_SIDE - height) // 2)
    )
    return square


def _grounded(image: Image.Image) -> Image.Image:
    """Dark art gets a light ground, and light art a dark one."""
    [light] = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean
    ground = Image.new("RGB", image.size, Ink.SILVER if light < _DARK else Ink.SPACE)
    ground.paste(image, mask=image)
    return ground


def _encoded(image: Image.Image, kind: str) -> bytes:
    """Only the pixels of the first frame are kept: nothing of the camera, the place or the day."""
    image.info.clear()
    image.save(encoded := BytesIO(), kind, quality=85)
    return encoded.getvalue()


def _check_work(image: Image.Image, upload: bytes) -> None:
    is_jpeg = isinstance(image, JpegImageFile)
    if image.width * image.height > (MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS):
        raise Malformed(_TOO_MANY_PIXELS)
    if is_jpeg and any(islice(_SCAN.finditer(upload), MAX_SCANS, None)):
        raise Malformed(
            f"That JPEG is drawn in more than {MAX_SCANS} passes. Save it again and resend."
        )


def _decoded(upload: bytes, side: int) -> Image.Image:
    check_size(len(upload))
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as image:
            _check_work(image, upload)
            image.draft(None, (side, side))
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "I;16":  # Converting would clip its levels, and not scale them.
                return image.point(lambda level: level / 256).convert("RGB")
            return image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Malformed(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Malformed("That file is not a PNG, JPEG or WebP image.") from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed("That image is damaged or cut short. Save it again and resend.") from None
