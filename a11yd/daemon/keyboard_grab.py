"""An app that takes the whole keyboard, as the viewer of a remote screen does.

Its keys can be held back only on the physical keyboards. That would also keep them from a lock screen, so it is done
only after the user has pressed the toggle in the app, and only for as long as the grab lasts.
"""

import asyncio
from collections.abc import Callable

from ..desktop.protocol import Desktop
from ..schema.windows import Window

PERIOD = 0.3  # seconds


class KeyboardGrab:
    def __init__(self, desktop: Desktop, window: Callable[[], Window]) -> None:
        self.is_overruled = False
        self._desktop, self._window = desktop, window
        self._suspicion = asyncio.Event()

    def overrule(self) -> bool:
        """Returns whether the keys can be had."""
        if self._desktop.keyboard_is_grabbed():
            self.is_overruled = self._is_the_apps()
            self.suspect()
            return self.is_overruled
        return True

    def suspect(self) -> None:
        self._suspicion.set()

    async def watch(self, on_lost: Callable[[], None], on_ended: Callable[[], None]) -> None:
        while await self._suspicion.wait():
            was_grabbed = self._is_the_apps()
            await asyncio.sleep(PERIOD)
            if self.is_overruled and self._is_the_apps():
                continue
            self._suspicion.clear()
            if self.is_overruled:
                self.is_overruled = False
                on_ended()
            elif was_grabbed and self._is_the_apps() and not self._window().popups:
                on_lost()

    def _is_the_apps(self) -> bool:
        surface = self._window().surface
        is_uncovered = self._desktop.is_on_top(surface, surface.box.centre) or bool(self._window().popups)
        return is_uncovered and self._desktop.keyboard_is_grabbed()
