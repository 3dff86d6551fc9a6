"""Touch-style pages at phone, tablet and desktop sizes, with pictures and semantic groups."""

import colorsys
import random
from collections.abc import Callable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from .. import pictures, words
from ..recipes import Widget
from .base import Palette, Shot, serve
from .browser import BrowserToolkit, tag

SIZES = {(360, 640): 4, (385, 640): 3, (300, 640): 2, (412, 732): 1, (640, 700): 0.6, (860, 560): 0.8}
TICK = "<svg viewBox='0 0 12 12' fill=none><path d='M2 6l3 3l5-6' stroke=currentColor stroke-width=2 /></svg>"
CHEVRON = "<svg viewBox='0 0 24 24' fill=none><path d='M9 6l6 6l-6 6' stroke=#999 stroke-width=2 /></svg>"


def div(inside: str, classes: str = "", style: str = "", role: str = "", states: Any = ()) -> str:
    return tag("div", inside, role, states, class_=classes, style=style)


class Pages(BrowserToolkit):
    """Draws pages, and labels their groups."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.page.set_content(f"<!doctype html><style>{Path(__file__).with_suffix('.css').read_text()}</style>")
        self.pick, self.between = rng.choice, rng.randint

    def recipe(self) -> Widget:
        kinds = {"feed": 10, "welcome": 4, "dialog": 2, "drawer": 2, "bottom_sheet": 1, "viewer": 1.2}
        return Widget(self.rng.choices(list(kinds), list(kinds.values()))[0])

    def shoot(self, recipe: Widget) -> Shot:
        shot = super().shoot(recipe)
        return replace(shot, ungrouped=self.ungrouped)

    def strike(self) -> None:
        self.page.evaluate("document.body.className = 'ungrouped'")
        self.ungrouped = self.grab()
        super().strike()

    def show(self, recipe: Widget) -> None:
        pick = self.pick
        self.width, self.height = self.rng.choices(list(SIZES), list(SIZES.values()))[0]
        self.font_size = pick([11, 12, 13, 14, 14, 15, 16, 17]) - 2 * (self.width < 340)
        self.margin, self.gap, self.icons = pick([8, 12, 16, 20]), pick([6, 10, 14, 20]), pick(self.packs)
        self.is_korean = self.chance(0.1)
        colours = Palette.drawn(self.rng)
        if self.chance(0.55):
            colours = replace(colours, window=pick(["#fff", "#fff", "#f3f3f5"]), field="#fff", text="#222")
        bar, on_bar = pick([(self.colour(), "#fff"), (colours.field, colours.text)])
        variables = vars(colours) | {
            "width": f"{self.width}px", "height": f"{self.height}px", "size": f"{self.font_size}px", "bar": bar,
            "on-bar": on_bar, "face": pick(["Roboto", "Roboto", "Inter", self.face]), "leading": pick([1.2, 1.35, 1.5]),
            "gap": f"{self.gap}px", "margin": f"{self.margin}px", "round": f"{pick([0, 2, 4, 10])}px",
            "shadow": pick(["0 1px 3px #0005", "0 0 0 1px #8885"]), "mark": f"{self.between(14, 21)}px",
            "pen": pick(["1px", "2px"]),
        }  # fmt: skip
        self.display(getattr(self, recipe.kind)(), variables)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def colour(self) -> str:
        channels = colorsys.hls_to_rgb(self.rng.random(), self.rng.uniform(0.2, 0.55), self.rng.uniform(0.3, 1))
        return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)

    def several(self, make: Callable[[], str], least: int, most: int) -> str:
        return "".join(make() for _ in range(self.between(least, most)))

    def wording(self, room: float, size: float, most: int = 3) -> str:
        text = words.title(self.rng, most)
        if self.is_korean:
            return "".join(chr(0xAC00 + 28 * self.between(0, 398)) for _ in text[::2][: max(1, int(room / size))])
        return escape(text[: max(2, int(room / size / 0.62))].strip())

    def text(self, room: float, size: float = 0, role: str = "text", classes: str = "", most: int = 3) -> str:
        size = size or self.font_size
        weight = self.pick([400, 700]) if role == "heading" else "inherit"
        return div(self.wording(room, size, most), classes, f"font-size: {size}px; font-weight: {weight}", role)

    def heading(self, room: float) -> str:
        return self.text(room, self.font_size * self.rng.uniform(1.2, 1.9), "heading")

    def details(self, room: float, lines: int, role: str = "text", size: float = 0) -> str:
        size = size or self.font_size
        rest = [self.text(room, max(9, size - 2), classes="faint", most=6) for _ in range(lines - 1)]
        return self.text(room, size, role) + "".join(rest)

    def symbol(self, kind: str, side: int) -> str:
        """What stands before or above a group's words."""
        size = f"width: {side}px; height: {side}px"
        if kind in ("checkbox", "radio"):
            checked = self.chance(0.35)
            return div(TICK * (checked and kind == "checkbox"), "mark", "", kind, ["exact", *["checked"] * checked])
        if kind == "photo":
            return self.photo(side, side, self.avatar_corners)
        role, states = ("icon", ["exact"]) if side < 46 else ("image", [])
        if kind == "app":
            return tag(
                "img", "", role, states, src=self.pick([pictures.app_icon] * 3 + [pictures.cut_out])(self.rng, side)
            )
        if kind == "disc":
            style = f"{size}; background: {self.colour()}; color: #fff; border-radius: {self.avatar_corners}"
            return div(self.svg(), "across centred", f"{style}; --icon: {0.6 * side}px", role, states)
        return div(self.svg(), "", f"--icon: {side}px; color: {self.icon_colour}", role, states)

    def restyle(self) -> None:
        self.avatar_corners = self.pick(["50%", "0", "6px"])
        self.icon_colour = self.pick(["inherit", "#888", "var(--accent)"])

    def photo(self, width: float, height: float, corners: str = "var(--round)") -> str:
        source = pictures.photo(self.rng, int(width), int(height))
        return tag("img", "", "image", src=source, style=f"border-radius: {corners}")

    def tool(self) -> str:
        return div(self.svg(), "across centred", "width: 38px; height: 38px", "button")

    def status_bar(self) -> str:
        icons = self.several(lambda: self.symbol("app", 12) if self.chance(0.1) else div(self.svg(), role="icon"), 0, 6)
        time = div(f"{self.between(1, 12)}:{self.between(10, 59)}", "", "font-size: 12px", "text")
        right = self.several(lambda: div(self.svg(), role="icon"), 2, 3)
        style = (
            f"height: 22px; padding: 0 6px; gap: 5px; --icon: 15px; {self.pick(['', 'background: #000; color: #fff'])}"
        )
        return div(icons + div("", "grows") + right + time, "across bar", style)

    def app_bar(self) -> str:
        title = self.text(self.width - 180, self.font_size + self.between(1, 5), "heading")
        middle = self.field() if self.chance(0.15) else div(title, self.pick(["across", "across centred"]))
        inside = self.several(self.tool, 0, 1) + div(middle, "grows") + self.several(self.tool, 0, 2)
        return div(inside, "across bar", f"height: {self.between(42, 56)}px; padding: 0 8px; gap: 8px")

    def tab_bar(self) -> str:
        count, icons = self.pick([2, 2, 3, 3, 4, 5, 6]), self.chance(0.12)
        lit = self.pick(["box-shadow: inset 0 -2px", "box-shadow: inset 0 -3px var(--accent)", "font-weight: 700", ""])
        chosen, size = self.rng.randrange(count), self.font_size - self.between(0, 2)

        def tab(is_chosen: bool) -> str:
            title = self.svg(icons) + self.wording(self.width / min(count, 4) - 30, size, 1)
            style = f"font-size: {size}px; {lit * is_chosen}"
            return div(title, "tab" if is_chosen else "tab faint", style, "tab", ["selected"] * is_chosen)

        tabs = [tab(index == chosen) for index in range(count)]
        style = f"height: {self.between(34, 46)}px; gap: 0; border-bottom: 1px solid #8884"
        return div("".join(tabs), f"across {self.pick(['bar', ''])} {'spread' * (count < 5)}", style)

    def navigation(self) -> str:
        self.restyle()
        count, side, size = self.between(3, 5), self.between(14, 25), self.between(7, 12)
        spacing = f"gap: {self.between(0, 3)}px"

        def entry() -> str:
            inside = self.symbol("line", side) + self.text(self.width / count - 10, size, most=2)
            return div(inside, "down centred", spacing, "group")

        style = f"height: {side + size + self.between(13, 24)}px; border-top: 1px solid #8884; background: var(--field)"
        return div(self.several(self.tool if self.chance(0.12) else entry, count, count), "across spread", style)

    def listing(
        self, room: float, leads: tuple[str, ...] = ("line", "line", "app", "disc", "photo", "photo", "", "")
    ) -> str:
        self.restyle()
        lead = self.pick(leads)
        side = (
            self.between(36, 90)
            if lead == "photo"
            else self.between(16, 26)
            if lead == "line"
            else self.between(18, 42)
        )
        lines = self.between(1, 3) if side > 40 else self.pick([1, 1, 1, 2])
        is_mark = lead in ("checkbox", "radio")
        trails = lead in ("checkbox", "radio", "photo") and self.chance(0.4)
        after = "" if is_mark or trails else self.pick(["", "", "", "chevron", "switch", "value", "tool"])
        gap = self.between(6, 16) if is_mark or side > 30 else self.between(6, 32)
        style = f"padding: {self.between(5, 14)}px {self.margin}px"

        def row() -> str:
            details = div(self.details(room - side - gap - 90, lines, "text" if is_mark else "item"), "down grows")
            parts = [self.symbol(lead, side) if lead else "", details][:: -1 if trails else 1]
            group = div("".join(parts), "across grows", f"gap: {gap}px", "group" if lead else "")
            return div(group + self.trailer(after), "across", style)

        return div(self.several(row, 2, 5 if side > 50 else 9), self.pick(["", "ruled"]))

    def trailer(self, kind: str) -> str:
        if kind == "switch":
            return div("", "switch", "", "switch", ["checked"] * self.chance(0.5))
        if kind == "value":
            return div(words.number(self.rng)[:6], "faint", role="text")
        return self.tool() if kind == "tool" else CHEVRON * (kind == "chevron")

    def choices(self, room: float) -> str:
        return self.listing(room, ("radio", "radio", "checkbox"))

    def icon_grid(self, room: float) -> str:
        self.restyle()
        columns = max(2, round(room / self.between(64, 125)))
        kind, size = self.pick(["app", "app", "disc", "disc", "line", "photo"]), self.between(9, 13)
        side, gap = self.between(26, min(70, int(room / columns) - 14)), self.between(1, 9)

        def cell() -> str:
            lines = self.several(lambda: self.text(room / columns - 8, size, most=2), 1, self.pick([1, 1, 2]))
            inside = self.symbol(kind, side) + div(lines, "down centred")
            return div(inside, "down", f"gap: {gap}px; align-items: center", "group")

        style = f"display: grid; grid-template-columns: repeat({columns}, 1fr); row-gap: {self.between(12, 30)}px"
        return div(self.several(cell, columns - 1, columns * 3), "", f"{style}; padding: 8px 0")

    def cards(self, room: float) -> str:
        columns = self.pick([1, 2, 2, 2.4, 3]) * max(1, round(room / 400))
        gap, lines = self.between(2, 14), self.between(1, 3)
        width = (room - 2 * self.margin - gap * (columns - 1)) / columns - 1
        height = width * self.rng.uniform(0.45, 0.7 if columns == 1 else 1.4)
        kind = self.pick(["under", "under", "card", "over", "bare"])
        align = self.pick(["", "", "centred"])

        def card() -> str:
            photo = self.photo(width, height)
            if kind == "over":
                caption = div(
                    self.text(width - 16), f"over down {align}", "color: #fff; padding: 8px; justify-content: end"
                )
                return div(photo + caption, "", "position: relative")
            details = self.details(width - 16, lines, size=min(self.font_size, 9 + width // 30))
            details = div(details, f"down {align}", f"padding: 5px {8 * (kind == 'card')}px")
            return photo if kind == "bare" else div(photo + details, "card" * (kind == "card"), role="group")

        wraps = columns == int(columns)
        count = int(columns) * self.between(1, 2) if wraps else int(columns) + 1
        style = f"gap: {gap}px; align-items: start; flex-wrap: {'wrap' if wraps else 'nowrap'}"
        return div(self.several(card, count, count), "across padded", style)

    def banner(self, room: float) -> str:
        caption = div(self.heading(room - 60) + self.text(room - 60), "over down centred", "color: #fff")
        return div(self.photo(room, self.between(90, 280), "0") + caption * self.chance(0.4), "", "position: relative")

    def illustration(self, room: float) -> str:
        self.restyle()
        side = self.between(60, 190)
        cut_out = tag("img", "", "image", src=pictures.cut_out(self.rng, side))
        picture = self.pick(
            [cut_out, cut_out, self.symbol(self.pick(["line", "disc", "app", "photo"]), min(side, 110))]
        )
        return div(picture + self.heading(room - 40) * self.chance(0.6), "down centred", "gap: 30px; padding: 16px")

    def paragraph(self, room: float) -> str:
        lines = self.several(lambda: self.text(room - 40, most=9), 1, 4)
        link = div(self.text(room / 2, role="link"), "", "color: var(--accent); margin-top: 8px") * self.chance(0.3)
        return div(lines + link, f"down padded {self.pick(['', 'centred'])}")

    def hints(self, room: float) -> str:
        """Small icons, each with a word or a number."""
        self.restyle()
        side = self.between(13, 19)

        def hint() -> str:
            return div(self.symbol("line", side) + self.text(room / 3 - 50, side - 3), "across", "gap: 5px", "group")

        return div(self.several(hint, 1, 3), "across padded", f"gap: {self.between(16, 34)}px")

    def field(self, look: str = "background: #8882; border-radius: var(--round)") -> str:
        states = ["placeholder"] * self.chance(0.75)
        inside = self.svg(self.chance(0.3)) + self.wording(self.width / 3, self.font_size)
        style = f"{look}; height: 36px; padding: 0 8px; --icon: 18px; {'color: #999' * len(states)}"
        return div(inside, "across", style, "textfield", states)

    def form(self, room: float) -> str:
        look = self.pick(["border-bottom: 1px solid #999; padding-left: 0 !important", "background: #8882",
                          "border: 1px solid #aaa; border-radius: var(--round); background: var(--field)"])  # fmt: skip
        return div(self.several(lambda: self.field(look), 1, 3), "padded", "display: grid; gap: 14px")

    def buttons(self, room: float) -> str:
        abreast, icons = self.chance(0.25), self.pick([0, 1, 1, 0.5])
        size = f"height: {self.between(30, 52)}px; border-radius: {self.pick([0, 3, 6, 30])}px; position: relative"
        place = self.pick(["", "position: absolute; left: 12px", f"position: absolute; inset: 0 auto 0 0; width: 44px;"
                           f"{self.pick(['background: #0003', 'border-right: 1px solid #fff6'])}"])  # fmt: skip

        def button() -> str:
            icon = self.svg() if self.chance(0.7) else tag("img", src=pictures.app_icon(self.rng, 22))
            icon = div(icon, "across centred", "" if abreast else place) * self.chance(icons)
            filled = f"background: {self.colour()}{self.pick('ffffa') * 2}; color: #fff"
            raised = "background: #fff; color: #444; box-shadow: var(--shadow)"
            look = self.pick([filled] * 4 + ["border: 1px solid", raised])
            label = self.wording(room / 2 - 90 if abreast else room - 190, self.font_size, 4)
            return div(icon + label, "across centred", f"{size}; {look}", "button")

        style = f"display: grid; gap: {self.between(6, 16)}px; grid-template-columns: {'1fr ' * (1 + abreast)}"
        return div(
            self.several(button, 1 + abreast, 3 - abreast),
            "",
            f"{style}; padding: 0 {self.pick([0, 10, 16, 24, 40])}px",
        )

    def chips(self, room: float) -> str:
        look = self.pick(["background: #8883", "border: 1px solid #8888"])
        style = f"{look}; border-radius: {self.pick([4, 20])}px; padding: 5px 12px; --icon: 16px; gap: 5px"
        icons = self.chance(0.4)
        chips = self.several(lambda: div(self.svg(icons) + self.wording(90, 13, 1), "across", style, "button"), 2, 6)
        return div(chips, "across padded", "flex-wrap: wrap; gap: 8px")

    def content(self, room: float) -> str:
        makers = [self.listing, self.cards, self.icon_grid, self.banner, self.choices, self.paragraph, self.hints,
                  self.chips, self.buttons, self.form, self.illustration]  # fmt: skip
        parts = [
            div(self.heading(room / 2), "padded") * self.chance(0.3) + make(room)
            for make in self.rng.choices(makers, [6, 6, 5, 2, 1.5, 1.5, 1.5, 1, 1, 0.7, 0.7], k=self.between(2, 4))
        ]
        return div("".join(parts), "page", f"padding-top: {self.pick([0, 8])}px")

    def feed(self) -> str:
        top = self.status_bar() * (self.width < 600) + self.app_bar() + (self.tab_bar() if self.chance(0.4) else "")
        if self.width < 600:
            return top + self.content(self.width) + (self.navigation() if self.chance(0.6) else "")
        sidebar = div(self.listing(260, ("line", "app")), "", "width: 200px; border-right: 1px solid #8885")
        return top + div(sidebar + self.content(self.width - 200), "grows", "display: flex; min-height: 0")

    def welcome(self) -> str:
        parts = [self.illustration, self.paragraph, self.form, self.choices, self.buttons, self.paragraph]
        chosen = [make for make, p in zip(parts, [0.7, 0.5, 0.5, 0.1, 1, 0.5], strict=True) if self.chance(p)]
        backdrop, colour = "", "inherit"
        if self.chance(0.5):
            source, blurred = pictures.photo(self.rng, self.width, self.height, plain=True), self.chance(0.5)
            style = f"z-index: -1; filter: brightness(.65) blur({12 * blurred}px)"
            wash = div("", "over", f"z-index: -1; background: linear-gradient({self.colour()}, {self.colour()})")
            photo = tag("img", "", "image" * (not blurred), src=source, class_="over", style=style)
            backdrop, colour = self.pick([wash, photo, photo]), "#fff"
        body = "".join(make(self.width) for make in chosen)
        return backdrop + self.status_bar() + div(body, "page", f"justify-content: space-evenly; color: {colour}")

    def viewer(self) -> str:
        if self.chance(0.5):
            return self.photo(self.width, self.height, "0")
        photo = self.photo(self.width - self.between(0, 80), self.between(240, 440), "0")
        return self.app_bar() + div(photo, "page centred")

    def covered(self, inside: str, place: str) -> str:
        """A sheet over a dimmed page, whose controls cannot be used and so have no labels."""
        behind = div(self.feed(), "over page inert", "gap: 0") + div("", "over", f"background: #000{self.pick('89ab')}")
        return behind + div(inside, "sheet", f"{place}; max-height: 100%; overflow: hidden")

    def dialog(self) -> str:
        room = min(360, self.width - self.between(30, 110))
        body = self.pick([self.choices] * 4 + [self.listing, self.paragraph, self.form])(room)
        action = "padding: 9px 12px; color: var(--accent); font-weight: 500"
        actions = self.several(lambda: div(escape(self.pick(words.ACTIONS).upper()), "", action, "button"), 1, 2)
        inside = div(self.heading(room - 40), "padded") + body + div(actions, "across", "justify-content: end")
        return self.covered(inside, f"width: {room}px; left: 50%; top: 50%; translate: -50% -50%; padding: 12px 0 6px")

    def drawer(self) -> str:
        room = min(300, self.width - self.between(50, 90))
        top = self.banner(room) if self.chance(0.3) else div(self.heading(room - 40), "bar", "padding: 40px 16px 20px")
        lists = self.several(lambda: div(self.listing(room + 50, ("line", "line", "line", "app", "disc", "")), "",
                                         "border-bottom: 1px solid #8885"), 1, 3)  # fmt: skip
        return self.covered(top + lists, f"width: {room}px; height: 100%")

    def bottom_sheet(self) -> str:
        body = self.pick([self.icon_grid, self.icon_grid, self.listing])(self.width)
        return self.covered(div(self.text(self.width / 2), "padded") + body, "inset: auto 0 0; padding: 14px 0")


if __name__ == "__main__":
    serve(Pages)
