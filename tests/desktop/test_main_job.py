"""Real Orca speaks, only keys are pressed, and the models are the shipped ones."""

import re
import subprocess

from harness import APPS, FORM, SYSTEM_PYTHON, a11yd

PASSWORD = "zqj7vk"


def test_fill_in_and_submit_a_tk_form(user):
    app = user.open(FORM)
    assert re.search("Sign up.*2 text fields.*Super Alt B", user.greeting)

    user.press("e", hear="Name.*entry")
    user.press("Return", hear="Editing")
    user.type("Robin")
    user.orca.hear("R.*o.*b")
    user.press("Tab", hear="Password.*password text")
    user.press("Return", hear="Editing")
    logged = len(user.orca.log)
    user.type(PASSWORD)
    assert user.orca.rest(1.5) in ("", "●")
    assert not re.search(rf"{PASSWORD}|event_string=\([{PASSWORD}]\)", "".join(user.orca.log[logged:]))

    user.press("Tab", hear="Send me news check box not checked")
    assert "not checked" not in user.press("space", hear="checked")
    user.press("r", hear="Monthly.*radio button")
    user.press("r", hear="Yearly.*not selected radio button")
    user.press("Return", hear="Yearly, radio button, checked")

    user.press("Home", hear="File")
    user.press("Right", hear="Units")
    user.press("Return", hear="Metric")
    user.press("Down", hear="Imperial")
    user.press("Return", hear="Units are Imperial")

    user.press("b", hear="Submit.*button")
    user.press("Return", hear="Thank you")
    app.ask("update")
    assert app.printed == [f"name=Robin password={PASSWORD} news=1 plan=Yearly units=Imperial"]
    assert PASSWORD not in "".join(user.orca.log)


def test_open_a_menu_in_gitk_and_read_its_dialog(user):
    repository = user.sandbox.home / "project"
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q", repository], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Plant the garden"], cwd=repository, check=True)
    user.start("gitk", cwd=repository)
    assert "gitk" in user.enter()

    user.press("Home", hear="File")
    user.find("Right", "Help")
    user.press("Return", hear="About gitk")
    assert re.search("commit viewer for git", user.press("Return", hear="About gitk.*Browse mode on"), re.I)
    user.find("Down", "terms of the GNU")
    user.press("b", hear="Close.*button")
    user.press("Return", hear="project.*gitk.*Help")


def test_an_accessible_gtk_app_hears_nothing_and_loses_no_key(user):
    user.open(FORM)
    app = user.start(SYSTEM_PYTHON, APPS / "gtk_form.py", stdout=subprocess.PIPE)
    said = user.orca.hear("Native form") + user.orca.rest(2)
    said += user.press("x", "super+alt+b", "Tab", hear="Continue")
    assert not re.search("Browse mode|notification|a11yd", said)
    assert "not reading the focused window" in a11yd(user.sandbox, "do", "next").stderr
    app.terminate()
    assert app.communicate()[0].split() == ["x", str(0xFFEB), str(0xFFE9), "b"]


def test_a_gtk_app_that_exposes_only_a_canvas_is_read(user):
    user.start(SYSTEM_PYTHON, APPS / "gtk_form.py", "--canvas")
    user.orca.hear("Drawn on a canvas.*Browse mode")
