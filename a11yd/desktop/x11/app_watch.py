"""Asks an app whether it still takes events, and notes when it draws.

The surest sign is the answer to a window manager's ping. It goes only to apps that list it, and to Tk, which answers
without listing it: some programs quit on any message of that kind. Others are asked to redraw a small area.
"""

import contextlib
import itertools
import re
import select
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.ext import damage
from Xlib.protocol import event

from ...schema.geometry import Box, Point
from . import windows
from .connection import Connection, drained

GONE = (error.XError, error.ConnectionClosedError)  # the window, or our connection
EXPOSED = Box(-40, -15, 80, 30)  # around a point
REDRAWING = 0.3  # seconds

_serials = itertools.count(1)


class X11AppWatch:
    """It has a connection of its own, on which drawing and answers arrive in the order in which the app sent them."""

    def __init__(self, window_id: int, surface_id: int) -> None:
        self._window_id, self._surface_id = window_id, surface_id
        self._connection = Connection(self._notice)
        self._watching: Display | None = None
        self._damage = 0
        self._drawn: list[Box] = []  # on the screen
        self._awaited = 0  # the serial of a ping that has no answer yet
        self._drawn_before_answer: list[Box] = []

    def close(self) -> None:
        self._connection.close()

    @cached_property
    def polls_the_button(self) -> bool:
        """GTK, Qt and Motif name a client leader. Games, which draw their own controls, do not."""
        with contextlib.suppress(*GONE):
            has_leader = bool(windows.property_of(self._display, self._window, "WM_CLIENT_LEADER"))
            return not (has_leader or self._is_tk or self._is_java)
        return True

    def answers(self, seconds: float, point: Point | None = None) -> bool | None:
        with contextlib.suppress(*GONE):
            if self._takes_pings:
                return self.has_caught_up(seconds)
            # Java redraws from a copy, even while its events wait.
            if point and not self._is_java and self._redraws_around(point):
                return True
        return None

    def has_caught_up(self, seconds: float) -> bool:
        with contextlib.suppress(*GONE):
            self._ping()
            return self._wait_for_answer(seconds) or not self._window.get_attributes()
        return True

    def forget_drawing(self) -> None:
        with contextlib.suppress(*GONE):
            display = self._display
            display.damage_subtract(self._damage)
            display.sync()
            drained(display)
        self._drawn = []

    def has_drawn(self) -> bool:
        self._connection.get()
        return bool(self._drawn)

    def note_click(self) -> None:
        with contextlib.suppress(*GONE):
            self._ping()

    def drew_before_click(self, area: Box, seconds: float) -> bool | None:
        with contextlib.suppress(*GONE):
            if self._takes_pings and self._wait_for_answer(seconds):
                return any(map(area.touches, self._drawn_before_answer))
        return None

    @property
    def _display(self) -> Display:
        if (display := self._connection.get()) is not self._watching:
            self._watching = display
            display.damage_query_version()
            surface = display.create_resource_object("window", self._surface_id)
            self._damage = surface.damage_create(damage.DamageReportBoundingBox)
        return display

    @property
    def _window(self) -> Any:
        return self._display.create_resource_object("window", self._window_id)

    @cached_property
    def _takes_pings(self) -> bool:
        return self._display.get_atom("_NET_WM_PING") in self._window.get_wm_protocols() or self._is_tk

    @cached_property
    def _is_tk(self) -> bool:
        """Each Tk program enters a window in a list on the root, where a dead one's entry may linger."""
        display = self._display
        entries = bytes(windows.property_of(display, display.screen().root, "InterpRegistry"))
        ids = [int(match, 16) for match in re.findall(rb"(?:^|\0)([0-9a-f]{1,8}) ", entries)]
        for own in (own for own in ids if windows.same_client(display, own, self._window_id)):
            with contextlib.suppress(error.XError):
                if windows.property_of(display, display.create_resource_object("window", own), "TK_APPLICATION"):
                    return True
        return False

    @cached_property
    def _is_java(self) -> bool:
        return any(child.get_wm_name() == "FocusProxy" for child in self._window.query_tree().children)

    def _ping(self) -> None:
        if self._takes_pings:
            display, self._awaited = self._display, next(_serials)
            question = [display.get_atom("_NET_WM_PING"), self._awaited, self._window_id, 0, 0]
            display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)  # the answer goes there
            message = event.ClientMessage(
                window=self._window_id, client_type=display.get_atom("WM_PROTOCOLS"), data=(32, question)
            )
            self._window.send_event(message)
            display.sync()

    def _wait_for_answer(self, seconds: float) -> bool:
        try:
            return self._wait(lambda: not self._awaited, seconds)
        finally:
            self._display.screen().root.change_attributes(event_mask=0)  # or those events would pile up
            self._display.flush()

    def _redraws_around(self, point: Point) -> bool:
        self.forget_drawing()
        display = self._display
        for window in windows.under(display, point):
            if windows.same_client(display, window.id, self._window_id):
                inside, size = window.translate_coords(display.screen().root, *point), window.get_geometry()
                area = EXPOSED.moved(inside.x, inside.y).overlap(Box(0, 0, size.width, size.height))
                window.send_event(event.Expose(window=window, count=0, **area._asdict()))
        return self._wait(lambda: bool(self._drawn), REDRAWING)

    def _wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        self._display.flush()
        while (display := self._display) and not condition():
            if not select.select([display], [], [], max(0, deadline - time.monotonic()))[0]:
                return False
        return True

    def _notice(self, display: Display, own: Any) -> None:
        if own.type == display.extension_event.DamageNotify:
            area, whole = own.area, own.drawable_geometry
            self._drawn.append(Box(area.x + whole.x, area.y + whole.y, area.width, area.height))
        elif own.type == X.ClientMessage and list(own.data[1])[:2] == [display.get_atom("_NET_WM_PING"), self._awaited]:
            self._awaited, self._drawn_before_answer = 0, self._drawn.copy()
