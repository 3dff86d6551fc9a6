"""A line for the user to type in. It exists only on the accessibility bus, so the app keeps the focus."""

import unicodedata
from collections.abc import Callable

from ..schema.copying import replace
from ..schema.geometry import Box
from ..schema.keys import POINTER_BUTTON, Key
from ..schema.labels import LONGEST_NAME
from ..schema.nodes import Node
from ..schema.roles import Role

ACCENTS = {"grave": "\u0300", "acute": "\u0301", "circumflex": "\u0302", "tilde": "\u0303", "macron": "\u0304",
           "breve": "\u0306", "abovedot": "\u0307", "diaeresis": "\u0308", "abovering": "\u030a",
           "doubleacute": "\u030b", "caron": "\u030c", "cedilla": "\u0327", "ogonek": "\u0328"}  # fmt: skip


class Prompt:
    def __init__(self, question: str, show: Callable[[Node | None], None], on_end: Callable[[str], None]) -> None:
        """`on_end` gets "" if the user gives up."""
        self._show, self._on_end = show, on_end
        self._field = Node(Role.TEXTFIELD, Box(0, 0, 1, 1), question, caret=0)
        self._dialog = Node(Role.WINDOW, Box(0, 0, 1, 1), "a11yd")
        self._accent = ""
        self._set("", 0)

    def typed(self, key: Key) -> None:
        text, caret, name = self._field.value, self._field.caret or 0, key.name.removeprefix("KP_")
        moves = {"Left": caret - 1, "Right": caret + 1, "Home": 0, "End": len(text)}
        if name in ("Return", "Enter") or key.name in ("Escape", POINTER_BUTTON):
            self._on_end(text.strip() if name in ("Return", "Enter") else "")
        elif key.symbol_name.startswith("dead_"):
            self._accent = ACCENTS.get(key.symbol_name.removeprefix("dead_"), "")
        elif key.text and key.modifiers <= {"Shift"} and len(text) < LONGEST_NAME:
            letter, self._accent = unicodedata.normalize("NFC", key.text + self._accent), ""
            self._set(text[:caret] + letter + text[caret:], caret + len(letter))
        elif name in moves:
            self._set(text, min(len(text), max(0, moves[name])))
        elif name == "Delete" or (name == "BackSpace" and caret):
            caret -= name == "BackSpace"
            self._set(text[:caret] + text[caret + 1 :], caret)

    def _set(self, text: str, caret: int) -> None:
        self._field = replace(self._field, value=text, caret=caret)
        self._show(replace(self._dialog, children=(self._field,)))
