"""A GTK 3 window with planted faults. It runs on the system's Python."""

from collections.abc import Callable
from typing import Any

import gi

gi.require_versions({"Gtk": "3.0", "Atk": "1.0"})
from gi.repository import Atk, GLib, Gtk  # noqa: E402

from .plan import PALE, Plan  # noqa: E402

plan = Plan()


def styled(widget: Any, css: str) -> Any:
    provider = Gtk.CssProvider()
    provider.load_from_data(f"* {{{css}}}".encode())
    widget.get_style_context().add_provider(provider, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    return widget


def box(*children: Any, vertical: bool = False, spacing: int = 8) -> Any:
    holder = Gtk.Box(orientation=int(vertical), spacing=spacing)
    for child in children:
        holder.add(child)
    return holder


def called(widget: Any, name: str) -> Any:
    widget.get_accessible().set_name(name)
    return widget


def button() -> Any:
    return Gtk.Button(label=plan.words())


def drawn(widget: Any) -> Any:
    """Its pixels, on a canvas."""
    hidden, canvas = Gtk.OffscreenWindow(child=widget), Gtk.DrawingArea()
    hidden.show_all()
    canvas.set_size_request(widget.get_preferred_width()[1], widget.get_preferred_height()[1])
    canvas.connect("draw", lambda _, cairo: widget.draw(cairo))
    return canvas


def field(is_tied: bool) -> Any:
    label, entry = Gtk.Label(label=f"{plan.words()}:"), Gtk.Entry()
    label.set_mnemonic_widget(entry if is_tied else None)
    return box(label, entry)


def icon_button(icon: str, name: str) -> Any:
    widget = Gtk.Button.new_from_icon_name(f"{icon}-symbolic", Gtk.IconSize.MENU)
    called(widget.get_image(), "")
    return called(widget, name)


def with_role(widget: Any, role: Any) -> Any:
    widget.get_accessible().set_role(role)
    return widget


def falsely_checked() -> Any:
    widget = Gtk.CheckButton(label=plan.words())
    widget.connect("map", lambda _: widget.set_state_flags(Gtk.StateFlags.CHECKED, False))
    return widget


def misplaced() -> Any:
    words = plan.words()
    return box(drawn(Gtk.Label(label=words)), called(Gtk.Label(width_request=60, margin_start=60), words))


def cards() -> Any:
    grid = Gtk.Grid(column_spacing=36, row_spacing=2)
    for column, icon in enumerate(plan.icons(3)):
        grid.attach(called(Gtk.Image.new_from_icon_name(icon, Gtk.IconSize.DIALOG), icon), column, 0, 1, 1)
        grid.attach(Gtk.Label(label=plan.words().split()[0]), column, 1, 1, 1)
    return grid


def backwards() -> Any:
    holder = Gtk.Fixed()
    for row, step in reversed(list(enumerate(plan.steps()))):
        holder.put(Gtk.Label(label=step), 0, 26 * row)
    return holder


def trap() -> Any:
    widget = button()
    widget.connect("key-press-event", lambda *_: True)
    return widget


def jumbled() -> Any:
    holder = box(button(), button(), button(), vertical=True)
    holder.set_focus_chain([holder.get_children()[index] for index in (0, 2, 1)])
    return holder


def either(first: Any, second: Any) -> Any:
    return plan.rng.choice([first, second])()


ROWS: dict[str, Callable[[], Any]] = {
    "button": button,
    "check": lambda: Gtk.CheckButton(label=plan.words(), active=plan.rng.random() < 0.5),
    "field": lambda: field(is_tied=True),
    "text": lambda: Gtk.Label(label=plan.words()),
    "unexposed-control": lambda: drawn(either(button, ROWS["check"])),
    "unexposed-text": lambda: drawn(ROWS["text"]()),
    "missing-name": lambda: either(lambda: field(is_tied=False), lambda: icon_button(plan.icons(1)[0], "")),
    "label-mismatch": lambda: called(either(button, ROWS["check"]), "Widget seven"),
    "role-mismatch": lambda: either(
        lambda: with_role(button(), Atk.Role.LABEL), lambda: with_role(ROWS["check"](), Atk.Role.PUSH_BUTTON)
    ),
    "state-mismatch": falsely_checked,
    "wrong-bounds": misplaced,
    "ungrouped": cards,
    "reading-order": backwards,
    "not-focusable": lambda: Gtk.Button(label=plan.words(), can_focus=False),
    "low-contrast": lambda: styled(ROWS["text"](), f"color: {plan.rng.choice(PALE)}"),
    "small-target": lambda: box(
        *(styled(icon_button(icon, icon), "padding: 0; min-width: 0; min-height: 0") for icon in plan.icons(3)),
        spacing=0,
    ),
    "keyboard-trap": trap,
    "focus-order": jumbled,
    "invisible-focus": lambda: styled(button(), "outline-style: none"),
}


def main() -> None:
    themes = ["Adwaita", "Adwaita", "Greybird", "Arc", "Menta"]
    Gtk.Settings.get_default().props.gtk_theme_name = plan.rng.choice(themes)
    Gtk.Settings.get_default().props.gtk_font_name = (
        f"{plan.rng.choice(['Sans', 'Cantarell', 'Noto Sans'])} {plan.size}"
    )
    rows = [(name, ROWS[name]()) for name in plan.rows()]
    column = box(*(box(row) for _, row in rows), vertical=True, spacing=14)
    column.props.margin = 16
    window = Gtk.Window(title="Planted faults", child=column, default_width=460)
    window.show_all()

    def place(widget: Any) -> tuple[int, ...]:
        return *widget.translate_coordinates(window, 0, 0), widget.get_allocated_width(), widget.get_allocated_height()

    GLib.timeout_add(300, lambda: plan.answer((name, place(row)) for name, row in rows))
    Gtk.main()


main()
