"""Puts the daemon together."""

import asyncio
import contextlib
import gc
import signal
import sys
from collections.abc import Callable
from functools import partial

from dbus_fast.aio import MessageBus
from Xlib.error import ConnectionClosedError

from .. import settings
from ..atspi import probe
from ..atspi.bus import accessibility_bus, session_bus
from ..atspi.screen_reader import ScreenReader
from ..atspi.server import Server
from ..desktop.x11.desktop import X11Desktop
from ..desktop.x11.keyboard import X11Keyboard
from ..schema.actions import Request
from ..schema.control import PATH
from ..schema.errors import A11ydError
from ..vision.captions.captioner import Captioner
from . import control, memory
from .bindings import TOGGLE, spoken
from .clicking import Clicker
from .describing import Describer
from .keys import KeyRouter
from .looking import Looker
from .surroundings import Surroundings
from .watching import Watcher

TURN = 0.0002  # seconds for which recognition may keep the interpreter from a key
LAST_WORDS = 1  # seconds for the screen reader to fetch them
READY = f"a11yd is ready. In a window that your screen reader cannot read, press {spoken(TOGGLE)}."


async def run(report: Callable[[str], None]) -> None:
    """Runs until it is signalled. `report` gets lines for the terminal, and never any text from the screen."""
    model = settings.load().caption_model
    memory.use_one_heap()
    desktop, captioner = X11Desktop(), Captioner(model)
    looker = Looker(desktop, captioner.known if model else lambda _: "")
    sys.setswitchinterval(TURN)
    session = await session_bus()
    await control.claim_name(session)
    bus = await accessibility_bus(session)
    keyboard, reader = X11Keyboard(), ScreenReader(bus)
    router = KeyRouter(keyboard, reader)

    def say(message: str) -> None:
        server.announce(message, reader.hears_announcements)

    def perform(action: str | Request) -> None:
        if watcher.visit:
            watcher.visit.command(action)
        elif isinstance(action, str):
            raise A11ydError("a11yd is not reading the focused window.")

    def key_is_taken(chord: str) -> None:
        say(
            f"a11yd cannot have the key {spoken(chord)}: another program has it, or the layout lacks it. "
            "Bind a desktop shortcut to a11yd do instead."
        )

    server = Server(bus, perform)
    describer = Describer(captioner)
    around = Surroundings(desktop, looker, Clicker(desktop), describer.want, server.publish, say, router.replan,
                          router.echo)  # fmt: skip
    watcher = Watcher(around, router, partial(probe.exposure, bus))
    await server.start()
    await reader.refresh()
    session.export(PATH, control.Control(perform))
    await looker.ready()
    gc.freeze()  # or each full collection would go through the libraries' objects, while a key waits
    report(READY)
    if reader.is_listening:
        say(READY)
    else:
        report("No screen reader is running. Start Orca to hear a11yd.")
        await _say_without_screen_reader(f"{READY} Start Orca to hear it.")

    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    jobs = [stopped.wait(), watcher.run(), keyboard.run(router.judge, key_is_taken), reader.follow(router.replan),
            describer.run(watcher.take_captions, say), _fail_on_disconnect(bus)]  # fmt: skip
    done, pending = await asyncio.wait(map(asyncio.create_task, jobs), return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    await asyncio.gather(*pending, return_exceptions=True)
    if not stopped.is_set() and bus.connected:
        say("a11yd has stopped because of an error. Its terminal has the cause.")
        await asyncio.sleep(LAST_WORDS)
    try:
        for task in done:
            task.result()
    except* ConnectionClosedError:
        raise A11ydError("The connection to the display was lost.") from None


async def _fail_on_disconnect(bus: MessageBus) -> None:
    with contextlib.suppress(EOFError, OSError):
        await bus.wait_for_disconnect()
    raise A11ydError("The accessibility bus has closed.")


async def _say_without_screen_reader(message: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        await asyncio.create_subprocess_exec("spd-say", "--", message, stderr=asyncio.subprocess.DEVNULL)
