"""One file for each AT-SPI interface that nodes have."""

from . import accessible, action, application, component, selection, table, table_cell, text, value

INTERFACES = {
    "Accessible": accessible.INTERFACE,
    "Action": action.INTERFACE,
    "Application": application.INTERFACE,
    "Component": component.INTERFACE,
    "Selection": selection.INTERFACE,
    "Table": table.INTERFACE,
    "TableCell": table_cell.INTERFACE,
    "Text": text.INTERFACE,
    "Value": value.INTERFACE,
}
