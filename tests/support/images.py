"""Images to upload."""

from io import BytesIO

from PIL import Image


def encoded(colour="red", size=(300, 200), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(content := BytesIO(), kind, **options)
    return content.getvalue()


def with_scans(count, size=(64, 64)):
    """A progressive JPEG whose last scan is repeated until it has so many."""
    scan, end = b"\xff\xda", b"\xff\xd9"
    body = encoded(size=size, kind="JPEG", progressive=True).removesuffix(end)
    return body + body[body.rindex(scan) :] * (count - body.count(scan)) + end


def opened(content):
    return Image.open(BytesIO(content))


def hue(content):
    """Which of red, green and blue is strongest in the middle."""
    image = opened(content).convert("RGB")
    middle = image.getpixel((image.width // 2, image.height // 2))
    return ("red", "green", "blue")[middle.index(max(middle))]
