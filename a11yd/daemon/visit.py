"""One stay in an inaccessible window: what is published, the mode, and the user's commands."""

import asyncio
import contextlib

from ..schema.actions import Request
from ..schema.copying import replace
from ..schema.errors import A11ydError
from ..schema.keys import Key
from ..schema.nodes import CONTAINERS, Node, Update
from ..schema.windows import Window
from ..tree import speech
from ..tree.editing import takes_text, with_node
from ..tree.following import id_of
from .bindings import EDITING, GUARDED, TOGGLE, Mode, spoken
from .echo import Echo
from .look import Look
from .operating import Operator
from .place import Place
from .reporting import Reporter
from .scrolling import Scroller
from .sight import Sight
from .surroundings import Surroundings

REMEMBERED_PLACES = 8
SLIDER_STEP = 5
LONGEST_KEY_WAIT = 0.35  # seconds
LONGEST_SILENCE = 1.5
FIRST_KEY = 0.4  # seconds for it to move the focus, before the field that had it all along is spoken
DEAD_ENDS = {"next": "End.", "page-down": "End.", "previous": "Top.", "page-up": "Top.", "left": "Start of row.",
             "right": "End of row."}  # fmt: skip


class Visit:
    def __init__(self, around: Surroundings, window: Window) -> None:
        self.sight = Sight(around.looker, around.desktop, window, self._seen)
        self.mode = Mode.BROWSING if window.app in around.browsed_apps else Mode.APP
        self.echo = Echo()
        self._around = around
        self._place = Place(Node("window", window.surface.box.moved(-window.surface.box.x, -window.surface.box.y)))
        self._commands: asyncio.Queue[tuple[str | Request, int]] = asyncio.Queue()
        self._held_control: int | None = None  # the one being edited or adjusted
        self._reporter = Reporter(self._place.tree, around.say)
        self._follows_caret = False  # not until a key, or its first blink would cut the summary short
        self._apps_focus: int | None = None  # when browsing ended; it resumes in its own place unless that has moved
        self._first_key: asyncio.TimerHandle | None = None
        self._keys_were_lost = False
        self._mode_is_settled = asyncio.Event()
        self._mode_is_settled.set()

    @property
    def window(self) -> Window:
        return self.sight.window

    async def run(self) -> None:
        around = self._around
        try:
            await self._arrive()
            self._operator = Operator(
                self.sight, self._place, around.clicker, around.say, lambda: not self._commands.empty(), self._reporter
            )
            self._scroller = Scroller(self.sight, self._place, around.clicker, self._reporter)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.sight.follow())
                while True:
                    await self._perform(*await self._commands.get())
        finally:
            self.sight.close()
            self._reporter.stop()
            if self._first_key:
                self._first_key.cancel()
            around.want_captions({})
            around.places[self.window.pid, self.window.id] = self._place
            while len(around.places) > REMEMBERED_PLACES:
                around.places.popitem(last=False)

    def command(self, action: str | Request) -> None:
        if self._commands.empty() and self._mode_is_settled.is_set():
            self._keys_were_lost = False
        starts_editing = action == "activate" and takes_text(self._place.node)
        if starts_editing or self.mode in EDITING or action == "browse-toggle":
            self._mode_is_settled.clear()
        self._commands.put_nowait((action, self._place.jumps if self.sight.look else -1))

    async def caught_up(self) -> None:
        """Wait for a change of mode that is on its way, so that a fast typist's next key goes the right way."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._mode_is_settled.wait(), LONGEST_KEY_WAIT)

    def typed(self, key: Key) -> None:
        if self.mode in GUARDED and key.held_back and key.name != "Escape":
            self._keys_were_lost |= bool(key.text)
            return
        self.sight.prompt()
        self._reporter.note(key)
        self.echo.note(key)
        if not self._follows_caret:
            self._follows_caret = True
            self._first_key = asyncio.get_running_loop().call_later(FIRST_KEY, self._publish)

    async def _arrive(self) -> None:
        slow = asyncio.get_running_loop().call_later(LONGEST_SILENCE, self._around.say, f"Reading {self.window.title}.")
        try:
            look = await self.sight.first()
        except A11ydError as error:
            self._around.say(str(error))
            return
        finally:
            slow.cancel()
        self._place = Place(look.tree, self._around.places.pop((self.window.pid, self.window.id), None))
        self._reporter = Reporter(look.tree, self._around.say)
        self._follows_caret |= look.focus is not None
        self._publish()
        self._around.want_captions(look.uncaptioned)
        contents = "The window is blank." if look.is_blank else speech.summary(look.tree)
        self._around.say(f"{contents} {self._mode_words()}")

    def _mode_words(self) -> str:
        if self.mode == Mode.APP:
            return f"Browse mode off. Press {spoken(TOGGLE)} to browse."
        return f"Browse mode on. {spoken(TOGGLE)} turns it off."

    def _seen(self, look: Look) -> None:
        self._place.update(look.tree)
        self._around.want_captions(look.uncaptioned)
        # Editing goes on even if its field is lost from sight: typed text must never turn into browse commands.
        if self.mode == Mode.ADJUSTING and self._held() is None:
            self._set_mode(Mode.BROWSING)
            self._around.say("The slider is gone. Browse mode.")
        self._publish()
        focus = self._focus()
        self._reporter.see(look.tree, focus, look.is_prompted)
        self._around.echo(self.echo.see(focus if self.mode not in GUARDED and takes_text(focus) else None))

    def _held(self) -> Node | None:
        return self._place.tree.find(self._held_control)

    def _focus(self) -> Node | None:
        place = self._place
        if self.mode in GUARDED:
            return place.node
        own = place.scope.find(self.sight.look.focus) if self.sight.look else None
        if place.scope is not place.tree:
            return own
        if self.mode == Mode.EDITING_LINE and self._held():
            return self._held()
        # Orca stops echoing keys while a password field has the focus.
        passwords = (node for node in place.tree.leaves() if {"password", "focused"} <= node.states)
        if self.mode == Mode.EDITING_TEXT:
            return next(passwords, self._held())
        return next(passwords, own if self._follows_caret or not takes_text(own) else None)

    def _publish(self) -> None:
        if look := self.sight.look:
            focus, tree = self._focus(), look.tree
            if focus and focus.children and takes_text(focus) and self.mode not in GUARDED:
                # While it is edited, a text area is one text. With its lines as well, flat review would read it twice.
                tree = with_node(tree, replace(focus, children=()))
            self._around.publish(Update(tree, look.window.surface.box[:2], focus.id if focus else None))

    def _set_mode(self, mode: Mode) -> None:
        was_off, focus = self.mode == Mode.APP, self._focus()
        if was_off and focus and focus.id != self._apps_focus and focus.role not in CONTAINERS:
            self._place.go_to(focus)
        self.mode = mode
        if mode == Mode.APP:
            self._apps_focus = id_of(self._focus())
        self._held_control = self._place.node.id if self._place.node else None
        self.echo.doubt()
        self.echo.see(self._place.node if mode in EDITING else None)
        (self._around.browsed_apps.discard if mode == Mode.APP else self._around.browsed_apps.add)(self.window.app)
        self._around.replan()
        self._mode_is_settled.set()

    async def _perform(self, action: str | Request, jumps: int) -> None:
        try:
            match action:
                case Request():
                    await self._serve(action)
                case "browse-toggle" | "browse-on" | "browse-off":
                    off = action == "browse-off" or (action == "browse-toggle" and self.mode in GUARDED)
                    self._set_mode(Mode.APP if off else Mode.BROWSING)
                    self._publish()
                    self._around.say("Browse mode off." if off else "Browse mode on.")
                case "activate" if jumps != self._place.jumps:
                    raise A11ydError("The window changed first.")
                case "activate":
                    await self._activate()
                case "increase" | "decrease":
                    await self._operator.slide(SLIDER_STEP if action == "increase" else -SLIDER_STEP)
                case "repeat":
                    self._around.say(speech.described(self._focus() or self._place.scope))
                case _:
                    await self._move(action)
        except A11ydError as error:
            self._around.say(f"Not clicked. {error}")
        if self._commands.empty():
            self._mode_is_settled.set()

    async def _move(self, move: str) -> None:
        focus, was_off = self._focus(), self.mode == Mode.APP
        if self.mode != Mode.BROWSING:
            self._set_mode(Mode.BROWSING)
        there, has_skipped = await self._scroller.step(move)
        if there:
            self._place.go_to(there)
        self._publish()
        if there is None:
            self._around.say(DEAD_ENDS.get(move) or f"No {speech.role_words(move.partition('-')[2] or 'item')} here.")
        elif focus and there.id == focus.id:
            self._around.say(speech.described(there))
        if has_skipped:
            self._around.say("Scrolled far. Some rows may have been skipped.")
        if was_off:
            self._around.say("Browse mode on.")

    async def _serve(self, request: Request) -> None:
        node = self._place.scope.find(request.node)
        if node is None:
            raise A11ydError("It is gone, or a menu is open over it.")
        browsing = self.mode != Mode.APP
        if browsing:
            self._set_mode(Mode.BROWSING)
        self._place.go_to(node)
        self._publish()
        if request.action == "set-position":
            await self._operator.slide(request.position - (node.position or 0))
        elif request.action == "click":
            await (self._activate() if browsing else self._operator.press())

    async def _activate(self) -> None:
        node = self._place.node
        if self.mode == Mode.APP:
            raise A11ydError(self._mode_words())
        if self.mode == Mode.ADJUSTING:
            self._set_mode(Mode.BROWSING)
            self._around.say("Browse mode.")
        elif node and node.role == "slider":
            self._set_mode(Mode.ADJUSTING)
            self._around.say("The arrow keys change it. Enter ends.")
        elif node and takes_text(node):
            await self._edit(node)
        else:
            await self._operator.press()

    async def _edit(self, node: Node) -> None:
        multiline = "multiline" in node.states
        try:
            await self._operator.click(edit=True)
        finally:
            # What came meanwhile was text for the field. As commands, a "b" and a space would press a button.
            while not self._commands.empty():
                self._commands.get_nowait()
                self._keys_were_lost = True
        self._set_mode(Mode.EDITING_TEXT if multiline else Mode.EDITING_LINE)
        if node.value:
            self._around.desktop.press_key("Control_L+End" if multiline else "End")
        self._publish()
        way_out = f"{spoken(TOGGLE)} ends." if multiline else "Tab moves on."
        self._around.say(
            f"Editing. {'The first keys came too early and were lost.' if self._keys_were_lost else way_out}"
        )
