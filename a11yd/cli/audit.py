"""`a11yd audit`."""

import asyncio
import contextlib
import os
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from ..auditor import baseline
from ..auditor.reports import data, page, text
from ..auditor.runner import Report
from ..auditor.screen import Screen
from ..messages import tr
from ..schema.errors import A11ydError
from ..system import files
from . import batch, inputs
from .streams import complain, ending_if_unwritable

ERROR = 2  # the exit code


@dataclass
class Audit:
    """The options of one run."""

    paths: Sequence[str]
    command: Sequence[str]
    title: str | None
    delay: float
    watch: bool
    tab_walk: bool
    form: str
    output: Path | None
    baseline: Path | None
    write_baseline: Path | None
    fail_on: str

    def run(self) -> int:
        """Returns the exit code."""
        try:
            return self._run()
        except (A11ydError, KeyboardInterrupt) as error:
            complain(str(error) or tr("Stopped."))
        except Exception:  # or a fault of ours would exit with 1, as if it were the app's
            traceback.print_exc()
        return ERROR

    def _run(self) -> int:
        report = Report(
            known=baseline.load(self.baseline) if self.baseline else frozenset(), keeps_screens=self.form == "html"
        )
        if self.output and os.path.exists(self.output):
            raise A11ydError(tr("Cannot write {file}: it exists already.", file=self.output))
        try:
            (self._images if self.paths else self._window)(report)
        except A11ydError as error:
            report.errors.append(str(error))
        if not report.sources and not report.errors:
            report.errors.append(tr("No screen was audited."))
        for cause in report.errors:
            complain(cause)
        if report.sources or self.form != "text":
            self._write(report)
        if self.write_baseline and not report.errors:
            baseline.save(self.write_baseline, report)
            return 0
        return report.exit_code(self.fail_on)

    def _images(self, report: Report) -> None:
        names = inputs.expanded(self.paths)
        uses = Counter(names.values())
        scans = batch.scans(tuple(names), None, (), keep_pixels=True)
        for (file, name), result in inputs.with_progress(zip(names.items(), scans, strict=True), len(names)):
            try:
                scan = result()
                assert scan.pixels is not None
                identity = name if uses[name] == 1 else file
                report.judge(Screen(str(file), str(identity), scan.pixels, scan.tree.box, scan.tree, scale=scan.zoom))
            except A11ydError as error:
                report.errors.append(str(error))

    def _window(self, report: Report) -> None:
        from ..auditor import sessions, targets
        from ..desktop.x11.desktop import X11Desktop
        from ..live.sources import OnDemand

        def tell() -> None:
            click.echo(tr("So far: {totals}", totals=text.totals(report)), err=True)

        with contextlib.ExitStack() as stack:
            program = stack.enter_context(targets.launched(self.command)) if self.command else None
            desktop = program.desktop if program else X11Desktop()
            source = OnDemand(desktop)
            if self.title is not None and not program:
                targets.window_of(desktop, self.title)  # now, since bringing it to the front would close a menu
            time.sleep(self.delay)
            window = program.window() if program and self.title is None else targets.window_of(desktop, self.title)
            if self.watch:
                click.echo(tr("Watching. Close the app, or press Control C here, for the report."), err=True)
                asyncio.run(sessions.watch(report, desktop, source, window, tell))
            else:
                asyncio.run(sessions.audit_window(report, desktop, source, window, self.tab_walk))

    def _write(self, report: Report) -> None:
        write = {"text": text.as_text, "json": data.as_json, "sarif": data.as_sarif, "html": page.as_html}[self.form]
        content = f"{write(report)}\n".encode(errors="replace")
        if self.output:
            files.create(self.output, content)
        else:
            with ending_if_unwritable(ERROR):
                click.echo(content, nl=False)
