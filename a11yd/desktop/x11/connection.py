"""Opens the display."""

import contextlib
import io
import os
from typing import Any

from Xlib import error
from Xlib.display import Display

from ...messages import tr
from ...schema.errors import A11ydError

EXTENSIONS = ("XTEST", "DAMAGE", "X-Resource", "XInputExtension")


def connect() -> Display:
    name = os.environ.get("DISPLAY")
    if not name:
        raise A11ydError(tr("There is no display: DISPLAY is not set."))
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # Xlib prints a warning where there is no authority file
            display = Display(name)
    except (error.DisplayError, error.ConnectionClosedError, error.XauthError, OSError):
        raise A11ydError(tr("Cannot open the display {name}.", name=name)) from None
    for extension in EXTENSIONS:
        if not display.has_extension(extension):
            raise A11ydError(tr("The display {name} lacks the {extension} extension.", name=name, extension=extension))
    # A window can close at any moment, and then requests about it fail harmlessly.
    display.set_error_handler(lambda *_: None)
    return display


def drained(display: Display) -> list[Any]:
    """The events that have come. Every connection gets those of the keyboard's map, and they would pile up."""
    return [display.next_event() for _ in range(display.pending_events())]
