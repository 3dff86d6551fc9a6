"""What shows where typing goes."""

from typing import NamedTuple

from .geometry import Box


class TextCursor(NamedTuple):
    """A field's caret and selection."""

    area: Box  # of the field or the terminal that it is in
    caret: Box | None
    is_block: bool = False  # it covers the next character, where a bar stands before it
    selection: tuple[Box, ...] = ()  # one box for each line

    @property
    def boxes(self) -> list[Box]:
        """Where the picture that is recognised differs from the screen."""
        selected = [box.grown(2, box.height / 4) for box in self.selection]
        return [*selected, self.caret] if self.caret else selected
