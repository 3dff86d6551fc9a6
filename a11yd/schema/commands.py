"""Every command, with its default keys and its words for the spoken help."""

from enum import Enum, auto
from typing import NamedTuple

from ..messages import tr


class Reach(Enum):
    """Where a command's keys work."""

    ANYWHERE = auto()
    WINDOW = auto()  # that a11yd reads
    BROWSING = auto()
    ADJUSTING = auto()


class Command(NamedTuple):
    reach: Reach
    keys: tuple[str, ...]
    help: str


def _commands(reach: Reach, *rows: tuple[str, str, str]) -> dict[str, Command]:
    return {action: Command(reach, tuple(keys.split()), words) for action, keys, words in rows}


_QUICK_KEYS = (
    ("button", "b", tr("next button"), tr("previous button")),
    ("entry", "e", tr("next text field"), tr("previous text field")),
    ("checkbox", "x", tr("next check box"), tr("previous check box")),
    ("radio", "r", tr("next radio button"), tr("previous radio button")),
    ("combobox", "c", tr("next combo box"), tr("previous combo box")),
    ("heading", "h", tr("next heading"), tr("previous heading")),
    ("table", "t", tr("next table"), tr("previous table")),
    ("graphic", "g", tr("next picture or icon"), tr("previous picture or icon")),
    ("list", "l", tr("next list"), tr("previous list")),
    ("section", "m", tr("next section"), tr("previous section")),
)
COMMANDS = {
    **_commands(
        Reach.WINDOW,
        ("browse-toggle", "Super+Alt+b", tr("browse mode on or off")),
        ("browse-on", "", tr("browse mode on")),
        ("browse-off", "", tr("browse mode off")),
    ),
    **_commands(
        Reach.ANYWHERE,
        ("help", "Super+Alt+h", tr("help on the keys")),
        ("recognise-window", "Super+Alt+w", tr("recognise the window")),
        ("recognise-screen", "Super+Alt+d", tr("recognise the whole screen")),
        ("recognise-object", "Super+Alt+o", tr("recognise the focused object")),
        ("label", "Super+Alt+n", tr("name this item")),
        ("unlabel", "", tr("remove this item's label")),
        ("pause-toggle", "Super+Alt+z", tr("pause or resume")),
        ("pause", "", tr("pause")),
        ("resume", "", tr("resume")),
    ),
    **_commands(
        Reach.BROWSING,
        ("next-control", "Tab", tr("next control")),
        ("previous-control", "Shift+Tab", tr("previous control")),
        ("next", "Down", tr("next item")),
        ("previous", "Up", tr("previous item")),
        ("left", "Left", tr("left along the row")),
        ("right", "Right", tr("right along the row")),
        ("first", "Home", tr("first item")),
        ("last", "End", tr("last item")),
        ("page-down", "Next", tr("ten items on")),
        ("page-up", "Prior", tr("ten items back")),
        ("activate", "Return space", tr("activate")),
        ("read-window", "a", tr("read the whole window")),
        ("list-controls", "Shift+a", tr("list the controls")),
        ("find", "f", tr("find text")),
        ("find-next", "n", tr("find it again")),
        ("find-previous", "Shift+n", tr("find it backwards")),
        ("copy-item", "y", tr("copy this item's text")),
        ("copy-window", "Shift+y", tr("copy the window's text")),
        ("describe", "d", tr("describe this picture")),
        ("ask", "Shift+d", tr("ask about this picture")),
        ("right-click", "Menu Shift+F10", tr("right click")),
        ("double-click", "Control+Shift+Return", tr("double click")),
        ("control-click", "Control+Return", tr("Control click")),
        ("shift-click", "Shift+Return", tr("Shift click")),
        ("expand", "Shift+Right", tr("expand")),
        ("collapse", "Shift+Left", tr("collapse")),
        ("point", "p", tr("move the pointer here")),
        ("enlarge", "z", tr("read this again enlarged")),
        ("plain-text", "w", tr("plain text lines on or off")),
        ("read-tooltips", "Shift+i", tr("label the icons from their tooltips")),
        *((f"next-{kind}", key, words) for kind, key, words, _ in _QUICK_KEYS),
        *((f"previous-{kind}", f"Shift+{key}", words) for kind, key, _, words in _QUICK_KEYS),
    ),
    **_commands(
        Reach.ADJUSTING,
        ("increase", "Right Up", tr("more")),
        ("decrease", "Left Down", tr("less")),
        ("increase-fine", "Shift+Right Shift+Up", tr("a little more")),
        ("decrease-fine", "Shift+Left Shift+Down", tr("a little less")),
    ),
}
# These take text after their name, and otherwise ask for it with these words.
QUESTIONS = {"label": tr("Label"), "find": tr("Find"), "ask": tr("Question")}
