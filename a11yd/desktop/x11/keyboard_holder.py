"""Notices when a program grabs the whole keyboard, as Swing does for a menu that it draws inside its window."""

import contextlib
from typing import Any

from Xlib import X, error
from Xlib.display import Display

from ...schema.keys import KeyboardHolder


class HolderWatch:
    """A grab moves the focus for as long as it lasts, which the focused window hears of."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._unseen = display.screen().root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        self._window: int | None = None
        self._watched: set[int] = set()
        self._holder = KeyboardHolder.NOBODY
        self._suspect: KeyboardHolder | None = None  # who has it, if anyone does
        self._has_ended = False

    def watch(self, window: int | None) -> None:
        if window == self._window:
            return
        last, self._watched = self._watched, set()
        if window:  # with its children, since Java moves the focus from one to another
            with contextlib.suppress(error.BadWindow):
                children = self._display.create_resource_object("window", window).query_tree().children
                self._watched = {window, *(child.id for child in children)}
        for own in last ^ self._watched:
            mask = X.FocusChangeMask if own in self._watched else 0
            self._display.create_resource_object("window", own).change_attributes(event_mask=mask)
        self._window, self._has_ended = window, True
        self._suspect = KeyboardHolder.UNKNOWN if window else None

    def notice(self, event: Any, is_key_down: bool) -> None:
        if event.type not in (X.FocusIn, X.FocusOut) or event.window.id not in self._watched:
            return
        if event.mode == X.NotifyUngrab:
            self._suspect, self._has_ended = None, True
        elif event.mode == X.NotifyGrab and (event.type == X.FocusIn or event.detail == X.NotifyInferior):
            self._suspect = KeyboardHolder.APP
        elif event.mode == X.NotifyGrab:
            self._suspect = KeyboardHolder.SHORTCUT if is_key_down else KeyboardHolder.UNKNOWN

    def changes(self) -> list[KeyboardHolder]:
        """To be asked once no key waits for its verdict, since each of those is a grab of ours."""
        changes = []
        if self._has_ended and self._holder != KeyboardHolder.NOBODY:
            changes.append(KeyboardHolder.NOBODY)
        self._has_ended = False
        if self._suspect:
            is_grabbed = self._is_grabbed()
            if not self._display.pending_events():  # or it may have been another key of ours
                changes += [self._suspect] if is_grabbed else []
                self._suspect = None
        self._holder = changes[-1] if changes else self._holder
        return changes

    def _is_grabbed(self) -> bool:
        # A grab on a window that is not shown always fails, and the server first reports one that is in force.
        refusal = self._unseen.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        return bool(refusal == X.AlreadyGrabbed)
