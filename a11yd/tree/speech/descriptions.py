"""Trees, nodes and changes in words."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from ...messages import tr, tr_count
from ...schema.copying import replace
from ...schema.nodes import CONTROLS, Node
from ...schema.roles import Role, State
from ..tracking.screen_change import is_new_screen
from ..tracking.text_diff import new_nodes
from .screen_kinds import ScreenKind, kind_of

ROLE_WORDS = {
    Role.BUTTON: tr("button"),
    Role.CHECKBOX: tr("check box"),
    Role.RADIO: tr("radio button"),
    Role.SWITCH: tr("switch"),
    Role.TAB: tr("tab"),
    Role.LINK: tr("link"),
    Role.MENUITEM: tr("menu item"),
    Role.COMBOBOX: tr("combo box"),
    Role.SLIDER: tr("slider"),
    Role.TEXTFIELD: tr("text field"),
    Role.MENUBAR: tr("menu bar"),
    Role.MENU: tr("menu"),
    Role.TABLIST: tr("tab list"),
    Role.TOOLBAR: tr("tool bar"),
    Role.LIST: tr("list"),
    Role.ITEM: tr("list item"),
    Role.TABLE: tr("table"),
    Role.CELL: tr("cell"),
    Role.HEADER: tr("column header"),
    Role.PROGRESS: tr("progress bar"),
    Role.HEADING: tr("heading"),
    Role.ICON: tr("icon"),
    Role.IMAGE: tr("image"),
    Role.PANEL: tr("panel"),
    Role.WINDOW: tr("window"),
    Role.TEXT: tr("text"),
    Role.WORD: tr("word"),
    Role.GROUP: tr("group"),
}
COUNTED: dict[Role, Callable[[int], str]] = {
    Role.BUTTON: lambda count: tr_count("{count} button", "{count} buttons", count),
    Role.CHECKBOX: lambda count: tr_count("{count} check box", "{count} check boxes", count),
    Role.RADIO: lambda count: tr_count("{count} radio button", "{count} radio buttons", count),
    Role.SWITCH: lambda count: tr_count("{count} switch", "{count} switches", count),
    Role.TAB: lambda count: tr_count("{count} tab", "{count} tabs", count),
    Role.LINK: lambda count: tr_count("{count} link", "{count} links", count),
    Role.MENUITEM: lambda count: tr_count("{count} menu item", "{count} menu items", count),
    Role.COMBOBOX: lambda count: tr_count("{count} combo box", "{count} combo boxes", count),
    Role.SLIDER: lambda count: tr_count("{count} slider", "{count} sliders", count),
    Role.TEXTFIELD: lambda count: tr_count("{count} text field", "{count} text fields", count),
    Role.ITEM: lambda count: tr_count("{count} list item", "{count} list items", count),
    Role.IMAGE: lambda count: tr_count("{count} image", "{count} images", count),
    Role.TABLE: lambda count: tr_count("{count} table", "{count} tables", count),
}
STATE_WORDS = {State.SELECTED: tr("selected"), State.DISABLED: tr("disabled")}
KIND_WORDS = {
    ScreenKind.LOGIN: tr("Login."),
    ScreenKind.SETTINGS: tr("Settings."),
    ScreenKind.LIST: tr("List."),
    ScreenKind.EDITOR: tr("Editor."),
    ScreenKind.DIALOG: tr("Dialog."),
    ScreenKind.MEDIA: tr("Media player."),
}
MOST_CHANGES = 4
MOST_CHARACTERS = 300


def role_words(role: Role) -> str:
    return ROLE_WORDS.get(role, role)


def described(node: Node) -> str:
    role = tr("password field") if State.PASSWORD in node.states else role_words(node.role)
    parts = [node.spoken_name, "" if node.role in (Role.TEXT, Role.GROUP, Role.WORD) else role]
    if node.is_checkable:
        is_checked = State.CHECKED in node.states
        parts.append(
            tr("partly checked") if State.MIXED in node.states else tr("checked") if is_checked else tr("not checked")
        )
    parts += [words for state, words in STATE_WORDS.items() if state in node.states]
    value = tr("filled") if node.value and State.PASSWORD in node.states else "" if node.children else node.value
    return ", ".join(filter(None, [*parts, value, node.shortcut, node.description]))


def in_full(scope: Node) -> str:
    """Every stop in reading order. A label is left to the control that it names."""
    stops = scope.children if State.PLAIN in scope.states else scope.leaves()
    labels = {node.label for node in stops}
    return sentences(
        node.name if node.role == Role.CELL else described(node) for node in stops if node.id not in labels
    )


def controls_of(scope: Node) -> str:
    return sentences(described(node) for node in scope.leaves() if node.role in CONTROLS)


def sentences(parts: Iterable[str]) -> str:
    return " ".join(part + "." * (part[-1] not in ".!?:。") for part in parts if part)


def overview(root: Node) -> str:
    """The summary of a whole window, after its kind."""
    return f"{KIND_WORDS.get(kind_of(root), '')} {summary(root)}".strip()


def summary(root: Node) -> str:
    """What the window holds. A window with little in it, such as a message, is read out."""
    leaves = root.leaves()
    labels = {node.label for node in leaves}
    texts = [node.name for node in leaves if node.role in (Role.TEXT, Role.HEADING) and node.id not in labels]
    counts = Counter(node.role for node in leaves if node.role in CONTROLS | {Role.ITEM, Role.IMAGE})
    counts += Counter(
        Role.ITEM if node.role == Role.GROUP else node.role
        for node in root.walk()
        if node.role in (Role.GROUP, Role.TABLE)
    )
    parts = [COUNTED[role](count) for role, count in counts.most_common(3)]
    if others := counts.total() - sum(count for _, count in counts.most_common(3)):
        parts.append(tr_count("{count} other control", "{count} other controls", others))
    message = " ".join(texts)
    if message and len(message) <= MOST_CHARACTERS and counts.total() <= 5:
        return sentences([message, ", ".join(parts)]) if parts else message
    if texts:
        parts.append(tr_count("{count} line of text", "{count} lines of text", len(texts)))
    return f"{', '.join(parts)}." if parts else tr("No text or controls were recognised.")


def new_screen(old: Node, new: Node) -> str:
    """Sums up what has come. Menus and tool bars that stay are left out."""
    known = {(node.role, node.name) for node in old.leaves()}
    stops = [node for node in new.leaves() if not node.children and (node.role, node.name) not in known]
    title = next((f"{node.name.rstrip('.:')}. " for node in stops[:2] if node.role == Role.HEADING), "")
    rest = replace(new, children=tuple(stops[bool(title) and stops[0].role == Role.HEADING :]))
    return tr("New screen. {contents}", contents=title + summary(rest))


def news(old: Node, new: Node, ignored: Collection[int] = ()) -> str:
    """What has appeared, changed or gone, or "" if nothing has."""
    if is_new_screen(old, new):
        return new_screen(old, new)
    before, after = ({node.id: node for node in root.leaves()} for root in (old, new))
    reworded = {node.id for node in new_nodes(old, new)}  # two labels that swap their words keep their ids
    changed = [
        _change(before.get(node.id), node)
        for node in after.values()
        if node.id not in ignored
        and not node.children
        and (node.name or node.value)
        and (node.id in reworded or _gist(node) != _gist(before.get(node.id)))
        and not _follows_its_row(before.get(node.id), node)
    ]
    gone = [node for node in before.values() if node.id not in after and node.name]
    if len(changed) > MOST_CHANGES:
        return tr("The window changed. {contents}", contents=summary(new))
    if not changed and gone:
        several = tr_count("{count} item is gone.", "{count} items are gone.", len(gone))
        return tr("{name} is gone.", name=gone[0].name) if len(gone) == 1 else several
    return ". ".join(changed)


def _follows_its_row(before: Node | None, node: Node) -> bool:
    """A row is selected as a whole, so its first cell speaks for the rest."""
    return bool(node.role == Role.CELL and node.slot and node.slot.column and before and before.name == node.name)


def _gist(node: Node | None) -> object:
    return node and (
        node.name,
        node.value,
        node.states & {State.CHECKED, State.SELECTED, State.DISABLED} - _hover(node),
    )


def _hover(node: Node) -> set[str]:
    return {State.SELECTED} if node.role == Role.MENUITEM else set()


def _change(before: Node | None, node: Node) -> str:
    return described(node)[:MOST_CHARACTERS] + (
        ", " + tr("enabled") if before and State.DISABLED in before.states - node.states else ""
    )
