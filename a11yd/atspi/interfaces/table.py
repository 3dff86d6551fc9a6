"""A table's children are its headers and then its cells, row by row. A cell's index is its index as a child."""

from ...schema.actions import Request, Verb
from ...schema.nodes import Slot
from ...schema.roles import Role, State
from ...system.dbus_connection import Reference
from ..objects import Published
from .shape import Interface, refused

NOWHERE = Slot(-1, -1)


def slots(table: Published) -> list[Slot]:
    return [child.slot or NOWHERE for child in table.node.children]


def index_at(table: Published, row: int, column: int) -> int:
    return next((index for index, slot in enumerate(slots(table)) if slot == (row, column)), -1)


def reference_at(table: Published, row: int, column: int) -> Reference:
    index = index_at(table, row, column)
    return table.children[index].reference if index >= 0 else table.null


def cell_index_at(table: Published, row: int, column: int) -> int:
    return index_at(table, row, column) if row >= 0 else -1


def slot_at(table: Published, index: int) -> Slot:
    return slots(table)[index] if 0 <= index < len(table.node.children) else NOWHERE


def header_words(table: Published, column: int) -> str:
    index = index_at(table, -1, column)
    return table.node.children[index].name if index >= 0 else ""


def selected_rows(table: Published) -> list[int]:
    return sorted({cell.slot.row for cell in table.node.children if cell.slot and State.SELECTED in cell.states})


def select_row(table: Published, row: int) -> bool:
    """Only words are clicked: a check box in the row would be toggled."""
    cells = [
        cell
        for cell in table.node.children
        if cell.role == Role.CELL and cell.lines and cell.slot and cell.slot.row == row
    ]
    return bool(cells) and table.request(Request(Verb.CLICK, cells[0].id))


def extents_at(table: Published, index: int) -> tuple[bool, int, int, int, int, bool]:
    row, column = slot_at(table, index)
    return row >= 0, row, column, 1, 1, row in selected_rows(table)


INTERFACE = Interface(
    methods={
        "GetAccessibleAt": ("ii", "(so)", lambda own, row, at: reference_at(own, row, at) if row >= 0 else own.null),
        "GetIndexAt": ("ii", "i", cell_index_at),
        "GetRowAtIndex": ("i", "i", lambda own, index: slot_at(own, index).row),
        "GetColumnAtIndex": ("i", "i", lambda own, index: slot_at(own, index).column),
        "GetRowDescription": ("i", "s", lambda own, row: ""),
        "GetColumnDescription": ("i", "s", header_words),
        "GetRowExtentAt": ("ii", "i", lambda own, row, column: int(cell_index_at(own, row, column) >= 0)),
        "GetColumnExtentAt": ("ii", "i", lambda own, row, column: int(cell_index_at(own, row, column) >= 0)),
        "GetRowHeader": ("i", "(so)", lambda own, row: own.null),
        "GetColumnHeader": ("i", "(so)", lambda own, column: reference_at(own, -1, column)),
        "GetSelectedRows": ("", "ai", selected_rows),
        "GetSelectedColumns": ("", "ai", lambda own: []),
        "IsRowSelected": ("i", "b", lambda own, row: row in selected_rows(own)),
        "IsColumnSelected": ("i", "b", refused),
        "IsSelected": ("ii", "b", lambda own, row, column: row in selected_rows(own)),
        "AddRowSelection": ("i", "b", select_row),
        "AddColumnSelection": ("i", "b", refused),
        "RemoveRowSelection": ("i", "b", refused),
        "RemoveColumnSelection": ("i", "b", refused),
        "GetRowColumnExtentsAtIndex": ("i", "biiiib", extents_at),
    },
    properties={
        "NRows": ("i", lambda own: 1 + max(slot.row for slot in slots(own))),
        "NColumns": ("i", lambda own: 1 + max(slot.column for slot in slots(own))),
        "Caption": ("(so)", lambda own: own.null),
        "Summary": ("(so)", lambda own: own.null),
        "NSelectedRows": ("i", lambda own: len(selected_rows(own))),
        "NSelectedColumns": ("i", lambda own: 0),
    },
)
