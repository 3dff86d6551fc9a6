"""Scans the focused window once."""

import asyncio
import time

from ..desktop.x11.desktop import X11Desktop
from ..live.snapshotter import Lens, Looker, Track
from ..messages import tr
from ..schema.errors import A11ydError
from ..settings import Settings
from ..vision.tracking.surface_tracker import Trigger
from .batch import Caption, Scan


def scan_window(caption: Caption | None, delay: float, settings: Settings) -> Scan:
    desktop = X11Desktop()
    looker = Looker(desktop, caption or (lambda _: ""))
    time.sleep(delay)
    window = desktop.focused_window()
    if window is None:
        raise A11ydError(tr("No window has the focus."))
    look = asyncio.run(
        looker.look(window, Track(Lens(languages=settings.profile(window.app).languages)), {}, Trigger.THOROUGH)
    )
    pixels = look.frames[window.id].pixels.copy()
    for popup in window.popups:
        shared = popup.box.overlap(window.surface.box)
        source = shared.moved(-popup.box.x, -popup.box.y).slices
        pixels[shared.moved(-window.surface.box.x, -window.surface.box.y).slices] = look.frames[popup.id].pixels[source]
    return Scan(look.bare_tree, look.is_blank, pixels)
