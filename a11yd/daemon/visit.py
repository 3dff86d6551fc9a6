"""One stay in an inaccessible window: what is seen and published, and the mode."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable

from ..live.refresh_scheduler import Sight
from ..live.snapshot import Look
from ..live.snapshotter import Lens
from ..messages import tr
from ..schema.actions import Request
from ..schema.copying import replace
from ..schema.errors import A11ydError
from ..schema.keys import Key
from ..schema.nodes import CONTAINERS, Node, Update
from ..schema.roles import Role, State
from ..schema.windows import Window
from ..settings import Profile
from ..tree.tracking.caret import takes_text, with_node
from ..tree.tracking.focus import id_of
from .bindings import CLICKS, EDITING, GUARDED, Mode
from .echo import Echo
from .framing import Scope
from .greeting import Greeter, mode_words
from .keyboard_grab import KeyboardGrab
from .labelling import Item
from .place import Place
from .reporting import Reporter
from .surroundings import Surroundings

REMEMBERED_PLACES = 8
LONGEST_KEY_WAIT = 0.35  # seconds
LONGEST_SILENCE = 1.5
LONGEST_TOGGLE = 0.7  # after which browse mode ends without waiting for its turn
HEARING = 0.5  # in which the user cannot have heard that the cursor's control went away
FIRST_KEY = 0.4  # seconds for it to move the focus, before the field that had it all along is spoken


class Visit:
    def __init__(self, around: Surroundings, window: Window, scope: Scope, mode: Mode | None) -> None:
        self.scope, self._around = scope, around
        self.sight = Sight(around.looker, around.desktop, window, self._lens(window.app, is_plain=False), self._seen)
        self.mode = mode or (Mode.BROWSING if window.app in around.browsed_apps and not scope.gaps else Mode.APP)
        self.echo = Echo()
        self.last_browsed: Item | None = None
        self.place = Place(Node(Role.WINDOW, window.surface.box.moved(-window.surface.box.x, -window.surface.box.y)))
        self.commands: asyncio.Queue[tuple[str | Request, int]] = asyncio.Queue()
        self._held_control: int | None = None  # the one being edited or adjusted
        self.reporter = Reporter(self.place.tree, around.say, lambda: self._profile.live_text)
        self.greeter = Greeter(around, window.app)
        self._grab = KeyboardGrab(around.desktop, lambda: self.window)
        self._follows_caret = False  # not until a key, or its first blink would cut the summary short
        self._apps_focus: int | None = None  # when browsing ended; it resumes in its own place unless that has moved
        self._first_key: asyncio.TimerHandle | None = None
        self._breaking_off: asyncio.TimerHandle | None = None
        self._slipped_at = 0.0
        self.keys_were_lost = self.is_interrupted = self.is_harvesting = False
        self.mode_is_settled = asyncio.Event()
        self.mode_is_settled.set()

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
        node = self.focus() if self.mode == Mode.APP else self.place.node
        return Item(self.sight.look, node) if self.sight.look and node else None

    @property
    def _profile(self) -> Profile:
        return self._around.preferences.settings.profile(self.window.app)

    async def run(self, perform: Callable[["Visit"], Awaitable[None]]) -> None:
        """`perform` takes the user's commands, and the visit ends when that returns."""
        around = self._around
        try:
            await self._arrive()
            async with asyncio.TaskGroup() as tasks:
                jobs = self.sight.follow(), self._grab.watch(self._lose_keyboard, around.replan)
                background = [tasks.create_task(job) for job in jobs]
                await perform(self)
                for task in background:
                    task.cancel()
        finally:
            self.sight.close()
            self.reporter.stop()
            for timer in filter(None, (self._first_key, self._breaking_off)):
                timer.cancel()
            around.describer.want({})
            around.places[self.window.pid, self.window.id] = self.place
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
        if self.commands.empty() and self.mode_is_settled.is_set():
            self.keys_were_lost = False
        self.is_interrupted = True
        starts_editing = action == "activate" and takes_text(self.place.node)
        if starts_editing or self.mode in EDITING or action == "browse-toggle":
            self.mode_is_settled.clear()
        if action in ("browse-toggle", "browse-off") and self.mode in GUARDED:
            loop = asyncio.get_running_loop()
            self._breaking_off = self._breaking_off or loop.call_later(LONGEST_TOGGLE, self._break_off)
        elif self.mode in GUARDED and not self.commands.empty() and self._around.looker.busy_for > 2 * LONGEST_SILENCE:
            words = tr("a11yd is still reading. {key} gives the keys to the app.", key=self.key("browse-toggle"))
            self._around.say(words)
        is_heard = self.sight.look and time.monotonic() - self._slipped_at > HEARING
        if action not in CLICKS:
            self._slipped_at = 0
        self.commands.put_nowait((action, self.place.jumps if is_heard else -1))

    def drop_commands(self) -> bool:
        """Returns whether any were waiting."""
        count = self.commands.qsize()
        for _ in range(count):
            self.commands.get_nowait()
        return bool(count)

    def introduce_again(self) -> None:
        """To a screen reader that has just started."""
        if self.greeter.has_greeted and not self.scope.gaps:
            self._around.say(mode_words(self.mode, self.key("browse-toggle")))

    def _break_off(self) -> None:
        """The keyboard must not wait for a model. The command that does will click nothing."""
        self.drop_commands()
        self.place.jumps += 1
        self.set_mode(Mode.APP)
        self.publish()
        self._around.say(tr("Browse mode off."))
        if self.scope.is_asked_for:  # so that the visit ends
            self.commands.put_nowait(("browse-off", -1))

    async def caught_up(self) -> None:
        """Wait for a change of mode that is on its way, so that a fast typist's next key goes the right way."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.mode_is_settled.wait(), LONGEST_KEY_WAIT)

    def typed(self, key: Key) -> None:
        self.is_interrupted = True
        if self.mode in GUARDED and key.held_back and key.name != "Escape":
            self.keys_were_lost |= bool(key.text)
            return
        self.sight.prompt()
        self.reporter.note(key)
        self.echo.note(key)
        if not self._follows_caret:
            self._follows_caret = True
            self._first_key = asyncio.get_running_loop().call_later(FIRST_KEY, self.publish)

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
        self.place = Place(look.tree, self._around.places.pop((self.window.pid, self.window.id), None))
        self.reporter = Reporter(look.tree, self._around.say, lambda: self._profile.live_text)
        self._follows_caret |= look.focus is not None and not self.scope.gaps
        self.publish()
        self._around.describer.want(look.uncaptioned)
        self.greeter.see(look, self.mode, self.scope)
        if self.mode in GUARDED:
            self._grab.suspect()

    def _lens(self, app: str, is_plain: bool) -> Lens:
        return replace(self._around.preferences.lens(app), gaps=self.scope.gaps, is_plain=is_plain)

    def key(self, action: str) -> str:
        return self._around.preferences.bindings.spoken(action)

    def _lose_keyboard(self) -> None:
        if self.mode in GUARDED:
            self.set_mode(Mode.APP)
            self.publish()
            key = self.key("browse-toggle")
            self._around.say(
                tr("This window has taken the keyboard, so browse mode is off. Press {key} to browse.", key=key)
            )

    def _seen(self, look: Look) -> None:
        if self.place.update(look.tree):
            self._slipped_at = time.monotonic()
        if self.last_browsed and (node := self.place.node) and self.last_browsed.is_relabelled_as(Item(look, node)):
            self.place.accept_name()
        self._around.describer.want(look.uncaptioned)
        # Editing goes on even if its field is lost from sight: typed text must never turn into browse commands.
        if self.mode == Mode.ADJUSTING and self._held() is None:
            self.set_mode(Mode.BROWSING)
            self._around.say(tr("The slider is gone. Browse mode."))
        self.publish()
        focus = self.focus()
        if self.greeter.see(look, self.mode, self.scope):
            self.reporter.announcer.told = look.tree
        self.reporter.see(look.tree, focus, look.is_prompted)
        self._around.echo(self.echo.see(focus if self.mode not in GUARDED and takes_text(focus) else None))

    def _held(self) -> Node | None:
        return self.place.tree.find(self._held_control)

    def focus(self) -> Node | None:
        place = self.place
        if self.mode in GUARDED:
            return place.node
        own = place.scope.find(self.sight.look.focus) if self.sight.look else None
        if place.scope is not place.tree:
            return own
        if self.mode == Mode.EDITING_LINE and self._held():
            return self._held()
        # Orca stops echoing keys while a password field has the focus.
        passwords = (node for node in place.tree.leaves() if {State.PASSWORD, State.FOCUSED} <= node.states)
        if self.mode == Mode.EDITING_TEXT:
            return next(passwords, self._held())
        return next(passwords, own if self._follows_caret or not takes_text(own) else None)

    def publish(self) -> None:
        if (look := self.sight.look) and not self.is_harvesting:  # some tooltips look like menus
            focus, tree = self.focus(), look.tree
            if focus and focus.children and takes_text(focus) and self.mode not in GUARDED:
                # While it is edited, a text area is one text. With its lines as well, flat review would read it twice.
                tree = with_node(tree, replace(focus, children=()))
            update = Update(tree, look.window.surface.box[:2], id_of(focus))
            self._around.presenter.publish(update, is_narrated=bool(self.scope.gaps) and self.mode == Mode.APP)
            if self.mode in GUARDED:
                self.last_browsed = self.item

    def set_mode(self, mode: Mode) -> None:
        if self._breaking_off:
            self._breaking_off.cancel()
        was_off, focus, self._breaking_off = self.mode == Mode.APP, self.focus(), None
        if was_off and focus and focus.id != self._apps_focus and focus.role not in CONTAINERS:
            self.place.go_to(focus)
        self.mode = mode
        if mode == Mode.APP:
            self._apps_focus = id_of(self.focus())
        self._held_control = self.place.node.id if self.place.node else None
        self.echo.doubt()
        self.echo.see(self.place.node if mode in EDITING else None)
        if not (self.scope.gaps or self.scope.is_asked_for):
            (self._around.browsed_apps.discard if mode == Mode.APP else self._around.browsed_apps.add)(self.window.app)
        self._around.replan()
        self.mode_is_settled.set()
