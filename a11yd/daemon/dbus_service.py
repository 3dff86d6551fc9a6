"""The control interface on the session bus."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Annotated

from dbus_fast import DBusError, NameFlag, RequestNameReply
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusSignature, DBusStr
from dbus_fast.service import ServiceInterface, dbus_method

from ..messages import tr
from ..schema.bus_names import INTERFACE, NAME
from ..schema.commands import COMMANDS, QUESTIONS
from ..schema.errors import A11ydError
from .commanding import Commander

REFUSED = "org.a11yd.Error.Refused"

Facts = Annotated[dict[str, str], DBusSignature("a{ss}")]


class Control(ServiceInterface):
    def __init__(self, commander: Commander, status: Callable[[], dict[str, str]]) -> None:
        super().__init__(INTERFACE)
        self._commander, self._status = commander, status

    @dbus_method(name="Do")
    async def do(self, command: DBusStr) -> None:
        action, _, text = command.partition(" ")
        with _refusing():
            if action not in COMMANDS:
                raise A11ydError(tr("There is no action {action!r}. 'a11yd do --help' lists them.", action=action))
            if text and action not in QUESTIONS:
                raise A11ydError(tr("The action {action} takes no text.", action=action))
            if action == "label" and text:
                await self._commander.label(text)
            else:
                self._commander.perform(command)

    @dbus_method(name="Label")
    async def label(self, name: DBusStr) -> DBusStr:
        with _refusing():
            return await self._commander.label(name)

    @dbus_method(name="Status")
    def status(self) -> Facts:
        return self._status()


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except A11ydError as error:
        raise DBusError(REFUSED, str(error)) from None


async def claim_name(session: MessageBus) -> None:
    if await session.request_name(NAME, NameFlag.DO_NOT_QUEUE) != RequestNameReply.PRIMARY_OWNER:
        raise A11ydError(tr("a11yd is already running."))
