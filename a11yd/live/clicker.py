"""The checked click, through which every press of the mouse button goes.

It clicks once at most, and only if the app is alive and has the focus, nothing covers the control, no modifier is down,
and the control and its row are as expected, first as a tree and then as pixels.
"""

import asyncio
from collections.abc import Callable

from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.errors import A11ydError
from .gesture_run import GestureRun, ModifierError
from .gestures import ClickRequest, ClickResult, Gesture, NotAsExpectedError
from .liveness import Liveness
from .pointer import ChangedError, Pointer
from .snapshot import Target
from .snapshotter import Snapshotter
from .sources import SnapshotSource

TRIES = 3  # at a moment in which the pixels are those that were recognised
HOVERING = 0.4  # seconds for an app that gives no other sign to draw something
SHIMMER = 64  # of 255: an animated background changes by less than this between two captures, and words by more


class Clicker:
    """For the daemon and for the API."""

    def __init__(self, desktop: Desktop, snapshotter: Snapshotter) -> None:
        self.pointer = Pointer(desktop)
        self._desktop, self._snapshotter = desktop, snapshotter
        self._liveness: Liveness | None = None

    def forget_app(self) -> None:
        if self._liveness:
            self._liveness.watch.close()
        self._liveness = None

    async def click(
        self, source: SnapshotSource, request: ClickRequest, is_withdrawn: Callable[[], bool] = lambda: False
    ) -> ClickResult:
        """Raises A11ydError if, and only if, nothing was pressed."""
        snapshot, changes = source.snapshot if request.is_urgent else None, 0
        while changes < TRIES:
            await self.pointer.wait_for_modifiers()
            snapshot = snapshot or await source.refresh(once_drawn=False)
            if (node := request.expected.find_in(snapshot.tree)) is None:
                raise NotAsExpectedError(tr("The window changed."))
            gesture = request.gesture(target := Target(snapshot, node))
            try:
                liveness = await self._require_life(source, target, gesture)
                run = GestureRun(self._desktop, self._snapshotter, self.pointer, source, liveness, target, gesture)
                return await run.make(SHIMMER if changes else 0, request.is_urgent, is_withdrawn)
            except ModifierError:
                continue
            except ChangedError:
                snapshot, changes = None, changes + 1
        raise ChangedError

    async def _require_life(self, source: SnapshotSource, target: Target, gesture: Gesture) -> Liveness:
        window, surface = target.snapshot.window, target.snapshot.surface_of(target.node)
        if not (self._liveness and self._liveness.is_of(window, surface)):
            self.forget_app()
            self._liveness = Liveness(self._desktop, window, surface)
        liveness = self._liveness
        if await liveness.may_owe_a_click(window, gesture.point):
            self.pointer.hover(source, window, surface, gesture.point)
            await asyncio.sleep(HOVERING)
            has_drawn = liveness.watch.has_drawn()
            self.pointer.put_back()
            if not has_drawn:
                words = tr("{title} has drawn nothing since the last click.", title=window.title or window.app)
                raise A11ydError(words)
        return liveness
