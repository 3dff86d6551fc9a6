"""Turns what the desktop and the keyboard report into events."""

import asyncio

from ...desktop.protocol import Desktop
from ...schema.errors import A11ydError
from ...schema.keys import Key, KeyboardHolder
from ..core.model import events
from .performer import Performer

BURST = 0.01  # seconds in which the reports of one change of windows come


class DesktopListener:
    """The daemon's KeyListener, and its watch on the focus."""

    def __init__(self, desktop: Desktop, performer: Performer) -> None:
        self._desktop, self._performer = desktop, performer
        self._has_changed = asyncio.Event()
        self._has_changed.set()
        desktop.watch(self._has_changed.set, performer.notice_drawing)

    async def run(self) -> None:
        while await self._has_changed.wait():
            await asyncio.sleep(BURST)
            self._catch_up()

    async def judge(self, key: Key) -> bool:
        if key.held_back:  # it must be judged in the window that it was pressed in
            self._catch_up()
        try:
            return bool(await self._performer.ask(events.KeyReported(key)))
        except A11ydError:  # a fault, which the user has been told of
            return False

    def notice_taken(self, chord: str) -> None:
        self._performer.post(events.ChordTaken(chord))

    def notice_holder(self, holder: KeyboardHolder) -> None:
        self._performer.post(events.HolderChanged(holder))

    def _catch_up(self) -> None:
        if self._has_changed.is_set():
            self._has_changed.clear()
            self._performer.post(events.WindowChanged(self._desktop.focused_window()))
