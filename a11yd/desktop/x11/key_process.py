"""The process that holds the key grabs.

A grabbed key freezes the keyboard until it is judged. This process does nothing else. If the daemon does not answer
in time, it gives up its grabs and lets go of what the daemon has pressed, so a daemon that is stuck, stopped or dead
cannot keep the keyboard.
"""

import contextlib
import math
import select
import signal
import sys
import time
from collections import deque
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from Xlib import X, error
from Xlib.ext import xinput

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.keys import LEASE, Key, KeyPlan
from ...system.spd_say import say_aloud
from . import key_events
from .connection import connect, drained
from .grabs import Grabs
from .key_events import KeyEvent
from .key_messages import Held, Replay, Replayed, Report, Taken, Verdict
from .keyboard_holder import HolderWatch
from .keymap import Keymap
from .replay import Stroke, strokes_of

LONGEST_REPLAY = 1.0  # seconds
ACTIVATING = {"Return", "KP_Enter", "space"}  # in the app, they would press something else than what was heard


class KeyProcess:
    """Any message from the daemon, even None, renews the lease."""

    def __init__(self, daemon: Connection) -> None:
        self._daemon, self._display = daemon, connect()
        # From version 2.1 on, raw events arrive while another client has a grab.
        opcode = self._display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(display=self._display.display, opcode=opcode, major_version=2, minor_version=2)
        self._root = self._display.screen().root
        self._keymap, self._grabs, self._holder = Keymap(), Grabs(self._display), HolderWatch(self._display)
        self._plan = self._wanted = KeyPlan()
        self._down: dict[int, Key] = {}
        self._detached: set[int] = set()
        self._missed: set[int] = set()
        self._checked: set[str] = set()
        self._serial, self._heard_at, self._held = 0, 0.0, Held()
        self._replay: Replay | None = None  # that waits for the user to let go of a key
        self._replayed: deque[int] = deque()  # the codes that have been typed, and have not come back yet
        self._replayed_at = 0.0

    def run(self) -> None:
        with contextlib.suppress(EOFError, ConnectionError):
            while True:
                self._step()
        self._give_up()

    def _step(self) -> None:
        if not self._display.pending_events():
            left = self._lease_end - time.monotonic()
            select.select([self._display, self._daemon], [], [], max(0, left) if left < math.inf else None)
        while self._daemon.poll():
            self._receive()
        if time.monotonic() > self._lease_end:
            self._give_up()
        if self._display.pending_events():
            self._display.sync()  # so that a raw event and the grabbed event that it announces come together
            self._handle(drained(self._display))
        if not self._display.pending_events():
            for holder in self._holder.changes():
                self._daemon.send(holder)
            self._try_replay()

    @property
    def _lease_end(self) -> float:
        return self._heard_at + LEASE if self._plan.typing or self._held else math.inf

    def _give_up(self) -> None:
        """Until the daemon is heard from again."""
        was_browsing = self._plan.typing
        if self._plan == self._wanted:
            self._leave_word()
        for press, detail in self._held:
            self._display.xtest_fake_input(press + 1, detail)  # the type of its release
        self._held = frozenset()
        self._release_missed()
        self._apply(KeyPlan())
        if was_browsing:
            say_aloud(tr("a11yd does not answer. The keys go to the app."))

    def _leave_word(self) -> None:
        """The releases that the daemon will miss. It answers a late key, so one is sent even if none is down."""
        with contextlib.suppress(ConnectionError):
            for key in (*self._down.values(), Key(False, "")):
                self._daemon.send(Report(0, replace(key, pressed=False, held_back=False), -math.inf))

    def _handle(self, events: list[Any]) -> None:
        if any(event.type == X.MappingNotify for event in events):
            self._notice_layout()
        for event in events:
            self._grabs.notice(event, self._plan, self._keymap)
        keys = key_events.once_each(
            [key for own in events if (key := key_events.parsed(own, self._keymap, self._root))]
        )
        is_key_down = any(key.code for key in self._down.values()) or any(event.key.code for event in keys)
        for event in events:
            self._holder.notice(event, is_key_down)
        for own in keys:
            if self._replayed and (own.key.pressed, own.key.code, own.is_physical) == (True, self._replayed[0], False):
                self._pass_replayed(own)
                continue
            self._report(own.key)
            if own.key.held_back:
                self._settle(own)
        if self._plan.popup and any(own.key.name.endswith("_Lock") for own in keys):
            self._grabs.apply(self._plan, self._keymap)

    def _notice_layout(self) -> None:
        last, self._keymap = self._keymap, Keymap()
        if last.names != self._keymap.names:
            self._checked.clear()
        self._apply(self._plan)

    def _report(self, key: Key) -> None:
        self._down.pop(key.code, None)
        if key.pressed:
            self._down[key.code] = key
        elif not key.held_back:
            self._detached.discard(key.code)
        self._serial += 1
        if self._plan == self._wanted:
            key = key if key.window in self._plan.awaited else replace(key, window=None)
            self._daemon.send(Report(self._serial, key, time.monotonic()))
        if not select.select([], [self._daemon], [], 0)[1]:  # it reads nothing, and soon a send would block
            self._give_up()

    def _settle(self, event: KeyEvent) -> None:
        key = event.key
        if key.pressed:
            is_swallowed = self._verdict(key)
            if event.is_physical:
                self._detached.add(key.code)
            else:
                self._grabs.release(event.device, is_swallowed)
        elif event.is_physical:
            self._missed.add(key.code)
            self._detached.discard(key.code)
            if not self._detached:
                self._release_missed()

    def _try_replay(self) -> None:
        """The grabs stay on, and these keys are let through them, so that a later key cannot overtake."""
        if self._replayed and time.monotonic() > self._replayed_at + LONGEST_REPLAY:
            self._replayed.clear()
            self._daemon.send(Replayed(False))
        if self._replay is None:
            return
        strokes: list[Stroke] | None = []
        with contextlib.suppress(A11ydError):  # the layout lacks a key
            strokes = strokes_of(self._display, self._keymap, self._replay.keys) if self._plan.buffering else []
        if strokes is None or self._detached:
            return
        self._replay, self._replayed_at = None, time.monotonic()
        self._replayed = deque(code for kind, code in strokes if kind == X.KeyPress)
        with self._grabs.lifted(set(self._replayed)):
            for kind, code in strokes:
                self._display.xtest_fake_input(kind, code)
        if not strokes:
            self._daemon.send(Replayed(False))

    def _pass_replayed(self, event: KeyEvent) -> None:
        self._replayed.popleft()
        self._report(replace(event.key, held_back=False))
        if event.key.held_back:
            self._grabs.release(event.device, swallow=False)
        if not self._replayed:
            self._daemon.send(Replayed(True))

    def _release_missed(self) -> None:
        """A grab detaches a physical keyboard, so a modifier that went up meanwhile is still down for apps."""
        down = self._display.query_keymap()
        for code in self._missed:
            if down[code // 8] >> code % 8 & 1:
                self._display.xtest_fake_input(X.KeyRelease, code)
        self._missed.clear()

    def _verdict(self, key: Key) -> bool:
        deadline = time.monotonic() + LEASE
        while self._plan == self._wanted and self._daemon.poll(
            max(0, min(deadline, self._lease_end) - time.monotonic())
        ):
            if (verdict := self._receive()) and verdict.serial == self._serial:
                return verdict.is_swallowed
        self._give_up()
        return self._wanted.typing and key.name in ACTIVATING

    def _receive(self) -> Verdict | None:
        message, self._heard_at = self._daemon.recv(), time.monotonic()
        if isinstance(message, KeyPlan):
            self._wanted = message
        elif isinstance(message, frozenset):
            self._held = message
        elif isinstance(message, Replay):
            self._replay = message
        if self._wanted != self._plan:
            self._apply(self._wanted)
        return message if isinstance(message, Verdict) else None

    def _apply(self, plan: KeyPlan) -> None:
        raw = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask | xinput.RawButtonPressMask
        self._root.xinput_select_events([(xinput.AllMasterDevices, raw if plan.listens else 0)])
        if not plan.listens:
            self._down.clear()
        self._plan = plan
        self._holder.watch(plan.window if plan.listens else None)
        for chord in sorted(plan.chords - self._checked):
            self._checked.add(chord)
            if self._grabs.is_taken(self._keymap.chord(chord)):
                self._daemon.send(Taken(chord))
        self._grabs.apply(plan, self._keymap)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to all of a unit, and this must outlast the daemon
    with contextlib.suppress(error.ConnectionClosedError):
        KeyProcess(Connection(int(sys.argv[1]))).run()
