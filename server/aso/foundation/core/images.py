"""Pictures that people send, reduced to their pixels."""

import io
import struct

from PIL import Image, ImageOps

from aso.foundation.core.problems import invalid

MAX_PIXELS = 25_000_000


def pixels_of(upload: bytes, within: tuple[int, int], mode: str, field: str) -> Image.Image:
    """Of a JPEG, PNG or WebP image: upright, no larger than that, and without its metadata."""
    try:
        with Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise invalid(field, "notAPhoto")
            image.thumbnail(within)
            pixels = ImageOps.exif_transpose(image).convert(mode)
    except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError) as error:
        raise invalid(field, "notAPhoto") from error
    pixels.info.clear()
    return pixels
