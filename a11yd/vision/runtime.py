"""The one place that loads ONNX Runtime."""

import os
from pathlib import Path
from typing import TypeAlias

# Telemetry is on by default, and the switch is read on import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

WEIGHTS = Path(__file__).with_name("weights")

Model: TypeAlias = onnxruntime.InferenceSession


def load(file: Path, threads: int) -> Model:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Each model's own pool would keep the memory of the largest window that it ever saw.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Spinning threads would take the processor from the screen reader.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


def cores() -> int:
    return min(4, len(os.sched_getaffinity(0)))
