"""Where the daemon's control interface is."""

import os

NAME = "org.a11yd.Daemon"
PATH = "/org/a11yd/Daemon"
INTERFACE = "org.a11yd.Control1"
NO_SESSION = "There is no session bus. Run a11yd inside your desktop session."


def session_address() -> str:
    return os.environ.get("DBUS_SESSION_BUS_ADDRESS") or f"unix:path={os.environ.get('XDG_RUNTIME_DIR', '')}/bus"
