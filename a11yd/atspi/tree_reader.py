"""Reads another app's own tree, and follows its focus."""

import asyncio
import contextlib
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dbus_fast import DBusError, Message, MessageType
from dbus_fast.aio import MessageBus

from ..schema.app_tree import AppNode
from ..schema.atspi_names import AtspiRole, AtspiState
from ..schema.geometry import Box
from ..schema.windows import Window
from ..system.dbus_connection import Reference, call, listen
from .bus import PREFIX, ROOT, property_of
from .constants import role_name, state_names
from .objects import NULL, SCREEN, WINDOW
from .vocabulary import LABELLED_BY

PATIENCE = 2.0  # seconds, for each call
AT_ONCE = 16  # nodes
MOST_CHARACTERS = 20_000
GONE = ("UnknownObject", "UnknownMethod", "UnknownInterface")  # how toolkits answer for a node that has gone
CLASS_NAME = re.compile(r"(Gtk|Adw)[A-Z]\w+")  # early GTK 4 gives this in place of no name
LEAST_SCALE = 1.2

Wanted = Callable[[AppNode], bool]


class TreeReader:
    """Its methods raise what `bus.CALL_FAILED` lists, if the app does not answer."""

    def __init__(self, bus: MessageBus, window: Window, frame: Reference) -> None:
        self._bus, self._window, self.frame = bus, window, frame
        self._coordinates, self.scale, self._origin = SCREEN, 1.0, (0.0, 0.0)
        self._turns, self._seen, self._most = asyncio.Semaphore(AT_ONCE), set[Reference](), 0
        self.is_cut_short = self._is_gtk4 = False

    async def read(self, most: int, is_wanted: Wanted = lambda _: True, start: Reference | None = None) -> AppNode:
        """What shows of the window, or of one node. A node that is not wanted is listed, but not read."""
        await self._calibrate()
        self._seen, self._most, self.is_cut_short = set(), most, False
        return await self._whole(await self._outline(start or self.frame), is_wanted)

    async def _calibrate(self) -> None:
        """Toolkits count in their own pixels, and neither GTK 4 nor a Wayland app knows where its window is."""
        frame = Box(*await self._ask(self.frame, "Component.GetExtents", "u", SCREEN))
        box = self._window.whole or self._window.surface.box
        ratio = box.width / max(1, frame.width)
        self.scale = scale = self._window.scale or (round(4 * ratio) / 4 if ratio > LEAST_SCALE else 1)
        own = self._window.surface.box
        self._is_gtk4 = await self._property((self.frame[0], ROOT), "ToolkitName", "Application") == "GTK"
        self._coordinates, self._origin = SCREEN, (own.x, own.y)
        if self._is_gtk4 or not self._window.knows_its_place:
            shadow = (box.width - frame.width * scale) / 2, (box.height - frame.height * scale) / 2
            self._coordinates = WINDOW
            self._origin = own.x - box.x - shadow[0], own.y - box.y - shadow[1]

    async def _outline(self, node: Reference) -> AppNode:
        async with self._turns:
            role, states, box = await asyncio.gather(
                self._ask(node, "Accessible.GetRole"),
                self._ask(node, "Accessible.GetState"),
                self._optional(node, "Component.GetExtents", "u", self._coordinates),
            )
        placed = Box(*box or (0, 0, 0, 0)).scaled(self.scale).moved(*(-round(side) for side in self._origin))
        return AppNode(node, role_name(role), placed, state_names(states), is_read=False)

    async def _whole(self, outline: AppNode, is_wanted: Wanted) -> AppNode:
        node = outline.reference
        async with self._turns:
            details, children = await asyncio.gather(self._details(outline), self._ask(node, "Accessible.GetChildren"))
        fresh = [child for child in dict.fromkeys(map(tuple, children)) if child not in self._seen and child[1] != NULL]
        room = max(0, self._most - len(self._seen))
        self.is_cut_short |= len(fresh) > room
        self._seen.update(fresh[:room])

        async def read(child: Reference) -> AppNode | None:
            try:
                own = await self._outline(child)
                # GTK 4 gives that state to windows only.
                if AtspiState.SHOWING in own.states or (
                    self._is_gtk4 and AtspiState.VISIBLE in own.states and own.box.area
                ):
                    return await self._whole(own, is_wanted) if is_wanted(own) else own
            except DBusError as error:
                self.is_cut_short |= not error.type.endswith(GONE)
            return None

        shown = await asyncio.gather(*map(read, fresh[:room]))
        whole: AppNode = replace(details, children=tuple(filter(None, shown)), is_read=len(fresh) <= room)
        return whole

    async def _details(self, outline: AppNode) -> AppNode:
        node = outline.reference
        name, description, interfaces, relations, attributes = await asyncio.gather(
            self._property(node, "Name"),
            self._property(node, "Description"),
            self._ask(node, "Accessible.GetInterfaces"),
            self._optional(node, "Accessible.GetRelationSet"),
            self._optional(node, "Accessible.GetAttributes"),
        )
        labels = [tuple(label) for kind, targets in relations or () if kind == LABELLED_BY for label in targets]
        if not name or (self._is_gtk4 and CLASS_NAME.fullmatch(name)):
            name = " ".join([await self._property(label, "Name") for label in labels])
        text = None
        if PREFIX + "Text" in interfaces:
            text = "" if outline.role == AtspiRole.PASSWORD_TEXT else await self._text(node)
        description = description or (attributes or {}).get("placeholder-text", "")
        return replace(outline, name=name, description=description, text=text, is_web="tag" in (attributes or {}))

    async def _text(self, node: Reference) -> str:
        count = await self._property(node, "CharacterCount", "Text")
        return await self._optional(node, "Text.GetText", "ii", 0, min(count or 0, MOST_CHARACTERS)) or ""

    async def _property(self, node: Reference, name: str, interface: str = "Accessible") -> Any:
        with contextlib.suppress(DBusError):
            return await property_of(self._bus, node, interface, name, PATIENCE)
        return ""

    async def _optional(self, node: Reference, method: str, *arguments: Any) -> Any:
        with contextlib.suppress(DBusError):
            return await self._ask(node, method, *arguments)

    async def _ask(self, node: Reference, method: str, *arguments: Any) -> Any:
        return await call(self._bus, node, PREFIX + method, *arguments, seconds=PATIENCE)


async def is_focused(bus: MessageBus, node: Reference) -> bool:
    with contextlib.suppress(DBusError):
        return AtspiState.FOCUSED in state_names(
            await call(bus, node, PREFIX + "Accessible.GetState", seconds=PATIENCE)
        )
    return False


async def other_windows(bus: MessageBus, frame: Reference) -> list[Reference]:
    """A context menu is a window of its app."""
    windows = await call(bus, (frame[0], ROOT), PREFIX + "Accessible.GetChildren", seconds=PATIENCE)
    return [(name, path) for name, path in windows if (name, path) != frame]


async def follow_focus(bus: MessageBus, on_focus: Callable[[Reference], None]) -> None:
    """Apps send these events only while a screen reader listens for them."""

    def notice(message: Message) -> None:
        is_change = message.message_type == MessageType.SIGNAL and message.member == "StateChanged"
        if is_change and message.body[:2] == [AtspiState.FOCUSED, 1] and message.sender != bus.unique_name:
            on_focus((message.sender or "", message.path or ""))

    await listen(bus, f"interface='{PREFIX}Event.Object',member='StateChanged',arg0='focused'", notice)
