"""Screens in Tk, with classic and themed widgets."""

import random
import tkinter as tk
from collections.abc import Callable, Iterator
from pathlib import Path
from tkinter import font as fonts
from tkinter import ttk
from typing import Any

from PIL import Image, ImageGrab

from ..recipes import Widget
from .base import LARGEST, MONO_FACES, NativeToolkit, Palette, Rect, Region, serve

THEMES = ["default"] * 7 + ["clam"] * 3 + "alt alt classic arc plastik clearlooks radiance winxpblue breeze".split()
ICON_FOLDERS = ["Tango/16x16", "Tango/22x22", "gnome/24x24", "gnome/16x16", "oxygen/base/22x22", "mate/24x24"]
STOCK = Palette("#d9d9d9", "#ffffff", "#d9d9d9", "#000000", "#a3a3a3", "#4a6984")


class TkScreens(NativeToolkit):
    """Builds recipes in Tk."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.root = tk.Tk()
        self.root.withdraw()
        theme = rng.choice(THEMES)
        for folder in ("themes", "png"):
            self.root.tk.call("source", f"/usr/share/tcltk/ttkthemes/{folder}/pkgIndex.tcl")
        self.root.tk.call("ttk::setTheme", theme)
        self.themed_share = 0.3 if theme == "default" else 1.0
        self.colours = Palette.drawn(rng) if theme == "default" and rng.random() < 0.4 else STOCK
        self.background = ttk.Style().lookup(".", "background")
        if self.colours is not STOCK:
            self.themed_share, self.background = 0, self.colours.window
        options = {"background": self.background, "foreground": self.colours.text, "Button.background":
                   self.colours.button, "selectColor": self.colours.field, "highlightBackground": self.background,
                   "disabledForeground": self.colours.faint, "insertOffTime": "0"}  # fmt: skip
        for name in ("Entry", "Text", "Listbox", "Spinbox"):
            options[f"{name}.background"] = self.colours.field
        for name, value in options.items():
            self.root.option_add(f"*{name}", value, "widgetDefault")
        for name in ("TLabel", "TEntry", "TCombobox", "TSpinbox"):
            for option in ("background", "foreground"):
                self.root.option_add(f"*{name}.{option}", "", "widgetDefault")
        self.icons = sorted(Path("/usr/share/icons", rng.choice(ICON_FOLDERS), "actions").glob("*.png"))

    def show(self, recipe: Widget) -> None:
        self.themed = self.rng.random() < self.themed_share
        self.kit: Any = ttk if self.themed else tk
        self.kept: list[Any] = []  # Tk drops images, fonts and variables that Python has let go
        self.focused: list[Any] = []
        bold = self.rng.random() < 0.15
        for name in fonts.names():
            face = self.rng.choice(MONO_FACES) if name == "TkFixedFont" else self.face
            weight: Any = "bold" if bold or name == "TkHeadingFont" else "normal"
            fonts.nametofont(name).configure(family=face, size=-self.font_size, weight=weight, overstrike=False)
        if recipe.kind == "menu":
            self.window: Any = self.menu(self.root, recipe)
            self.window.post(0, 0)
            for index, item in enumerate(recipe.children):
                if "selected" in item.states:
                    self.window.activate(index)
        else:
            self.window = tk.Toplevel(self.root)
            self.window.geometry("+0+0")
            self.build(self.window, recipe).pack(fill="both", expand=True, ipadx=self.rng.choice([0, 0, 20, 80]))
            self.root.update()
            [*self.focused, self.window][0].focus_force()
        self.root.update()

    def box(self, widget: Any) -> Rect:
        if not widget.winfo_viewable():
            return (0, 0, 0, 0)
        return widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height()

    def part(self, widget: Any, box: Any) -> Rect:
        return widget.winfo_rootx() + box[0], widget.winfo_rooty() + box[1], box[2], box[3]

    def grab(self) -> Image.Image:
        self.root.update()
        self.root.winfo_pointerxy()  # a round trip, so that the server has drawn everything
        _, _, width, height = self.box(self.window)
        return ImageGrab.grab((0, 0, min(int(width), LARGEST[0]), min(int(height), LARGEST[1])), xdisplay="")

    def strike(self) -> None:
        for name in fonts.names():
            fonts.nametofont(name).configure(overstrike=True)

    def close(self) -> None:
        self.window.destroy()

    def build(self, parent: Any, recipe: Widget) -> Any:
        widget = getattr(self, recipe.kind)(parent, recipe)
        if "disabled" in recipe.states:
            if isinstance(widget, ttk.Widget):
                widget.state(["disabled"])
            else:
                widget.configure(state="disabled")
        elif "focused" in recipe.states:
            self.focused.append(widget)
        return widget

    def noted(self, role: str, widget: Any, recipe: Widget) -> Any:
        states = list(recipe.states - {"focused", "selected", "placeholder"})
        self.notes.append(
            lambda: [Region(role, self.box(widget), states + ["focused"] * ([widget] == self.focused[:1]))]
        )
        return widget

    def keep(self, thing: Any) -> Any:
        self.kept.append(thing)
        return thing

    def image(self) -> Any:
        return self.keep(tk.PhotoImage(file=self.rng.choice(self.icons)))

    def font(self, **options: Any) -> Any:
        return self.keep(fonts.Font(**{"family": self.face, "size": -self.font_size, **options}))

    def row(self, parent: Any, recipe: Widget) -> Any:
        frame, gap = tk.Frame(parent), self.spacing(recipe) // 2
        for child in recipe.children:
            tall = child.kind in ("column", "textarea", "listing", "tabs")
            widget = self.build(frame, child)
            widget.pack(side="left", padx=gap, expand=child.grows, fill="both" if tall else "x")
        return frame

    def column(self, parent: Any, recipe: Widget) -> Any:
        frame, gap = tk.Frame(parent), self.spacing(recipe) // 2
        for child in recipe.children:
            fill = "none" if child.kind in ("checkbox", "radio", "label", "heading") else "both"
            self.build(frame, child).pack(anchor="w", padx=gap, pady=gap, expand=child.grows, fill=fill)
        return frame

    def grid(self, parent: Any, recipe: Widget) -> Any:
        frame, gap = tk.Frame(parent), self.spacing(recipe) // 2
        for index, child in enumerate(recipe.children):
            row, column = divmod(index, recipe.width)
            sticky = "ew" if child.grows else "e" if self.gap == 8 else "w"
            self.build(frame, child).grid(row=row, column=column, padx=gap, pady=gap, sticky=sticky)
            frame.columnconfigure(column, weight=child.grows)
        return frame

    def frame(self, parent: Any, recipe: Widget) -> Any:
        frame = self.kit.LabelFrame(parent, text=recipe.text)
        self.build(frame, recipe.children[0]).pack(fill="both")
        return frame

    def space(self, parent: Any, recipe: Widget) -> Any:
        return tk.Frame(parent)

    def separator(self, parent: Any, recipe: Widget) -> Any:
        return tk.Frame(parent, width=2, height=20, relief="sunken", borderwidth=1)

    def label(self, parent: Any, recipe: Widget) -> Any:
        return self.noted("text", self.kit.Label(parent, text=recipe.text, justify="left"), recipe)

    def heading(self, parent: Any, recipe: Widget) -> Any:
        size = round(self.font_size * recipe.value)
        label = tk.Label(parent, text=recipe.text, font=self.font(size=-size, weight="bold"))
        self.note("heading", label, font_size=size)
        return label

    def link(self, parent: Any, recipe: Widget) -> Any:
        return self.noted("link", tk.Label(parent, text=recipe.text, fg="#25e", font=self.font(underline=True)), recipe)

    def picture(self, parent: Any, recipe: Widget) -> Any:
        return self.noted("icon", tk.Label(parent, image=self.image()), recipe)

    def button(self, parent: Any, recipe: Widget) -> Any:
        button = self.kit.Button(
            parent, text=recipe.text, default="active" if "default" in recipe.states else "disabled"
        )
        if recipe.icon:
            button.configure(image=self.image(), compound="left" if recipe.text else "none")
        elif recipe.width or len(recipe.text) < 4:
            button.configure(width=max(recipe.width, len(recipe.text), 2))
        if "flat" in recipe.states:
            button.configure(**{"style": "Toolbutton"} if self.themed else {"relief": "flat"})
        return self.noted("button", button, recipe)

    def checkbox(self, parent: Any, recipe: Widget) -> Any:
        recipe.states.discard("mixed")
        value = self.keep(tk.IntVar(value="checked" in recipe.states))
        return self.noted("checkbox", self.kit.Checkbutton(parent, text=recipe.text, variable=value), recipe)

    switch = checkbox

    def radio(self, parent: Any, recipe: Widget) -> Any:
        recipe.states.discard("mixed")
        value = self.keep(tk.IntVar(value=int("checked" in recipe.states)))
        return self.noted("radio", self.kit.Radiobutton(parent, text=recipe.text, variable=value, value=1), recipe)

    def entry(self, parent: Any, recipe: Widget) -> Any:
        entry = self.kit.Entry(parent, width=recipe.width, show=self.rng.choice("**•●") * ("password" in recipe.states))
        entry.insert(0, recipe.text)
        if "selected" in recipe.states:
            entry.configure(exportselection=False)
            entry.selection_range(0, "end")
        return self.noted("textfield", entry, recipe)

    def spin(self, parent: Any, recipe: Widget) -> Any:
        spin = self.kit.Spinbox(parent, width=recipe.width // 2 + 3)
        spin.insert(0, recipe.text)
        return self.noted("textfield", spin, recipe)

    def combobox(self, parent: Any, recipe: Widget) -> Any:
        editable = "editable" in recipe.states
        combo: Any
        if (self.colours is STOCK and (editable or self.rng.random() < 0.5)) or self.themed:
            combo = ttk.Combobox(parent, width=recipe.width, state="normal" if editable else "readonly")
            combo.set(recipe.text)
        else:
            recipe.states.discard("editable")
            combo = tk.OptionMenu(parent, self.keep(tk.StringVar(value=recipe.text)), recipe.text)
        return self.noted("combobox", combo, recipe)

    def slider(self, parent: Any, recipe: Widget) -> Any:
        vertical = "vertical" in recipe.states
        scale = self.kit.Scale(parent, orient="vertical" if vertical else "horizontal", to=100)
        scale.configure(
            length=80 + 4 * recipe.width, **{} if self.themed else {"showvalue": "printed" in recipe.states}
        )
        scale.set(recipe.value * 100)

        def regions() -> Iterator[Region]:
            x, y = (int(part) for part in self.root.tk.splitlist(self.root.tk.call(scale, "coords")))
            width, height = scale.winfo_width(), scale.winfo_height()
            track = (x - 9, 0, 18, height) if vertical else (0, y - 9, width, 18)
            yield Region("slider", self.part(scale, track), [])
            yield Region("thumb", self.part(scale, (x - 9, y - 9, 18, 18)), [])

        self.notes.append(regions)
        return scale

    knob = slider

    def progress(self, parent: Any, recipe: Widget) -> Any:
        return self.noted("progress", ttk.Progressbar(parent, value=recipe.value * 100), Widget("progress"))

    def scrolled(self, view: Any, recipe: Widget) -> Any:
        if "scrolls" in recipe.states:
            bar = self.kit.Scrollbar(view.master)
            bar.set(recipe.value / 30, self.rng.choice([0.6, 1]))
            bar.pack(side="right", fill="y")
            self.note("scrollbar", bar)
        view.pack(fill="both", expand=True)
        return view.master

    def textarea(self, parent: Any, recipe: Widget) -> Any:
        text = tk.Text(tk.Frame(parent), width=recipe.width, height=int(recipe.value), wrap="none")
        text.configure(font="TkFixedFont" if "mono" in recipe.states else "TkTextFont")
        text.insert("1.0", recipe.text)
        self.note("textfield", text, ["multiline"])
        return self.scrolled(text, recipe)

    def listing(self, parent: Any, recipe: Widget) -> Any:
        if "header" in recipe.states and self.colours is STOCK:
            return self.table(parent, recipe)
        view = tk.Listbox(tk.Frame(parent), height=len(recipe.rows) + self.rng.randint(0, 3), exportselection=False)
        view.insert(0, *(row[0] for row in recipe.rows))
        if self.rng.random() < 0.5:
            view.configure(selectbackground=self.colours.accent, selectforeground="white")
        view.selection_set(int(recipe.value))
        self.notes.append(lambda: [
            Region("item", self.part(view, box), ["selected"] * view.selection_includes(index))
            for index in range(view.size()) if (box := view.bbox(index))
        ])  # fmt: skip
        return self.scrolled(view, recipe)

    def table(self, parent: Any, recipe: Widget) -> Any:
        titles, *rows = recipe.rows
        view = ttk.Treeview(tk.Frame(parent), columns=list(range(len(titles))), show="headings", height=len(rows))
        for column, title in enumerate(titles):
            view.heading(column, text=title)
            view.column(column, width=140)
        items = [view.insert("", "end", values=row) for row in rows]
        view.selection_set(items[int(recipe.value) : int(recipe.value) + 1])

        def regions() -> Iterator[Region]:
            for item in items:
                for column in range(len(titles)):
                    if box := view.bbox(item, column):
                        yield Region("item", self.part(view, box), ["selected"] * (item in view.selection()))
                        if item == items[0]:
                            yield Region("header", self.part(view, (box[0], 1, box[2], box[1] - 1)), [])

        self.notes.append(regions)
        return self.scrolled(view, recipe)

    def tabs(self, parent: Any, recipe: Widget) -> Any:
        if self.colours is not STOCK:
            return self.build(parent, next(tab.children[0] for tab in recipe.children if tab.children))
        notebook = ttk.Notebook(parent)
        for tab in recipe.children:
            page = self.build(notebook, tab.children[0]) if tab.children else tk.Frame(notebook)
            notebook.add(page, text=tab.text)
            if tab.children:
                notebook.select(page)

        def tab_at(x: int, y: int) -> str:
            return str(self.root.tk.call(notebook, "identify", "tab", x, y))

        def regions() -> Iterator[Region]:
            for index, (left, width) in _spans(lambda x: tab_at(x, 14), notebook.winfo_width()).items():
                top, height = _spans(lambda y, x=left + width // 2: tab_at(x, y), 60)[index]  # type: ignore[misc]
                yield Region("tab", self.part(notebook, (left, top, width, height)),
                             list(recipe.children[int(index)].states))  # fmt: skip

        self.notes.append(regions)
        return notebook

    def menubar(self, parent: Any, recipe: Widget) -> Any:
        """Tk draws a real menu bar outside its window's frame; menu buttons in a raised strip look the same."""
        bar = tk.Frame(parent, relief=self.rng.choice(["raised", "raised", "flat"]), borderwidth=1)
        padding = self.rng.choice([5, 6, 6, 8])
        for item in recipe.children:
            button = tk.Menubutton(bar, text=item.text, font="TkMenuFont", padx=padding, pady=4)
            button.configure(underline=0 if "keys" in recipe.states else -1)
            if self.rng.random() < 0.04:
                button.configure(relief="raised", background="#ececec", foreground="black")
            self.noted("menuitem", button, item).pack(side="left")
        return bar

    def menu(self, parent: Any, recipe: Widget) -> Any:
        menu = tk.Menu(parent, tearoff=False, selectcolor=self.colours.text)
        kinds = {"menuitem": "command", "checkbox": "checkbutton", "radio": "radiobutton", "submenu": "cascade"}
        for item in recipe.children:
            if item.kind == "separator":
                menu.add_separator()
                continue
            options = {"label": item.text, "accelerator": item.shortcut, "underline": ("keys" in recipe.states) - 1,
                       "state": "disabled" if "disabled" in item.states else "normal"}  # fmt: skip
            if item.kind in ("checkbox", "radio"):
                options["variable"] = self.keep(tk.IntVar(value=int("checked" in item.states)))
                options["value" if item.kind == "radio" else "onvalue"] = 1
            menu.add(kinds[item.kind], **options)

        def regions() -> Iterator[Region]:
            tops = [*map(menu.yposition, range(len(recipe.children))), menu.winfo_height()]
            for index, item in enumerate(recipe.children):
                box = (2, tops[index], menu.winfo_width() - 4, tops[index + 1] - tops[index])
                if item.kind != "separator":
                    yield Region("menuitem", box, list(item.states))
                if "checked" in item.states:
                    yield Region(item.kind, box, list(item.states))

        self.notes.append(regions)
        return menu

    def toolbar(self, parent: Any, recipe: Widget) -> Any:
        flat = self.rng.random() < 0.6
        for tool in recipe.children:
            tool.states |= {"flat"} if flat else set()
        return self.row(parent, Widget("row", children=recipe.children, states={"tight"}))


def _spans(name_at: Callable[[int], str], length: int) -> dict[str, tuple[int, int]]:
    """The start and length of each named stretch along a line."""
    spans: dict[str, tuple[int, int]] = {}
    for position in range(length):
        if name := name_at(position):
            start = spans.get(name, (position, 0))[0]
            spans[name] = start, position - start + 1
    return spans


if __name__ == "__main__":
    serve(TkScreens)
