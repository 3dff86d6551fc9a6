"""Keeps what was recognised of text whose ink has not changed.

A second pass over the same pixels can find a slightly other box, and read it otherwise. Since that never gets out of
here, everything after recognition compares text exactly.
"""

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element, Pixels
from ...schema.geometry import Box
from ...schema.roles import Role
from ...schema.spatial_index import SpatialIndex
from ..ink import has_same_ink

SAME_PLACE = 0.5  # of the smaller of two lines


def with_earlier_readings(before: Pixels, old: list[Element], after: Pixels, new: list[Element]) -> list[Element]:
    old_ids, new_ids = set(map(id, old)), set(map(id, new))
    gone = SpatialIndex((line for line in old if id(line) not in new_ids and line.text), LINE_ROLES)
    come = SpatialIndex((line for line in new if id(line) not in old_ids), LINE_ROLES)
    kept: dict[int, Element] = {}
    for element in new:
        earlier = _in_place_of([element], gone) if id(element) not in old_ids and element.role in LINE_ROLES else []
        later = _in_place_of(earlier, come)
        lines = [element]
        if earlier and _is_read_otherwise(earlier, later) and _in_place_of(later, gone) == earlier:
            place = Box.around(line.box for line in earlier + later)
            if len(earlier) == len(later) == 1 and has_same_ink(before, after, place):
                lines = [_read_as(earlier[0], element)]
            elif (before[place.slices] == after[place.slices]).all():  # they were only parted otherwise
                lines = earlier
        kept |= {id(line): line for line in lines}
    return list(kept.values())


def with_earlier_buttons(before: Pixels, old: list[Element], after: Pixels, new: list[Element]) -> list[Element]:
    """A focus ring or a highlight can hide a button from the detector. It stays one while its words are unchanged."""
    kept = set(map(id, new))
    lost = [button for button in old if button.role == Role.BUTTON and id(button) not in kept]
    lines = SpatialIndex(old if lost else (), LINE_ROLES)
    for button in lost:
        there = [part for part in new if part.box.shared_with(button.box) > SAME_PLACE and part.role != Role.GROUP]
        words = lines.centred_in(button.box)
        is_bare_text = bool(there) and all(part.role in LINE_ROLES for part in there)
        if is_bare_text and words and all(has_same_ink(before, after, line.box.grown(-1, -1), 1) for line in words):
            new = [*(part for part in new if not any(part is own for own in there)), button, *words]
    return new


def _in_place_of(lines: list[Element], others: SpatialIndex[Element]) -> list[Element]:
    near = others.touching(Box.around(line.box for line in lines)) if lines else []
    return [other for other in near if any(other.box.shared_with(line.box) > SAME_PLACE for line in lines)]


def _is_read_otherwise(earlier: list[Element], later: list[Element]) -> bool:
    return [line.text for line in earlier] != [line.text for line in later]


def _read_as(earlier: Element, line: Element) -> Element:
    """Its role and its states are the new ones, since a highlight changes those."""
    line = replace(line, box=earlier.box, text=earlier.text, places=earlier.places)
    return replace(line, doubts=earlier.doubts, unread_script=earlier.unread_script)
