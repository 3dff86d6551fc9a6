"""The process that holds the key grabs.

A grabbed key freezes the keyboard until it is judged. This process does nothing else. If the daemon does not answer
in time, it gives up its grabs and lets go of what the daemon has pressed, so a daemon that is stuck, stopped or dead
cannot keep the keyboard.
"""

import contextlib
import math
import select
import signal
import struct
import sys
import time
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from Xlib import X, error
from Xlib.ext import ge, xinput

from ...messages import tr
from ...schema.keys import LEASE, POINTER_BUTTON, Key, KeyPlan
from ...system.spd_say import say_aloud
from .connection import connect, drained
from .grabs import Grabs
from .keymap import Keymap

ACTIVATING = {"Return", "KP_Enter", "space"}  # in the app, they would press something else than what was heard
RAW_EVENTS = {xinput.RawKeyPress: True, xinput.RawKeyRelease: False}


class KeyProcess:
    """Receives plans, held presses, verdicts (serial, swallow) and None. Sends (serial, key, time) and taken chords."""

    def __init__(self, daemon: Connection) -> None:
        self._daemon, self._display = daemon, connect()
        # From version 2.1 on, raw events arrive while another client has a grab.
        opcode = self._display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(display=self._display.display, opcode=opcode, major_version=2, minor_version=2)
        self._root = self._display.screen().root
        self._keymap, self._grabs, self._plan = Keymap(self._display), Grabs(self._display), KeyPlan()
        self._down: dict[int, Key] = {}
        self._detached: set[int] = set()
        self._missed: set[int] = set()
        self._checked: set[str] = set()
        self._serial, self._heard_at = 0, 0.0
        self._wanted, self._held = self._plan, frozenset[tuple[int, int]]()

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
                self._daemon.send((0, replace(key, pressed=False, held_back=False), -math.inf))

    def _handle(self, events: list[Any]) -> None:
        keys = list(filter(None, map(self._parse, events)))
        grabbed = {(key.pressed, key.code, key.time) for key, _ in keys if key.held_back}
        for key, event in keys:
            if not key.held_back and (key.pressed, key.code, key.time) in grabbed:
                continue
            repeat = key.pressed and key.code in self._down and self._plan.listens
            self._down.pop(key.code, None)
            if key.pressed:
                self._down[key.code] = key
            if not key.pressed and not key.held_back:
                self._detached.discard(key.code)
            self._serial += 1
            if self._plan == self._wanted:
                self._daemon.send((self._serial, replace(key, repeat=repeat), time.monotonic()))
            if not select.select([], [self._daemon], [], 0)[1]:  # it reads nothing, and soon a send would block
                self._give_up()
            if key.held_back:
                self._settle(key, event.data if event.type == ge.GenericEventCode else None)

    def _parse(self, event: Any) -> tuple[Key, Any] | None:
        if event.type == X.MappingNotify:
            last, self._keymap = self._keymap, Keymap(self._display)
            if last.names != self._keymap.names:
                self._checked.clear()
            self._apply(self._plan)
        elif event.type in (X.KeyPress, X.KeyRelease) and not event.send_event:
            key = self._keymap.key(event.type == X.KeyPress, event.detail, event.state, event.time)
            return replace(key, held_back=True), event
        elif event.type == ge.GenericEventCode and event.evtype == xinput.RawButtonPress:
            return Key(True, POINTER_BUTTON), event
        elif event.type == ge.GenericEventCode and event.evtype in RAW_EVENTS:
            _, moment, code = struct.unpack_from("=HII", event.data)
            return self._keymap.key(RAW_EVENTS[event.evtype], code, self._root.query_pointer().mask, moment), event
        elif event.type == ge.GenericEventCode and event.evtype in (xinput.KeyPress, xinput.KeyRelease):
            data = event.data
            mask = data.mods.effective_mods | data.groups.effective_group << 13
            key = self._keymap.key(event.evtype == xinput.KeyPress, data.detail, mask, data.time)
            return replace(key, held_back=True), event
        return None

    def _settle(self, key: Key, device_event: Any) -> None:
        physical = device_event is not None and device_event.deviceid == device_event.sourceid
        if key.pressed:
            swallow = self._verdict(key)
            if physical:
                self._detached.add(key.code)
            else:
                self._grabs.release(device_event and device_event.deviceid, swallow)
        elif physical:
            self._missed.add(key.code)
            self._detached.discard(key.code)
            if not self._detached:
                self._release_missed()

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
            if (verdict := self._receive()) and verdict[0] == self._serial:
                return verdict[1]
        self._give_up()
        return self._wanted.typing and key.name in ACTIVATING

    def _receive(self) -> tuple[int, bool] | None:
        message, self._heard_at = self._daemon.recv(), time.monotonic()
        if isinstance(message, KeyPlan):
            self._wanted = message
        elif isinstance(message, frozenset):
            self._held = message
        if self._wanted != self._plan:
            self._apply(self._wanted)
        return message if isinstance(message, tuple) else None

    def _apply(self, plan: KeyPlan) -> None:
        raw = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask | xinput.RawButtonPressMask
        self._root.xinput_select_events([(xinput.AllMasterDevices, raw if plan.listens else 0)])
        if not plan.listens:
            self._down.clear()
        self._plan = plan
        for chord in sorted(plan.chords - self._checked):
            self._checked.add(chord)
            if self._grabs.is_taken(self._keymap.chord(chord)):
                self._daemon.send(chord)
        self._grabs.apply(plan, self._keymap)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to all of a unit, and this must outlast the daemon
    with contextlib.suppress(error.ConnectionClosedError):
        KeyProcess(Connection(int(sys.argv[1]))).run()
