"""The one place that hands events to the core and performs its effects."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Coroutine
from typing import Any

import pyperclip

from ...atspi.probe import probe
from ...atspi.registration import Registration
from ...desktop.protocol import Desktop, Keyboard
from ...labels.store import labels_file
from ...live.clicker import Clicker
from ...live.liveness import require_answer
from ...live.snapshotter import Snapshotter
from ...messages import tr
from ...schema.errors import A11ydError
from ...system.crash_reports import report_fault
from ...system.dbus_connection import Reference
from ...vision.text.easyocr_client import advice
from ..core.machine import Core
from ..core.model import effects, events, jobs
from ..core.model.steps import Effect, Job
from ..health import Flag
from ..preferences import Preferences
from .caption_queue import CaptionQueue
from .followed_window import FollowedWindow
from .label_writer import store_label
from .presenter import Presenter
from .surveyor import Surveyor


class Performer:
    """It decides nothing."""

    def __init__(
        self,
        core: Core,
        desktop: Desktop,
        keyboard: Keyboard,
        registration: Registration,
        presenter: Presenter,
        snapshotter: Snapshotter,
        captions: CaptionQueue,
        preferences: Preferences,
        paused: Flag,
    ) -> None:
        self._core, self._desktop, self._keyboard, self._registration = core, desktop, keyboard, registration
        self._presenter, self._snapshotter, self._captions = presenter, snapshotter, captions
        self._preferences, self._paused, self._clicker = preferences, paused, Clicker(desktop, snapshotter)
        self._events: deque[events.Event] = deque()
        self._replies: dict[events.Query, asyncio.Future[Any]] = {}
        self._tasks: dict[object, asyncio.Task[None]] = {}  # by the job, the followed window or the surveyor
        self._withdrawn: set[object] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._followed: FollowedWindow | None = None
        self._surveyor: Surveyor | None = None
        self._own_focus: Reference | None = None  # the last that any app's own tree reported

    def post(self, event: events.Event) -> None:
        """An event that an effect causes waits until the other effects have been performed."""
        self._events.append(event)
        if len(self._events) > 1:
            return
        while self._events:
            try:
                for effect in self._core.handle(self._events[0], time.monotonic()):
                    self._perform_safely(effect)
            finally:
                self._events.popleft()

    async def ask(self, query: events.Query) -> Any:
        self._replies[query] = reply = asyncio.get_running_loop().create_future()
        self.post(query)
        return await reply

    def notice_drawing(self) -> None:
        if self._followed:
            self._followed.scheduler.disturb()

    def notice_caption(self) -> None:
        if self._followed:
            self._followed.scheduler.rebuild(self._followed.scheduler.options)

    def notice_own_focus(self, node: Reference | None) -> None:
        self._own_focus = node
        if self._surveyor and node:
            self._surveyor.see_focus(node)

    def notice_preferences(self) -> None:
        self._captions.use(self._preferences.settings.caption_model)
        self._presenter.notice_reader()
        self.post(events.ConfigurationChanged(self._preferences.configuration))

    def _perform_safely(self, effect: Effect) -> None:
        """One that fails must not cost a key its verdict."""
        try:
            self._perform(effect)
        except Exception as error:
            self.post(events.Failed(error))

    def _perform(self, effect: Effect) -> None:
        match effect:
            case Job():
                self._start(effect, self._run_job(effect))
            case effects.Reply(query, value, error) if not (reply := self._replies.pop(query)).cancelled():
                if error:
                    reply.set_exception(error)
                else:
                    reply.set_result(value)
            case effects.Publish(update, is_narrated):
                self._presenter.publish(update, is_narrated)
            case effects.Say(words):
                self._presenter.say(words)
            case effects.NoteKey(key):
                self._presenter.note_key(key)
            case effects.HoldKeys(plan):
                self._keyboard.plan(plan)
            case effects.TellReader(key):
                self._registration.reader.tell(key)
            case effects.ExpectAnswer() if self._followed:
                self._followed.scheduler.prompt()
            case effects.Follow():
                self._follow(effect)
            case effects.Survey():
                self._survey(effect)
            case effects.PutPointerBack(even_from_a_popup):
                self._clicker.pointer.put_back(even_from_a_popup)
            case effects.Withdraw(job) if job in self._tasks:
                self._withdrawn.add(job)
            case effects.Cancel(job):
                self._stop(job)
            case effects.WakeAt(moment):
                self._wake_at(moment)
            case effects.SavePause(is_paused):
                self._paused.set(is_paused)
            case effects.ReportFault(error):
                report_fault(error)

    def _wake_at(self, moment: float) -> None:
        def wake() -> None:
            if time.monotonic() < moment:  # the loop rounds its timers
                self._wake_at(moment)
            else:
                self.post(events.TimePassed())

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_at(moment, wake) if moment < math.inf else None

    def _follow(self, follow: effects.Follow) -> None:
        if self._followed and self._followed.visit == follow.visit:
            self._followed.update(follow)
            return
        if last := self._followed:
            self._followed = None
            self._stop(last)
            last.close()
        if follow.visit is not None:
            self._followed = FollowedWindow(
                self._desktop, self._snapshotter, self._clicker, self._captions, self.post, follow
            )
            self._start(self._followed, self._followed.run())

    def _survey(self, survey: effects.Survey) -> None:
        if self._surveyor and survey.window and self._surveyor.frame == survey.frame:
            self._surveyor.see_window(survey.window)
            return
        self._stop(self._surveyor)
        self._surveyor = None
        if survey.frame and survey.window:
            self._surveyor = Surveyor(
                self._registration, self._snapshotter, self._preferences, self.post, survey.window, survey.frame
            )
            self._start(self._surveyor, self._surveyor.run())
            self.notice_own_focus(self._own_focus)

    def _start(self, name: object, work: Coroutine[None, None, None]) -> None:
        def end(task: asyncio.Task[None]) -> None:
            del self._tasks[name]
            self._withdrawn.discard(name)
            if not task.cancelled() and isinstance(error := task.exception(), Exception):
                self.post(events.Failed(error))

        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(end)

    def _stop(self, name: object) -> None:
        if task := self._tasks.get(name):
            task.cancel()

    async def _run_job(self, job: Job[Any]) -> None:
        try:
            ended = events.JobEnded(job, await self._result_of(job))
        except Exception as error:
            ended = events.JobEnded(job, error=error)
        self.post(ended)

    async def _result_of(self, job: Job[Any]) -> object:
        match job:
            case jobs.VisitJob() if self._followed:
                return await self._followed.perform(job, lambda: job in self._withdrawn)
            case jobs.OfferKey(key, if_slow):
                return await self._registration.reader.offer(key, if_slow)
            case jobs.Replay(keys):
                await self._keyboard.replay(keys)
            case jobs.ProbeWindow(window):
                return await probe(self._registration.bus, window)
            case jobs.RequireAnswer(window):
                await require_answer(self._desktop, window)
            case jobs.ListWindows():
                return self._desktop.windows()
            case jobs.PrepareCapture(window):
                await asyncio.to_thread(self._desktop.prepare, window)
            case jobs.FindOwnFocus() if self._surveyor:
                return await self._surveyor.focused_box()
            case jobs.ReadEnlarged(picture):
                return await self._snapshotter.read_lines(picture, enlarged=True)
            case jobs.Describe(picture, question):
                return await self._captions.answer(picture, question)
            case jobs.AdviseOnScript(script, languages):
                return advice(script, languages)
            case jobs.Copy(text):
                await _copy(text)
            case jobs.StoreLabel(target, name):
                await asyncio.to_thread(store_label, target, name)
                self._preferences.read(labels_file())
                self.notice_preferences()
        return None


async def _copy(text: str) -> None:
    try:
        await asyncio.to_thread(pyperclip.copy, text)
    except pyperclip.PyperclipException:
        raise A11ydError(tr("Not copied. Install the package xclip.")) from None
