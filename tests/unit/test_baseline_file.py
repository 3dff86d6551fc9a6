import pytest

from a11yd.auditor import baseline
from a11yd.auditor.runner import Report
from a11yd.schema.errors import A11ydError


def test_the_version_may_be_in_quotes(tmp_path):
    (file := tmp_path / "known.json").write_text('{"version": "1", "known": {"0f": ""}}')
    assert baseline.load(file) == {"0f"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ('{"version": 1,\n"known": {},}', "JSON, at line 2"),
        ('{"version": 2, "known": {}}', "version 2"),
    ],
)
def test_a_broken_baseline_is_named_and_never_replaced(tmp_path, content, cause):
    (file := tmp_path / "known.json").write_text(content)
    with pytest.raises(A11ydError, match=f"known.json.*{cause}"):
        baseline.save(file, Report())
    assert file.read_text() == content
