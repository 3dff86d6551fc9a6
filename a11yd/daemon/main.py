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

from ..atspi.bus import accessibility_bus
from ..atspi.registration import Registration
from ..desktop.factory import open_desktop
from ..desktop.screen_lock import ScreenLock
from ..live import heap
from ..live.snapshotter import Snapshotter
from ..messages import tr
from ..schema.actions import Action
from ..schema.bus_names import PATH
from ..schema.errors import A11ydError
from ..system import crash_reports, watchdog
from ..system.dbus_connection import DAEMON, call, session_bus
from ..vision.captions.captioner import Captioner
from ..voice.speaker import Speaker
from . import dbus_service, health
from .core import status
from .core.commands.dispatcher import paused_words
from .core.machine import Core
from .core.model import events
from .core.model.state import DaemonState
from .io.caption_queue import CaptionQueue
from .io.desktop_listener import DesktopListener
from .io.performer import Performer
from .io.presenter import Presenter
from .preferences import Preferences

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
    """Connects each source of events to the performer."""

    def __init__(
        self, session: MessageBus, bus: MessageBus, paused: health.Flag, report: Callable[[str], None]
    ) -> None:
        self._session, self._report = session, report
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._preferences = preferences = Preferences()
        desktop, self._keyboard = open_desktop(
            lambda words: soon(self._presenter.say, words), partial(soon, self._post, events.PermissionGranted())
        )
        self._registration = Registration(
            bus,
            lambda request: self._post(events.NodeRequested(request)),
            lambda node: self._performer.notice_own_focus(node),
        )
        captioner, self._speaker = Captioner(preferences.settings.caption_model), Speaker()
        self._snapshotter, self._captions = Snapshotter(desktop, captioner.known), CaptionQueue(captioner)
        self._presenter: Presenter = Presenter(self._registration, self._speaker, preferences)
        self._core = Core(DaemonState(preferences.configuration, desktop.knows_every_window, is_paused=bool(paused)))
        self._performer: Performer = Performer(
            self._core,
            desktop,
            self._keyboard,
            self._registration,
            self._presenter,
            self._snapshotter,
            self._captions,
            preferences,
            paused,
        )
        self._listener = DesktopListener(desktop, self._performer)

    async def start(self, is_restarted: bool) -> None:
        sys.setswitchinterval(TURN)
        await self._registration.join()
        await ScreenLock(lambda is_locked: self._post(events.LockChanged(is_locked))).follow(self._session)
        await self._snapshotter.ready()
        gc.freeze()  # or each full collection would go through the libraries' objects, while a key waits
        self._notice_reader()
        state = self._core.state
        self._session.export(PATH, dbus_service.Control(self._performer, partial(status.facts, state)))
        key = state.bindings.spoken(Action.BROWSE_TOGGLE)
        greetings = [tr("a11yd is ready. In a window that your screen reader cannot read, press {key}.", key=key)]
        if is_restarted:
            greetings.append(tr("It has restarted after a fault."))
        if state.is_paused:
            greetings.append(paused_words(state))
        for words in (*greetings, *state.configuration.mistakes):
            self._report(words)
            self._presenter.say(words)
        if not state.reader_clients:
            self._report(tr("No screen reader is running."))

    async def run(self) -> None:
        say = self._presenter.say
        await self._until_stopped(
            self._listener.run(),
            self._keyboard.run(self._listener),
            self._registration.keep(self._session, self._notice_bus),
            self._registration.reader.follow(self._notice_reader),
            self._captions.run(self._performer.notice_caption, say),
            self._speaker.run(lambda: self._post(events.VoiceChanged(self._speaker.is_speaking)), self._report),
            self._preferences.follow(self._performer.notice_preferences, say),
            health.watch(self._snapshotter, partial(self._post, events.StallEnded())),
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
        self._post(events.WindowChanged(None))  # which takes the tree off the bus
        if not stopped.is_set():
            self._presenter.say(tr("a11yd has stopped because of an error."))
            await asyncio.sleep(LAST_WORDS)
        try:
            for task in done:
                task.result()
        except* ConnectionClosedError:
            raise A11ydError(tr("The connection to the display was lost.")) from None
        except* A11ydError as errors:
            raise errors.exceptions[0] from None

    def _post(self, event: events.Event) -> None:
        self._performer.post(event)

    def _notice_reader(self) -> None:
        reader = self._registration.reader
        self._presenter.notice_reader()
        self._post(events.ReaderChanged(frozenset(reader.clients), reader.needs_keys))

    def _notice_bus(self) -> None:
        self._performer.notice_own_focus(None)
        self._post(events.BusRestarted())
        self._notice_reader()
