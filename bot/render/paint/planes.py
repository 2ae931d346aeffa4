"""An image as a JPEG holds it: its light in full, and its colour at half the width and height.

Pictures are painted in this form. It has well under half the bytes of RGB, and converting from RGB
would be a third of the cost of encoding.
"""

from typing import NamedTuple, Self

import nanoarrow
import numpy
import simplejpeg
from numpy.typing import NDArray
from PIL import Image


class Planes(NamedTuple):
    """Every size and corner is in the pixels of `light`, and is even."""

    light: Image.Image
    blue: Image.Image
    red: Image.Image

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        _, blue, red = image.reduce(2).convert("YCbCr").split()
        return cls(image.convert("L"), blue, red)

    def crop(self, left: int, top: int, width: int, height: int) -> "Planes":
        halved = left // 2, top // 2, (left + width) // 2, (top + height) // 2
        light = self.light.crop((left, top, left + width, top + height))
        return Planes(light, self.blue.crop(halved), self.red.crop(halved))

    def image(self, width: int) -> Image.Image:
        """In RGB, at any size."""
        size = width, round(self.light.height * width / self.light.width)
        return Image.merge("YCbCr", [plane.resize(size) for plane in self]).convert("RGB")

    def jpeg(self, quality: int) -> bytes:
        """Pillow's own encoder takes no planes, and would keep every other thread waiting."""
        encoded: bytes = simplejpeg.encode_jpeg_yuv_planes(*map(_pixels, self), quality)
        return encoded


def _pixels(plane: Image.Image) -> NDArray[numpy.uint8]:
    """Through Arrow they are shared, where `numpy.asarray` would copy them twice."""
    pixels = numpy.frombuffer(nanoarrow.c_array(plane).view().buffer(1), numpy.uint8)
    return pixels.reshape(plane.height, plane.width)
