"""Finds the parts of a window that its own tree tells nothing of, such as a canvas or a remote screen."""

from typing import NamedTuple

from ..schema.app_tree import EMPTY_ROLES, AppNode
from ..schema.atspi_names import AtspiRole
from ..schema.geometry import Box

SMALLEST = Box(0, 0, 80, 40)
DRAWN = {AtspiRole.CANVAS, AtspiRole.DRAWING_AREA}  # whose name does not tell what is on them
BARE = {
    AtspiRole.FILLER,
    AtspiRole.PANEL,
    AtspiRole.UNKNOWN,
    AtspiRole.INVALID,
    AtspiRole.VIEWPORT,
    AtspiRole.LAYERED_PANE,
    AtspiRole.EMBEDDED,
}
HOLDERS = (EMPTY_ROLES - {AtspiRole.SCROLL_BAR, AtspiRole.SEPARATOR}) | BARE
HOLDERS |= {
    AtspiRole.PAGE_TAB_LIST,
    AtspiRole.DOCUMENT_FRAME,
    AtspiRole.DOCUMENT_WEB,
    AtspiRole.LANDMARK,
    AtspiRole.FORM,
    AtspiRole.DESKTOP_FRAME,
}


class Gaps(NamedTuple):
    """The areas, and what the app's tree covers within them."""

    areas: tuple[Box, ...] = ()
    covered: tuple[Box, ...] = ()  # by nodes that lie over them

    def show(self, box: Box) -> bool:
        centre = box.centre
        return any(area.contains(centre) for area in self.areas) and not any(c.contains(centre) for c in self.covered)


def may_hold_a_gap(node: AppNode) -> bool:
    """A tab's box is that of its title, and its page is its child."""
    return node.role == AtspiRole.PAGE_TAB or (node.role in HOLDERS and _is_large(node.box))


def gaps_in(root: AppNode, whole: Box) -> Gaps:
    ends = [node for node in root.walk()[1:] if not node.children]
    areas = [area for node in ends if _is_gap(node) and _is_large(area := node.box.overlap(whole))]
    covered = [node.box for node in ends if not _is_gap(node) and any(map(node.box.touches, areas))]
    return Gaps(tuple(areas), tuple(covered))


def _is_gap(node: AppNode) -> bool:
    return node.is_read and not node.text and (node.role in DRAWN or (node.role in BARE and node.text is None))


def _is_large(box: Box) -> bool:
    return box.width >= SMALLEST.width and box.height >= SMALLEST.height
