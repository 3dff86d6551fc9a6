"""Decides when typed keys may be spoken.

Pixels cannot prove that an empty field is not a password field, or that it has the focus. So keys are echoed
only once the field has been seen to show, in the clear, what was just typed.
"""

import time

from ..schema.keys import Key
from ..schema.nodes import Node
from ..schema.roles import State

STAYS_IN_FIELD = {"BackSpace", "Delete", "Left", "Right", "Home", "End", "Shift_L", "Shift_R", "ISO_Level3_Shift"}
LONGEST_PAUSE = 3  # seconds; after that, a lock screen or a prompt may have taken the keyboard unseen
PROOF_IN_TEXT = 3  # characters; a terminal's own output could match fewer


class Echo:
    def __init__(self) -> None:
        self._proven = False
        self._typed: list[Key] = []
        self._shown = ""
        self._field: int | None = None
        self._last_key = 0.0

    @property
    def is_safe(self) -> bool:
        return self._proven and time.monotonic() - self._last_key < LONGEST_PAUSE

    def doubt(self) -> None:
        self._proven, self._typed = False, []

    def note(self, key: Key) -> None:
        if self._proven and not self.is_safe:
            self.doubt()
        self._last_key = time.monotonic()
        if key.text and key.modifiers <= {"Shift"}:
            self._typed += [] if self._proven else [key]
        elif key.name not in STAYS_IN_FIELD:
            self.doubt()
        elif key.name == "BackSpace":
            self._typed = self._typed[:-1]

    def see(self, field: Node | None) -> list[Key]:
        """Returns the keys that were not echoed, once the field shows them."""
        before, self._shown = self._shown, _squeezed(field.value) if field else ""
        last, self._field = self._field, field.id if field else None
        if field is None or State.PASSWORD in field.states or (self._proven and last != field.id):
            self.doubt()
            return []
        if self._proven:
            return []
        least = PROOF_IN_TEXT if State.MULTILINE in field.states else 1
        for length in range(len(self._typed), least - 1, -1):
            typed = _squeezed("".join(key.text for key in self._typed[:length]))
            if len(typed) >= least and self._shown.count(typed) > before.count(typed):
                self._proven = True
                return self._typed
        return []


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
