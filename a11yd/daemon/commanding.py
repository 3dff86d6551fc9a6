"""Takes every command, from a key or the bus. It performs those that work anywhere, and hands the visit the rest."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from ..messages import tr
from ..schema.actions import Request
from ..schema.commands import QUESTIONS
from ..schema.errors import A11ydError
from ..schema.roles import Role, State
from ..system.crash_reports import report_fault
from ..tree.speech.descriptions import role_words
from .bindings import GUARDED, Mode
from .keys import KeyRouter
from .labelling import Item
from .prompt import Prompt
from .surroundings import Surroundings
from .watching import Watcher


class Commander:
    def __init__(
        self, around: Surroundings, router: KeyRouter, watcher: Watcher, on_pause: Callable[[bool], None]
    ) -> None:
        self._around, self._router, self._watcher, self._on_pause = around, router, watcher, on_pause
        self._tasks: set[asyncio.Task[None]] = set()
        self._asked_in: int | None = None

    def perform_aloud(self, command: str) -> None:
        try:
            self.perform(command)
        except A11ydError as error:
            self._around.say(str(error))

    def serve(self, request: Request) -> None:
        if self._watcher.visit and not self._router.prompt:
            self._watcher.visit.command(request)

    def perform(self, command: str) -> None:
        """A command is an action, and for some a space and text."""
        (action, _, text), router, visit = command.partition(" "), self._router, self._watcher.visit
        self._end_prompt()
        if router.is_locked:
            raise A11ydError(tr("The screen is locked."))
        if action in ("pause-toggle", "pause", "resume"):
            self._pause(action == "pause" or (action == "pause-toggle" and not router.is_paused))
        elif router.is_paused:
            raise A11ydError(self.paused_words())
        elif action == "help":
            self._around.say(self._help())
        elif action.startswith("recognise-"):
            self._start(partial(self._watcher.recognise, action.removeprefix("recognise-")))
        elif action in ("label", "unlabel"):
            label = partial(self._start, self._label, self._item(may_be_earlier=bool(text)))
            if text or action == "unlabel":
                label(text)
            else:
                self._ask(QUESTIONS[action], label)
        elif visit is None:
            raise A11ydError(tr("a11yd is not reading the focused window."))
        elif action in QUESTIONS and not text:
            self._ask(QUESTIONS[action], lambda answer: visit.command(f"{action} {answer}"))
        else:
            visit.command(command)

    async def label(self, name: str) -> str:
        """Returns once the label is safe."""
        if not name.strip():
            raise A11ydError(tr("Give the label's text."))
        return await self._label(self._item(may_be_earlier=True), name)

    def notice_window(self) -> None:
        window = self._watcher.window
        if self._asked_in != (window.id if window else None):
            self._end_prompt()

    def _pause(self, is_paused: bool) -> None:
        self._router.is_paused = is_paused
        self._on_pause(is_paused)
        self._watcher.reconsider()
        self._around.say(self.paused_words() if is_paused else tr("a11yd resumed."))

    def paused_words(self) -> str:
        return tr(
            "a11yd is paused. Press {key} to resume.", key=self._around.preferences.bindings.spoken("pause-toggle")
        )

    def _help(self) -> str:
        bindings, mode = self._around.preferences.bindings, self._router.mode
        more = tr("In browse mode, this help tells the browse keys.") if mode in (Mode.APP, Mode.AWAY) else ""
        return f"{bindings.help(mode)} {more}".strip()

    def _item(self, may_be_earlier: bool) -> Item:
        """A command that is typed in a terminal means the item where the user last browsed."""
        visit, assistant = self._watcher.visit, self._watcher.assistant
        item = visit.item if visit else None
        if visit and item and visit.mode in GUARDED:
            return item
        if item and may_be_earlier and (State.MULTILINE in item.node.states or item.node.role == Role.TEXT):
            item = None
        item = (assistant and assistant.item) or item or (self._watcher.last_browsed if may_be_earlier else None)
        if item is None:
            raise A11ydError(tr("There is nothing here to label. Browse to an item first."))
        return item

    async def _label(self, item: Item, name: str) -> str:
        await self._around.labeller.label(item, name)
        role, app = role_words(item.node.role), item.look.window.app
        words = tr("Labelled the {role} in {app}: {name}.", role=role, app=app, name=" ".join(name.split()))
        self._around.say(words := words if name else tr("Label removed."))
        return words

    def _ask(self, question: str, on_answer: Callable[[str], None]) -> None:
        def end(answer: str) -> None:
            self._end_prompt()
            if answer:
                on_answer(answer)
            else:
                self._around.say(tr("Cancelled."))

        self._asked_in = self._watcher.window.id if self._watcher.window else None
        self._router.prompt = Prompt(question, self._around.presenter.ask, end)
        self._router.replan()

    def _end_prompt(self) -> None:
        if self._router.prompt:
            self._router.prompt = None
            self._router.replan()
            self._around.presenter.ask(None)

    def _start(self, work: Callable[..., Awaitable[object]], *arguments: object) -> None:
        async def aloud() -> None:
            try:
                await work(*arguments)
            except A11ydError as error:
                self._around.say(str(error))
            except Exception as error:
                report_fault(error)
                self._around.say(tr("That failed because of an error in a11yd."))

        self._tasks.add(task := asyncio.create_task(aloud()))
        task.add_done_callback(self._tasks.discard)
