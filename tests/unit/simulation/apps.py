"""Windows that take keys and clicks, and change."""

from dataclasses import replace

import numpy as np

from a11yd.live.snapshot import Snapshot
from a11yd.schema.frames import CaretSighting, Frame
from a11yd.schema.geometry import Box
from a11yd.schema.nodes import MASK, Node
from a11yd.schema.roles import Role, State
from a11yd.schema.windows import Surface, Window

BOUNDS = Box(0, 0, 200, 200)


def _rows(*nodes):
    return [replace(node, box=Box(10, 30 * row, 120, 20)) for row, node in enumerate(nodes)]


class App:
    def __init__(self, number, name, nodes, masked=()):
        self.window = Window(Surface(number, BOUNDS), f"Window {number}", name, pid=number)
        self.root = Node(Role.WINDOW, BOUNDS, self.window.title, children=tuple(_rows(*nodes)))
        self.masked = {node.id for node in masked}
        self.focus, self.caret_moves = None, 0

    @classmethod
    def form(cls, number, name):
        user, pin = Node(Role.TEXTFIELD, BOUNDS, "User"), Node(Role.TEXTFIELD, BOUNDS, "Secret")
        first, last = Node(Role.BUTTON, BOUNDS, "Next"), Node(Role.BUTTON, BOUNDS, "Erase")
        return cls(number, name, [first, user, pin, last], masked=[pin])

    @classmethod
    def question(cls, number, name):
        return cls(number, name, [Node(Role.BUTTON, BOUNDS, "Yes"), Node(Role.BUTTON, BOUNDS, "Never")])

    def of_role(self, role):
        return [node for node in self.root.children if node.role == role]

    def change(self, node, **changes):
        children = tuple(replace(own, **changes) if own.id == node.id else own for own in self.root.children)
        self.root = replace(self.root, children=children)

    def give_focus(self, field):
        self.focus, self.caret_moves = field.id, self.caret_moves + 1

    def type(self, text):
        """Returns the field that got it, if any. An empty field does not show that it is masked."""
        field = self.root.find(self.focus)
        if field and field.id in self.masked:
            self.change(field, value=field.value + MASK, states=frozenset({State.PASSWORD}))
        elif field:
            self.change(field, value=field.value + text)
        return field

    def snapshot(self):
        field, number = self.root.find(self.focus), self.window.id
        carets = {number: CaretSighting(self.caret_moves, field.box)} if field else {}
        pixels = np.zeros((200, 200, 3), np.uint8)
        for node in self.root.children:
            pixels[node.box.y, node.box.x : node.box.x + len(node.name + node.value)] = 255
        return Snapshot(self.window, {number: Frame(pixels, [])}, self.root, self.root, focus=self.focus, carets=carets)
