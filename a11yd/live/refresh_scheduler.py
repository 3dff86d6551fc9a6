"""Keeps the snapshot of one window up to date: at once after the user acts, and otherwise on a small budget."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable

from ..desktop.protocol import Desktop
from ..schema.errors import A11ydError
from ..schema.keys import ANSWER_TIME
from ..schema.windows import Window
from ..tree.popups import without_popups
from ..vision.tracking.surface_tracker import Trigger
from .scope import Scope
from .snapshot import Snapshot
from .snapshotter import History, Snapshotter, TreeOptions

BRIEF = 0.006  # seconds without drawing, after which the answer to a key is taken to be drawn
QUIET = 0.05  # the same, for anything else
LONGEST_DRAWING = 0.3
REST = 0.15
FIRST_TRIES = 4  # a new window is often blank at first
LONGEST_BLINK = 0.35  # for which a caret stays off though the user types
SHARE = 0.07  # of a core, for changes that the user did not cause
IDLE_SHARE, LONGEST_PAUSE = 0.003, 2.0  # the same while nothing changes, and the seconds that this may cost
SAVINGS = 1.5  # seconds of processor time that can be saved up


def _has_lost_much(old: Snapshot, new: Snapshot) -> bool:
    if new.bare_tree is old.bare_tree:
        return False
    before, after = (len(without_popups(snapshot.tree).leaves()) for snapshot in (old, new))
    return after < 0.8 * before


class RefreshScheduler:
    """The daemon's SnapshotSource."""

    def __init__(
        self,
        snapshotter: Snapshotter,
        desktop: Desktop,
        window: Window | None,
        scope: Scope,
        on_snapshot: Callable[[Snapshot], None],
    ) -> None:
        """`on_snapshot` gets each one that differs from the last in more than its pixels."""
        self._snapshotter, self._desktop, self._on_snapshot = snapshotter, desktop, on_snapshot
        self._history = History()
        self._stale, self._prompted = asyncio.Event(), asyncio.Event()
        self._pause = 0.0  # before the next snapshot that the user does not cause
        self._turn = asyncio.Lock()
        self._prompted_at = self._drawn_at = self._captured_at = self._recognised_at = self._in_credit_at = 0.0
        self.aim(window, scope)

    def aim(self, window: Window | None, scope: Scope) -> None:
        """The window has moved, or has other pop-ups. Only the whole screen can be read with no window."""
        self._scope = scope
        scoped = self._scoped(window)
        assert scoped
        self.window: Window = scoped
        self._desktop.follow(scoped)
        self.disturb()

    def focused_window(self) -> Window | None:
        return self._scoped(self._desktop.focused_window())

    def _scoped(self, window: Window | None) -> Window | None:
        if self._scope.is_screen:
            return self._desktop.screen_as_window(window)
        return self._scope.cut(window) if window else None

    @property
    def snapshot(self) -> Snapshot | None:
        return self._history.snapshot

    @property
    def is_prompted(self) -> bool:
        """A snapshot that began before the app could answer may outlast the usual time."""
        was_busy = self._captured_at < self._prompted_at + 2 * QUIET and self._prompted_at < self._recognised_at
        return time.monotonic() - (self._recognised_at if was_busy else self._prompted_at) < ANSWER_TIME

    def disturb(self) -> None:
        # Where no key that the app gets is reported, any drawing after a rest is taken for an answer to one.
        if not self.window.reports_keys and time.monotonic() - self._drawn_at > REST:
            self.prompt()
        self._drawn_at = time.monotonic()
        self._stale.set()

    def prompt(self) -> None:
        """The user has done something that the app may answer."""
        self._prompted_at = time.monotonic()
        self._prompted.set()
        self._pause = 0

    @property
    def options(self) -> TreeOptions:
        return self._history.options

    def rebuild(self, options: TreeOptions) -> None:
        """Captions, labels or the like have changed."""
        self._history.rebuild(options)
        self.disturb()

    def close(self) -> None:
        """Lets go of the pictures now, and not when the garbage is next collected."""
        self._history = History(self.options)
        self._desktop.follow(None)
        self._snapshotter.tidy_soon()

    async def first(self) -> None:
        for tries_left in reversed(range(FIRST_TRIES)):
            await self._drawn(2 * QUIET, 2 * LONGEST_DRAWING)
            self._history = History(self.options)
            try:
                snapshot = await self._take(Trigger.THOROUGH)
            except A11ydError:
                if not tries_left:
                    raise
                continue
            if snapshot.tree.children:
                break
            await asyncio.sleep(LONGEST_DRAWING * bool(tries_left))
        self._history.accept(snapshot)
        self._on_snapshot(snapshot)

    async def follow(self) -> None:
        while True:
            await _wait(self._stale, self._history.patience)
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
        pause_in_motion = 4 * QUIET if self._history.patience is not None else 0
        self._pause = min(LONGEST_PAUSE, cost / IDLE_SHARE) if self._history.redraws_unchanged else pause_in_motion

    @contextlib.asynccontextmanager
    async def suspended(self) -> AsyncIterator[None]:
        """No snapshot is taken meanwhile."""
        async with self._turn:
            yield

    async def refresh(self, once_drawn: bool = True) -> Snapshot:
        if once_drawn:
            self._drawn_at = time.monotonic()
            await self._drawn(QUIET, LONGEST_DRAWING)
        return await self._update(Trigger.THOROUGH)

    async def _update(self, trigger: Trigger) -> Snapshot:
        async with self._turn:
            snapshot = await self._take(trigger)
            if self.snapshot and _has_lost_much(self.snapshot, snapshot):
                # Probably caught while being redrawn, and publishing that would lose the user's place.
                self._drawn_at = time.monotonic()
                await self._drawn(3 * QUIET, LONGEST_DRAWING)
                snapshot = await self._take(trigger)
            if snapshot.awaits_caret and trigger == Trigger.PROMPTED:
                await _wait(self._stale, LONGEST_BLINK)
                await self._drawn(BRIEF, QUIET)
                snapshot = await self._take(trigger)
            last = self.snapshot
            self._history.accept(snapshot)
            if not last or _gist(last) != _gist(snapshot):
                self._on_snapshot(snapshot)
            return snapshot

    async def _take(self, trigger: Trigger) -> Snapshot:
        damage = self._desktop.take_damage(doze=trigger == Trigger.IDLE and self._pause > 0)
        self._stale.clear()
        self._captured_at = time.monotonic()
        snapshot = await self._snapshotter.take(self.window, self._history, damage, trigger)
        self._recognised_at = time.monotonic()
        return snapshot

    async def _drawn(self, quiet: float, longest: float, unless: asyncio.Event | None = None) -> None:
        deadline = time.monotonic() + longest
        while (left := min(self._drawn_at + quiet, deadline) - time.monotonic()) > 0:
            if await _wait(unless or asyncio.Event(), left):
                return


def _gist(snapshot: Snapshot) -> object:
    return id(snapshot.tree), snapshot.focus, snapshot.is_focus_sure, snapshot.window, list(snapshot.uncaptioned)


async def _wait(event: asyncio.Event, seconds: float | None) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
