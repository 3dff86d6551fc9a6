"""Calls the daemon. With jeepney, since asyncio and dbus-fast would double the time that `a11yd do` takes."""

from jeepney import DBusAddress, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.low_level import HeaderFields

from ..schema import control
from ..schema.errors import A11ydError

PATIENCE = 5  # seconds


def request(action: str) -> None:
    message = new_method_call(DBusAddress(control.PATH, control.NAME, control.INTERFACE), "Do", "s", (action,))
    try:
        connection = open_dbus_connection(control.session_address())
    except (OSError, RuntimeError, ValueError):
        raise A11ydError(control.NO_SESSION) from None
    try:
        with connection:
            reply = connection.send_and_get_reply(message, timeout=PATIENCE)
    except TimeoutError:
        raise A11ydError("a11yd does not answer.") from None
    if reply.header.message_type == MessageType.error:
        is_absent = reply.header.fields[HeaderFields.error_name].endswith(".ServiceUnknown")
        raise A11ydError("a11yd is not running. Start it with: a11yd run" if is_absent else reply.body[0])
