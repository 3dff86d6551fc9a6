"""In a window that has a tree of its own: names the nameless control that has the focus, and finds the gaps."""

import asyncio
import contextlib
from collections.abc import Callable

from ..atspi.bus import CALL_FAILED, Reference
from ..atspi.tree_reader import TreeReader
from ..live.snapshotter import Track
from ..schema.app_tree import BUTTON_ROLES, AppNode
from ..schema.atspi_names import AtspiState
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.nodes import Node
from ..schema.roles import Doubt
from ..schema.windows import Window
from ..tree.gaps import Gaps, gaps_in, may_hold_a_gap
from ..vision.tracking.surface_tracker import Trigger
from .labelling import Item
from .surroundings import Surroundings

SURVEYED_NODES, INNER_NODES, SEARCHED_NODES = 300, 12, 1500
SURVEY_PERIOD = 3  # seconds, at least
DRAWING = 0.1  # seconds; GTK reports a focus before it has moved it


class Assistant:
    def __init__(
        self,
        around: Surroundings,
        window: Window,
        reader: Callable[[Window], TreeReader],
        on_gaps: Callable[[Gaps], None],
        on_control: Callable[[], None],
    ) -> None:
        """`on_control` is called when the focus moves to something that the app itself exposes."""
        self.item: Item | None = None  # the nameless control that has the focus
        self._around, self._window, self._reader = around, window, reader
        self._on_gaps, self._on_control = on_gaps, on_control
        self._track, self.gaps = Track(), Gaps()
        self._focus: Reference | None = None
        self._moved, self._stale = asyncio.Event(), asyncio.Event()

    def see_window(self, window: Window) -> None:
        if window.surface.box[2:] != self._window.surface.box[2:] or window.title != self._window.title:
            self._stale.set()
        self._window = window

    def see_focus(self, node: Reference) -> None:
        if node != self._focus:
            self._focus, self.item = node, None
            self._moved.set()
            self._stale.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._survey())
            while await self._moved.wait():
                await asyncio.sleep(DRAWING)
                self._moved.clear()
                with contextlib.suppress(A11ydError, *CALL_FAILED):
                    await self._name()

    async def focused_box(self) -> Box | None:
        with contextlib.suppress(*CALL_FAILED):
            if focus := await self._focused():
                return focus.box
            whole = await self._reader(self._window).read(SEARCHED_NODES)
            return next((node.box for node in reversed(whole.walk()) if AtspiState.FOCUSED in node.states), None)
        return None

    async def _survey(self) -> None:
        self._stale.set()
        while await self._stale.wait():
            self._stale.clear()
            with contextlib.suppress(*CALL_FAILED):
                root = await self._reader(self._window).read(SURVEYED_NODES, may_hold_a_gap)
                gaps = gaps_in(root, Box(0, 0, *self._window.surface.box[2:]))
                if gaps != self.gaps:
                    self.gaps = gaps
                    self._on_gaps(gaps)
            await asyncio.sleep(SURVEY_PERIOD)

    async def _focused(self) -> AppNode | None:
        reader = self._reader(self._window)
        if self._focus is None or self._focus[0] != reader.frame[0]:
            return None
        node = await reader.read(INNER_NODES, start=self._focus)
        return node if AtspiState.FOCUSED in node.states else None

    async def _name(self) -> None:
        if (focus := await self._focused()) is None:
            return
        if not self.gaps.show(focus.box):
            self._on_control()
        # On a web page, Orca itself takes a field's name from the words beside it.
        if (
            not focus.is_nameless
            or AtspiState.MULTI_LINE in focus.states
            or (focus.is_web and focus.role not in BUTTON_ROLES)
        ):
            return
        window, track = self._window, self._track
        if track.lens != (lens := self._around.preferences.lens(window.app)):
            track.rebuild(lens)
        track.is_in_step = False
        look = await self._around.looker.look(window, track, {}, Trigger.THOROUGH)
        track.accept(look)
        if (node := _twin(look.tree, focus.box)) and not self._moved.is_set():
            self.item = Item(look, node)
            if node.name:
                self._around.say(", ".join(filter(None, [node.name, node.description * (Doubt.TEXT in node.doubts)])))


def _twin(tree: Node, box: Box) -> Node | None:
    """What was recognised in a control's place, if that is one thing only."""
    there = [node for node in tree.leaves() if node.box.shared_with(box) > 0.6 and box.share_in(node.box) > 0.15]
    alike = [node for node in there if node.box.iou(box) > 0.5]
    return alike[0] if len(alike) == 1 else there[0] if len(there) == 1 and there[0].box.share_in(box) > 0.3 else None
