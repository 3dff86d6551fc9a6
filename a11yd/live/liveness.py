"""Keeps clicks from an app that hangs, which would take them much later, on whatever it shows by then."""

import asyncio
import contextlib

from ..desktop.processes import is_stopped
from ..desktop.protocol import AppWatch, Desktop
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.windows import Surface, Window

LONGEST_ANSWER = 2.0  # seconds


async def require_answer(desktop: Desktop, window: Window) -> None:
    """Raises A11ydError if the app is known to hang."""

    def ask() -> None:
        with contextlib.closing(desktop.watch_app(window, window.surface)) as watch:
            _answers(watch, window, None)

    await asyncio.to_thread(ask)


class Liveness:
    """What is known of the app behind one surface, from click to click."""

    def __init__(self, desktop: Desktop, window: Window, surface: Surface) -> None:
        self.watch = desktop.watch_app(window, surface)
        self._of = window.pid, surface.id
        self._clicked: tuple[Surface, ...] | None = None  # as they were at the last click

    def is_of(self, window: Window, surface: Surface) -> bool:
        return self._of == (window.pid, surface.id)

    async def may_owe_a_click(self, window: Window, point: Point) -> bool:
        """Whether it gives no sign of life, and has shown nothing since the last click. Raises if it hangs."""
        is_silent = self._clicked == window.surfaces and not self.watch.has_drawn()
        answers = await asyncio.to_thread(_answers, self.watch, window, window.point_on_screen(point))
        return is_silent and not answers

    def note_click(self, window: Window) -> None:
        self._clicked = window.surfaces
        self.watch.note_click()


def _answers(watch: AppWatch, window: Window, point: Point | None) -> bool:
    if is_stopped(window.pid) or (answer := watch.answers(LONGEST_ANSWER, point)) is False:
        raise A11ydError(tr("{title} is not responding.", title=window.title or window.app))
    return bool(answer)
