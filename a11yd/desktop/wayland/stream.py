"""The latest frame of one PipeWire stream, by way of GStreamer. A screen that stands still sends none."""

import contextlib
import fcntl
import math
import os
import re
import subprocess
import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...messages import tr
from ...schema.errors import A11ydError

FIRST_FRAME = 5  # seconds
# If its node goes, PipeWire must not put another source in its place, such as a camera.
PIPELINE = """pipewiresrc fd={remote} path={node} always-copy=true stream-properties=p,node.dont-reconnect=true
    ! video/x-raw,format=BGRx,max-framerate=30/1 ! fdsink fd={out} sync=false"""
SIZE = re.compile(r"fdsink0.*caps = .*width=\(int\)(\d+), height=\(int\)(\d+)")


class Stream:
    """One monitor's GStreamer process."""

    def __init__(self, remote: int, node: int, on_frame: Callable[[], None]) -> None:
        """Takes over `remote`, the descriptor of the connection to PipeWire."""
        near, far = os.pipe()
        with contextlib.suppress(OSError):
            fcntl.fcntl(near, fcntl.F_SETPIPE_SZ, 1 << 20)
        command = ["gst-launch-1.0", "--verbose", *PIPELINE.format(remote=remote, node=node, out=far).split()]
        try:
            self._process = subprocess.Popen(
                command, pass_fds=(remote, far), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
        except OSError:
            os.close(near)
            raise _missing() from None
        finally:
            os.close(remote)
            os.close(far)
        self._frame: NDArray[np.uint8] | None = None
        self._has_begun = threading.Event()
        threading.Thread(target=self._read, args=[near, on_frame], daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def frame(self) -> NDArray[np.uint8]:
        self._has_begun.wait(FIRST_FRAME)
        if self._frame is None or not self.is_running:
            self.close()
            raise _missing()
        return self._frame

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _read(self, descriptor: int, on_frame: Callable[[], None]) -> None:
        assert self._process.stdout
        with open(descriptor, "rb") as frames, self._process.stdout as lines, contextlib.suppress(RuntimeError):
            size = next(filter(None, map(SIZE.search, lines)), None)
            shape = (int(size[2]), int(size[1]), 4) if size else (0,)
            while size and len(frame := frames.read(math.prod(shape))) == math.prod(shape):
                self._frame = np.frombuffer(frame, np.uint8).reshape(shape)
                self._has_begun.set()
                on_frame()
        self._has_begun.set()


def _missing() -> A11ydError:
    return A11ydError(tr("The screen sends no picture. Install gstreamer1.0-pipewire and gstreamer1.0-tools."))
