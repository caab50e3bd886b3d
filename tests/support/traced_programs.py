"""Records the cases of the programs in samples/traced with apitrace."""

import os
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import frustumlab as fl
from captured_programs import built
from frustumlab.programs.capture.conversion import convert_trace
from frustumlab.programs.diagnosis.report import check_program
from helpers import SAMPLES

CORE, FIXED_FUNCTION = (SAMPLES / "traced" / name for name in ("core.c", "fixed_function.c"))
_CALLS_WITH_LINES = "glDraw* glUniformMatrix* glGetUniformLocation glDisable glFrontFace glViewport glMultMatrix*"


class Recorded(NamedTuple):
    trace: Path
    covered: np.ndarray  # where the GPU drew in the third frame


@cache
def recorded(case, source=CORE, *, has_lines=False):
    program = built(source, "EGL GLU GL")
    trace, pixels = (program.with_name(f"{case}-{has_lines}.{suffix}") for suffix in ("trace", "rgba"))
    environment = os.environ | ({"APITRACE_BACKTRACE": _CALLS_WITH_LINES} if has_lines else {})
    command = ["apitrace", "trace", "--api", "egl", "-o", trace, program, case, pixels]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120)
    return Recorded(trace, np.fromfile(pixels, np.uint8).reshape(240, 320, 4)[::-1, :, :3].any(axis=2))


def report_of(trace, at_frame=None):
    return check_program(convert_trace(trace, at_frame))


def differing_share(scene, covered):
    """Of the pixels that the GPU covered."""
    return (fl.render(scene, samples=1)[..., :3].any(axis=2) ^ covered).sum() / covered.sum()


def dumped_calls(trace):
    """Each call's text by its number, as apitrace itself reads them."""
    command = ["apitrace", "dump", "--verbose", "--multiline=false", trace]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    parts = (line.partition(" ") for line in lines)
    return {int(number): text for number, _, text in parts if number.isdecimal()}
