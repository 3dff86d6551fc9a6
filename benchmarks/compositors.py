"""Headless sway and GNOME Shell, as sandboxes. Keys go in through the compositor, as a keyboard's would."""

import contextlib
import getpass
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import i3ipc
from dbus_fast import Variant

from a11yd.demo.sandbox import Sandbox, wait_until
from a11yd.desktop.wayland.keycodes import code_of
from a11yd.desktop.wayland.protocols import LEFT
from a11yd.desktop.wayland.wlroots import VirtualKeyboard, VirtualPointer
from a11yd.schema.keys import strokes
from a11yd.settings import chords
from a11yd.system.blocking_bus import BlockingBus, CallError

FIRST_INPUT = 0.7  # seconds; a headless seat loses it
STOP_BUTTON = """import pyatspi
shell = next(app for app in pyatspi.Registry.getDesktop(0) if app.name == "gnome-shell")
button = pyatspi.findDescendant(shell, lambda node: node.name == "Stop Screen Sharing")
x, y, width, height = button.queryComponent().getExtents(0)
print(x + width / 2, y + height / 2)"""
MUTTER = "org.gnome.Mutter"


class Headless(Sandbox):
    """What both compositors share."""

    def set_key(self, name: str, down: bool) -> None:
        raise NotImplementedError

    def press(self, *keys: str, delay: float = 0.04) -> None:
        for key in keys:
            *modifiers, name = chords.parsed(key, is_binding=False).split("+")
            for own, down in strokes("+".join([*(f"{modifier}_L" for modifier in modifiers), name])):
                self.set_key(own, down)
                time.sleep(delay / 2 * (own == name and down))
            time.sleep(delay / 2)

    def type(self, text: str) -> None:
        self.press(*(f"shift+{key}" if key.isupper() else "space" if key == " " else key for key in text), delay=0.08)

    def _wake(self) -> None:
        self.set_key("Shift_L", True)
        self.set_key("Shift_L", False)
        time.sleep(FIRST_INPUT)


class Sway(Headless):
    """A sandbox with sway."""

    def _start_display(self) -> None:
        self.home.chmod(0o711)
        (private := self.home / "runtime").mkdir(0o700)
        self.environment["XDG_RUNTIME_DIR"] = str(private)
        (runtime := self.home / "sway").mkdir()
        runtime.chmod(0o777)
        report = runtime / "environment"
        (config := runtime / "config").write_text(
            f"xwayland force\nfor_window [title=.*] floating enable\noutput * resolution {self._size}\n"
            f'exec xhost +si:localuser:{getpass.getuser()} && echo "$DISPLAY $WAYLAND_DISPLAY $SWAYSOCK" > {report}\n'
        )
        own = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": str(runtime), "WLR_BACKENDS": "headless",
               "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}  # fmt: skip
        if not os.getuid():
            _make_x_socket_folder()
        user = {} if os.getuid() else {"user": "nobody", "group": "nogroup", "extra_groups": []}  # it refuses root
        self.start("sway", "--config", config, env=own, **user)
        wait_until(lambda: report.exists() and report.read_text().endswith("\n"), "sway did not start.")
        display, wayland, socket = report.read_text().split()
        self.environment |= {"DISPLAY": display, "WAYLAND_DISPLAY": str(runtime / wayland), "SWAYSOCK": socket,
                             "XDG_CURRENT_DESKTOP": "sway"}  # fmt: skip
        self._start_bus()
        self.ipc: Any = i3ipc.Connection(socket)
        with patch.dict(os.environ, self.environment):
            self._keyboard, self._pointer = VirtualKeyboard(), VirtualPointer("HEADLESS-1")
        self._wake()

    def set_key(self, name: str, down: bool) -> None:
        self._keyboard.set_key(name, down)


class Gnome(Headless):
    """A sandbox with GNOME Shell and its portals."""

    def __init__(self, size: str = "1280x900", monitors: int = 1, has_extension: bool = True) -> None:
        super().__init__(size)
        self._monitors, self._has_extension = monitors, has_extension

    def _start_display(self) -> None:
        system = f"unix:path={self.home}/system-bus"
        self.environment |= {
            "WAYLAND_DISPLAY": "wayland-0", "XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "wayland",
            "LIBGL_ALWAYS_SOFTWARE": "1", "GSK_RENDERER": "cairo", "GSETTINGS_BACKEND": "keyfile",
            "DBUS_SYSTEM_BUS_ADDRESS": system,
        }  # fmt: skip
        _make_x_socket_folder()
        self._first_line("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={system}")
        self._start_bus()
        for setting in ("desktop.interface enable-animations false", "shell welcome-dialog-last-shown-version 999",
                        "mutter experimental-features ['scale-monitor-framebuffer']"):  # fmt: skip
            self.start("gsettings", "set", *f"org.gnome.{setting}".split()).wait()
        seen_as = self.environment | ({} if self._has_extension else {"XDG_CURRENT_DESKTOP": "other"})
        install = self.start(sys.executable, "-m", "a11yd", "install", env=seen_as, stdout=subprocess.PIPE)
        self.installed = install.communicate()[0]
        self.start("pipewire")
        wait_until((self.home / "pipewire-0").exists, "PipeWire did not start.")
        self.start("wireplumber")
        with (self.home / "shell.log").open("w") as log:
            monitors = ["--virtual-monitor", self._size] * self._monitors
            self.start("gnome-shell", "--headless", "--wayland", *monitors, stdout=log, stderr=log)
        wait_until(
            lambda: "GNOME Shell started" in (self.home / "shell.log").read_text(), "GNOME Shell did not start.", 90
        )
        display = (self.home / "shell.log").read_text().partition("Using public X11 display ")[2].split(",")[0]
        self.environment |= {"DISPLAY": display, "XAUTHORITY": str(next(self.home.glob(".mutter-Xwaylandauth.*")))}
        self.bus = BlockingBus(self.environment["DBUS_SESSION_BUS_ADDRESS"])
        wait_until(self._leave_overview, "GNOME Shell stayed in its overview.")
        path = self.bus.call(
            (f"{MUTTER}.RemoteDesktop", "/org/gnome/Mutter/RemoteDesktop", f"{MUTTER}.RemoteDesktop"), "CreateSession"
        )
        self._input = f"{MUTTER}.RemoteDesktop", path, f"{MUTTER}.RemoteDesktop.Session"
        self.bus.call(self._input, "Start")
        self.bus.call(self._input, "NotifyPointerMotionRelative", "dd", 300, 300)
        self._wake()

    def set_key(self, name: str, down: bool) -> None:
        self.bus.call(self._input, "NotifyKeyboardKeycode", "ub", code_of(name), down, seconds=10)

    def scale(self, *scales: float) -> None:
        """One for each monitor, from the left."""
        config = f"{MUTTER}.DisplayConfig", "/org/gnome/Mutter/DisplayConfig", f"{MUTTER}.DisplayConfig"
        width, left, monitors = int(self._size.partition("x")[0]), 0, list[object]()
        for index, scale in enumerate(scales):
            monitors.append((left, 0, scale, 0, not index, [(f"Meta-{index}", f"{self._size}@60.000", {})]))
            left += round(width / scale)
        serial = self.bus.call(config, "GetCurrentState")
        self.bus.call(config, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, monitors, {}, seconds=10)

    def stop_sharing(self) -> None:
        """With the Shell's own button."""
        found = self.start("/usr/bin/python3", "-c", STOP_BUTTON, stdout=subprocess.PIPE).communicate()[0]
        x, y = map(float, found.split())
        for dx, dy in ((-9999, 0), (x, 0), (0, -9999), (0, y)):  # round the hot corner
            self.bus.call(self._input, "NotifyPointerMotionRelative", "dd", dx, dy)
            time.sleep(0.2)
        with contextlib.suppress(CallError):  # it ends our own input too
            for down in (True, False):
                self.bus.call(self._input, "NotifyPointerButton", "ib", LEFT, down)

    def _leave_overview(self) -> bool:
        shell = "org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell"
        try:
            self.bus.call(
                (*shell[:2], "org.freedesktop.DBus.Properties"),
                "Set",
                "ssv",
                shell[2],
                "OverviewActive",
                Variant("b", False),
            )
            return not self.bus.get(shell, "OverviewActive")
        except CallError:
            return False


def _make_x_socket_folder() -> None:
    """As a desktop's start-up does."""
    if not (folder := Path("/tmp/.X11-unix")).exists():
        folder.mkdir(exist_ok=True)
        folder.chmod(0o1777)
