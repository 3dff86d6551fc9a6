"""The desktop protocol on X11."""

import contextlib
import subprocess
from collections.abc import Callable

from Xlib import XK, X, error

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box, Point
from ...schema.keys import strokes
from ...schema.windows import Surface, Window
from . import windows
from .capture import Capturer
from .connection import connect, drained
from .events import Events
from .keyboard import Held
from .keymap import MODIFIERS
from .ping import Pinger

PRIMARY, SECONDARY, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5


class X11Desktop:
    knows_every_window = True

    def __init__(self, guard: Callable[[Held], None] = lambda _: None) -> None:
        """`guard` is told what is about to be held down."""
        self._guard, self._held, self._pinger = guard, Held(), Pinger()
        self._display = connect()
        self._root = self._display.screen().root
        self._last_active = 0
        self._capturer = Capturer()
        self._unseen = self._root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)

    def focused_window(self) -> Window | None:
        self._notice_layout()
        active = windows.active_id(self._display, self._last_active)
        self._last_active = active or self._last_active
        window = windows.describe(self._display, active) if active else None
        return None if window is None or windows.is_behind_a_lock(self._display, window.surface) else window

    def windows(self) -> list[Window]:
        return windows.on_screen(self._display)

    def manages(self, window: Window) -> bool:
        return window.id in windows.managed(self._display)

    def prepare(self) -> None:
        """X asks for no permission."""

    def close(self) -> None:
        self._capturer.close()
        with contextlib.suppress(error.ConnectionClosedError):
            self._pinger.close()
            self._display.close()

    def activate(self, window: Window) -> None:
        windows.activate(self._display, window.id)

    def screen(self) -> Surface:
        size = self._root.get_geometry()
        return Surface(self._root.id, Box(0, 0, size.width, size.height))

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        return self._capturer.tooltips(window)

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        return self._capturer.capture(surface, area or Box(0, 0, *surface.box[2:]))

    def answers(self, window: Window, seconds: float) -> bool:
        return self._pinger.answers(window.id, seconds)

    def is_on_top(self, surface: Surface, point: Point) -> bool:
        return any(window.id == surface.id for window in windows.under(self._display, point))

    def pointer(self) -> Point:
        pointer = self._root.query_pointer()
        return pointer.root_x, pointer.root_y

    def move_pointer(self, point: Point) -> None:
        self._fake(X.MotionNotify, x=point[0], y=point[1])
        if self.pointer() != point:  # it is off every monitor, or the pointer is confined or in the user's hand
            raise A11ydError(tr("The pointer did not get there."))

    def set_button(self, down: bool, is_secondary: bool = False) -> None:
        self._set(X.ButtonPress, self._button(SECONDARY if is_secondary else PRIMARY), down)

    def set_key(self, name: str, down: bool) -> None:
        self._notice_layout()
        self._set(X.KeyPress, self._display.keysym_to_keycode(XK.string_to_keysym(name)), down)

    def turn_wheel(self, down: bool) -> None:
        for is_pressed in (True, False):
            self._set(X.ButtonPress, self._button(WHEEL_DOWN if down else WHEEL_UP), is_pressed)

    def press_key(self, chord: str) -> None:
        for name, down in strokes(chord):
            self.set_key(name, down)

    def type_text(self, text: str) -> None:
        """xdotool can type what the layout lacks."""
        try:
            subprocess.run(["xdotool", "type", "--file", "-"], input=text.encode(), check=True)
        except (OSError, subprocess.CalledProcessError):
            raise A11ydError(tr("Cannot type. Install the package xdotool.")) from None

    def modifiers_are_held(self) -> bool:
        return bool(self._root.query_pointer().mask & sum(MODIFIERS.values()))

    def keyboard_is_grabbed(self) -> bool:
        # A grab on a window that is not shown always fails, and the server first reports one that is in force.
        refusal = self._unseen.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        return bool(refusal == X.AlreadyGrabbed)

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        self._events = Events(on_windows, on_pixels)

    def follow(self, window: Window | None) -> None:
        self._events.follow(window.surfaces if window else ())

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        return self._events.take_damage(doze)

    def _button(self, meaning: int) -> int:
        """A left-handed user's mapping applies to made-up clicks too."""
        return int(self._display.get_pointer_mapping().index(meaning)) + 1

    def _notice_layout(self) -> None:
        self._display.sync()
        changes = [own for own in drained(self._display) if own.type == X.MappingNotify]
        for change in {(own.request, own.first_keycode, own.count): own for own in changes}.values():
            self._display.refresh_keyboard_mapping(change)

    def _set(self, press: int, detail: int, down: bool) -> None:
        self._held = self._held | {(press, detail)} if down else self._held - {(press, detail)}
        if down:
            self._guard(self._held)
        self._fake(press if down else press + 1, detail)  # the type of its release
        if not down:
            self._guard(self._held)

    def _fake(self, kind: int, detail: int = 0, **place: int) -> None:
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()
