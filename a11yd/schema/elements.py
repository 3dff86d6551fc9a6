"""What recognition finds in pixels, before any structure."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .copying import replace
from .geometry import Box
from .roles import Doubt, Role, State

Pixels = NDArray[np.uint8]  # rows, columns, RGB

LINE_ROLES = frozenset({Role.TEXT, Role.HEADING, Role.LINK, Role.MENUITEM, Role.ITEM})
TOGGLE_ROLES = frozenset({Role.CHECKBOX, Role.RADIO, Role.SWITCH})
SYMBOL_ROLES = frozenset({Role.ICON, Role.IMAGE, Role.CHECKBOX, Role.RADIO})  # what words can be grouped with


@dataclass(frozen=True)
class Element:
    """A widget, a part of one, a line of text, a semantic group, or a panel that is ruled or shaded off."""

    role: Role
    box: Box
    states: frozenset[State] = frozenset()
    text: str = ""  # a line's words, an icon's name, or a picture's caption
    confidence: float = 1.0
    doubts: frozenset[Doubt] = frozenset()
    unread_script: str = ""  # of a line whose letters cannot be read
    shade: int = 0  # of a line's background, from 0 to 255
    disabled_chance: float = 0.0  # as the detector sees it
    strength: int = 0  # its contrast with its ground, from 0 to 255
    fill: float | None = None  # of a progress bar, from 0 to 1
    places: tuple[int, ...] = ()  # a point on each character of a line, from its left

    def moved(self, dx: int, dy: int) -> "Element":
        return replace(self, box=self.box.moved(dx, dy)) if dx or dy else self


def is_legible(element: Element) -> bool:
    return element.role in LINE_ROLES and len(element.text) > 1 and not element.doubts


def is_blank(pixels: Pixels) -> bool:
    return bool((pixels[len(pixels) // 2] == pixels[0, 0]).all() and (pixels == pixels[0]).all())
