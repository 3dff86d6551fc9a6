"""Chooses the platform, with no setting."""

import os
from collections.abc import Callable

from ..system.blocking_bus import BlockingBus
from .protocol import Desktop, Keyboard
from .x11.desktop import X11Desktop
from .x11.keyboard import X11Keyboard


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def _open_x11() -> tuple[X11Desktop, X11Keyboard]:
    desktop = X11Desktop(lambda held: keyboard.guard(held))
    keyboard: X11Keyboard = X11Keyboard()  # second, so that a missing display is reported only once
    return desktop, keyboard


def open_desktop(say: Callable[[str], object], on_grant: Callable[[], object]) -> tuple[Desktop, Keyboard]:
    """`on_grant` is called when the user has answered a request for permission. Both may be called on any thread."""
    if not is_wayland():
        return _open_x11()
    from .wayland import gnome, portal, shortcuts, sway, wlroots
    from .wayland.desktop import WaylandDesktop
    from .wayland.keyboard import WaylandKeyboard

    x11, x11_keys = _open_x11() if os.environ.get("DISPLAY") else (None, None)
    if os.environ.get("SWAYSOCK"):
        desktop = WaylandDesktop(x11, compositor := sway.Sway(), wlroots.Wlroots())
        return desktop, WaylandKeyboard(x11_keys, sway.Bindings(compositor), desktop)
    shell = gnome.Shell(BlockingBus())
    if shell.is_there():
        desktop = WaylandDesktop(x11, shell, portal.Portal(say, on_grant, shell))
        return desktop, WaylandKeyboard(x11_keys, shell, desktop)
    desktop = WaylandDesktop(x11, None, portal.Portal(say, on_grant, None))
    return desktop, WaylandKeyboard(x11_keys, shortcuts.Shortcuts(say), desktop)
