"""A recognised tree as a web page: real elements in reading order, each placed and coloured as on the screen."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..messages import tr
from ..schema.contrast import ratio
from ..schema.elements import Pixels
from ..schema.geometry import Box
from ..schema.nodes import CONTAINERS, Node
from ..schema.roles import Role, State
from ..tree.speech import descriptions
from .rendering import data_url, render

VOID = {"img", "input"}
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
CHARACTER = 0.53  # the mean width of one, in font sizes
# An item must have its kind of parent. One that was recognised without gets one.
PARENTS = {Role.TAB: (Role.TABLIST,), Role.MENUITEM: (Role.MENU, Role.MENUBAR), Role.ITEM: (Role.LIST,)}


class Tag(NamedTuple):
    """An element of the page, for the template."""

    name: str
    attributes: dict[str, object]
    children: tuple["Tag | str", ...] = ()

    @property
    def is_void(self) -> bool:
        return self.name in VOID


def as_html(source: str, tree: Node, pixels: Pixels) -> str:
    page = _Page(tree, pixels)
    style = f"width:{tree.box.width}px;height:{tree.box.height}px;{page.colours(tree.box)}"
    screen = _tag("div", *page.children(tree), id="screen", style=style)
    return render("scan.html", title=tree.name or source, summary=descriptions.overview(tree), screen=screen)


def _tag(name: str, /, *children: Tag | str, **attributes: object) -> Tag:
    """An attribute that is False, None or empty is left out, but for `alt`."""
    kept = {
        key.rstrip("_").replace("_", "-"): "" if value is True else value
        for key, value in attributes.items()
        if key == "alt" or not (value is None or value is False or value == "")
    }
    return Tag(name, kept, children)


class _Page:
    """Turns one tree's nodes into tags."""

    def __init__(self, tree: Node, pixels: Pixels) -> None:
        self._pixels = pixels
        self._numbers = {node.id: number for number, node in enumerate(tree.walk())}
        self._labelled = {node.label: node for node in tree.leaves() if node.label}

    def children(self, parent: Node) -> list[Tag]:
        tags = []
        for role, run in groupby(parent.children, lambda node: node.role):
            nodes = tuple(run)
            if role in PARENTS and parent.role not in PARENTS[role]:
                nodes = (Node(PARENTS[role][0], Box.around(node.box for node in nodes), children=nodes),)
            tags += [self._element(node, parent) for node in nodes]
        return tags

    def colours(self, box: Box) -> str:
        """The ground's, with whichever of black and white can be read on it."""
        crop = self._pixels[box.slices][::2, ::2].reshape(-1, 3)
        ground = np.median(crop, axis=0).astype(int).tolist() if len(crop) else WHITE
        ink = max(BLACK, WHITE, key=lambda colour: ratio(colour, ground))
        return f"background:#{bytes(ground).hex()};color:#{bytes(ink).hex()}"

    def _element(self, node: Node, parent: Node) -> Tag:
        if parent.role == Role.LIST and node.role not in (Role.ITEM, Role.GROUP):
            return self._placed(
                _tag("li", self._element(node, Node(Role.ITEM, node.box))), node, parent, is_holder=True
            )
        tag = self._container(node) if node.role in CONTAINERS else self._stop(node, parent)
        return self._placed(tag, node, parent, is_holder=node.role in CONTAINERS)

    def _placed(self, tag: Tag, node: Node, parent: Node, is_holder: bool = False) -> Tag:
        x, y, width, height = node.box.moved(-parent.box.x, -parent.box.y)
        style = f"left:{x}px;top:{y}px;width:{width}px;height:{height}px;{self.colours(node.box)};"
        if lines := [line for line in node.lines if line.text]:
            size = min(
                min(line.box.height / 1.25, line.box.width / len(line.text) / CHARACTER * 1.05) for line in lines
            )
            style += f"font-size:{max(size, min(9, lines[0].box.height)):.1f}px;line-height:{lines[0].box.height}px"
        kind = "holder" if is_holder else "placed prose" if len(lines) > 1 and node.role == Role.TEXT else "placed"
        return tag._replace(attributes=tag.attributes | {"class": kind, "style": style})

    def _container(self, node: Node) -> Tag:
        if node.role == Role.TABLE:
            return _tag(Role.TABLE, *self._rows(node), aria_label=node.name)
        children = self.children(node)
        if node.role == Role.LIST:
            return _tag("ul", *children, role="list", aria_label=node.name)
        is_pure = all(node.role in PARENTS.get(child.role, ()) for child in node.children)
        if node.role == Role.TOOLBAR or is_pure:
            return _tag("div", *children, role=node.role, aria_label=node.name)
        return _tag("fieldset", *children, aria_label=node.name)

    def _rows(self, table: Node) -> Iterable[Tag]:
        columns = 1 + max((cell.slot.column for cell in table.children if cell.slot), default=0)
        for _, run in groupby(table.children, lambda cell: cell.slot and cell.slot.row):
            cells = {cell.slot.column if cell.slot else index: cell for index, cell in enumerate(run)}
            yield _tag("tr", *(self._cell(cells[at], table) if at in cells else _tag("td") for at in range(columns)))

    def _cell(self, cell: Node, table: Node) -> Tag:
        if cell.role == Role.HEADER:
            return self._placed(_tag("th" if cell.name else "td", cell.name, scope=cell.name and "col"), cell, table)
        content = cell.name if cell.role == Role.CELL else self._element(cell, Node(Role.CELL, cell.box))
        return self._placed(_tag("td", content, title=self._notes(cell)), cell, table)

    def _stop(self, node: Node, parent: Node) -> Tag:
        name, is_off, notes = node.spoken_name, State.DISABLED in node.states, self._notes(node)
        field = {
            "id": f"n{self._numbers.get(node.id)}",
            "aria_label": name or tr("unlabelled"),
            "disabled": is_off,
            "title": notes,
        }
        aria = {"tabindex": "0", "aria_disabled": is_off and "true", "title": notes}
        checked = "mixed" if State.MIXED in node.states else str(State.CHECKED in node.states).lower()
        match node.role:
            case Role.BUTTON:
                face = node.name if node.lines else self._picture(node, alt="")
                return _tag("button", face, type="button", **field)
            case Role.CHECKBOX | Role.RADIO | Role.SWITCH:
                kind, set_name = (
                    ("radio", f"set{self._numbers.get(parent.id)}") if node.role == Role.RADIO else ("checkbox", "")
                )
                mark = _tag(
                    "input",
                    type=kind,
                    name=set_name,
                    role=node.role == Role.SWITCH and "switch",
                    checked=checked == "true",
                    **field,
                )
                return _tag("label", mark, node.name if node.lines else "")
            case Role.TEXTFIELD if State.MULTILINE in node.states:
                return _tag("textarea", node.value, dir="auto", **field)
            case Role.TEXTFIELD:
                kind = "password" if State.PASSWORD in node.states else "text"
                return _tag("input", type=kind, value=node.value, placeholder=node.placeholder, dir="auto", **field)
            case Role.COMBOBOX:
                return _tag("select", _tag("option", node.value), **field)
            case Role.SLIDER:
                return _tag(
                    "input", type="range", value=str(node.position or 0), aria_valuetext=node.value or notes, **field
                )
            case Role.PROGRESS:
                share = None if node.position is None else str(node.position)
                return _tag(
                    "progress", max="100", value=share, aria_valuetext=node.value, **field | {"disabled": False}
                )
            case Role.TAB:
                return _tag("div", name, role="tab", aria_selected=str(State.SELECTED in node.states).lower(), **aria)
            case Role.MENUITEM:
                role, state = ("menuitemcheckbox", checked) if node.is_checkable else ("menuitem", None)
                return _tag(
                    "div",
                    name,
                    role=role,
                    aria_checked=state,
                    aria_keyshortcuts=node.shortcut.replace("Ctrl", "Control"),
                    **aria,
                )
            case Role.LINK:
                return _tag("a", name, href="#", title=notes)
            case Role.HEADING:
                return _tag("h2", name, dir="auto", title=notes)
            case Role.IMAGE | Role.ICON:
                is_repeated = parent.role == Role.GROUP and node.name and node.name.casefold() in parent.name.casefold()
                return self._picture(node, "" if is_repeated else self._alt(node))
            case Role.GROUP:
                parts = [self._element(part, node) for part in node.parts]
                return (
                    _tag("li", *parts)
                    if parent.role == Role.LIST
                    else _tag("div", *parts, role="group", aria_label=name)
                )
            case Role.ITEM:
                return _tag("li", name, aria_current=State.SELECTED in node.states and "true", title=notes)
            case _ if node.id in self._labelled:
                return _tag("label", name, for_=f"n{self._numbers[self._labelled[node.id].id]}", title=notes)
            case _:
                return _tag("p", name, dir="auto", title=notes)

    def _picture(self, node: Node, alt: str) -> Tag:
        crop = self._pixels[node.box.slices]
        return _tag("img", src=data_url(Image.fromarray(crop)) if crop.size else None, alt=alt)

    def _alt(self, node: Node) -> str:
        return node.name or node.description or (tr("picture") if node.role == Role.IMAGE else tr("unlabelled icon"))

    def _notes(self, node: Node) -> str:
        return "" if node.role in (Role.GROUP, Role.IMAGE) else node.description
