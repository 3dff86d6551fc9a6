"""Reading order."""

from collections.abc import Callable, Sequence

from ..schema.geometry import Box
from ..schema.spatial_index import T


def rows(things: Sequence[T]) -> list[list[T]]:
    """Things of about one line's height, from the top down and from left to right."""
    found: list[list[T]] = []
    for thing in sorted(things, key=lambda thing: thing.box.centre[1]):
        if found and found[-1][0].box.level_with(thing.box):
            found[-1].append(thing)
        else:
            found.append([thing])
    return [sorted(row, key=lambda thing: thing.box.x) for row in found]


def in_reading_order(things: Sequence[T]) -> list[T]:
    """Cut into bands; a band that something tall holds together, such as a sidebar, is cut into columns."""
    for span in (lambda box: (box.y, box.bottom), lambda box: (box.x, box.right)):
        parts = _cut(things, span)
        if len(parts) > 1:
            return [thing for part in _rejoined(parts) for thing in in_reading_order(part)]
    return [thing for row in rows(things) for thing in row]


def _cut(things: Sequence[T], span: Callable[[Box], tuple[int, int]]) -> list[list[T]]:
    parts: list[list[T]] = []
    reached = float("-inf")
    for thing in sorted(things, key=lambda thing: span(thing.box)):
        start, end = span(thing.box)
        slack = min(4, (end - start) / 4)  # boxes of neighbours overlap a little
        if start + slack >= reached:
            parts.append([])
        parts[-1].append(thing)
        reached = max(reached, end - slack)
    return parts


def _rejoined(parts: list[list[T]]) -> list[list[T]]:
    """Columns whose rows line up, as a form's labels and fields do, are read across."""
    joined = [parts[0]]
    for part in parts[1:]:
        both = joined[-1] + part
        bands = [len(_cut(things, lambda box: (box.y, box.bottom))) for things in (joined[-1], part, both)]
        side_by_side = Box.around(thing.box for thing in joined[-1]).level_with(Box.around(thing.box for thing in part))
        if side_by_side and min(bands[:2]) > 1 and bands[2] >= max(bands[:2]) and len(both) < sum(map(len, parts)):
            joined[-1] = both
        else:
            joined.append(part)
    return joined
