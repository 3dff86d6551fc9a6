"""One stay in an inaccessible window: what is published, the mode, and the user's commands."""

import asyncio
import contextlib

from ..messages import tr
from ..schema.actions import PRESSES, Request
from ..schema.copying import replace
from ..schema.errors import A11ydError
from ..schema.keys import Key
from ..schema.nodes import CONTAINERS, Node, Update
from ..schema.windows import Window
from ..settings import Profile
from ..tree import speech
from ..tree.editing import takes_text, with_node
from ..tree.following import id_of
from ..tree.moves import found
from . import reading
from .adjusting import STEPS, Adjuster
from .bindings import EDITING, GUARDED, Mode
from .clicking import Gesture, click_point
from .echo import Echo
from .framing import Scope
from .greeting import Greeter, mode_words
from .keyboard_grab import KeyboardGrab
from .labelling import Item
from .look import Look
from .looking import Lens
from .operating import Operator
from .place import Place
from .reporting import Reporter
from .scrolling import Scroller
from .sight import Sight
from .surroundings import Surroundings
from .tooltips import Harvest

REMEMBERED_PLACES = 8
CLICKS = {*PRESSES, *STEPS, "expand", "collapse"}
LONGEST_KEY_WAIT = 0.35  # seconds
LONGEST_SILENCE = 1.5
FIRST_KEY = 0.4  # seconds for it to move the focus, before the field that had it all along is spoken
DEAD_ENDS = {"next": tr("End."), "page-down": tr("End."), "previous": tr("Top."), "page-up": tr("Top."),
             "left": tr("Start of row."), "right": tr("End of row."),
             **dict.fromkeys(("find", "find-next", "find-previous"), tr("Not found."))}  # fmt: skip


class Visit:
    def __init__(self, around: Surroundings, window: Window, scope: Scope, mode: Mode | None) -> None:
        self.scope, self._around = scope, around
        self.sight = Sight(around.looker, around.desktop, window, self._lens(window.app, is_plain=False), self._seen)
        self.mode = mode or (Mode.BROWSING if window.app in around.browsed_apps and not scope.gaps else Mode.APP)
        self.echo = Echo()
        self.last_browsed: Item | None = None
        self._place = Place(Node("window", window.surface.box.moved(-window.surface.box.x, -window.surface.box.y)))
        self._commands: asyncio.Queue[tuple[str | Request, int]] = asyncio.Queue()
        self._held_control: int | None = None  # the one being edited or adjusted
        self._reporter = Reporter(self._place.tree, around.say, lambda: self._profile.live_text)
        self.greeter = Greeter(around, window.app)
        self._grab = KeyboardGrab(around.desktop, lambda: self.window)
        self._follows_caret = False  # not until a key, or its first blink would cut the summary short
        self._apps_focus: int | None = None  # when browsing ended; it resumes in its own place unless that has moved
        self._first_key: asyncio.TimerHandle | None = None
        self._keys_were_lost = self._is_interrupted = self._is_harvesting = False
        self._mode_is_settled = asyncio.Event()
        self._mode_is_settled.set()

    @property
    def window(self) -> Window:
        return self.sight.window

    @property
    def key_mode(self) -> Mode:
        """A gap with nothing in it costs the app no key."""
        return Mode.AWAY if self.scope.gaps and self.mode == Mode.APP and not self.greeter.has_greeted else self.mode

    @property
    def app_hands_on_keys(self) -> bool:
        return self.scope.is_on_bus

    @property
    def app_has_keyboard(self) -> bool:
        return self._grab.is_overruled and self.mode != Mode.APP

    @property
    def item(self) -> Item | None:
        node = self._focus() if self.mode == Mode.APP else self._place.node
        return Item(self.sight.look, node) if self.sight.look and node else None

    @property
    def _profile(self) -> Profile:
        return self._around.preferences.settings.profile(self.window.app)

    async def run(self) -> None:
        """Returns when a visit that was asked for ends."""
        around, sight = self._around, self.sight
        try:
            await self._arrive()
            self._operator = Operator(
                sight, self._place, around.clicker, around.say, lambda: not self._commands.empty(), self._reporter
            )
            self._scroller = Scroller(sight, self._place, around.clicker, self._reporter)
            self._adjuster = Adjuster(around, self._operator)
            async with asyncio.TaskGroup() as self._tasks:
                self._background = {self._tasks.create_task(job) for job in
                                    (sight.follow(), self._grab.watch(self._lose_keyboard, around.replan))}  # fmt: skip
                while not (self.scope.is_asked_for and self.mode == Mode.APP):
                    await self._perform(*await self._commands.get())
                for task in list(self._background):
                    task.cancel()
        finally:
            sight.close()
            self._reporter.stop()
            if self._first_key:
                self._first_key.cancel()
            around.describer.want({})
            around.places[self.window.pid, self.window.id] = self._place
            while len(around.places) > REMEMBERED_PLACES:
                around.places.popitem(last=False)

    def refresh_lens(self) -> None:
        self.sight.rebuild(self._lens(self.window.app, self.sight.lens.is_plain))

    def missed(self, action: str) -> None:
        if action == "browse-toggle" and self._grab.overrule():
            self.command(action)
        elif self.mode in GUARDED:
            self._grab.suspect()

    def command(self, action: str | Request) -> None:
        if self._commands.empty() and self._mode_is_settled.is_set():
            self._keys_were_lost = False
        self._is_interrupted = True
        starts_editing = action == "activate" and takes_text(self._place.node)
        if starts_editing or self.mode in EDITING or action == "browse-toggle":
            self._mode_is_settled.clear()
        self._commands.put_nowait((action, self._place.jumps if self.sight.look else -1))

    async def caught_up(self) -> None:
        """Wait for a change of mode that is on its way, so that a fast typist's next key goes the right way."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._mode_is_settled.wait(), LONGEST_KEY_WAIT)

    def typed(self, key: Key) -> None:
        self._is_interrupted = True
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
        say = self._around.say if not self.scope.gaps else lambda _: None
        slow = asyncio.get_running_loop().call_later(
            LONGEST_SILENCE, say, tr("Reading {title}.", title=self.window.title)
        )
        try:
            look = await self.sight.first()
        except A11ydError as error:
            say(str(error))
            return
        finally:
            slow.cancel()
        self._place = Place(look.tree, self._around.places.pop((self.window.pid, self.window.id), None))
        self._reporter = Reporter(look.tree, self._around.say, lambda: self._profile.live_text)
        self._follows_caret |= look.focus is not None and not self.scope.gaps
        self._publish()
        self._around.describer.want(look.uncaptioned)
        self.greeter.see(look, self.mode, bool(self.scope.gaps))
        if self.mode in GUARDED:
            self._grab.suspect()

    def _lens(self, app: str, is_plain: bool) -> Lens:
        return replace(self._around.preferences.lens(app), gaps=self.scope.gaps, is_plain=is_plain)

    def _key(self, action: str) -> str:
        return self._around.preferences.bindings.spoken(action)

    def _lose_keyboard(self) -> None:
        if self.mode in GUARDED:
            self._set_mode(Mode.APP)
            self._publish()
            key = self._key("browse-toggle")
            self._around.say(
                tr("This window has taken the keyboard, so browse mode is off. Press {key} to browse.", key=key)
            )

    def _seen(self, look: Look) -> None:
        self._place.update(look.tree)
        self._around.describer.want(look.uncaptioned)
        # Editing goes on even if its field is lost from sight: typed text must never turn into browse commands.
        if self.mode == Mode.ADJUSTING and self._held() is None:
            self._set_mode(Mode.BROWSING)
            self._around.say(tr("The slider is gone. Browse mode."))
        self._publish()
        focus = self._focus()
        if self.greeter.see(look, self.mode, bool(self.scope.gaps)):
            self._reporter.announcer.told = look.tree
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
        if (look := self.sight.look) and not self._is_harvesting:  # some tooltips look like menus
            focus, tree = self._focus(), look.tree
            if focus and focus.children and takes_text(focus) and self.mode not in GUARDED:
                # While it is edited, a text area is one text. With its lines as well, flat review would read it twice.
                tree = with_node(tree, replace(focus, children=()))
            update = Update(tree, look.window.surface.box[:2], id_of(focus))
            self._around.presenter.publish(update, is_narrated=bool(self.scope.gaps) and self.mode == Mode.APP)
            if self.mode in GUARDED:
                self.last_browsed = self.item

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
        if not (self.scope.gaps or self.scope.is_asked_for):
            (self._around.browsed_apps.discard if mode == Mode.APP else self._around.browsed_apps.add)(self.window.app)
        self._around.replan()
        self._mode_is_settled.set()

    async def _perform(self, command: str | Request, jumps: int) -> None:
        action, _, text = command.partition(" ") if isinstance(command, str) else ("", "", "")
        try:
            if isinstance(command, Request):
                await self._serve(command)
            elif action in CLICKS:
                await self._click(action, jumps)
            else:
                await self._browse(action, text)
        except A11ydError as error:
            is_click = action in CLICKS or not action
            self._around.say(tr("Not clicked. {cause}", cause=error) if is_click else str(error))
        if self._commands.empty():
            self._mode_is_settled.set()

    async def _browse(self, action: str, text: str) -> None:
        say = self._around.say
        match action:
            case "browse-toggle" | "browse-on" | "browse-off":
                off = action == "browse-off" or (action == "browse-toggle" and self.mode in GUARDED)
                self._set_mode(Mode.APP if off else Mode.BROWSING)
                if off and self.scope.is_asked_for:  # now, or the words below would go with the window
                    self._around.presenter.publish(None)
                else:
                    self._publish()
                say(tr("Browse mode off.") if off else tr("Browse mode on."))
            case "repeat":
                say(speech.described(self._focus() or self._place.scope))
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
        look, node = self.sight.look, self._focus() or self._place.node
        try:
            if look is None or node is None:
                raise A11ydError(tr("There is nothing here."))
            self._around.say(await reading.answer(self._around, action, text, Item(look, node)))
        except A11ydError as error:
            self._around.say(str(error))

    async def _harvest(self) -> None:
        self._is_interrupted, self._is_harvesting = False, True
        try:
            with self._reporter.hushed():
                words = await Harvest(self._around, self.sight, lambda: self._is_interrupted).run()
        finally:
            self._is_harvesting = False
            self._publish()
        self._around.say(words)

    async def _toggle_plain_text(self) -> None:
        here, is_plain = self._place.node, not self.sight.lens.is_plain
        self._set_mode(Mode.BROWSING)
        self.sight.rebuild(replace(self.sight.lens, is_plain=is_plain))
        with self._reporter.hushed():
            await self.sight.refresh(once_drawn=False)
        if here and (there := next((stop for stop in self._place.scope.leaves() if stop.box.touches(here.box)), None)):
            self._place.go_to(there)
        self._publish()
        self._around.say(tr("Plain text.") if is_plain else tr("Controls."))

    async def _move(self, move: str) -> None:
        focus, was_off = self._focus(), self.mode == Mode.APP
        if self.mode != Mode.BROWSING:
            self._set_mode(Mode.BROWSING)
        if move.startswith("find"):
            text, has_skipped = self._around.search, False
            there = found(self._place.scope, self._place.node, text, move != "find-previous") if text else None
        else:
            there, has_skipped = await self._scroller.step(move)
        if there:
            self._place.go_to(there)
        self._publish()
        if there is None:
            self._around.say(
                DEAD_ENDS.get(move) or tr("No {role} here.", role=speech.role_words(move.partition("-")[2] or "item"))
            )
        elif focus and there.id == focus.id:
            self._around.say(speech.described(there))
        if has_skipped:
            self._around.say(tr("Scrolled far. Some rows may have been skipped."))
        if was_off:
            self._around.say(tr("Browse mode on."))

    async def _serve(self, request: Request) -> None:
        node = self._place.scope.find(request.node)
        if node is None:
            raise A11ydError(tr("It is gone, or a menu is open over it."))
        browsing = self.mode != Mode.APP
        if browsing:
            self._set_mode(Mode.BROWSING)
        self._place.go_to(node)
        self._publish()
        if request.action == "set-position":
            await self._adjuster.change(request.position - (node.position or 0))
        elif request.action == "click":
            await (self._activate() if browsing else self._operator.press())

    async def _click(self, action: str, jumps: int) -> None:
        if action in STEPS:
            await self._adjuster.change(STEPS[action])
        elif jumps != self._place.jumps:
            raise A11ydError(tr("The window changed first."))
        elif self.mode == Mode.APP:
            raise A11ydError(mode_words(self.mode, self._key("browse-toggle")))
        elif action == "activate":
            await self._activate()
        elif action in PRESSES:
            await self._operator.press(PRESSES[action])
        else:
            await self._operator.set_expanded(action == "expand")

    async def _activate(self) -> None:
        node = self._place.node
        if self.mode == Mode.ADJUSTING:
            self._set_mode(Mode.BROWSING)
            self._around.say(tr("Browse mode."))
        elif node and node.role == "slider":
            self._set_mode(Mode.ADJUSTING)
            self._around.say(tr("The arrow keys change it, with Shift in fine steps. Enter ends."))
        elif node and takes_text(node):
            await self._edit(node)
        else:
            await self._operator.press()

    async def _edit(self, node: Node) -> None:
        multiline = "multiline" in node.states
        try:
            await self._operator.click(lambda _, own: Gesture(click_point(own, edit=True)), is_urgent=True)
        finally:
            # What came meanwhile was text for the field. As commands, a "b" and a space would press a button.
            while not self._commands.empty():
                self._commands.get_nowait()
                self._keys_were_lost = True
        self._set_mode(Mode.EDITING_TEXT if multiline else Mode.EDITING_LINE)
        if node.value:
            self._around.desktop.press_key("Control_L+End" if multiline else "End")
        self._publish()
        hint = tr("{key} ends.", key=self._key("browse-toggle")) if multiline else tr("Tab moves on.")
        hint = tr("The first keys came too early and were lost.") if self._keys_were_lost else hint
        self._around.say(tr("Editing. {hint}", hint=hint))
