"""A user at a sandboxed desktop."""

import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
from PIL import ImageGrab
from Xlib.display import Display

from a11yd.demo.sandbox import stop
from a11yd.demo.tour import FORM
from benchmarks.tk_app import TkApp

APPS = Path(__file__).parent / "desktop/apps"
SYSTEM_PYTHON = "/usr/bin/python3"
CONTROLS, FILES = APPS / "controls.tcl", APPS / "files.tcl"
PHOTO = Path("/usr/share/backgrounds/mate/nature/LadyBird.jpg")
__all__ = ["FORM", "TkApp"]


def a11yd(sandbox, *arguments):
    command = [sys.executable, "-m", "a11yd", *map(str, arguments)]
    return subprocess.run(command, env=sandbox.environment, capture_output=True, text=True, timeout=180)


def write_settings(sandbox, text):
    file = sandbox.home / ".config/a11yd/settings.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def screenshot(sandbox):
    """Of the active window, without its frame."""
    name = sandbox.environment["DISPLAY"]
    with closing(Display(name)) as display:
        window = display.create_resource_object("window", int(sandbox.xdotool("getactivewindow")))
        size, corner = window.get_geometry(), display.screen().root.translate_coords(window, 0, 0)
    return ImageGrab.grab((corner.x, corner.y, corner.x + size.width, corner.y + size.height), xdisplay=name)


class User:
    def __init__(self, sandbox, orca):
        self.sandbox, self.orca, self.processes = sandbox, orca, []
        orca.rest()

    def start(self, *command, **options):
        self.processes.append(self.sandbox.start(*command, **options))
        return self.processes[-1]

    def open(self, script, browse=True, setup=""):
        app = TkApp(self.sandbox, script, setup)
        self.processes.append(app.process)
        self.greeting = self.enter(browse)
        return app

    def open_tk(self, code, browse=True):
        script = self.sandbox.home / "app.tcl"
        script.write_text(code)
        return self.open(script, browse)

    def enter(self, browse=True):
        """Hear a window's greeting, and get into the wanted mode whatever the daemon remembers for the app."""
        greeting = self.orca.hear(r"Browse mode (on|off)\.")
        if browse != ("Browse mode on" in greeting):
            self.press("super+alt+b", hear="Browse mode on" if browse else "Browse mode off")
        return greeting

    def press(self, *keys, hear=""):
        self.sandbox.press(*keys)
        return self.orca.hear(hear, 15)

    def type(self, text):
        self.sandbox.type(text)

    def do(self, *command, hear=""):
        done = a11yd(self.sandbox, "do", *command)
        assert done.returncode == 0, done.stderr
        return self.orca.hear(hear, 15)

    def find(self, key, words):
        """Press a key until Orca says the words."""
        said = []
        while len(said) < 25:
            said.append(self.press(key, hear=r"(?<!^)\S"))
            if words.lower() in said[-1].lower():
                return said[-1]
        raise AssertionError(f"{words!r} is not among {said}")

    def close_apps(self):
        for process in self.processes:
            stop(process)


def children(pid, program):
    """The ids of a process's own children that have this in their command."""
    return [child.pid for child in psutil.Process(pid).children() if program in " ".join(_command_of(child))]


def service(sandbox, program):
    """The one process with this in its command that the sandbox's own bus has started."""
    (process,) = [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get("HOME") == str(sandbox.home)
        and program in " ".join(_command_of(process))
    ]
    return process


def _command_of(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []


def run(sandbox, *command):
    """Its output."""
    return subprocess.run(
        command, env=sandbox.environment, capture_output=True, text=True, check=True, timeout=60
    ).stdout
