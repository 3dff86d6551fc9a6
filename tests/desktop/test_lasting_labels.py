import pytest
from harness import APPS, a11yd

from a11yd.demo.sandbox import stop

GLYPHS = APPS / "glyphs.tcl"


@pytest.fixture(autouse=True)
def no_labels(user):
    if (file := user.sandbox.home / ".local/share/a11yd/labels.json").exists():
        file.unlink()
        user.orca.rest(1.5)


def test_a_label_outlasts_a_restart_a_move_a_resize_and_a_new_scale(user):
    user.open(GLYPHS)
    user.press("Home", "b", "b", hear="unlabelled")
    assert "Folder" in a11yd(user.sandbox, "label", "Folder").stdout
    user.press("b", "super+alt+n", hear="Label.*entry")
    user.type("Punk")
    user.press("BackSpace", "c", "h", "Return", hear="Labelled the button.*Punch")
    user.close_apps()
    app = user.open(GLYPHS, setup="set zoom 2; wm geometry . 520x330+60+300")
    user.press("shift+a", hear="unlabelled, button. Folder, button. Punch, button. Finish")
    user.do("find", "punch", hear="Punch")
    user.press("Return", hear="Nothing changed")
    assert app.ask("set used") == "Drill holes"


def test_a_command_in_a_terminal_labels_the_item_that_was_browsed_last(user):
    user.open(GLYPHS)
    user.press("Home", "b", hear="unlabelled")
    user.start("xterm", "-fa", "DejaVu Sans Mono", "-fs", "11")
    user.enter(browse=False)
    assert "button in wish" in a11yd(user.sandbox, "label", "Torch").stdout
    stop(user.processes[-1])
    user.orca.hear("Torch.*button")


def test_tooltips_become_labels_that_can_be_shared(user):
    app = user.open(GLYPHS, setup="set used none")
    user.sandbox.xdotool("mousemove", "5", "7")
    user.press("shift+i", hear="Labelled 3 of 3. Weld joint. Bend sheet. Drill holes")
    assert app.ask("set used") == "none"
    assert user.sandbox.xdotool("getmouselocation").startswith("x:5 y:7")
    shared = user.sandbox.home / "shared.json"
    assert a11yd(user.sandbox, "labels", "export", shared).stdout == "Exported 3 labels.\n"
    assert a11yd(user.sandbox, "labels", "remove", "1", "Drill holes").returncode == 0
    user.orca.rest(2)
    user.press("shift+a", hear="unlabelled, button. Bend sheet, button. unlabelled")
    assert "Imported 2 of 3" in a11yd(user.sandbox, "labels", "import", shared).stdout
    user.orca.rest(2)
    user.press("shift+a", hear="Weld joint, button. Bend sheet, button. Drill holes")
