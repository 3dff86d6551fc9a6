"""Reads tooltips, and keeps those of unlabelled icons as their labels."""

import asyncio
import time
from collections.abc import Callable

from ..live.refresh_scheduler import Sight
from ..live.snapshot import Look
from ..messages import tr, tr_count
from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.labels import LONGEST_NAME
from ..schema.nodes import Node
from ..schema.roles import Doubt, Role
from ..schema.windows import Window
from ..tree.reading_order import rows
from ..tree.tracking import text_diff
from ..tree.tracking.node_ids import popups
from .labelling import Item
from .surroundings import Surroundings

PATIENCE = 1.8  # seconds for a tooltip to come, or to go
POLL, FADE = 0.05, 0.25
NEAR = 3  # an icon's heights, within which a game draws its tooltip


async def tooltip_text(around: Surroundings, window: Window) -> str:
    """Of the app's newest borderless window, unless any of it is in doubt."""
    if not (fresh := around.desktop.tooltips(window)):
        return ""
    try:
        pixels = await asyncio.to_thread(around.desktop.capture, fresh[-1])
    except A11ydError:  # it has gone again
        return ""
    lines = await around.looker.add_details(lambda recogniser: recogniser.read_lines(pixels))
    lines = [line for line in lines if line.text]
    return "" if any(line.doubts for line in lines) else " ".join(line.text for row in rows(lines) for line in row)


class Harvest:
    def __init__(self, around: Surroundings, sight: Sight, is_interrupted: Callable[[], bool]) -> None:
        self._around, self._sight, self._is_interrupted = around, sight, is_interrupted

    async def run(self) -> str:
        around, look = self._around, await self._sight.refresh(once_drawn=False)
        if popups(look.tree):
            return tr("Close the menu first.")
        icons = [node for node in look.tree.leaves() if _is_unlabelled(node)]
        if not icons:
            return tr("There are no unlabelled icons here.")
        around.say(
            tr_count("Reading {count} tooltip. Any key stops.", "Reading {count} tooltips. Any key stops.", len(icons))
        )
        names, parking = [], _free_point(look.tree)
        try:
            await around.clicker.wait_for_modifiers()
            for icon in icons:
                if self._is_interrupted():
                    break
                if name := (await self._read(look, icon, parking))[:LONGEST_NAME]:
                    await around.labeller.label(Item(look, icon), name)
                    names.append(name)
        except A11ydError as error:
            around.say(str(error))
        finally:
            around.clicker.put_pointer_back(even_from_a_popup=True)
        await self._sight.refresh()
        return tr("Labelled {count} of {all}. {names}", count=len(names), all=len(icons), names=". ".join(names))

    async def _read(self, look: Look, icon: Node, parking: Point) -> str:
        around, window = self._around, look.window
        # Away first, or the last icon's tooltip would be taken for this one's.
        around.clicker.hover(look, window.surface, parking)
        await asyncio.sleep(POLL)
        if not await self._until(lambda: not around.desktop.tooltips(window)):
            return ""
        before = await self._sight.refresh()
        same = before.tree.find(icon.id)
        if before.window.surface != window.surface or same is None or same.box.iou(icon.box) < 0.4:
            return ""
        around.clicker.hover(look, window.surface, icon.box.centre)
        if await self._until(lambda: bool(around.desktop.tooltips(window))):
            await asyncio.sleep(FADE)
            name = await tooltip_text(around, window)
        else:
            name = _drawn_beside(icon, before.tree, (await self._sight.refresh(once_drawn=False)).tree)
        is_still_there = around.desktop.pointer() == icon.box.moved(*window.surface.box[:2]).centre
        return name if is_still_there else ""

    async def _until(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline or self._is_interrupted():
                return False
            await asyncio.sleep(POLL)
        return True


def _is_unlabelled(node: Node) -> bool:
    """A picture can be read as a doubtful letter or two."""
    is_nameless = not node.name or (len(node.name) < 3 and Doubt.TEXT in node.doubts)
    return node.role in (Role.BUTTON, Role.ICON, Role.TAB, Role.CHECKBOX, Role.RADIO, Role.SLIDER) and is_nameless


def _drawn_beside(icon: Node, before: Node, after: Node) -> str:
    near = icon.box.grown(NEAR * icon.box.height, NEAR * icon.box.height)
    fresh = [node for node in text_diff.new_nodes(before, after) if node.box.touches(near)]
    return fresh[0].name if len(fresh) == 1 and not text_diff.NUMBERS.search(fresh[0].name) else ""


def _free_point(tree: Node) -> Point:
    """Inside the window, since the focus may follow the pointer."""
    whole, taken = tree.box, [node.box.grown(6, 6) for node in tree.leaves()]
    points = ((x, y) for y in range(whole.bottom - 3, 0, -12) for x in range(whole.right - 3, 0, -12))
    return next((point for point in points if not any(box.contains(point) for box in taken)), (1, 1))
