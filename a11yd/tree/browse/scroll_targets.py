"""Finds what to scroll when browsing reaches the last thing that can be seen of it."""

from typing import NamedTuple

from ...schema.geometry import Box, Point
from ...schema.nodes import Node
from ...schema.roles import Role

EDGE = 2  # pixels; what comes this near to a page's end may be cut off
SCROLLERS = (Role.LIST, Role.TABLE, Role.TEXTFIELD)
# Over a slider or a combo box, the wheel would change the value.
SAFE_FOR_THE_WHEEL = (Role.ITEM, Role.CELL, Role.GROUP, Role.TEXT, Role.HEADING, Role.LINK)


class ScrollTarget(NamedTuple):
    """Something that scrolls, and a safe place for the wheel."""

    box: Box
    wheel_at: Point


def pane_ending_at(
    scope: Node, here: Node, there: Node | None, scrollbars: list[Box], panels: list[Box], is_forwards: bool = True
) -> ScrollTarget | None:
    """The list, text area or page that a move from `here` to `there` would leave."""
    parent = next((node for node in scope.walk() if any(child is here for child in node.children)), scope)
    bars = [bar for bar in scrollbars if bar.height > bar.width and bar.y <= here.box.centre[1] < bar.bottom]
    bar = min((bar for bar in bars if bar.x >= here.box.centre[0]), key=lambda bar: bar.x, default=None)
    # The row at the edge may be cut in half, and is then best read after scrolling.
    is_cut = there and there.doubts and there in (parent.children[0], parent.children[-1])
    is_left = is_cut or there not in parent.children
    if parent.role in SCROLLERS and is_left and len(parent.children) > 2 and here.role in SAFE_FOR_THE_WHEEL:
        last = parent.children[-1].box
        floor = min((box.bottom for box in panels if box.contains(last.centre)), default=last.bottom)
        if floor - last.bottom < 2 * last.height:  # with room to spare, it all fits
            return ScrollTarget(parent.box, (here.grip or here.box).centre)
    if bar is None or here.role == Role.HEADER or _is_anothers(bar, scope, here):
        return None
    page = Box.between(scope.box.x, bar.y, bar.x, bar.bottom)
    return None if _has_more_in_view(scope, here, page, is_forwards) else ScrollTarget(page, bar.centre)


def _has_more_in_view(scope: Node, here: Node, page: Box, is_forwards: bool) -> bool:
    """Whether a scroll could take something out of view that the user has yet to come to."""
    stops = scope.leaves() if is_forwards else scope.leaves()[::-1]
    ahead = stops[[stop.id for stop in stops].index(here.id) + 1 :]

    def is_cut_off(box: Box) -> bool:
        is_at_the_end = box.bottom >= page.bottom - EDGE if is_forwards else box.y <= page.y + EDGE
        return is_at_the_end and box.height < page.height / 2

    def is_to_come(stop: Node) -> bool:
        is_in_this_row = here.slot is not None and stop.box.level_with(here.box)  # a table is walked by rows
        return page.contains(stop.box.centre) and not (is_in_this_row or is_cut_off(stop.box) or stop.find(here.id))

    return any(map(is_to_come, ahead))


def _is_anothers(bar: Box, scope: Node, here: Node) -> bool:
    """Whether the scroll bar is that of a list or a text area that stands between it and the cursor."""
    between = Box.between(here.box.right, bar.y, bar.right, bar.bottom)
    scrollers = (node for node in scope.walk() if node.role in SCROLLERS and node.children and not node.find(here.id))
    return any(between.contains(node.children[-1].box.centre) for node in scrollers)


def stops_in(scope: Node, pane: Box) -> list[Node]:
    columns = Box(pane.x, pane.y - 12, pane.width, pane.height + 24)  # its rows do not line up with the old ones
    stops = [node for node in scope.leaves() if columns.contains(node.box.centre)]
    return [node for node in stops if node.role != Role.HEADER and not node.children]
