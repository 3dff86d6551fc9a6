"""Performs the user's commands in a visited window, one after another."""

import asyncio

from ..live.pointer import Gesture, click_point
from ..messages import tr
from ..schema.actions import PRESSES, Request
from ..schema.copying import replace
from ..schema.errors import A11ydError
from ..schema.nodes import Node
from ..schema.roles import Role, State
from ..tree.browse.navigation import found
from ..tree.speech import descriptions
from ..tree.tracking.caret import takes_text
from . import reading
from .adjusting import STEPS, Adjuster
from .bindings import CLICKS, GUARDED, Mode
from .greeting import mode_words
from .labelling import Item
from .operating import Operator
from .scrolling import Scroller
from .surroundings import Surroundings
from .tooltips import Harvest
from .visit import Visit

DEAD_ENDS = {"next": tr("End."), "page-down": tr("End."), "previous": tr("Top."), "page-up": tr("Top."),
             "left": tr("Start of row."), "right": tr("End of row."),
             **dict.fromkeys(("find", "find-next", "find-previous"), tr("Not found."))}  # fmt: skip


class Performer:
    def __init__(self, around: Surroundings, visit: Visit) -> None:
        self._around, self._visit = around, visit
        sight, place, reporter = visit.sight, visit.place, visit.reporter
        self._operator = Operator(
            sight, place, around.clicker, around.say, lambda: not visit.commands.empty(), reporter
        )
        self._scroller = Scroller(sight, place, around.clicker, reporter)
        self._adjuster = Adjuster(around, self._operator)
        self._background: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Returns when browsing ends in a visit that was asked for."""
        visit = self._visit
        async with asyncio.TaskGroup() as self._tasks:
            while not (visit.scope.is_asked_for and visit.mode == Mode.APP):
                await self._perform(*await visit.commands.get())
            for task in list(self._background):
                task.cancel()

    async def _perform(self, command: str | Request, jumps: int) -> None:
        action, _, text = command.partition(" ") if isinstance(command, str) else ("", "", "")
        try:
            if isinstance(command, Request):
                await self._serve(command)
            elif action in CLICKS or action in STEPS:
                await self._click(action, jumps)
            else:
                await self._browse(action, text)
        except A11ydError as error:
            is_click = action in CLICKS or action in STEPS or not action
            self._around.say(tr("Not clicked. {cause}", cause=error) if is_click else str(error))
        if self._visit.commands.empty():
            self._visit.mode_is_settled.set()

    async def _browse(self, action: str, text: str) -> None:
        say = self._around.say
        match action:
            case "browse-toggle" | "browse-on" | "browse-off":
                off = action == "browse-off" or (action == "browse-toggle" and self._visit.mode in GUARDED)
                self._visit.set_mode(Mode.APP if off else Mode.BROWSING)
                if off and self._visit.scope.is_asked_for:  # now, or the words below would go with the window
                    self._around.presenter.publish(None)
                else:
                    self._visit.publish()
                say(tr("Browse mode off.") if off else tr("Browse mode on."))
            case "repeat":
                say(descriptions.described(self._visit.focus() or self._visit.place.scope))
            case "plain-text":
                await self._toggle_plain_text()
            case "read-tooltips":
                await self._harvest()
            case "find" | "find-next" | "find-previous":
                self._around.search = text or self._around.search
                await self._move(action)
            case _ if action in reading.ACTIONS:
                self._background.add(task := self._tasks.create_task(self._read(action, text)))
                task.add_done_callback(self._background.discard)
            case _:
                await self._move(action)

    async def _read(self, action: str, text: str) -> None:
        """Beside the other commands, since a model may take seconds."""
        look, node = self._visit.sight.look, self._visit.focus() or self._visit.place.node
        try:
            if look is None or node is None:
                raise A11ydError(tr("There is nothing here."))
            self._around.say(await reading.answer(self._around, action, text, Item(look, node)))
        except A11ydError as error:
            self._around.say(str(error))

    async def _harvest(self) -> None:
        self._visit.is_interrupted, self._visit.is_harvesting = False, True
        try:
            with self._visit.reporter.hushed():
                words = await Harvest(self._around, self._visit.sight, lambda: self._visit.is_interrupted).run()
        finally:
            self._visit.is_harvesting = False
            self._visit.publish()
        self._around.say(words)

    async def _toggle_plain_text(self) -> None:
        here, is_plain = self._visit.place.node, not self._visit.sight.lens.is_plain
        self._visit.set_mode(Mode.BROWSING)
        self._visit.sight.rebuild(replace(self._visit.sight.lens, is_plain=is_plain))
        with self._visit.reporter.hushed():
            await self._visit.sight.refresh(once_drawn=False)
        if here and (
            there := next((stop for stop in self._visit.place.scope.leaves() if stop.box.touches(here.box)), None)
        ):
            self._visit.place.go_to(there)
        self._visit.publish()
        self._around.say(tr("Plain text.") if is_plain else tr("Controls."))

    async def _move(self, move: str) -> None:
        focus, was_off = self._visit.focus(), self._visit.mode == Mode.APP
        if self._visit.mode != Mode.BROWSING:
            self._visit.set_mode(Mode.BROWSING)
        if move.startswith("find"):
            text, has_skipped = self._around.search, False
            there = (
                found(self._visit.place.scope, self._visit.place.node, text, move != "find-previous") if text else None
            )
        else:
            there, has_skipped = await self._scroller.step(move)
        if there:
            self._visit.place.go_to(there)
        self._visit.publish()
        if there is None:
            self._around.say(DEAD_ENDS.get(move) or tr("No {role} here.", role=move.partition("-")[2] or "item"))
        elif focus and there.id == focus.id:
            self._around.say(descriptions.described(there))
        if has_skipped:
            self._around.say(tr("Scrolled far. Some rows may have been skipped."))
        if was_off:
            self._around.say(tr("Browse mode on."))

    async def _serve(self, request: Request) -> None:
        node = self._visit.place.scope.find(request.node)
        if node is None:
            raise A11ydError(tr("It is gone, or a menu is open over it."))
        browsing = self._visit.mode != Mode.APP
        if browsing:
            self._visit.set_mode(Mode.BROWSING)
        self._visit.place.go_to(node)
        self._visit.publish()
        if request.action == "set-position":
            await self._adjuster.change(request.position - (node.position or 0))
        elif request.action == "click":
            await (self._activate() if browsing else self._operator.press())

    async def _click(self, action: str, jumps: int) -> None:
        if action in STEPS:
            await self._adjuster.change(STEPS[action])
        elif jumps != self._visit.place.jumps:
            raise A11ydError(tr("The window changed first."))
        elif self._visit.mode == Mode.APP:
            raise A11ydError(mode_words(self._visit.mode, self._visit.key("browse-toggle")))
        elif action == "activate":
            await self._activate()
        elif action in PRESSES:
            await self._operator.press(PRESSES[action])
        else:
            await self._operator.set_expanded(action == "expand")

    async def _activate(self) -> None:
        node = self._visit.place.node
        if self._visit.mode == Mode.ADJUSTING:
            self._visit.set_mode(Mode.BROWSING)
            self._around.say(tr("Browse mode."))
        elif node and node.role == Role.SLIDER:
            self._visit.set_mode(Mode.ADJUSTING)
            self._around.say(tr("The arrow keys change it, with Shift in fine steps. Enter ends."))
        elif node and takes_text(node):
            await self._edit(node)
        else:
            await self._operator.press()

    async def _edit(self, node: Node) -> None:
        multiline = State.MULTILINE in node.states
        try:
            await self._operator.click(lambda _, own: Gesture(click_point(own, edit=True)), is_urgent=True)
        finally:
            # What came meanwhile was text for the field. As commands, a "b" and a space would press a button.
            self._visit.keys_were_lost |= self._visit.drop_commands()
        self._visit.set_mode(Mode.EDITING_TEXT if multiline else Mode.EDITING_LINE)
        if node.value:
            self._around.desktop.press_key("Control_L+End" if multiline else "End")
        self._visit.publish()
        hint = tr("{key} ends.", key=self._visit.key("browse-toggle")) if multiline else tr("Tab moves on.")
        hint = tr("The first keys came too early and were lost.") if self._visit.keys_were_lost else hint
        self._around.say(tr("Editing. {hint}", hint=hint))
