"""Image files to pixels."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ..messages import tr
from ..schema.elements import Pixels
from ..schema.errors import A11ydError

MOST_PIXELS = 36_000_000  # an 8K screen fits


def load(file: Path) -> Pixels:
    too_large = A11ydError(
        tr("Cannot read {file}: it has more than {count} million pixels.", file=file, count=MOST_PIXELS // 10**6)
    )
    if file.is_dir():
        raise A11ydError(tr("There are no images in {file}.", file=file))
    try:
        with Image.open(file) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise A11ydError(tr("Cannot read {file}: it is not an image.", file=file)) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise A11ydError(
            tr("Cannot read {file}: {cause}.", file=file, cause=getattr(error, "strerror", None) or error)
        ) from None
    return pixels_of(upright)


def pixels_of(upright: Image.Image) -> Pixels:
    if upright.mode.startswith("I;16"):  # Pillow would clip these, not scale them
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.has_transparency_data:
        upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
    return np.asarray(upright.convert("RGB"))
