from ...schema.actions import Request, Verb
from ...schema.atspi_names import AtspiState
from ...schema.roles import Role, State
from ...system.dbus_connection import Reference
from ..objects import WINDOW, Published
from .shape import Interface, refused

WIDGET_LAYER, POPUP_LAYER, WINDOW_LAYER = 3, 5, 7


def child_at_point(own: Published, x: int, y: int, coordinates: int) -> Reference:
    dx, dy = own.offset(coordinates)
    # Last first, since pop-ups come last and lie on top.
    hits = (child for child in reversed(own.children) if child.node.box.contains((x - dx, y - dy)))
    return next((child.reference for child in hits), own.null)


def layer(own: Published) -> int:
    return (
        WINDOW_LAYER
        if own.node.role == Role.WINDOW
        else POPUP_LAYER
        if State.POPUP in own.node.states
        else WIDGET_LAYER
    )


INTERFACE = Interface(
    methods={
        "Contains": ("iiu", "b", lambda own, x, y, coordinates: own.extents(coordinates).contains((x, y))),
        "GetAccessibleAtPoint": ("iiu", "(so)", child_at_point),
        "GetExtents": ("u", "(iiii)", lambda own, coordinates: tuple(own.extents(coordinates))),
        "GetPosition": ("u", "ii", lambda own, coordinates: own.extents(coordinates)[:2]),
        "GetSize": ("", "ii", lambda own: own.extents(WINDOW)[2:]),
        "GetLayer": ("", "u", layer),
        "GetMDIZOrder": ("", "n", lambda own: -1),
        "GetAlpha": ("", "d", lambda own: 1.0),
        "GrabFocus": (
            "",
            "b",
            lambda own: AtspiState.FOCUSABLE in own.states and own.request(Request(Verb.FOCUS, own.node.id)),
        ),
        "SetExtents": ("iiiiu", "b", refused),
        "SetPosition": ("iiu", "b", refused),
        "SetSize": ("ii", "b", refused),
        "ScrollTo": ("u", "b", refused),
        "ScrollToPoint": ("uii", "b", refused),
    },
    properties={},
)
