"""Image files as people have them, and `a11yd scan` and `a11yd audit` as real processes."""

import io
import json
import os
import resource
import socket
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from a11yd.vision import image_files

WORDS = "Faint words here"
MEMORY_CAP = 1500 * 2**20  # of address space; the pixels of `vast_png` alone would need more
CLEAN = Image.new("RGB", (320, 120), "white")
ImageDraw.Draw(CLEAN).text((40, 40), WORDS, fill="#a0a0a0", font_size=16)  # faint, so that an audit finds it
DEEP = np.asarray(CLEAN).astype(np.uint16) * 257


def saved(picture, form, **options):
    picture.save(packed := io.BytesIO(), form, **options)
    return packed.getvalue()


def turned(form, **options):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(CLEAN.rotate(90, expand=True), form, exif=exif, **options)


def ink_on_nothing():
    picture = Image.new("RGBA", CLEAN.size, "black")
    picture.putalpha(CLEAN.convert("L").point(lambda shade: 255 - shade))
    return picture


def vast_png(side):
    """A whole, true PNG that is never unpacked here."""

    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    packer, row = zlib.compressobj(1), bytes(1 + side // 8)
    rows = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


PNG = saved(CLEAN, "PNG")
GOOD = {
    "clean.png": PNG,
    "palette.png": saved(CLEAN.quantize(), "PNG"),
    "alpha.png": saved(ink_on_nothing(), "PNG"),
    "grey16.png": cv2.imencode(".png", DEEP[..., 0])[1].tobytes(),
    "colour16.png": cv2.imencode(".png", DEEP)[1].tobytes(),
    "cmyk.jpg": saved(CLEAN.convert("CMYK"), "JPEG", quality=95),
    "turned.jpg": turned("JPEG", quality=95),
    "lossy.webp": saved(CLEAN, "WEBP", quality=95),
    "alpha.webp": saved(ink_on_nothing(), "WEBP", lossless=True),
    "packed.tif": saved(CLEAN, "TIFF", compression="tiff_lzw"),
    "turned.tif": turned("TIFF"),
    "grey16.tif": cv2.imencode(".tif", DEEP[..., 0])[1].tobytes(),
    "big-endian16.tif": saved(Image.fromarray(DEEP[..., 0].astype(">u2")), "TIFF"),
    "colour16.tif": cv2.imencode(".tif", DEEP)[1].tobytes(),
    "plain.bmp": saved(CLEAN, "BMP"),
    "plain.gif": saved(CLEAN, "GIF"),
    "plain.ppm": saved(CLEAN, "PPM"),
    "grey16.pgm": cv2.imencode(".pgm", DEEP[..., 0])[1].tobytes(),
    "plain.avif": saved(CLEAN, "AVIF", quality=95),
    "a PNG by the wrong name.jpg": PNG,
}
ODD_NAMES = ["two  words.png", "new\nline.png", "./-dash.png", "./-", os.fsdecode(b"caf\xe9.png"), "\x1b[2J{0}%s.png"]
SCRAMBLED_TIFF = GOOD["packed.tif"][:8] + b"\xff" * 200 + GOOD["packed.tif"][208:]  # libtiff prints a line on this
BAD = {
    **{
        f"cut-{name}": (GOOD[name][: len(GOOD[name]) * 2 // 3], "truncated")
        for name in ("clean.png", "cmyk.jpg", "lossy.webp", "packed.tif", "turned.tif", "plain.bmp")
    },
    "scrambled.tif": (SCRAMBLED_TIFF, "damaged"),
    "empty.png": (b"", "is empty"),
    "words.png": (b"not a picture", "not an image"),
    "missing.png": (None, "No such file"),
    "long" * 99: (None, "too long"),
    "drawing.eps": (saved(CLEAN, "EPS"), "not an image"),
    "large.png": (vast_png(6008), "36 million pixels"),
    "larger.png": (vast_png(10_000), "36 million pixels"),  # Pillow warns of this one, and refuses the next
    "largest.png": (vast_png(48_000), "36 million pixels"),
}


@pytest.fixture
def a11yd(tmp_path):
    def run(*arguments, **options):
        environment = {"PATH": str(tmp_path), "HOME": str(tmp_path), "LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
        return subprocess.run([sys.executable, "-m", "a11yd", *arguments], cwd=tmp_path, env=environment, **options)

    return run


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def pipe_with(content):
    reading, writing = os.pipe()
    with open(writing, "wb") as stream:
        stream.write(content)
    return open(reading, "rb")


@pytest.mark.parametrize("name", GOOD)
def test_each_format_gives_the_clean_pixels(tmp_path, name):
    (tmp_path / name).write_bytes(GOOD[name])
    assert np.abs(image_files.load(tmp_path / name) - np.asarray(CLEAN, int)).max() <= 16  # lossy ones differ a little


def words_in_scans(output):
    return [json.loads(line)["root"]["children"][0]["name"] for line in output.splitlines()]


def words_in_audit(output):
    return [node["target"][0] for rule in json.loads(output)["violations"] for node in rule["nodes"]]


@pytest.mark.parametrize(("command", "words_in"), [("scan", words_in_scans), ("audit", words_in_audit)])
def test_formats_odd_names_and_pipes_read_like_a_clean_file(a11yd, tmp_path, command, words_in):
    named = GOOD | dict.fromkeys(ODD_NAMES, PNG)
    for name, content in named.items():
        (tmp_path / name).write_bytes(content)
    with pipe_with(GOOD["packed.tif"]) as pipe:
        sources = [*named, "-", f"/dev/fd/{pipe.fileno()}"]
        done = a11yd(command, *sources, "--format", "json", input=PNG, pass_fds=[pipe.fileno()])
    assert done.stderr == b""
    assert [WORDS in words for words in words_in(done.stdout)] == [True] * len(sources)


@pytest.mark.parametrize(
    ("command", "form"), [("scan", "text"), ("scan", "html"), ("audit", "text"), ("audit", "sarif"), ("audit", "html")]
)
def test_an_odd_name_breaks_no_output(a11yd, tmp_path, command, form):
    (tmp_path / (name := os.fsdecode(b"caf\xe9\n\x1b[2J.png"))).write_bytes(PNG)
    done = a11yd(command, name, "--format", form)
    assert (done.stderr, done.returncode) == (b"", int(command == "audit"))
    assert WORDS in done.stdout.decode()
    assert form == "html" or b"\x1b" not in done.stdout


def test_standard_input_may_be_a_socket(a11yd):
    ours, theirs = socket.socketpair()
    with ours:
        ours.sendall(PNG)
    with theirs:
        assert WORDS in a11yd("scan", "/dev/stdin", stdin=theirs).stdout.decode()


@pytest.mark.parametrize(("command", "exit_code"), [("scan", 1), ("audit", 2)])
def test_each_bad_file_gets_one_line_in_little_memory_and_starts_no_program(a11yd, tmp_path, command, exit_code):
    for name, (content, _) in BAD.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    (tmp_path / "gs").write_text("#!/bin/sh\necho >started\n")
    (tmp_path / "gs").chmod(0o755)
    causes = {name: cause for name, (_, cause) in BAD.items()} | {"/dev/stdin": "larger than 300 MB"}
    with subprocess.Popen(["cat", "/dev/zero"], stdout=subprocess.PIPE) as endless:
        done = a11yd(command, *BAD, "-", stdin=endless.stdout, preexec_fn=cap_memory)
    assert (done.returncode, done.stdout) == (exit_code, b"")
    for line, (name, cause) in zip(done.stderr.decode().splitlines(), causes.items(), strict=True):
        assert name in line
        assert cause in line
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(("arguments", "exit_code"), [(["scan", "-"], 1), (["audit", "-"], 2), (["--help"], 1)])
def test_a_full_disk_gets_one_line_and_a_closed_pipe_none(a11yd, arguments, exit_code):
    with open("/dev/full", "wb") as full:
        done = a11yd(*arguments, input=PNG, stdout=full)
    assert (done.returncode, done.stderr) == (exit_code, b"Error: Cannot write the output: No space left on device.\n")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        done = a11yd(*arguments, input=PNG, stdout=closed)
    assert (done.returncode, done.stderr) == (exit_code, b"")
