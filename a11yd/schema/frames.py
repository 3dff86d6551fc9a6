"""What is known of one surface."""

from typing import NamedTuple

from .elements import Element, Pixels
from .geometry import Box
from .text_cursors import TextCursor


class Frame(NamedTuple):
    """A capture and its elements."""

    pixels: Pixels  # as recognised, without the caret and the selection
    elements: list[Element]
    text_cursor: TextCursor | None = None


class CaretSighting(NamedTuple):
    """Where a caret last moved or blinked."""

    number: int  # it grows each time
    box: Box
