import os
import subprocess
import sys

from harness import FORM, TkApp, a11yd, write_settings

from a11yd.demo.orca import Orca
from a11yd.demo.sandbox import stop, wait_until

CATALOGUE = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Browse mode off. Press {key} to browse."
msgstr "Mit {key} geht es los."

msgid "{count} text field"
msgid_plural "{count} text fields"
msgstr[0] "{count} Eingabefeld"
msgstr[1] "{count} Eingabefelder"
"""


def test_doctor_names_what_is_missing_and_how_to_fix_it(sandbox):
    file = write_settings(sandbox, "mode = 3")
    done = a11yd(sandbox, "doctor")
    file.unlink()
    assert done.returncode == 1
    for line in ("Display: good", "Capture: good", "bus: good", "Input: good", "Models: good", "Own voice: good",
                 "Screen reader: problem. None is running. Start Orca", "toml: mode must be text"):  # fmt: skip
        assert line in done.stdout
    assert a11yd(sandbox, "status").stderr == "Error: a11yd is not running. Start it with: a11yd run\n"
    away = subprocess.run(done.args, env={"HOME": str(sandbox.home)}, capture_output=True, text=True)
    assert "Display: problem. There is no display" in away.stdout
    assert not away.stderr


def test_autostart_runs_a_daemon_that_speaks_a_translation_and_uninstall_undoes_it(sandbox):
    folder = sandbox.home / ".local/share/locale/de/LC_MESSAGES"
    folder.mkdir(parents=True)
    subprocess.run(["msgfmt", "-", "-o", folder / "a11yd.mo"], input=CATALOGUE, text=True, check=True)
    orca = Orca(sandbox)
    assert a11yd(sandbox, "install").returncode == 0
    entry = sandbox.home / ".config/autostart/a11yd.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    launcher = sandbox.start("sh", "-c", f"gio launch {entry}; sleep 600", env=sandbox.environment | {"LANGUAGE": "de"})
    orca.hear("ready")
    TkApp(sandbox, FORM)
    orca.hear("2 Eingabefelder.*Mit Super Alt B geht es los")
    assert a11yd(sandbox, "doctor").returncode == 0
    stop(launcher)
    orca.stop()
    wait_until(lambda: a11yd(sandbox, "status").returncode, "The daemon went on.")

    complete = "source ~/.local/share/bash-completion/completions/a11yd; COMP_WORDS=(a11yd do paus); COMP_CWORD=2;"
    complete += " _a11yd_completion ~/.local/bin/a11yd; echo ${COMPREPLY[*]}"
    assert subprocess.check_output(["bash", "-c", complete], env=sandbox.environment) == b"pause-toggle pause\n"
    assert "no longer" in a11yd(sandbox, "uninstall").stdout
    assert not entry.exists()
    assert not os.path.lexists(sandbox.home / ".local/bin/a11yd")
    assert (sandbox.home / ".config/a11yd/settings.toml").exists()


def test_a_session_with_systemd_gets_a_valid_unit_in_place_of_autostart(tmp_path):
    systemctl = tmp_path / "systemctl"
    systemctl.write_text('#!/bin/sh\necho "$@" >> "$HOME/calls"\n')
    systemctl.chmod(0o700)
    environment = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    subprocess.run([sys.executable, "-m", "a11yd", "install"], env=environment, check=True)
    unit = tmp_path / ".config/systemd/user/a11yd.service"
    subprocess.run(["systemd-analyze", "--user", "verify", unit], env=environment, check=True)
    assert not (tmp_path / ".config/autostart/a11yd.desktop").exists()
    subprocess.run([sys.executable, "-m", "a11yd", "uninstall"], env=environment, check=True)
    calls = [line.split()[1] for line in (tmp_path / "calls").read_text().splitlines()]
    assert calls == ["is-active", "daemon-reload", "enable", "start", "disable", "daemon-reload"]
    assert not unit.exists()
