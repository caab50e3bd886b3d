import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

from frustumlab.formats.paste import decode
from helpers import numbers, vectors
from pasted_text import matches, readings

PRINTERS = {
    "flat": lambda rows: str(rows.T.ravel().tolist()),
    "numpy": lambda rows: repr(rows.astype(np.float32)),
    "glm": lambda rows: repr(glm.mat4(*rows.T.ravel())),
    "c": lambda rows: "float m[16] = {" + ", ".join(f"{cell:.7f}f" for cell in rows.T.ravel()) + "};",
    "unity": lambda rows: "\r\n".join("\t".join(f"{cell:.5f}" for cell in row) for row in rows),
    "spreadsheet": lambda rows: "\n".join(";".join(f"{cell:.7g}".replace(".", ",") for cell in row) for row in rows),
    "javascript": lambda rows: (
        "Float32Array(16) [" + ", ".join(map(str, rows.astype(np.float32).T.ravel().tolist())) + "]"
    ),
}
conventions = st.fixed_dictionaries(
    {
        "fov_y": st.sampled_from([30, 45, 60, 72.5, 90]),
        "aspect": st.sampled_from([1, 4 / 3, 16 / 9, 9 / 16]),
        "near": st.sampled_from([0.1, 0.3, 1]),
        "far": st.sampled_from([10, 50, 100]),
        "depth_range": st.sampled_from(["-1..1", "0..1"]),
        "handedness": st.sampled_from(["right", "left"]),
        "y_direction": st.sampled_from(["up", "down"]),
        "reversed_z": st.booleans(),
    }
)


def by_glm(values):
    name = f"perspective{values['handedness'][0].upper()}H_{'ZO' if values['depth_range'] == '0..1' else 'NO'}"
    planes = (values["near"], values["far"])[:: -1 if values["reversed_z"] else 1]
    rows = np.array(getattr(glm, name)(math.radians(values["fov_y"]), values["aspect"], *planes), float)
    return rows * [[1], [-1 if values["y_direction"] == "down" else 1], [1], [1]]


@settings(max_examples=4 * settings().max_examples)
@given(conventions, st.sampled_from(list(PRINTERS)))
def test_printing_then_decoding_round_trips_over_all_conventions(cli, values, printer):
    rows = by_glm(values)
    found = readings(cli, PRINTERS[printer](rows))
    assert any(matches(reading, values, 1e-2) for reading in found)
    np.testing.assert_allclose(found[0]["rows"], rows, atol=1e-5)


@given(conventions, vectors(3), numbers(5, 20))
def test_a_product_is_split_into_both(values, target, distance):
    look_at = glm.lookAtLH if values["handedness"] == "left" else glm.lookAtRH
    view = np.array(look_at(glm.vec3(target) + glm.vec3(0.6, 0.3, 0.8) * distance, glm.vec3(target), glm.vec3(0, 1, 0)))
    found = decode(PRINTERS["numpy"](by_glm(values) @ view))
    assert {reading.kind for reading in found} == {"product"}
    assert any(
        np.allclose(reading.camera.matrix(), view, atol=1e-3)
        and np.allclose(reading.lens.matrix(), by_glm(values), atol=1e-3)
        for reading in found
    )


def test_views_shifts_and_boxes_are_told_apart(cli):
    view = glm.lookAt((1, 2, 3), (0, 0, 0), (0, 1, 0))
    assert readings(cli, repr(view))[0]["kind"] == "view"
    np.testing.assert_allclose(readings(cli, repr(view))[0]["view"], np.array(view), atol=1e-5)
    assert readings(cli, repr(glm.frustum(0, 2, -1, 3, 1, 10)))[0]["shift"] == pytest.approx([1, 0.5])
    assert matches(
        readings(cli, repr(glm.ortho(-2, 2, -1, 1, 1, 10)))[0], {"fov_y": None, "aspect": 2, "near": 1, "far": 10}
    )


def test_rounding_that_loses_the_far_plane_is_said():
    text = " ".join(f"{cell:.4f}" for cell in np.array(glm.perspective(1, 1, 0.1, 1e5)).ravel())
    assert "rounding has lost it" in decode(text)[0].notes[0]
