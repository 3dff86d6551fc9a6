import re

import pytest
from harness import CONTROLS, FORM, TkApp, a11yd, write_settings

from a11yd.demo.sandbox import wait_until


def apply(user, text):
    file = write_settings(user.sandbox, text)
    kept = user.sandbox.home / ".local/state/a11yd/last-good-settings.toml"
    wait_until(lambda: kept.read_text() == text, "The settings were not taken up.", 10)
    return file


@pytest.fixture(autouse=True)
def defaults(user):
    apply(user, "")


def test_a_rebound_key_works_at_once_and_outlasts_a_mistake(user):
    app = user.open(CONTROLS, browse=False)
    apply(user, '[keys]\nbrowse-toggle = "ctrl+F8"\nnext-button = "J"\n')
    app.ask("set keys {}; bind all <Alt-b> {lappend keys %K}")
    user.press("super+alt+b")
    wait_until(lambda: app.ask("set keys").endswith("b"), "The old key did not reach the app.", 5)
    user.press("ctrl+F8", hear="Browse mode on")
    write_settings(user.sandbox, '[keys]\nnext-buton = "J"\n')
    user.orca.hear(r"settings.toml: keys.next-buton is not a setting.*last good")
    assert "next-buton" in a11yd(user.sandbox, "status").stdout
    user.press("j", hear="Play sound")


def test_an_app_set_to_never_is_left_alone(user):
    user.open(FORM)
    apply(user, '[apps.wish]\nmode = "never"\n')
    assert "set to never" in a11yd(user.sandbox, "status").stdout
    for key in ("super+alt+w", "super+alt+d"):
        assert "Submit" not in user.press(key, hear="wish is set to never")
    write_settings(user.sandbox, '[apps.other]\nmode = "never"\n')
    user.orca.hear("2 text fields")


def test_verbosity_and_live_text(user):
    apply(user, 'verbosity = "verbose"\n[apps.wish]\nverbosity = "brief"\nlive_text = false\n')
    app = user.open(FORM, browse=False)
    assert not re.search("text field|Super", user.greeting)
    user.orca.rest(1.2)
    app.ask('.status configure -text "The server is down"')
    assert user.orca.rest(1.5) == ""
    apply(user, 'verbosity = "verbose"\n')
    app.ask('.status configure -text "Connection is back"')
    user.orca.hear("Connection is back")
    user.processes.append(TkApp(user.sandbox, CONTROLS).process)
    user.orca.hear("Play sound, button")


def test_never_holds_in_any_letter_case_and_for_a_scan_and_doctor_names_a_misspelt_app(user):
    sandbox = user.sandbox
    user.open(FORM)
    file = write_settings(sandbox, '[apps.WISH]\nmode = "never"\n[apps.keepasxc]\nmode = "never"')
    try:
        wait_until(lambda: "never" in a11yd(sandbox, "status").stdout, "It is still read.", 8)
        scan = a11yd(sandbox, "scan", "--window")
        assert (scan.stdout, scan.stderr) == ("", "Error: wish is set to never be read.\n")
        assert "No known app is called keepasxc." in a11yd(sandbox, "doctor").stdout
    finally:
        file.unlink()
