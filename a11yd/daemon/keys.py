"""Judges each key: it is Orca's, a browse command, a stray or the app's."""

from dataclasses import replace
from typing import Protocol

from ..atspi.screen_reader import ScreenReader
from ..desktop.protocol import Keyboard
from ..schema.keys import NUM_LOCK, ORCA_MODIFIERS, POINTER_BUTTON, Key, KeyPlan
from ..schema.windows import Window
from .bindings import BINDINGS, GUARDED, STRAY_CHORDS, Mode
from .echo import Echo

VOID_SYMBOL = 0xFFFFFF
SHIFT_RELEASE = Key(False, "Shift_L", symbol=0xFFE1, symbol_name="Shift_L", code=50)


class Target(Protocol):
    """The window that the keys are for."""

    @property
    def window(self) -> Window: ...
    @property
    def mode(self) -> Mode: ...
    @property
    def echo(self) -> Echo: ...

    def command(self, action: str) -> None: ...

    def typed(self, key: Key) -> None: ...

    async def caught_up(self) -> None: ...


class KeyRouter:
    def __init__(self, keyboard: Keyboard, reader: ScreenReader) -> None:
        self._keyboard, self._reader = keyboard, reader
        self._target: Target | None = None
        self._held: dict[str, bool] = {}  # Insert or CapsLock, and whether Orca took it as its modifier
        self._offered: dict[int, Key] = {}  # by key code: the presses that Orca awaits a release for
        self._orca_has_acted = self._orca_is_capturing = False
        self._armed: int | None = None  # the code of an activating key that is still down

    def aim(self, target: Target | None) -> None:
        if target is not self._target:
            self._target, self._armed, self._orca_is_capturing = target, None, False
            self._held.clear()
        self.replan()

    def replan(self) -> None:
        if (target := self._target) is None:
            self._keyboard.plan(KeyPlan())
            return
        guarded = target.mode in GUARDED
        plan = KeyPlan(
            target.window.id,
            frozenset(BINDINGS[target.mode]).union(STRAY_CHORDS if guarded else ()),
            typing=guarded,
            orca=self._reader.needs_keys,
            everything=any(self._held.values()) or self._orca_is_capturing,
            popup=bool(target.window.popups),
        )
        self._keyboard.plan(plan)

    def echo(self, keys: list[Key]) -> None:
        """Shows a screen reader that needs our keys the ones that were hidden from it, so that it can echo them."""
        for key in keys if self._reader.needs_keys else ():
            self._reader.tell(key)
            self._reader.tell(replace(key, pressed=False))

    async def judge(self, key: Key) -> bool:
        """Whether to keep a key from the app."""
        swallow = await self._pressed(key) if key.pressed else await self._released(key)
        self.replan()
        return swallow

    async def _pressed(self, key: Key) -> bool:
        if (target := self._target) is None:
            return False
        if key.name == POINTER_BUTTON:
            target.echo.doubt()
            target.typed(key)
            return False
        if self._armed == key.code:
            return True
        self._fire()
        if key.held_back:
            await target.caught_up()
        if key.name in ORCA_MODIFIERS and not key.text:
            self._held[key.name] = await self._offer(key)
            return self._held[key.name] or target.mode in GUARDED
        orca_modified = any(self._held.values())
        may_be_spoken = not key.text or orca_modified or self._orca_is_capturing or _is_keypad_command(key)
        if await self._offer(key, may_be_spoken or target.echo.is_safe) or orca_modified:
            self._orca_has_acted |= orca_modified or self._orca_is_capturing
            return True
        if key.held_back and target.window.popups and (self._held or _is_keypad_command(key)):
            # Kept from the menu, and so from a newer Orca too. Most of its commands would have read the item.
            target.command("repeat")
            return True
        action = BINDINGS[target.mode].get(key.chord)
        if action and key.held_back and not self._held:
            if action == "activate":
                # On release: a held key would repeat into the menu or the field that it opens.
                self._armed = key.code
            elif not (key.repeat and action == "browse-toggle"):
                target.command(action)
            return True
        target.typed(key)
        return target.mode in GUARDED and key.name != "Escape"

    async def _released(self, key: Key) -> bool:
        if press := self._offered.pop(key.code, None):
            self._reader.tell(replace(press, pressed=False, time=key.time))
        self._held.pop(key.name, None)
        if self._armed == key.code:
            self._fire()
        if self._orca_has_acted and not self._held:
            # Orca takes even a Shift while it wants every key, as in its learn mode.
            self._orca_has_acted = False
            self._orca_is_capturing = await self._reader.offer(replace(SHIFT_RELEASE, time=key.time))
        return False

    def _fire(self) -> None:
        if self._armed and self._target:
            self._target.command("activate")
        self._armed = None

    async def _offer(self, key: Key, openly: bool = True) -> bool:
        if not self._reader.needs_keys:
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
