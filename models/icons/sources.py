"""Collects icons from themes and packs, and gives each its name by its file's."""

import io
import pickle
import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image
from tqdm import tqdm

from a11yd.schema.elements import Pixels

THEMES, PACKS = Path("/usr/share/icons"), Path(__file__).parents[1] / "data/node_modules"
TRAINING = [
    *(THEMES / name for name in ("Adwaita", "breeze", "Papirus", "Tango", "gnome", "oxygen", "mate", "Faenza", "Numix",
      "Yaru", "nuoveXT2", "gnome-colors-common", "Paper", "suru", "HighContrast", "bloom")),
    *(PACKS / name for name in ("lucide-static/icons", "bootstrap-icons/icons", "@material-design-icons/svg",
      "@mdi/svg/svg", "@tabler/icons/icons", "@fluentui/svg-icons/icons", "@phosphor-icons/core/assets",
      "@fortawesome/fontawesome-free/svgs", "remixicon/icons")),
]  # fmt: skip
HELD_OUT = [THEMES / "elementary-xfce", PACKS / "ionicons/dist/svg"]
STYLE = re.compile(
    r"(-(symbolic|symbolic\.symbolic|outline|fill|filled|line|regular|sharp|light|thin|duotone|bold|\d\d))+$"
)
UNWANTED = re.compile(r"@\dx|/(8x8|\d{3}(x\d+)?|96(x96)?|84x84|64(x64)?|42x42|18x18|RTL)/|-rtl")
MOST_OF_A_NAME, UNNAMED = 10, 450  # from one source
NONE = ""


@dataclass
class Icon:
    """One drawing, in the sizes that it comes in."""

    name: str
    sizes: list[Pixels]  # RGBA
    is_symbolic: bool


def aliases() -> dict[str, str]:
    lines = [line for line in Path(__file__).with_name("names.txt").read_text().splitlines() if line[0] != "#"]
    return {alias: name for name, _, files in (line.partition(":") for line in lines) for alias in files.split()}


def collect(sources: list[Path], cache: Path) -> list[Icon]:
    if not cache.exists():
        icons = [icon for source in tqdm(sources, unit="source") for icon in _icons_in(source)]
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(pickle.dumps(icons))
    collected: list[Icon] = pickle.loads(cache.read_bytes())
    return collected


def _icons_in(source: Path) -> list[Icon]:
    if not source.is_dir():
        raise SystemExit(f"{source} is missing. Install it with: make data")
    known = aliases()
    # An unlisted "folder-star" is no fair example of "none of these", since "folder" would not be wrong.
    related = {word for alias in known for word in alias.split("-")} - {"x", "2", "s", "and", "to", "of", "in", "on"}
    files: dict[str, list[Path]] = {}
    for file in sorted(source.rglob("*.[sp][vn]g")):
        stem = file.stem.replace("_", "-")
        stem = stem if stem in known else stem.removesuffix("-symbolic") if THEMES in file.parents else stem
        stem = stem if stem in known else STYLE.sub("", stem)
        if not UNWANTED.search(str(file)) and file.exists():
            if stem in known:
                files.setdefault(known[stem], []).append(file)
            elif related.isdisjoint(stem.split("-")) and not file.is_symlink():
                files.setdefault(NONE, []).append(file)
    rng, icons = random.Random(source.name), []
    for name, found in files.items():
        found = sorted({file.resolve() for file in found})
        for file in rng.sample(found, min(len(found), MOST_OF_A_NAME if name else UNNAMED)):
            if sizes := _rendered(file):
                visible = sizes[-1][sizes[-1][..., 3] > 128][:, :3]
                if len(visible):
                    icons.append(Icon(name, sizes, bool(np.ptp(visible, axis=0).max() < 24)))
    return icons


def _rendered(file: Path) -> list[Pixels]:
    try:
        pictures: list[Path | io.BytesIO] = [file]
        if file.suffix == ".svg":
            pictures = [
                io.BytesIO(
                    bytes(resvg_py.svg_to_bytes(svg_path=str(file), height=side, dpi=96, skip_system_fonts=True))
                )
                for side in (16, 24, 32)
            ]
        return [np.asarray(Image.open(picture).convert("RGBA")) for picture in pictures]
    except KeyboardInterrupt:
        raise
    except BaseException:  # a few theme files are not valid SVG, and one makes the renderer panic
        return []
