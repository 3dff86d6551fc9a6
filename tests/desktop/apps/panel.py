"""A desktop panel's side of the StatusNotifier protocol. It prints the name of each item that registers."""

import asyncio

from dbus_fast import PropertyAccess
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusBool, DBusStr
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property


class Watcher(ServiceInterface):
    @dbus_method(name="RegisterStatusNotifierItem")
    def register(self, service: DBusStr) -> None:
        print(service, flush=True)

    @dbus_property(PropertyAccess.READ, name="IsStatusNotifierHostRegistered")
    def has_host(self) -> DBusBool:
        return True


async def main():
    bus = await MessageBus().connect()
    bus.export("/StatusNotifierWatcher", Watcher("org.kde.StatusNotifierWatcher"))
    await bus.request_name("org.kde.StatusNotifierWatcher")
    await bus.wait_for_disconnect()


asyncio.run(main())
