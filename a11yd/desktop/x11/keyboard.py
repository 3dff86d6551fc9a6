"""The keyboard protocol on X11: the daemon's end of the line to the key process."""

import asyncio
import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from multiprocessing import Pipe
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.keys import LEASE, RENEWAL, Key, KeyPlan

SHORTEST_LIFE = 5  # seconds; a key process that fails sooner would only fail again

Held = frozenset[tuple[int, int]]  # the event type of each made-up press, and its key or button


class X11Keyboard:
    def __init__(self) -> None:
        self._plan, self._held = KeyPlan(), Held()
        self._needs_renewal = asyncio.Event()
        self._start()

    def plan(self, plan: KeyPlan) -> None:
        if plan != self._plan:
            self._plan = plan
            self._send(plan)

    def guard(self, held: Held) -> None:
        """These are let go if the daemon stalls or dies."""
        self._held = held
        self._send(held)

    async def run(self, judge: Callable[[Key], Awaitable[bool]], on_taken: Callable[[str], None]) -> None:
        renewing = asyncio.create_task(self._renew())
        try:
            while True:
                message = await self._next()
                if isinstance(message, str):
                    on_taken(message)
                    continue
                serial, key, at = message
                is_late = time.monotonic() - at > LEASE
                swallow = await judge(replace(key, is_late=True) if is_late else key)
                if is_late or (key.held_back and key.pressed):
                    self._send((serial, swallow))
        finally:
            renewing.cancel()
            self.plan(KeyPlan())
            self._line.close()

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
            if code == 0 or (code > 0 and time.monotonic() - self._started_at < SHORTEST_LIFE):
                raise A11ydError(tr("The connection to the display was lost."))
            self._line.close()
            self._start()
            self._send(self._plan)


def _kill_if_stopped(process: "subprocess.Popen[bytes]") -> None:
    """Its grabs would freeze the keyboard."""
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        process.kill()
