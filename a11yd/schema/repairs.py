"""Every rule that corrects the models, in the order in which the rules run.

Better models should make each one needless. `python -m models.validation.repairs` scores the recogniser without each.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import TypeVar

T = TypeVar("T")


class Repair(Enum):
    """A rule, and what it does."""

    # On the detector's boxes, in vision/recogniser.py
    WHOLE_PICTURES = "joins the pieces of a picture, and makes a large icon a picture"
    WHOLE_LINES = "parts or joins lines of text that overlap"
    SCROLL_BARS = "makes a slider along the window's right edge a scroll bar"
    FOCUS_RINGS = "makes a button that is only a ring around a check box that check box"
    # Before and after the text is read, in vision/element_details.py
    TOGGLE_SHAPES = "tells a dash, a bare triangle and a colour swatch from a tick"
    KNOB_POINTERS = "finds a knob's pointer"
    FLAT_BUTTONS = "shrinks a button that has no frame to its picture and its words"
    FALSE_POSITIVES = "drops what is doubtful where the pixels or the text speak against it"
    # On all of a window's elements, in vision/recogniser.py
    LIST_PIECES = "joins the pieces of a list that were taken for text areas"
    FALSE_LETTERS = "drops an icon that was read as a letter of another script"
    FAINT_DISABLED = "makes what is fainter than the rest of the window disabled"
    WHOLE_FIELDS = "widens a field to its frame"
    LIST_BOXES = "makes a text area that has a highlighted row a list"
    LIST_HIGHLIGHTS = "selects the one row of a list that has another ground"
    # As elements become nodes, in tree/layout/controls.py
    SELECTED_TEXT = "makes selected text a list item"
    JOINED_BUTTONS = "parts a button that has several names far apart"
    # On the nodes, in tree/layout/builder.py
    SELECTED_FIRST_ROW = "makes a header that is in step with the rows under it a selected row"
    ENTRY_ROLES = "gives the entries of one menu, menu bar or list one role"
    BUTTON_STACKS = "makes the tabs in a stack of buttons buttons"
    TITLE_DASHES = "drops the dashes that a frame's rule adds to its title"
    # From one capture to the next, in vision/recogniser.py and tree/tracking/node_ids.py
    LOST_BUTTONS = "keeps a button that is no longer found, while its words are unchanged"
    PRESSED_MENU_ITEMS = "keeps the role of a menu item that looks raised"

    @property
    def is_on(self) -> bool:
        return self not in _left_out


_left_out: set[Repair] = set()


def repaired(subject: T, steps: Mapping[Repair, Callable[[T], T]]) -> T:
    """Runs some repairs. Their order is that of the list above, and not that of `steps`."""
    for repair in Repair:
        if repair in steps and repair.is_on:
            subject = steps[repair](subject)
    return subject


@contextlib.contextmanager
def left_out(repair: Repair) -> Iterator[None]:
    """For scoring. It holds for the whole process."""
    _left_out.add(repair)
    try:
        yield
    finally:
        _left_out.discard(repair)
