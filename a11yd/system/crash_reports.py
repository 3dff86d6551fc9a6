"""Reports a11yd's own faults without their messages, which could hold text from the screen."""

import contextlib
import logging
import resource
import sys
import threading
import traceback


def report_fault(error: BaseException | None) -> None:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if error:
        with contextlib.suppress(OSError):  # as on a full disk
            print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr, flush=True)


class _FaultsOnly(logging.Handler):
    """Passes on where a logged error arose, and nothing else."""

    def emit(self, record: logging.LogRecord) -> None:
        report_fault(record.exc_info[1] if record.exc_info else None)


def keep_the_screen_out_of_logs() -> None:
    """Also out of the libraries' logs, and out of a core dump."""
    logging.basicConfig(handlers=[_FaultsOnly()], force=True)
    threading.excepthook = lambda raised: report_fault(raised.exc_value)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
