"""The desktop protocol on Wayland. Each window goes by its own route.

A native window's points are the compositor's, times the scale of the monitor that it is on.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box, Point
from ...schema.keys import strokes
from ...schema.windows import Surface, Window
from ..processes import program_of
from ..protocol import AppWatch
from ..x11.desktop import X11Desktop
from .app_watch import NativeAppWatch
from .protocols import LEFT, NATIVE, RIGHT, Compositor, Layout, Monitor, Pane, Screens, is_native

SCREEN = NATIVE  # no window has the number 0
UNKNOWN = (-1, -1)
EDGE = 3  # pixels


class WaylandDesktop:
    """Sends each call to the X11 code or to the compositor."""

    def __init__(self, x11: X11Desktop | None, compositor: Compositor | None, screens: Screens) -> None:
        self.knows_every_window = compositor is not None
        self._x11, self._compositor, self._screens = x11, compositor, screens
        self._monitors: list[Monitor] = []  # where no compositor tells of them
        self._followed: Window | None = None
        self._is_drawn, self._frames = False, 0
        self._pointer = UNKNOWN
        self._button_route: X11Desktop | None = None
        self._key_route: X11Desktop | None = None

    def focused_window(self) -> Window | None:
        layout = self._layout()
        if (pane := layout.focused) and not pane.is_x11:
            return self._window(layout, pane)
        # With a native window in front, X names none, a dummy, or the last of its own.
        window = self._x11.focused_window() if self._x11 and (pane or not self._compositor) else None
        return window if self._x11 and window and self._x11.manages(window) else None

    def windows(self) -> list[Window]:
        layout = self._layout()
        own = [self._window(layout, pane) for pane in layout.panes if not pane.is_x11 and not pane.is_menu]
        return [*(self._x11.windows() if self._x11 else ()), *filter(None, own)]

    def prepare(self, window: Window | None) -> None:
        if window and not is_native(window.id):
            return
        layout = self._layout()
        self._monitors = self._screens.prepare(self._monitor(layout) if layout.focused else None)

    def screen(self) -> Surface:
        monitor = self._monitor(self._layout())
        return Surface(SCREEN, monitor.box.scaled(monitor.scale))

    def screen_as_window(self, focused: Window | None) -> Window:
        """An X window's pop-ups are in other coordinates than the monitor."""
        popups = focused.popups if focused and is_native(focused.id) else ()
        return _native(Window(self.screen(), tr("Screen"), "", focused.pid if focused else None, popups))

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        if self._x11 and not is_native(window.id):
            return self._x11.tooltips(window)
        layout = self._layout()
        now = self._window(layout, layout.focused) if layout.focused else None
        return now.popups if now and now.id == window.id else ()

    def capture(self, surface: Surface, area: Box | None = None) -> Pixels:
        layout = self._layout()
        if self._compositor and not layout.focused:  # as while the screen is locked
            raise A11ydError(tr("No window has the focus."))
        if self._x11 and not is_native(surface.id):
            return self._x11.capture(surface, area)
        if surface.id != SCREEN and not self._is_current(layout, surface):
            raise A11ydError(tr("The window moved or closed while it was being read."))
        monitor, area = self._monitor(layout), area or surface.bounds
        corner = monitor.box.scaled(monitor.scale)
        pixels = self._screens.capture(monitor, area.moved(surface.box.x - corner.x, surface.box.y - corner.y))
        if pixels.shape[:2] != (area.height, area.width):  # a fractional scale rounds otherwise
            pixels = np.asarray(cv2.resize(pixels, (area.width, area.height)))
        self._blank_covered(layout, surface, surface.to_screen(area), pixels)
        return pixels

    def watch_app(self, window: Window, surface: Surface) -> AppWatch:
        if self._x11 and not is_native(window.id):
            return self._x11.watch_app(window, surface)
        return NativeAppWatch(lambda: self._frames)

    def is_on_top(self, surface: Surface, point: Point) -> bool:
        layout = self._layout()
        if is_native(surface.id):
            spot = [round(side / self._monitor(layout).scale) for side in point]
            return surface.id == SCREEN or _top(layout, (spot[0], spot[1])) == surface.id - NATIVE
        if not (self._x11 and self._x11.is_on_top(surface, point) and (window := self.focused_window())):
            return False
        if (pane := layout.focused) is None:
            return True
        # X knows nothing of native windows, and may count in other units.
        whole = window.whole or window.surface.box
        ratio = pane.box.width / whole.width
        spot = [round(start + (at - own) * ratio) for start, at, own in zip(pane.box, point, whole, strict=False)]
        above = layout.panes[layout.panes.index(pane) + 1 :]
        is_in_menu = surface.id != window.id
        return is_in_menu or not any(not other.is_x11 and other.box.contains((spot[0], spot[1])) for other in above)

    def pointer(self) -> Point:
        if x11 := self._route():
            return x11.pointer()
        layout = self._layout()
        if layout.pointer is None or not layout.monitors:
            return self._pointer
        scale = self._monitor(layout).scale
        here = round(layout.pointer[0] * scale), round(layout.pointer[1] * scale)
        return self._pointer if max(abs(a - b) for a, b in zip(here, self._pointer, strict=True)) <= 2 * scale else here

    def move_pointer(self, point: Point) -> None:
        if x11 := self._route():
            x11.move_pointer(point)
        elif self._followed:
            # Where the user left it is not known, so it goes to the window's edge, where it hides nothing.
            edge = self._followed.surface.box.right - EDGE, self._followed.surface.box.centre[1]
            (x, y), monitor = edge if point == UNKNOWN else point, self._monitor(self._layout())
            self._screens.move_pointer(monitor, ((x + 0.5) / monitor.scale, (y + 0.5) / monitor.scale))
            self._pointer = point

    def set_button(self, down: bool, is_secondary: bool = False) -> None:
        # Up by the way that it went down, though the press has brought another window.
        self._button_route = self._route() if down else self._button_route
        if self._button_route:
            self._button_route.set_button(down, is_secondary)
        else:
            self._screens.set_button(RIGHT if is_secondary else LEFT, down)

    def turn_wheel(self, down: bool) -> None:
        (self._route() or self._screens).turn_wheel(down)

    def set_key(self, name: str, down: bool) -> None:
        self._key_route = self._route() if down else self._key_route
        (self._key_route or self._screens).set_key(name, down)

    def press_key(self, chord: str) -> None:
        for name, down in strokes(chord):
            self.set_key(name, down)

    def modifiers_are_held(self) -> bool:
        return x11.modifiers_are_held() if (x11 := self._route()) else self._layout().modifiers_are_held

    def watch(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def drawn() -> None:
            self._is_drawn, self._frames = True, self._frames + 1
            loop.call_soon_threadsafe(on_pixels)

        self._on_frame = drawn
        if self._x11:
            self._x11.watch(on_windows, on_pixels)
        if self._compositor:
            self._compositor.watch(partial(loop.call_soon_threadsafe, on_windows))

    def follow(self, window: Window | None) -> None:
        self._followed = own = window if window and is_native(window.id) else None
        if self._x11:
            self._x11.follow(None if own else window)
        with contextlib.suppress(A11ydError):  # its monitor has gone, and the capture will say so
            self._screens.follow(self._monitor(self._layout()) if own else None, self._on_frame)

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        if self._followed is None:
            return self._x11.take_damage(doze) if self._x11 else {}
        is_drawn, self._is_drawn = self._is_drawn, False
        return {surface.id: [surface.bounds] for surface in self._followed.surfaces if is_drawn}

    def _layout(self) -> Layout:
        return self._compositor.layout() if self._compositor else Layout([], self._monitors)

    def _route(self) -> X11Desktop | None:
        """XTest sees only X windows, so it is used only while one is being read."""
        if self._followed or (self._compositor and not ((pane := self._layout().focused) and pane.is_x11)):
            return None
        return self._x11

    def _monitor(self, layout: Layout) -> Monitor:
        if not layout.monitors:
            raise A11ydError(tr("No window has the focus."))
        return max(layout.monitors, key=lambda own: own.box.overlap(layout.focused.box).area if layout.focused else 0)

    def _is_current(self, layout: Layout, surface: Surface) -> bool:
        now = self._window(layout, layout.focused) if layout.focused else None
        return now is not None and any(
            own.id == surface.id and surface.box.share_in(own.box) == 1 for own in now.surfaces
        )

    def _blank_covered(self, layout: Layout, surface: Surface, area: Box, pixels: Pixels) -> None:
        """The monitor's picture has other apps' windows too."""
        index = next((index for index, pane in enumerate(layout.panes) if pane.id == surface.id - NATIVE), None)
        for other in layout.panes[index + 1 :] if index is not None else ():
            if other.pid != layout.panes[index or 0].pid or not other.is_menu:
                pixels[other.box.scaled(self._monitor(layout).scale).moved(-area.x, -area.y).slices] = 0

    def _window(self, layout: Layout, pane: Pane) -> Window | None:
        monitor = max(layout.monitors, key=lambda own: own.box.overlap(pane.box).area)

        def surface(own: Pane) -> Surface:
            return Surface(NATIVE + own.id, own.box.overlap(monitor.box).scaled(monitor.scale))

        menus = (surface(own) for own in layout.panes if own.is_menu and own.pid == pane.pid and own is not pane)
        popups, app = tuple(menu for menu in menus if menu.box.area), program_of(pane.pid) or pane.app
        window = Window(surface(pane), pane.title, app, pane.pid, popups, pane.box.scaled(monitor.scale), monitor.scale)
        return _native(window) if window.surface.box.area else None


def _native(window: Window) -> Window:
    return replace(window, reports_keys=False, shows_pointer=True, knows_its_place=False)


def _top(layout: Layout, spot: Point) -> int | None:
    return next((pane.id for pane in reversed(layout.panes) if pane.box.contains(spot)), None)
