"""Operates the control under the cursor, and says what came of it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..schema.errors import A11ydError
from ..schema.geometry import Point
from ..schema.nodes import Node
from ..tree import speech
from ..tree.identity import popups, without_popups
from ..tree.values import handle_point
from .clicking import POPUP_DELAY, ChangedError, Clicker, click_point
from .place import Place
from .reporting import Reporter
from .sight import Sight

LOOKS_BEFORE_GIVING_UP = 3
PATIENCE = 1.2  # seconds for the app to react


@dataclass
class Operator:
    sight: Sight
    place: Place
    clicker: Clicker
    say: Callable[[str], None]
    user_has_moved_on: Callable[[], bool]
    reporter: Reporter

    async def click(self, edit: bool = False, drag: Callable[[Node], Point] | None = None) -> Node:
        """Clicks once at most, and only on what the user was told is there. Returns the tree as it was then."""
        jumps = self.place.jumps
        await self.clicker.wait_for_modifiers()
        if not edit:  # so that what is reported afterwards came of the click
            await self.sight.refresh(once_drawn=False)
        for attempt in range(LOOKS_BEFORE_GIVING_UP):
            look, node = self.sight.look, self.place.node
            if look is None or node is None:
                raise A11ydError("There is nothing here.")
            if jumps != self.place.jumps or not self.place.is_as_heard:
                self.place.acknowledge()
                raise A11ydError(f"The window changed. You are on {speech.described(node)}.")
            try:
                await self.clicker.click(look, node, click_point(node, edit), drag(node) if drag else None, attempt > 0)
            except ChangedError:
                await self.sight.refresh(once_drawn=False)
            else:
                return look.tree
        raise A11ydError("The window keeps changing.")

    async def press(self) -> None:
        await self.report(await self.click())

    async def slide(self, change: float) -> None:
        slider = self.place.node
        if slider is None or slider.role != "slider" or slider.position is None:
            raise A11ydError("There is no slider handle here.")
        await self.report(await self.click(drag=lambda node: handle_point(node, (node.position or 0) + change)))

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
            news = speech.news(without_popups(before), without_popups(after), ignored)
            if opened or news or self_evident:
                if news and not opened:
                    self.say(news)
                break
            if self.user_has_moved_on():
                break
            if time.monotonic() > deadline:
                if not closed:
                    self.say("Nothing changed that a11yd can read.")
                break
        if node and was:
            self.place.acknowledge()


def _orca_speaks_change(before: Node, after: Node) -> bool:
    if after.role == "slider":
        return before.value != after.value
    return after.role != "radio" and "checked" in before.states ^ after.states
