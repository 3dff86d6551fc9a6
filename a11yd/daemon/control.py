"""The control interface on the session bus, and its client."""

from collections.abc import Callable

from dbus_fast import DBusError, ErrorType, NameFlag, RequestNameReply
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusStr
from dbus_fast.service import ServiceInterface, dbus_method

from ..atspi.bus import call, session_bus
from ..schema.actions import ACTIONS
from ..schema.errors import A11ydError

NAME = "org.a11yd.Daemon"
PATH = "/org/a11yd/Daemon"
INTERFACE = "org.a11yd.Control1"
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


async def request(action: str) -> None:
    session = await session_bus()
    try:
        await call(session, (NAME, PATH), f"{INTERFACE}.Do", "s", action, seconds=5)
    except DBusError as error:
        absent = error.type == ErrorType.SERVICE_UNKNOWN.value
        raise A11ydError("a11yd is not running. Start it with: a11yd run" if absent else error.text) from None
    except TimeoutError:
        raise A11ydError("a11yd does not answer.") from None
    finally:
        session.disconnect()
