"""How often the summary names the kind of a screen, and how often rightly: `python -m models.validation.kinds`."""

from pathlib import Path

import click

from a11yd.schema.geometry import Box
from a11yd.tree.layout.builder import build
from a11yd.tree.speech.screen_kinds import kind_of
from a11yd.vision import image_files
from a11yd.vision.recogniser import Recogniser

LABELS = Path(__file__).with_suffix(".txt")


@click.command()
def main() -> None:
    """On the screenshots that the other two validation commands have taken."""
    rows = [line.split() for line in LABELS.read_text().splitlines() if not line.startswith("#")]
    recogniser, cases = Recogniser(), []
    for file in sorted([*Path("build/validation").glob("*.png"), *Path("build/pairs").glob("*/*-0.png")]):
        truth = next((kind for kind, *names in rows if any(file.match(f"{name}.png") for name in names)), "")
        pixels = image_files.load(file)
        cases.append((truth, named := kind_of(build(recogniser.recognise(pixels).elements, Box.of(pixels.shape)))))
        if named not in ("", truth):
            click.echo(f"{file} is called {named}.")
    right = sum(truth == named != "" for truth, named in cases)
    click.echo(
        f"Of {len(cases)} screens, {sum(bool(truth) for truth, _ in cases)} are of a kind. "
        f"{sum(bool(named) for _, named in cases)} are named, {right} rightly."
    )


if __name__ == "__main__":
    main()
