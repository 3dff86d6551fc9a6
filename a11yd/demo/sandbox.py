"""A virtual display with its own buses, home, window manager and silent speech. It touches nothing of the user's."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from ..schema.errors import A11ydError

PACKAGES = {"Xvfb": "xvfb", "dbus-daemon": "dbus", "wish": "tk"}  # where the name is not the program's
PATIENCE = 30  # seconds
OWN_DESKTOP = ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")
OTHER_DESKTOP = ("AT_SPI_BUS_ADDRESS", "WAYLAND_DISPLAY")


def wait_until(condition: Callable[[], object], failure: str, seconds: float = PATIENCE) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise A11ydError(failure)
        time.sleep(0.05)


class Sandbox:
    """It runs for the length of a `with` block."""

    def __init__(self, size: str = "1280x900", has_speech: bool = True) -> None:
        self._size, self._has_speech = size, has_speech

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as self._stack:
            self.home = Path(self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home),
                                "LANG": "C.UTF-8", "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.home}/none",
                                "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
                                "SPEECHD_ADDRESS": f"unix_socket:{self.home}/speech"}  # fmt: skip
            self._start_display()
            if self._has_speech:
                self._start_silent_speech()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def move_in(self) -> None:
        """Makes it the desktop of this process too, until it closes."""
        self._stack.callback(_restore, {name: os.environ.pop(name, None) for name in OWN_DESKTOP + OTHER_DESKTOP})
        os.environ.update({name: self.environment[name] for name in OWN_DESKTOP})

    def start(self, *command: str | Path, **options: Any) -> "subprocess.Popen[str]":
        """Start a program that ends, with its children, when the sandbox closes."""
        program = str(command[0])
        if not shutil.which(program):
            raise A11ydError(f"{program} is missing. Install the package {PACKAGES.get(program, program)}.")
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        options = {"env": self.environment, "cwd": self.home, **quiet, **options}
        process = subprocess.Popen(command, text=True, start_new_session=True, **options)
        self._stack.callback(stop, process)
        return process

    def start_daemon(self, *command: str | Path, **options: Any) -> "subprocess.Popen[str]":
        daemon = self.start(*command or (sys.executable, "-m", "a11yd", "run"), stdout=subprocess.PIPE, **options)
        if not daemon.stdout or "ready" not in daemon.stdout.readline():
            raise A11ydError("The daemon did not start on the virtual desktop.")
        return daemon

    def xdotool(self, *arguments: str) -> str:
        process = self.start("xdotool", *arguments, stdout=subprocess.PIPE)
        return process.communicate(timeout=PATIENCE)[0].strip()

    def press(self, *keys: str) -> None:
        self.xdotool("key", "--delay", "40", *keys)

    def type(self, text: str) -> None:
        self.xdotool("type", "--delay", "80", text)

    def _start_display(self) -> None:
        display = self._first_line("Xvfb", "-displayfd", "1", "-screen", "0", f"{self._size}x24", "-noreset")
        self.environment["DISPLAY"] = f":{display}"
        self._start_bus()
        ready = self.home / "window-manager-ready"
        self.start("openbox", "--startup", f"touch {ready}")
        wait_until(ready.exists, "The virtual desktop's window manager did not start.")

    def _start_bus(self) -> None:
        address = f"--address=unix:path={self.home}/bus"
        bus = self._first_line("dbus-daemon", "--session", "--nofork", "--print-address", address)
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus

    def _start_silent_speech(self) -> None:
        socket, folder = self.home / "speech", self.home / ".config/speech-dispatcher"
        folder.mkdir(parents=True)
        (folder / "speechd.conf").write_text('AudioOutputMethod "libao"\nAddModule "espeak-ng" "sd_espeak-ng" ""\n')
        (self.home / ".libao").write_text("default_driver=null\n")
        (self.home / ".asoundrc").write_text("pcm.!default null\n")
        self.start("speech-dispatcher", "--run-single", "--timeout", "0", "--socket-path", socket)
        wait_until(socket.exists, "The virtual desktop's speech server did not start.")

    def _first_line(self, *command: str) -> str:
        output = self.start(*command, stdout=subprocess.PIPE).stdout
        if not output or not (line := output.readline().strip()):
            raise A11ydError(f"{command[0]} did not start.")
        return str(line)


def _restore(variables: dict[str, str | None]) -> None:
    for name, value in variables.items():
        os.environ.pop(name, None)
        os.environ.update({} if value is None else {name: value})


def stop(process: "subprocess.Popen[str]") -> None:
    """With its children, some of which outlast the first signal."""
    for number in (signal.SIGTERM, signal.SIGKILL) if process.returncode is None else ():
        with contextlib.suppress(subprocess.TimeoutExpired, ProcessLookupError):
            os.killpg(process.pid, number)
            process.wait(2)
