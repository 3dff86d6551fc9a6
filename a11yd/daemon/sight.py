"""Keeps the look at one window up to date."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from ..schema.errors import A11ydError
from ..schema.windows import Window
from ..tree.identity import without_popups
from .looking import Look, Looker

QUIET = 0.05  # seconds without drawing, after which a window is taken to be drawn
LONGEST_DRAWING = 0.3
FIRST_LOOKS = 4  # a new window is often blank at first


def _has_lost_much(old: Look, new: Look) -> bool:
    before, after = (len(without_popups(look.tree).leaves()) for look in (old, new))
    return after < 0.8 * before


class Sight:
    def __init__(self, looker: Looker, window: Window, on_look: Callable[[Look], None]) -> None:
        self.window = window
        self.look: Look | None = None
        self._looker, self._on_look = looker, on_look
        self._stale = asyncio.Event()
        self._turn = asyncio.Lock()

    def disturb(self) -> None:
        self._stale.set()

    async def first(self) -> Look:
        for tries_left in reversed(range(FIRST_LOOKS)):
            await self._drawn(2 * QUIET, 2 * LONGEST_DRAWING)
            try:
                look = await self._looker.look(self.window)
            except A11ydError:
                if not tries_left:
                    raise
                continue
            if look.tree.children:
                break
            await asyncio.sleep(LONGEST_DRAWING * bool(tries_left))
        self.look = look
        return look

    async def follow(self) -> None:
        while True:
            await self._stale.wait()
            began = time.monotonic()
            with contextlib.suppress(A11ydError):  # moved or closed: the desktop reports that, and we come again
                await self.refresh()
            await asyncio.sleep(min(1, time.monotonic() - began) / 2)  # an animation must not take the whole processor

    async def refresh(self, once_drawn: bool = True) -> Look:
        if once_drawn:
            await self._drawn(QUIET, LONGEST_DRAWING)
        async with self._turn:
            look = await self._looker.look(self.window, self.look)
            if self.look and _has_lost_much(self.look, look):
                # Probably caught while being redrawn, and publishing that would lose the user's place.
                await self._drawn(3 * QUIET, LONGEST_DRAWING)
                look = await self._looker.look(self.window, self.look)
            if look is not self.look:
                self.look = look
                self._on_look(look)
            return look

    async def _drawn(self, quiet: float, longest: float) -> None:
        deadline = time.monotonic() + longest
        while True:
            self._stale.clear()
            await asyncio.sleep(quiet)
            if not self._stale.is_set() or time.monotonic() > deadline:
                return
