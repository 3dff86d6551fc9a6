"""Decides which elements a change leaves alone, where to detect again, and how to fit the new finds in. No pixels."""

from typing import NamedTuple

from ..schema.elements import LINE_ROLES, Element
from ..schema.geometry import Box
from ..schema.roles import Role, State
from .detection.model_outputs import SIZE_MULTIPLE
from .pixel_diff import Scroll, merged

CONTEXT = (128, 72)  # pixels around a change that the detector needs to see
SLACK = 3  # how far a box may be off
SAME = 0.3  # intersection over union


class Patch(NamedTuple):
    """A crop to detect in, and the changes that it is for."""

    crop: Box
    regions: list[Box]


def carried(elements: list[Element], scroll: Scroll) -> tuple[list[Element], list[Box]]:
    """The elements after a scroll, and the places where that is no more than a guess."""
    area, dy = scroll
    room = area.grown(2 * SLACK, SLACK)
    kept, unknown = [], [Box(area.x, area.y if dy > 0 else area.bottom + dy, area.width, abs(dy))]
    for element in elements:
        box = element.box
        if not box.touches(area) or element.role == Role.SCROLLBAR or area.share_in(box.grown(SLACK, SLACK)) > 0.9:
            kept.append(element)
        elif box.share_in(room) == box.moved(0, dy).share_in(room) == 1:
            kept.append(element.moved(0, dy))
        elif box.share_in(room) == 1:
            unknown.append(box.moved(0, dy).overlap(area))
        else:
            kept.append(element)
            unknown += [box.overlap(area), box.moved(0, dy).overlap(area)]
    return kept, [box for box in unknown if box.area]


def _holds(element: Element, region: Box) -> bool:
    """Whether this is a large thing that stays what it is when a part of its inside changes."""
    # A band across a text area may be the highlight that shows it to be a list.
    is_text_area = State.MULTILINE in element.states and region.width < 0.95 * element.box.width
    is_large = element.role in (Role.IMAGE, Role.SCROLLBAR) or is_text_area or State.MAY_BE_A_LIST in element.states
    return is_large and region.share_in(element.box.grown(SLACK, SLACK)) > 0.95 and 2 * region.area < element.box.area


def _is_stale(element: Element, regions: list[Box]) -> bool:
    return any(region.touches(element.box) and not _holds(element, region) for region in regions)


def patches(elements: list[Element], changed: list[Box], whole: Box, zoom: float) -> list[Patch]:
    bars = [element.box.grown(SLACK, SLACK) for element in elements if element.role == Role.SCROLLBAR]
    regions = [region.grown(SLACK, 1) for region in changed if all(region.share_in(bar) < 1 for bar in bars)]
    crops = []
    for region in regions:
        stale = [element.box for element in elements if _is_stale(element, [region])]
        crop = Box.around([region, *stale]).grown(CONTEXT[0] * zoom, CONTEXT[1] * zoom)
        # On the detector's own grid, or it would see each thing a little otherwise than in a full scan.
        left, top = (start // (SIZE_MULTIPLE * zoom) * SIZE_MULTIPLE * zoom for start in crop[:2])
        crops.append(Box.between(left, top, crop.right, crop.bottom).overlap(whole))
    return [Patch(crop, list(filter(crop.touches, regions))) for crop in merged(crops)]


def fitted(
    old: list[Element], found: list[Element], patch: Patch, whole: Box
) -> tuple[list[Element], list[Element]] | None:
    """The old elements that stay and the new ones that count, or None if one of those runs out of the crop."""
    stale = [element for element in old if _is_stale(element, patch.regions)]
    holders = [element for element in old if any(_holds(element, region) for region in patch.regions)]
    holders = [holder for holder in holders if holder not in stale]
    new = [
        element
        for element in found
        if (any(map(element.box.touches, patch.regions)) or any(_are_one(element, other) for other in stale))
        and not any(holder.role == element.role and holder.box.touches(element.box) for holder in holders)
    ]
    if any(element.box.grown(1, 1).overlap(whole).share_in(patch.crop) < 1 for element in new):
        return None
    gone = {id(element) for element in stale}
    gone |= {id(other) for other in old if other.box.touches(patch.crop) and any(_are_one(one, other) for one in new)}
    return [element for element in old if id(element) not in gone], new


def _are_one(a: Element, b: Element) -> bool:
    """A line may have grown or shrunk a great deal."""
    overlap = a.box.shared_with(b.box) / 2 if a.role in LINE_ROLES else a.box.iou(b.box)
    return overlap > SAME and _plane(a) == _plane(b)


def _plane(element: Element) -> str:
    return "line" if element.role in LINE_ROLES else element.role if element.role in ("group", "thumb") else "widget"
