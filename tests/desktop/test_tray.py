import subprocess
import sys
import tomllib

from harness import APPS, FORM, write_settings
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection

from a11yd.demo.sandbox import wait_until
from a11yd.settings.options import OPTIONS


def test_the_tray_shows_the_status_pauses_and_sets_the_apps_mode(user):
    file = write_settings(user.sandbox, "# Mine\n")
    user.open(FORM, browse=False)
    user.start(sys.executable, "-m", "a11yd", "tray")
    item = user.start(sys.executable, APPS / "panel.py", stdout=subprocess.PIPE).stdout.readline().strip()
    address = DBusAddress("/MenuBar", item, "com.canonical.dbusmenu")
    with open_dbus_connection(user.sandbox.environment["DBUS_SESSION_BUS_ADDRESS"]) as bus:

        def call(method, signature, *values):
            return bus.send_and_get_reply(new_method_call(address, method, signature, values), timeout=10).body

        def entries(node=None):
            number, properties, children = node or call("GetLayout", "iias", 0, -1, [])[1]
            own = {properties["label"][1]: number} if "label" in properties else {}
            return own | {label: number for _, child in children for label, number in entries(child).items()}

        def choose(label):
            call("Event", "isvu", entries()[label], "clicked", ("i", 0), 0)

        assert {"Reading wish, with browse mode off.", "Mode for wish"} <= entries().keys()
        choose("Pause")
        user.orca.hear("paused")
        wait_until(lambda: "Paused." in entries(), "The tray did not show the pause.")
        choose("Pause")
        user.orca.hear("resumed")
        choose("Never")
        wait_until(lambda: "Not reading wish, which is set to never." in entries(), "The mode did not change.")
        assert file.read_text().startswith("# Mine\n")
        choose("Settings")
        user.orca.hear("a11yd settings|All apps")


def test_orca_reads_and_changes_every_setting(user):
    file = write_settings(user.sandbox, "# Mine\nvoice = true  # and this\n")
    user.open(FORM, browse=False)
    window = user.start(sys.executable, "-m", "a11yd", "settings")
    user.orca.hear("a11yd settings|All apps")
    user.orca.rest(1.5)
    changes = {"mode": ("Down", "Always"), "verbosity": ("Up", "Brief"), "live_text": ("space", "not checked"),
               "language": ("r u", "u"), "voice": ("space", "not checked"), "voice_rate": ("Up", "210"),
               "caption_model": ("x", "x")}  # fmt: skip
    for name, option in OPTIONS.items():
        user.press("Tab", hear=option.label)
        user.press(*changes[name][0].split(), hear=changes[name][1])
    user.press("ctrl+Tab", hear="Known app.*wish")
    user.press("Tab", hear="App name")
    user.press("Tab", hear="Mode.*As for all apps")
    user.press("End", hear="Never")
    user.press("ctrl+Tab", hear="Command.*browse mode on or off")
    user.press("Tab", hear="Super.Alt.B.*Its keys|Its keys.*Super.Alt.B")
    user.type("b")
    user.press("Return", hear="keys.browse-toggle.*while you type")
    user.press("Return", hear="Its keys")
    user.press("ctrl+a")
    user.type("F9")
    user.press("Return")
    assert window.wait(10) == 0
    assert tomllib.loads(file.read_text()) == {
        "mode": "always", "verbosity": "brief", "live_text": False, "language": "ru", "voice": False, "voice_rate": 210,
        "caption_model": "x", "apps": {"wish": {"mode": "never"}}, "keys": {"browse-toggle": ["F9"]},
    }  # fmt: skip
    assert "# Mine\nvoice = false  # and this\n" in file.read_text()
