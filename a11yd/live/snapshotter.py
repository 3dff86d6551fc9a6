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
from ..tree.tracking.node_ids import carried_over
from ..vision.captions.captioner import fingerprint
from ..vision.captions.pictures import captioned
from ..vision.image_files import MOST_PIXELS
from ..vision.recogniser import Recogniser
from ..vision.tracking.surface_tracker import Change, SurfaceTracker, Trigger
from . import heap
from .app_focus import with_focus
from .snapshot import Look

TIDYING_DELAY = 2  # seconds
LONG_LOOK = 0.2  # seconds

T = TypeVar("T")
Damage = dict[int, list[Box]]  # by surface


@dataclass(frozen=True)
class Lens:
    """How elements become a tree."""

    labels: tuple[Label, ...] = ()
    languages: tuple[str, ...] = ()
    gaps: Gaps | None = None  # all else is left out
    is_plain: bool = False


@dataclass
class Track:
    """What one look at a window leaves for the next."""

    lens: Lens = field(default_factory=Lens)
    views: dict[Surface, SurfaceTracker] = field(default_factory=dict)
    look: Look | None = None  # the last that was accepted
    changes: dict[Surface, Change] = field(default_factory=dict)  # since then
    tooltips: list[Surface] = field(default_factory=list)
    is_in_step: bool = False  # the views have had all the damage so far
    edition: int = 0  # grows when the tree must be built anew, though the elements are the same

    def rebuild(self, lens: Lens) -> None:
        self.lens = lens
        self.edition += 1

    def accept(self, look: Look) -> None:
        self.look, self.changes = look, {}

    @property
    def redraws_in_vain(self) -> bool:
        """Many games draw every frame, whether or not it differs."""
        return all(view.unchanged_redraws > 2 for view in self.views.values())

    @property
    def patience(self) -> float | None:
        """Seconds after which to look again though nothing is drawn."""
        return min((view.patience for view in self.views.values() if view.unrecognised), default=None)


class Looker:
    def __init__(self, desktop: Desktop, caption: Callable[[Pixels], str | None]) -> None:
        """`caption` gives None for a picture that has no caption yet."""
        self._desktop, self._caption = desktop, caption
        self._worker = ThreadPoolExecutor(1)
        self._recogniser: Future[Recogniser] = self._worker.submit(_humble_recogniser)
        self._busy_since: float | None = None
        self._tidying: asyncio.TimerHandle | None = None

    @property
    def busy_for(self) -> float:
        """Seconds that the present job has taken so far."""
        since = self._busy_since
        return 0 if since is None else time.monotonic() - since

    async def ready(self) -> None:
        await asyncio.wrap_future(self._recogniser)

    async def look(self, window: Window, track: Track, damage: Damage, trigger: Trigger) -> Look:
        if not window.surface.box.area:
            raise A11ydError(tr("The window is off the screen."))
        if window.surface.box.area > MOST_PIXELS:
            raise A11ydError(
                tr("The window has more than {count} million pixels. Make it smaller.", count=MOST_PIXELS // 10**6)
            )
        abandoned = Event()
        try:
            return await self.add_details(lambda _: self._look(window, track, damage, trigger, abandoned))
        finally:
            abandoned.set()  # the next window must not wait for one that the user has left

    async def add_details(self, job: Callable[[Recogniser], T]) -> T:
        def timed() -> T:
            self._busy_since = time.monotonic()
            try:
                return job(self._recogniser.result())
            finally:
                self._busy_since = None

        return await asyncio.wrap_future(self._worker.submit(timed))

    def tidy_soon(self) -> None:
        """A cancelled task leaves cycles that hold pictures, and nothing else would make the collector run."""

        def tidy() -> None:
            self._tidying = None
            gc.collect()
            self._worker.submit(heap.give_back)

        self._tidying = self._tidying or asyncio.get_running_loop().call_later(TIDYING_DELAY, tidy)

    def _look(self, window: Window, track: Track, damage: Damage, trigger: Trigger, abandoned: Event) -> Look:
        last, began, edition, lens = track.look, time.monotonic(), track.edition, track.lens
        self._recogniser.result().reader.languages = lens.languages
        is_in_step, track.is_in_step = track.is_in_step and tuple(track.views) == window.surfaces, False
        known = {(surface.id, surface.box[2:]): view for surface, view in track.views.items()}
        views = {}
        for surface in window.surfaces:
            if view := known.get((surface.id, surface.box[2:])):
                areas = view.wanted(damage.get(surface.id, []) if is_in_step else [Box(0, 0, *surface.box[2:])])
                change = view.take(self._capture(window, surface, view, areas, track, trigger), trigger, abandoned)
                track.changes[surface] = change.after(track.changes.get(surface, Change([])))
            views[surface] = view or SurfaceTracker(
                self._recogniser.result(), self._desktop.capture(surface), abandoned
            )
        track.views, track.is_in_step = views, True
        frames = {surface.id: view.frame for surface, view in views.items()}
        is_same = last is not None and window == last.window and edition == last.edition
        if last and is_same and all(frame.elements is last.frames[key].elements for key, frame in frames.items()):
            moving = {key: picture for key, picture in last.uncaptioned.items() if track.patience is None}
            look = replace(last, frames=frames, uncaptioned=moving)
        else:
            tree, uncaptioned = self._tree(window, views, lens.gaps)
            if lens.is_plain:
                tree = plain_lines(tree)
            elif lens.labels:
                tree = Look(window, frames, tree, tree, {}).matcher.labelled(lens.labels)
            tree = carried_over(last.bare_tree, tree) if last else tree
            look = Look(window, frames, tree, tree, uncaptioned, edition)
        if time.monotonic() - began > LONG_LOOK:
            self._worker.submit(heap.give_back)
        return with_focus(replace(look, is_prompted=trigger == Trigger.PROMPTED), last, track.changes, trigger)

    def _capture(
        self, window: Window, surface: Surface, view: SurfaceTracker, areas: list[Box], track: Track, trigger: Trigger
    ) -> list[tuple[Box, Pixels]]:
        """What a pop-up or a tooltip covers cannot be captured, so it is taken to be as it was."""
        captures = [(area, self._desktop.capture(surface, area)) for area in areas]
        if captures and (trigger != Trigger.IDLE or track.tooltips):  # asked for now, since one may just have come
            known = {popup.id for popup in window.popups}
            track.tooltips = [tip for tip in self._desktop.tooltips(window) if tip.id not in known]
        for above in (*window.surfaces[window.surfaces.index(surface) + 1 :], *track.tooltips):
            for area, pixels in captures:
                covered = above.box.moved(-surface.box.x, -surface.box.y).overlap(area)
                pixels[covered.moved(-area.x, -area.y).slices] = view.frame.pixels[covered.slices]
        return captures

    def _tree(
        self, window: Window, views: dict[Surface, SurfaceTracker], gaps: Gaps | None
    ) -> tuple[Node, dict[bytes, Pixels]]:
        uncaptioned = {}

        def caption(picture: Pixels) -> str:
            if (words := self._caption(picture)) is None:
                uncaptioned[fingerprint(picture)] = picture
            return words or ""

        def elements_of(view: SurfaceTracker) -> list[Element]:
            shown = [element for element in view.frame.elements if gaps is None or gaps.show(element.box)]
            return captioned(view.frame.pixels, shown, caption, view.unrecognised)

        elements = list(map(elements_of, views.values()))
        return build_window(window, elements), uncaptioned


def _humble_recogniser() -> Recogniser:
    """Keys and speech come before recognition. The models' threads inherit this one's priority."""
    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), min(19, os.nice(0) + 5))
    return Recogniser()
