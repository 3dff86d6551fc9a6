"""Stands where the performer does: it performs the core's effects on made-up apps, after delays of its choosing."""

import heapq
import itertools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from a11yd.daemon.core.machine import Core
from a11yd.daemon.core.model import effects, events, jobs
from a11yd.daemon.core.model.bindings import Mode
from a11yd.daemon.core.model.state import DaemonState
from a11yd.daemon.core.model.steps import Job
from a11yd.live.gestures import ClickResult, NotAsExpectedError
from a11yd.live.snapshot import Target
from a11yd.schema.app_tree import Exposure, Probe
from a11yd.schema.errors import A11ydError
from a11yd.schema.keys import ORCA_MODIFIERS, Key, KeyPlan
from a11yd.schema.nodes import Node
from a11yd.schema.roles import Role


@dataclass(eq=False)
class Press:
    key: Key
    at: float
    mode: Mode  # when it went down
    focus: Node | None  # that the screen reader had last spoken
    is_kept: bool | None = None
    answered_at: float = math.inf


class Click(NamedTuple):
    at: float
    node: Node


class Delivery(NamedTuple):
    """A key that reached an app."""

    at: float
    key: Key
    app: object
    field: Node | None


class World:
    def __init__(self, delay=lambda usual: usual, needs_keys=True, takes_focus=lambda: True):
        self.core, self.now, self.delay, self.takes_focus = Core(DaemonState()), 0.0, delay, takes_focus
        self.app, self.plan, self.published = None, KeyPlan(), None
        self.presses, self.clicks, self.deliveries, self.said, self.told, self.faults = [], [], [], [], [], []
        self.after_each_event = lambda: None
        self._agenda, self._order = [], itertools.count()
        self._queries, self._cancelled, self._withdrawn = {}, set(), set()
        self._visit = self._shown = None
        self._wake_at = math.inf
        self.post(events.ReaderChanged(frozenset({":1.2"}), needs_keys))

    @property
    def state(self):
        return self.core.state

    def later(self, seconds, action):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), action))

    def wait(self, seconds):
        end = self.now + seconds
        while (due := min(self._wake_at, self._agenda[0][0] if self._agenda else math.inf)) <= end:
            self.now = max(self.now, due)
            if due == self._wake_at:
                self.post(events.TimePassed())
            else:
                heapq.heappop(self._agenda)[2]()
        self.now = end

    def post(self, event):
        for effect in self.core.handle(event, self.now):
            self._perform(effect)
        self.after_each_event()

    def show(self, app):
        """The desktop tells of it a little later, or before a key that is held back."""
        self.app = app
        self.later(self.delay(0.01), self._catch_up)

    def redraw(self):
        visit = self._visit
        self.later(self.delay(0.05), lambda: self._take_snapshot() if visit == self._visit else None)

    def key(self, key):
        """Returns the press, or None for a release."""
        key = replace(key, held_back=key.pressed and not key.is_late and self._holds(key))
        if key.held_back:
            self._catch_up()
        focus = self.published.root.find(self.published.focus) if self.published else None
        press = Press(key, self.now, self.state.key_mode, focus) if key.pressed else None
        if press:
            self.presses.append(press)
        if press and not key.held_back:
            self._deliver(key)
        if key.held_back or self.plan.listens:
            self._queries[query := events.KeyReported(key)] = press
            self.post(query)
        return press

    def _holds(self, key):
        plan = self.plan
        if not plan.typing and plan.window not in (None, self.app.window.id):
            return False
        is_typing = plan.typing and (key.is_typing or key.name == "BackSpace")
        is_buffered = plan.buffering and not key.modifiers & {"Alt", "Super"}
        is_orcas = plan.orca and key.name in ORCA_MODIFIERS
        return key.chord in plan.chords or is_typing or is_buffered or is_orcas or plan.everything

    def _deliver(self, key):
        self.deliveries.append(Delivery(self.now, key, self.app, self.app.type(key.text) if key.is_typing else None))
        self.redraw()

    def _catch_up(self):
        self.post(events.WindowChanged(self.app.window))

    def _take_snapshot(self):
        snapshot = self.app.snapshot()
        gist = snapshot.tree, snapshot.focus
        if self._visit is not None and self.state.window == self.app.window and gist != self._shown:
            self._shown = gist
            self.post(events.SnapshotTaken(snapshot))
        return snapshot

    def _perform(self, effect):
        match effect:
            case Job():
                seconds = 0.002 if isinstance(effect, jobs.OfferKey | jobs.Replay) else self.delay(0.06)
                self.later(seconds, lambda: self._end(effect))
            case effects.Reply(query, is_kept) if press := self._queries.pop(query, None):
                press.is_kept, press.answered_at = is_kept, self.now
                if press.key.held_back and not is_kept:
                    self._deliver(press.key)
            case effects.HoldKeys(plan):
                self.plan = plan
            case effects.Publish(update):
                self.published = update
            case effects.Say(words):
                self.said.append((self.now, words))
            case effects.TellReader(key):
                self.told.append(key)
            case effects.Follow(visit) if visit != self._visit:
                self._visit, self._shown = visit, None
                self.redraw()
            case effects.WakeAt(moment):
                self._wake_at = moment
            case effects.Cancel(job):
                self._cancelled.add(job)
            case effects.Withdraw(job):
                self._withdrawn.add(job)
            case effects.ReportFault(error):
                self.faults.append(error)

    def _end(self, job):
        if job in self._cancelled:
            return
        try:
            ended = events.JobEnded(job, self._result_of(job))
        except A11ydError as error:
            ended = events.JobEnded(job, error=error)
        self.post(ended)

    def _result_of(self, job):
        if isinstance(job, jobs.VisitJob | jobs.Replay) and self.state.window != self.app.window:
            raise A11ydError("The window no longer has the focus.")
        match job:
            case jobs.ProbeWindow():
                return Probe(Exposure.ABSENT)
            case jobs.ListWindows():
                return [self.app.window]
            case jobs.Refresh():
                return self._take_snapshot()
            case jobs.Click(request):
                return self._click(job, request)
            case jobs.OfferKey(key):
                self.told.append(key)
                return key.name == "Insert"
            case jobs.Replay(keys):
                for key in keys:
                    self._deliver(key)
                    self.post(events.KeyReported(replace(key, held_back=False)))
        return None

    def _click(self, job, request):
        snapshot = self._take_snapshot()
        if job in self._withdrawn:
            raise A11ydError("Browse mode was turned off first.")
        if (node := request.expected.find_in(snapshot.tree)) is None:
            raise NotAsExpectedError("The window changed.")
        self.clicks.append(Click(self.now, node))
        if node.role == Role.TEXTFIELD and self.takes_focus():
            self.app.give_focus(node)
        self.redraw()
        return ClickResult(Target(snapshot, node))
