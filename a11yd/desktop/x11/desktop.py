"""The desktop protocol on X11."""

import subprocess
from collections.abc import Callable
from typing import Any

from Xlib import X
from Xlib.display import Display

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box, Point
from ...schema.keys import strokes
from ...schema.windows import Surface, Window
from . import windows
from .app_watch import X11AppWatch
from .capture import Capturer
from .connection import Connection
from .events import Events
from .key_messages import Held
from .keymap import MODIFIERS, Keymap

PRIMARY, SECONDARY, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5


class X11Desktop:
    """Each of its connections is opened again if it is lost."""

    knows_every_window = True

    def __init__(self, guard: Callable[[Held], None] = lambda _: None) -> None:
        """`guard` is told what is about to be held down."""
        self._guard, self._held = guard, Held()
        self._connection, self._capturer = Connection(self._notice_mapping), Capturer()
        self._buttons: list[int] = self._display.get_pointer_mapping()
        self._keymap: Keymap | None = None
        self._last_active = 0

    @property
    def _display(self) -> Display:
        return self._connection.get()

    @property
    def _root(self) -> Any:
        return self._display.screen().root

    def focused_window(self) -> Window | None:
        active = windows.active_id(self._display, self._last_active)
        self._last_active = active or self._last_active
        window = windows.describe(self._display, active) if active else None
        return None if window is None or windows.is_behind_a_lock(self._display, window.surface) else window

    def windows(self) -> list[Window]:
        return windows.on_screen(self._display)

    def manages(self, window: Window) -> bool:
        return window.id in windows.managed(self._display)

    def prepare(self, window: Window | None) -> None:
        """X asks for no permission."""

    def close(self) -> None:
        self._capturer.close()
        self._connection.close()

    def activate(self, window: Window) -> None:
        windows.activate(self._display, window.id)

    def screen(self) -> Surface:
        size = self._root.get_geometry()
        return Surface(self._root.id, Box(0, 0, size.width, size.height))

    def screen_as_window(self, focused: Window | None) -> Window:
        return Window(
            self.screen(), tr("Screen"), "", focused.pid if focused else None, focused.popups if focused else ()
        )

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        return self._capturer.tooltips(window)

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        return self._capturer.capture(surface, area or surface.bounds)

    def watch_app(self, window: Window, surface: Surface) -> X11AppWatch:
        return X11AppWatch(window.id, surface.id)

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
        self._set(X.KeyPress, self._code_of(name), down)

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

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        self._events = Events(on_windows, on_pixels)

    def follow(self, window: Window | None) -> None:
        self._events.follow(window.surfaces if window else ())

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        return self._events.take_damage(doze)

    def _button(self, meaning: int) -> int:
        """A left-handed user's mapping applies to made-up clicks too."""
        self._connection.get()  # which notices a change of it
        return self._buttons.index(meaning) + 1

    def _notice_mapping(self, display: Display, event: Any) -> None:
        if event.type == X.MappingNotify and event.request == X.MappingPointer:
            self._buttons = display.get_pointer_mapping()
        elif event.type == X.MappingNotify:
            self._keymap = None

    def _code_of(self, name: str) -> int:
        self._connection.get()  # which notices a change of layout
        self._keymap = self._keymap or Keymap()
        return self._keymap.code_of(name)

    def _set(self, press: int, detail: int, down: bool) -> None:
        self._held = self._held | {(press, detail)} if down else self._held - {(press, detail)}
        if down:
            self._guard(self._held)
        self._fake(press if down else press + 1, detail)  # the type of its release
        if not down:
            self._guard(self._held)

    def _fake(self, kind: int, detail: int = 0, **place: int) -> None:
        display = self._display
        display.xtest_fake_input(kind, detail, **place)
        display.sync()
