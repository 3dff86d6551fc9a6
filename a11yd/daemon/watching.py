"""Follows the focus, and visits each window that a screen reader cannot read."""

import asyncio
import itertools
import sys
import traceback
from collections.abc import Awaitable, Callable

from ..atspi.probe import Exposure
from ..schema.windows import Window
from .keys import KeyRouter
from .surroundings import Surroundings
from .visit import Visit

RECHECKS = (0.6, 1, 2, 4)  # seconds; apps can join the bus late
LAST_RECHECK = 15
BURST = 0.01


class Watcher:
    def __init__(self, around: Surroundings, router: KeyRouter, probe: Callable[[Window], Awaitable[Exposure]]) -> None:
        self.visit: Visit | None = None
        self._around, self._router, self._probe = around, router, probe
        self._window: Window | None = None
        self._tasks: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        changed = asyncio.Event()
        changed.set()
        self._around.desktop.watch(changed.set, self.disturb)
        async with asyncio.TaskGroup() as self._group:
            try:
                while True:
                    await changed.wait()
                    await asyncio.sleep(BURST)
                    changed.clear()
                    self._refocus(self._around.desktop.focused_window())
            finally:
                self._around.publish(None)

    def disturb(self) -> None:
        if self.visit:
            self.visit.sight.disturb()

    def take_captions(self) -> None:
        if self.visit:
            self.visit.sight.take_captions()

    def _refocus(self, window: Window | None) -> None:
        last, self._window = self._window, window
        if window == last:
            return
        if last and last.popups:
            self._around.clicker.put_pointer_back()
        if window is None or last is None or window.id != last.id:
            self._leave()
            if window:
                self._tasks.append(self._group.create_task(self._decide()))
        elif self.visit:
            self.visit.sight.window = window
            self._router.replan()
            self._around.desktop.follow(window)
            self.visit.sight.disturb()

    async def _decide(self) -> None:
        for check, delay in enumerate(itertools.chain(RECHECKS, itertools.repeat(LAST_RECHECK))):
            assert self._window
            exposure = await self._probe(self._window)
            if exposure == Exposure.ACCESSIBLE:
                self._leave()
                return
            # An app that is on the bus gets a moment to fill its tree.
            if not self.visit and (exposure == Exposure.ABSENT or (exposure == Exposure.EMPTY and check)):
                self.visit = Visit(self._around, self._window)
                self._router.aim(self.visit)
                self._around.desktop.follow(self._window)
                self._tasks.append(self._group.create_task(self._stay(self.visit)))
            await asyncio.sleep(delay)

    async def _stay(self, visit: Visit) -> None:
        """A fault in one window costs the user that window, and not the daemon or the keyboard."""
        try:
            await visit.run()
        except Exception as error:
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            # Not its message, which could hold text from the screen.
            print(*traceback.format_tb(cause.__traceback__), type(cause).__name__, sep="", file=sys.stderr, flush=True)
            self._leave()
            self._around.say("a11yd stopped reading this window because of an error. Leave it and return to retry.")

    def _leave(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()
        if self.visit:
            self.visit = None
            self._router.aim(None)
            self._around.desktop.follow(None)
            self._around.publish(None)
