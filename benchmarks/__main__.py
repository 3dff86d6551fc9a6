"""Measures speed and memory: `make benchmark SCREENS=folder`."""

from importlib.util import find_spec
from pathlib import Path

import click

from . import describing, live, routes, scan

PARTS = ("files", "dense", "daemon", "routes", "caption")


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(PARTS), multiple=True, default=PARTS, help="The parts to run.")
def main(folder: Path | None, only: tuple[str, ...]) -> None:
    """FOLDER holds PNG screenshots. Without it, that part is left out."""
    if folder and "files" in only:
        files = sorted(folder.glob("*.png"))
        if not files:
            raise click.UsageError(f"There are no PNG files in {folder}.")
        scan.compare(f"{len(files)} files", files)
    if "dense" in only:
        scan.compare_dense()
    if "daemon" in only:
        live.measure()
    if "routes" in only:
        routes.measure()
    if "caption" in only and find_spec("transformers"):
        describing.measure()


if __name__ == "__main__":
    main()
