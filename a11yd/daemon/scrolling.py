"""Scrolls a list or a page when browsing runs off its visible end."""

import asyncio
import time
from dataclasses import dataclass

from ..live.pointer import Clicker
from ..live.refresh_scheduler import Sight
from ..live.snapshot import Look
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.roles import Role
from ..tree.browse.navigation import moved
from ..tree.browse.scroll_targets import Pane, pane_ending_at, stops_in
from ..tree.tracking.node_ids import scroll_between
from .place import Place
from .reporting import Reporter

FORWARDS = {"next": True, "page-down": True, "previous": False, "page-up": False}
PATIENCE = 0.2  # seconds for the app to scroll
MOST_TURNS = 6  # of the wheel, across a stretch with nothing to read


@dataclass
class Scroller:
    sight: Sight
    place: Place
    clicker: Clicker
    reporter: Reporter

    async def step(self, move: str) -> tuple[Node | None, bool]:
        """Where a move leads once what it would leave has been scrolled, and whether rows may have been skipped."""
        here = self.place.node
        for _ in range(MOST_TURNS):
            look, scope = self.sight.look, self.place.scope
            if move not in FORWARDS or look is None or here is None:
                break
            step = moved(scope, here, "next" if FORWARDS[move] else "previous")
            pane = pane_ending_at(scope, here, step, _boxes(look, Role.SCROLLBAR), _boxes(look, Role.PANEL))
            if pane is None:
                break
            with self.reporter.hushed():
                if not await self._scroll(look, pane, FORWARDS[move]):
                    break
            if (same := self.place.scope.find(here.id)) and same.name == here.name:
                here = same
                self.place.go_to(same)
                continue
            known = {(node.id, node.name) for node in stops_in(scope, pane.box)}
            stops = stops_in(self.place.scope, pane.box)
            if fresh := [node for node in stops if (node.id, node.name) not in known]:
                return fresh[0 if FORWARDS[move] else -1], not scroll_between(scope, self.place.scope)
            break
        return moved(self.place.scope, self.place.node, move), False

    async def _scroll(self, look: Look, pane: Pane, down: bool) -> bool:
        def rows() -> list[tuple[str, int]]:
            return [(node.name, node.box.y // 3) for node in stops_in(self.place.scope, pane.box)]

        before = rows()
        try:
            await self.clicker.wait_for_modifiers()
            self.clicker.turn_wheel(look, pane.wheel_at, down)
            deadline = time.monotonic() + PATIENCE
            while True:
                await self.sight.refresh()
                if before != rows():
                    return True
                if time.monotonic() > deadline:
                    return False
                await asyncio.sleep(PATIENCE / 4)
        except A11ydError:
            return False


def _boxes(look: Look, role: str) -> list[Box]:
    top, origin = look.top_surface, look.window.surface.box
    boxes = [element.box for element in look.frames[top.id].elements if element.role == role]
    return [box.moved(top.box.x - origin.x, top.box.y - origin.y) for box in boxes]
