"""Captures windows, on a connection of its own so that the loop need not wait for it."""

from threading import Lock

import cv2
import numpy as np
from Xlib import X, error

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...schema.windows import Surface, Window
from . import windows
from .connection import Connection

BAND = 100_000  # pixels in one request; Xlib's time grows with the square of a reply's size


class Capturer:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._connection, self._turn = Connection(), Lock()

    def close(self) -> None:
        self._connection.close()

    def tooltips(self, window: Window) -> tuple[Surface, ...]:
        with self._turn:
            return windows.popups(self._connection.get(), window.id, windows.PASSIVE_TYPES - {"TOOLTIP"})

    def capture(self, surface: Surface, area: Box) -> Pixels:
        # From the window, not the screen: a compositor then gives covered parts too, and never another app's.
        pixels, step = np.empty((area.height, area.width, 3), np.uint8), max(1, BAND // max(1, area.width))
        try:
            with self._turn:
                display = self._connection.get()
                window = display.create_resource_object("window", surface.id)
                corner = window.translate_coords(display.screen().root, *surface.to_screen(area)[:2])
            for top in range(0, area.height, step):
                rows = pixels[top : top + step]
                with self._turn:
                    image = window.get_image(corner.x, corner.y + top, area.width, len(rows), X.ZPixmap, 0xFFFFFFFF)
                if image.depth not in (24, 32):
                    raise A11ydError(
                        tr("The window has {depth}-bit colour. a11yd needs 24-bit colour.", depth=image.depth)
                    )
                cv2.cvtColor(np.frombuffer(image.data, np.uint8).reshape(len(rows), -1, 4), cv2.COLOR_BGRA2RGB, rows)
        except (error.XError, error.ConnectionClosedError):
            raise A11ydError(tr("The window moved or closed while it was being read.")) from None
        return pixels
