import json
import re
import signal
import subprocess
import sys

import jsonschema
import pytest
from browser import MODULES, axe_violations, opened
from harness import APPS, FORM, SYSTEM_PYTHON, TkApp, a11yd, screenshot
from PIL import Image

from a11yd.demo.sandbox import stop, wait_until
from benchmarks.faults.trial import command

TABS = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
pages = Gtk.Notebook()
for title, child in (("First", Gtk.Entry(margin=20)), ("Second", Gtk.Scale(margin=20, draw_value=False))):
    pages.append_page(child, Gtk.Label(label=title))
pages.get_nth_page(1).set_range(0, 9)
window = Gtk.Window(title="Pages <script>document.title = 'run'</script> \\x1b[31m [a](b)", child=pages)
window.show_all()
Gtk.main()
"""


@pytest.fixture
def start(sandbox):
    started = []

    def start(*command, title):
        started.append(sandbox.start(*command))
        wait_until(lambda: title in sandbox.xdotool("getactivewindow", "getwindowname"), "The app got no focus.")
        return started[-1]

    yield start
    for process in started:
        stop(process)


def audit(sandbox, *arguments):
    done = a11yd(sandbox, "audit", "--format", "json", *arguments)
    report = json.loads(done.stdout)
    return done.returncode, {rule["id"]: rule["nodes"] for rule in report["violations"]}, report


def test_the_daemons_own_tree_does_not_make_a_window_pass(sandbox):
    daemon, app = sandbox.start_daemon(), TkApp(sandbox, FORM)
    wait_until(lambda: "Reading" in a11yd(sandbox, "status").stdout, "The daemon did not read the form.")
    code, violations, report = audit(sandbox, "--delay", "1")
    stop(daemon), stop(app.process)
    assert (code, list(violations)) == (1, ["no-tree"])
    assert {"missing-name", "keyboard-trap"} <= {rule["id"] for rule in report["notRun"]}


def test_a_baseline_and_an_impact_decide_the_exit_code(sandbox, start, tmp_path):
    app = start(*command("gtk", tmp_path / "answers", 3, ["missing-name", "reading-order"]), title="Planted")
    TkApp(sandbox, FORM).process.terminate()
    known = tmp_path / "known.json"
    code, violations, _ = audit(sandbox, "--window", "planted")
    assert (code, list(violations)) == (1, ["missing-name", "reading-order"])
    assert re.fullmatch(
        r'(top|middle|bottom|centre).*, (below|above|right of|left of) ".+"', violations["missing-name"][0]["place"]
    )
    assert audit(sandbox, "--write-baseline", known)[0] == 0
    stop(app)

    start(*command("gtk", tmp_path / "answers", 3, ["missing-name", "reading-order"]), title="Planted")
    sandbox.xdotool("getactivewindow", "windowmove", "30", "40", "windowsize", "700", "640")
    assert audit(sandbox, "--baseline", known, "--delay", "0.5")[:2] == (0, {})
    stored = json.loads(known.read_text())
    stored["known"] = {key: words for key, words in stored["known"].items() if "missing-name" in words}
    known.write_text(json.dumps(stored))
    assert [audit(sandbox, "--baseline", known, "--fail-on", impact)[0] for impact in ("moderate", "serious")] == [1, 0]


def test_a_blank_window_and_a_hung_app_are_errors(sandbox, start, tmp_path):
    (tmp_path / "blank.tcl").write_text("wm title . Empty")
    start("wish", tmp_path / "blank.tcl", title="Empty")
    assert (done := a11yd(sandbox, "audit")).returncode == 2
    assert done.stderr == "Error: Empty is blank.\n"
    app = start(SYSTEM_PYTHON, APPS / "gtk_form.py", title="Native form")
    assert "0 passed" not in a11yd(sandbox, "audit").stdout
    app.send_signal(signal.SIGSTOP)
    code, _, report = audit(sandbox)
    app.send_signal(signal.SIGCONT)
    assert (code, report["passes"]) == (2, [])
    assert "does not answer" in report["errors"][0]


def test_a_tree_that_is_cut_short_is_an_error(sandbox, start):
    start(SYSTEM_PYTHON, APPS / "gtk_partial.py", title="Flight deck")
    code = "from a11yd.auditor import inspector; inspector.MOST_NODES = 4; "
    code += "from a11yd.cli.main import main; main(['audit'])"
    done = subprocess.run([sys.executable, "-c", code], env=sandbox.environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "cut short" in done.stderr


def test_a_watch_gathers_each_finding_once_in_a_page_that_passes_axe(sandbox, start, tmp_path):
    app = start(SYSTEM_PYTHON, "-c", TABS, title="Pages")
    page_file = tmp_path / "report.html"
    options = ["audit", "--watch", "--format", "html", "--output", page_file]
    watch = sandbox.start(sys.executable, "-m", "a11yd", *options, stderr=subprocess.PIPE)
    for total, key in (("1 violation", "ctrl+Next"), ("2 violations", "ctrl+Prior"), ("2 violations", "shift")):
        while total not in (line := watch.stderr.readline()):
            assert line, "The watch ended."
        sandbox.xdotool("key", key)
    stop(app)
    assert watch.wait(30) == 1
    with opened(page_file) as page:
        assert "run" not in page.title()
        assert "<script>" in page.locator("h2", has_text="Screen 1").inner_text()
        assert page.locator("td", has_text="missing-name").count() == 2
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 100)")
        assert axe_violations(page) == []


def test_sarif_is_valid_and_screen_text_stays_text(sandbox, start):
    start(SYSTEM_PYTHON, "-c", TABS, title="Pages")
    log = json.loads(a11yd(sandbox, "audit", "--format", "sarif").stdout)
    schema = json.loads((MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json").read_text())
    jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
    assert log["runs"][0]["results"][0]["ruleId"] == "missing-name"
    assert "Pages <script>" in (text := a11yd(sandbox, "audit").stdout)
    assert "\x1b" not in text


def test_a_folder_gets_the_pixel_rules_and_goes_on_past_a_bad_file(sandbox, tmp_path):
    app = TkApp(sandbox, FORM)
    app.ask(".status configure -foreground #a0a0a0; .submit configure -state disabled; update")
    (folder := tmp_path / "shots/deep").mkdir(parents=True)
    screenshot(sandbox).save(folder / "form.png")
    stop(app.process)
    (folder.parent / "bad.png").write_text("no picture")
    Image.new("RGB", (99, 99)).save(folder.parent / "blank.png")
    code, violations, report = audit(sandbox, folder.parent)
    assert (code, len(report["errors"])) == (2, 2)
    assert [node["target"] for node in violations.pop("low-contrast")] == [['text "Not sent yet"']]
    assert not violations
    assert len(report["notRun"]) == 14
    assert (
        a11yd(sandbox, "scan", folder.parent, "--format", "html", "-o", tmp_path / "pages", "--no-captions").returncode
        == 1
    )
    assert (tmp_path / "pages/deep/form.scan.html").exists()


def test_a_program_that_fails_to_start_is_an_error(sandbox):
    for program, cause in (("no-such-program", "Cannot run"), ("false", "exit code is 1")):
        done = a11yd(sandbox, "audit", "--", program)
        assert (done.returncode, cause in done.stderr) == (2, True)
