import sys
import tomllib

import pytest

from a11yd.system import extras


@pytest.mark.parametrize("extra", extras.MODULES)
def test_an_extra_is_installed_by_its_own_packages_and_never_by_our_name(extra):
    project = tomllib.loads((extras.CHECKOUT / "pyproject.toml").read_text())["project"]
    declared = project["optional-dependencies"][extra]
    assert sorted(map(str.lower, extras.requirements(extra))) == sorted(map(str.lower, declared))


def test_the_command_suits_the_installation(tmp_path, monkeypatch):
    venv = tmp_path / "my apps"
    (program := venv / "bin/a11yd").parent.mkdir(parents=True)
    monkeypatch.setattr(extras, "PROGRAM", program)
    monkeypatch.setattr(sys, "prefix", str(venv))
    monkeypatch.setattr(sys, "executable", "/usr/bin/python3")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert extras.remedy("tray") == "Run /usr/bin/python3 -m a11yd fetch tray."
    program.touch(0o755)
    (tmp_path / "a11yd").touch(0o755)  # another installation's
    assert extras.remedy("tray") == f"Run '{program}' fetch tray."
    monkeypatch.setenv("PATH", str(program.parent))
    assert extras.remedy("tray") == "Run a11yd fetch tray."
    monkeypatch.setattr(sys, "prefix", str(extras.CHECKOUT / ".venv"))
    assert extras.remedy("tray") == "Run make tray in a11yd's folder."
