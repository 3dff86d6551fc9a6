"""The words for what is recognised. Each value is the word in the JSON output and in labels.json."""

from enum import StrEnum


class Role(StrEnum):
    """What an element or a node is."""

    # Controls
    BUTTON = "button"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    SWITCH = "switch"
    TAB = "tab"
    LINK = "link"
    MENUITEM = "menuitem"
    COMBOBOX = "combobox"
    SLIDER = "slider"
    TEXTFIELD = "textfield"
    # Other content
    TEXT = "text"
    HEADING = "heading"
    ICON = "icon"
    IMAGE = "image"
    ITEM = "item"
    CELL = "cell"
    HEADER = "header"
    PROGRESS = "progress"
    GROUP = "group"
    WORD = "word"
    # Containers
    WINDOW = "window"
    MENUBAR = "menubar"
    MENU = "menu"
    TABLIST = "tablist"
    TOOLBAR = "toolbar"
    LIST = "list"
    TABLE = "table"
    PANEL = "panel"
    # Elements that become no node
    THUMB = "thumb"
    SCROLLBAR = "scrollbar"
    # Nodes that exist only on the accessibility bus
    APPLICATION = "application"
    NOTIFICATION = "notification"


class State(StrEnum):
    """What holds for an element or a node."""

    CHECKED = "checked"
    MIXED = "mixed"
    SELECTED = "selected"
    DISABLED = "disabled"
    FOCUSED = "focused"
    PASSWORD = "password"
    PLACEHOLDER = "placeholder"
    MULTILINE = "multiline"
    EDITABLE = "editable"
    CHECKABLE = "checkable"
    POPUP = "popup"
    PLAIN = "plain"  # a window that is shown as lines of text
    REVERSED = "reversed"  # a slider that grows to the left
    MAY_BE_A_LIST = "rows"  # a text area that has shown a highlight


class Doubt(StrEnum):
    """What recognition is not sure of."""

    STATE = "state"
    TEXT = "text"
    VALUE = "value"
    FOCUS = "focus"
    SCRIPT = "script"  # its lines name the script that cannot be read
