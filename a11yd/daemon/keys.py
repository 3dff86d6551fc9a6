"""Judges each key: it is Orca's, a command, a stray or the app's."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from ..atspi.screen_reader import ScreenReader
from ..desktop.protocol import Keyboard
from ..schema.actions import PRESSES
from ..schema.commands import COMMANDS, Reach
from ..schema.keys import NUM_LOCK, ORCA_MODIFIERS, POINTER_BUTTON, Key, KeyPlan
from ..schema.windows import Window
from ..voice.speaker import Speaker
from .bindings import GUARDED, STRAY_CHORDS, Mode
from .echo import Echo
from .preferences import Preferences
from .prompt import Prompt

VOID_SYMBOL = 0xFFFFFF
SHIFT_RELEASE = Key(False, "Shift_L", symbol=0xFFE1, symbol_name="Shift_L", code=50)
ONCE_A_PRESS = (Reach.ANYWHERE, Reach.WINDOW)
LONGEST_REPEAT = 0.7  # seconds before a held key repeats


class Target(Protocol):
    """The visit that the keys are for."""

    @property
    def key_mode(self) -> Mode: ...
    @property
    def echo(self) -> Echo: ...
    @property
    def app_hands_on_keys(self) -> bool:
        """It is on the bus, and so gives a screen reader the keys that reach it."""

    @property
    def app_has_keyboard(self) -> bool: ...

    def typed(self, key: Key) -> None: ...

    def missed(self, action: str) -> None:
        """A command's key came without being held back."""

    async def caught_up(self) -> None: ...


class KeyRouter:
    def __init__(
        self,
        keyboard: Keyboard,
        reader: ScreenReader,
        speaker: Speaker,
        preferences: Preferences,
        command: Callable[[str], None],
    ) -> None:
        self._keyboard, self._reader, self._speaker, self._preferences = keyboard, reader, speaker, preferences
        self._command = command
        self.window: Window | None = None
        self.prompt: Prompt | None = None
        self.is_paused = self.is_locked = False
        self.taken: set[str] = set()  # chords that other programs have
        self._target: Target | None = None
        self._held: dict[str, bool] = {}  # Insert or CapsLock, and whether Orca took it as its modifier
        self._offered: dict[int, Key] = {}  # by key code: the presses that Orca awaits a release for
        self._orca_has_acted = self._orca_is_capturing = False
        self._armed: tuple[int, str] | None = None  # the code of a clicking key that is still down, and its action
        self._last_press = "", 0.0

    @property
    def mode(self) -> Mode:
        if self.prompt or self.is_paused:
            return Mode.PROMPTING if self.prompt else Mode.PAUSED
        return self._target.key_mode if self._target else Mode.AWAY

    @property
    def _feeds_orca(self) -> bool:
        is_ours = self.mode in GUARDED or bool(self._target and not self._target.app_hands_on_keys)
        return self._reader.needs_keys and is_ours

    def aim(self, target: Target | None) -> None:
        if target is not self._target:
            self._target, self._armed, self._orca_is_capturing = target, None, False
            self._held.clear()
        self.replan()

    def replan(self) -> None:
        mode, window, target = self.mode, self.window, self._target
        if self.is_locked:
            self._keyboard.plan(KeyPlan())
            return
        chords = frozenset(self._preferences.bindings.of(mode)).union(STRAY_CHORDS if mode in GUARDED else ())
        is_involved = bool(target or self.prompt)
        has_menu = bool(window and window.popups) and (mode in GUARDED or bool(target and not target.app_hands_on_keys))
        plan = KeyPlan(
            window.id if window else None,
            chords | {"Escape"} if self.prompt else chords,
            listens=is_involved or self._speaker.is_speaking,
            typing=mode in GUARDED,
            orca=self._feeds_orca,
            everything=is_involved and (any(self._held.values()) or self._orca_is_capturing),
            popup=has_menu or bool(target and target.app_has_keyboard),
        )
        self._keyboard.plan(plan)

    def echo(self, keys: list[Key]) -> None:
        """Shows a screen reader that needs our keys the ones that were hidden from it, so that it can echo them."""
        for key in keys if self._feeds_orca else ():
            self._reader.tell(key)
            self._reader.tell(replace(key, pressed=False))

    async def judge(self, key: Key) -> bool:
        """Whether to keep a key from the app."""
        if key.is_late:
            self._armed = None
            if key.pressed:
                self._doubt_echo()
                return False
        if key.pressed and not key.repeat:
            self._speaker.hush()
        if not key.pressed:
            swallow = await self._released(key)
        elif self._target or self.prompt:
            swallow = await self._pressed(key)
        else:
            swallow = self._pressed_elsewhere(key)
        self.replan()
        return swallow

    def _pressed_elsewhere(self, key: Key) -> bool:
        """Releases are not reported here, so a repeat is known by its time."""
        action = self._preferences.bindings.of(self.mode).get(key.chord) if key.held_back else None
        (last, at), self._last_press = self._last_press, (action or "", time.monotonic())
        if action and (action != last or time.monotonic() - at > LONGEST_REPEAT):
            self._command(action)
        return bool(action)

    async def _pressed(self, key: Key) -> bool:
        if key.name == POINTER_BUTTON:
            self._doubt_echo()
            self._type(key)
            return False
        if self._armed and self._armed[0] == key.code:
            return True
        self._fire()
        if key.held_back and self._target:
            await self._target.caught_up()
        mode, target = self.mode, self._target
        if key.name in ORCA_MODIFIERS and not key.text:
            self._held[key.name] = await self._offer(key)
            return self._held[key.name] or mode in GUARDED
        orca_modified = any(self._held.values())
        may_be_spoken = not key.text or orca_modified or self._orca_is_capturing or _is_keypad_command(key)
        is_safe = bool(self.prompt and key.held_back) or bool(target and target.echo.is_safe)
        if await self._offer(key, may_be_spoken or is_safe) or orca_modified:
            self._orca_has_acted |= orca_modified or self._orca_is_capturing
            return True
        is_in_menu = self.window and self.window.popups and not self.prompt
        if key.held_back and is_in_menu and (self._held or _is_keypad_command(key)):
            # Kept from the menu, and so from a newer Orca too. Most of its commands would have read the item.
            self._command("repeat")
            return True
        action = None if self._held else self._preferences.bindings.of(mode).get(key.chord)
        if action and key.held_back:
            self._last_press = action, time.monotonic()
            if action in PRESSES:
                # On release: a held key would repeat into the menu or the field that it opens.
                self._armed = key.code, action
            elif not (key.repeat and COMMANDS[action].reach in ONCE_A_PRESS):
                self._command(action)
            return True
        if action and target and key.chord not in self.taken and not key.repeat:
            target.missed(action)
        if self.prompt and key.held_back and key.name in ("Return", "KP_Enter"):
            self._armed = key.code, ""
        else:
            self._type(key)
        return mode == Mode.PROMPTING or (mode in GUARDED and key.name != "Escape")

    def _doubt_echo(self) -> None:
        if self._target:
            self._target.echo.doubt()

    def _type(self, key: Key) -> None:
        if self.prompt:
            if key.held_back or key.name == POINTER_BUTTON:
                self.prompt.typed(key)
        elif self._target:
            self._target.typed(key)

    async def _released(self, key: Key) -> bool:
        if press := self._offered.pop(key.code, None):
            self._reader.tell(replace(press, pressed=False, time=key.time))
        self._held.pop(key.name, None)
        if self._armed and self._armed[0] == key.code:
            self._fire()
        if self._orca_has_acted and not self._held:
            # Orca takes even a Shift while it wants every key, as in its learn mode.
            self._orca_has_acted = False
            self._orca_is_capturing = await self._reader.offer(replace(SHIFT_RELEASE, time=key.time))
        return False

    def _fire(self) -> None:
        armed, self._armed = self._armed, None
        if armed and armed[1]:
            self._command(armed[1])
        elif armed and self.prompt:
            self.prompt.typed(Key(True, "Return"))

    async def _offer(self, key: Key, openly: bool = True) -> bool:
        is_handed_on = not key.held_back and (self._target is None or self._target.app_hands_on_keys)
        if not self._feeds_orca or is_handed_on:
            return False
        self._offered[key.code] = key if openly else _anonymous(key)
        if not key.held_back:
            self._reader.tell(self._offered[key.code])
            return False
        could_be_orcas = key.name in ORCA_MODIFIERS or _is_keypad_command(key) or self._orca_is_capturing
        return await self._reader.offer(self._offered[key.code], if_slow=could_be_orcas)


def _is_keypad_command(key: Key) -> bool:
    return key.name.startswith("KP_") and not key.mask & NUM_LOCK


def _anonymous(key: Key) -> Key:
    """Still stops Orca's speech, as any key does, but gives it nothing to echo or log."""
    return replace(key, text="", symbol=VOID_SYMBOL, symbol_name="VoidSymbol", code=255, mask=0)
