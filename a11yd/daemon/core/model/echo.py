"""Decides which typed keys may be spoken.

Pixels cannot prove that a field is not masked, or that it still has the focus. So no key is spoken as it is typed. Each
one is echoed once the field has been seen to show it in the clear.
"""

from ....schema.keys import Key
from ....schema.nodes import Node
from ....schema.roles import State
from ....schema.sequences import alike_at_start
from ....tree.tracking.text_diff import words_of

LONGEST_WAIT = 3  # seconds for a key to show
MISREAD = 2  # characters before the new ones that may be read otherwise now


class Echo:
    """The typed keys that no field has shown yet."""

    def __init__(self) -> None:
        self._unseen: list[tuple[Key, float]] = []
        self._shown = ""

    def forget(self) -> None:
        self._unseen = []

    def note(self, key: Key, now: float = 0) -> None:
        """Any key but a character may have moved the focus."""
        if key.is_typing:
            self._unseen.append((key, now))
        elif not key.is_modifier:
            self.forget()

    def see(self, field: Node | None, now: float = 0) -> list[Key]:
        """Returns the keys that the field has just shown."""
        before, self._shown = self._shown, words_of(field.value) if field else ""
        if field is None or State.PASSWORD in field.states:
            self.forget()
            return []
        keys = [key for key, at in self._unseen if now - at < LONGEST_WAIT]
        self._unseen = self._unseen[len(self._unseen) - len(keys) :]
        removed, added = _edit(before.casefold(), self._shown.casefold())
        if State.MULTILINE in field.states and len(removed) > MISREAD:  # a terminal's output, and not typing
            return []
        start, end = _run_in(keys, added)
        self._unseen = self._unseen[end:]
        return keys[start:end]


def _edit(before: str, after: str) -> tuple[str, str]:
    """What has gone, and what has come in its place."""
    start = alike_at_start(before, after)
    end = alike_at_start(before[start:][::-1], after[start:][::-1])
    return before[start : len(before) - end], after[start : len(after) - end].replace(" ", "")


def _run_in(keys: list[Key], added: str) -> tuple[int, int]:
    """The first and longest run of keys that is all of the added text. A space shows only by what follows it."""
    for start in range(len(keys)):
        for end in range(len(keys), start, -1):
            typed = "".join(key.text for key in keys[start:end]).casefold().replace(" ", "")
            if typed and keys[end - 1].text != " " and added.endswith(typed) and len(added) <= len(typed) + MISREAD:
                return start, end
    return 0, 0
