"""Capture and input through the desktop's portals."""

import math
import os
import threading
import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from Xlib import XK

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...system.blocking_bus import CallError
from .portal_permission import PortalPermission
from .protocols import Compositor, Monitor, Spot
from .requests import portal
from .stream import Stream

LINGERING = 3  # seconds for which a stream that is not followed goes on
ARRIVING = 0.3  # seconds for the pointer to get where it was sent


class Portal:
    """Captures from the monitors' streams, and sends input through their session."""

    def __init__(
        self, say: Callable[[str], object], on_grant: Callable[[], object], compositor: Compositor | None
    ) -> None:
        self._compositor = compositor
        self._permission = PortalPermission(say, on_grant, lambda: compositor.layout().monitors if compositor else [])
        self._turn = threading.RLock()
        self._stream: tuple[tuple[str, int], Stream] | None = None
        self._on_frame: Callable[[], None] | None = None
        self._ending: threading.Timer | None = None

    def prepare(self, wanted: Monitor | None) -> list[Monitor]:
        if wanted and wanted.box not in self._permission.obtain(even_if_refused=True).nodes:
            self._permission.drop(for_good=True)
        nodes = self._permission.obtain(even_if_refused=True).nodes
        return [
            Monitor(box, self._frame(Monitor(box, 1)).shape[1] / box.width)
            for box in list(nodes)[:1]
            if not self._compositor
        ]

    def capture(self, monitor: Monitor, area: Box) -> Pixels:
        frame = self._frame(monitor)
        part = frame[area.scaled(frame.shape[1] / round(monitor.box.width * monitor.scale)).slices]
        if not part.size:
            raise A11ydError(tr("The monitor changed while it was being read."))
        return np.asarray(cv2.cvtColor(part, cv2.COLOR_BGRA2RGB))

    def follow(self, monitor: Monitor | None, on_frame: Callable[[], None]) -> None:
        was_following, self._on_frame = self._on_frame, on_frame if monitor else None
        if was_following and not monitor:
            self._end_stream()

    def move_pointer(self, monitor: Monitor, spot: Spot) -> None:
        if self._compositor:
            self._move_and_check(self._compositor, spot)
            return
        if monitor.scale != 1 and "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
            # Its versions differ in whether they take the stream's pixels or their own units.
            raise A11ydError(tr("On a scaled monitor, that needs the Shell extension. Run a11yd install."))
        x, y = spot[0] - monitor.box.x, spot[1] - monitor.box.y
        self._notify("PointerMotionAbsolute", "udd", self._node(monitor), x, y)

    def set_button(self, button: int, down: bool) -> None:
        self._notify("PointerButton", "iu", button, int(down))

    def turn_wheel(self, down: bool) -> None:
        self._notify("PointerAxisDiscrete", "ui", 0, 1 if down else -1)

    def set_key(self, name: str, down: bool) -> None:
        self._notify("KeyboardKeysym", "iu", XK.string_to_keysym(name), int(down))

    def _move_and_check(self, compositor: Compositor, spot: Spot) -> None:
        """By distances, which mean the same at every scale."""
        for _ in range(3):
            start = here = compositor.layout().pointer or spot
            self._notify("PointerMotion", "dd", spot[0] - start[0] - 0.5, spot[1] - start[1] - 0.5)
            deadline = time.monotonic() + ARRIVING
            while here == start and math.dist(here, spot) > 1.5 and time.monotonic() < deadline:
                here = compositor.layout().pointer or start
            if math.dist(here, spot) <= 1.5:
                return
        raise A11ydError(tr("The pointer did not get there."))

    def _notify(self, what: str, signature: str, *values: Any) -> None:
        try:
            session = self._permission.current.session
            self._permission.portals.call(
                portal("RemoteDesktop"), f"Notify{what}", f"oa{{sv}}{signature}", session, {}, *values
            )
        except CallError as error:
            raise A11ydError(tr("The desktop does not let a11yd click: {cause}", cause=error)) from None

    def _node(self, monitor: Monitor) -> int:
        if (node := self._permission.current.nodes.get(monitor.box)) is None:
            raise A11ydError(tr("This monitor is not shared with a11yd. To be asked again, recognise the window."))
        return node

    def _frame(self, monitor: Monitor) -> Any:
        with self._turn:
            session, node = self._permission.obtain().session, self._node(monitor)
            if not (self._stream and self._stream[0] == (session, node) and self._stream[1].is_running):
                self._end_stream()
                remote = self._permission.portals.call(
                    portal("ScreenCast"), "OpenPipeWireRemote", "oa{sv}", session, {}
                )
                self._stream = (session, node), Stream(remote, node, self._notice_frame)
            stream = self._stream[1]
            if self._ending:
                self._ending.cancel()
            if not self._on_frame:
                self._ending = threading.Timer(LINGERING, lambda: None if self._on_frame else self._end_stream())
                self._ending.daemon = True
                self._ending.start()
        return stream.frame()

    def _notice_frame(self) -> None:
        if on_frame := self._on_frame:
            on_frame()

    def _end_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream[1].close()
