"""Screens in Dear ImGui, drawn by Mesa's software renderer."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glfw
from imgui_bundle import imgui
from imgui_bundle.python_backends.opengl_backend_programmable import ProgrammablePipelineRenderer
from OpenGL import GL
from PIL import Image

from ..recipes import Widget
from .base import LARGEST, serve
from .placed import Area, PlacedToolkit

FONTS = ["", "", "", "dejavu/DejaVuSans.ttf", "roboto/unhinted/RobotoTTF/Roboto-Medium.ttf"]  # "" is its bitmap font
PADDING = 4


class ImguiScreens(PlacedToolkit):
    """Builds recipes in Dear ImGui."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        glfw.init()
        glfw.make_context_current(glfw.create_window(*LARGEST, "", None, None))
        imgui.create_context()
        io = imgui.get_io()
        io.set_ini_filename("")
        io.display_size = imgui.ImVec2(*LARGEST)
        self.own_font = rng.choice(FONTS)
        if self.own_font:
            io.fonts.add_font_from_file_ttf(str(Path("/usr/share/fonts/truetype", self.own_font)), 16)
        self.renderer = ProgrammablePipelineRenderer()  # type: ignore[no-untyped-call]
        self.shown = 0

    def show(self, recipe: Widget) -> None:
        self.rng.choice([imgui.style_colors_dark] * 3 + [imgui.style_colors_light, imgui.style_colors_classic])()
        style = imgui.get_style()
        style.frame_rounding = style.grab_rounding = self.rng.choice([0, 0, 3, 6])
        style.frame_border_size = self.rng.choice([0, 0, 1])
        self.font_size, self.shown, state = 13, self.shown + 1, self.rng.getstate()
        for _ in range(3):  # tabs take frames to settle
            self.rng.setstate(state)
            self.notes, self.count = [], 0
            imgui.new_frame()
            self.area = self.begin(recipe)
            style.frame_padding = imgui.ImVec2(PADDING, (self.line - imgui.get_font_size()) / 2)
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size(self.area[2:])
            imgui.begin(str(self.shown), flags=imgui.WindowFlags_.no_decoration.value)
            self.place(recipe, (4, 4, self.area[2] - 8, self.area[3] - 8))
            imgui.end()
            imgui.render()
            GL.glClear(GL.GL_COLOR_BUFFER_BIT)
            self.renderer.render(imgui.get_draw_data())

    def text_width(self, text: str) -> int:
        return round(imgui.calc_text_size(text).x)

    def render(self) -> Image.Image:
        pixels = GL.glReadPixels(0, 0, *LARGEST, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
        return Image.frombytes("RGB", LARGEST, bytes(pixels), "raw", "RGB", 0, -1).crop(self.area)

    def close(self) -> None:
        """Nothing outlives a frame."""

    def add(self, draw: Callable[[str], Any], recipe: Widget, area: Area, role: str = "") -> None:
        """`draw` takes a suffix that makes its label unique."""
        self.count += 1
        imgui.set_cursor_screen_pos(area[:2])
        if role:
            imgui.set_next_item_width(area[2])
        imgui.begin_disabled("disabled" in recipe.states)
        draw(f"##{self.count}")
        imgui.end_disabled()
        if role:
            self.note(role, area, recipe.states & {"disabled", "password", "selected"})

    def label(self, recipe: Widget, area: Area, role: str = "text") -> None:
        for index, line in enumerate(recipe.text.split("\n")):
            place = area[0], area[1] + 17 * index, area[2], 15
            self.add(lambda _: imgui.text_unformatted(line), recipe, place, role)  # noqa: B023
            self.note_text(line, area[0], place[1] + imgui.get_font_size() / 2)

    def frame(self, recipe: Widget, area: Area) -> None:
        self.outline(area)
        self.label(recipe, (area[0] + 6, area[1] + 4, area[2], self.line))

    def outline(self, area: Area, fill: bool = False) -> None:
        corners, drawing = (area[:2], (area[0] + area[2], area[1] + area[3])), imgui.get_window_draw_list()
        colour = imgui.get_color_u32((imgui.Col_.frame_bg if fill else imgui.Col_.border).value)
        (drawing.add_rect_filled if fill else drawing.add_rect)(*corners, colour)

    def button(self, recipe: Widget, area: Area) -> None:
        if recipe.text:
            text = recipe.text.encode("ascii", "replace").decode().replace("#", "+")
            self.add(lambda key: imgui.button(text + key, area[2:]), recipe, area, "button")
            self.note_text(text, area[0] + area[2] / 2, area[1] + area[3] / 2, centred=True)
        else:
            arrow = imgui.Dir(self.rng.randrange(4))
            self.add(lambda key: imgui.arrow_button(key, arrow), recipe, (*area[:2], area[3], area[3]), "button")

    def checkbox(self, recipe: Widget, area: Area) -> None:
        draw, role = (imgui.radio_button, "radio") if recipe.kind == "radio" else (imgui.checkbox, "checkbox")
        self.add(lambda key: draw(recipe.text + key, "checked" in recipe.states), recipe, area, "text")
        self.note(role, (*area[:2], area[3], area[3]), {"exact", *recipe.states & {"checked", "disabled"}})
        self.note_text(recipe.text, area[0] + area[3] + PADDING, area[1] + area[3] / 2)

    radio = checkbox

    def entry(self, recipe: Widget, area: Area) -> None:
        secret = "password" in recipe.states
        flags = imgui.InputTextFlags_.password.value * secret
        self.add(lambda key: imgui.input_text(key, recipe.text, flags), recipe, area, "textfield")
        self.note_text("*" * len(recipe.text) if secret else recipe.text, area[0] + PADDING, area[1] + area[3] / 2)

    spin = entry

    def combobox(self, recipe: Widget, area: Area) -> None:
        self.add(lambda key: imgui.begin_combo(key, recipe.text), recipe, area, "combobox")
        self.note_text(recipe.text, area[0] + PADDING, area[1] + area[3] / 2)

    def slider(self, recipe: Widget, area: Area) -> None:
        x, y, width, height = area
        along = 2 + recipe.value * (max(width, height) - 16)
        if height > width:
            self.add(lambda key: imgui.v_slider_float(key, area[2:], recipe.value, 0, 1, ""), recipe, area, "slider")
            self.note("thumb", (x, y + height - 12 - along, width, 12))
        else:
            self.add(lambda key: imgui.slider_float(key, recipe.value, 0, 1), recipe, area, "slider")
            self.note("thumb", (x + along, y, 12, height))
            self.note_text(f"{recipe.value:.3f}", x + width / 2, y + height / 2, centred=True)

    def knob(self, recipe: Widget, area: Area) -> None:
        self.slider(recipe, (area[0], area[1], min(area[2] - 1, self.line), area[3]))

    def progress(self, recipe: Widget, area: Area) -> None:
        self.add(lambda _: imgui.progress_bar(recipe.value, area[2:], ""), recipe, area, "progress")

    def listing(self, recipe: Widget, area: Area) -> None:
        self.outline(area, fill=True)
        for index, row in enumerate(recipe.rows):
            place = area[0] + PADDING, area[1] + 5 + index * self.line, area[2] - 2 * PADDING, 15
            item = Widget("item", states={"selected"} if index == recipe.value else set())
            self.add(lambda key: imgui.selectable(row[0] + key, bool(item.states), size=place[2:]), item, place, "item")  # noqa: B023
            self.note_text(row[0], place[0], place[1] + imgui.get_font_size() / 2)

    def textarea(self, recipe: Widget, area: Area) -> None:
        step = imgui.get_font_size()
        lines = [line[: area[2] // 9] for line in recipe.text.split("\n")[: int(area[3] // step) - 2]]
        self.add(lambda key: imgui.input_text_multiline(key, "\n".join(lines), area[2:]), recipe, area)
        self.note("textfield", area, ["multiline"])
        for index, line in enumerate(lines):
            self.note_text(line, area[0] + PADDING, area[1] + self.line / 2 + index * step)

    def tabs(self, recipe: Widget, area: Area) -> None:
        self.add(imgui.begin_tab_bar, recipe, area)
        for index, tab in enumerate(recipe.children):
            flags = imgui.TabItemFlags_.set_selected.value * bool(tab.children)
            is_open = imgui.begin_tab_item(f"{tab.text}##{index}", flags=flags)[0]
            corner, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
            self.note("tab", (corner.x, corner.y, size.x, size.y), tab.states)
            self.note_text(tab.text, corner.x + PADDING, corner.y + size.y / 2)
            if is_open:
                imgui.end_tab_item()
        imgui.end_tab_bar()

    def menubar(self, recipe: Widget, area: Area) -> None:
        x, y, width, height = area
        colour = imgui.get_color_u32(imgui.Col_.menu_bar_bg.value)
        imgui.get_window_draw_list().add_rect_filled((0, y), (x + width + 4, y + height), colour)
        for item in recipe.children:
            span = self.text_width(item.text) + 16
            self.label(item, (x + 6, y + (height - 13) // 2, span - 8, height), "menuitem")
            x += span


if __name__ == "__main__":
    serve(ImguiScreens)
