import math
import re

import numpy as np
import pytest
from pyglm import glm

from diagram_probes import drawn, handle, spelled, texts
from frustumlab.figures.diagrams.derivation import CHECK, SOLVE_A, Derivation
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Polygon
from helpers import APIS, camera_of, changed

RAYS = changed(diagram__show="rays", projection__near=2, projection__far=9, diagram__point=(1, 1.5, -6))
OFF_AXIS = {"kind": "frustum", "left": -1, "right": 2, "bottom": -0.5, "top": 1.5, "near": 2, "far": 9}
LEFT_HANDED = {"kind": "matrix", "rows": np.array(glm.perspectiveLH_NO(1, 1.5, 2, 9), float)}


def value_of(parts, **names):
    """A cell as it is printed, worked out by Python."""
    text = re.sub(r"(?<=[\dfn])(?=[fn])", "*", spelled(parts).replace("−", "-"))
    return eval(text, names)


def printed_matrix(scene, **names):
    cells = Derivation(camera_of(scene).lens, np.zeros(3), SOLVE_A, DARK).cells()
    return [[value_of(parts, **names) for parts in row] for row in cells]


def test_the_numbers_are_filled_in():
    assert "y′ = (n · y)/(-z) = (2 · 1.5)/(6) = 0.5" in texts(RAYS)
    assert {"n = 2", "-z = 6", "y = 1.5", "y′ = 0.5"} <= set(texts(RAYS))


@pytest.mark.parametrize("point", [(0, 1.5, -6), (0, -2, -3), (0, 0.5, -1)])
def test_both_triangles_are_drawn_to_one_scale(point):
    shapes = drawn(RAYS.set("diagram.point", point)).drawing.shapes
    triangles = {
        shape.color: shape.corners
        for shape in shapes
        if isinstance(shape, Polygon) and shape.opacity < 1 and len(shape.corners) == 3
    }
    large, small = ((triangles[color][2] - triangles[color][0]) * (1, -1) for color in (DARK.selected, DARK.near))
    scale = small[0] / 2
    assert large / scale == pytest.approx([-point[2], point[1]])
    assert small[1] / small[0] == pytest.approx(large[1] / large[0])


@pytest.mark.parametrize(("api", "frustum"), [("opengl", glm.frustumRH_NO), ("direct3d", glm.frustumRH_ZO)])
def test_the_printed_formulas_make_glms_matrix(api, frustum):
    printed = printed_matrix(changed(RAYS, projection=OFF_AXIS, state__api=api), l=-1, r=2, b=-0.5, t=1.5, n=2, f=9)
    np.testing.assert_allclose(printed, np.array(frustum(-1, 2, -0.5, 1.5, 2, 9)), atol=1e-6)


def test_a_left_handed_matrix_is_derived_with_z_as_the_distance():
    scene, top = changed(RAYS, projection=LEFT_HANDED, diagram__point=(1, 1.5, 6)), 2 * math.tan(0.5)
    np.testing.assert_allclose(printed_matrix(scene, r=1.5 * top, t=top, n=2, f=9), LEFT_HANDED["rows"], atol=1e-5)
    assert "y′ = (n · y)/(z) = (2 · 1.5)/(6) = 0.5" in texts(scene)


@pytest.mark.parametrize("api", APIS[:3])
@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize("far", [9, math.inf])
def test_each_convention_gets_its_own_matrix_and_equations_that_it_solves(api, is_reversed, far):
    scene = changed(RAYS, state__api=api, projection__reversed_z=is_reversed, projection__far=far)
    matrix, top = camera_of(scene).projection, 2 * math.tan(math.pi / 8)
    np.testing.assert_allclose(printed_matrix(scene, r=top * 16 / 9, t=top, n=2, f=far), matrix, atol=1e-12)
    lines = [line for step in (4, 5, 6) for line in texts(scene.set("diagram.derivation", step))]
    equations = [each for line in lines if re.match(r"\(B\)|A = \(B\)", line) for each in line.split("      ")]
    assert len(equations) == 4
    for equation in equations:
        left, right = (
            eval(side, {"A": matrix[2, 2], "B": matrix[2, 3], "n": 2, "f": far}) for side in equation.split("=")
        )
        assert left == pytest.approx(right)


def test_the_matrix_fills_row_by_row():
    unknown = [texts(RAYS.set("diagram.derivation", step)).count("?") for step in range(CHECK + 1)]
    assert unknown == [16, 12, 8, 4, 0, 0, 0, 0]


def test_the_last_step_puts_the_point_where_glm_does():
    lines = texts(RAYS.set("diagram.derivation", CHECK))
    clip = glm.perspective(math.pi / 4, 16 / 9, 2, 9) * glm.vec4(1, 1.5, -6, 1)
    start = lines.index("÷ w") + 1
    assert [float(each) for each in lines[start : start + 4]] == pytest.approx(list(clip / clip.w), rel=5e-3)


def test_a_point_dragged_halfway_to_the_axis_is_half_as_high():
    start = handle(drawn(RAYS), "point")
    on_axis = handle(drawn(RAYS.set("diagram.point", (1, 0, -6))), "point").at
    assert start.changes_at((start.at + on_axis) / 2) == {"diagram.point": [1, 0.75, -6]}


def test_what_has_no_picture_is_said():
    assert any("not in front of the eye" in line for line in texts(RAYS.set("diagram.point", (0, 1, 2))))
    assert any("needs a perspective" in line for line in texts(RAYS.set("projection.kind", "orthographic")))
