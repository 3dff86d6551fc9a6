"""Asks an app whether it still takes events, as a window manager does."""

import select
import time
from functools import cached_property
from threading import Lock

from Xlib import X, error
from Xlib.display import Display
from Xlib.protocol import event

from .connection import connect, drained


class Pinger:
    def __init__(self) -> None:
        self._turn, self._serial = Lock(), 0

    @cached_property
    def _display(self) -> Display:
        return connect()

    def close(self) -> None:
        if "_display" in vars(self):
            self._display.close()

    def answers(self, window_id: int, seconds: float) -> bool:
        """Also true of an app that cannot be asked, and of a window that has gone."""
        with self._turn:
            display, self._serial = self._display, self._serial + 1
            window, ping = display.create_resource_object("window", window_id), display.get_atom("_NET_WM_PING")
            question = [ping, self._serial, window_id, 0, 0]
            try:
                if ping not in window.get_wm_protocols():
                    return True
                display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)  # the answer goes there
                protocols = display.get_atom("WM_PROTOCOLS")
                window.send_event(event.ClientMessage(window=window, client_type=protocols, data=(32, question)))
                return self._is_answered(question, time.monotonic() + seconds) or not window.get_attributes()
            except error.XError:
                return True
            finally:
                display.screen().root.change_attributes(event_mask=0)
                display.flush()

    def _is_answered(self, question: list[int], deadline: float) -> bool:
        self._display.flush()
        while not any(
            own.type == X.ClientMessage and list(own.data[1])[:2] == question[:2] for own in drained(self._display)
        ):
            if not select.select([self._display], [], [], max(0, deadline - time.monotonic()))[0]:
                return False
        return True
