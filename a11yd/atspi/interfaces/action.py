from ...schema.actions import Request
from ..objects import Published
from .shape import Interface


def name(own: Published, index: int) -> str:
    return "click" if index == 0 else ""


def key_binding(own: Published, index: int) -> str:
    """Mnemonic, menu path and shortcut, with semicolons between."""
    return f";;{own.node.shortcut}" if index == 0 and own.node.shortcut else ""


INTERFACE = Interface(
    methods={
        "GetName": ("i", "s", name),
        "GetLocalizedName": ("i", "s", name),
        "GetDescription": ("i", "s", lambda own, index: ""),
        "GetKeyBinding": ("i", "s", key_binding),
        "GetActions": ("", "a(sss)", lambda own: [(name(own, 0), "", key_binding(own, 0))]),
        "DoAction": ("i", "b", lambda own, index: index == 0 and own.request(Request("click", own.node.id))),
    },
    properties={"NActions": ("i", lambda own: 1)},
)
