"""Reads tooltips."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..desktop.protocol import Desktop
from ..schema.errors import A11ydError
from ..schema.nodes import Node
from ..schema.windows import Window
from ..tree.tracking.text_diff import new_nodes
from .gestures import free_point
from .pointer import Pointer
from .snapshot import Target
from .snapshotter import Snapshotter
from .sources import SnapshotSource

PATIENCE = 1.8  # seconds for a tooltip to come, or to go
POLL, FADE = 0.05, 0.25
NEAR = 3  # an icon's heights, within which a game draws its tooltip


async def tooltip_text(desktop: Desktop, snapshotter: Snapshotter, window: Window) -> str:
    """Of the app's newest borderless window, unless any of it is in doubt."""
    if not (fresh := desktop.tooltips(window)):
        return ""
    try:
        pixels = await asyncio.to_thread(desktop.capture, fresh[-1])
    except A11ydError:  # it has gone again
        return ""
    lines = await snapshotter.read_lines(pixels)
    return "" if any(line.doubts for line in lines) else " ".join(line.text for line in lines)


@dataclass
class TooltipReader:
    """Rests the pointer on an icon, and reads what comes up."""

    desktop: Desktop
    snapshotter: Snapshotter
    pointer: Pointer
    source: SnapshotSource
    is_withdrawn: Callable[[], bool]

    async def read(self, target: Target) -> str:
        window, icon = target.snapshot.window, target.node
        await self.pointer.wait_for_modifiers()
        # Away first, or the last icon's tooltip would be taken for this one's.
        corner = window.surface.bounds.right, window.surface.bounds.bottom
        self.pointer.hover(self.source, window, window.surface, free_point(target.snapshot.tree, corner))
        await asyncio.sleep(POLL)
        if not await self._until(lambda: not self.desktop.tooltips(window)):
            return ""
        before = await self.source.refresh()
        same = before.tree.find(icon.id)
        if before.window.surface != window.surface or same is None or same.box.iou(icon.box) < 0.4:
            return ""
        self.pointer.hover(self.source, window, window.surface, icon.box.centre)
        if await self._until(lambda: bool(self.desktop.tooltips(window))):
            await asyncio.sleep(FADE)
            name = await tooltip_text(self.desktop, self.snapshotter, window)
        else:
            name = _drawn_beside(icon, before.tree, (await self.source.refresh(once_drawn=False)).tree)
        return name if self.pointer.is_at(window, icon.box.centre) else ""

    async def _until(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline or self.is_withdrawn():
                return False
            await asyncio.sleep(POLL)
        return True


def _drawn_beside(icon: Node, before: Node, after: Node) -> str:
    near = icon.box.grown(NEAR * icon.box.height, NEAR * icon.box.height)
    fresh = [node for node in new_nodes(before, after) if node.box.touches(near)]
    return fresh[0].name if len(fresh) == 1 and not any(map(str.isdigit, fresh[0].name)) else ""
