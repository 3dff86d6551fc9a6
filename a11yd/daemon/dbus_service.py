"""The control interface on the session bus."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Annotated

from dbus_fast import DBusError, NameFlag, RequestNameReply
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusSignature, DBusStr
from dbus_fast.service import ServiceInterface, dbus_method

from ..messages import tr
from ..schema.actions import Action
from ..schema.bus_names import INTERFACE, NAME
from ..schema.commands import Command
from ..schema.errors import A11ydError
from .core.model.events import CommandGiven
from .io.performer import Performer

REFUSED = "org.a11yd.Error.Refused"

Facts = Annotated[dict[str, str], DBusSignature("a{ss}")]


class Control(ServiceInterface):
    """org.a11yd.Control1."""

    def __init__(self, performer: Performer, status: Callable[[], dict[str, str]]) -> None:
        super().__init__(INTERFACE)
        self._performer, self._status = performer, status

    @dbus_method(name="Do")
    async def do(self, command: DBusStr) -> None:
        with _refusing():
            await self._performer.ask(CommandGiven(Command.parse(command)))

    @dbus_method(name="Label")
    async def label(self, name: DBusStr) -> DBusStr:
        with _refusing():
            if not name:  # which would ask for one
                raise A11ydError(tr("Give the label's text."))
            return str(await self._performer.ask(CommandGiven(Command(Action.LABEL, name))))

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
