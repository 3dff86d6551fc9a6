"""Random screens as trees of widgets that any toolkit can build."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from . import words


@dataclass
class Widget:
    """`kind` names the toolkit method that builds it."""

    kind: str
    text: str = ""
    icon: str = ""
    children: list["Widget"] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    states: set[str] = field(default_factory=set)
    width: int = 0  # in characters; for a grid, its columns
    value: float = 0.0
    shortcut: str = ""
    grows: bool = False


class Recipes:
    """Draws screens from one random stream."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        # In some windows, such as one with no file open, most things are disabled.
        self.idleness = rng.choice([0.4, 1, 1, 3.5])

    def screen(self) -> Widget:
        makers = [self.main_window, self.dialog, self.menu, self.message, self.editor, self.dense_panel, self.plugin]
        return self.rng.choices(makers, [8, 9, 5, 1, 2, 3, 2.5])[0]()

    def plugin(self) -> Widget:
        """An audio plug-in: modules of knobs and faders, with their names above or below."""
        side, printed, order = self.rng.randint(24, 60), self.chance(0.4), self.rng.choice([1, 1, -1])

        def parameter(kind: str) -> Widget:
            control = Widget(kind, value=self.rng.random(), width=side if kind == "knob" else 8, states={"vertical"})
            texts = [words.word(self.rng)[:7].title(), *[words.number(self.rng)[:6]] * printed]
            name, *value = (Widget("label", text, states={"centred"}) for text in texts)
            return Widget("column", children=[*value, control, name][::order], states={"tight"})

        def module() -> Widget:
            kind = self.rng.choice(["knob", "knob", "knob", "slider"])
            rows = [Widget("row", children=[parameter(kind) for _ in self.count(2, 5)])]
            rows += [Widget("row", children=[self.button(), self.choice("checkbox")])] * self.chance(0.3)
            return Widget("frame", words.title(self.rng, 1), children=[Widget("column", children=rows)])

        racks = [Widget("row", children=[module() for _ in self.count(1, 3)]) for _ in self.count(1, 2)]
        return Widget("column", children=[self.control_row(), *racks])

    def title_bar(self) -> Widget:
        """The bar of a window that draws its own."""
        names = ["minimize", "maximize", "close"][self.rng.choice([0, 0, 2]) :]
        buttons = [Widget("button", icon=f"window-{name}", states={"flat"}) for name in names]
        tools = [[Widget("button", icon=self.icon()) for _ in self.count(0, 2)] for _ in range(2)]
        title = [Widget("space", grows=True), self.heading(), Widget("space", grows=True)]
        return Widget("row", children=[*tools[0], *title, *tools[1], *buttons])

    def editor(self) -> Widget:
        """An editor or a terminal: one large text area."""
        text = self.textarea()
        text.width, text.value = self.rng.randint(50, 95), self.rng.randint(16, 28)
        parts = [self.menubar()] * self.chance(0.6) + [self.tabs(text) if self.chance(0.3) else text]
        return Widget("column", children=parts + [self.control_row()] * self.chance(0.4), states={"tight"})

    def dense_panel(self) -> Widget:
        """Controls with next to no space between them, as in older tools."""
        rows = [self.rng.choice([self.control_row] * 4 + [self.choices, self.form])() for _ in self.count(3, 8)]
        for row in rows:
            row.states.add("tight")
        column = Widget("column", children=rows, states={"tight"})
        return Widget("column", children=[self.tabs(column)]) if self.chance(0.3) else column

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def count(self, least: int, most: int) -> range:
        return range(self.rng.randint(least, most))

    def states(self, **chances: float) -> set[str]:
        chances["disabled"] = chances.get("disabled", 0) * self.idleness
        return {state for state, probability in chances.items() if self.chance(probability)}

    def icon(self, probability: float = 1) -> str:
        return self.rng.choice(words.ICONS) if self.chance(probability) else ""

    def main_window(self) -> Widget:
        parts = [self.title_bar()] * self.chance(0.2) + [self.menubar()] * self.chance(0.8)
        parts += [self.toolbar() for _ in self.count(0, 2)]
        if self.chance(0.3):
            parts.append(self.control_row())
        panes = [self.pane() for _ in self.count(1, 2)]
        parts.append(Widget("row", children=panes, grows=True))
        if self.chance(0.3):
            parts.append(self.control_row())
        if self.chance(0.5):
            status = [Widget("label", words.content(self.rng)) for _ in self.count(1, 5)]
            status.insert(1, Widget("space", grows=True))
            parts.append(Widget("row", children=status))
        return Widget("column", children=parts, states={"tight"})

    def pane(self) -> Widget:
        pane = self.rng.choices([self.textarea, self.listing, self.settings, self.keypad], [5, 5, 3, 2])[0]()
        return self.tabs(pane) if self.chance(0.3) else pane

    def dialog(self) -> Widget:
        columns = [self.settings() for _ in range(self.rng.choice([1, 1, 2]))]
        if self.chance(0.2):
            columns.insert(0, self.listing(1))
        if self.chance(0.15):
            columns.append(Widget("column", children=[self.button() for _ in self.count(2, 5)]))
        body = Widget("row", children=columns, grows=True)
        parts = [self.tabs(body) if self.chance(0.55) else body, self.button_row()]
        if self.chance(0.15):
            return Widget("column", children=[self.menubar(), Widget("column", children=parts)], states={"tight"})
        return Widget("column", children=parts)

    def message(self) -> Widget:
        picture = Widget("picture", icon=self.icon(), width=self.rng.choice([32, 48, 64]))
        text = Widget("column", children=[self.heading(), self.paragraph()][self.rng.randint(0, 1) :])
        return Widget("column", children=[Widget("row", children=[picture, text]), self.button_row()])

    def settings(self) -> Widget:
        makers = [self.form, self.choices, self.control_row, self.paragraph, self.button_row, self.listing,
                  self.textarea, self.keypad]  # fmt: skip
        parts = []
        for maker in self.rng.choices(makers, [10, 9, 3, 2, 1, 1, 1, 0.4], k=self.rng.randint(1, 4)):
            if self.chance(0.25):
                parts.append(Widget("frame", words.title(self.rng), children=[Widget("column", children=[maker()])]))
            else:
                parts += [self.heading(), maker()] if self.chance(0.2) else [maker()]
        return Widget("column", children=parts, grows=True)

    def form(self) -> Widget:
        colon = self.rng.choice([":", ":", ""])
        cells = []
        for _ in self.count(1, 5):
            control = self.input()
            label = "Password" if "password" in control.states and self.chance(0.7) else words.title(self.rng, 3)
            extra = [self.button()] if self.chance(0.15) else []
            cells.append(Widget("label", label + colon, states=control.states & {"disabled"}))
            cells.append(Widget("row", children=[control, *extra], grows=True))
        return Widget("grid", children=cells, width=2)

    def input(self) -> Widget:
        kinds = ["entry", "combobox", "spin", "slider", "switch", "progress", "button", "label", "checkbox"]
        kind = self.rng.choices(kinds, [9, 7, 6, 4, 2.5, 2, 1, 1, 0.7])[0]
        widget = Widget(kind, states=self.states(disabled=0.12), width=self.rng.randint(5, 26))
        widget.value, widget.grows = self.rng.random(), kind not in ("switch", "checkbox") and self.chance(0.55)
        if kind == "entry":
            widget.states |= self.rng.choices([set(), {"password"}, {"placeholder"}], [7, 2, 1.5])[0]
            if "disabled" not in widget.states:
                widget.states |= self.states(focused=0.25, selected=0.05)
            widget.text = words.content(self.rng) if self.chance(0.65) else ""
            widget.icon = self.icon(0.1)
        elif kind == "combobox":
            widget.states |= self.states(editable=0.3)
            widget.text = "" if self.chance(0.12) else words.content(self.rng)
        elif kind in ("switch", "checkbox"):
            widget.states |= self.states(checked=0.5)
        elif kind == "slider":
            widget.states |= self.states(vertical=0.2, printed=0.35)
        else:
            widget.text = words.number(self.rng) if kind == "spin" else words.title(self.rng)
        return widget

    def choice(self, kind: str) -> Widget:
        text = words.sentence(self.rng, self.rng.randint(1, 5)) if self.chance(0.5) else words.title(self.rng)
        states = self.states(checked=0.45, disabled=0.12, focused=0.05)
        if self.chance(0.04):
            states = states - {"checked"} | {"mixed"}
        return Widget(kind, text, states=states)

    def choices(self) -> Widget:
        kind = self.rng.choice(["checkbox", "checkbox", "checkbox", "radio", "radio"])
        if self.chance(0.25):
            return Widget("row", children=[self.choice(kind) for _ in self.count(2, 3)])
        return Widget("column", children=[self.choice(kind) for _ in self.count(1, 6)], states={"tight"})

    def button(self) -> Widget:
        states = self.states(disabled=0.13, default=0.15, flat=0.03, focused=0.08, toggled=0.05, menu=0.04)
        if self.chance(0.12):
            return Widget("button", icon=self.icon(), states=states - {"menu"})
        return Widget("button", words.action(self.rng), self.icon(0.2), states=states, width=self.rng.choice([0, 9]))

    def button_row(self) -> Widget:
        buttons = [self.button() for _ in self.count(1, 4)]
        if self.chance(0.3):
            for button in buttons:
                button.grows = True
        else:
            buttons.insert(self.rng.choice([0, 0, 1, len(buttons)]), Widget("space", grows=True))
        return Widget("row", children=buttons, states=self.states(tight=0.2))

    def control_row(self) -> Widget:
        makers: list[Callable[[], Widget]]
        makers = [self.input, self.button, lambda: self.choice("checkbox"), self.link,
                  lambda: Widget("label", words.title(self.rng))]  # fmt: skip
        chosen = self.rng.choices(makers, [5, 4, 1.5, 1, 3], k=self.rng.randint(2, 4))
        return Widget("row", children=[make() for make in chosen], states=self.states(tight=0.25))

    def keypad(self) -> Widget:
        columns = self.rng.randint(3, 7)
        keys = [
            Widget("button", self.rng.choice(words.KEYS), states=self.states(disabled=0.05, menu=0.05), grows=True)
            for _ in range(columns * self.rng.randint(2, 5))
        ]
        return Widget("grid", children=keys, width=columns, states={"tight"})

    def link(self) -> Widget:
        return Widget("link", words.title(self.rng, 3))

    def heading(self) -> Widget:
        return Widget("heading", words.title(self.rng, 3), value=self.rng.choice([1, 1, 1.2, 1.5, 2]))

    def paragraph(self) -> Widget:
        lines = [words.sentence(self.rng, self.rng.randint(3, 8)) for _ in self.count(1, 4)]
        return Widget("label", "\n".join(lines) + self.rng.choice(".?"))

    def textarea(self) -> Widget:
        text = "\n".join(words.prose(self.rng, self.rng.choice([0, 0, 1, 3, 8, 25])))
        states = self.states(mono=0.5, focused=0.3, scrolls=0.5)
        return Widget("textarea", text, states=states, width=self.rng.randint(20, 60), value=self.rng.randint(3, 12),
                      grows=True)  # fmt: skip

    def listing(self, columns: int = 0) -> Widget:
        """A list or a table; `value` is its selected row, and a table's first row is its header."""
        columns = columns or self.rng.choice([1, 1, 2, 3, 4])
        makers = [self.rng.choice([words.title, words.content, words.number]) for _ in range(columns)]
        makers[0] = self.rng.choice([words.title, words.content])
        rows = [[make(self.rng) for make in makers] for _ in self.count(2, 12)]
        states = self.states(icons=0.3, checks=0.12, tree=0.2, scrolls=0.4)
        if columns > 1 or self.chance(0.15):
            rows.insert(0, [words.title(self.rng) for _ in makers])
            states.add("header")
        return Widget("listing", rows=rows, states=states, value=self.rng.randint(-1, 5), grows=True)

    def tabs(self, page: Widget) -> Widget:
        icons = self.rng.choice([0, 0, 0, 0, 1])
        tabs = [Widget("tab", words.title(self.rng), self.icon(icons)) for _ in self.count(1, 6)]
        shown = self.rng.choice([tabs[0], self.rng.choice(tabs)])
        shown.states, shown.children = {"selected"}, [Widget("column", children=[page])]
        side = self.rng.choices(["top", "bottom", "left", "right"], [10, 2.5, 3, 3])[0]
        return Widget("tabs", side, children=tabs, states=self.states(closable=0.3, stretched=0.15), grows=True)

    def menubar(self) -> Widget:
        names = ["File", "Edit", "View"][: self.rng.randint(0, 3)] + self.rng.sample(
            words.MENUS, self.rng.randint(1, 5)
        )
        names += ["Help"] * self.chance(0.7)
        names = [words.title(self.rng, 1) if self.chance(0.12) else name for name in names]
        return Widget("menubar", children=[Widget("menuitem", name) for name in names], states=self.states(keys=0.4))

    def toolbar(self) -> Widget:
        style = self.rng.choices(["icons", "beside", "under"], [8, 1, 1])[0]
        tools = []
        for _ in self.count(3, 14 if style == "icons" else 7):
            text = "" if style == "icons" else self.rng.choice(words.ACTIONS)
            tools.append(Widget("button", text, self.icon(), states=self.states(disabled=0.2, toggled=0.06)))
            if self.chance(0.2):
                tools.append(Widget("separator"))
            if self.chance(0.06):
                tools.append(self.input())
        return Widget("toolbar", style, children=tools, width=self.rng.choice([16, 16, 22, 24, 24, 32]))

    def menu(self) -> Widget:
        icons, shortcuts = self.rng.choice([0, 0.7]), self.rng.choice([0, 0.5, 0.8])
        items = []
        for _ in self.count(2, 12):
            kind = self.rng.choices(["menuitem", "checkbox", "radio", "submenu"], [10, 2, 1, 1.5])[0]
            item = Widget(kind, words.action(self.rng), states=self.states(disabled=0.15))
            if kind in ("checkbox", "radio"):
                item.states |= self.states(checked=0.6)
            else:
                item.icon = self.icon(icons)
            if kind != "submenu" and self.chance(shortcuts):
                item.shortcut = words.shortcut(self.rng)
            items += [item, Widget("separator")] if self.chance(0.2) else [item]
        highlighted = self.rng.choice(items)
        if self.chance(0.6) and "disabled" not in highlighted.states:
            highlighted.states.add("selected")
        return Widget("menu", children=items, states=self.states(keys=0.4))
