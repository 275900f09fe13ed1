"""Pictures that people send, reduced to their pixels."""

import io
import struct
import threading

from PIL import Image, ImageOps

from aso.foundation.core.problems import invalid

MAX_PIXELS = 25_000_000
# The largest photo takes 100 MB while it is decoded.
_decoding = threading.BoundedSemaphore(2)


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


def clean_jpeg(upload: bytes, longest_side: int) -> bytes:
    with _decoding:
        pixels = pixels_of(upload, (longest_side, longest_side), "RGB", "file")
        clean = io.BytesIO()
        pixels.save(clean, "JPEG", quality=80)
    return clean.getvalue()
