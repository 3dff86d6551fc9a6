"""Between the place of a handle and a value from 0 to 100, for sliders, knobs and progress bars."""

from ...messages import tr
from ...schema.copying import replace
from ...schema.geometry import Box, Point
from ...schema.knobs import angle_of, handle_at, is_knob, share_of
from ...schema.nodes import Node
from ...schema.roles import Doubt, State


def slider(node: Node, thumbs: list[Box]) -> Node:
    thumb = max(thumbs, key=lambda thumb: thumb.share_in(node.box), default=None)
    if thumb is None or thumb.share_in(node.box) <= 0.3:
        return replace(node, doubts=frozenset({Doubt.VALUE}))
    track = node.box if is_knob(node.box) else Box.around([node.box, thumb])
    if is_knob(track):
        share = share_of(track, thumb)
    elif track.width >= track.height:
        share = (thumb.x - track.x) / max(1, track.width - thumb.width)
    else:
        share = (track.bottom - thumb.bottom) / max(1, track.height - thumb.height)
    return _at(replace(node, box=track, grip=thumb), share)


def progress(node: Node, fill: float | None) -> Node:
    if fill is None:
        return node if node.value else replace(node, doubts=frozenset({Doubt.VALUE}))
    return _at(node, fill)


def _at(node: Node, share: float) -> Node:
    return replace(node, position=round(100 * share), value=node.value or tr("about {share:.0%}", share=share))


def handle_point(slider: Node, position: float) -> Point:
    track, handle = slider.box, slider.grip or slider.box
    share = min(1, max(0, position / 100))
    if is_knob(track):
        x, y = handle_at(track, angle_of(share))
        return round(x), round(y)
    if track.width >= track.height:
        share = 1 - share if State.REVERSED in slider.states else share
        return round(track.x + handle.width / 2 + share * (track.width - handle.width)), handle.centre[1]
    return handle.centre[0], round(track.bottom - handle.height / 2 - share * (track.height - handle.height))
