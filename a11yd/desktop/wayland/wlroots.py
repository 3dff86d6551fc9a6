"""Capture and input through the protocols of wlroots, which sway has."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from functools import cached_property

from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from .keycodes import MASKS, code_of
from .protocols import Monitor, Spot
from .screencopy import Copier, outputs_of
from .wire import Wire

FRAME = 0.03  # seconds between reports of drawing
FINENESS = 16  # positions for each of the compositor's units
NOTCH = 15 * 256
KEYMAP = b"""xkb_keymap { xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
xkb_compat { include "complete" }; xkb_symbols { include "pc+us+inet(evdev)" }; };\0"""


def _now() -> int:
    return int(time.monotonic() * 1000)


class VirtualKeyboard:
    """A keyboard with a layout of our own."""

    def __init__(self) -> None:
        self._wire = wire = Wire()
        seat, manager = wire.bind("wl_seat", 1)[0], wire.bind("zwp_virtual_keyboard_manager_v1", 1)[0]
        self._keyboard, self._mask = wire.create(manager, 0, before=(seat,)), 0
        with open(os.memfd_create("keymap"), "wb", buffering=0) as file:
            wire.send(self._keyboard, 0, 1, file.write(KEYMAP), file=file.fileno())
        wire.round_trip()

    def set_key(self, name: str, down: bool) -> None:
        self._wire.send(self._keyboard, 1, _now(), code_of(name), down)
        if name in MASKS:
            self._mask = self._mask | MASKS[name] if down else self._mask & ~MASKS[name]
            self._wire.send(self._keyboard, 2, self._mask, 0, 0, 0)
        self._wire.round_trip()


class VirtualPointer:
    """Tied to one output, so that its places are that output's."""

    def __init__(self, name: str) -> None:
        self._wire = wire = Wire()
        seat, manager = wire.bind("wl_seat", 1)[0], wire.bind("zwlr_virtual_pointer_manager_v1", 2)[0]
        self._pointer = wire.create(manager, 2, before=(seat, outputs_of(wire).get(name, (0,))[0]))
        wire.round_trip()

    def move(self, spot: Spot, within: Box) -> None:
        x, y = spot[0] - within.x, spot[1] - within.y
        self._do(1, *(round(FINENESS * value) for value in (x, y, within.width, within.height)))

    def set_button(self, button: int, down: bool) -> None:
        self._do(2, button, down)

    def turn_wheel(self, down: bool) -> None:
        sign = 1 if down else -1
        self._do(7, 0, sign * NOTCH, sign)

    def _do(self, request: int, *values: int) -> None:
        self._wire.send(self._pointer, request, _now(), *values)
        self._wire.send(self._pointer, 4)
        self._wire.round_trip()


class Wlroots:
    """Captures outputs, and has a virtual pointer and keyboard."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._copier: tuple[Monitor, Copier] | None = None
        self._watcher: tuple[Monitor, Copier] | None = None
        self._pointer: tuple[Monitor, VirtualPointer] | None = None

    @cached_property
    def _keyboard(self) -> VirtualKeyboard:
        return VirtualKeyboard()

    def prepare(self, wanted: Monitor | None) -> list[Monitor]:
        return []

    def capture(self, monitor: Monitor, area: Box) -> Pixels:
        with self._turn:
            last, self._copier = self._copier, None  # one that fails is not used again
            copier = last[1] if last and last[0] == monitor else Copier(monitor.name)
            pixels = copier.capture(area)
            self._copier = monitor, copier
            return pixels

    def follow(self, monitor: Monitor | None, on_frame: Callable[[], None]) -> None:
        def watch(copier: Copier) -> None:
            with contextlib.suppress(A11ydError, RuntimeError):
                while True:
                    copier.wait_for_change()
                    on_frame()
                    time.sleep(FRAME)

        if self._watcher and self._watcher[0] != monitor:
            self._watcher[1].wire.close()
            self._watcher = None
        if monitor and not self._watcher:
            self._watcher = monitor, Copier(monitor.name, seconds=None)
            threading.Thread(target=watch, args=[self._watcher[1]], daemon=True).start()

    def move_pointer(self, monitor: Monitor, spot: Spot) -> None:
        if self._pointer is None or self._pointer[0] != monitor:
            self._pointer = monitor, VirtualPointer(monitor.name)
        self._pointer[1].move(spot, monitor.box)

    def set_button(self, button: int, down: bool) -> None:
        assert self._pointer
        self._pointer[1].set_button(button, down)

    def turn_wheel(self, down: bool) -> None:
        assert self._pointer
        self._pointer[1].turn_wheel(down)

    def set_key(self, name: str, down: bool) -> None:
        self._keyboard.set_key(name, down)
