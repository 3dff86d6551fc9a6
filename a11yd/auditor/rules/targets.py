"""The size of what can be clicked."""

import math
from collections.abc import Iterator

from ...messages import tr
from ...schema.app_tree import BUTTON_ROLES
from ...schema.geometry import Box
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role, State
from ..results import Result, verdict
from ..screen import Entry, Screen

LEAST = 24  # of the toolkit's pixels
SURELY_SMALL = 21  # where the box is a recognised one


def small_target(screen: Screen) -> Iterator[Result]:
    """WCAG excepts a size that the toolkit chose, and links in text. That leaves buttons."""
    targets: list[Node | Entry] = [
        entry for entry in screen.controls if entry.is_enabled and entry.box == entry.node.box
    ]
    if not screen.exposed:
        targets = [node for node in screen.stops if node.role in CONTROLS and State.DISABLED not in node.states]
    least = LEAST * screen.scale
    for target in (target for target in targets if target.role in BUTTON_ROLES | {Role.BUTTON}):
        # GTK 4 reports a button without its padding.
        seen = [node.box for node in screen.stops if node.role == Role.BUTTON and target.box.share_in(node.box) > 0.9]
        box = next((own for own in seen if own.area < 4 * target.box.area and _holds_one(own, targets)), target.box)
        others = [other.box for other in targets if other is not target and box.shared_with(other.box) < 0.9]
        is_wrong = min(box[2:]) < least and any(_crowds(box, other, least) for other in others)
        # A button that is short only one way may well have the toolkit's own height.
        is_sure = max(box[2:]) < least
        if isinstance(target, Node):
            is_sure = max(box[2:]) < SURELY_SMALL * screen.scale and target.confidence > 0.9
        width, height = (round(side / screen.scale) for side in box[2:])
        message = tr("It is {width} by {height}, with another target too near.", width=width, height=height)
        yield Result("small-target", verdict(is_wrong, is_sure), target, message)


def _holds_one(box: Box, targets: list[Node | Entry]) -> bool:
    return sum(box.contains(target.box.centre) for target in targets) == 1


def _crowds(box: Box, other: Box, least: float) -> bool:
    """Whether a circle of the least size on the one meets the other, or the other's circle."""
    x, y = box.x + box.width / 2, box.y + box.height / 2
    if min(other[2:]) < least and math.dist((x, y), (other.x + other.width / 2, other.y + other.height / 2)) < least:
        return True
    return math.hypot(max(other.x - x, 0, x - other.right), max(other.y - y, 0, y - other.bottom)) < least / 2
