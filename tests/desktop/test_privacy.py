"""What a11yd does, as strace sees it."""

import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest
from harness import TkApp, User, a11yd, children, run, screenshot, write_settings

from a11yd.demo.sandbox import stop, wait_until

CAPTIONS = True
SECRET = "Marmalade"
CALLS = "socket,connect,open,openat,creat,mkdir,mkdirat,sendto"
GET_IMAGE = re.compile(r'sendto\(\d+, "I\\2\\5\\0')  # the start of that X request
LOUDEST = "import logging; logging.getLogger().setLevel(0); from a11yd.cli.main import main; main()"


def traced(file, *arguments):
    python = "-E", "PYTHONDONTWRITEBYTECODE=1", sys.executable, "-X", "dev", "-c", LOUDEST
    return "strace", "--seccomp-bpf", "-f", "-qq", "-o", file, "-e", f"trace={CALLS}", *python, *arguments


def written(trace):
    """Without what is in memory."""
    opened = re.findall(r'(?:open|openat|creat)\((?:\w+, )?"([^"]+)", [^)\n]*O_(?:WRONLY|RDWR|CREAT)', trace)
    return {Path(name) for name in opened if not name.startswith(("/dev/", "/proc/"))}


def assert_private(trace, allowed):
    assert "AF_UNIX" in trace or "openat" in trace
    assert not re.findall(r".*AF_(?:INET|PACKET).*", trace)
    assert not {file for file in written(trace) if not re.search(allowed, str(file))}


@pytest.fixture
def app(sandbox):
    script = sandbox.home / "diary.tcl"
    script.write_text(
        f"wm title . {SECRET}; pack [button .b -text {SECRET}] [label .l -textvariable note] -pady 9;"
        "proc tick {} {incr ::note; after 300 tick}; tick"
    )
    app = TkApp(sandbox, script)
    yield app
    stop(app.process)


def test_the_daemon_stays_off_the_network_and_the_disk_and_looks_only_when_it_may(sandbox, orca, app, tmp_path):
    trace, output, user = tmp_path / "trace", tmp_path / "output", User(sandbox, orca)
    with output.open("w") as errors:
        strace = sandbox.start_daemon(*traced(trace, "run"), stderr=errors)
    user.enter()
    user.press("b", hear=SECRET)
    user.do("label", "Breakfast", hear="Labelled")
    user.press("Return", hear="Nothing changed|\\d$")

    def captures():
        return len(GET_IMAGE.findall(trace.read_text()))

    def lock(is_locked):
        saver = "org.freedesktop.ScreenSaver"
        run(sandbox, "dbus-send", "--type=signal", "/", f"{saver}.ActiveChanged", f"boolean:{is_locked}")

    for begin, words, end in (
        (lambda: user.do("pause"), "Paused", lambda: user.do("resume")),
        (lambda: lock("true"), "locked", lambda: lock("false")),
        (lambda: write_settings(sandbox, '[apps.wish]\nmode = "never"'), "never", lambda: write_settings(sandbox, "")),
    ):
        begin()
        wait_until(lambda words=words: words in a11yd(sandbox, "status").stdout, f"It is not {words}.")
        before = captures()
        for action in ("recognise-window", "recognise-screen", "read-window"):
            a11yd(sandbox, "do", action)
        time.sleep(1)
        assert captures() == before
        end()
        wait_until(lambda before=before: captures() > before, "It did not look again.")

    def stops_looking():
        before = captures()
        time.sleep(1.5)
        return captures() == before

    locker = user.start("i3lock", "--nofork")  # it tells no service
    wait_until(lambda: "Waiting" in a11yd(sandbox, "status").stdout, "It went on reading.")
    wait_until(stops_looking, "It went on capturing.")
    stop(locker)
    wait_until(lambda: not stops_looking(), "It did not look again.")

    orca.stop()
    wait_until(lambda: children(children(strace.pid, "run")[0], "voice"), "Its own voice did not start.")
    time.sleep(2)
    os.kill(children(strace.pid, "run")[0], signal.SIGTERM)
    printed = strace.communicate(timeout=30)[0] + output.read_text()
    assert SECRET not in printed
    assert_private(
        trace.read_text(), r"/a11yd/(\.(last-good-)?settings\.toml\.|\.labels\.json\.|\w+\.(running|paused)$)"
    )
    own = [file for folder in sandbox.home.rglob("a11yd") for file in (folder, *folder.iterdir())]
    assert "labels.json" in [file.name for file in own]
    assert not [file for file in own if file.stat().st_mode & 0o077 and file.name != "settings.toml"]


@pytest.mark.parametrize("command", ["scan", "audit"], ids=["scan with a caption", "audit"])
def test_scan_and_audit_write_only_their_output(sandbox, app, command, tmp_path):
    app.ask("pack [label .p -image [image create photo -file photo.png]]; update")
    screenshot(sandbox).save(tmp_path / "shot.png")
    arguments = {"scan": ["scan", tmp_path / "shot.png"], "audit": ["audit"]}[command]
    process = sandbox.start(*traced(tmp_path / "trace", *arguments), stdout=-1, stderr=-1)
    printed, errors = process.communicate(timeout=180)
    assert SECRET in printed
    assert command == "audit" or "Guess" in printed
    assert SECRET not in errors
    assert_private((tmp_path / "trace").read_text(), r"^/tmp/\w{8}$")  # Python's test of that folder, for torch
