"""The daemon's watch on itself, and what it leaves for the next one in case it does not end in good order."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from platformdirs import user_runtime_path

from ..live.snapshotter import Snapshotter
from ..system import watchdog

PULSE = 1.0  # seconds
LAPSE = 1.0  # by which a pulse is late, after which the keys will have gone back to the app
STUCK = 60  # for one snapshot


class StuckError(Exception):
    """A thread cannot be ended, so only a new process helps."""


async def watch(snapshotter: Snapshotter, on_lapse: Callable[[], None]) -> None:
    waited = 0.0
    while waited < STUCK:
        watchdog.notify()
        due = time.monotonic() + PULSE
        await asyncio.sleep(PULSE)
        if time.monotonic() - due > LAPSE:
            on_lapse()
        waited = min(waited + PULSE, snapshotter.busy_for)  # not the time for which the whole process stood still
    raise StuckError


class Flag:
    """An empty file, which needs no room. One that cannot be made is no reason to stop."""

    def __init__(self, session_id: str, name: str) -> None:
        self._file = user_runtime_path("a11yd") / f"{session_id}.{name}"

    def __bool__(self) -> bool:
        with contextlib.suppress(OSError):
            return self._file.exists()
        return False

    def set(self, is_set: bool) -> None:
        with contextlib.suppress(OSError):
            if is_set:
                self._file.parent.mkdir(mode=0o700, exist_ok=True)
                self._file.touch(0o600)
            else:
                self._file.unlink()
