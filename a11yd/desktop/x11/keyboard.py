"""The keyboard protocol on X11: the daemon's end of the line to the key process."""

import asyncio
import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from multiprocessing import Pipe
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.keys import LEASE, RENEWAL, Key, KeyboardHolder, KeyPlan
from ..protocol import KeyListener
from .key_messages import Held, Replay, Replayed, Report, Taken, Verdict
from .keymap import Keymap

SHORTEST_LIFE = 5  # seconds; a key process that fails sooner would only fail again


class X11Keyboard:
    """Starts the key process, and another if that fails."""

    def __init__(self) -> None:
        self._plan, self._held = KeyPlan(), Held()
        self._needs_renewal = asyncio.Event()
        self._replays: list[asyncio.Future[bool]] = []
        Keymap()  # fails here, with its cause, if the key process would
        self._start()

    def plan(self, plan: KeyPlan) -> None:
        if plan != self._plan:
            self._plan = plan
            self._send(plan)

    def guard(self, held: Held) -> None:
        """These are let go if the daemon stalls or dies."""
        self._held = held
        self._send(held)

    async def replay(self, keys: Sequence[Key]) -> None:
        self._replays.append(is_typed := asyncio.get_running_loop().create_future())
        self._send(Replay(tuple(keys)))
        if not await is_typed:
            raise A11ydError(tr("The keys could not be typed."))

    async def run(self, listener: KeyListener) -> None:
        renewing = asyncio.create_task(self._renew())
        try:
            while True:
                match await self._next():
                    case Report(serial, key, sent_at):
                        is_late = time.monotonic() - sent_at > LEASE
                        is_swallowed = await listener.judge(replace(key, is_late=True) if is_late else key)
                        if is_late or (key.held_back and key.pressed):
                            self._send(Verdict(serial, is_swallowed))
                    case Taken(chord):
                        listener.notice_taken(chord)
                    case KeyboardHolder() as holder:
                        listener.notice_holder(holder)
                    case Replayed(is_typed):
                        self._end_replays(is_typed)
        finally:
            renewing.cancel()
            self.plan(KeyPlan())
            self._line.close()

    def _end_replays(self, is_typed: bool) -> None:
        replays, self._replays = self._replays, []
        for replay in replays:
            if not replay.done():
                replay.set_result(is_typed)

    def _start(self) -> None:
        self._line, far = Pipe()
        # In a session of its own, so that Ctrl+Z in the daemon's terminal does not stop it too. It ends with the line.
        command = [sys.executable, "-P", "-m", f"{__package__}.key_process", str(far.fileno())]
        self._process = subprocess.Popen(command, pass_fds=[far.fileno()], start_new_session=True)
        self._started_at = time.monotonic()
        far.close()
        threading.Thread(target=_kill_if_stopped, args=[self._process], daemon=True).start()

    def _send(self, message: object) -> None:
        with contextlib.suppress(OSError):  # `_next` will notice
            self._line.send(message)
        if self._plan.typing or self._held:
            self._needs_renewal.set()

    async def _renew(self) -> None:
        while await self._needs_renewal.wait():
            await asyncio.sleep(RENEWAL)
            self._needs_renewal.clear()
            self._send(None)

    async def _next(self) -> Any:
        while True:
            readable, loop = asyncio.Event(), asyncio.get_running_loop()
            loop.add_reader(self._line.fileno(), readable.set)
            try:
                await readable.wait()
            finally:
                loop.remove_reader(self._line.fileno())
            with contextlib.suppress(EOFError, ConnectionError):
                return self._line.recv()
            code = await asyncio.to_thread(self._process.wait)
            if code >= 0 and time.monotonic() - self._started_at < SHORTEST_LIFE:
                raise A11ydError(tr("The connection to the display was lost."))
            self._line.close()
            self._end_replays(is_typed=False)
            self._start()
            self._send(self._plan)


def _kill_if_stopped(process: "subprocess.Popen[bytes]") -> None:
    """Its grabs would freeze the keyboard."""
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        process.kill()
