"""Random calls to the real server, over a real bus."""

import asyncio
import random
from functools import partial

import pytest
from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.signature import get_signature_tree
from harness import CONTROLS, TkApp, a11yd, screenshot, service

from a11yd.atspi import cache
from a11yd.atspi.bus import PREFIX, accessibility_bus
from a11yd.atspi.interfaces import INTERFACES
from a11yd.atspi.objects import Objects
from a11yd.atspi.registration import Registration
from a11yd.demo.sandbox import Sandbox, stop
from a11yd.schema import bus_names
from a11yd.schema.commands import COMMANDS
from a11yd.schema.geometry import Box
from a11yd.schema.nodes import Node, Update
from a11yd.system.dbus_connection import DAEMON, call, session_bus

DESKTOP = partial(Sandbox, has_speech=False)
PROPERTIES = "org.freedesktop.DBus.Properties"
PROPER = {f"org.freedesktop.DBus.Error.{name}" for name in
          ("UnknownObject", "UnknownMethod", "UnknownInterface", "UnknownProperty",
           "InvalidArgs", "PropertyReadOnly")}  # fmt: skip
VALUES = {
    "i": [-(2**31), -2, -1, 0, 0, 1, 1, 2, 3, 7, 99, 2**31 - 1],
    "u": [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 2**32 - 1],
    "b": [False, True],
    "d": [0.0, 50.0, -1e308, 1e308, float("nan"), float("inf")],
    "s": ["", " ", "Name", "é\n%s{0}", "x" * 5000],
}


def values_for(signature, chance):
    def value(kind):
        own = chance.choice(list(VALUES))
        return Variant(own, value(own)) if kind == "v" else chance.choice(VALUES[kind])

    return [value(kind.token) for kind in get_signature_tree(signature).types]


def random_call(name, objects, chance):
    """Mostly a right call with wild values, since a wrong one gets no further than the first check."""
    own = chance.choice(list(objects.by_id.values()))
    path = own.path if chance.random() < 0.9 else chance.choice(["/", f"{own.path}9999", cache.PATH, own.null[1]])
    kind = chance.choice(own.interfaces if chance.random() < 0.9 else list(INTERFACES))
    members = INTERFACES[kind].methods
    if chance.random() < 0.3 or not members:
        member, tail = chance.choice([("Get", "s"), ("GetAll", ""), ("Set", "sv")])
        body = [PREFIX + kind, chance.choice([*INTERFACES[kind].properties, "Nothing"]), *values_for("v", chance)]
        message = Message(name, path, PROPERTIES, member, signature=f"s{tail}", body=body[: 1 + len(tail)])
    else:
        member = chance.choice([*members, "GetItems"])
        takes = members.get(member, ("",))[0]
        message = Message(name, path, PREFIX + kind, member, signature=takes, body=values_for(takes, chance))
    if chance.random() < 0.15:
        signature = "".join(chance.choices("iubdsv", k=chance.randrange(4)))
        interface = chance.choice([message.interface, None])
        return Message(name, path, interface, message.member, signature=signature, body=values_for(signature, chance))
    return message


@pytest.fixture
def on_bus(sandbox, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", sandbox.environment["DBUS_SESSION_BUS_ADDRESS"])
    monkeypatch.delenv("AT_SPI_BUS_ADDRESS", raising=False)

    async def connected(test):
        session = await session_bus()
        link = Registration(await accessibility_bus(session), lambda _: None, print)
        await link.join()
        await test(link, await accessibility_bus(session))

    return lambda test: asyncio.run(connected(test))


@pytest.fixture(scope="module")
def trees(sandbox):
    """Of real windows, which between them have every interface."""
    import a11yd

    found = []
    for script in (CONTROLS, *map(CONTROLS.with_name, ("library.tcl", "notes.tcl"))):
        app = TkApp(sandbox, script)
        app.ask("after 200; update")
        found.append(a11yd.scan(screenshot(sandbox)))
        stop(app.process)
    return found


def test_any_call_about_a_node_gets_a_proper_answer(on_bus, trees):
    async def test(link, client):
        chance, answered = random.Random(1), set()
        for tree in trees:
            link.server.publish(update := Update(tree, (40, 30), tree.leaves()[0].id))
            objects = Objects(link.bus.unique_name, update, (), print)
            for _ in range(2500):
                message = random_call(link.bus.unique_name, objects, chance)
                reply = await asyncio.wait_for(client.call(message), 20)
                if reply.message_type == MessageType.ERROR:
                    assert reply.error_name in PROPER, (message, message.body, reply.body)
                elif message.interface == PROPERTIES:
                    answered.add(message.body[0].removeprefix(PREFIX))
        assert answered == set(INTERFACES)

    on_bus(test)


def test_a_bus_that_stands_still_loses_no_signal(on_bus, sandbox):
    async def test(link, client):
        added = []
        client.add_message_handler(lambda own: added.append(own) if own.member == "AddAccessible" else None)
        await call(client, DAEMON, f"{DAEMON[0]}.AddMatch", "s", f"sender='{link.bus.unique_name}'", seconds=20)
        rows = tuple(Node("text", Box(0, row, 9, 1), f"Row {row}") for row in range(3000))
        (bus := service(sandbox, "accessibility.conf")).suspend()
        try:
            link.server.publish(Update(Node("window", Box(0, 0, 9, 3000), children=rows), (0, 0)))
        finally:
            bus.resume()
        await call(client, (link.bus.unique_name, "/"), "org.freedesktop.DBus.Peer.Ping", seconds=30)
        assert len(added) == 3001

    on_bus(test)


def test_any_call_to_the_control_interface_gets_a_proper_answer(sandbox, tmp_path):
    async def test():
        client, chance = await MessageBus(sandbox.environment["DBUS_SESSION_BUS_ADDRESS"]).connect(), random.Random(2)
        for _ in range(400):
            member, signature = chance.choice(["Do", "Do", "Do", "Label", "Status", "Nothing"]), "s"
            body = [chance.choice([*COMMANDS, ""]) + chance.choice(["", "", "", f" {chance.choice(VALUES['s'])}"])]
            if chance.random() < 0.3:
                body = values_for(signature := "".join(chance.choices("iubdsv", k=chance.randrange(3))), chance)
            path = chance.choice([bus_names.PATH] * 9 + ["/gone"])
            message = Message(bus_names.NAME, path, bus_names.INTERFACE, member, signature=signature, body=body)
            reply = await asyncio.wait_for(client.call(message), 20)
            assert reply.error_name in {None, "org.a11yd.Error.Refused", *PROPER}, (member, body, reply.body)
            await asyncio.sleep(0.01)

    TkApp(sandbox, CONTROLS)
    with (tmp_path / "errors").open("w") as errors:
        sandbox.start_daemon(stderr=errors)
    asyncio.run(test())
    assert a11yd(sandbox, "status").returncode == 0
    assert (tmp_path / "errors").read_text() == ""
