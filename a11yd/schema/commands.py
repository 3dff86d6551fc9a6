"""Every command, with its default keys and its words for the spoken help."""

from enum import Enum, auto
from typing import NamedTuple

from ..messages import tr
from .actions import Action
from .errors import A11ydError


class Reach(Enum):
    """Where a command's keys work."""

    ANYWHERE = auto()
    WINDOW = auto()  # that a11yd reads
    BROWSING = auto()
    ADJUSTING = auto()


class Definition(NamedTuple):
    """Where an action works, its default keys, and its words in the help."""

    reach: Reach
    keys: tuple[str, ...]
    help: str


def _commands(reach: Reach, *rows: tuple[Action, str, str]) -> dict[Action, Definition]:
    return {action: Definition(reach, tuple(keys.split()), words) for action, keys, words in rows}


COMMANDS = {
    **_commands(
        Reach.WINDOW,
        (Action.BROWSE_TOGGLE, "Super+Alt+b", tr("browse mode on or off")),
        (Action.BROWSE_ON, "", tr("browse mode on")),
        (Action.BROWSE_OFF, "", tr("browse mode off")),
    ),
    **_commands(
        Reach.ANYWHERE,
        (Action.HELP, "Super+Alt+h", tr("help on the keys")),
        (Action.RECOGNISE_WINDOW, "Super+Alt+w", tr("recognise the window")),
        (Action.RECOGNISE_SCREEN, "Super+Alt+d", tr("recognise the whole screen")),
        (Action.RECOGNISE_OBJECT, "Super+Alt+o", tr("recognise the focused object")),
        (Action.LABEL, "Super+Alt+n", tr("name this item")),
        (Action.UNLABEL, "", tr("remove this item's label")),
        (Action.PAUSE_TOGGLE, "Super+Alt+z", tr("pause or resume")),
        (Action.PAUSE, "", tr("pause")),
        (Action.RESUME, "", tr("resume")),
    ),
    **_commands(
        Reach.BROWSING,
        (Action.NEXT_CONTROL, "Tab", tr("next control")),
        (Action.PREVIOUS_CONTROL, "Shift+Tab", tr("previous control")),
        (Action.NEXT, "Down", tr("next item")),
        (Action.PREVIOUS, "Up", tr("previous item")),
        (Action.LEFT, "Left", tr("left along the row")),
        (Action.RIGHT, "Right", tr("right along the row")),
        (Action.FIRST, "Home", tr("first item")),
        (Action.LAST, "End", tr("last item")),
        (Action.PAGE_DOWN, "Next", tr("ten items on")),
        (Action.PAGE_UP, "Prior", tr("ten items back")),
        (Action.ACTIVATE, "Return space", tr("activate")),
        (Action.READ_WINDOW, "a", tr("read the whole window")),
        (Action.LIST_CONTROLS, "Shift+a", tr("list the controls")),
        (Action.FIND, "f", tr("find text")),
        (Action.FIND_NEXT, "n", tr("find it again")),
        (Action.FIND_PREVIOUS, "Shift+n", tr("find it backwards")),
        (Action.COPY_ITEM, "y", tr("copy this item's text")),
        (Action.COPY_WINDOW, "Shift+y", tr("copy the window's text")),
        (Action.DESCRIBE, "d", tr("describe this picture")),
        (Action.ASK, "Shift+d", tr("ask about this picture")),
        (Action.RIGHT_CLICK, "Menu Shift+F10", tr("right click")),
        (Action.DOUBLE_CLICK, "Control+Shift+Return", tr("double click")),
        (Action.CONTROL_CLICK, "Control+Return", tr("Control click")),
        (Action.SHIFT_CLICK, "Shift+Return", tr("Shift click")),
        (Action.EXPAND, "Shift+Right", tr("expand")),
        (Action.COLLAPSE, "Shift+Left", tr("collapse")),
        (Action.POINT, "p", tr("move the pointer here")),
        (Action.ENLARGE, "z", tr("read this again enlarged")),
        (Action.PLAIN_TEXT, "w", tr("plain text lines on or off")),
        (Action.READ_TOOLTIPS, "Shift+i", tr("label the icons from their tooltips")),
        (Action.NEXT_BUTTON, "b", tr("next button")),
        (Action.NEXT_ENTRY, "e", tr("next text field")),
        (Action.NEXT_CHECKBOX, "x", tr("next check box")),
        (Action.NEXT_RADIO, "r", tr("next radio button")),
        (Action.NEXT_COMBOBOX, "c", tr("next combo box")),
        (Action.NEXT_HEADING, "h", tr("next heading")),
        (Action.NEXT_TABLE, "t", tr("next table")),
        (Action.NEXT_GRAPHIC, "g", tr("next picture or icon")),
        (Action.NEXT_LIST, "l", tr("next list")),
        (Action.NEXT_SECTION, "m", tr("next section")),
        (Action.PREVIOUS_BUTTON, "Shift+b", tr("previous button")),
        (Action.PREVIOUS_ENTRY, "Shift+e", tr("previous text field")),
        (Action.PREVIOUS_CHECKBOX, "Shift+x", tr("previous check box")),
        (Action.PREVIOUS_RADIO, "Shift+r", tr("previous radio button")),
        (Action.PREVIOUS_COMBOBOX, "Shift+c", tr("previous combo box")),
        (Action.PREVIOUS_HEADING, "Shift+h", tr("previous heading")),
        (Action.PREVIOUS_TABLE, "Shift+t", tr("previous table")),
        (Action.PREVIOUS_GRAPHIC, "Shift+g", tr("previous picture or icon")),
        (Action.PREVIOUS_LIST, "Shift+l", tr("previous list")),
        (Action.PREVIOUS_SECTION, "Shift+m", tr("previous section")),
    ),
    **_commands(
        Reach.ADJUSTING,
        (Action.INCREASE, "Right Up", tr("more")),
        (Action.DECREASE, "Left Down", tr("less")),
        (Action.INCREASE_FINE, "Shift+Right Shift+Up", tr("a little more")),
        (Action.DECREASE_FINE, "Shift+Left Shift+Down", tr("a little less")),
    ),
}
# These take text after their name, and otherwise ask for it with these words.
QUESTIONS = {Action.LABEL: tr("Label"), Action.FIND: tr("Find"), Action.ASK: tr("Question")}


class Command(NamedTuple):
    """An action, with its text if it takes some."""

    action: Action
    text: str = ""

    @classmethod
    def parse(cls, written: str) -> "Command":
        """Of an action's name, and for some a space and text."""
        name, _, text = written.partition(" ")
        if name not in COMMANDS:
            raise A11ydError(tr("There is no action {action!r}. 'a11yd do --help' lists them.", action=name))
        if text and name not in QUESTIONS:
            raise A11ydError(tr("The action {action} takes no text.", action=name))
        return cls(Action(name), text)
