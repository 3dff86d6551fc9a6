"""Drops what the detector reports without much confidence, where the pixels or the text speak against it."""

import re
from collections.abc import Sequence

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role, State
from ...schema.spatial_index import SpatialIndex
from ..colours import contrasts, difference
from ..detection.edges import LEAST_INK
from .focus_rings import is_dashed_ring

WORD_OF_IDEOGRAPHS = re.compile("[\u3040-\u9fff]{2}")
LEADING_IDEOGRAPH = re.compile("[\u3040-\u9fff] ?")
SURE, CERTAIN = 0.9, 0.97
SURE_OF_A_BLANK = 0.8
FRAMED = (Role.BUTTON, Role.TEXTFIELD, Role.TAB, Role.HEADER)


def without_false_positives(
    pixels: Pixels, elements: list[Element], neighbours: Sequence[Element] = ()
) -> list[Element]:
    pictures = [element.box for element in (*elements, *neighbours) if element.role == Role.IMAGE]
    # A picture with several sure controls on it is a backdrop, such as the wallpaper behind a window.
    sure = [
        one.box.centre
        for one in (*elements, *neighbours)
        if one.role in (Role.BUTTON, Role.TEXTFIELD) and one.confidence > SURE
    ]
    pictures = [picture for picture in pictures if sum(map(picture.contains, sure)) < 2]
    lines = SpatialIndex((element for element in (*elements, *neighbours) if element.text), LINE_ROLES)

    def is_false(element: Element) -> bool:
        box, role = element.box, element.role
        if role == Role.IMAGE:
            return element.confidence < SURE and _is_plain(pixels[box.slices])
        on_picture = any(box.share_in(picture) > 0.8 for picture in pictures)
        if role in LINE_ROLES:
            return on_picture and bool(element.doubts)
        is_doubtful_line = role in FRAMED and State.MULTILINE not in element.states and element.confidence < CERTAIN
        if is_doubtful_line and any(_cuts(box, line.box) for line in lines.near(box)):
            return True
        if is_doubtful_line and role == Role.TEXTFIELD and is_dashed_ring(pixels, box):
            return True
        if element.confidence > SURE and not on_picture:
            return False
        is_bare = not element.text and not lines.centred_in(box)
        if is_bare and on_picture and (role == Role.ICON or element.confidence < SURE):
            return True
        if role == Role.HEADER and is_bare and element.confidence < SURE_OF_A_BLANK:
            return True
        if role in (Role.CHECKBOX, Role.RADIO):  # a mark is about square
            return element.confidence < SURE and max(box[2:]) > 1.55 * min(box[2:])
        is_doubtful = role in FRAMED and is_bare and element.confidence < SURE_OF_A_BLANK
        return is_doubtful and _is_blank(pixels[box.grown(-3, -3).slices])

    return [element for element in elements if not is_false(element)]


def without_false_letters(elements: list[Element]) -> list[Element]:
    """An icon can be read as a character of a script that the window has no word in."""
    lines = [line for line in elements if line.role in LINE_ROLES]
    has_ideographs = any(WORD_OF_IDEOGRAPHS.search(line.text) for line in lines if not line.text.isascii())
    scripts = {line.unread_script for line in lines if line.box.width > 2.5 * line.box.height}

    def mended(line: Element) -> Element:
        if line.unread_script and line.unread_script not in scripts:
            return replace(line, text="", doubts=frozenset(), unread_script="")
        if has_ideographs or line.text.isascii() or not (icon := LEADING_IDEOGRAPH.match(line.text)):
            return line
        return replace(line, text=line.text[icon.end() :], places=line.places[icon.end() :])

    return [mended(element) if element.role in LINE_ROLES else element for element in elements]


def _cuts(control: Box, line: Box) -> bool:
    """No real control ends in the middle of a line of text."""
    middle = line.grown(-2 * line.height, 0)
    return control.y < line.centre[1] < control.bottom and any(
        middle.x < x < middle.right for x in (control.x, control.right)
    )


def _is_blank(crop: Pixels) -> bool:
    return not crop.size or bool((contrasts(crop) > LEAST_INK).mean() < 0.01)


def _is_plain(crop: Pixels) -> bool:
    sample = crop[::2, ::2]
    return len(sample) < 2 or bool((difference(sample[1:], sample[:-1]) > 2).mean() < 0.08)
