"""A line for the user to type in. It exists only on the accessibility bus, so the app keeps the focus."""

import unicodedata

from ....live.snapshot import Target
from ....schema.actions import Action
from ....schema.commands import QUESTIONS
from ....schema.copying import replace
from ....schema.geometry import Box
from ....schema.keys import POINTER_BUTTON, Key
from ....schema.labels import LONGEST_NAME
from ....schema.nodes import Node
from ....schema.roles import Role

ACCENTS = {"grave": "\u0300", "acute": "\u0301", "circumflex": "\u0302", "tilde": "\u0303", "macron": "\u0304",
           "breve": "\u0306", "abovedot": "\u0307", "diaeresis": "\u0308", "abovering": "\u030a",
           "doubleacute": "\u030b", "caron": "\u030c", "cedilla": "\u0327", "ogonek": "\u0328"}  # fmt: skip


class Prompt:
    """Asks for the text of one command."""

    def __init__(self, action: Action, target: Target | None = None) -> None:
        """`target` is what a label will be for."""
        self.action, self.target = action, target
        self.field = Node(Role.TEXTFIELD, Box(0, 0, 1, 1), QUESTIONS[action], caret=0)
        self._dialog = Node(Role.WINDOW, Box(0, 0, 1, 1), "a11yd")
        self._accent = ""

    @property
    def dialog(self) -> Node:
        """a11yd's own window, for where it publishes no other."""
        return replace(self._dialog, children=(self.field,))

    def typed(self, key: Key) -> str | None:
        """Returns the answer once there is one, which is "" if the user gives up."""
        text, caret, name = self.field.value, self.field.caret or 0, key.name.removeprefix("KP_")
        moves = {"Left": caret - 1, "Right": caret + 1, "Home": 0, "End": len(text)}
        if name in ("Return", "Enter") or key.name in ("Escape", POINTER_BUTTON):
            return text.strip() if name in ("Return", "Enter") else ""
        if key.symbol_name.startswith("dead_"):
            self._accent = ACCENTS.get(key.symbol_name.removeprefix("dead_"), "")
        elif key.is_typing and len(text) < LONGEST_NAME:
            letter, self._accent = unicodedata.normalize("NFC", key.text + self._accent), ""
            self._set(text[:caret] + letter + text[caret:], caret + len(letter))
        elif name in moves:
            self._set(text, min(len(text), max(0, moves[name])))
        elif name == "Delete" or (name == "BackSpace" and caret):
            caret -= name == "BackSpace"
            self._set(text[:caret] + text[caret + 1 :], caret)
        return None

    def _set(self, text: str, caret: int) -> None:
        self.field = replace(self.field, value=text, caret=caret)
