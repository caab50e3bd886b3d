"""numpy, OpenCV and LaTeX."""

import re

from frustumlab.camera.pinhole import as_pinhole
from frustumlab.codegen.literals import format_numbers, format_rows
from frustumlab.codegen.spec import CodeSpec
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix4


def numpy(spec: CodeSpec) -> str:
    state = spec.state
    width, height = spec.camera.size
    row = "(1 + y)" if spec.camera.rules.y_down else "(1 - y)"
    depth = f"{'on' if state.depth_test else 'off'}, {state.depth_func}, cleared to {state.clear_depth:g}"
    return f'''
import numpy as np

{spec.heading("#")}
projection = np.array([{format_rows(spec.projection, row_template="[{}]")}])
view = np.array([{format_rows(spec.camera.view, row_template="[{}]")}])


def to_window(point):
    """A world point to pixels from the top left, and depth."""
    clip = projection @ view @ [*point, 1]
    x, y, z = clip[:3] / clip[3]
    return (1 + x) * {width} / 2, {row} * {height} / 2, {"z" if spec.camera.rules.zero_to_one else "(1 + z) / 2"}


# Depth test {depth}. Cull {state.cull}; the front is {state.front_face}.
'''


def opencv(spec: CodeSpec) -> str:
    lens, pose = as_pinhole(spec.camera)
    if lens.fisheye:
        count = 4
        call = "cv2.fisheye.projectPoints(points, rvec, tvec, K, distortion, alpha=K[0, 1] / K[0, 0])"
    else:
        count = next(size for size in (5, 8, 12, 14) if size >= len(lens.distortion))  # the lengths OpenCV takes
        call = "cv2.projectPoints(points, rvec, tvec, K, distortion)"
    coefficients = list(lens.distortion[:count])
    coefficients += [0.0] * (count - len(coefficients))
    skew = ""
    if lens.skew and not lens.fisheye:
        skew = "\n    # cv2.projectPoints ignores the skew in K[0, 1]."
    return f"""
import cv2
import numpy as np

# For a {lens.width}x{lens.height} image. Whole numbers are pixel centres.
K = np.array([{format_rows(lens.k(), row_template="[{}]")}])
distortion = np.array([{format_numbers(coefficients)}])
rvec = np.array([{format_numbers(pose.rvec)}])
tvec = np.array([{format_numbers(pose.tvec)}])


def to_pixels(world_points):{skew}
    points = np.array(world_points, float).reshape(-1, 1, 3)
    return {call}[0].reshape(-1, 2)
"""


def latex(spec: CodeSpec) -> str:
    def typeset(matrix: Matrix4) -> str:
        rows = (
            " & ".join(re.sub(r"e(-?\d+)", r" \\times 10^{\1}", number_text(cell, 5)) for cell in row)
            for row in matrix.round(15)
        )
        return "\\begin{pmatrix}\n  " + " \\\\\n  ".join(rows) + "\n\\end{pmatrix}"

    return f"""
{spec.heading("%")}
% Needs \\usepackage{{amsmath}}.
\\[
P = {typeset(spec.projection)}
\\]
\\[
V = {typeset(spec.camera.view)}
\\]
"""
