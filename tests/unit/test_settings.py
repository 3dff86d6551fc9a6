import pytest

from a11yd import settings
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
        (b"version = 2", "version 2"),
        ('caption_model = "a"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(file, content, cause):
    file.write_bytes(content)
    with pytest.raises(A11ydError, match=f"settings.toml.*{cause}"):
        settings.load()
