"""Screens in FLTK."""

import random
import time
from typing import Any

import fltk
from PIL import Image, ImageColor, ImageGrab

from ..recipes import Widget
from .base import Palette, pointer_tip, serve
from .placed import Area, PlacedToolkit

SYMBOLS = "@> @>> @|< @+ @|| @square @circle @fileopen @filesave @search @undo @redo @refresh @menu @-> @<-".split()
LEFT_INSIDE = fltk.FL_ALIGN_LEFT | fltk.FL_ALIGN_INSIDE


def plain(text: str) -> str:
    """Without the characters that FLTK takes for commands."""
    return text.translate({ord(character): "-" for character in "@&/\\|_"})


class FltkScreens(PlacedToolkit):
    """Builds recipes in FLTK."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.scheme = rng.choice(["none", "none", "gtk+", "gtk+", "gleam", "plastic"])
        fltk.Fl.scheme(self.scheme)
        self.first = fltk.Fl_Window(900, 700, 5, 5)  # fonts cannot be measured until a window is open
        self.first.end()
        self.first.show()

    def show(self, recipe: Widget) -> None:
        colours = self.rng.choice([Palette.drawn(self.rng), Palette("#c0c0c0", "#fff", "", "#000", "", "")])
        fltk.Fl.background(*ImageColor.getrgb(colours.window))
        fltk.Fl.background2(*ImageColor.getrgb(colours.field))
        fltk.Fl.foreground(*ImageColor.getrgb(colours.text))
        self.font_size = self.rng.choice([10, 11, 11, 12, 14, 14])
        self.font = self.rng.choice([fltk.FL_HELVETICA, fltk.FL_HELVETICA, fltk.FL_HELVETICA_BOLD])
        self.raised = self.rng.choice([fltk.FL_UP_BOX, fltk.FL_UP_BOX, fltk.FL_THIN_UP_BOX])
        self.area = self.begin(recipe)
        self.window = fltk.Fl_Double_Window(*self.area)
        self.window.border(0)
        self.kept: list[Any] = []
        self.place(recipe, (4, 4, self.area[2] - 8, self.area[3] - 8))
        self.window.end()
        fltk.Fl.visible_focus(0)
        self.window.show()

    def text_width(self, text: str) -> int:
        fltk.fl_font(self.font, self.font_size)
        return round(float(fltk.fl_width(plain(text))))

    def render(self) -> Image.Image:
        self.window.wait_for_expose()
        fltk.Fl.flush()
        time.sleep(0.02)
        return ImageGrab.grab(self.area).convert("RGB")

    def close(self) -> None:
        self.window.hide()

    def add(self, kind: Any, recipe: Widget, area: Area, role: str = "", label: str = "") -> Any:
        widget = kind(*area)
        self.kept.append(widget)
        widget.copy_label(label)
        widget.labelfont(self.font)
        widget.labelsize(self.font_size)
        if hasattr(widget, "textsize"):
            widget.textfont(self.font)
            widget.textsize(self.font_size)
        if "disabled" in recipe.states:
            widget.deactivate()
        if role:
            self.note(role, area, recipe.states & {"disabled", "password"})
        return widget

    def label(self, recipe: Widget, area: Area) -> None:
        step = self.font_size + 4
        for index, line in enumerate(recipe.text.split("\n")):
            place = area[0] - 3, area[1] + index * step, area[2] + 3, step
            self.add(fltk.Fl_Box, recipe, place, "text", plain(line)).align(LEFT_INSIDE)
            self.note_text(line, area[0], place[1] + step / 2)

    def frame(self, recipe: Widget, area: Area) -> None:
        self.add(fltk.Fl_Box, recipe, area).box(self.rng.choice([fltk.FL_ENGRAVED_FRAME, fltk.FL_THIN_UP_BOX]))
        self.label(recipe, (area[0] + 6, area[1] + 4, area[2] - 12, self.line))

    def button(self, recipe: Widget, area: Area) -> None:
        kind = fltk.Fl_Return_Button if "default" in recipe.states and not recipe.text else fltk.Fl_Button
        button = self.add(kind, recipe, area, "button", plain(recipe.text) or self.rng.choice(SYMBOLS))
        button.box(self.raised)
        button.value("toggled" in recipe.states)
        if self.rng.random() < 0.15:
            button.color(self.rng.randrange(56, 256))
        self.note_text(recipe.text, area[0] + area[2] / 2, area[1] + area[3] / 2, centred=True)

    def checkbox(self, recipe: Widget, area: Area) -> None:
        kind = fltk.Fl_Round_Button if recipe.kind == "radio" else fltk.Fl_Check_Button
        self.add(kind, recipe, area, label=plain(recipe.text)).value("checked" in recipe.states)
        side, states = self.font_size, recipe.states & {"checked", "disabled"}
        mark = area[0] + 2, area[1] + (area[3] - side) // 2, side, side
        self.note("radio" if recipe.kind == "radio" else "checkbox", mark, {"exact", *states})
        self.note("text", area, states)
        self.note_text(recipe.text, area[0] + side + 5, area[1] + area[3] / 2)

    radio = checkbox

    def entry(self, recipe: Widget, area: Area) -> None:
        secret = "password" in recipe.states
        self.add(fltk.Fl_Secret_Input if secret else fltk.Fl_Input, recipe, area, "textfield").value(
            plain(recipe.text[:9])
        )
        self.note_text("•" * len(recipe.text[:9]) if secret else recipe.text[:9], area[0] + 3, area[1] + area[3] / 2)

    def spin(self, recipe: Widget, area: Area) -> None:
        value = self.rng.randint(1, 99)
        if self.rng.random() < 0.5:
            self.add(fltk.Fl_Spinner, recipe, area, "textfield").value(value)
            self.note_text(str(value), area[0] + 3, area[1] + area[3] / 2)
            return
        counter = self.add(fltk.Fl_Simple_Counter, recipe, area)
        counter.step(1)
        counter.value(value)
        x, y, width, height = area
        arrow, states = width // 5, recipe.states & {"disabled"}
        self.note("button", (x, y, arrow, height), states)
        self.note("textfield", (x + arrow, y, width - 2 * arrow, height), states)
        self.note("button", (x + width - arrow, y, arrow, height), states)
        self.note_text(str(value), x + width / 2, y + height / 2, centred=True)

    def combobox(self, recipe: Widget, area: Area) -> None:
        choice = self.add(fltk.Fl_Choice, recipe, area, "combobox")
        choice.add(plain(recipe.text) or " ")
        choice.value(0)
        self.note_text(recipe.text, area[0] + 5, area[1] + area[3] / 2)

    def slider(self, recipe: Widget, area: Area) -> None:
        x, y, width, height = area
        vertical, nice = height > width, self.rng.random() < 0.5
        slider = self.add(fltk.Fl_Slider, recipe, area, "slider")
        kinds = [fltk.FL_HOR_SLIDER, fltk.FL_HOR_NICE_SLIDER, fltk.FL_VERT_SLIDER, fltk.FL_VERT_NICE_SLIDER]
        slider.type(kinds[2 * vertical + nice])
        slider.value(recipe.value)
        side = min(width, height) // 2 + 4 * nice
        along = 2 + recipe.value * (max(width, height) - 4 - side)
        self.note("thumb", (x, y + along, width, side) if vertical else (x + along, y, side, height))

    def knob(self, recipe: Widget, area: Area) -> None:
        dial = self.add(fltk.Fl_Dial, recipe, area, "slider")
        dial.type([fltk.FL_NORMAL_DIAL, fltk.FL_LINE_DIAL][self.gap % 4 // 2])
        dial.value(recipe.value)
        self.regions.append(pointer_tip(area, 270 * recipe.value - 135))

    def progress(self, recipe: Widget, area: Area) -> None:
        self.add(fltk.Fl_Progress, recipe, area, "progress").value(100 * recipe.value)

    def browser(self, recipe: Widget, area: Area, lines: list[str], role: str) -> None:
        browser = self.add(fltk.Fl_Hold_Browser, recipe, area)
        browser.has_scrollbar(0)
        self.text_width("")
        step = fltk.fl_height()
        for index, line in enumerate(lines[: (area[3] - 6) // step]):
            line = line.strip()[: area[2] // self.font_size]
            browser.add(plain(line) or " ")
            if selected := role == "item" and index == recipe.value:
                browser.select(index + 1)
            self.note(role, (area[0], area[1] + 2 + index * step, area[2], step), ["selected"] * selected)
            self.note_text(line, area[0] + 5, area[1] + 2 + (index + 0.5) * step)

    def listing(self, recipe: Widget, area: Area) -> None:
        self.browser(recipe, area, [row[0] for row in recipe.rows], "item")

    def textarea(self, recipe: Widget, area: Area) -> None:
        self.browser(recipe, area, recipe.text.split("\n"), "text")
        self.note("textfield", area, ["multiline"])

    def tabs(self, recipe: Widget, area: Area) -> None:
        x, y, width, height = area
        tabs, top = self.add(fltk.Fl_Tabs, recipe, area), self.line + 2
        for tab in recipe.children:
            page = self.add(fltk.Fl_Group, tab, (area[0], y + top, width, height - top), label=plain(tab.text))
            page.end()
            if tab.children:
                tabs.value(page)
            span = self.text_width(tab.text) + 12
            self.note("tab", (x + 2, y, span, top), tab.states)
            self.note_text(tab.text, x + 2 + span / 2, y + top / 2 + 1, centred=True)
            x += span
        tabs.end()

    def menubar(self, recipe: Widget, area: Area) -> None:
        bar, x = self.add(fltk.Fl_Menu_Bar, recipe, area), area[0] + 6
        for name in dict.fromkeys(plain(item.text) for item in recipe.children):
            bar.add(f"{name}/item")
            span = self.text_width(name) + 16
            self.note("menuitem", (x, area[1], span, area[3]))
            self.note_text(name, x + 6, area[1] + area[3] / 2)
            x += span


if __name__ == "__main__":
    serve(FltkScreens)
