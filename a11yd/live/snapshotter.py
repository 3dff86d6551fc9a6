"""Captures a window and recognises it, off the loop that serves the bus."""

import asyncio
import gc
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

from ..desktop.protocol import Desktop
from ..messages import tr
from ..schema.copying import replace
from ..schema.elements import Element, Pixels
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.labels import Label
from ..schema.nodes import Node
from ..schema.windows import Surface, Window
from ..tree.gaps import Gaps
from ..tree.layout.builder import build_window
from ..tree.layout.plain_text import plain_lines
from ..tree.reading_order import rows
from ..tree.tracking.node_ids import carried_over
from ..vision.captions.captioner import fingerprint
from ..vision.captions.pictures import captioned
from ..vision.image_files import MOST_PIXELS
from ..vision.recogniser import Recogniser
from ..vision.tracking.inner_menus import InnerMenu, InnerMenus
from ..vision.tracking.surface_tracker import Change, SurfaceTracker, Trigger
from . import heap
from .app_focus import with_focus
from .snapshot import Snapshot

TIDYING_DELAY = 2  # seconds
LONG_SNAPSHOT = 0.2  # seconds

T = TypeVar("T")
Damage = dict[int, list[Box]]  # by surface


@dataclass(frozen=True)
class TreeOptions:
    """How elements become a tree."""

    labels: tuple[Label, ...] = ()
    languages: tuple[str, ...] = ()
    gaps: Gaps | None = None  # all else is left out
    is_plain: bool = False
    has_menu_grab: bool = False  # the app took the keyboard as the user acted, so it may be drawing a menu


@dataclass
class History:
    """What one snapshot of a window leaves for the next."""

    options: TreeOptions = field(default_factory=TreeOptions)
    trackers: dict[Surface, SurfaceTracker] = field(default_factory=dict)
    snapshot: Snapshot | None = None  # the last that was accepted
    changes: dict[Surface, Change] = field(default_factory=dict)  # since then
    tooltips: list[Surface] = field(default_factory=list)
    inner_menus: InnerMenus = field(default_factory=InnerMenus)
    is_in_step: bool = False  # the trackers have had all the damage so far
    revision: int = 0  # grows when the tree must be built anew, though the elements are the same

    def rebuild(self, options: TreeOptions) -> None:
        self.options = options
        self.revision += 1

    def accept(self, snapshot: Snapshot) -> None:
        self.snapshot, self.changes = snapshot, {}

    @property
    def redraws_unchanged(self) -> bool:
        """Many games draw every frame, whether or not it differs."""
        return all(tracker.unchanged_redraws > 2 for tracker in self.trackers.values())

    @property
    def patience(self) -> float | None:
        """Seconds after which to capture again though nothing is drawn."""
        return min((tracker.patience for tracker in self.trackers.values() if tracker.unrecognised), default=None)


class Snapshotter:
    """Has the recogniser, on a thread of its own."""

    def __init__(self, desktop: Desktop, caption: Callable[[Pixels], str | None]) -> None:
        """`caption` gives None for a picture that has no caption yet."""
        self._desktop, self._caption = desktop, caption
        self._worker = ThreadPoolExecutor(1)
        self._recogniser: Future[Recogniser] = self._worker.submit(_low_priority_recogniser)
        self._busy_since: float | None = None
        self._tidying: asyncio.TimerHandle | None = None

    @property
    def busy_for(self) -> float:
        """Seconds that the present job has taken so far."""
        since = self._busy_since
        return 0 if since is None else time.monotonic() - since

    async def ready(self) -> None:
        await asyncio.wrap_future(self._recogniser)

    async def take(self, window: Window, history: History, damage: Damage | None, trigger: Trigger) -> Snapshot:
        """With no `damage`, the whole window is captured."""
        if not window.surface.box.area:
            raise A11ydError(tr("The window is off the screen."))
        if window.surface.box.area > MOST_PIXELS:
            raise A11ydError(
                tr("The window has more than {count} million pixels. Make it smaller.", count=MOST_PIXELS // 10**6)
            )
        abandoned = Event()
        try:
            return await self._run(lambda _: self._snapshot(window, history, damage, trigger, abandoned))
        finally:
            abandoned.set()  # the next window must not wait for one that the user has left

    async def _run(self, job: Callable[[Recogniser], T]) -> T:
        def timed() -> T:
            self._busy_since = time.monotonic()
            try:
                return job(self._recogniser.result())
            finally:
                self._busy_since = None

        return await asyncio.wrap_future(self._worker.submit(timed))

    async def read_lines(self, crop: Pixels, enlarged: bool = False) -> list[Element]:
        """The legible lines of a small picture, in reading order."""
        lines = await self._run(lambda recogniser: recogniser.read_lines(crop, enlarged))
        return [line for row in rows([line for line in lines if line.text]) for line in row]

    def tidy_soon(self) -> None:
        """A cancelled task leaves cycles that hold pictures, and nothing else would make the collector run."""

        def tidy() -> None:
            self._tidying = None
            gc.collect()
            self._worker.submit(heap.give_back)

        self._tidying = self._tidying or asyncio.get_running_loop().call_later(TIDYING_DELAY, tidy)

    def _snapshot(
        self, window: Window, history: History, damage: Damage | None, trigger: Trigger, abandoned: Event
    ) -> Snapshot:
        last, began, revision, options = history.snapshot, time.monotonic(), history.revision, history.options
        self._recogniser.result().reader.languages = options.languages
        is_in_step, history.is_in_step = history.is_in_step and tuple(history.trackers) == window.surfaces, False
        known = {(surface.id, surface.box[2:]): tracker for surface, tracker in history.trackers.items()}
        trackers = {}
        for surface in window.surfaces:
            if tracker := known.get((surface.id, surface.box[2:])):
                areas = tracker.wanted(
                    damage.get(surface.id, []) if is_in_step and damage is not None else [surface.bounds]
                )
                change = tracker.take(
                    self._capture(window, surface, tracker, areas, history, trigger), trigger, abandoned
                )
                history.changes[surface] = change.after(history.changes.get(surface, Change([])))
            trackers[surface] = tracker or SurfaceTracker(
                self._recogniser.result(), self._desktop.capture(surface), abandoned
            )
        history.trackers, history.is_in_step = trackers, True
        frames = {surface.id: tracker.frame for surface, tracker in trackers.items()}
        menus, changed = history.inner_menus, history.changes.get(window.surface, Change([])).regions
        menus.follow(frames[window.id], changed, options.has_menu_grab and not window.popups, self._recogniser.result())
        is_same = last is not None and window == last.window and revision == last.revision
        if last and is_same and all(frame.elements is last.frames[key].elements for key, frame in frames.items()):
            moving = {key: picture for key, picture in last.uncaptioned.items() if history.patience is None}
            snapshot = replace(last, frames=frames, uncaptioned=moving)
        else:
            tree, uncaptioned = self._tree(window, trackers, options.gaps, menus.open)
            if options.is_plain:
                tree = plain_lines(tree)
            elif options.labels:
                tree = Snapshot(window, frames, tree, tree).matcher.labelled(options.labels)
            tree = carried_over(last.bare_tree, tree) if last else tree
            snapshot = Snapshot(window, frames, tree, tree, uncaptioned, revision)
        if time.monotonic() - began > LONG_SNAPSHOT:
            self._worker.submit(heap.give_back)
        carets = {surface.id: seen for surface, tracker in trackers.items() if (seen := tracker.caret_sighting)}
        snapshot = replace(snapshot, carets=carets)
        return with_focus(replace(snapshot, is_prompted=trigger == Trigger.PROMPTED), last, history.changes, trigger)

    def _capture(
        self,
        window: Window,
        surface: Surface,
        tracker: SurfaceTracker,
        areas: list[Box],
        history: History,
        trigger: Trigger,
    ) -> list[tuple[Box, Pixels]]:
        """What a pop-up or a tooltip covers cannot be captured, so it is taken to be as it was."""
        captures = [(area, self._desktop.capture(surface, area)) for area in areas]
        if captures and (trigger != Trigger.IDLE or history.tooltips):  # asked for now, since one may just have come
            known = {popup.id for popup in window.popups}
            history.tooltips = [tip for tip in self._desktop.tooltips(window) if tip.id not in known]
        for above in (*window.surfaces[window.surfaces.index(surface) + 1 :], *history.tooltips):
            for area, pixels in captures:
                covered = surface.from_screen(above.box).overlap(area)
                pixels[covered.moved(-area.x, -area.y).slices] = tracker.frame.pixels[covered.slices]
        return captures

    def _tree(
        self, window: Window, trackers: dict[Surface, SurfaceTracker], gaps: Gaps | None, menus: list[InnerMenu]
    ) -> tuple[Node, dict[bytes, Pixels]]:
        uncaptioned = {}

        def caption(picture: Pixels) -> str:
            if (words := self._caption(picture)) is None:
                uncaptioned[fingerprint(picture)] = picture
            return words or ""

        def elements_of(tracker: SurfaceTracker) -> list[Element]:
            shown = [element for element in tracker.frame.elements if gaps is None or gaps.show(element.box)]
            return captioned(tracker.frame.pixels, shown, caption, tracker.unrecognised)

        elements = list(map(elements_of, trackers.values()))
        if menus:  # they become pop-ups, over the window as it was
            popups = tuple(Surface(window.id, window.surface.to_screen(menu.box), is_menu=True) for menu in menus)
            window, elements = (
                replace(window, popups=popups),
                [menus[0].under.elements, *(own.elements for own in menus)],
            )
        return build_window(window, elements), uncaptioned


def _low_priority_recogniser() -> Recogniser:
    """Keys and speech come before recognition. The models' threads inherit this one's priority."""
    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), min(19, os.nice(0) + 5))
    return Recogniser(follows_windows=True)
