"""Screens of desktop widgets as web pages, in the looks of style frameworks and of invented toolkits."""

import random
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from .. import pictures
from ..recipes import Widget
from . import knobs, web_styles
from .base import MONO_FACES, Palette, serve
from .browser import BrowserToolkit, tag


class WebScreens(BrowserToolkit):
    """Builds recipes as web pages."""

    LOOKS: Sequence[Callable[[random.Random], web_styles.Look]] = web_styles.LOOKS

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.shown = 0

    def show(self, recipe: Widget) -> None:
        pick = self.rng.choice
        if self.shown % 3 == 0:
            self.look = pick(self.LOOKS)(self.rng)
            self.page.emulate_media(color_scheme=pick(["light", "dark"]))
            self.page.set_content(f"<!doctype html><style>{self.look.css}</style><style>{web_styles.LAYOUT}</style>")
        self.shown += 1
        self.knob_style = self.rng.random()
        accent = Palette.drawn(self.rng).accent
        variables = {"face": self.face, "size": f"{self.font_size}px", "gap": f"{self.gap + 2}px", "accent": accent,
                     "row": f"{pick([1, 2, 4, 7])}px", "round": f"{pick([0, 4])}px", "heavy": pick([400, 700]),
                     "groove": f"{pick([3, 5, 16])}px", "knob": f"{pick([10, 18])}px", "blob": f"{pick([2, 12, 12])}px",
                     "handle": pick(["#fff", "#ccc", accent])}  # fmt: skip
        self.display(self.build(recipe), variables)

    def build(self, recipe: Widget) -> str:
        html: str = getattr(self, recipe.kind)(recipe)
        return html

    def classes(self, kind: str, recipe: Widget) -> str:
        own = [state for state in ("tight", "flat") if state in recipe.states]
        return " ".join([self.rng.choice(self.look.classes.get(kind, [kind])), *own, "grows" * recipe.grows])

    def control(self, name: str, role: str, recipe: Widget, inside: str = "", **attributes: Any) -> str:
        attributes.setdefault("class_", self.classes(name, recipe))
        return tag(name, inside, role, recipe.states, disabled="disabled" in recipe.states,
                   autofocus="focused" in recipe.states, **attributes)  # fmt: skip

    def inside(self, recipe: Widget) -> str:
        return "".join(map(self.build, recipe.children))

    def row(self, recipe: Widget) -> str:
        tall = any(child.kind in ("column", "textarea", "listing", "tabs") for child in recipe.children)
        return tag("div", self.inside(recipe), class_=self.classes("across", recipe) + " tall" * tall)

    def column(self, recipe: Widget) -> str:
        drawing = self.drawing() if self.rng.random() < 0.07 and "tight" not in recipe.states else ""
        return tag("div", self.inside(recipe) + drawing, class_=self.classes("down", recipe))

    def grid(self, recipe: Widget) -> str:
        columns = "auto 1fr" if recipe.width == 2 else f"repeat({recipe.width}, 1fr)"
        return tag("div", self.inside(recipe), class_="cells", style=f"grid-template-columns: {columns}")

    def frame(self, recipe: Widget) -> str:
        return tag("fieldset", tag("legend", recipe.text, "text") + self.inside(recipe))

    def space(self, recipe: Widget) -> str:
        return tag("div", class_="grows")

    def separator(self, recipe: Widget) -> str:
        return tag("div", class_="rule")

    def label(self, recipe: Widget) -> str:
        return tag("div", escape(recipe.text), "text", recipe.states, class_="off" * ("disabled" in recipe.states),
                   style="text-align: center" * ("centred" in recipe.states))  # fmt: skip

    def heading(self, recipe: Widget) -> str:
        return tag("b", recipe.text, "heading", style=f"font-size: {self.font_size * recipe.value}px")

    def link(self, recipe: Widget) -> str:
        return tag("a", recipe.text, "link", href="#")

    def picture(self, recipe: Widget) -> str:
        return tag("div", self.svg(), "icon", style=f"--icon: {recipe.width}px; align-self: center")

    def drawing(self, role: str = "image", size: str = "") -> str:
        """A photograph, a texture or a plot."""
        n = self.rng.randint
        if self.rng.random() < 0.5:
            return tag(
                "img",
                "",
                "image",
                src=pictures.photo(self.rng, n(60, 300), n(50, 180)),
                style=size or "align-self: start",
            )
        noise = (f"<filter id=n{(seed := n(0, 999))}><feTurbulence baseFrequency='{n(5, 60) / 1000}' numOctaves=4 "
                 f"seed={seed} /></filter><rect width=100% height=100% filter='url(#n{seed})' />")  # fmt: skip
        points = " ".join(f"{x},{n(5, 120)}" for x in range(0, 320, n(6, 50)))
        plot = f"<polyline points='{points}' fill=none stroke='#{n(0, 4095):03x}' stroke-width={n(1, 3)} />"
        fill = f"{self.rng.choice(['linear', 'radial', 'conic'])}-gradient(#{n(0, 4095):03x}, #{n(0, 4095):03x})"
        style = f"width: {n(60, 300)}px; height: {n(50, 180)}px; background: {fill}; {size}"
        return tag("svg", self.rng.choice([noise, plot]), role, style=style)

    def button(self, recipe: Widget) -> str:
        text = tag("span", escape(recipe.text)) if recipe.text else ""
        return self.control("button", "button", recipe, self.svg(recipe.icon) + text)

    def checkbox(self, recipe: Widget) -> str:
        recipe.states = recipe.states - {"mixed"} | {"exact"}
        kind = self.rng.choice(self.look.classes.get("mark", [""]))
        mark = self.control("input", recipe.kind, recipe, type=recipe.kind, class_=kind,
                            checked="checked" in recipe.states)  # fmt: skip
        return tag("label", mark + self.label(Widget("label", recipe.text, states=recipe.states & {"disabled"})))

    radio = checkbox

    def switch(self, recipe: Widget) -> str:
        return tag("div", "", "switch", recipe.states, class_="toggle" + " off" * ("disabled" in recipe.states))

    def entry(self, recipe: Widget) -> str:
        text = {"placeholder" if "placeholder" in recipe.states else "value": recipe.text}
        kind = "password" if "password" in recipe.states else "text"
        return self.control("input", "textfield", recipe, type=kind, size=recipe.width, **text)

    spin = entry

    def combobox(self, recipe: Widget) -> str:
        """Chromium cannot strike a select's text through, so the text lies over an empty one."""
        recipe.states.discard("editable")
        width = f"width: 100%; min-width: {len(recipe.text) * 0.65 + 4}em"
        select = self.control("select", "combobox", recipe, "<option> </option>", style=width)
        faint = " off" * ("disabled" in recipe.states)
        text = tag("span", escape(recipe.text), class_=faint, style="position: absolute; left: 10px")
        return tag("div", select + text, class_=self.classes("across", recipe), style="position: relative")

    def slider(self, recipe: Widget) -> str:
        upright = "rotate: -90deg; margin: 46px -40px; flex: none; align-self: center" * ("vertical" in recipe.states)
        look = self.classes("track", recipe) + " off" * ("disabled" in recipe.states)
        handle = tag("div", role="thumb", class_="knob")
        return tag("div", handle, "slider", recipe.states, class_=look, style=f"--at: {recipe.value:.0%}; {upright}")

    def knob(self, recipe: Widget) -> str:
        """All the knobs of a screen look alike."""
        return knobs.drawn(random.Random(self.knob_style), recipe.width, recipe.value)

    def progress(self, recipe: Widget) -> str:
        return tag("progress", role="progress", value=recipe.value, class_="grows")

    def textarea(self, recipe: Widget) -> str:
        face = self.rng.choice(MONO_FACES) if "mono" in recipe.states else self.face
        lines = [escape(line[: recipe.width - 2]) for line in recipe.text.split("\n")[: int(recipe.value)]]
        style = f"--face: {face}; overflow: hidden; line-height: {self.rng.choice([1.05, 1.2, 1.4])};"
        if self.rng.random() < 0.3:
            return tag("textarea", "\n".join(lines), "textfield", ["multiline"], rows=int(recipe.value),
                       cols=recipe.width, class_="grows", style=style)  # fmt: skip
        colours = Palette.drawn(self.rng)
        style += f"width: {recipe.width}ch; min-height: {recipe.value * 1.3}em; color: {colours.text};"
        style += f"background: {colours.field}; border-width: {self.rng.choice([0, 1])}px !important"
        return tag("div", "".join(map(self.highlighted, lines)), "textfield", ["multiline"], class_="sheet grows",
                   style=style)  # fmt: skip

    def highlighted(self, line: str) -> str:
        """A line as an editor or a diff would colour it."""
        tints = ["inherit"] * 6 + ["#d33", "#2a2", "#48f", "#c6c", "#c82"]
        coloured = " ".join(tag("span", word, style=f"color: {self.rng.choice(tints)}") for word in line.split())
        band = self.rng.choice(["none"] * 12 + ["#8886", "#0c02", "#f002"])
        return tag("div", coloured or "<br>", style=f"background: {band}; padding-left: {self.rng.choice([0, 0, 4])}ch")

    def listing(self, recipe: Widget) -> str:
        cells = []
        for index, row in enumerate(recipe.rows):
            lit = index - 1 == recipe.value
            for column, text in enumerate(row):
                if index == 0 and "header" in recipe.states:
                    cells.append(tag("div", escape(text), "header", class_="line head"))
                    continue
                icon = tag("span", self.svg(), "icon", ["exact"]) if column == 0 and "icons" in recipe.states else ""
                cells.append(tag("div", icon + escape(text), "item", ["selected"] * lit, class_="line" + " lit" * lit))
        columns = f"grid-template-columns: repeat({len(recipe.rows[0])}, auto)"
        return tag("div", tag("div", "".join(cells), class_="cells", style=columns), class_="sheet grows")

    def tabs(self, recipe: Widget) -> str:
        titles = [tag("div", self.svg(tab.icon) + tab.text, "tab", tab.states, class_="page-tab")
                  for tab in recipe.children]  # fmt: skip
        style = self.rng.choice(["underlined", "boxed", "filled", "boxed filled"])
        bar = tag("div", "".join(titles), class_=f"across tight {style}", style="border-bottom: 1px solid #8888")
        return tag("div", bar + "".join(map(self.inside, recipe.children)), class_="down tight grows")

    def menubar(self, recipe: Widget) -> str:
        items = [tag("div", item.text, "menuitem", class_="line") for item in recipe.children]
        return tag("div", "".join(items), class_="across tight", style=f"background: #888{self.rng.randint(0, 3)}")

    def game_menu(self, recipe: Widget) -> str:
        size, tint = self.font_size * self.rng.uniform(1, 1.6), self.rng.choice(["#fff", "#fd4", "#8f8", "#ccc"])
        lines = []
        for item in (item for item in recipe.children if item.kind != "separator"):
            lit = "selected" in item.states
            colour = self.rng.choice(["#f55; background: #fff3", "#000; background: #fd4"]) if lit else tint
            lines.append(tag("div", escape(item.text), "menuitem", ["selected"] * lit, class_="line",
                             style=f"color: {colour}; --size: {size}px"))  # fmt: skip
        backdrop = tag("div", self.drawing(role="", size="width: 100%; height: 100%"),
                       style="position: absolute; inset: 0; z-index: -1; filter: brightness(.45)")  # fmt: skip
        style = f"align-items: {self.rng.choice(['center', 'start'])}; padding: 40px 90px; position: relative"
        return tag("div", backdrop + "".join(lines), class_="down", style=style)

    def menu(self, recipe: Widget) -> str:
        if self.rng.random() < 0.3:
            return self.game_menu(recipe)
        lines = []
        for item in recipe.children:
            after = tag("span", item.shortcut, style="margin-left: auto; padding-left: 2em")
            look = "line" + " lit" * ("selected" in item.states) + " off" * ("disabled" in item.states)
            line = tag(
                "div", escape(item.text) + after, "menuitem", item.states, class_=look, style="padding-left: 2em"
            )
            lines.append(self.separator(item) if item.kind == "separator" else line)
        return tag("div", "".join(lines), class_="sheet")

    def toolbar(self, recipe: Widget) -> str:
        flat = self.rng.random() < 0.75
        for tool in recipe.children:
            tool.states |= {"flat"} if flat and tool.kind == "button" else set()
        return tag("div", self.inside(recipe), class_="across", style=f"--icon: {recipe.width}px; gap: 3px")


if __name__ == "__main__":
    serve(WebScreens)
