"""Compares our picture of each trace's usual frame with apitrace's own replay, and prints the verdict.

    xvfb-run python scripts/compare_replay.py TRACE...

A surface that lighting leaves black is still covered, so the replay's depth buffer counts as well as its colours.
"""

import argparse
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from PIL import Image

import frustumlab as fl
from frustumlab.programs.capture.child_process import read_trace
from frustumlab.programs.diagnosis.report import check_program

MOST_DIFFERING_SHARE = 0.005  # of the pixels that either picture covers


def replayed(trace, call):
    """The colours, and the depths if there are any, after this call."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["apitrace", "dump-images", "--mrt", f"--calls={call}", "-o", f"{folder}/", trace]
        subprocess.run(command, check=True, capture_output=True)
        images = {path.stem.rpartition("-")[2]: np.asarray(Image.open(path)) for path in Path(folder).iterdir()}
    if "mrt0" not in images:
        sys.exit(f"apitrace gives no picture for call {call} of {trace}.")
    return images["mrt0"][..., :3], images.get("z")


def compare(trace):
    report = check_program(read_trace(trace))
    scene = report.reading.scene
    colors, depths = replayed(trace, report.reading.recorded_frame.end_where.call)
    background = np.frombuffer(bytes.fromhex(scene.image.background[1:7]), np.uint8).astype(int)
    in_replay, in_ours = (
        np.abs(each[..., :3] - background).max(axis=2) > 1 for each in (colors, fl.render(scene, samples=1))
    )
    if depths is not None:
        in_replay |= np.atleast_3d(depths)[..., 0] < depths.max()
    differing, covered = (in_replay ^ in_ours).sum(), (in_replay | in_ours).sum()
    problems = ", ".join(finding.code for finding in report.problems)
    print(f"{trace.name}: {differing:,} of {covered:,} pixels differ; {report.verdict} {problems}")
    return not problems and differing <= MOST_DIFFERING_SHARE * covered


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", type=Path, nargs="+")
    warnings.simplefilter("ignore", UserWarning)
    failed = [trace for trace in parser.parse_args().traces if not compare(trace)]
    sys.exit(1 if failed else 0)
