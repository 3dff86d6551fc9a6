"""A sign that a highlight has moved."""

from typing import NamedTuple

from .geometry import Box


class HighlightChange(NamedTuple):
    """An area that stands out more or less than it did."""

    box: Box
    amount: float  # how much more it stands out than it did; less than 0 where a highlight has left
