"""Keeps a screen reader that takes its own keys, as Orca does from version 48 on, from echoing a password.

Such a reader speaks each key at once, unless the object that it is on has the password role. Pixels cannot tell that an
empty field is masked. So while typing goes to the app, that object has the password role for that reader alone. Orca
then echoes what the field is seen to show, and not the key.

The object has its true role while the reader is speaking of it: for a moment after it gets the focus or changes, and
after a key that may be one of the reader's commands. A key typed in that moment would be spoken. So an empty field
never has one when it gets the focus: the reader is moved there silently, and a11yd announces the field itself.
"""

import asyncio
import time
from collections.abc import Callable, Collection

from ..schema.keys import ORCA_MODIFIERS, Key
from ..schema.nodes import Node
from ..schema.roles import Role, State
from .objects import Objects

SPEAKING = 0.2  # seconds after the reader's last question, by which it has chosen its words
COMMAND = 1.0  # seconds for the reader to answer one of its keys
LONGEST = 1.0  # for which its questions keep an object unmasked


class EchoGuard:
    """Decides which objects are masked."""

    def __init__(self, signal_role: Callable[[int], None]) -> None:
        """`signal_role` tells the readers that a node's role has changed."""
        self.readers: Collection[str] = ()  # their names on the bus
        self.masked: set[int] = set()
        self._signal_role = signal_role
        self._locus: Node | None = None  # what the reader is on
        self._passes_typing = self._is_in_command = False
        self._timer: asyncio.TimerHandle | None = None
        self._revealed_at = self._command_until = 0.0

    def may_hide_a_password(self, node: Node) -> bool:
        is_empty_line = node.role == Role.TEXTFIELD and not node.value and State.MULTILINE not in node.states
        return self._passes_typing and is_empty_line and State.PASSWORD not in node.states

    def follow(self, objects: Objects, window: Node | None, passes_typing: bool) -> None:
        """Comes before the signals of a change. The last object stays masked until the reader has left it."""
        last, self._passes_typing = self._locus, passes_typing and bool(self.readers)
        # A screen reader stays where it is when an object loses the focus.
        places = (objects.focus, last.id if last else None, window.id if window else None)
        self._locus = locus = next((objects.by_id[node].node for node in places if node in objects.by_id), None)
        if locus is None or not self._passes_typing:
            self._mask()
        elif _as_spoken(last) == _as_spoken(locus):
            self._change(self.masked if self._timer else self.masked | {locus.id})
        elif self.may_hide_a_password(locus):
            self._change(self.masked | {locus.id} | ({last.id} if last else set()))
            self._mask_soon()
        else:
            if window:  # Orca 51 finds the focus's window by its role
                self._change(self.masked - {window.id})
            self._reveal()

    def note_question(self, sender: str | None) -> None:
        if self._timer and sender in self.readers and time.monotonic() - self._revealed_at < LONGEST:
            self._mask_soon()

    def note_key(self, key: Key) -> None:
        is_orca_modifier = key.name in ORCA_MODIFIERS and not key.text
        is_on_the_keypad = key.name.startswith("KP_") and not key.text
        # Caps Lock is more often meant for the letters that follow.
        if key.name != "Caps_Lock" and (is_orca_modifier or is_on_the_keypad or self._is_in_command):
            self._is_in_command = is_orca_modifier or (self._is_in_command and key.is_modifier)
            self._command_until = time.monotonic() + COMMAND
            self._reveal()
        elif key.text and self._locus and self._passes_typing:
            self._command_until = 0
            self._change(self.masked | {self._locus.id})

    def _reveal(self) -> None:
        if self._locus and self._passes_typing:
            self._revealed_at = time.monotonic()
            self._change(self.masked - {self._locus.id})
            self._mask_soon()

    def _mask_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        delay = max(SPEAKING, self._command_until - time.monotonic())
        self._timer = asyncio.get_running_loop().call_later(delay, self._mask)

    def _mask(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._change({self._locus.id} if self._locus and self._passes_typing else set())

    def _change(self, masked: set[int]) -> None:
        changed, self.masked = self.masked ^ masked, masked
        for node in changed:
            self._signal_role(node)


def _as_spoken(node: Node | None) -> object:
    """What makes the reader speak of a node, if it changes. A field's contents are echoed under any role."""
    if node and node.role == Role.TEXTFIELD:
        return node.id
    return node and (node.id, node.name, node.states, node.value)
