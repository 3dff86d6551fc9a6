"""Makes one gesture, and checks its control until the last instant."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.roles import Role
from .gestures import POPUP_DELAY, ClickResult, Gesture, Mishap, free_point
from .liveness import Liveness
from .pixel_checks import PixelChecks
from .pointer import ChangedError, Pointer
from .snapshot import Target
from .snapshotter import Snapshotter
from .sources import SnapshotSource
from .tooltips import tooltip_text

REREADS = 3  # of a held control whose pixels keep changing
HOLD = 0.06  # seconds, for an app that polls the button
BETWEEN = 0.03  # seconds between the two clicks of a double click
ARRIVING = 0.1  # seconds for an app to deal with the pointer's move
LONGEST_INSTANT = 0.5  # between check and press; a daemon that stood still for longer checks again
# These act when the button goes up on them. Moving away from anything else would be a drag.
CANCELLABLE = {Role.BUTTON, Role.CHECKBOX, Role.RADIO, Role.SWITCH, Role.LINK, Role.MENUITEM, Role.TEXT, Role.WORD}


class ModifierError(ChangedError):
    """One went down after the wait for them."""


class GestureRun:
    """One gesture, from its last checks to its release."""

    def __init__(
        self,
        desktop: Desktop,
        snapshotter: Snapshotter,
        pointer: Pointer,
        source: SnapshotSource,
        liveness: Liveness,
        target: Target,
        gesture: Gesture,
    ) -> None:
        self._desktop, self._snapshotter, self._pointer, self._source = desktop, snapshotter, pointer, source
        self._liveness, self._target, self._gesture = liveness, target, gesture
        self._window, self._surface = target.snapshot.window, target.snapshot.surface_of(target.node)
        self._pixels = PixelChecks(desktop, target)
        is_a_click = not (gesture.notches or gesture.drag_to)
        self._is_instant = is_a_click and not liveness.watch.polls_the_button

    async def make(self, tolerance: int, is_urgent: bool, is_withdrawn: Callable[[], bool]) -> ClickResult:
        # The pointer, or a tooltip, must not get into a snapshot.
        hides_pointer = self._window.shows_pointer and not is_urgent
        is_suspended = hides_pointer or self._gesture.reads_tooltip
        async with self._source.suspended() if is_suspended else contextlib.nullcontext():
            try:
                await self._approach(tolerance)
                if is_withdrawn():
                    raise A11ydError(tr("Browse mode was turned off first."))
                result = await self._act()
            finally:
                self._pointer.put_back_in(POPUP_DELAY)
            if self._gesture.reads_tooltip:
                self._pointer.put_back(even_from_a_popup=True)
                await asyncio.sleep(2 * POPUP_DELAY if result.tooltip else 0)
            elif hides_pointer:
                await asyncio.sleep(1.5 * POPUP_DELAY)
        return result

    async def _approach(self, tolerance: int) -> None:
        """Brings the pointer there. From its last wait to the press, nothing else runs on the loop."""
        window, point, watch = self._window, self._gesture.point, self._liveness.watch
        self._pointer.check_place(self._source, window, self._surface, point)
        if not self._pixels.row_is_the_same(tolerance):
            raise ChangedError
        checked_at = time.monotonic()
        try:
            self._pointer.move(window, point)
        except A11ydError:
            # A screen reader's key grab freezes the pointer for a moment, after which the check is out of date.
            if await self._pointer.arrives(window, point):
                raise ChangedError from None
            raise
        if self._gesture.notches:
            await asyncio.sleep(ARRIVING)
            self._pointer.check_place(self._source, window, self._surface, point)
        # Twice, since an app lights the control under the pointer only once it has no more events.
        elif self._is_instant and not await asyncio.to_thread(lambda: all(map(watch.has_caught_up, [ARRIVING] * 2))):
            raise ChangedError
        watch.forget_drawing()
        if self._is_instant:
            self._pointer.check_place(self._source, window, self._surface, point)
        if self._desktop.modifiers_are_held():
            raise ModifierError
        has_other_words = self._is_instant and self._pixels.other_words() is not None
        if has_other_words or time.monotonic() - checked_at > LONGEST_INSTANT:
            raise ChangedError

    async def _act(self) -> ClickResult:
        gesture, desktop = self._gesture, self._desktop
        self._liveness.note_click(self._window)
        if gesture.notches:
            for _ in range(abs(gesture.notches)):
                desktop.turn_wheel(gesture.notches < 0)
            return ClickResult(self._target, await self._tooltip())
        with contextlib.ExitStack() as ending:
            if gesture.press.modifier:
                desktop.set_key(gesture.press.modifier, True)
                ending.callback(desktop.set_key, gesture.press.modifier, False)
            result = await self._press()
            for _ in range(0 if result.mishap else gesture.press.times - 1):
                await asyncio.sleep(BETWEEN)
                await self._press()
        return result

    async def _press(self) -> ClickResult:
        gesture, tooltip, is_let_go = self._gesture, "", False
        self._desktop.set_button(True, gesture.press.is_secondary)
        try:
            with contextlib.suppress(A11ydError):  # the press has closed the window
                if gesture.drag_to:
                    await asyncio.sleep(HOLD)
                    self._pointer.move(self._window, gesture.drag_to)
                    await asyncio.sleep(HOLD)
                    tooltip = await self._tooltip()
                elif not self._is_instant:
                    await asyncio.sleep(HOLD)
                    is_let_go = await self._leave_if_changed()
        finally:
            self._desktop.set_button(False, gesture.press.is_secondary)
        if is_let_go or gesture.drag_to:
            return ClickResult(self._target, tooltip, Mishap.LET_GO if is_let_go else None)
        return ClickResult(self._target, mishap=Mishap.TOO_LATE if await self._was_too_late() else None)

    async def _leave_if_changed(self) -> bool:
        """Moves away from a held control that now has other words, so that the release runs nothing."""
        now = self._source.focused_window()
        if self._target.node.role not in CANCELLABLE or now is None or now.surfaces != self._window.surfaces:
            return False
        for _ in range(REREADS):
            if (capture := self._pixels.other_words()) is None:
                return False
            if await self._pixels.reads_otherwise(self._snapshotter, capture):
                self._pointer.move(self._window, free_point(self._target.snapshot.tree, self._gesture.point))
                await asyncio.sleep(HOLD)
                return True
        return False

    async def _was_too_late(self) -> bool:
        """Whether the control changed between its last check and the click, and not because of the click."""
        with contextlib.suppress(A11ydError):  # the click has closed the window
            capture = self._pixels.other_words()  # at once, before the app can answer
            if self._is_instant:
                area, watch = self._pixels.words_on_screen, self._liveness.watch
                drew_first = await asyncio.to_thread(watch.drew_before_click, area, LONGEST_INSTANT)
                now = self._source.focused_window()
                if now and now.id == self._window.id and now.origin != self._window.origin:
                    return True
                if drew_first is not None:
                    return drew_first and self._pixels.other_words() is not None
            is_cancellable = self._target.node.role in CANCELLABLE
            return (
                is_cancellable
                and capture is not None
                and await self._pixels.reads_otherwise(self._snapshotter, capture)
            )
        return False

    async def _tooltip(self) -> str:
        if not self._gesture.reads_tooltip:
            return ""
        await asyncio.sleep(POPUP_DELAY)
        return await tooltip_text(self._desktop, self._snapshotter, self._window)
