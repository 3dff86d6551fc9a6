"""Image files to pixels."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ..messages import tr
from ..schema.elements import Pixels
from ..schema.errors import A11ydError

STANDARD_INPUT = Path("/dev/stdin")
FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF")  # for some others, Pillow starts Ghostscript
MOST_PIXELS = 36_000_000  # an 8K screen fits
MOST_PIPED = 300_000_000  # bytes; that many pixels fit, unpacked, in four channels of 16 bits


def load(file: Path) -> Pixels:
    if os.path.isdir(file):
        raise A11ydError(tr("There are no images in {file}.", file=file))
    try:
        # Standard input may be a socket, which cannot be opened by name.
        with open(0, "rb", closefd=False) if file == STANDARD_INPUT else file.open("rb") as stream:
            return _decoded(stream)
    except A11ydError as error:
        cause = str(error)
    except Image.DecompressionBombError:
        cause = tr("it has more than {count} million pixels", count=MOST_PIXELS // 10**6)
    except UnidentifiedImageError:
        cause = tr("it is truncated, or not an image in a format that a11yd reads")
    except MemoryError:
        cause = tr("there is not enough memory")
    except Exception as error:  # the decoders' own have no common base, and say things like "error -2"
        cause = getattr(error, "strerror", None) or tr("it is truncated or damaged")
    raise A11ydError(tr("Cannot read {file}: {cause}.", file=file, cause=cause))


def _decoded(stream: io.BufferedReader) -> Pixels:
    if not stream.peek(1):
        raise A11ydError(tr("it is empty"))
    piped = b"" if stream.seekable() else stream.read(MOST_PIPED + 1)
    if len(piped) > MOST_PIPED:
        raise A11ydError(tr("it is larger than {size} MB", size=MOST_PIPED // 10**6))
    with Image.open(io.BytesIO(piped) if piped else stream, formats=FORMATS) as image:
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        upright = ImageOps.exif_transpose(image)
    return pixels_of(upright.convert("I;16") if upright.mode == "I" else upright)  # so Pillow opens a 16-bit PGM


def pixels_of(upright: Image.Image) -> Pixels:
    if upright.mode.startswith("I;16"):  # Pillow would clip these, not scale them
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.has_transparency_data:
        upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
    return np.asarray(upright.convert("RGB"))
