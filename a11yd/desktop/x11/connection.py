"""Opens the display, and keeps a connection to it open."""

import contextlib
import io
import os
from collections.abc import Callable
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


class Connection:
    """A connection that is opened on first use, and again after it has been lost."""

    def __init__(self, on_event: Callable[[Display, Any], None] = lambda *_: None) -> None:
        self._on_event = on_event
        self._display: Display | None = None

    def get(self) -> Display:
        """Raises A11ydError if the display itself has gone."""
        if self._display:
            with contextlib.suppress(error.ConnectionClosedError):
                for event in drained(self._display):
                    self._on_event(self._display, event)
                return self._display
        self._display = connect()
        return self._display

    def close(self) -> None:
        display, self._display = self._display, None
        if display:
            with contextlib.suppress(error.ConnectionClosedError):
                display.close()
