"""The fingerprints that labels.json stores.

These functions are frozen: another result for the same input would orphan users' labels. So they use no model and no
helper that recognition uses. To change one, add a scheme and keep the old one. tests/unit/test_stored.py pins them.
"""

import hashlib
import unicodedata

import cv2
import numpy as np
from numpy.typing import NDArray

from ..schema.elements import Pixels
from ..schema.labels import PICTURE_SIDE, Scheme

SQUARE = 24  # pixels of the square that an icon is centred in
LEAST_CONTRAST = 16  # of 255
LIKENESS = 0.9  # the correlation of two pictures' ink
TINTED, OTHER_TINT = 30, 0.7  # the strength of a tint, of 127, and the cosine under which two differ

Floats = NDArray[np.float32]


def words_fingerprint(words: str, scheme: Scheme) -> str:
    """Case, spaces and the likeness of i and l are left out, since another reader may differ in those."""
    if scheme == Scheme.LETTERS_ONLY:
        kept = "".join(character for character in words.casefold() if character.isalnum())
    else:
        kept = "".join(unicodedata.normalize("NFKC", words).casefold().split()).rstrip(".:")
    return hashlib.blake2b((kept.replace("i", "l") or words.strip()).encode(), digest_size=4).hexdigest()


def picture_fingerprint(crop: Pixels) -> bytes:
    """An icon's ink and its tint, which are the same wherever it is drawn and at any scale. Empty if it has none."""
    if min(crop.shape[:2]) < 8:
        return b""
    frame = max(1, min(crop.shape[:2]) // 9)
    face = np.s_[frame:-frame, frame:-frame]
    colours = crop - _rim_colour(crop[face])
    layers = np.dstack([colours, np.abs(colours).max(axis=2)])
    if (contrast := float(layers[face][..., 3].max())) < LEAST_CONTRAST:
        return b""
    icon = layers[_extent(layers[..., 3] > 0.3 * contrast, frame)] / contrast
    red, green, blue, ink = np.moveaxis(_in_a_square(icon.clip(-1, 1)), 2, 0)
    small = cv2.resize(cv2.GaussianBlur(ink, (0, 0), 0.9), (PICTURE_SIDE, PICTURE_SIDE), interpolation=cv2.INTER_AREA)
    tint = np.array([(red - green).sum(), (blue - (red + green) / 2).sum()]) / max(ink.sum(), 1)
    return bytes((np.append(small / max(small.max(), 0.1), tint).clip(-1, 1) * 127).astype(np.int8))


def look_alike(first: bytes, second: bytes) -> bool:
    """Compares the fingerprints of two pictures."""
    if first == second or not (first and second):
        return first == second
    a, b = (np.frombuffer(picture, np.int8).astype(np.float32) for picture in (first, second))
    strengths = np.hypot(*a[-2:]), np.hypot(*b[-2:])
    if min(strengths) > TINTED and a[-2:] @ b[-2:] < OTHER_TINT * strengths[0] * strengths[1]:
        return False
    a, b = a[:-2] - a[:-2].mean(), b[:-2] - b[:-2].mean()
    return bool(a @ b > LIKENESS * np.sqrt((a @ a) * (b @ b)))


def _rim_colour(crop: Pixels) -> Floats:
    rim = np.sort(np.vstack([*crop[[0, -1]], crop[:, 0], crop[:, -1]]), axis=0)
    return np.asarray(rim[len(rim) // 2], np.float32)


def _extent(is_ink: NDArray[np.bool_], frame: int) -> tuple[slice, slice]:
    """The rows and columns of the icon, without the blots that are a button's frame."""
    size = np.array(is_ink.shape[::-1])
    facts = cv2.connectedComponentsWithStats(is_ink.astype(np.uint8))[2][1:]
    starts, sizes = facts[:, :2], facts[:, 2:4]
    ends = starts + sizes
    is_part = ((starts >= 1) & (ends < size)).all(axis=1)
    if (is_small := is_part & (sizes < 0.86 * size).all(axis=1)).any():
        is_part = is_small
    is_part &= ((ends > frame) & (starts < size - frame)).all(axis=1)
    if not is_part.any():
        return np.s_[frame:-frame, frame:-frame]
    (left, top), (right, bottom) = starts[is_part].min(axis=0), ends[is_part].max(axis=0)
    return np.s_[top:bottom, left:right]


def _in_a_square(layers: Floats) -> Floats:
    scale = SQUARE / max(layers.shape[:2])
    height, width = (max(1, round(side * scale)) for side in layers.shape[:2])
    scaled = cv2.resize(layers, (width, height), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    margins = [((SQUARE - side) // 2, (SQUARE - side + 1) // 2) for side in (height, width)]
    return np.asarray(np.pad(scaled, [*margins, (0, 0)]), np.float32)
