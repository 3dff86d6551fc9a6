"""Follows the focus, and visits each window, or the part of one, that a screen reader cannot read."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from ..atspi.bus import Reference
from ..atspi.probe import Exposure, probe
from ..atspi.registration import Registration
from ..atspi.tree_reader import TreeReader
from ..messages import tr
from ..schema.errors import A11ydError
from ..schema.geometry import Box
from ..schema.roles import Role
from ..schema.windows import Window, is_native
from ..system.crash_reports import report_fault
from ..tree.gaps import Gaps
from .assisting import Assistant
from .bindings import Mode
from .framing import Framer, Scope
from .keys import KeyRouter
from .labelling import Item
from .performing import Performer
from .surroundings import Surroundings
from .visit import Visit

RECHECKS = (0.6, 1, 2, 4)  # seconds; apps can join the bus late
LAST_RECHECK = 15
DIALOG_CLOSING = 1
BURST = 0.01
OBJECT_MARGIN = 6  # pixels


class Watcher:
    def __init__(
        self, around: Surroundings, router: KeyRouter, framer: Framer, link: Registration, on_change: Callable[[], None]
    ) -> None:
        self.visit: Visit | None = None
        self.assistant: Assistant | None = None
        self.window: Window | None = None
        self.last_browsed: Item | None = None  # in an earlier window
        self._around, self._router, self._framer, self._link, self._on_change = around, router, framer, link, on_change
        self._native_focus: Reference | None = None
        self._wanted = ""
        self._decided_by: object = None
        self._deciding: asyncio.Task[None] | None = None
        self._staying: asyncio.Task[None] | None = None

    async def run(self) -> None:
        changed = asyncio.Event()
        changed.set()
        self._around.desktop.watch(changed.set, lambda: self.visit.sight.disturb() if self.visit else None)
        async with asyncio.TaskGroup() as self._group:
            try:
                while True:
                    await changed.wait()
                    await asyncio.sleep(BURST)
                    changed.clear()
                    self._refocus(self._around.desktop.focused_window())
            finally:
                self._around.presenter.publish(None)

    def see_native_focus(self, node: Reference) -> None:
        self._native_focus = node
        if self.assistant:
            self.assistant.see_focus(node)

    def reconsider(self) -> None:
        """After a change of settings, labels or captions, or a pause."""
        if self._decided_by != self._grounds():
            self._begin()
        elif self.visit:
            self.visit.refresh_lens()
        self._router.replan()

    def notice_bus(self) -> None:
        """What was known of other apps' trees went with the old one."""
        self._native_focus = None
        if self.assistant:
            self._begin()

    def retry(self) -> None:
        """Once the user has allowed a11yd to see the screen."""
        if self._wanted:
            self._group.create_task(self._guarded(partial(self._recognise_later, self._wanted)))
        elif self.visit and not self.visit.sight.look:
            self._begin()

    async def _recognise_later(self, what: str) -> None:
        await asyncio.sleep(DIALOG_CLOSING)
        try:
            await self.recognise(what)
        except A11ydError as error:
            self._around.say(str(error))

    async def recognise(self, what: str) -> None:
        """The window, the screen or the focused object, whatever the app exposes."""
        desktop = self._around.desktop
        what = "screen" if self.window is None and not desktop.knows_every_window else what
        window, is_on_bus = self.window, bool(self.assistant or (self.visit and self.visit.scope.is_on_bus))
        scope = Scope(is_on_bus=is_on_bus, is_asked_for=is_on_bus or what != Role.WINDOW, is_screen=what == "screen")
        for shown in self._around.desktop.windows() if scope.is_screen else filter(None, [window]):
            if self._around.preferences.settings.profile(shown.app).mode == "never":
                raise A11ydError(tr("{app} is set to never be read.", app=shown.app))
        if window is None and not scope.is_screen:
            raise A11ydError(tr("No window has the focus."))
        if scope.is_screen or (window and is_native(window.id)):
            self._wanted = what if scope.is_asked_for else ""  # for when the user has answered a dialog
            await asyncio.to_thread(desktop.prepare)
            self._wanted = ""
        if what == "object":
            scope = replace(scope, part=(await self._focused_box()).grown(OBJECT_MARGIN, OBJECT_MARGIN))
        if window == self.window:
            self._visit(scope, Mode.BROWSING)

    async def _focused_box(self) -> Box:
        box = None
        if self.visit and self.window and (item := self.visit.item):
            own, framed = self.window.surface.box, item.look.window.surface.box
            box = item.node.box.moved(framed.x - own.x, framed.y - own.y)
        elif self.assistant:
            box = await self.assistant.focused_box()
        if not (box and self.window and box.overlap(Box(0, 0, *self.window.surface.box[2:])).area):
            raise A11ydError(tr("a11yd cannot tell where the focus is."))
        return box

    def _grounds(self) -> object:
        profile = self._around.preferences.settings.profile(self.window.app if self.window else "")
        return self._router.is_paused, self._router.is_locked, profile.mode, profile.languages

    def _refocus(self, window: Window | None) -> None:
        last, self.window = self.window, window
        if window == last:
            return
        self._router.window = window
        if last and last.popups:
            self._around.clicker.put_pointer_back()
        if window is None or last is None or window.id != last.id:
            self._begin()
            self._on_change()
        else:
            if self.assistant:
                self.assistant.see_window(window)
            if window.popups and not last.popups:
                self._hand_back()
            self._reframe()
        self._router.replan()

    def _reframe(self) -> None:
        if self.visit and (framed := self._framer.framed(self.window)):
            self.visit.sight.window = framed
            self._around.desktop.follow(framed)
            self.visit.sight.disturb()
        else:
            self._leave()

    def _begin(self) -> None:
        self._leave()
        if self._deciding:
            self._deciding.cancel()
        self.assistant, self._decided_by = None, self._grounds()
        if self.window and not (self._router.is_paused or self._router.is_locked):
            mode = self._around.preferences.settings.profile(self.window.app).mode
            if mode != "never":
                self._deciding = self._group.create_task(self._guarded(partial(self._decide, mode == "always")))

    async def _decide(self, is_always: bool) -> None:
        for check, delay in enumerate(itertools.chain(RECHECKS, itertools.repeat(LAST_RECHECK))):
            assert self.window
            exposure, frame = await probe(self._link.bus, self.window)
            if frame and not is_always:
                await self._assist(self.window, frame)
            if exposure == Exposure.UNKNOWN and check == 1:
                await self._tell_if_hung(self.window)
            # An app that is on the bus gets a moment to fill its tree.
            if not self.visit and (is_always or exposure == Exposure.ABSENT or (exposure == Exposure.EMPTY and check)):
                self._visit(Scope(is_on_bus=frame is not None))
            if is_always:
                return
            await asyncio.sleep(delay)

    async def _tell_if_hung(self, window: Window) -> None:
        try:
            await self._around.clicker.wait_for_app(window)
        except A11ydError as error:
            self._around.say(str(error))

    async def _assist(self, window: Window, frame: Reference) -> None:
        if self.visit and not self.visit.scope.is_asked_for:
            self._leave()
        self.assistant = Assistant(
            self._around, window, lambda own: TreeReader(self._link.bus, own, frame), self._fill, self._hand_back
        )
        if self._native_focus:
            self.assistant.see_focus(self._native_focus)
        await self.assistant.run()

    def _fill(self, gaps: Gaps) -> None:
        if self.visit and self.visit.scope.is_asked_for:
            return
        if not gaps.areas:
            self._leave()
        elif self.visit:
            self._framer.scope = self.visit.scope = Scope.of_gaps(gaps)
            self.visit.refresh_lens()
            self._reframe()
        else:
            self._visit(Scope.of_gaps(gaps))

    def _hand_back(self) -> None:
        """The app's own control or menu needs the keys."""
        if self.visit and self.visit.scope.gaps and self.visit.mode != Mode.APP:
            self.visit.command("browse-off")

    def _visit(self, scope: Scope, mode: Mode | None = None) -> None:
        self._leave()
        self._framer.scope = scope
        if window := self._framer.framed(self.window):
            self.visit = Visit(self._around, window, scope, mode)
            self._router.aim(self.visit)
            self._around.desktop.follow(window)
            self._staying = self._group.create_task(self._guarded(partial(self._stay, self.visit)))
            self._on_change()

    async def _stay(self, visit: Visit) -> None:
        await visit.run(lambda own: Performer(self._around, own).run())
        self._staying = None
        if self.assistant:
            self._leave()
            self._fill(self.assistant.gaps)
            if self.visit:
                self.visit.greeter.has_greeted = True
        else:
            self._begin()

    async def _guarded(self, work: Callable[[], Awaitable[None]]) -> None:
        """A fault in one window costs the user that window, and not the daemon or the keyboard."""
        try:
            await work()
        except Exception as error:
            report_fault(error)
            self._leave()
            self._around.say(tr("a11yd stopped reading this window because of an error. Leave it and return to retry."))

    def _leave(self) -> None:
        if self._staying:
            self._staying.cancel()
        if self.visit:
            self.last_browsed = self.visit.last_browsed or self.last_browsed
            self.visit = None
            self._router.aim(None)
            self._around.desktop.follow(None)
            self._around.presenter.publish(None)
            self._on_change()
