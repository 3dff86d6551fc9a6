from ...system.dbus_connection import Reference
from ..objects import Published
from .shape import Interface
from .table import reference_at


def column_headers(own: Published) -> list[Reference]:
    assert own.parent and own.node.slot
    header = reference_at(own.parent, -1, own.node.slot.column)
    return [] if header == own.null else [header]


INTERFACE = Interface(
    methods={
        # The specification puts a boolean first, but libatspi and the ATK bridge both leave it out.
        "GetRowColumnSpan": ("", "iiii", lambda own: (*own.node.slot, 1, 1)),
        "GetColumnHeaderCells": ("", "a(so)", column_headers),
        "GetRowHeaderCells": ("", "a(so)", lambda own: []),
    },
    properties={
        "ColumnSpan": ("i", lambda own: 1),
        "RowSpan": ("i", lambda own: 1),
        "Position": ("(ii)", lambda own: tuple(own.node.slot)),
        "Table": ("(so)", lambda own: own.parent.reference),
    },
)
