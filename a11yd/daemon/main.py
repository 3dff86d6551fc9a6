"""Puts the daemon together."""

import asyncio
import contextlib
import gc
import signal
import sys
from collections.abc import Callable, Coroutine

from dbus_fast.aio import MessageBus
from Xlib.error import ConnectionClosedError

from ..atspi import native
from ..atspi.bus import accessibility_bus, session_bus
from ..atspi.screen_reader import ScreenReader
from ..atspi.server import Server
from ..desktop.choosing import open_desktop
from ..desktop.locks import Lock
from ..messages import tr
from ..schema.control import PATH
from ..schema.errors import A11ydError
from ..settings import chords
from ..system.signals import Session
from ..vision.captions.captioner import Captioner
from ..voice.speaker import Speaker
from . import control, memory
from .clicking import Clicker
from .commanding import Commander
from .describing import Describer
from .framing import Framer
from .keys import KeyRouter
from .labelling import Labeller
from .looking import Looker
from .preferences import Preferences
from .presenting import Presenter
from .status import Status
from .surroundings import Surroundings
from .watching import Watcher

TURN = 0.0002  # seconds for which recognition may keep the interpreter from a key
LAST_WORDS = 1  # seconds for the screen reader to fetch them


async def run(report: Callable[[str], None]) -> None:
    """Runs until it is signalled. `report` gets lines for the terminal, and never any text from the screen."""
    memory.use_one_heap()
    loop, platform, preferences = asyncio.get_running_loop(), Session(), Preferences()
    session = await session_bus()
    await control.claim_name(session)
    is_built = asyncio.Event()

    def from_thread(work: Callable[..., None]) -> Callable[..., None]:
        async def once_built(*values: object) -> None:
            await is_built.wait()
            work(*values)

        def start(*values: object) -> None:
            asyncio.run_coroutine_threadsafe(once_built(*values), loop)

        return start

    desktop, keyboard = open_desktop(
        from_thread(lambda words: presenter.say(words)), from_thread(lambda: watcher.retry()), platform
    )
    lock = Lock(platform, from_thread(lambda: notice_lock()))
    captioner = Captioner(preferences.settings.caption_model)
    looker = Looker(desktop, captioner.known)
    sys.setswitchinterval(TURN)
    bus = await accessibility_bus(session)
    reader, speaker, framer = ScreenReader(bus), Speaker(), Framer(desktop)

    def notice_window() -> None:
        commander.notice_window()
        status.notice_window()

    def notice_preferences() -> None:
        captioner.use(preferences.settings.caption_model)
        presenter.notice_reader()
        watcher.reconsider()

    def notice_lock() -> None:
        router.is_locked = lock.is_locked
        watcher.reconsider()

    def notice_reader() -> None:
        presenter.notice_reader()
        router.replan()

    def key_is_taken(chord: str) -> None:
        router.taken.add(chord)
        words = tr(
            "a11yd cannot have the key {key}: another program has it, or the layout lacks it. "
            "Choose another in the settings, or bind a desktop shortcut to a11yd do.",
            key=chords.spoken(chord),
        )
        presenter.say(words)

    server = Server(bus, lambda request: commander.serve(request))
    await server.start()
    await reader.refresh()
    presenter, describer = Presenter(server, reader, speaker, preferences), Describer(captioner)
    router: KeyRouter = KeyRouter(
        keyboard, reader, speaker, preferences, lambda action: commander.perform_aloud(action)
    )
    clicker, labeller = Clicker(desktop, framer.focused_window), Labeller(preferences, notice_preferences)
    around = Surroundings(
        desktop, looker, clicker, describer, labeller, presenter, preferences, router.replan, router.echo
    )
    watcher = Watcher(around, router, framer, bus, notice_window)
    commander: Commander = Commander(around, router, watcher)
    status = Status(watcher, router, reader, preferences)
    await native.follow_focus(bus, watcher.see_native_focus)
    await looker.ready()
    gc.freeze()  # or each full collection would go through the libraries' objects, while a key waits
    session.export(PATH, control.Control(commander, status.facts))
    key = preferences.bindings.spoken("browse-toggle")
    ready = tr("a11yd is ready. In a window that your screen reader cannot read, press {key}.", key=key)
    for words in (ready, *preferences.mistakes.values()):
        report(words)
        presenter.say(words)
    if not reader.is_listening:
        report(tr("No screen reader is running."))
    router.is_locked = lock.is_locked
    router.replan()
    loop.call_later(0.1, is_built.set)

    jobs = [watcher.run(), keyboard.run(router.judge, key_is_taken), reader.follow(notice_reader),
            describer.run(watcher.reconsider, presenter.say), speaker.run(router.replan, report),
            preferences.follow(notice_preferences, presenter.say), _fail_on_disconnect(bus)]  # fmt: skip
    await _until_stopped(jobs, lambda words: presenter.say(words) if bus.connected else None)


async def _until_stopped(jobs: list[Coroutine[None, None, None]], say: Callable[[str], None]) -> None:
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    tasks = [asyncio.create_task(stopped.wait()), *map(asyncio.create_task, jobs)]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    await asyncio.gather(*pending, return_exceptions=True)
    if not stopped.is_set():
        say(tr("a11yd has stopped because of an error. Its terminal has the cause."))
        await asyncio.sleep(LAST_WORDS)
    try:
        for task in done:
            task.result()
    except* ConnectionClosedError:
        raise A11ydError(tr("The connection to the display was lost.")) from None


async def _fail_on_disconnect(bus: MessageBus) -> None:
    with contextlib.suppress(EOFError, OSError):
        await bus.wait_for_disconnect()
    raise A11ydError(tr("The accessibility bus has closed."))
