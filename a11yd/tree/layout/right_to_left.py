"""A window that reads from right to left is built as its mirror image, so that one set of rules serves both."""

from ...schema.copying import replace
from ...schema.elements import LINE_ROLES, Element
from ...schema.geometry import Box
from ...schema.knobs import is_knob
from ...schema.nodes import Node
from ...schema.roles import Role, State
from ...schema.scripts import SCRIPTS, is_right_to_left


def reads_from_the_right(elements: list[Element]) -> bool:
    lines = [line for line in elements if line.role in LINE_ROLES and any(map(str.isalpha, line.text))]
    return 2 * sum(map(_is_right_to_left, lines)) > len(lines)


def mirrored(elements: list[Element], whole: Box) -> list[Element]:
    knobs = [element.box for element in elements if element.role == Role.SLIDER and is_knob(element.box)]

    def placed(element: Element) -> Box:
        """A knob turns clockwise in every language, so its pointer is mirrored twice."""
        knob = next((knob for knob in knobs if element.role == Role.THUMB and knob.contains(element.box.centre)), None)
        return _flipped(_flipped(element.box, knob) if knob else element.box, whole)

    return [replace(element, box=placed(element)) for element in elements]


def unmirrored(node: Node, whole: Box) -> Node:
    box, grip = _flipped(node.box, whole), node.grip and _flipped(node.grip, whole)
    is_slider = node.role == Role.SLIDER
    return replace(
        node,
        box=box,
        grip=_flipped(grip, box) if grip and is_slider and is_knob(box) else grip,
        states=node.states | {State.REVERSED} if is_slider and not is_knob(box) else node.states,
        lines=tuple(line._replace(box=_flipped(line.box, whole)) for line in node.lines),
        children=tuple(unmirrored(child, whole) for child in node.children),
        parts=tuple(unmirrored(part, whole) for part in node.parts),
    )


def _flipped(box: Box, whole: Box) -> Box:
    return Box(whole.x + whole.right - box.right, box.y, box.width, box.height)


def _is_right_to_left(line: Element) -> bool:
    return SCRIPTS[line.unread_script].is_right_to_left if line.unread_script else is_right_to_left(line.text)
