"""As much of Wayland's wire protocol as screen copy and virtual input need."""

import itertools
import os
import socket
import struct
from collections.abc import Iterator
from pathlib import Path

from ...messages import tr
from ...schema.errors import A11ydError

DISPLAY = 1
Event = tuple[int, int, bytes]  # its object, its number and its values


class Wire:
    """One connection to the compositor."""

    def __init__(self, seconds: float | None = 2) -> None:
        path = Path(os.environ.get("XDG_RUNTIME_DIR", "")) / os.environ["WAYLAND_DISPLAY"]
        self._socket, self._ids, self._free, self._unread = (
            socket.socket(socket.AF_UNIX),
            itertools.count(2),
            list[int](),
            b"",
        )
        self._socket.settimeout(seconds)
        try:
            self._socket.connect(str(path))
        except OSError:
            raise A11ydError(tr("Cannot open the display {name}.", name=path)) from None
        self._registry = self.create(DISPLAY, 1)
        self._globals = [
            (text_of(values[4:]), int.from_bytes(values[:4], "little"), int.from_bytes(values[-4:], "little"))
            for source, number, values in self.round_trip()
            if (source, number) == (self._registry, 0)
        ]

    def close(self) -> None:
        """Also ends a wait on another thread."""
        self._socket.shutdown(socket.SHUT_RDWR)

    def bind(self, interface: str, version: int) -> list[int]:
        """One object for each that the compositor offers."""
        name = interface.encode() + b"\0"
        written = struct.pack("=I", len(name)) + name + bytes(-len(name) % 4)
        offers = [number for own, number, most in self._globals if own == interface and most >= version]
        if not offers:
            raise A11ydError(tr("The compositor lacks {interface}.", interface=interface))
        return [self.create(self._registry, 0, before=(number, written, version)) for number in offers]

    def create(
        self, parent: int, request: int, *after: int, before: tuple[int | bytes, ...] = (), file: int | None = None
    ) -> int:
        new = self._free.pop() if self._free else next(self._ids)
        self.send(parent, request, *before, new, *after, file=file)
        return new

    def send(self, target: int, request: int, *values: int | bytes, file: int | None = None) -> None:
        body = b"".join(
            value if isinstance(value, bytes) else struct.pack("=I", value & 0xFFFFFFFF) for value in values
        )
        try:
            message = struct.pack("=IHH", target, request, 8 + len(body)) + body
            socket.send_fds(self._socket, [message], [] if file is None else [file])
        except OSError:
            raise _lost() from None

    def round_trip(self) -> list[Event]:
        done = self.create(DISPLAY, 0)
        return list(itertools.takewhile(lambda event: event[0] != done, self.events()))

    def events(self) -> Iterator[Event]:
        while True:
            source, number, size = struct.unpack("=IHH", self._take(8))
            values = self._take(size - 8)
            if source != DISPLAY:
                yield source, number, values
            elif number == 1:
                self._free.append(int.from_bytes(values, "little"))
            else:
                raise A11ydError(tr("The compositor refused: {cause}", cause=text_of(values[8:])))

    def _take(self, count: int) -> bytes:
        while len(self._unread) < count:
            try:
                more = self._socket.recv(4096)
            except OSError:
                more = b""
            if not more:
                raise _lost()
            self._unread += more
        taken, self._unread = self._unread[:count], self._unread[count:]
        return taken


def text_of(values: bytes) -> str:
    return values[4 : 3 + int.from_bytes(values[:4], "little")].decode(errors="replace")


def _lost() -> A11ydError:
    return A11ydError(tr("The compositor does not answer."))
