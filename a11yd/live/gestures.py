"""What the pointer is to do on a node. No I/O."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from ..messages import tr
from ..schema.actions import Press
from ..schema.errors import A11ydError
from ..schema.geometry import Box, Point
from ..schema.knobs import is_knob
from ..schema.nodes import Node
from ..schema.roles import Role
from ..schema.spatial_index import SpatialIndex
from ..tree.layout.slider_values import handle_point
from ..tree.tracking.expectation import Expectation
from ..vision.detection.expanders import Expander, expander_before
from .snapshot import Target

POPUP_DELAY = 0.15  # seconds that an app may take to open a pop-up
STRAIGHT_DRAG = 2  # pixels for each of a knob's 100 steps
FIELDS = {Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER}


@dataclass(frozen=True)
class Gesture:
    """A click, a drag or a turn of the wheel. Points are relative to the window."""

    point: Point
    press: Press = field(default_factory=Press)
    drag_to: Point | None = None
    notches: int = 0  # of the wheel, upwards, in place of a press
    reads_tooltip: bool = False  # at its end, while the pointer is there and the button still down


class ClickRequest(NamedTuple):
    """A gesture on a control, as that is when its turn comes."""

    expected: Expectation
    gesture: Callable[[Target], Gesture]
    is_urgent: bool = False  # keys are waiting, so the last snapshot will do if its pixels are still there


class Mishap(Enum):
    """How a control changed after its last check."""

    LET_GO = auto()  # while the button was held, which was then released away from it
    TOO_LATE = auto()  # in the instant of the click


class ClickResult(NamedTuple):
    """A click that was made."""

    target: Target  # as it was just before
    tooltip: str = ""
    mishap: Mishap | None = None


class NotAsExpectedError(A11ydError):
    """The control or its row has changed, or has gone."""


def click_point(node: Node, edit: bool) -> Point:
    box = node.grip or node.box
    if node.role == Role.COMBOBOX and not edit:
        return box.right - min(box.height, box.width) // 3, box.centre[1]
    if not edit:
        return box.centre
    # Not the right end, which may hold spin arrows or a clear button.
    if node.lines:
        text = node.lines[-1].box
        return min(text.right, box.right - 4), text.centre[1]
    return box.x + box.width // 3, box.y + min(box.height // 2, 20)


def free_point(tree: Node, near: Point) -> Point:
    """The nearest one that is on no stop. It is inside the window, since the focus may follow the pointer."""
    whole, taken = tree.box, SpatialIndex(tree.leaves())
    points = product(range(whole.right - 3, whole.x, -12), range(whole.bottom - 3, whole.y, -12))
    nearest_first = sorted(points, key=lambda point: math.dist(point, near))
    return next((point for point in nearest_first if not taken.touching(Box(*point, 1, 1).grown(6, 6))), (1, 1))


def by_wheel(slider: Node, notches: float) -> Gesture:
    return Gesture(slider.box.centre, notches=round(notches))


def by_handle(slider: Node, change: float) -> Gesture:
    start, position = (slider.grip or slider.box).centre, slider.position or 0
    if is_knob(slider.box):
        return Gesture(handle_point(slider, position), drag_to=handle_point(slider, position + change))
    spans = [(b - a) * change / 100 for a, b in zip(handle_point(slider, 0), handle_point(slider, 100), strict=True)]
    move = [math.ceil(span) if span > 0 else math.floor(span) for span in spans]
    return Gesture(start, drag_to=(start[0] + move[0], start[1] + move[1]))


def by_straight_drag(knob: Node, change: float) -> Gesture:
    x, y = (knob.grip or knob.box).centre
    return Gesture((x, y), drag_to=(x, y - round(STRAIGHT_DRAG * change)))


def on_expander(target: Target, expands: bool) -> Gesture:
    if (expander := expander_of(target)) is None:
        raise A11ydError(tr("a11yd sees no arrow or plus sign before this."))
    if expander.is_expanded == expands:
        raise A11ydError(tr("It is expanded already.") if expands else tr("It is collapsed already."))
    return Gesture(expander.box.centre)


def expander_of(target: Target) -> Expander | None:
    snapshot, node = target
    worded = next((part for part in (node, *node.parts) if part.lines), None)
    if worded is None or node.role in FIELDS:
        return None
    window, surface = snapshot.window, snapshot.surface_of(node)
    found = expander_before(snapshot.frames[surface.id].pixels, window.to_surface(surface, worded.lines[0].box))
    if found is None:
        return None
    box = window.from_surface(surface, found.box)
    # One that belongs to a neighbour, such as a combo box's arrow, is not this item's.
    fields = (other for other in snapshot.tree.leaves() if other.role in FIELDS and not other.children)
    return None if any(other.box.contains(box.centre) for other in fields) else found._replace(box=box)
