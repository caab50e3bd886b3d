import numpy as np
import pytest

from frustumlab.figures.shapes import Label, Lines
from frustumlab.figures.winding import winding_marks
from helpers import APIS, RED, changed, draw, flat, frame_of, mask

SIZE = (400, 400)
CORNERS = [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]


def marks(scene):
    return winding_marks(frame_of(scene, SIZE), 0, SIZE)


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("step", [1, -1])
def test_the_arrow_runs_counterclockwise_on_what_the_gpu_keeps(api, step):
    scene = flat({"mesh": CORNERS[::step], "primitive": "triangles", "color": RED}, state__api=api)
    shapes, _ = marks(scene)
    (arc,) = (shape.segments[:, 0] for shape in shapes if isinstance(shape, Lines) and shape.joined)
    is_counterclockwise = np.linalg.det(arc[[5, 10]] - arc[0]) < 0  # y runs down the picture
    assert is_counterclockwise == mask(draw(scene.set("state.cull", "back")), RED).any()
    numbers = {shape.text: shape.at for shape in shapes if isinstance(shape, Label)}
    assert min(numbers, key=lambda text: numbers[text][1]) == ("3" if step == 1 else "1")  # the top corner


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ({}, (6, 0)),
        ({"state__depth_test": False}, (0, 6)),
        ({"state__cull": "front"}, (0, 6)),
        ({"projection__reversed_z": True, "state__depth_func": "greater", "state__clear_depth": 0}, (6, 0)),
        ({"display__draw_limit": 2}, (2, 0)),
        ({"objects__0__position": [0, 0, 9]}, (0, 0)),
        ({"objects__0__scale": [0, 0, 0]}, (0, 0)),
    ],
)
def test_only_triangles_in_sight_are_marked(changes, counts):
    assert marks(changed(**changes))[1] == "In sight: {} counterclockwise, {} clockwise".format(*counts)


def test_a_fine_mesh_is_left_unmarked():
    assert marks(changed(objects__0__mesh="sphere")) == ([], "Winding is shown for at most 200 triangles")
