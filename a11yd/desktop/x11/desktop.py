"""The desktop protocol on X11."""

from collections.abc import Callable

from Xlib import XK, X, error

from ...schema.elements import Pixels
from ...schema.geometry import Box, Point
from ...schema.windows import Surface, Window
from . import windows
from .camera import Camera
from .connection import connect
from .events import Events
from .keymap import MODIFIERS

PRIMARY, WHEEL_UP, WHEEL_DOWN = 1, 4, 5


class X11Desktop:
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._last_active = 0
        self._camera = Camera()

    def focused_window(self) -> Window | None:
        active = windows.active_id(self._display, self._last_active)
        self._last_active = active or self._last_active
        return windows.describe(self._display, active) if active else None

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        return self._camera.capture(surface, area or Box(0, 0, *surface.box[2:]))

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
        self._fake(X.ButtonPress if down else X.ButtonRelease, self._button(PRIMARY))

    def turn_wheel(self, down: bool) -> None:
        for kind in (X.ButtonPress, X.ButtonRelease):
            self._fake(kind, self._button(WHEEL_DOWN if down else WHEEL_UP))

    def press_key(self, chord: str) -> None:
        codes = [self._display.keysym_to_keycode(XK.string_to_keysym(name)) for name in chord.split("+")]
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                self._fake(kind, code)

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
        return int(self._display.get_pointer_mapping().index(meaning)) + 1

    def _fake(self, kind: int, detail: int = 0, **place: int) -> None:
        self._display.xtest_fake_input(kind, detail, **place)
        self._display.sync()
