"""Elements for unit tests, as the detector would report them."""

from hypothesis import strategies

from a11yd.schema.elements import LINE_ROLES, Element
from a11yd.schema.geometry import Box
from a11yd.tree.layout.builder import build
from a11yd.vision.detection.model_outputs import CONTENTS, FLAGS, WIDGETS


def words(text, x, y, role="text", states=()):
    return Element(role, Box(x, y, 7 * len(text), 16), frozenset(states), text)


def widget(role, x, y, width=16, height=16, states=()):
    return Element(role, Box(x, y, width, height), frozenset(states))


def button(text, x, y):
    return [widget("button", x, y - 6, 7 * len(text) + 20, 28), words(text, x + 10, y)]


def tree(*elements):
    return build(list(elements), Box(0, 0, 800, 600), "Test")


def outline(root):
    return [(node.role, node.name) for node in root.leaves()]


def _element(role, box, states, text):
    return Element(role, box, states, text if role in LINE_ROLES else "")


any_element = strategies.builds(
    _element,
    strategies.sampled_from((*WIDGETS, *CONTENTS, "group", "panel")),
    strategies.builds(Box, *(strategies.integers(*span) for span in [(0, 300), (0, 200), (2, 120), (4, 40)])),
    strategies.frozensets(strategies.sampled_from(FLAGS), max_size=2),
    strategies.sampled_from(["", "Open", "Save as", "Password:", "***", "12", "Ctrl+S"]),
)
any_elements = strategies.lists(any_element, max_size=20)
