"""Audits a live window once, or an app for as long as a tester walks through it."""

import asyncio
import contextlib
import signal
from collections.abc import Callable

from ..desktop.protocol import Desktop
from ..live.sources import OnDemand
from ..schema.elements import Pixels, is_blank
from ..schema.errors import A11ydError
from ..schema.windows import Window
from ..vision.pixel_diff import looks_the_same
from .inspector import Inspector, WindowGoneError, connected
from .runner import Report

PERIOD = 0.4  # seconds between checks of whether the app has changed
LONGEST_MOTION = 12  # of those checks, after which a window that never stands still is audited anyway


async def audit_window(report: Report, desktop: Desktop, source: OnDemand, window: Window, tab_walk: bool) -> None:
    async with connected() as bus:
        inspector = Inspector(desktop, source, bus)
        screen = await inspector.screen(window)
        try:
            walk = await inspector.tab_walk(window, screen) if tab_walk else None
        except A11ydError as error:
            report.errors.append(str(error))
            walk = None
        report.judge(screen, walk)


async def watch(
    report: Report, desktop: Desktop, source: OnDemand, first: Window, on_screen: Callable[[], None]
) -> None:
    """Until the app has no window left, or this process is signalled."""
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    judged: Pixels | None = None
    last: Pixels | None = None
    restless = absent = 0
    async with connected() as bus:
        inspector = Inspector(desktop, source, bus)
        while not stopped.is_set() and absent < LONGEST_MOTION / 3:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), PERIOD)
            absent = 0 if any(window.pid == first.pid for window in desktop.windows()) else absent + 1
            window = desktop.focused_window()
            if window is None or window.pid != first.pid or (now := _captured(desktop, window)) is None:
                continue
            is_still, last = _is_same(last, now), now
            restless = 0 if is_still else restless + 1
            if (is_still or restless > LONGEST_MOTION) and not _is_same(judged, now) and not is_blank(now):
                judged, restless = now, 0
                try:
                    report.judge(await inspector.screen(window))
                except A11ydError as error:
                    has_moved_on = isinstance(error, WindowGoneError) or desktop.focused_window() != window
                    report.errors += [str(error)] * (not has_moved_on and str(error) not in report.errors)
                    judged = None if has_moved_on else judged
                on_screen()


def _captured(desktop: Desktop, window: Window) -> Pixels | None:
    with contextlib.suppress(A11ydError):
        return desktop.capture(window.surfaces[-1])
    return None


def _is_same(first: Pixels | None, second: Pixels) -> bool:
    return first is not None and first.shape == second.shape and looks_the_same(first, second)
