"""Scans the focused window once."""

import asyncio
import time

from ..desktop.x11.desktop import X11Desktop
from ..live.snapshotter import TreeOptions
from ..live.sources import OnDemand
from ..messages import tr
from ..schema.errors import A11ydError
from ..settings import Settings
from .batch import Caption, Scan


def scan_window(caption: Caption | None, delay: float, settings: Settings) -> Scan:
    desktop = X11Desktop()
    source = OnDemand(desktop, caption or (lambda _: ""))
    time.sleep(delay)
    window = desktop.focused_window()
    if window is None:
        raise A11ydError(tr("No window has the focus."))
    snapshot = asyncio.run(source.take(window, TreeOptions(languages=settings.profile(window.app).languages)))
    pixels = snapshot.frames[window.id].pixels.copy()
    for popup in window.popups:
        shared = popup.box.overlap(window.surface.box)
        part = snapshot.frames[popup.id].pixels[popup.from_screen(shared).slices]
        pixels[window.surface.from_screen(shared).slices] = part
    return Scan(snapshot.bare_tree, snapshot.is_blank, pixels)
