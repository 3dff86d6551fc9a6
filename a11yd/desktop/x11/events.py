"""Listens for changes of windows, and gathers where the followed ones are drawn on."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from Xlib import X, error
from Xlib.ext import damage

from ...schema.errors import A11ydError
from ...schema.geometry import Box
from ...schema.windows import Surface
from .connection import connect, drained

WATCHED_PROPERTIES = ("_NET_ACTIVE_WINDOW", "_NET_WM_NAME", "WM_NAME")
MOST_AREAS = 32


class Events:
    """Runs on the loop, and connects again if its connection is lost."""

    def __init__(self, on_windows: Callable[[], None], on_pixels: Callable[[], None]) -> None:
        self._on_windows, self._on_pixels = on_windows, on_pixels
        self._loop = asyncio.get_running_loop()
        self._followed: tuple[Surface, ...] = ()
        self._open()

    def _open(self) -> None:
        # A connection of its own: waiting for a reply on another would swallow its wake-ups.
        self._display = display = connect()
        display.damage_query_version()
        self._atoms = {display.get_atom(name) for name in WATCHED_PROPERTIES}
        changes = X.PropertyChangeMask | X.SubstructureNotifyMask | X.StructureNotifyMask  # the last, of the resolution
        display.screen().root.change_attributes(event_mask=changes)
        self._damages: dict[int, int] = {}
        self._hidden: dict[int, tuple[int, int]] = {}  # how much of each window lies left of and above the screen
        self._drawn: dict[int, list[Box]] = {}
        self._uncleared: set[int] = set()
        self._is_dozing = False
        self._descriptor = display.fileno()
        self._loop.add_reader(self._descriptor, self._drain)
        self._drain()

    def _reopen(self) -> None:
        """Anything may have happened meanwhile. If the display has gone, the next query of its windows says so."""
        self._loop.remove_reader(self._descriptor)
        self._on_windows()
        with contextlib.suppress(A11ydError):
            self._open()
            self.follow(self._followed)
            self._drawn = {surface.id: [surface.bounds] for surface in self._followed}
            self._on_pixels()

    def follow(self, surfaces: tuple[Surface, ...]) -> None:
        self._followed = surfaces
        self._drain()
        for gone in self._damages.keys() - {surface.id for surface in surfaces}:
            self._display.damage_destroy(self._damages.pop(gone))
            self._drawn.pop(gone, None)
        self._hidden, self._is_dozing = {}, False
        for surface in surfaces:
            window = self._display.create_resource_object("window", surface.id)
            if surface.id not in self._damages:
                if window != self._display.screen().root:
                    window.change_attributes(event_mask=X.PropertyChangeMask | X.StructureNotifyMask)
                self._damages[surface.id] = window.damage_create(damage.DamageReportBoundingBox)
            with contextlib.suppress(error.XError):
                corner = window.translate_coords(self._display.screen().root, *surface.box[:2])
                self._hidden[surface.id] = corner.x, corner.y
        self._drain()

    def take_damage(self, doze: bool) -> dict[int, list[Box]]:
        self._drain()
        drawn, self._drawn, self._is_dozing = self._drawn, {}, doze
        self._clear()
        # Until the server has cleared an area it reports no more drawing there, so that must come before the capture.
        self._display.sync()
        self._loop.call_soon(self._drain)
        return drawn

    def _clear(self) -> None:
        while self._uncleared:
            self._display.damage_subtract(self._uncleared.pop())

    def _drain(self) -> None:
        display, reported = self._display, set()
        try:
            for event in drained(display):
                if event.type == display.extension_event.DamageNotify:
                    reported.add(event.damage)
                    self._note(event)
                elif event.type != X.PropertyNotify or event.atom in self._atoms:
                    self._on_windows()
            self._uncleared |= reported
            if not self._is_dozing:
                self._clear()
            display.flush()
            if display.pending_events():  # flushing reads too
                self._loop.call_soon(self._drain)
        except error.ConnectionClosedError:
            self._reopen()
        if reported:
            self._on_pixels()

    def _note(self, event: Any) -> None:
        if hidden := self._hidden.get(event.drawable.id):
            area = Box(event.area.x - hidden[0], event.area.y - hidden[1], event.area.width, event.area.height)
            areas = self._drawn.setdefault(event.drawable.id, [])
            if area not in areas:
                areas[:] = [*areas, area] if len(areas) < MOST_AREAS else [Box.around([*areas, area])]
