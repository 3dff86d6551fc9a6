"""Keeps the look at one window up to date: at once after the user acts, and otherwise on a small budget."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable

from ..desktop.protocol import Desktop
from ..schema.errors import A11ydError
from ..schema.windows import Window, is_native
from ..tree.tracking.node_ids import without_popups
from ..vision.tracking.surface_tracker import Trigger
from .snapshot import Look
from .snapshotter import Lens, Looker, Track

BRIEF = 0.006  # seconds without drawing, after which the answer to a key is taken to be drawn
QUIET = 0.05  # the same, for anything else
LONGEST_DRAWING = 0.3
REST = 0.15
FIRST_LOOKS = 4  # a new window is often blank at first
ANSWER_TIME = 0.7  # seconds after a key, in which a change is taken to come of it
LONGEST_BLINK = 0.35  # for which a caret stays off though the user types
SHARE = 0.07  # of a core, for changes that the user did not cause
IDLE_SHARE, LONGEST_PAUSE = 0.003, 2.0  # the same while nothing changes, and the seconds that this may cost
SAVINGS = 1.5  # seconds of processor time that can be saved up


def _has_lost_much(old: Look, new: Look) -> bool:
    if new.bare_tree is old.bare_tree:
        return False
    before, after = (len(without_popups(look.tree).leaves()) for look in (old, new))
    return after < 0.8 * before


class Sight:
    def __init__(
        self, looker: Looker, desktop: Desktop, window: Window, lens: Lens, on_look: Callable[[Look], None]
    ) -> None:
        self.window = window
        self._looker, self._desktop, self._on_look = looker, desktop, on_look
        self._track = Track(lens)
        self._stale, self._prompted = asyncio.Event(), asyncio.Event()
        self._pause = 0.0  # before the next look that the user does not cause
        self._turn = asyncio.Lock()
        self._prompted_at = self._drawn_at = self._captured_at = self._looked_at = self._in_credit_at = 0.0

    @property
    def look(self) -> Look | None:
        return self._track.look

    @property
    def is_prompted(self) -> bool:
        """A look that began before the app could answer may outlast the usual time."""
        was_busy = self._captured_at < self._prompted_at + 2 * QUIET and self._prompted_at < self._looked_at
        return time.monotonic() - (self._looked_at if was_busy else self._prompted_at) < ANSWER_TIME

    def disturb(self) -> None:
        # Wayland tells of no key that the app gets, so any drawing after a rest is taken for an answer to one.
        if is_native(self.window.id) and time.monotonic() - self._drawn_at > REST:
            self.prompt()
        self._drawn_at = time.monotonic()
        self._stale.set()

    def prompt(self) -> None:
        """The user has done something that the app may answer."""
        self._prompted_at = time.monotonic()
        self._prompted.set()
        self._pause = 0

    @property
    def lens(self) -> Lens:
        return self._track.lens

    def rebuild(self, lens: Lens) -> None:
        """Captions, labels or the like have changed."""
        self._track.rebuild(lens)
        self.disturb()

    def close(self) -> None:
        """Lets go of the pictures now, and not when the garbage is next collected."""
        self._track = Track(self.lens)
        self._looker.tidy_soon()

    async def first(self) -> Look:
        self.disturb()
        for tries_left in reversed(range(FIRST_LOOKS)):
            await self._drawn(2 * QUIET, 2 * LONGEST_DRAWING)
            self._track = Track(self.lens)
            try:
                look = await self._take(Trigger.THOROUGH)
            except A11ydError:
                if not tries_left:
                    raise
                continue
            if look.tree.children:
                break
            await asyncio.sleep(LONGEST_DRAWING * bool(tries_left))
        self._track.accept(look)
        return look

    async def follow(self) -> None:
        while True:
            await _wait(self._stale, self._track.patience)
            self._prompted.clear()
            if not self.is_prompted:
                await _wait(self._prompted, max(self._in_credit_at - time.monotonic(), self._pause))
            if not self.is_prompted:
                await self._drawn(QUIET, LONGEST_DRAWING, self._prompted)
            if is_prompted := self.is_prompted:
                await self._drawn(BRIEF, QUIET)
            began = time.process_time()
            with contextlib.suppress(A11ydError):  # moved or closed: the desktop reports that, and we come again
                await self._update(Trigger.PROMPTED if is_prompted else Trigger.IDLE)
            if not is_prompted:
                self._charge(time.process_time() - began)

    def _charge(self, cost: float) -> None:
        self._in_credit_at = max(self._in_credit_at, time.monotonic() - SAVINGS / SHARE) + cost / SHARE
        pause_in_motion = 4 * QUIET if self._track.patience is not None else 0
        self._pause = min(LONGEST_PAUSE, cost / IDLE_SHARE) if self._track.redraws_in_vain else pause_in_motion

    @contextlib.asynccontextmanager
    async def averted(self) -> AsyncIterator[None]:
        """No look is taken meanwhile."""
        async with self._turn:
            yield

    async def refresh(self, once_drawn: bool = True) -> Look:
        if once_drawn:
            self._drawn_at = time.monotonic()
            await self._drawn(QUIET, LONGEST_DRAWING)
        return await self._update(Trigger.THOROUGH)

    async def _update(self, trigger: Trigger) -> Look:
        async with self._turn:
            look = await self._take(trigger)
            if self.look and _has_lost_much(self.look, look):
                # Probably caught while being redrawn, and publishing that would lose the user's place.
                self._drawn_at = time.monotonic()
                await self._drawn(3 * QUIET, LONGEST_DRAWING)
                look = await self._take(trigger)
            if look.awaits_caret and trigger == Trigger.PROMPTED:
                await _wait(self._stale, LONGEST_BLINK)
                await self._drawn(BRIEF, QUIET)
                look = await self._take(trigger)
            last = self.look
            self._track.accept(look)
            if not last or _gist(last) != _gist(look):
                self._on_look(look)
            return look

    async def _take(self, trigger: Trigger) -> Look:
        damage = self._desktop.take_damage(doze=trigger == Trigger.IDLE and self._pause > 0)
        self._stale.clear()
        self._captured_at = time.monotonic()
        look = await self._looker.look(self.window, self._track, damage, trigger)
        self._looked_at = time.monotonic()
        return look

    async def _drawn(self, quiet: float, longest: float, unless: asyncio.Event | None = None) -> None:
        deadline = time.monotonic() + longest
        while (left := min(self._drawn_at + quiet, deadline) - time.monotonic()) > 0:
            if await _wait(unless or asyncio.Event(), left):
                return


def _gist(look: Look) -> object:
    return id(look.tree), look.focus, look.window, list(look.uncaptioned)


async def _wait(event: asyncio.Event, seconds: float | None) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
