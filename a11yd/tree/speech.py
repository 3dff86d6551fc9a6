"""Trees, nodes and changes in words."""

from collections import Counter
from collections.abc import Collection

from ..schema.copying import replace
from ..schema.nodes import CONTROLS, Node
from .similarity import is_new_screen

ROLE_WORDS = {
    "checkbox": "check box", "radio": "radio button", "menuitem": "menu item", "combobox": "combo box",
    "textfield": "text field", "menubar": "menu bar", "tablist": "tab list", "toolbar": "tool bar", "item": "list item",
    "header": "column header", "progress": "progress bar",
}  # fmt: skip
MOST_CHANGES = 4
MOST_CHARACTERS = 300


def role_words(role: str) -> str:
    return ROLE_WORDS.get(role, role)


def counted(count: int, words: str) -> str:
    return f"{count} {words}" + ("" if count == 1 else "es" if words.endswith(("x", "ch")) else "s")


def described(node: Node) -> str:
    role = "password field" if "password" in node.states else role_words(node.role)
    parts = [node.spoken_name, "" if node.role in ("text", "group") else role]
    if node.is_checkable:
        parts.append(
            "partly checked" if "mixed" in node.states else "not " * ("checked" not in node.states) + "checked"
        )
    parts += [state for state in ("selected", "disabled") if state in node.states]
    value = "filled" if node.value and "password" in node.states else "" if node.children else node.value
    return ", ".join(filter(None, [*parts, value, node.shortcut, node.description]))


def summary(root: Node) -> str:
    """What the window holds. A window with little in it, such as a message, is read out."""
    leaves = root.leaves()
    labels = {node.label for node in leaves}
    texts = [node.name for node in leaves if node.role in ("text", "heading") and node.id not in labels]
    counts = Counter(node.role for node in leaves if node.role in CONTROLS | {"item", "image"})
    counts += Counter(
        "item" if node.role == "group" else node.role for node in root.walk() if node.role in ("group", "table")
    )
    parts = [counted(count, role_words(role)) for role, count in counts.most_common(3)]
    if others := counts.total() - sum(count for _, count in counts.most_common(3)):
        parts.append(counted(others, "other control"))
    message = " ".join(texts)
    if message and len(message) <= MOST_CHARACTERS and counts.total() <= 5:
        return f"{message.rstrip('.')}. {', '.join(parts)}." if parts else message
    if texts:
        parts.append(counted(len(texts), "line") + " of text")
    return f"{', '.join(parts)}." if parts else "No text or controls were recognised."


def new_screen(old: Node, new: Node) -> str:
    """Sums up what has come. Menus and tool bars that stay are left out."""
    known = {(node.role, node.name) for node in old.leaves()}
    stops = [node for node in new.leaves() if not node.children and (node.role, node.name) not in known]
    title = next((f"{node.name.rstrip('.:')}. " for node in stops[:2] if node.role == "heading"), "")
    return f"New screen. {title}" + summary(
        replace(new, children=tuple(stops[bool(title) and stops[0].role == "heading" :]))
    )


def news(old: Node, new: Node, ignored: Collection[int] = ()) -> str:
    """What has appeared, changed or gone, or "" if nothing has."""
    if is_new_screen(old, new):
        return new_screen(old, new)
    before, after = ({node.id: node for node in root.leaves()} for root in (old, new))
    changed = [
        _change(before.get(node.id), node)
        for node in after.values()
        if node.id not in ignored
        and not node.children
        and (node.name or node.value)
        and _gist(node) != _gist(before.get(node.id))
        and not _follows_its_row(before.get(node.id), node)
    ]
    gone = [node for node in before.values() if node.id not in after and node.name]
    if len(changed) > MOST_CHANGES:
        return f"The window changed. {summary(new)}"
    if not changed and gone:
        return f"{gone[0].name} is gone." if len(gone) == 1 else f"{counted(len(gone), 'item')} are gone."
    return ". ".join(changed)


def _follows_its_row(before: Node | None, node: Node) -> bool:
    """A row is selected as a whole, so its first cell speaks for the rest."""
    return bool(node.role == "cell" and node.slot and node.slot.column and before and before.name == node.name)


def _gist(node: Node | None) -> object:
    return node and (node.name, node.value, node.states & {"checked", "selected", "disabled"} - _hover(node))


def _hover(node: Node) -> set[str]:
    return {"selected"} if node.role == "menuitem" else set()


def _change(before: Node | None, node: Node) -> str:
    return described(node)[:MOST_CHARACTERS] + (
        ", enabled" if before and "disabled" in before.states - node.states else ""
    )
