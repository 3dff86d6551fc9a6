"""Keeps a screen reader that takes its own keys, as Orca does from version 48 on, from echoing a password.

Such a reader speaks each key at once, unless the object that it is on has the password role. Pixels cannot tell that an
empty field is masked. So while typing goes to the app, that object has the password role for that reader alone. Orca
then echoes what the field is seen to show, and not the key.

A text field keeps that role throughout, with a role description by which it is still spoken as an entry. Any other
object has its true role while the reader is speaking of it: for a moment after it gets the focus or changes, and after
a key that may be one of the reader's commands. The first character that is typed ends that moment.
"""

import asyncio
import time
from collections.abc import Callable, Collection
from typing import Any

from ..messages import tr
from ..schema.atspi_names import AtspiRole
from ..schema.keys import ORCA_MODIFIERS, Key
from ..schema.nodes import Node
from ..schema.roles import Role, State
from . import constants
from .interfaces.accessible import attributes
from .objects import Objects, Published

SPEAKING = 0.2  # seconds after the reader's last question, by which it has chosen its words
BRISK = 0.04  # the same, for a user who is in the middle of typing
TYPING = 1.0  # seconds after a character, for which that holds
COMMAND = 1.0  # seconds for the reader to answer one of its keys
LONGEST = 1.0  # for which its questions keep an object unmasked


class EchoGuard:
    """Decides which objects are masked."""

    def __init__(self, signal_role: Callable[[int], None]) -> None:
        """`signal_role` tells the readers that a node's role has changed."""
        self.readers: Collection[str] = ()  # their names on the bus
        self.masked: set[int] = set()
        self._signal_role = signal_role
        self._fields: set[int] = set()
        self._locus: Node | None = None  # what the reader is on
        self._passes_typing = self._is_in_command = False
        self._timer: asyncio.TimerHandle | None = None
        self._typed_at = self._revealed_at = self._command_until = 0.0

    def follow(self, objects: Objects, window: Node | None, passes_typing: bool) -> None:
        """Comes before the signals of a change. The last object stays masked until the reader has left it."""
        last, self._passes_typing = self._locus, passes_typing and bool(self.readers)
        # A screen reader stays where it is when an object loses the focus.
        places = (objects.focus, last.id if last else None, window.id if window else None)
        nodes = (own.node for own in objects.by_id.values()) if self._passes_typing else ()
        self._fields = {node.id for node in nodes if node.role == Role.TEXTFIELD}
        self._locus = next((objects.by_id[node].node for node in places if node in objects.by_id), None)
        if self._passes_typing and _as_spoken(last) != _as_spoken(self._locus):
            self._reveal()
        elif self._timer is None or not self._passes_typing:
            self._mask()
        else:
            self._change(self.masked | self._fields)

    def answer(self, own: Published, method: str | None) -> tuple[str, Any] | None:
        """A call's signature and result, where they differ for these readers."""
        if method == "GetRole" and own.node.id in self.masked:
            return "u", constants.ROLES.index(AtspiRole.PASSWORD_TEXT)
        if method == "GetAttributes" and own.node.role == Role.TEXTFIELD:
            words = tr("password text") if State.PASSWORD in own.node.states else tr("entry")
            return "a{ss}", attributes(own) | {"roledescription": words}
        return None

    def note_question(self, sender: str | None) -> None:
        if self._timer and sender in self.readers and time.monotonic() - self._revealed_at < LONGEST:
            self._mask_soon()

    def note_key(self, key: Key) -> None:
        is_orca_modifier = key.name in ORCA_MODIFIERS and not key.text
        is_on_the_keypad = key.name.startswith("KP_") and not key.text
        if is_orca_modifier or is_on_the_keypad or (self._is_in_command and not key.is_modifier):
            # Caps Lock is more often meant for the letters that follow.
            self._is_in_command = is_orca_modifier and key.name != "Caps_Lock"
            self._command_until = time.monotonic() + COMMAND
            self._reveal()
        elif key.text:
            self._typed_at, self._command_until = time.monotonic(), 0
            self._mask()

    def _reveal(self) -> None:
        if self._locus and self._passes_typing:
            self._revealed_at = time.monotonic()
            self._change(self.masked - {self._locus.id} | self._fields)
            self._mask_soon()

    def _mask_soon(self) -> None:
        now = time.monotonic()
        if self._timer:
            self._timer.cancel()
        delay = max(BRISK if now - self._typed_at < TYPING else SPEAKING, self._command_until - now)
        self._timer = asyncio.get_running_loop().call_later(delay, self._mask)

    def _mask(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._change({self._locus.id, *self._fields} if self._locus and self._passes_typing else set())

    def _change(self, masked: set[int]) -> None:
        changed, self.masked = self.masked ^ masked, masked
        for node in changed:
            self._signal_role(node)


def _as_spoken(node: Node | None) -> object:
    """What makes the reader speak of a node, if it changes."""
    return node and (node.id, node.name, node.states, node.value)
