import re

import pytest

from a11yd import settings
from a11yd.daemon.core.model.bindings import Bindings, Mode
from a11yd.daemon.preferences import Preferences
from a11yd.schema.commands import COMMANDS
from a11yd.schema.errors import A11ydError


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "a11yd").mkdir()
    return tmp_path / "a11yd/settings.toml"


def test_no_file_gives_the_defaults(file):
    assert settings.load() == settings.Settings()


@pytest.mark.parametrize(
    "content", [b'version = 1\ncaption_model = "a/b"\n', b'\xef\xbb\xbf# mine\r\ncaption_model="a/b "\r\n']
)
def test_version_1_opens_however_it_is_saved(file, content):
    file.write_bytes(content)
    assert settings.load().caption_model == "a/b"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"caption_model = a/b", "line 1"),
        (b"caption_model = 3", "text in quotes"),
        (b'caption_modle = "a"', "caption_modle"),
        (b'[apps.a]\nmode = "often"', "apps.a.mode must be one of auto"),
        (b"[apps.a]\nvoice = true", "apps.a.voice is not a setting"),
        (b"voice_rate = 9000", "voice_rate must be from"),
        (b'language = "klingon"', "language has 'klingon'"),
        (b'[keys]\nhelp = "h"', "keys.help.*while you type"),
        (b'[keys]\nnext = "Hyper+q"', "keys.next.*not a key"),
        (b'[keys]\nnext = "q"\nfind = "Q"', "keys.find.*already the key for next"),
        (b"version = 2", "version 2"),
        ('caption_model = "a"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(A11ydError, match=f"settings.toml.*{cause}"):
        settings.load()


def test_the_commented_file_holds_the_defaults_and_every_key_in_it_is_right(file):
    settings.create()
    assert settings.load() == settings.Settings()
    file.write_text(re.sub(r"# (?=\S+ = |\[)", "", file.read_text()))
    own = settings.load()
    assert {action: command.keys for action, command in COMMANDS.items()} == own.keys
    assert own.profile("keepassxc").mode == "never"


def test_a_change_keeps_comments_and_follows_a_link(file, tmp_path):
    (real := tmp_path / "mine.toml").write_text(
        '# Top\nmode = "always"  # why\n\n[apps.a]\n# loud\nlive_text = false\n'
    )
    file.symlink_to(real)
    settings.change({("mode",): "auto", ("voice",): False, ("apps", 'b "c".d', "mode"): "never"})
    assert all(comment in real.read_text() for comment in ("# Top", "# why", "# loud"))
    own = settings.load()
    assert (own.voice, own.profile("a").live_text, own.profile('b "c".d').mode) == (False, False, "never")


@pytest.mark.parametrize(("content", "value"), [("mode = ", "auto"), ("# fine", "sometimes")])
def test_neither_a_broken_file_nor_a_wrong_value_is_saved(file, content, value):
    file.write_text(content)
    with pytest.raises(A11ydError):
        settings.change({("mode",): value})
    assert file.read_text() == content


def test_a_file_saved_on_windows_can_be_changed(file):
    file.write_text('# Größe\n[apps.a]\nmode = "never"\n', encoding="utf-8-sig", newline="\r\n")
    settings.change({("voice",): False})
    assert settings.load() == settings.Settings(voice=False, apps={"a": {"mode": "never"}})
    assert "# Größe" in file.read_text()


@pytest.mark.parametrize("content", [b"mode = ", 'mode = "never"'.encode("utf-16"), b"version = 2"])
def test_a_starting_daemon_leaves_a_broken_file_as_it_is(file, tmp_path, monkeypatch, content):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    file.write_bytes(content)
    assert file in Preferences().mistakes
    assert file.read_bytes() == content


def test_the_last_good_settings_outlast_a_restart(file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    file.write_text('[apps.vault]\nmode = "never"')
    Preferences()
    file.write_text('[apps.vault]\nmode = never"')
    again = Preferences()
    assert again.settings.profile("vault").mode == "never"
    assert "line 2" in again.mistakes[file]


def test_a_key_that_the_user_gives_away_leaves_its_old_command(file):
    file.write_text('[keys]\nfind = "B"\nnext-control = ["j", "tab"]')
    bindings = Bindings(settings.load())
    assert (bindings.of(Mode.BROWSING)["b"], "f" in bindings.of(Mode.BROWSING)) == ("find", False)
    assert "j" not in bindings.of(Mode.EDITING_LINE)


@pytest.mark.parametrize(
    ("locale", "language", "wanted"),
    [("ru_RU.UTF-8", "", ("ru",)), ("sr_RS@latin", "ko, AR", ("ko", "ar")), ("de_DE.UTF-8", "", ()), ("C", "el", ())],
)
def test_languages_come_from_the_setting_or_else_the_locale(monkeypatch, locale, language, wanted):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.delenv("LANGUAGE", raising=False)
    assert settings.Profile(language=language).languages == wanted
