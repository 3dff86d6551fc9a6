"""Scores the shipped detector on generated screens that it never saw: `python -m models.elements.evaluate`."""

import json
from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from a11yd.schema.geometry import Box
from a11yd.vision import files
from a11yd.vision.detect import Detector


def _overlap(a: Box, b: Box) -> float:
    shared = a.overlap(b).area
    return shared / (a.area + b.area - shared)


@click.command()
@click.option("--screens", type=Path, default=Path("build/screens/held-out"), show_default=True)
def main(screens: Path) -> None:
    """A hit has the right role, and an intersection over union of at least one half."""
    detector = Detector()
    labelled, reported, hits = Counter[str](), Counter[str](), Counter[str]()
    entries = [entry for index in sorted(screens.glob("*.json")) for entry in json.loads(index.read_text())]
    for entry in tqdm(entries, unit="screen", mininterval=5):
        free = detector.detect(files.load(screens / entry["file"]))
        reported.update(element.role for element in free)
        for label in entry["labels"]:
            x, y, width, height = label["box"]
            box = Box.between(x, y, x + width, y + height)
            labelled[label["role"]] += 1
            if hit := next((e for e in free if e.role == label["role"] and _overlap(e.box, box) >= 0.5), None):
                free.remove(hit)
                hits[hit.role] += 1
    click.echo(f"{len(entries)} screens\n\n| Role | Labels | Recall | Precision |\n|---|---|---|---|")
    for role, count in labelled.most_common():
        click.echo(f"| {role} | {count} | {hits[role] / count:.2f} | {hits[role] / max(1, reported[role]):.2f} |")


if __name__ == "__main__":
    main()
