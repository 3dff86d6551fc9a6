"""What release 0.1.0 stored must open whole, and the fingerprints in it must keep their meaning."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from a11yd.cli.main import main
from a11yd.labels import store
from a11yd.labels.fingerprints import picture_fingerprint, words_fingerprint
from a11yd.schema.labels import Scheme
from a11yd.settings.file import parsed

STORED = Path(__file__).parents[1] / "stored"


def test_the_settings_open_whole():
    settings = parsed((STORED / "settings.toml").read_text())
    assert (settings.voice_rate, settings.profile("keepassxc").mode) == (260, "never")
    assert (settings.keys_of("browse-toggle"), settings.keys_of("point")) == (("Control+F8",), ())
    assert not settings.profile("python3 sketch.py").live_text


def test_the_labels_are_written_back_as_they_were():
    assert store.as_text(store.load(STORED / "labels.json")) == (STORED / "labels.json").read_text()


def test_the_baseline_still_silences_its_findings():
    audit = ["audit", str(STORED / "payment.png")]
    assert CliRunner().invoke(main, audit).exit_code == 1
    assert CliRunner().invoke(main, [*audit, "--baseline", str(STORED / "baseline.json")]).exit_code == 0


@pytest.mark.parametrize(
    ("words", "scheme", "fingerprint"),
    [
        ("Proc", Scheme.LETTERS_ONLY, "af8aa6a6"),
        ("Pay 1.50", Scheme.LETTERS_ONLY, "b2b8edd3"),
        ("Proc", Scheme.WITH_SIGNS, "af8aa6a6"),
        ("Pay 1.50", Scheme.WITH_SIGNS, "f8215f8e"),
    ],
)
def test_the_fingerprint_of_words_is_frozen(words, scheme, fingerprint):
    assert words_fingerprint(words, scheme) == fingerprint


def test_the_fingerprint_of_a_picture_is_frozen():
    y, x = np.mgrid[-16:16, -16:16]
    icon = np.full((32, 32, 3), 220, np.uint8)
    icon[(x * x + y * y < 100) & (x < y + 4)] = 176, 32, 32
    assert hashlib.sha256(picture_fingerprint(icon)).hexdigest().startswith("816f3781580274dc")
