"""Chooses when to announce: once the window has settled, and not while a command speaks for itself."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator

from ..schema.keys import Key
from ..schema.nodes import Node
from .announcing import Announcer, Cause, cause_of

SETTLED = 0.2  # seconds without a change
LONGEST_WAIT = 1.0
ANSWER_TIME = 1.0  # seconds after a key, in which a change is taken to come of it
MODIFIERS = ("Shift", "Control", "Alt", "Super", "Meta", "ISO_Level")


class Reporter:
    def __init__(self, tree: Node, say: Callable[[str], None], speaks_live_text: Callable[[], bool]) -> None:
        self.announcer, self._say = Announcer(tree), say
        self._tree, self._speaks_live_text = tree, speaks_live_text
        self._focus: Node | None = None
        self._key_cause, self._key_at = Cause.APP, 0.0
        self._cause, self._due = Cause.APP, 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._is_hushed = False

    def note(self, key: Key) -> None:
        if not key.name.startswith(MODIFIERS):
            if self._timer and cause_of(key) != self._cause:
                self._announce()
            self._key_cause, self._key_at = cause_of(key), time.monotonic()

    def see(self, tree: Node, focus: Node | None, is_prompted: bool) -> None:
        now = time.monotonic()
        self._key_at = now if is_prompted else self._key_at  # a slow answer is still an answer
        self._tree, self._focus = tree, focus
        if self._timer is None:
            self._cause, self._due = Cause.APP, now + LONGEST_WAIT
        if now - self._key_at < ANSWER_TIME:
            self._cause = self._key_cause
        self.stop()
        if not self._is_hushed:
            self._timer = asyncio.get_running_loop().call_later(min(SETTLED, self._due - now), self._announce)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    @contextlib.contextmanager
    def hushed(self) -> Iterator[None]:
        if self._timer:
            self._announce()
        self._is_hushed = True
        try:
            yield
        finally:
            self._is_hushed, self.announcer.told = False, self._tree

    def _announce(self) -> None:
        self.stop()
        focus = self._focus.id if self._focus else None
        words = self.announcer.news(self._tree, self._cause, focus, time.monotonic())
        if words and (self._cause != Cause.APP or self._speaks_live_text()):
            self._say(words)
