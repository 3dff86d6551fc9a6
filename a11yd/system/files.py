"""Reads and writes the user's files, so that a kill at any moment leaves either the old file or the new."""

import contextlib
import fcntl
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..messages import tr
from ..schema.errors import A11ydError

LARGEST = 20_000_000  # bytes
UNFINISHED = ".a11yd-unfinished"


def read(file: Path) -> str | None:
    """None if there is no such file."""
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(LARGEST + 1)
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise A11ydError(tr("Cannot read {file}: save it as UTF-8.", file=file)) from None
    except OSError as error:
        raise A11ydError(tr("Cannot read {file}: {cause}.", file=file, cause=error.strerror)) from None
    if len(text) > LARGEST:
        raise A11ydError(tr("Cannot read {file}: it is larger than {size} MB.", file=file, size=LARGEST // 10**6))
    return text


def write(file: Path, text: str) -> None:
    """Only the user can read the result. A link is followed, since many keep their settings in a repository."""
    if len(text.encode()) > LARGEST:  # it could not be read again
        raise A11ydError(
            tr("Cannot write {file}: it would be larger than {size} MB.", file=file, size=LARGEST // 10**6)
        )
    with _writing(file):
        target = file.resolve()
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _clear_leftovers(target.parent)
        descriptor, name = tempfile.mkstemp(UNFINISHED, f".{target.name}.", target.parent)
        try:
            with open(descriptor, "w", encoding="utf-8") as stream:
                fcntl.flock(descriptor, fcntl.LOCK_EX)  # until it is in its place, or this process dies
                stream.write(text)
                stream.flush()
                os.fsync(descriptor)
                os.replace(name, target)
        finally:
            Path(name).unlink(missing_ok=True)
        with _opened(target.parent) as folder:
            os.fsync(folder)


def _clear_leftovers(folder: Path) -> None:
    """Removes the temporary files of writers that were killed."""
    for leftover in folder.glob(f".*{UNFINISHED}"):
        with contextlib.suppress(OSError), _opened(leftover) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            leftover.unlink()


def create(file: Path, content: bytes) -> None:
    """For a file that the user asked for. One that exists is left alone."""
    with _writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        stream = file.open("xb")
        try:
            with stream:
                stream.write(content)
        except OSError:  # half a file would stand in the way of the next try
            file.unlink()
            raise


@contextlib.contextmanager
def locked(file: Path) -> Iterator[None]:
    """Keeps other a11yd processes from changing the file between a read and a write."""
    with _writing(file):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _opened(file.parent) as folder:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield


def stamp(file: Path) -> object:
    """Differs whenever the file does."""
    with contextlib.suppress(OSError):
        status = file.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise A11ydError(tr("Cannot write {file}: {cause}.", file=file, cause=error.strerror)) from None
