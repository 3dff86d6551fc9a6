"""The daemon's place on the accessibility bus, which it takes again when the bus or its registry restarts."""

import asyncio
import contextlib
from collections.abc import Callable

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from ..messages import tr
from ..schema.actions import Request
from ..schema.errors import A11ydError
from ..system.dbus_connection import CALL_FAILED, DAEMON, Reference, listen
from . import tree_reader
from .bus import REGISTRY, accessibility_bus
from .screen_reader import ScreenReader
from .server import Server

RETRY = 0.5  # seconds


class Registration:
    """Holds the bus, the server and the screen reader together."""

    def __init__(self, bus: MessageBus, act: Callable[[Request], None], on_focus: Callable[[Reference], None]) -> None:
        self.bus, self.server, self.reader = bus, Server(bus, act), ScreenReader(bus)
        self._on_focus = on_focus
        self._is_lost = asyncio.Event()

    async def join(self) -> None:
        def notice(message: Message) -> None:
            is_of_registry = message.member == "NameOwnerChanged" and message.body[:1] == [REGISTRY]
            if is_of_registry and message.sender == DAEMON[0] and message.body[1]:
                self._is_lost.set()

        self.server.serve(self.bus)
        await listen(self.bus, f"sender='{DAEMON[0]}',member='NameOwnerChanged',arg0='{REGISTRY}'", notice)
        await tree_reader.follow_focus(self.bus, self._on_focus)
        await self.server.register()
        await self.reader.join(self.bus)

    async def keep(self, session: MessageBus, on_back: Callable[[], None]) -> None:
        """Ends with the session."""
        while True:
            async with asyncio.TaskGroup() as tasks:
                registering = tasks.create_task(self._keep_registered(on_back))
                with contextlib.suppress(EOFError, OSError):
                    await self.bus.wait_for_disconnect()
                registering.cancel()
            self.reader.notice_change()
            await self._reconnect(session)
            on_back()

    async def _keep_registered(self, on_back: Callable[[], None]) -> None:
        self._is_lost.clear()
        while await self._is_lost.wait():
            await asyncio.sleep(RETRY)
            self._is_lost.clear()
            try:
                await self.server.register()  # which starts another
            except A11ydError:
                self._is_lost.set()
                continue
            await asyncio.sleep(RETRY)  # for the screen reader to register again too
            await self.reader.refresh()
            on_back()

    async def _reconnect(self, session: MessageBus) -> None:
        while True:
            await asyncio.sleep(RETRY)
            if not session.connected:
                raise A11ydError(tr("The session bus has closed."))
            try:
                self.bus = await accessibility_bus(session)
                await self.join()
            except (A11ydError, *CALL_FAILED):
                if self.bus.connected:
                    self.bus.disconnect()
            else:
                return
