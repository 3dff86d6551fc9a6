"""The control interface on the session bus."""

from collections.abc import Callable

from dbus_fast import DBusError, NameFlag, RequestNameReply
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusStr
from dbus_fast.service import ServiceInterface, dbus_method

from ..schema.actions import ACTIONS
from ..schema.control import INTERFACE, NAME
from ..schema.errors import A11ydError

REFUSED = "org.a11yd.Error.Refused"


class Control(ServiceInterface):
    def __init__(self, perform: Callable[[str], None]) -> None:
        super().__init__(INTERFACE)
        self._perform = perform

    @dbus_method(name="Do")
    def do(self, action: DBusStr) -> None:
        if action not in ACTIONS:
            raise DBusError(REFUSED, f"There is no action {action!r}. 'a11yd do --help' lists them.")
        try:
            self._perform(action)
        except A11ydError as error:
            raise DBusError(REFUSED, str(error)) from None


async def claim_name(session: MessageBus) -> None:
    if await session.request_name(NAME, NameFlag.DO_NOT_QUEUE) != RequestNameReply.PRIMARY_OWNER:
        raise A11ydError("a11yd is already running.")
