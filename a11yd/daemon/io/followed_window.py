"""The visited window: its snapshots, and the jobs on it."""

from collections.abc import Callable
from itertools import product
from typing import Any

from ...desktop.protocol import Desktop
from ...live.clicker import Clicker
from ...live.refresh_scheduler import RefreshScheduler
from ...live.snapshot import Snapshot
from ...live.snapshotter import Snapshotter
from ...live.tooltips import TooltipReader
from ...schema.copying import replace
from ...schema.errors import A11ydError
from ..core.model import jobs
from ..core.model.effects import Follow
from ..core.model.events import Event, FirstSnapshotFailed, SnapshotTaken
from ..preferences import tree_options
from .caption_queue import CaptionQueue

SAMPLES = 6  # across and down, in the search for a cover


class FollowedWindow:
    """One for each visit."""

    def __init__(
        self,
        desktop: Desktop,
        snapshotter: Snapshotter,
        clicker: Clicker,
        captions: CaptionQueue,
        post: Callable[[Event], None],
        follow: Follow,
    ) -> None:
        assert follow.scope
        self.visit = follow.visit
        self.scheduler = RefreshScheduler(snapshotter, desktop, follow.window, follow.scope, self._see)
        self._desktop, self._snapshotter, self._clicker = desktop, snapshotter, clicker
        self._captions, self._post = captions, post
        self._last = Follow(window=follow.window, scope=follow.scope)
        self.update(follow)

    def update(self, follow: Follow) -> None:
        assert follow.scope and follow.configuration
        last, self._last = self._last, follow
        if (follow.window, follow.scope) != (last.window, last.scope):
            self.scheduler.aim(follow.window, follow.scope)
        options = tree_options(follow.configuration, self.scheduler.window.app)
        options = replace(options, gaps=follow.scope.gaps, is_plain=follow.is_plain, has_menu_grab=follow.has_menu_grab)
        if options != self.scheduler.options or follow.configuration is not last.configuration:
            self.scheduler.rebuild(options)

    async def run(self) -> None:
        try:
            await self.scheduler.first()
        except A11ydError as error:
            self._post(FirstSnapshotFailed(error))
        await self.scheduler.follow()

    def close(self) -> None:
        self.scheduler.close()
        self._captions.want({})
        self._clicker.forget_app()

    async def perform(self, job: jobs.VisitJob[Any], is_withdrawn: Callable[[], bool]) -> object:
        source, pointer = self.scheduler, self._clicker.pointer
        match job:
            case jobs.Refresh(once_drawn):
                return await source.refresh(once_drawn)
            case jobs.Click(request):
                return await self._clicker.click(source, request, is_withdrawn)
            case jobs.Scroll(snapshot, point, is_down):
                await pointer.scroll(source, snapshot.window, snapshot.top_surface, point, is_down)
            case jobs.PointAt((snapshot, node)):
                pointer.hover(source, snapshot.window, snapshot.surface_of(node), (node.grip or node.box).centre)
                pointer.stay()
            case jobs.ReadTooltip(target):
                return await TooltipReader(self._desktop, self._snapshotter, pointer, source, is_withdrawn).read(target)
            case jobs.IsUncovered():
                surface = source.window.surface
                return bool(source.window.popups) or self._desktop.is_on_top(surface, surface.box.centre)
            case jobs.HasCoveredPart(snapshot):
                return self._has_covered_part(snapshot)
        return None

    def _see(self, snapshot: Snapshot) -> None:
        self._captions.want(snapshot.uncaptioned)
        self._post(SnapshotTaken(snapshot))

    def _has_covered_part(self, snapshot: Snapshot) -> bool:
        """What lies under another window is captured as black, unless a compositor keeps it."""
        window, pixels = snapshot.window, snapshot.frames[snapshot.window.id].pixels
        across, down = (
            [side * (2 * n + 1) // (2 * SAMPLES) for n in range(SAMPLES)] for side in window.surface.box[2:]
        )
        black = (window.point_on_screen((x, y)) for x, y in product(across, down) if not pixels[y, x].any())
        return any(not self._desktop.is_on_top(window.surface, point) for point in black)
