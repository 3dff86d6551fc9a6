"""Answers for our tree on the accessibility bus. Nothing here waits for anything."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import Any

from dbus_fast import DBusError, ErrorType, Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.signature import get_signature_tree

from ..messages import tr
from ..schema.actions import Request
from ..schema.atspi_names import AtspiRole, AtspiState
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.keys import Key
from ..schema.nodes import Node, Update
from ..schema.roles import Role
from ..system.dbus_connection import CALL_FAILED, call, send
from . import cache, constants, events
from .bus import PREFIX, REGISTRY, ROOT
from .echo_guard import EchoGuard
from .interfaces import INTERFACES
from .interfaces.shape import Interface
from .objects import Objects, Published

PROPERTIES = "org.freedesktop.DBus.Properties"
PAUSE = 0.16  # seconds; Orca 48 drops an announcement that comes within 0.1 of the last
NOTICES = 3  # stay in the tree, since the screen reader may not have fetched one when the next comes


class Server:
    """Our application on the bus."""

    def __init__(self, bus: MessageBus, act: Callable[[Request], None]) -> None:
        self._bus, self._act = bus, act
        self._update: Update | None = None
        self._notices: deque[Node] = deque(maxlen=NOTICES)
        self._unsaid: list[str] = []
        self._is_pausing = False
        self._objects = self._current()
        self._guard = EchoGuard(self._signal_role)

    def serve(self, bus: MessageBus) -> None:
        self._bus = bus
        self._objects = self._current()
        bus.add_message_handler(self._answer)

    async def register(self) -> None:
        try:
            root = self._objects.root.reference
            await call(self._bus, (REGISTRY, ROOT), PREFIX + "Socket.Embed", "(so)", root, seconds=9)
        except CALL_FAILED:
            raise A11ydError(tr("The accessibility registry does not answer. Log out and in again.")) from None

    def publish(self, update: Update | None) -> None:
        last, self._update = self._update, update
        if update and last and update.root is last.root and update.origin == last.origin:
            self._send(events.focus_changes(self._objects, update.focus))
        elif update != last:
            if update is None:
                self._notices.clear()
            self._signal_changes()

    def guard_echo(self, readers: Collection[str]) -> None:
        """Of the screen readers that take their own keys, by their names on the bus."""
        self._guard.readers = readers
        self._send(())

    def note_key(self, key: Key) -> None:
        self._guard.note_key(key)

    def announce(self, message: str, as_event: bool) -> None:
        """Screen readers that know no Announcement event speak a notification that is shown."""
        if as_event:
            self._unsaid.append(message)
            if not self._is_pausing:
                self._announce_unsaid()
            return
        self._notices.append(Node(Role.NOTIFICATION, Box(0, 0, 0, 0), message))
        self._signal_changes()
        send(self._bus, events.state_event(self._objects.by_id[self._notices[-1].id], AtspiState.SHOWING, True))

    def _announce_unsaid(self) -> None:
        words, self._unsaid = " ".join(self._unsaid), []
        self._is_pausing = bool(words)
        if words:
            source = self._objects.by_id[self._update.root.id] if self._update else self._objects.root
            send(self._bus, events.event(source, "Object.Announcement", first=1, data=Variant("s", words)))
            asyncio.get_running_loop().call_later(PAUSE, self._announce_unsaid)

    def _current(self) -> Objects:
        return Objects(self._bus.unique_name or "", self._update, self._notices, self._act)

    def _signal_changes(self) -> None:
        old, self._objects = self._objects, self._current()
        self._send(events.changes(old, self._objects))

    def _send(self, signals: Iterable[Message]) -> None:
        update = self._update
        self._guard.follow(self._objects, update.root if update else None, bool(update and update.passes_typing))
        for signal in signals:
            own = self._objects.by_path.get(signal.path or "")
            if own and signal.body[:2] == [AtspiState.FOCUSED, True] and self._guard.may_hide_a_password(own.node):
                self._focus_silently(own)
                continue
            send(self._bus, signal)
            added = self._objects.by_path[signal.body[0][0][1]] if signal.member == "AddAccessible" else None
            if added and added.node.id in self._guard.masked:
                self._signal_role(added.node.id)

    def _focus_silently(self, field: Published) -> None:
        """Orca goes without a word to a focused field whose caret moves."""
        send(self._bus, events.added(field))
        self._signal_role(field.node.id)
        send(self._bus, events.event(field, "Object.TextCaretMoved"))
        node = field.node
        words = tr("{name}, entry.", name=node.spoken_name)
        self.announce(
            f"{words} {node.placeholder}" if node.placeholder not in ("", node.name) else words, as_event=True
        )

    def _signal_masked_roles(self) -> None:
        """The Cache interface gives every client the true ones."""
        for node in self._guard.masked:
            self._signal_role(node)

    def _signal_role(self, node: int) -> None:
        for reader in self._guard.readers if node in self._objects.by_id else ():
            signal = events.role_event(self._objects.by_id[node])
            signal.destination = reader
            send(self._bus, signal)

    def _answer(self, message: Message) -> Message | None:
        if message.message_type != MessageType.METHOD_CALL or message.interface == "org.freedesktop.DBus.Peer":
            return None
        self._guard.note_question(message.sender)
        try:
            signature, result = self._result(message)
        except DBusError as error:
            return Message.new_error(message, error.type, error.text)
        values = len(get_signature_tree(signature).types)
        return Message.new_method_return(message, signature, [result] if values == 1 else list(result or ()))

    def _result(self, message: Message) -> tuple[str, Any]:
        if (message.path, message.member, message.signature) == (cache.PATH, "GetItems", ""):
            asyncio.get_running_loop().call_soon(self._signal_masked_roles)
            return "a" + cache.ITEM, [cache.item(own) for own in self._objects.by_id.values()]
        own = self._objects.by_path.get(message.path or "")
        if own is None:
            raise DBusError(ErrorType.UNKNOWN_OBJECT, "No such object")
        if message.member == "GetRole" and message.sender in self._guard.readers and own.node.id in self._guard.masked:
            return "u", constants.ROLES.index(AtspiRole.PASSWORD_TEXT)
        if message.interface == PROPERTIES:
            return _property_result(own, message)
        method = _interface(own, message.interface or "").methods.get(message.member or "")
        if method is None:
            raise DBusError(ErrorType.UNKNOWN_METHOD, "No such method")
        takes, gives, function = method
        if message.signature != takes:
            raise DBusError(ErrorType.INVALID_ARGS, f"Expected the signature '{takes}'")
        return gives, function(own, *message.body)


def _interface(own: Published, name: str) -> Interface:
    if name.removeprefix(PREFIX) not in own.interfaces:
        raise DBusError(ErrorType.UNKNOWN_INTERFACE, "No such interface")
    return INTERFACES[name.removeprefix(PREFIX)]


def _property_result(own: Published, message: Message) -> tuple[str, Any]:
    if {"GetAll": "s", "Get": "ss", "Set": "ssv"}.get(message.member or "") != message.signature:
        raise DBusError(ErrorType.INVALID_ARGS, "Not a call of the Properties interface")
    interface = _interface(own, message.body[0])
    if message.member == "GetAll":
        return "a{sv}", {name: Variant(kind, get(own)) for name, (kind, get) in interface.properties.items()}
    name = message.body[1]
    if name not in interface.properties:
        raise DBusError(ErrorType.UNKNOWN_PROPERTY, "No such property")
    kind, get = interface.properties[name]
    if message.member == "Get":
        return "v", Variant(kind, get(own))
    if name not in interface.setters:
        raise DBusError(ErrorType.PROPERTY_READ_ONLY, "The property is read-only")
    if message.body[2].signature != kind:
        raise DBusError(ErrorType.INVALID_ARGS, f"Expected the type '{kind}'")
    interface.setters[name](own, message.body[2].value)
    return "", None
