"""Finds out whether a window already has an accessibility tree."""

import asyncio
from collections import deque
from typing import Any

from dbus_fast import DBusError
from dbus_fast.aio import MessageBus

from ..schema.app_tree import EMPTY_ROLES, Exposure, Probe
from ..schema.atspi_names import AtspiState
from ..schema.windows import Window
from ..system.dbus_connection import CALL_FAILED, DAEMON, Reference, call
from .bus import PREFIX, REGISTRY, ROOT, property_of
from .constants import role_name, state_names

MOST_NODES = 200
PATIENCE = 0.5  # seconds, for each call


async def probe(bus: MessageBus, window: Window) -> Probe:
    try:
        apps = [tuple(app) for app in await _children(bus, (REGISTRY, ROOT)) if app[0] != bus.unique_name]
        pids = await asyncio.gather(*(_pid(bus, app) for app in apps))
        own = [app for app, pid in zip(apps, pids, strict=True) if pid == window.pid]
        if own:
            frames = [frame for app in own for frame in await _children(bus, app)]
            frames = await _titled(bus, frames, window) or frames
        else:
            # A sandboxed app reaches the bus through a proxy, which has another process id.
            found = await asyncio.gather(*(_frames_like(bus, app, window) for app in apps))
            frames = [frame for some in found for frame in some]
        if await _has_content(bus, frames):
            return Probe(Exposure.ACCESSIBLE, await _likeliest(bus, frames))
    except CALL_FAILED:
        return Probe(Exposure.UNKNOWN)
    return Probe(Exposure.EMPTY if own or frames else Exposure.ABSENT)


async def _likeliest(bus: MessageBus, frames: list[Reference]) -> Reference:
    states = await asyncio.gather(*(call(bus, frame, PREFIX + "Accessible.GetState") for frame in frames))
    name, path = frames[next((index for index, own in enumerate(states) if AtspiState.ACTIVE in state_names(own)), 0)]
    return name, path


async def _children(bus: MessageBus, target: Reference) -> Any:
    return await call(bus, target, PREFIX + "Accessible.GetChildren", seconds=PATIENCE)


async def _pid(bus: MessageBus, app: Reference) -> int:
    try:
        return int(await call(bus, DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", app[0]))
    except DBusError:
        return -1


async def _titled(bus: MessageBus, frames: list[Reference], window: Window) -> list[Reference]:
    names = await asyncio.gather(*(property_of(bus, frame, "Accessible", "Name", PATIENCE) for frame in frames))
    return [frame for frame, name in zip(frames, names, strict=True) if name == window.title]


async def _frames_like(bus: MessageBus, app: Reference, window: Window) -> list[Reference]:
    """Frames with the window's title and about its size; decorations and scaling make the size inexact."""
    alike = []
    try:
        for frame in await _titled(bus, await _children(bus, app), window):
            if await _is_a_stand_in(bus, app):
                break
            width = (await call(bus, frame, PREFIX + "Component.GetExtents", "u", 0, seconds=PATIENCE))[2]
            if any(abs(width * scale - window.surface.box.width) < 100 * scale for scale in (1, 2)):
                alike.append(frame)
    except CALL_FAILED:
        pass  # some other app is stuck, which says nothing about this window
    return alike


async def _is_a_stand_in(bus: MessageBus, app: Reference) -> bool:
    """A running daemon has a window of the same title and size. So has what draws GNOME's title bars."""
    toolkit = await property_of(bus, app, "Application", "ToolkitName", PATIENCE)
    name = await property_of(bus, app, "Accessible", "Name", PATIENCE)
    return bool(toolkit == "a11yd" or name == "mutter-x11-frames")


async def _has_content(bus: MessageBus, frames: list[Reference]) -> bool:
    waiting = deque(frames)
    for _ in range(MOST_NODES):
        if not waiting:
            return False
        node = waiting.popleft()
        try:
            if role_name(await call(bus, node, PREFIX + "Accessible.GetRole", seconds=PATIENCE)) not in EMPTY_ROLES:
                return True
            waiting += await _children(bus, node)
        except DBusError:
            continue  # the node has gone
    return True
