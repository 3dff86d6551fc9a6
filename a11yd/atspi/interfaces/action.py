from ...schema.actions import Request, Verb
from ...schema.roles import Role
from ..objects import Published
from .shape import Interface


def actions(own: Published) -> range:
    """An open menu has none: a click on it would hit one of its items."""
    return range(own.node.role != Role.MENU)


def name(own: Published, index: int) -> str:
    return "click" if index in actions(own) else ""


def do(own: Published, index: int) -> bool:
    return index in actions(own) and own.request(Request(Verb.CLICK, own.node.id))


def key_binding(own: Published, index: int) -> str:
    """Mnemonic, menu path and shortcut, with semicolons between."""
    return f";;{own.node.shortcut}" if index == 0 and own.node.shortcut else ""


INTERFACE = Interface(
    methods={
        "GetName": ("i", "s", name),
        "GetLocalizedName": ("i", "s", name),
        "GetDescription": ("i", "s", lambda own, index: ""),
        "GetKeyBinding": ("i", "s", key_binding),
        "GetActions": ("", "a(sss)", lambda own: [(name(own, at), "", key_binding(own, at)) for at in actions(own)]),
        "DoAction": ("i", "b", do),
    },
    properties={"NActions": ("i", lambda own: len(actions(own)))},
)
