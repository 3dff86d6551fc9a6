"""The keyboard protocol on X11: the daemon's end of the line to the key process."""

import asyncio
import subprocess
import sys
from collections.abc import Awaitable, Callable
from multiprocessing import Pipe
from typing import Any

from ...messages import tr
from ...schema.errors import A11ydError
from ...schema.keys import Key, KeyPlan


class X11Keyboard:
    def __init__(self) -> None:
        self._line, far = Pipe()
        self._plan = KeyPlan()
        # In a session of its own, so that Ctrl+Z in the daemon's terminal does not stop it too. It ends with the line.
        command = [sys.executable, "-P", "-m", f"{__package__}.key_process", str(far.fileno())]
        self._process = subprocess.Popen(command, pass_fds=[far.fileno()], start_new_session=True)
        far.close()

    def plan(self, plan: KeyPlan) -> None:
        if plan != self._plan:
            self._plan = plan
            self._line.send(plan)

    async def run(self, judge: Callable[[Key], Awaitable[bool]], on_taken: Callable[[str], None]) -> None:
        try:
            while True:
                message = await self._next()
                if isinstance(message, str):
                    on_taken(message)
                    continue
                serial, key = message
                swallow = await judge(key)
                if key.held_back and key.pressed:
                    self._line.send(self._plan)  # restores the grabs, if this answer comes too late
                    self._line.send((serial, swallow))
        except (EOFError, ConnectionError):
            raise A11ydError(tr("The connection to the display was lost.")) from None
        finally:
            self._line.close()

    async def _next(self) -> Any:
        readable, loop = asyncio.Event(), asyncio.get_running_loop()
        loop.add_reader(self._line.fileno(), readable.set)
        try:
            await readable.wait()
        finally:
            loop.remove_reader(self._line.fileno())
        return self._line.recv()
