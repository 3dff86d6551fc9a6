"""The keyboard protocol on Wayland: X grabs in an X window, and the compositor's hotkeys elsewhere."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...schema.errors import A11ydError
from ...schema.keys import LEASE, RENEWAL, Key, KeyPlan
from ..protocol import Desktop, Keyboard, KeyListener
from ..x11.keymap import key_of
from .keycodes import CODES, TYPING
from .protocols import Hotkeys, is_native

CATCHING_UP = 0.2  # seconds in which the keys arrive that came while the daemon stood still
DELIVERY = 0.05  # seconds for typed keys to pass the compositor, before they are held back again
EVDEV_OFFSET = 8


class WaylandKeyboard:
    """Gives each plan to the route of its window."""

    def __init__(self, x11: Keyboard | None, hotkeys: Hotkeys, desktop: Desktop) -> None:
        self._x11, self._hotkeys, self._desktop = x11, hotkeys, desktop
        self._plan = KeyPlan()
        self._renewed_at = self._late_until = 0.0
        self._is_replaying = False
        self._refused: set[str] = set()
        self._on_taken: Callable[[str], None] | None = None

    def plan(self, plan: KeyPlan) -> None:
        is_x11 = plan.window is not None and not is_native(plan.window)
        if self._x11:
            self._x11.plan(plan if is_x11 else KeyPlan())
        last, self._plan = self._plan, KeyPlan() if is_x11 else plan
        if (last.chords, last.typing) != (self._plan.chords, self._plan.typing):
            self._hold()

    async def replay(self, keys: Sequence[Key]) -> None:
        if self._x11 and not self._plan.buffering:
            await self._x11.replay(keys)
            return
        self._is_replaying = True
        try:
            self._hold()
            for key in keys:
                self._desktop.press_key("+".join([*(f"{modifier}_L" for modifier in sorted(key.modifiers)), key.name]))
            await asyncio.sleep(DELIVERY)
        finally:
            self._is_replaying = False
            self._hold()

    async def run(self, listener: KeyListener) -> None:
        pressed, loop = asyncio.Queue[str](), asyncio.get_running_loop()
        self._hotkeys.listen(lambda chord: loop.call_soon_threadsafe(pressed.put_nowait, chord))
        self._on_taken = listener.notice_taken
        async with asyncio.TaskGroup() as tasks:
            if self._x11:
                tasks.create_task(self._x11.run(listener))
            tasks.create_task(self._renew())
            while chord := await pressed.get():
                if self._is_catching_up():
                    continue
                key = key_of(chord, CODES.get(chord.split("+")[-1], 0) + EVDEV_OFFSET)
                is_swallowed = await listener.judge(key)
                await listener.judge(replace(key, pressed=False))
                if not is_swallowed and not self._plan.typing and key.is_typing:
                    with contextlib.suppress(A11ydError):  # typed just as the keys were given back
                        self._desktop.press_key(chord.replace("Shift+", "Shift_L+"))

    async def _renew(self) -> None:
        """Also mends what a reload or the lock screen has dropped."""
        while True:
            self._hold()
            for _ in range(10):
                self._renewed_at = time.monotonic()
                await asyncio.sleep(RENEWAL)
                self._is_catching_up()
                if self._is_leased:
                    break

    def _is_catching_up(self) -> bool:
        if (now := time.monotonic()) - self._renewed_at > LEASE + RENEWAL:
            self._late_until = now + CATCHING_UP
        return now < self._late_until

    @property
    def _is_leased(self) -> bool:
        return self._plan.typing or "Tab" in self._plan.chords

    def _hold(self) -> None:
        if self._on_taken is None:
            return
        plan = KeyPlan() if self._is_replaying else self._plan
        strays = [*TYPING, *(f"Shift+{name}" for name in TYPING)] if plan.typing else []
        for chord in (
            plan.chords.intersection(self._hotkeys.hold({*plan.chords, *strays}, self._is_leased)) - self._refused
        ):
            self._refused.add(chord)
            self._on_taken(chord)
