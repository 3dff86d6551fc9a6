"""Keeps standard error to one line for each thing that goes wrong."""

import contextlib
import errno
import os
from collections.abc import Iterator

import click

from ..messages import tr
from ..system.terminal import printable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def complain(cause: object) -> None:
    click.echo(printable(tr("Error: {cause}", cause=cause)), err=True)


@contextlib.contextmanager
def ending_if_unwritable(exit_code: int) -> Iterator[None]:
    """A full disk gets a line. A closed pipe gets none, since its reader has had enough."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            complain(tr("Cannot write the output: {cause}.", cause=error.strerror))
        elif error.errno != errno.EPIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries the rest again as it ends
        raise SystemExit(exit_code) from None


@contextlib.contextmanager
def libraries_silenced() -> Iterator[None]:
    """By the descriptor, since libtiff writes straight to it."""
    with open(os.devnull, "wb") as nowhere, open(os.dup(2), "wb") as before:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(before.fileno(), 2)
