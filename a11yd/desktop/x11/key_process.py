"""The process that holds the key grabs.

A grabbed key freezes the keyboard until it is judged. This process does nothing else, and gives up all its grabs
if the daemon does not answer in time, so a daemon that is stuck, stopped or dead cannot keep the keyboard.
"""

import contextlib
import select
import struct
import sys
import time
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from Xlib import X, error
from Xlib.ext import ge, xinput

from ...schema.keys import POINTER_BUTTON, Key, KeyPlan
from .connection import connect
from .grabs import Grabs
from .keymap import Keymap

DEADLINE = 0.9  # seconds
RAW_EVENTS = {xinput.RawKeyPress: True, xinput.RawKeyRelease: False}


class KeyProcess:
    """Receives plans and verdicts (serial, swallow). Sends (serial, key), and chords that are taken."""

    def __init__(self, daemon: Connection) -> None:
        self._daemon, self._display = daemon, connect()
        # From version 2.1 on, raw events arrive while another client has a grab.
        opcode = self._display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(display=self._display.display, opcode=opcode, major_version=2, minor_version=2)
        self._root = self._display.screen().root
        self._keymap, self._grabs, self._plan = Keymap(self._display), Grabs(self._display), KeyPlan()
        self._down: set[int] = set()
        self._detached: set[int] = set()
        self._missed: set[int] = set()
        self._checked: set[str] = set()
        self._serial = 0

    def run(self) -> None:
        while True:
            if not self._display.pending_events():
                select.select([self._display, self._daemon], [], [])
            while self._daemon.poll():
                self._receive()
            self._handle(self._events())

    def _events(self) -> list[Any]:
        self._display.sync()  # so that a raw event and the grabbed event that it announces come together
        return [self._display.next_event() for _ in range(self._display.pending_events())]

    def _handle(self, events: list[Any]) -> None:
        keys = list(filter(None, map(self._parse, events)))
        grabbed = {(key.pressed, key.code, key.time) for key, _ in keys if key.held_back}
        for key, event in keys:
            if not key.held_back and (key.pressed, key.code, key.time) in grabbed:
                continue
            repeat = key.pressed and key.code in self._down and self._plan.listens
            (self._down.add if key.pressed else self._down.discard)(key.code)
            if not key.pressed and not key.held_back:
                self._detached.discard(key.code)
            self._serial += 1
            self._daemon.send((self._serial, replace(key, repeat=repeat)))
            if key.held_back:
                self._settle(key, event.data if event.type == ge.GenericEventCode else None)

    def _parse(self, event: Any) -> tuple[Key, Any] | None:
        if event.type == X.MappingNotify:
            self._keymap = Keymap(self._display)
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
            swallow = self._verdict()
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

    def _verdict(self) -> bool:
        deadline = time.monotonic() + DEADLINE
        while self._daemon.poll(max(0, deadline - time.monotonic())):
            if (verdict := self._receive()) and verdict[0] == self._serial:
                return verdict[1]
        self._apply(KeyPlan())
        return False

    def _receive(self) -> tuple[int, bool] | None:
        message = self._daemon.recv()
        if not isinstance(message, KeyPlan):
            return message  # type: ignore[no-any-return]
        if message != self._plan:
            self._apply(message)
        return None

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
    with contextlib.suppress(EOFError, ConnectionError, error.ConnectionClosedError):
        KeyProcess(Connection(int(sys.argv[1]))).run()
