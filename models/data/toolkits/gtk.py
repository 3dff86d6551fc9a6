"""Screens in GTK 3."""

import random
from collections.abc import Iterator
from typing import Any

import cairo
import gi
from PIL import Image

from .. import words
from ..recipes import Widget
from .base import ICON_THEMES, LARGEST, MONO_FACES, NativeToolkit, Rect, Region, serve

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

THEMES = (
    ["Adwaita", "Adwaita-dark"] * 6
    + """Arc Arc-Dark Breeze Breeze-Dark Greybird Greybird-dark Materia
    Materia-dark-compact Numix Yaru Yaru-dark Menta BlackMATE Blue-Submarine TraditionalOk HighContrast""".split()
)


class GtkScreens(NativeToolkit):
    """Builds recipes in GTK."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.settings = Gtk.Settings.get_default().props
        self.settings.gtk_theme_name = rng.choice(THEMES)
        self.settings.gtk_icon_theme_name = rng.choice(["Adwaita", *ICON_THEMES])
        self.settings.gtk_enable_animations = self.settings.gtk_cursor_blink = False
        self.settings.gtk_overlay_scrolling = False
        self.css = Gtk.CssProvider()
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), self.css, 800)

    def show(self, recipe: Widget) -> None:
        self.style = (f"window {{font: {self.font_size}px '{self.face}'}}"
                      f".monospace {{font-family: '{self.rng.choice(MONO_FACES)}'}}")  # fmt: skip
        self.css.load_from_data(self.style.encode())
        self.symbolic = self.rng.choice(["", "-symbolic"])
        self.struck_apart: list[Any] = []  # style sheets do not reach cells and text views
        if recipe.kind == "menu":
            self.root = self.menu(recipe)
            self.window = self.root.get_toplevel()
            self.window.resize(*(side + 2 for side in self.natural_size(self.window)))
        else:
            self.window = self.root = Gtk.OffscreenWindow()
            self.window.add(self.build(recipe))
            self.window.get_child().show_all()
            width, height = self.natural_size(self.window.get_child())
            self.window.set_size_request(width + self.rng.choice([0, 0, 40, 160]), height + self.rng.choice([0, 30]))
        self.window.show()
        self.settle()

    @staticmethod
    def natural_size(widget: Any) -> tuple[int, int]:
        size = widget.get_preferred_size()[1]
        return size.width, size.height

    def settle(self) -> None:
        for _ in range(2):
            self.window.check_resize()
            while Gtk.events_pending():
                Gtk.main_iteration()

    def box(self, widget: Any) -> Rect:
        place, size = widget.translate_coordinates(self.root, 0, 0), widget.get_allocation()
        return (*place, size.width, size.height) if place and widget.get_mapped() else (0, 0, 0, 0)

    def grab(self) -> Image.Image:
        size = min(self.root.get_allocated_width(), LARGEST[0]), min(self.root.get_allocated_height(), LARGEST[1])
        surface = cairo.ImageSurface(cairo.FORMAT_RGB24, *size)
        canvas = cairo.Context(surface)
        if self.root is self.window:
            self.window.get_window().invalidate_rect(None, True)
            self.window.get_window().process_updates(True)
            canvas.set_source_surface(self.window.get_surface())
            canvas.paint()
        else:
            self.root.draw(canvas)
        return Image.frombytes("RGB", size, bytes(surface.get_data()), "raw", "BGRX")

    def strike(self) -> None:
        self.css.load_from_data(f"{self.style} * {{text-decoration-line: line-through}}".encode())
        for text in self.struck_apart:
            text.props.strikethrough = True
        for widget in self.descendants(self.root):
            widget.reset_style()
            widget.get_style_context().invalidate()
            if isinstance(widget, Gtk.ProgressBar):
                widget.set_show_text(False)
            widget.queue_draw()
        self.settle()

    def close(self) -> None:
        self.root.destroy()

    def descendants(self, widget: Any) -> list[Any]:
        found = [widget]
        if isinstance(widget, Gtk.Container):
            widget.forall(lambda child: found.extend(self.descendants(child)))
        return found

    def build(self, recipe: Widget) -> Any:
        widget = getattr(self, recipe.kind)(recipe)
        widget.set_sensitive("disabled" not in recipe.states)
        if "focused" in recipe.states:
            widget.set_state_flags(Gtk.StateFlags.FOCUSED, False)
        return widget

    def noted(self, role: str, widget: Any, recipe: Widget) -> Any:
        self.note(role, widget, recipe.states)
        widget.set_valign(Gtk.Align.CENTER)
        return widget

    def image(self, name: str, size: int = 16) -> Any:
        theme = Gtk.IconTheme.get_default()
        names = [
            name + ("-symbolic" if name.startswith("window-") else self.symbolic),
            name,
            f"{name}-symbolic",
            "folder",
        ]
        return Gtk.Image(icon_name=next(filter(theme.has_icon, names), "image-missing"), pixel_size=size)

    def row(self, recipe: Widget, vertical: bool = False) -> Any:
        box = Gtk.Box(orientation=int(vertical), spacing=self.spacing(recipe))
        if "tight" not in recipe.states:
            box.set_border_width(self.gap if vertical else 0)
        elif not vertical:
            box.set_spacing(0)
            box.get_style_context().add_class("linked")
        for child in recipe.children:
            box.pack_start(self.build(child), child.grows, True, 0)
        return box

    def column(self, recipe: Widget) -> Any:
        return self.row(recipe, vertical=True)

    def grid(self, recipe: Widget) -> Any:
        gap = self.spacing(recipe)
        grid = Gtk.Grid(row_spacing=gap, column_spacing=2 * gap, column_homogeneous=recipe.width > 2)
        for index, child in enumerate(recipe.children):
            widget = self.build(child)
            widget.set_hexpand(child.grows)
            grid.attach(widget, index % recipe.width, index // recipe.width, 1, 1)
        return grid

    def frame(self, recipe: Widget) -> Any:
        return Gtk.Frame(label=recipe.text, child=self.build(recipe.children[0]))

    def space(self, recipe: Widget) -> Any:
        return Gtk.Box()

    def label(self, recipe: Widget) -> Any:
        return self.noted("text", Gtk.Label(label=recipe.text, xalign=int(self.gap == 8)), recipe)

    def heading(self, recipe: Widget) -> Any:
        label, size = Gtk.Label(xalign=self.rng.choice([0, 0, 0.5])), self.font_size * recipe.value
        label.set_markup(f"<span font='{size}px' weight='bold'>{recipe.text}</span>")
        self.note("heading", label, font_size=size)
        return label

    def link(self, recipe: Widget) -> Any:
        return self.noted("link", Gtk.LinkButton(label=recipe.text), recipe)

    def picture(self, recipe: Widget) -> Any:
        return self.noted("icon", self.image(recipe.icon, recipe.width), recipe)

    def button(self, recipe: Widget) -> Any:
        button = Gtk.ToggleButton(active="toggled" in recipe.states)
        inside = Gtk.Box(spacing=4, halign=Gtk.Align.CENTER)
        if recipe.icon:
            inside.add(self.image(recipe.icon))
        if recipe.text:
            inside.add(Gtk.Label(label=recipe.text, width_chars=recipe.width))
        if "menu" in recipe.states:
            inside.add(Gtk.Image(icon_name="pan-down-symbolic"))
        button.add(inside)
        classes = {"default": self.rng.choice(["suggested-action", "destructive-action", "default"]), "flat": "flat"}
        for state in sorted(recipe.states & classes.keys()):
            button.get_style_context().add_class(classes[state])
        button.get_style_context().add_class("text-button" if recipe.text else "image-button")
        return self.noted("button", button, recipe)

    def checkbox(self, recipe: Widget) -> Any:
        box = Gtk.CheckButton(active="checked" in recipe.states, inconsistent="mixed" in recipe.states)
        if recipe.text:
            box.set_label(recipe.text)
        return self.noted("checkbox", box, recipe)

    def radio(self, recipe: Widget) -> Any:
        other = Gtk.RadioButton()
        radio = Gtk.RadioButton(label=recipe.text, group=other)
        radio.other = other  # keeps the group alive
        radio.set_properties(active="checked" in recipe.states, inconsistent="mixed" in recipe.states)
        return self.noted("radio", radio, recipe)

    def switch(self, recipe: Widget) -> Any:
        return self.noted("switch", Gtk.Switch(active="checked" in recipe.states), recipe)

    def entry(self, recipe: Widget) -> Any:
        entry = Gtk.Entry(width_chars=recipe.width, visibility="password" not in recipe.states)
        (entry.set_placeholder_text if "placeholder" in recipe.states else entry.set_text)(recipe.text)
        if recipe.icon:
            entry.set_icon_from_icon_name(self.rng.randint(0, 1), self.image(recipe.icon).props.icon_name)
        return self.noted("textfield", entry, recipe)

    def spin(self, recipe: Widget) -> Any:
        spin = Gtk.SpinButton.new_with_range(0, 500, self.rng.choice([1, 1, 0.1]))
        spin.set_value(recipe.value**3 * 500)
        return self.noted("textfield", spin, recipe)

    def combobox(self, recipe: Widget) -> Any:
        combo = Gtk.ComboBoxText.new_with_entry() if "editable" in recipe.states else Gtk.ComboBoxText()
        combo.append_text(recipe.text)
        combo.set_active(0)
        if "editable" in recipe.states:
            combo.get_child().set_width_chars(recipe.width)
        self.struck_apart += combo.get_cells()
        return self.noted("combobox", combo, recipe)

    def slider(self, recipe: Widget) -> Any:
        vertical = "vertical" in recipe.states
        scale = Gtk.Scale.new_with_range(int(vertical), 0, 100, 1)
        scale.set_value(recipe.value * 100)
        scale.set_draw_value("printed" in recipe.states)
        scale.set_size_request(*(-1, 110) if vertical else (70 + 6 * min(recipe.width, 26), -1))
        scale.set_halign(Gtk.Align.START if vertical else Gtk.Align.FILL)

        def regions() -> Iterator[Region]:
            (x, y, _, _), track, (start, end) = self.box(scale), scale.get_range_rect(), scale.get_slider_range()
            middle, across = (start + end) / 2, 18
            if vertical:
                left = x + track.x + (track.width - across) / 2
                boxes = (left, y + track.y, across, track.height), (left, y + middle - 9, across, across)
            else:
                top = y + track.y + (track.height - across) / 2
                boxes = (x + track.x, top, track.width, across), (x + middle - 9, top, across, across)
            yield Region("slider", boxes[0], list(recipe.states))
            yield Region("thumb", boxes[1], [])

        self.notes.append(regions)
        return scale

    knob = slider

    def progress(self, recipe: Widget) -> Any:
        return self.noted("progress", Gtk.ProgressBar(fraction=recipe.value), recipe)

    def scrolled(self, child: Any, recipe: Widget, size: tuple[float, float]) -> Any:
        window = Gtk.ScrolledWindow(child=child, shadow_type=self.rng.choice([0, 1, 1]))
        policy = Gtk.PolicyType.ALWAYS if "scrolls" in recipe.states else Gtk.PolicyType.EXTERNAL
        window.set_policy(Gtk.PolicyType.NEVER if recipe.rows else Gtk.PolicyType.EXTERNAL, policy)
        window.set_size_request(*map(int, size))
        self.note("scrollbar", window.get_vscrollbar())
        return window

    def textarea(self, recipe: Widget) -> Any:
        view = Gtk.TextView(monospace="mono" in recipe.states, left_margin=self.rng.choice([0, 2, 6]))
        buffer = view.get_buffer()
        tag = buffer.create_tag()
        buffer.insert_with_tags(buffer.get_start_iter(), recipe.text, tag)
        self.struck_apart.append(tag)
        self.note("textfield", view, ["multiline"])
        return self.scrolled(view, recipe, (recipe.width * 8, recipe.value * 20))

    def listing(self, recipe: Widget) -> Any:
        rows = recipe.rows[1:] if "header" in recipe.states else recipe.rows
        store = Gtk.TreeStore(bool, str, *[str] * len(rows[0]))
        places: list[Any] = []
        for row in rows:
            parent = self.rng.choice([None, *places[-1:]]) if "tree" in recipe.states else None
            icon = self.image(self.rng.choice(words.ICONS)).props.icon_name
            places.append(store.append(parent, [self.rng.random() < 0.5, icon, *row]))
        view = Gtk.TreeView(model=store, headers_visible="header" in recipe.states)
        view.set_grid_lines(self.rng.choice([0, 0, 0, 1, 3]))
        leading = {}
        if "checks" in recipe.states:
            leading["checkbox"] = Gtk.TreeViewColumn("", Gtk.CellRendererToggle(), active=0)
        if "icons" in recipe.states:
            leading["icon"] = Gtk.TreeViewColumn("", Gtk.CellRendererPixbuf(), icon_name=1)
        padding = self.rng.choice([1, 2, 2, 6])
        cells = [Gtk.CellRendererText(ypad=padding, xpad=4) for _ in rows[0]]
        self.struck_apart += cells
        columns = [Gtk.TreeViewColumn(recipe.rows[0][i], cell, text=i + 2) for i, cell in enumerate(cells)]
        for column in [*leading.values(), *columns]:
            view.append_column(column)
        view.expand_all()
        selected = int(recipe.value)
        if 0 <= selected < len(places):
            view.get_selection().select_iter(places[selected])
        for column in columns:
            self.note("header", column.get_button())

        def regions() -> Iterator[Region]:
            left, top, _, height = self.box(view)
            for index, place in enumerate(places):
                for role, column in [*leading.items(), *(("item", column) for column in columns)]:
                    area = view.get_cell_area(store.get_path(place), column)
                    x, y = view.convert_bin_window_to_widget_coords(area.x, area.y)
                    states = {"item": ["selected"] * (index == selected), "checkbox": ["checked"] * store[place][0]}
                    if y + area.height / 2 < height:
                        yield Region(role, (left + x, top + y, area.width, area.height), states.get(role, []))

        self.notes.append(regions)
        return self.scrolled(view, recipe, (60 + 125 * len(columns), min(280, 50 + 24 * len(rows))))

    def tabs(self, recipe: Widget) -> Any:
        notebook = Gtk.Notebook(tab_pos=getattr(Gtk.PositionType, recipe.text.upper()))
        notebook.set_show_border(self.rng.random() < 0.7)
        for tab in recipe.children:
            title = Gtk.Box(spacing=4, halign=Gtk.Align.CENTER)
            if tab.icon:
                title.add(self.image(tab.icon))
            title.add(Gtk.Label(label=tab.text))
            if "closable" in recipe.states:
                close = Gtk.Button(image=Gtk.Image(icon_name="window-close-symbolic"), relief=Gtk.ReliefStyle.NONE)
                title.add(self.noted("button", close, Widget("button")))
            page = self.build(tab.children[0]) if tab.children else Gtk.Box()
            title.show_all()
            page.show()
            index = notebook.append_page(page, title)
            notebook.child_set_property(page, "tab-expand", "stretched" in recipe.states)
            if tab.children:
                notebook.set_current_page(index)

            def region(title: Any = title, tab: Widget = tab) -> list[Region]:
                x, y, width, height = self.box(title)
                return [Region("tab", (x - 10, y - 4, width + 20, height + 8), list(tab.states))]

            self.notes.append(region)
        return notebook

    def menubar(self, recipe: Widget) -> Any:
        bar = Gtk.MenuBar()
        for item in recipe.children:
            bar.add(self.menu_item(item, "keys" in recipe.states))
        return bar

    def menu(self, recipe: Widget) -> Any:
        menu = Gtk.Menu()
        for item in recipe.children:
            menu.add(Gtk.SeparatorMenuItem() if item.kind == "separator" else self.menu_item(item, False))
        menu.show_all()
        return menu

    def menu_item(self, recipe: Widget, underlined: bool) -> Any:
        if recipe.kind in ("checkbox", "radio"):
            item = Gtk.CheckMenuItem(label=recipe.text, draw_as_radio=recipe.kind == "radio")
            item.set_active("checked" in recipe.states)
            self.note(recipe.kind, item, recipe.states)
        else:
            item = Gtk.MenuItem(label=recipe.text)
        if underlined:
            item.get_child().set_pattern("_")
        if recipe.kind == "submenu":
            item.set_submenu(Gtk.Menu())
        if recipe.shortcut:
            item.get_child().set_accel(ord(recipe.shortcut[-1].lower()), Gdk.ModifierType.CONTROL_MASK)
        if "selected" in recipe.states:
            item.set_state_flags(Gtk.StateFlags.PRELIGHT, False)
        item.set_sensitive("disabled" not in recipe.states)
        self.note("menuitem", item, recipe.states)
        return item

    def toolbar(self, recipe: Widget) -> Any:
        styles = {"icons": Gtk.ToolbarStyle.ICONS, "beside": Gtk.ToolbarStyle.BOTH_HORIZ}
        bar = Gtk.Toolbar(toolbar_style=styles.get(recipe.text, Gtk.ToolbarStyle.BOTH), show_arrow=False)
        for tool in recipe.children:
            if tool.kind == "separator":
                bar.add(Gtk.SeparatorToolItem())
            elif tool.kind == "button" and tool.icon:
                item = Gtk.ToggleToolButton(label=tool.text, icon_widget=self.image(tool.icon, recipe.width))
                item.set_properties(is_important=True, active="toggled" in tool.states)
                item.set_sensitive("disabled" not in tool.states)
                bar.add(self.noted("button", item, tool))
            else:
                bar.add(Gtk.ToolItem(child=self.build(tool)))
        return bar


if __name__ == "__main__":
    serve(GtkScreens)
