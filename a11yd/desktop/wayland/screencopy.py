"""Copies an output's pixels, by wlr-screencopy."""

import mmap
import os
import struct

import cv2
import numpy as np

from ...messages import tr
from ...schema.elements import Pixels
from ...schema.errors import A11ydError
from ...schema.geometry import Box
from .wire import Wire, text_of

BUFFER, FLAGS, READY, FAILED = range(4)  # a frame's events
COPY, DESTROY, COPY_WITH_DAMAGE = range(3)  # and its requests
GEOMETRY, NAME = 0, 4  # an output's events
ORDERS = {0: cv2.COLOR_BGRA2RGB, 1: cv2.COLOR_BGRA2RGB, 0x34324241: cv2.COLOR_RGBA2RGB, 0x34324258: cv2.COLOR_RGBA2RGB}


def outputs_of(wire: Wire) -> dict[str, tuple[int, int]]:
    """By name: each one's object, and how it is turned."""
    own = wire.bind("wl_output", 4)
    events = [event for event in wire.round_trip() if event[0] in own]
    turns = {output: int.from_bytes(values[-4:], "little") for output, number, values in events if number == GEOMETRY}
    return {text_of(values): (output, turns[output]) for output, number, values in events if number == NAME}


class Copier:
    """Has the shared memory that the compositor copies into."""

    def __init__(self, name: str, seconds: float | None = 2) -> None:
        self.wire = wire = Wire(seconds)
        self._manager, self._memory = wire.bind("zwlr_screencopy_manager_v1", 2)[0], wire.bind("wl_shm", 1)[0]
        if name not in (outputs := outputs_of(wire)):
            raise _failed()
        self._output, self._turn = outputs[name]
        self._shape: tuple[int, ...] = ()
        self._buffer = 0

    def wait_for_change(self) -> None:
        """Not for any damage, since each capture of ours causes some."""
        last = self._bytes[:] if self._shape else b""
        while True:
            self._copy(COPY_WITH_DAMAGE)
            if self._bytes[:] != last:
                return

    def capture(self, area: Box) -> Pixels:
        is_upside_down = self._copy(COPY)
        form, width, height, stride = self._shape
        if form not in ORDERS:
            raise A11ydError(tr("The monitor has more than 24-bit colour, which a11yd cannot read."))
        whole = np.frombuffer(self._bytes, np.uint8).reshape(height, stride // 4, 4)[
            :: -1 if is_upside_down else 1, :width
        ]
        whole = np.rot90(whole, -(self._turn % 4))[:, :: -1 if self._turn > 3 else 1]
        if not whole[area.slices].size:
            raise _failed()
        return np.asarray(cv2.cvtColor(np.ascontiguousarray(whole[area.slices]), ORDERS[form]))

    def _copy(self, request: int) -> bool:
        wire, is_upside_down = self.wire, False
        frame = wire.create(self._manager, 0, 0, self._output)
        for _, number, values in (event for event in wire.events() if event[0] == frame):
            if number == BUFFER:
                self._allocate(struct.unpack("=4I", values))
                wire.send(frame, request, self._buffer)
            elif number == FLAGS:
                is_upside_down = bool(values[0] & 1)
            elif number in (READY, FAILED):
                wire.send(frame, DESTROY)
                if number == FAILED:
                    raise _failed()
                break
        return is_upside_down

    def _allocate(self, shape: tuple[int, ...]) -> None:
        if shape == self._shape:
            return
        form, width, height, stride = self._shape = shape
        if self._buffer:
            self.wire.send(self._buffer, 0)
        with open(os.memfd_create("frame"), "wb") as file:
            file.truncate(stride * height)
            self._bytes = mmap.mmap(file.fileno(), stride * height)
            pool = self.wire.create(self._memory, 0, stride * height, file=file.fileno())
        self._buffer = self.wire.create(pool, 0, 0, width, height, stride, form)
        self.wire.send(pool, 1)


def _failed() -> A11ydError:
    return A11ydError(tr("The monitor changed while it was being read."))
