"""What another app's own accessibility tree holds."""

from dataclasses import dataclass

from .geometry import Box

# Roles that give a user nothing by themselves.
EMPTY_ROLES = frozenset({
    "invalid", "canvas", "dialog", "drawing area", "filler", "frame", "glass pane", "internal frame", "layered pane",
    "panel", "root pane", "scroll bar", "scroll pane", "separator", "split pane", "unknown", "viewport", "window",
    "section", "redundant object", "grouping",
})  # fmt: skip
BUTTON_ROLES = frozenset({"push button", "toggle button", "push button menu"})
FIELD_ROLES = frozenset({"text", "entry", "password text", "spin button"})
MENU_ROLES = frozenset({"menu", "menu item", "check menu item", "radio menu item"})
CONTROL_ROLES = BUTTON_ROLES | FIELD_ROLES | MENU_ROLES
CONTROL_ROLES |= {"check box", "radio button", "combo box", "slider", "dial", "page tab", "link", "switch"}


@dataclass(frozen=True)
class Exposed:
    """The box is in the window's pixels, as a recognised node's is."""

    reference: tuple[str, str]
    role: str
    box: Box
    states: frozenset[str] = frozenset()
    name: str = ""  # its own, or that of the label that is tied to it
    description: str = ""  # or its placeholder
    text: str | None = None  # where it has the Text interface
    is_web: bool = False
    children: tuple["Exposed", ...] = ()
    is_read: bool = True  # if not, only its role, box and states are known

    def walk(self) -> list["Exposed"]:
        return [self, *(node for child in self.children for node in child.walk())]

    @property
    def is_nameless(self) -> bool:
        """A screen reader has nothing to call it. A field's contents are not its name, and a button's label is."""
        inside = [] if self.role in FIELD_ROLES | {"page tab"} else self.walk()
        words = [self.name, self.description, *(words for node in inside for words in (node.name, node.text))]
        return self.role in CONTROL_ROLES and not any(word and word.strip() for word in words)
