import math

import numpy as np
import pytest
from pyglm import glm

from diagram_probes import drawn, handle, table_row, texts
from frustumlab.figures.diagrams.depth_curve import distances_stored_alike, toy_depths
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Lines
from helpers import camera_of, changed

CURVE = changed(projection__near=2, projection__far=20, diagram={"show": "depth-curve", "distance": 8})
PROJECTIONS = {
    "ordinary": glm.perspectiveRH_ZO(1, 1, 2, 20),
    "reversed": glm.perspectiveRH_ZO(1, 1, 20, 2),
}


def glm_depth(direction, distance):
    clip = PROJECTIONS[direction] * glm.vec4(0, 0, -distance, 1)
    return clip.z / clip.w


@pytest.mark.parametrize("direction", PROJECTIONS)
@pytest.mark.parametrize("buffer", ["integer", "float"])
def test_each_step_has_a_tick_on_both_axes_where_glm_puts_it(direction, buffer):
    diagram = drawn(changed(CURVE, diagram__direction=direction, diagram__buffer=buffer))
    plot = diagram.handles[0].track
    lines = [shape for shape in diagram.drawing.shapes if isinstance(shape, Lines) and shape.color == DARK.ink]
    on_left, below = np.split(next(each for each in lines if not each.joined).segments[:, 0], 2)
    depths, distances = (plot.bottom - on_left[:, 1]) / plot.height, 20 * (below[:, 0] - plot.left) / plot.width
    assert depths == pytest.approx(toy_depths(buffer, 4))
    assert [glm_depth(direction, each) for each in distances] == pytest.approx(depths, abs=1e-6)


def test_the_toy_buffers_are_laid_out_as_real_ones():
    assert toy_depths("integer", 2) == pytest.approx([0, 1 / 3, 2 / 3, 1])
    assert (32 * toy_depths("float", 4)).tolist() == [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32]
    # With four bits of mantissa, it is a half float's bottom end with the last six bits left at 0.
    halves = (np.arange(257, dtype=np.uint16) << 6).view(np.float16).astype(float)
    assert toy_depths("float", 8).tolist() == (halves / halves[-1]).tolist()


def test_the_band_holds_just_the_distances_that_round_alike():
    nearest, farthest = distances_stored_alike(camera_of(CURVE).lens, toy_depths("integer", 4), 9)
    distances = np.linspace(2, 20, 9001)
    stored = np.array([round(15 * glm_depth("ordinary", each)) for each in distances])
    alike = distances[stored == round(15 * glm_depth("ordinary", 9))]
    assert (nearest, farthest) == pytest.approx((alike[0], alike[-1]), abs=0.003)


def test_the_numbers_are_filled_in():
    assert f"= (1/2 - 1/8)/(1/2 - 1/20) = {glm_depth('ordinary', 8):.4f}" in texts(CURVE)
    assert f"= (1/8 - 1/20)/(1/2 - 1/20) = {glm_depth('reversed', 8):.4f}" in texts(
        CURVE.set("diagram.direction", "reversed")
    )
    assert f"Depth is 0.5 at a distance of {2 * 2 * 20 / 22:.2f}." in texts(CURVE)
    (step,) = table_row(CURVE, "16-bit", 1)
    assert (glm_depth("ordinary", 8 + 100 * step) - glm_depth("ordinary", 8)) * 65535 == pytest.approx(100, rel=0.03)


def test_without_perspective_depth_is_in_proportion():
    scene = CURVE.set("projection", {"kind": "orthographic", "near": -2, "far": 18})
    assert "= (8 - (-2))/(18 - (-2)) = 0.5" in texts(scene)


@pytest.mark.parametrize(("is_logarithmic", "middle"), [(False, 10), (True, round(math.sqrt(2 * 20), 2))])
def test_a_drag_reads_the_axis(is_logarithmic, middle):
    grip = handle(drawn(CURVE.set("diagram.logarithmic", is_logarithmic)), "distance")
    assert grip.changes_at(grip.track.centre) == {"diagram.distance": middle}
    assert grip.changes_at(np.zeros(2)) == {"diagram.distance": 2}
