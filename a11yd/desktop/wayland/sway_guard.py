"""Undoes a11yd's key bindings in sway when the daemon ends or stalls, since sway itself would keep them for good.

Each line that it reads has a 1 if the next must come in time, and then the commands that undo the bindings.
"""

import contextlib
import os
import select
import signal

import i3ipc

from ...schema.keys import LEASE


def main() -> None:
    sway, undo, is_leased, unread = i3ipc.Connection(), b"", False, b""
    while True:
        is_in_time = select.select([0], [], [], LEASE if is_leased else None)[0]
        if is_in_time and (more := os.read(0, 1 << 16)):
            *lines, unread = (unread + more).split(b"\n")
            if lines:
                is_leased, undo = lines[-1].startswith(b"1"), lines[-1][2:]
            continue
        for command in filter(None, undo.decode().split(";")):
            sway.command(command)
        undo, is_leased = b"", False
        if is_in_time:
            return


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to all of a unit, and this must outlast the daemon
    with contextlib.suppress(OSError, ValueError):
        main()
