import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from PIL import Image, ImageDraw
from screens import any_elements, button, tree, widget, words

from a11yd.cli.main import main
from a11yd.labels import store
from a11yd.labels.fingerprints import look_alike, picture_fingerprint, words_fingerprint
from a11yd.labels.matcher import Matcher
from a11yd.schema.errors import A11ydError
from a11yd.schema.labels import Fingerprint, Label, Scheme

VERSION_1 = """{"version": 1, "labels": [
{"app": "gitk", "name": "Größe", "role": "button", "words": "0a1b2c3d", "picture": "", "beside": "", "rank": 1,
 "count": 2, "is_unique": false, "screen": ["11223344"]}]}"""
WRITER = """
import itertools
from a11yd.labels import store as labels
from a11yd.schema.labels import Label, Fingerprint
for number in itertools.count():
    with labels.editing() as stored:
        stored.append(Label("app", f"{__import__('os').getpid()} {number}", Fingerprint("button")))
    print(stored[-1].name, flush=True)
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    store.labels_file().parent.mkdir()
    return store.labels_file()


def matcher(*elements):
    return Matcher(root := tree(*elements), lambda _: b""), root


def rows(*names):
    return [part for row, name in enumerate(names) for part in (words(name, 20, 30 + 40 * row),
            widget("textfield", 400, 26 + 40 * row, 90, 24), *button("Go", 540, 30 + 40 * row))]  # fmt: skip


def icon(scale, colour="black", shape=((2, 2), (17, 2), (10, 17))):
    picture = Image.new("RGB", (round(120 * scale),) * 2, "#e0e0e0")
    ImageDraw.Draw(picture).polygon([((x + 5) * 4 * scale, (y + 5) * 4 * scale) for x, y in shape], fill=colour)
    return picture_fingerprint(np.asarray(picture.reduce(4)))


@pytest.mark.parametrize(
    "saved",
    [
        VERSION_1.encode(),
        VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"),
        VERSION_1.replace('"version": 1', '"version": "1"').replace('"button"', '" Button "').encode(),
    ],
)
def test_version_1_opens_however_it_is_saved(file, saved):
    file.write_bytes(saved)
    fingerprint = Fingerprint("button", "0a1b2c3d", b"", "", 1, 2, False, ("11223344",))
    assert store.load(file) == [Label("gitk", "Größe", fingerprint)]
    assert json.loads(store.as_text(store.load(file))) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("]}]}", "", "line 3"), ('"version": 1', '"version": 2', "version 2"), ('"rank": 1', '"rank": 2', "rank"),
     ('"picture": ""', '"picture": "AAAA"', "picture"), ("Größe", "\\u001b[2J", "label 1.*printable"),
     ('"picture": ""', '"picture": "A"', "label 1.*picture"), ('{"version"', '\n```\n{"version"', "JSON, at line 2")],
)  # fmt: skip
def test_a_broken_file_is_named_and_never_replaced(file, old, new, cause):
    file.write_text(broken := VERSION_1.replace(old, new))
    with pytest.raises(A11ydError, match=f"labels.json.*{cause}"), store.editing():
        pass
    assert file.read_text() == broken


def test_import_takes_a_file_saved_on_windows_and_refuses_an_empty_one_or_a_broken_store(file, tmp_path):
    def imported():
        done = CliRunner().invoke(main, ["labels", "import", str(offered)])
        return done.exit_code, done.output

    (offered := tmp_path / "offered.json").touch()
    assert imported() == (1, f"Error: There are no labels in {offered}.\n")
    offered.write_text(VERSION_1, encoding="utf-8-sig", newline="\r\n")
    file.write_text("{")
    assert (imported()[0], file.read_text()) == (1, "{")
    file.unlink()
    assert imported() == (0, "Imported 1 label.\n")
    assert json.loads(file.read_text()) == json.loads(VERSION_1)


def test_no_confirmed_label_is_lost_when_two_writers_are_killed(file):
    confirmed = set()
    for delay in (0, 0.003, 0.011):
        writers = [subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE, text=True) for _ in "ab"]
        confirmed |= {writer.stdout.readline().strip() for writer in writers}
        time.sleep(delay)
        for writer in writers:
            writer.send_signal(signal.SIGKILL)
            confirmed |= set(writer.communicate()[0].split("\n")[:-1])
        assert confirmed <= {label.name for label in store.load(file)}
    assert os.stat(file).st_mode & 0o077 == 0


def test_a_wrong_number_removes_nothing_and_an_export_replaces_no_file(file):
    file.write_text(VERSION_1)
    for arguments, cause in [(["remove", "1", "2"], "no label '2'"), (["export", str(file)], "File exists")]:
        assert cause in CliRunner().invoke(main, ["labels", *arguments]).output
    assert file.read_text() == VERSION_1
    assert CliRunner().invoke(main, ["labels"]).output == "1. Größe, button in gitk\n"


@given(any_elements)
def test_every_item_is_found_again_by_its_mark(elements):
    own, root = matcher(*elements)
    assert [own.find(own.fingerprint(node)) for node in root.leaves()] == root.leaves()


def test_one_of_several_alike_goes_with_its_row():
    before, root = matcher(*rows("Alpha", "Beta", "Gamma"))
    fingerprint = before.fingerprint([node for node in root.leaves() if node.name == "Go"][1])
    assert matcher(*rows("Beta", "Gamma", "Delta", "Alpha"))[0].find(fingerprint).box.y < 40
    assert matcher(*rows("Alpha", "Gamma", "Delta"))[0].find(fingerprint) is None


def test_the_same_words_on_another_screen_get_no_label():
    before, root = matcher(*button("OK", 20, 90), words("Print the page now?", 20, 20))
    fingerprint = before.fingerprint(root.leaves()[-1])
    assert matcher(*button("OK", 20, 90), words("Delete all files?", 20, 20))[0].find(fingerprint) is None


def test_a_picture_is_known_at_another_scale_but_not_in_another_shape_or_hue():
    assert look_alike(icon(1), icon(1.5)) and look_alike(icon(1), icon(2, "grey"))
    assert not look_alike(icon(1), icon(1, shape=((2, 17), (17, 17), (10, 2))))
    assert not look_alike(icon(1, "red"), icon(1, "green"))


def paying(amount):
    return matcher(words("Your order", 20, 20), *button(f"Pay {amount}", 20, 60), *button("Back", 200, 60))


@pytest.mark.parametrize("other", ["150", "-1.50", "1,50", "15.0"])
def test_a_label_does_not_stay_on_another_amount(other):
    first, root = paying("1.50")
    label = Label("shop", "Buy", first.fingerprint(root.leaves()[1]))
    assert first.labelled([label]).leaves()[1].name == "Buy"
    assert paying(other)[0].labelled([label]).leaves()[1].name == f"Pay {other}"


def test_a_label_of_the_older_scheme_never_hides_a_number():
    old = Fingerprint("button", words_fingerprint("Pay 1.50", Scheme.LETTERS_ONLY), is_unique=True)
    assert paying("150")[0].labelled([Label("shop", "Buy", old)]).leaves()[1].name == "Buy, Pay 150"


def test_a_label_holds_no_hash_of_a_code_or_of_what_is_in_a_field():
    notes = [widget("textfield", 20, 100, 300, 80, ["multiline"]), words("my secret", 30, 110), words("plan", 30, 130)]
    finder, root = matcher(words("Sign in", 20, 20), words("Code 4711", 20, 60), *button("Go", 200, 60), *notes)
    stored = finder.fingerprint(next(node for node in root.leaves() if node.name == "Go"))
    assert {stored.beside, *stored.screen} - {""} == {words_fingerprint("Sign in", stored.scheme)}


def test_an_import_that_would_pass_the_limit_is_refused_and_loses_nothing(file, tmp_path, monkeypatch):
    file.write_text(VERSION_1)
    (other := tmp_path / "other.json").write_text(VERSION_1.replace("gitk", "nedit"))
    monkeypatch.setattr("a11yd.system.files.LARGEST", len(VERSION_1) + 50)
    done = CliRunner().invoke(main, ["labels", "import", str(other)])
    assert done.exit_code != 0 and "would be larger" in done.output
    assert file.read_text() == VERSION_1


def test_the_next_write_clears_what_a_killed_writer_left(file):
    dies = "import os; os.replace = lambda *_: os.kill(os.getpid(), 9)\n"
    subprocess.run([sys.executable, "-c", dies + WRITER])
    before = {own.name for own in file.parent.iterdir()}
    with store.editing() as stored:
        stored.append(Label("app", "Name", Fingerprint("button")))
    (leftover,) = before - {own.name for own in file.parent.iterdir()}
    assert leftover.startswith(".labels.json.")
