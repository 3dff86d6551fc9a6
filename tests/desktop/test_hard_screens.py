"""One real form, drawn in each of the ways that make recognition hard."""

import io
import time

import numpy as np
import pytest
from harness import APPS, PHOTO, SYSTEM_PYTHON, TkApp, screenshot
from PIL import Image

from a11yd.demo.sandbox import stop, wait_until
from a11yd.schema.geometry import Box
from a11yd.schema.nodes import CONTROLS
from a11yd.tree.layout.builder import build
from a11yd.vision.recogniser import Recogniser

FORM = [
    ("textfield", "Server name", "example.org", set()),
    ("checkbox", "Remember me", "", {"checked"}),
    ("checkbox", "Use a proxy", "", set()),
    *(("button", key, "", set()) for key in "7B+%?"),
    ("button", "Connect", "", set()),
    ("button", "Disconnect", "", {"disabled"}),
]
MIXED = """#actions {background: #222} #actions button {background: #3a3a3a; color: #eee; border-color: #111;
    box-shadow: none; text-shadow: none} #actions button:disabled label {color: #777}"""
GRADIENT = "window {background: linear-gradient(120deg, #f6d365, #8fd3f4 60%, #fbc2eb)}"
TEXTURE = f"window {{background: image(rgba(0, 0, 0, 0.55)), url('{PHOTO}'); background-size: cover}}"


@pytest.fixture(scope="module")
def controls_in():
    recogniser = Recogniser()

    def controls_in(picture):
        tree = build(recogniser.recognise(np.asarray(picture.convert("RGB"))).elements, Box(0, 0, *picture.size))
        controls = [node for node in tree.leaves() if node.role in CONTROLS]
        asked = {"help": "?"}  # that button is as right when taken for an icon
        return [
            (node.role, asked.get(node.name, node.name), node.value, node.states - {"focused"}) for node in controls
        ]

    return controls_in


def gtk_form(sandbox, style="", **environment):
    app = sandbox.start(SYSTEM_PYTHON, APPS / "gtk_hard.py", style, env=sandbox.environment | environment)
    wait_until(lambda: sandbox.xdotool("getactivewindow", "getwindowname") == "Hard screen", "The form did not open.")
    sandbox.xdotool("mousemove", "0", "0")
    time.sleep(1)  # GTK fades a new window's colours in
    picture = screenshot(sandbox)
    stop(app)
    wait_until(lambda: not sandbox.xdotool("search", "--name", "Hard screen"), "The form did not close.")
    return picture


@pytest.mark.parametrize(
    ("style", "theme"),
    [("", "Adwaita:dark"), (MIXED, "Adwaita"), (GRADIENT, "Adwaita"), (TEXTURE, "Adwaita:dark")],
    ids=["dark", "mixed", "gradient", "texture"],
)
def test_themes_and_grounds(sandbox, controls_in, style, theme):
    assert controls_in(gtk_form(sandbox, style, GTK_THEME=theme)) == FORM


@pytest.mark.parametrize("scale", [1, 1.5, 2, 3])
def test_scales(sandbox, controls_in, scale):
    """GTK draws at whole scales, and a desktop reduces its picture for the others."""
    whole = round(scale)
    picture = gtk_form(sandbox, GDK_SCALE=str(whole))
    assert controls_in(picture.resize([round(side * scale / whole) for side in picture.size])) == FORM


@pytest.mark.parametrize("quality", [30, 50])
def test_jpeg_damage(sandbox, controls_in, quality):
    packed = io.BytesIO()
    gtk_form(sandbox).save(packed, "JPEG", quality=quality)
    assert controls_in(Image.open(packed)) == FORM


def test_a_bitmap_font(sandbox, controls_in):
    app = TkApp(sandbox, APPS / "bitmap_font.tcl")
    assert app.ask("font actual TkDefaultFont -family") == "Terminus"
    assert controls_in(screenshot(sandbox)) == FORM
    stop(app.process)
