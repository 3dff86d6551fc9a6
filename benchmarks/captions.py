"""Scores captions against people's: `a11yd scan *.jpg --format json | python -m benchmarks.captions captions.json`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import click

FILLERS = set("a an the of in on at to and with is are its it his her their that by for from next some two".split())


def guesses(node: dict[str, Any]) -> Iterator[tuple[int, str]]:
    if node["role"] == "image" and "Guess: " in node.get("description", ""):
        yield node["box"][2] * node["box"][3], node["description"].partition("Guess: ")[2]
    for child in node.get("children", []):
        yield from guesses(child)


def content(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]+", text.lower()) if word not in FILLERS}


def support(caption: str, references: list[str]) -> float:
    """The share of a caption's content words that a reference has too."""
    return len(content(caption) & content(" ".join(references))) / max(1, len(content(caption)))


@click.command()
@click.argument("references", type=Path)
def main(references: Path) -> None:
    """REFERENCES is a JSON list of objects, each with a `file` and its `captions`."""
    known = {entry["file"]: entry["captions"] for entry in json.loads(references.read_text())}
    scans = {Path(scan["source"]).name: list(guesses(scan["root"])) for scan in map(json.loads, sys.stdin)}
    ours = {file: max(found)[1] for file, found in scans.items() if found}
    rows = {
        "a11yd, against that photograph's captions": [support(ours[file], known[file]) for file in ours],
        "a11yd, against another's": [
            support(ours[file], known[other]) for file in ours for other in known if other != file
        ],
        "One person, against the others": [support(first, rest) for first, *rest in known.values()],
    }
    click.echo(f"{len(ours)} of {len(scans)} photographs have a caption.\n\n| Caption | Words supported |\n|---|---|")
    for name, shares in rows.items():
        click.echo(f"| {name} | {mean(shares):.2f} |")


if __name__ == "__main__":
    main()
