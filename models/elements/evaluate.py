"""Scores the shipped detector on generated screens that it never saw: `python -m models.elements.evaluate`."""

from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from a11yd.vision import image_files, runtime
from a11yd.vision.detection.detector import Detector
from a11yd.vision.detection.model_outputs import CONTENTS, WIDGETS

from ..data.screens import box_of, entries


@click.command()
@click.option("--screens", type=Path, default=Path("build/screens/held-out"), show_default=True)
def main(screens: Path) -> None:
    """A hit has the right role, and an intersection over union of at least one half."""
    detector = Detector(runtime.cores())
    labelled, reported, hits = Counter[str](), Counter[str](), Counter[str]()
    labelled_screens = entries(screens)
    for entry in tqdm(labelled_screens, unit="screen", mininterval=5):
        free = detector.detect(image_files.load(screens / entry["file"])).elements
        reported.update(element.role for element in free)
        for label in (label for label in entry["labels"] if label["role"] in WIDGETS + CONTENTS):
            box = box_of(label)
            labelled[label["role"]] += 1
            if hit := next((e for e in free if e.role == label["role"] and e.box.iou(box) >= 0.5), None):
                free.remove(hit)
                hits[hit.role] += 1
    click.echo(f"{len(labelled_screens)} screens\n\n| Role | Labels | Recall | Precision |\n|---|---|---|---|")
    for role, count in labelled.most_common():
        click.echo(f"| {role} | {count} | {hits[role] / count:.2f} | {hits[role] / max(1, reported[role]):.2f} |")


if __name__ == "__main__":
    main()
