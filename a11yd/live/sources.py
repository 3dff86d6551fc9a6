"""Where snapshots come from."""

import contextlib
from collections.abc import Callable
from typing import Protocol

from .. import settings
from ..desktop.protocol import Desktop
from ..schema.elements import Pixels
from ..schema.windows import Window
from ..vision.tracking.surface_tracker import Trigger
from .snapshot import Snapshot
from .snapshotter import History, Snapshotter, TreeOptions


class SnapshotSource(Protocol):
    """Snapshots of one window, in which nodes keep their ids."""

    @property
    def snapshot(self) -> Snapshot | None:
        """The last one."""

    async def refresh(self, once_drawn: bool = True) -> Snapshot: ...

    def suspended(self) -> contextlib.AbstractAsyncContextManager[object]:
        """No snapshot is taken meanwhile."""

    def focused_window(self) -> Window | None:
        """As a snapshot would have it now."""


class OnDemand:
    """The SnapshotSource of `scan`, the audit and the API. Each snapshot captures the whole window."""

    def __init__(self, desktop: Desktop, caption: Callable[[Pixels], str] = lambda _: "") -> None:
        self.snapshotter, self._desktop = Snapshotter(desktop, caption), desktop
        self._history = History()

    @property
    def snapshot(self) -> Snapshot | None:
        return self._history.snapshot

    async def take(self, window: Window, options: TreeOptions | None = None) -> Snapshot:
        """With `options`, or of another window, it owes nothing to the last one."""
        settings.load().require_readable(window.app)
        if options or (self.snapshot and self.snapshot.window.id != window.id):
            self._history = History(options or self._history.options)
        self._history.accept(snapshot := await self.snapshotter.take(window, self._history, None, Trigger.THOROUGH))
        return snapshot

    async def refresh(self, once_drawn: bool = True) -> Snapshot:
        assert self.snapshot
        last, now = self.snapshot.window, self.focused_window()
        return await self.take(now if now and now.id == last.id else last)

    def suspended(self) -> contextlib.AbstractAsyncContextManager[object]:
        return contextlib.nullcontext()

    def focused_window(self) -> Window | None:
        return self._desktop.focused_window()
