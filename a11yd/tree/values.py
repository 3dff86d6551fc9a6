"""Between the place of a handle and a value from 0 to 100, for sliders, knobs and progress bars."""

import math

from ..messages import tr
from ..schema.copying import replace
from ..schema.geometry import Box, Point
from ..schema.nodes import Node

SWEEP = math.radians(270)  # of nearly all knobs, with the gap at the bottom
POINTER = 0.3  # how far a knob's handle is from its middle, in diameters


def slider(node: Node, thumbs: list[Box]) -> Node:
    thumb = max(thumbs, key=lambda thumb: thumb.share_in(node.box), default=None)
    if thumb is None or thumb.share_in(node.box) <= 0.3:
        return replace(node, doubts=frozenset({"value"}))
    track = node.box if node.box.is_squarish else Box.around([node.box, thumb])
    if track.is_squarish:
        right = thumb.x + thumb.right - track.x - track.right
        up = track.y + track.bottom - thumb.y - thumb.bottom
        share = min(1, max(0, 0.5 + math.atan2(right, up) / SWEEP))
    elif track.width >= track.height:
        share = (thumb.x - track.x) / max(1, track.width - thumb.width)
    else:
        share = (track.bottom - thumb.bottom) / max(1, track.height - thumb.height)
    return _at(replace(node, box=track, grip=thumb), share)


def progress(node: Node, fill: float | None) -> Node:
    if fill is None:
        return node if node.value else replace(node, doubts=frozenset({"value"}))
    return _at(node, fill)


def _at(node: Node, share: float) -> Node:
    return replace(node, position=round(100 * share), value=node.value or tr("about {share:.0%}", share=share))


def handle_point(slider: Node, position: float) -> Point:
    track, handle = slider.box, slider.grip or slider.box
    share = min(1, max(0, position / 100))
    if track.is_squarish:
        angle, radius = (share - 0.5) * SWEEP, POINTER * track.width
        return round(track.centre[0] + radius * math.sin(angle)), round(track.centre[1] - radius * math.cos(angle))
    if track.width >= track.height:
        share = 1 - share if "reversed" in slider.states else share
        return round(track.x + handle.width / 2 + share * (track.width - handle.width)), handle.centre[1]
    return handle.centre[0], round(track.bottom - handle.height / 2 - share * (track.height - handle.height))
