from ...schema.actions import Request, Verb
from ...schema.atspi_names import AtspiState
from ...system.dbus_connection import Reference
from ..objects import Published
from .shape import Interface, refused


def selected(own: Published) -> list[Published]:
    return [child for child in own.children if AtspiState.SELECTED in child.states]


def selected_child(own: Published, index: int) -> Reference:
    chosen = selected(own)
    return chosen[index].reference if 0 <= index < len(chosen) else own.null


def select(own: Published, index: int) -> bool:
    is_selectable = 0 <= index < len(own.children) and AtspiState.SELECTABLE in own.children[index].states
    return is_selectable and own.request(Request(Verb.CLICK, own.children[index].node.id))


INTERFACE = Interface(
    methods={
        "GetSelectedChild": ("i", "(so)", selected_child),
        "IsChildSelected": ("i", "b", lambda own, index: any(child.index == index for child in selected(own))),
        "SelectChild": ("i", "b", select),
        "DeselectSelectedChild": ("i", "b", refused),
        "DeselectChild": ("i", "b", refused),
        "SelectAll": ("", "b", refused),
        "ClearSelection": ("", "b", refused),
    },
    properties={"NSelectedChildren": ("i", lambda own: len(selected(own)))},
)
