"""The real daemon, with faults that files in the home folder set off."""

import ctypes
import os
import signal
import time
from pathlib import Path

from a11yd.cli.main import main
from a11yd.daemon import health
from a11yd.desktop.x11.desktop import X11Desktop
from a11yd.vision.tracking.surface_tracker import SurfaceTracker

take, set_button = SurfaceTracker.take, X11Desktop.set_button


def stuck_take(*arguments):
    while Path("stuck").exists():
        time.sleep(0.05)
    if Path("stuck-with-the-interpreter").exists():
        Path("stuck-with-the-interpreter").unlink()
        ctypes.PyDLL(None).sleep(4)
    if Path("stuck-for-good").exists():
        health.STUCK = 2
        time.sleep(600)
    return take(*arguments)


def fatal_press(desktop, down, is_secondary=False):
    set_button(desktop, down, is_secondary)
    for number in (signal.SIGSTOP, signal.SIGKILL):
        if down and Path(number.name).exists():
            Path(number.name).unlink()
            os.kill(os.getpid(), number)


SurfaceTracker.take, X11Desktop.set_button = stuck_take, fatal_press
main(["run"])
