"""Where the accessibility bus and its registry are."""

import os
from typing import Any

from dbus_fast.aio import MessageBus

from ..messages import tr
from ..schema.errors import A11ydError
from ..system.dbus_connection import CALL_FAILED, UNREACHABLE, Reference, call, connect, get_property

PREFIX = "org.a11y.atspi."
ROOT = "/org/a11y/atspi/accessible/root"
REGISTRY = "org.a11y.atspi.Registry"


async def property_of(bus: MessageBus, target: Reference, interface: str, name: str, seconds: float) -> Any:
    return await get_property(bus, target, PREFIX + interface, name, seconds)


async def accessibility_bus(session: MessageBus) -> MessageBus:
    try:
        launcher = "org.a11y.Bus", "/org/a11y/bus"
        address = os.environ.get("AT_SPI_BUS_ADDRESS") or await call(
            session, launcher, "org.a11y.Bus.GetAddress", seconds=9
        )
        return await connect(address)
    except (*UNREACHABLE, *CALL_FAILED):
        raise A11ydError(tr("There is no accessibility bus. Install at-spi2-core and log in again.")) from None
