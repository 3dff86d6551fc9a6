"""Photographs, cut-outs and app icons for generated pages, as data addresses."""

import base64
import io
import random
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

SHARE = Path("/usr/share")
SMALL_COPIES = Path("build/photos")
APP_ICONS = ["oxygen/base/64x64/apps", "Paper/48x48/apps", "Faenza/apps/64", "Yaru/48x48/apps", "mate/48x48/apps"]


def make_small_copies() -> None:
    """Wallpapers are too large to decode for each page."""
    SMALL_COPIES.mkdir(parents=True, exist_ok=True)
    for pattern in ("backgrounds/**/*.jpg", "wallpapers/*/contents/screenshot.*"):
        for file in SHARE.glob(pattern):
            copy = SMALL_COPIES / f"{'-'.join(file.with_suffix('').parts[3:])}.jpg"
            if not copy.exists():
                with Image.open(file) as photo:
                    photo.thumbnail((900, 900))
                    photo.convert("RGB").save(copy, quality=90)


@cache
def _files(folder: Path, pattern: str) -> list[Path]:
    return sorted(file for file in folder.glob(pattern) if not file.is_symlink())


def _address(picture: Image.Image) -> str:
    packed, form = io.BytesIO(), "png" if picture.mode == "RGBA" else "jpeg"
    picture.save(packed, form, quality=90, compress_level=1)
    return f"data:image/{form};base64,{base64.b64encode(packed.getvalue()).decode()}"


def _stamp(rng: random.Random, size: tuple[int, int]) -> Image.Image:
    while True:
        file = rng.choice(_files(SHARE / "tuxpaint/stamps", "**/*.png"))
        if "alphabets" not in file.parts and file.stat().st_size < 150_000:
            stamp = Image.open(file).convert("RGBA")
            if 0.4 < stamp.width / stamp.height < 2.5:
                return ImageOps.contain(stamp.crop(stamp.getbbox()), size, Image.Resampling.BILINEAR)


def photo(rng: random.Random, width: int, height: int, plain: bool = False) -> str:
    """Part of a wallpaper. Unless it is `plain`, things are pasted on it, as real photographs are busier."""
    source = Image.open(rng.choice(_files(SMALL_COPIES, "*.jpg")))
    scale = min(source.width / width, source.height / height) * rng.uniform(0.5, 1)
    x, y = rng.uniform(0, source.width - width * scale), rng.uniform(0, source.height - height * scale)
    picture = source.resize((width, height), Image.Resampling.BILINEAR, (x, y, x + width * scale, y + height * scale))
    things = 0 if plain else rng.choice([0, 1, 2, 4, 7])
    if things and rng.random() < 0.3:  # a product shot or a banner
        tint = rng.choice([(rng.randint(215, 245),) * 3, tuple(rng.choices(range(60, 256), k=3))])
        picture = Image.new("RGB", picture.size, tint)
    if not plain and rng.random() < 0.5:
        picture = _furnished(picture, rng)
    for _ in range(things):
        stamp = _stamp(rng, (round(width * rng.uniform(0.4, 1)), round(height * rng.uniform(0.5, 1.1))))
        centre = rng.uniform(0.2, 0.8) * width, rng.uniform(0.3, 0.8) * height
        picture.paste(stamp, (round(centre[0] - stamp.width / 2), round(centre[1] - stamp.height / 2)), stamp)
    return _address(ImageEnhance.Color(picture).enhance(rng.choice([0, 0.5, 0.8, 1, 1, 1])))


def _furnished(picture: Image.Image, rng: random.Random) -> Image.Image:
    """Wallpapers show nature. Rooms and streets have plain faces and straight edges, much as widgets do."""
    faces = picture.copy()
    for _ in range(rng.randint(3, 30)):
        x, y, slant = rng.uniform(-0.1, 1), rng.uniform(-0.1, 1), rng.choice([0, rng.gauss(0, 0.08)])
        width, height = (rng.choice([0.015, 0.1, 0.25, 0.6]) * rng.uniform(0.5, 1.5) for _ in range(2))
        corners = [(x, y), (x + width, y + slant), (x + width - slant, y + height + slant), (x - slant, y + height)]
        grey = rng.randint(10, 245)
        colour = tuple(grey + round(rng.gauss(0, 16)) for _ in range(3))
        ImageDraw.Draw(faces).polygon([(a * picture.width, b * picture.height) for a, b in corners], colour)
    return Image.blend(picture, faces.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1))), rng.uniform(0.7, 0.95))


def cut_out(rng: random.Random, side: int) -> str:
    return _address(_stamp(rng, (side, side)))


def app_icon(rng: random.Random, side: int) -> str:
    icon = Image.open(rng.choice(_files(SHARE / "icons" / rng.choice(APP_ICONS), "*.png"))).convert("RGBA")
    return _address(ImageOps.contain(icon.crop(icon.getbbox()), (side, side)))
