import json
import subprocess
import sys

import harness
import pytest
from harness import FORM, TkApp, a11yd
from PIL import Image


@pytest.fixture(scope="module")
def screenshot(sandbox):
    app = TkApp(sandbox, FORM)
    app.ask("set name Robin; set password hunter; set news 1; update")
    file = sandbox.home / "form.png"
    harness.screenshot(sandbox).save(file)
    return file


def controls(line):
    tops = [node for node in json.loads(line)["root"]["children"] if node["role"] != "menubar"]
    nodes = [part for node in tops for part in node.get("children", [node])]
    return [(n["role"], n["name"], n.get("value", ""), n.get("states", [])) for n in nodes if n["role"] != "text"]


EXPECTED = [
    ("textfield", "Name", "Robin", []),
    ("textfield", "Password", "●", ["password"]),
    ("checkbox", "Send me news", "", ["checked"]),
    ("radio", "Monthly", "", ["checked"]),
    ("radio", "Yearly", "", []),
    ("button", "Submit", "", []),
]


def test_a_screenshot_reads_the_same_however_it_is_saved(sandbox, screenshot):
    picture = Image.open(screenshot)
    upside_down = Image.Exif()
    upside_down[0x0112] = 3
    files = [screenshot, *(sandbox.home / name for name in ("alpha.png", "turned.jpg", "twice.png"))]
    picture.convert("RGBA").save(files[1])
    picture.rotate(180).save(files[2], exif=upside_down, quality=90)
    picture.resize((2 * picture.width, 2 * picture.height)).save(files[3])
    lines = a11yd(sandbox, "scan", *files, "--format", "json", "--no-captions").stdout.splitlines()
    assert [controls(line) for line in lines] == [EXPECTED] * len(files)


def test_the_focused_window_as_text(sandbox, screenshot):
    lines = a11yd(sandbox, "scan", "--window").stdout.splitlines()
    assert lines[0].startswith("Sign up: ")
    assert lines[1:4] == ["  menu bar", "    File, menu item", "    Units, menu item"]
    assert "  Password, password field, filled" in lines


def test_an_annotated_picture_never_replaces_a_file(sandbox, screenshot):
    annotated, original = sandbox.home / "annotated.png", screenshot.read_bytes()
    assert a11yd(sandbox, "scan", screenshot, "--format", "png", "-o", annotated).returncode == 0
    assert Image.open(annotated).size == Image.open(screenshot).size
    assert (213, 0, 0) in {colour for _, colour in Image.open(annotated).getcolors(10**6)}
    assert "File exists" in a11yd(sandbox, "scan", screenshot, "--format", "png", "-o", screenshot).stderr
    assert screenshot.read_bytes() == original


def test_each_bad_file_gets_one_line_and_the_rest_are_scanned(sandbox, screenshot):
    home = sandbox.home
    (home / "words.png").write_text("not a picture")
    (home / "cut.png").write_bytes(screenshot.read_bytes()[:500])
    Image.new("RGB", (200, 100), "black").save(home / "blank.png")
    Image.new("1", (7000, 7000)).save(home / "huge.png")
    causes = {
        "absent": "No such file",
        "words": "not an image",
        "cut": "truncated",
        "blank": "blank",
        "huge": "million",
    }
    done = a11yd(sandbox, "scan", *(home / f"{name}.png" for name in causes), screenshot)
    assert done.returncode == 1
    assert "Submit, button" in done.stdout
    for line, (name, cause) in zip(done.stderr.splitlines(), causes.items(), strict=True):
        assert f"{name}.png" in line
        assert cause in line


@pytest.mark.parametrize(
    ("arguments", "changes", "message"),
    [
        (["run"], {"DISPLAY": ""}, "There is no display"),
        (["scan", "--window"], {"DISPLAY": "nonsense"}, "Cannot open the display"),
        (["run"], {"DBUS_SESSION_BUS_ADDRESS": "unix:path={home}/absent"}, "There is no session bus"),
        (["run"], {"AT_SPI_BUS_ADDRESS": "unix:path={home}/absent"}, "There is no accessibility bus"),
        (["do", "next"], {}, "a11yd is not running"),
    ],
)
def test_what_is_missing_is_named_in_one_line(sandbox, arguments, changes, message):
    environment = sandbox.environment | {name: value.format(home=sandbox.home) for name, value in changes.items()}
    done = subprocess.run([sys.executable, "-m", "a11yd", *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert message in done.stderr


def test_the_demo_runs_beside_another_orca(sandbox, orca):
    done = subprocess.run([sys.executable, "-m", "a11yd", "demo"], capture_output=True, text=True, timeout=240)
    assert done.stderr == ""
    assert done.stdout.endswith("name=Robin password=zqj7vk news=1 plan=Yearly units=Imperial\n")
    assert orca.is_running
