"""Finds the parts of a window that its own tree tells nothing of, such as a canvas or a remote screen."""

from typing import NamedTuple

from ..schema.exposed import EMPTY_ROLES, Exposed
from ..schema.geometry import Box

SMALLEST = Box(0, 0, 80, 40)
DRAWN = {"canvas", "drawing area"}  # whose name does not tell what is on them
BARE = {"filler", "panel", "unknown", "invalid", "viewport", "layered pane", "embedded"}
HOLDERS = (EMPTY_ROLES - {"scroll bar", "separator"}) | BARE
HOLDERS |= {"page tab list", "document frame", "document web", "landmark", "form", "desktop frame"}


class Gaps(NamedTuple):
    areas: tuple[Box, ...] = ()
    covered: tuple[Box, ...] = ()  # by nodes that lie over them

    def show(self, box: Box) -> bool:
        centre = box.centre
        return any(area.contains(centre) for area in self.areas) and not any(c.contains(centre) for c in self.covered)


def may_hold_a_gap(node: Exposed) -> bool:
    """A tab's box is that of its title, and its page is its child."""
    return node.role == "page tab" or (node.role in HOLDERS and _is_large(node.box))


def gaps_in(root: Exposed, whole: Box) -> Gaps:
    ends = [node for node in root.walk()[1:] if not node.children]
    areas = [area for node in ends if _is_gap(node) and _is_large(area := node.box.overlap(whole))]
    covered = [node.box for node in ends if not _is_gap(node) and any(map(node.box.touches, areas))]
    return Gaps(tuple(areas), tuple(covered))


def _is_gap(node: Exposed) -> bool:
    return node.is_read and not node.text and (node.role in DRAWN or (node.role in BARE and node.text is None))


def _is_large(box: Box) -> bool:
    return box.width >= SMALLEST.width and box.height >= SMALLEST.height
