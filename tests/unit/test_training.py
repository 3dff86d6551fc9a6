"""Labelling, a few steps of training, resuming and export, on a drawn screen."""

import json
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from PIL import Image, ImageDraw

from a11yd.vision.detection.detector import Detector
from models.data.labels import label
from models.data.toolkits.base import Region, Shot


@pytest.fixture
def shot():
    plain = Image.new("RGB", (200, 60), "#ddd")
    canvas = ImageDraw.Draw(plain)
    canvas.rectangle((12, 22, 25, 35), "white", "black")
    canvas.text((34, 22), "Wrap lines", "black", font_size=13)
    struck = plain.copy()
    ImageDraw.Draw(struck).line((34, 30, 99, 30), "red")
    return Shot(plain, struck, [Region("checkbox", (8, 18, 150, 22), ["checked", "flat"])], 13, popup=False)


def test_labels_give_the_line_and_the_mark_alone(shot):
    line, mark = label(shot)
    assert (line.role, line.box[0], line.box[2]) == ("text", 34, 66)
    assert (mark.role, mark.box, mark.states) == ("checkbox", (12, 22, 14, 14), ["checked"])


def test_training_resumes_and_exports_a_model_that_runs(shot, tmp_path):
    torch = pytest.importorskip("torch")
    shot.plain.save(tmp_path / "a.png")
    (tmp_path / "drawn-0.json").write_text(
        json.dumps([{"file": "a.png", "popup": False, "labels": [*map(asdict, label(shot))]}])
    )
    command = [sys.executable, "-m", "models.elements", "--screens", tmp_path, "--state", tmp_path / "run.pt"]
    command += ["--onnx", tmp_path / "net.onnx", "--checkpoint", tmp_path / "half.pt"]
    command += ["--start-from", "models/elements/checkpoint.pt"]
    for steps in ("1", "2"):
        subprocess.run([*command, "--steps", steps], check=True, capture_output=True)
    shipped, trained = (torch.load(file) for file in ("models/elements/checkpoint.pt", tmp_path / "half.pt"))
    counter = "down.0.0.1.num_batches_tracked"
    assert trained[counter] == shipped[counter] + 2
    assert "checkbox" in [
        element.role for element in Detector(1, tmp_path / "net.onnx").detect(np.asarray(shot.plain)).elements
    ]
