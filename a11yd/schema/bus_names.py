"""Where the daemon's control interface is."""

import os
import re
from enum import StrEnum

from ..messages import tr

NAME = "org.a11yd.Daemon"
PLATFORM_NAME = "org.a11yd.Platform"  # of the connection that talks to the Shell extension
PATH = "/org/a11yd/Daemon"
INTERFACE = "org.a11yd.Control1"
OWN_APP = re.compile(r"(python\S* )?a11yd")  # the tray and the settings window
NO_SESSION = tr("There is no session bus. Run a11yd inside your desktop session.")


class Activity(StrEnum):
    """The `state` in the daemon's status."""

    PAUSED = "paused"
    IDLE = "idle"
    READING = "reading"
    BROWSING = "browsing"


def session_address() -> str:
    return os.environ.get("DBUS_SESSION_BUS_ADDRESS") or f"unix:path={os.environ.get('XDG_RUNTIME_DIR', '')}/bus"
