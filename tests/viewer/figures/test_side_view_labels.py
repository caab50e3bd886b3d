import frustumlab as fl
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import LIGHT
from frustumlab.figures.shapes import Label
from frustumlab.figures.side_view import Orbit, lay_out_side_view
from helpers import frame_of


def test_labels_that_can_fall_on_an_object_have_a_plate_behind_them():
    stage = lay_out_side_view(frame_of(fl.Scene()), Orbit(), (720, 440), LIGHT, Marks())
    plates = {shape.text: shape.plate for shape in stage.shapes if isinstance(shape, Label)}
    assert plates == dict.fromkeys(["x", "y", "z", "eye", "up", "near 1", "far 10"], LIGHT.background)
