"""An image that someone sent, checked before it is decoded and then made small."""

from io import BytesIO

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from bot.render.palette import Ink
from rules.engine.errors import Malformed

MAX_BYTES = 8_000_000
MAX_PIXELS = 4096 * 4096
TOKEN_SIDE = 192

_DARK = 70
_FORMATS = ("PNG", "JPEG", "WEBP")
_TOO_MANY_PIXELS = f"An image can have at most {MAX_PIXELS // 10**6} megapixels. Send it smaller."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Malformed(f"An image can be at most {MAX_BYTES // 10**6} MB. Send it smaller.")


def token(upload: bytes) -> bytes:
    """Its middle, as a small square JPEG, which is the quickest to draw from."""
    square = ImageOps.fit(_decoded(upload, TOKEN_SIDE), (TOKEN_SIDE, TOKEN_SIDE))
    return _encoded(_grounded(square) if square.mode == "RGBA" else square, "JPEG")


def illustration(upload: bytes, side: int = 1024) -> bytes:
    """All of it, as a WebP that is no longer than `side` either way."""
    image = _decoded(upload, side)
    image.thumbnail((side, side))
    return _encoded(image, "WEBP")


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


def _decoded(upload: bytes, side: int) -> Image.Image:
    check_size(len(upload))
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Malformed(_TOO_MANY_PIXELS)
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
