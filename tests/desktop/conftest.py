"""A real X server, buses, window manager, Orca and daemon. Orca and the daemon are shared by a file's tests."""

import os
from pathlib import Path

import pytest
from harness import PHOTO, User
from PIL import Image

from a11yd.demo.orca import Orca
from a11yd.demo.sandbox import Sandbox

HF_HUB_CACHE = (
    os.environ.get("HF_HUB_CACHE") or Path(os.environ.get("HF_HOME", "~/.cache/huggingface")).expanduser() / "hub"
)


@pytest.fixture(scope="module")
def sandbox(request):
    with getattr(request.module, "DESKTOP", Sandbox)() as sandbox:
        yield sandbox


@pytest.fixture(scope="module", autouse=True)
def photo(request):
    """With the model for its caption, in the files that ask."""
    if getattr(request.module, "CAPTIONS", False):
        sandbox = request.getfixturevalue("sandbox")
        sandbox.environment["HF_HUB_CACHE"] = str(HF_HUB_CACHE)
        Image.open(PHOTO).resize((320, 200)).save(sandbox.home / "photo.png")


@pytest.fixture(scope="module")
def orca(sandbox, request):
    orca = Orca(sandbox, laptop_layout=getattr(request.module, "LAPTOP_LAYOUT", False))
    yield orca
    orca.stop()


@pytest.fixture(scope="module")
def daemon(sandbox, orca):
    with (sandbox.home / "daemon-errors").open("w") as errors:
        daemon = sandbox.start_daemon(stderr=errors)
    orca.hear("ready.*Super Alt B")
    return daemon


@pytest.fixture
def user(sandbox, orca, daemon):
    user = User(sandbox, orca)
    yield user
    user.close_apps()
    print("\n".join(orca.speech[-60:]))
    errors = (sandbox.home / "daemon-errors").read_text()
    assert not errors, errors
    assert daemon.poll() is None
