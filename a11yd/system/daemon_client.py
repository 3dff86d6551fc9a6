"""Calls the daemon. With jeepney, since asyncio and dbus-fast would double the time that `a11yd do` takes."""

from typing import Any

from jeepney import DBusAddress, MessageType, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.low_level import HeaderFields

from ..messages import tr
from ..schema import bus_names
from ..schema.errors import A11ydError

DAEMON = DBusAddress(bus_names.PATH, bus_names.NAME, bus_names.INTERFACE)
PATIENCE = 5  # seconds


def do(command: str) -> None:
    _call("Do", command)


def label(name: str) -> str:
    return str(_call("Label", name))


def status() -> dict[str, str]:
    return dict(_call("Status"))


def is_running() -> bool:
    try:
        return bool(status())
    except A11ydError:
        return False


def has_owner(name: str) -> bool:
    return bool(_call("NameHasOwner", name, address=message_bus))


def _call(method: str, *words: str, address: DBusAddress = DAEMON) -> Any:
    message = new_method_call(address, method, "s" * len(words) or None, words)
    try:
        connection = open_dbus_connection(bus_names.session_address())
    except (OSError, RuntimeError, ValueError):
        raise A11ydError(bus_names.NO_SESSION) from None
    try:
        with connection:
            reply = connection.send_and_get_reply(message, timeout=PATIENCE)
    except TimeoutError:
        raise A11ydError(tr("a11yd does not answer.")) from None
    except UnicodeEncodeError:
        raise A11ydError(tr("The text is not UTF-8.")) from None
    if reply.header.message_type == MessageType.error:
        name = reply.header.fields[HeaderFields.error_name].rpartition(".")[2]
        causes = {"ServiceUnknown": tr("a11yd is not running. Start it with: a11yd run"),
                  "UnknownMethod": tr("a11yd is still starting.")}  # fmt: skip
        raise A11ydError(causes.get(name) or reply.body[0])
    return reply.body[0] if reply.body else None
