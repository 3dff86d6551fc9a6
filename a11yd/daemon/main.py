"""Puts the daemon together."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from functools import partial

from dbus_fast.aio import MessageBus
from Xlib.error import ConnectionClosedError

from ..atspi.bus import DAEMON, accessibility_bus, call, session_bus
from ..atspi.registration import Registration
from ..desktop.factory import open_desktop
from ..desktop.screen_lock import ScreenLock
from ..live import heap
from ..live.pointer import Clicker
from ..live.snapshotter import Looker
from ..messages import tr
from ..schema.bus_names import PATH
from ..schema.errors import A11ydError
from ..settings import chords
from ..system import crash_reports, watchdog
from ..system.blocking_bus import Session
from ..vision.captions.captioner import Captioner
from ..voice.speaker import Speaker
from . import dbus_service, health
from .bindings import GUARDED
from .commanding import Commander
from .describing import Describer
from .framing import Framer
from .keys import KeyRouter
from .labelling import Labeller
from .preferences import Preferences
from .presenting import Presenter
from .status import Status
from .surroundings import Surroundings
from .watching import Watcher

TURN = 0.0002  # seconds for which recognition may keep the interpreter from a key
LAST_WORDS = 1  # seconds for the screen reader to fetch them


async def run(report: Callable[[str], None]) -> None:
    """Runs until it is signalled. `report` gets lines for the terminal, and never any text from the screen."""
    heap.use_one_heap()
    crash_reports.keep_the_screen_out_of_logs()
    session = await session_bus()
    await dbus_service.claim_name(session)
    session_id = await call(session, DAEMON, "org.freedesktop.DBus.GetId", seconds=9)
    running, paused = (health.Flag(session_id, name) for name in ("running", "paused"))
    daemon = Daemon(session, await accessibility_bus(session), paused, report)
    try:
        await daemon.start(is_restarted=bool(running))
        running.set(True)
        await daemon.run()
    except A11ydError:
        raise
    except Exception as error:
        crash_reports.report_fault(error)
        os._exit(watchdog.FAULT)  # the usual way out waits for threads, and one may be stuck
    for flag in (running, paused):
        flag.set(False)


class Daemon:
    def __init__(
        self, session: MessageBus, bus: MessageBus, paused: health.Flag, report: Callable[[str], None]
    ) -> None:
        self._session, self._report = session, report
        soon, platform = asyncio.get_running_loop().call_soon_threadsafe, Session()
        self._preferences = preferences = Preferences()
        desktop, self._keyboard = open_desktop(
            lambda words: soon(self._say, words), partial(soon, lambda: self._watcher.retry()), platform
        )
        self._lock = ScreenLock(platform, partial(soon, self._notice_lock))
        self._captioner = Captioner(preferences.settings.caption_model)
        self._link = link = Registration(
            bus, lambda request: self._commander.serve(request), lambda node: self._watcher.see_native_focus(node)
        )
        self._speaker, framer = Speaker(), Framer(desktop)
        self._router: KeyRouter = KeyRouter(
            self._keyboard, link.reader, self._speaker, preferences, lambda own: self._commander.perform_aloud(own)
        )
        self._router.is_paused, self._router.is_locked = bool(paused), self._lock.is_locked
        self._around = Surroundings(
            desktop,
            Looker(desktop, self._captioner.known),
            Clicker(desktop, framer.focused_window),
            Describer(self._captioner),
            Labeller(preferences, self._notice_preferences),
            Presenter(link.server, link.reader, self._speaker, preferences),
            preferences,
            self._router.replan,
            self._router.echo,
        )
        self._watcher: Watcher = Watcher(self._around, self._router, framer, link, self._notice_window)
        self._commander: Commander = Commander(self._around, self._router, self._watcher, paused.set)
        self._status = Status(self._watcher, self._router, link.reader, preferences)

    async def start(self, is_restarted: bool) -> None:
        sys.setswitchinterval(TURN)
        await self._link.join()
        self._around.presenter.notice_reader()
        await self._around.looker.ready()
        gc.freeze()  # or each full collection would go through the libraries' objects, while a key waits
        self._session.export(PATH, dbus_service.Control(self._commander, self._status.facts))
        key = self._preferences.bindings.spoken("browse-toggle")
        for words in filter(None, [
            tr("a11yd is ready. In a window that your screen reader cannot read, press {key}.", key=key),
            tr("It has restarted after a fault.") * is_restarted,
            self._commander.paused_words() * self._router.is_paused,
            *self._preferences.mistakes.values(),
        ]):  # fmt: skip
            self._report(words)
            self._say(words)
        if not self._link.reader.is_listening:
            self._report(tr("No screen reader is running."))
        self._router.replan()

    async def run(self) -> None:
        await self._until_stopped(
            self._watcher.run(),
            self._keyboard.run(self._router.judge, self._notice_taken_key),
            self._link.keep(self._session, self._notice_bus),
            self._link.reader.follow(self._notice_reader),
            self._around.describer.run(self._watcher.reconsider, self._say),
            self._speaker.run(self._router.replan, self._report),
            self._preferences.follow(self._notice_preferences, self._say),
            health.watch(self._around.looker, self._notice_lapse),
        )

    async def _until_stopped(self, *jobs: Coroutine[None, None, None]) -> None:
        stopped = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
        tasks = [asyncio.create_task(stopped.wait()), *map(asyncio.create_task, jobs)]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        await asyncio.gather(*pending, return_exceptions=True)
        if not stopped.is_set():
            self._say(tr("a11yd has stopped because of an error."))
            await asyncio.sleep(LAST_WORDS)
        try:
            for task in done:
                task.result()
        except* ConnectionClosedError:
            raise A11ydError(tr("The connection to the display was lost.")) from None
        except* A11ydError as errors:
            raise errors.exceptions[0] from None

    def _say(self, words: str) -> None:
        self._around.say(words)

    def _notice_window(self) -> None:
        self._commander.notice_window()
        self._status.notice_window()

    def _notice_preferences(self) -> None:
        self._captioner.use(self._preferences.settings.caption_model)
        self._around.presenter.notice_reader()
        self._watcher.reconsider()

    def _notice_lock(self) -> None:
        self._router.is_locked = self._lock.is_locked
        self._watcher.reconsider()

    def _notice_reader(self) -> None:
        if self._around.presenter.notice_reader() and self._watcher.visit:
            self._watcher.visit.introduce_again()
        self._router.replan()

    def _notice_bus(self) -> None:
        self._watcher.notice_bus()
        if self._watcher.visit:
            self._say(tr("The accessibility service restarted. a11yd is connected again."))
        self._notice_reader()

    def _notice_lapse(self) -> None:
        if self._router.mode in GUARDED:
            self._say(tr("a11yd answers again, and browse mode is on. Meanwhile the keys went to the app."))

    def _notice_taken_key(self, chord: str) -> None:
        if chord not in self._router.taken:
            self._router.taken.add(chord)
            words = tr(
                "a11yd cannot have the key {key}: another program has it, or the layout lacks it. "
                "Choose another in the settings, or bind a desktop shortcut to a11yd do.",
                key=chords.spoken(chord),
            )
            self._say(words)
