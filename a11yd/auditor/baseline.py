"""A file of known findings, which a report then leaves out."""

import json
from pathlib import Path

from ..messages import tr
from ..schema.errors import A11ydError
from ..system import files
from .results import Outcome
from .runner import Report

VERSION = 1


def load(file: Path) -> frozenset[str]:
    if (text := files.read(file)) is None:
        raise A11ydError(tr("There is no baseline {file}. Make one with --write-baseline.", file=file))
    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        cause = tr("it is not JSON, at line {line}", line=error.lineno) if text.strip() else tr("it is empty")
        raise A11ydError(tr("Cannot read {file}: {cause}.", file=file, cause=cause)) from None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or not isinstance(stored.get("known"), dict):
        raise A11ydError(tr("{file} is not a baseline.", file=file))
    if (found := stored.get("version")) not in (VERSION, str(VERSION)):
        raise A11ydError(
            tr("{file} has version {found!r}, and this a11yd reads version {own}.", file=file, found=found, own=VERSION)
        )
    return frozenset(stored["known"])


def save(file: Path, report: Report) -> None:
    """Replaces another baseline, and no other file."""
    if file.exists():
        load(file)
    faults = (finding for finding in report.findings.values() if finding.outcome != Outcome.PASS)
    known = {finding.fingerprint: f"{finding.rule}: {finding.target}" for finding in faults}
    files.write(file, json.dumps({"version": VERSION, "known": known}, indent=1, sort_keys=True) + "\n")
