"""The desktop protocol on X11."""

import asyncio
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image
from Xlib import XK, X, error
from Xlib.ext import damage

from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Point
from ...schema.windows import Surface, Window
from . import windows
from .connection import connect
from .keymap import MODIFIERS

WATCHED_PROPERTIES = ("_NET_ACTIVE_WINDOW", "_NET_WM_NAME", "WM_NAME")


class X11Desktop:
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._last_active = 0
        self._damages: dict[int, int] = {}

    def focused_window(self) -> Window | None:
        active = windows.active_id(self._display, self._last_active)
        self._last_active = active or self._last_active
        return windows.describe(self._display, active) if active else None

    def capture(self, surface: Surface) -> Pixels:
        # From the window, not the screen: a compositor then gives covered parts too, and never another app's.
        window, box = self._window(surface.id), surface.box
        try:
            corner = window.translate_coords(self._root, box.x, box.y)
            image = window.get_image(corner.x, corner.y, box.width, box.height, X.ZPixmap, 0xFFFFFFFF)
        except error.XError:
            raise A11ydError("The window moved or closed while it was being read.") from None
        if image.depth not in (24, 32):
            raise A11ydError(f"The window has {image.depth}-bit colour. a11yd needs 24-bit colour.")
        return np.asarray(Image.frombuffer("RGB", (box.width, box.height), image.data, "raw", "BGRX", 0, 1))

    def is_on_top(self, surface: Surface, point: Point) -> bool:
        window = self._root
        try:
            while window and window.id != surface.id:
                window = window.translate_coords(self._root, *point).child
        except error.XError:
            return False
        return bool(window)

    def pointer(self) -> Point:
        pointer = self._root.query_pointer()
        return pointer.root_x, pointer.root_y

    def move_pointer(self, point: Point) -> None:
        self._fake(X.MotionNotify, x=point[0], y=point[1])

    def set_button(self, down: bool) -> None:
        # A left-handed user's mapping applies to made-up clicks too.
        primary = self._display.get_pointer_mapping().index(1) + 1
        self._fake(X.ButtonPress if down else X.ButtonRelease, primary)

    def press_key(self, chord: str) -> None:
        codes = [self._display.keysym_to_keycode(XK.string_to_keysym(name)) for name in chord.split("+")]
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                self._fake(kind, code)

    def modifiers_are_held(self) -> bool:
        return bool(self._root.query_pointer().mask & sum(MODIFIERS.values()))

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        # A connection of its own: waiting for a reply on the other would swallow its wake-ups.
        self._events = events = connect()
        events.damage_query_version()
        atoms = {events.get_atom(name) for name in WATCHED_PROPERTIES}
        events.screen().root.change_attributes(event_mask=X.PropertyChangeMask | X.SubstructureNotifyMask)
        loop = asyncio.get_running_loop()

        def drain() -> None:
            try:
                while events.pending_events():
                    event = events.next_event()
                    if event.type == events.extension_event.DamageNotify:
                        events.damage_subtract(event.damage)
                        on_pixels()
                    elif event.type != X.PropertyNotify or event.atom in atoms:
                        on_windows()
                events.flush()
                if events.pending_events():  # flushing reads too
                    loop.call_soon(drain)
            except error.ConnectionClosedError:
                loop.remove_reader(descriptor)

        self._drain, descriptor = drain, events.fileno()
        loop.add_reader(descriptor, drain)
        drain()

    def follow(self, window: Window | None) -> None:
        wanted = {surface.id for surface in window.surfaces} if window else set()
        for gone in self._damages.keys() - wanted:
            self._events.damage_destroy(self._damages.pop(gone))
        for new in wanted - self._damages.keys():
            followed = self._events.create_resource_object("window", new)
            followed.change_attributes(event_mask=X.PropertyChangeMask | X.StructureNotifyMask)
            self._damages[new] = followed.damage_create(damage.DamageReportNonEmpty)
        self._drain()

    def _window(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)

    def _fake(self, kind: int, detail: int = 0, **place: int) -> None:
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()
