"""Audits real apps, to judge the violations by eye: `python -m benchmarks.audits FOLDER "APP" "APP: KEYS, KEYS"`."""

import json
import os
import time
from pathlib import Path

import click

import a11yd
from a11yd.auditor.reports import page, text
from a11yd.schema.errors import A11ydError

SETTLING = 1.5  # seconds


@click.command()
@click.argument("folder", type=Path)
@click.argument("tours", nargs=-1)
def main(folder: Path, tours: tuple[str, ...]) -> None:
    """Each run of keys leads to one more screen. Writes a page for each, and prints the violations."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ |= {"HOME": str(folder.resolve()), "XDG_CURRENT_DESKTOP": "KDE"}  # the second gives Qt its icons
    for command, _, runs in (tour.partition(":") for tour in tours):
        with a11yd.launch(command.split(), private=True) as app:
            for number, keys in enumerate(["", *filter(None, runs.split(","))]):
                for key in keys.split():
                    app.press(key)
                    time.sleep(SETTLING / 4)
                time.sleep(SETTLING)
                name = f"{command.split()[0]}-{number}"
                try:
                    report = app.audit(tab_walk=True)
                except A11ydError as error:
                    click.echo(f"{name}: {error}")
                    continue
                (folder / f"{name}.html").write_text(page.as_html(report))
                click.echo(f"{name}: {text.totals(report)}")
                for finding in report.violations:
                    click.echo(f"  {finding.rule} {json.dumps(finding.box)} {text.sentence(finding)}")


if __name__ == "__main__":
    main()
