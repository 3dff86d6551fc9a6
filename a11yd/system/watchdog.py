"""The sign of life that systemd's watchdog wants, and a watchdog that works alike where there is no systemd."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Sequence

from ..messages import tr
from .spd_say import say_aloud

FAULT = os.EX_SOFTWARE  # the exit code that asks for a restart
PATIENCE, STARTING = 15, 90  # seconds; the first is also in the systemd unit
POLL = 0.5
MOST_STARTS, WITHIN = 5, 600


def notify() -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(b"WATCHDOG=1", socket.MSG_DONTWAIT, "\0" + address[1:] if address[0] == "@" else address)


def supervise(command: Sequence[str]) -> int:
    """Runs the command again when it crashes or gives no sign of life. Returns its last exit code."""
    starts: list[float] = []
    while len(starts := [at for at in starts if time.monotonic() - at < WITHIN]) < MOST_STARTS:
        starts.append(time.monotonic())
        if (code := _watch(command)) >= 0 and code != FAULT:
            return code
    say_aloud(tr("a11yd keeps failing, and has stopped. Run a11yd doctor."))
    return FAULT


def _watch(command: Sequence[str]) -> int:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind("")  # the kernel picks a name
        line.settimeout(POLL)
        daemon = subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": f"@{line.getsockname()[1:].decode()}"})
        is_told_to_stop = False

        def stop(*_: object) -> None:
            nonlocal is_told_to_stop
            is_told_to_stop = True
            daemon.terminate()

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        left: float = STARTING  # counted, since time in which this process was stopped too is not the daemon's fault
        while daemon.poll() is None:
            try:
                line.recv(64)
                left = PATIENCE
            except TimeoutError:
                if (left := left - POLL) <= 0:
                    daemon.kill()
        return 0 if is_told_to_stop else daemon.returncode
