"""Operates the control under the cursor, and says what came of it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..live.pointer import POPUP_DELAY, ChangedError, Clicker, Gesture, click_point
from ..live.refresh_scheduler import Sight
from ..live.snapshot import Look
from ..messages import tr
from ..schema.actions import PRESSES, Press
from ..schema.errors import A11ydError
from ..schema.nodes import Node
from ..schema.roles import Role, State
from ..schema.windows import is_native
from ..tree.speech import descriptions
from ..tree.tracking.node_ids import popups, without_popups
from ..vision.detection.expanders import Expander, expander_before
from .place import Place
from .reporting import Reporter

LOOKS_BEFORE_GIVING_UP = 3
FIELDS = {Role.TEXTFIELD, Role.COMBOBOX, Role.SLIDER}
PATIENCE = 1.2  # seconds for the app to react


@dataclass
class Operator:
    sight: Sight
    place: Place
    clicker: Clicker
    say: Callable[[str], None]
    user_has_moved_on: Callable[[], bool]
    reporter: Reporter

    async def click(self, gesture: Callable[[Look, Node], Gesture], is_urgent: bool = False) -> Node:
        """Clicks once at most, and only on what the user was told is there. Returns the tree as it was then."""
        jumps = self.place.jumps
        await self.clicker.wait_for_modifiers()
        await self.clicker.wait_for_app(self.sight.window)
        if not is_urgent:  # so that what is reported afterwards came of the click
            await self.sight.refresh(once_drawn=False)
        for attempt in range(LOOKS_BEFORE_GIVING_UP):
            look, node = self.sight.look, self.place.node
            if look is None or node is None:
                raise A11ydError(tr("There is nothing here."))
            if jumps != self.place.jumps or not self.place.is_as_heard:
                self.place.acknowledge()
                raise A11ydError(tr("The window changed. You are on {item}.", item=descriptions.described(node)))
            try:
                await self._perform(look, node, gesture(look, node), attempt > 0, is_urgent)
            except ChangedError:
                await self.sight.refresh(once_drawn=False)
            else:
                return look.tree
        raise A11ydError(tr("The window keeps changing."))

    async def _perform(self, look: Look, node: Node, gesture: Gesture, just_read: bool, is_urgent: bool) -> None:
        if is_urgent or gesture.at_end or not is_native(look.window.id):
            await self.clicker.perform(look, node, gesture, just_read)
            return
        async with self.sight.averted():  # until the pointer has left, since some compositors paint it into captures
            await self.clicker.perform(look, node, gesture, just_read)
            await asyncio.sleep(1.5 * POPUP_DELAY)

    async def press(self, press: Press = PRESSES["activate"]) -> None:
        await self.report(await self.click(lambda _, node: Gesture(click_point(node, edit=False), press)))

    async def set_expanded(self, wanted: bool) -> None:
        def gesture(look: Look, node: Node) -> Gesture:
            if (expander := _expander(look, node)) is None:
                raise A11ydError(tr("a11yd sees no arrow or plus sign before this."))
            if expander.is_expanded == wanted:
                raise A11ydError(tr("It is expanded already.") if wanted else tr("It is collapsed already."))
            return Gesture(expander.box.centre)

        await self.report(await self.click(gesture))
        look, node = self.sight.look, self.place.node
        if look and node and (expander := _expander(look, node)):
            self.say(tr("Expanded.") if expander.is_expanded else tr("Collapsed."))

    async def report(self, before: Node) -> None:
        with self.reporter.hushed():
            await self._report(before)

    async def _report(self, before: Node) -> None:
        deadline = time.monotonic() + PATIENCE
        await asyncio.sleep(POPUP_DELAY)
        while True:
            try:
                after = (await self.sight.refresh()).tree
            except A11ydError:
                return  # the window closed, and the next one speaks for itself
            node = self.place.node
            was = before.find(node.id) if node else None
            # Orca itself speaks a menu that opens or closes, and a change to the control that has the focus.
            opened = {popup.id for popup in popups(after)} - {popup.id for popup in popups(before)}
            closed = len(popups(after)) < len(popups(before))
            self_evident = node and was and _orca_speaks_change(was, node)
            ignored = self.reporter.announcer.ticking(before, after) | ({node.id} if node and self_evident else set())
            news = descriptions.news(without_popups(before), without_popups(after), ignored)
            if opened or news or self_evident:
                if news and not opened:
                    self.say(news)
                break
            if self.user_has_moved_on():
                break
            if time.monotonic() > deadline:
                if not closed:
                    self.say(await self._why_unchanged())
                break
        if node and was:
            self.place.acknowledge()

    async def _why_unchanged(self) -> str:
        try:
            await self.clicker.wait_for_app(self.sight.window)
        except A11ydError as error:
            return tr("Clicked. {cause}", cause=error)
        return tr("Nothing changed that a11yd can read.")


def _expander(look: Look, node: Node) -> Expander | None:
    worded = next((part for part in (node, *node.parts) if part.lines), None)
    if worded is None or node.role in FIELDS:
        return None
    x, y = look.offset_of(surface := look.surface_of(node))
    found = expander_before(look.frames[surface.id].pixels, worded.lines[0].box.moved(x, y))
    # One that belongs to a neighbour, such as a combo box's arrow, is not this item's.
    others = (other.box.moved(x, y) for other in look.tree.leaves() if other.role in FIELDS and not other.children)
    if found is None or any(box.contains(found.box.centre) for box in others):
        return None
    return found._replace(box=found.box.moved(-x, -y))


def _orca_speaks_change(before: Node, after: Node) -> bool:
    if after.role == Role.SLIDER:
        return before.value != after.value
    return after.role != Role.RADIO and State.CHECKED in before.states ^ after.states
