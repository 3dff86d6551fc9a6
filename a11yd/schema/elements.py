"""What recognition finds in pixels, before any structure."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .geometry import Box

Pixels = NDArray[np.uint8]  # rows, columns, RGB

LINE_ROLES = frozenset({"text", "heading", "link", "menuitem", "item"})
TOGGLE_ROLES = frozenset({"checkbox", "radio", "switch"})


@dataclass(frozen=True)
class Element:
    """A widget, a part of one, or a line of text."""

    role: str
    box: Box
    states: frozenset[str] = frozenset()
    text: str = ""  # a line's words, or an icon's name
    confidence: float = 1.0
    doubts: frozenset[str] = frozenset()  # "state" or "text", where those are unsure
    shade: int = 0  # of a line's background, from 0 to 255
