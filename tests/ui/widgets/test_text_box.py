import pytest
from PySide6.QtWidgets import QLineEdit

from user import pixels_of


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.0001", 1e-4), ("1e6", 1e6), ("0", 0), ("0,25", 0.25), ("1/8", 0.125), ("near", 1), ("1,000", 1)],
)
def test_numbers_are_typed_exactly_and_nonsense_changes_nothing(user, text, value):
    user.type("projection.near", text)
    assert user.scene.projection.near == float(user.control("projection.near").text()) == value


def test_a_narrow_box_shows_the_digits_that_fit_and_all_of_them_while_it_has_the_focus(user):
    user.store.edit({"projection.kind": "matrix"})
    box = user.control("projection.rows", QLineEdit, 1)
    user.type(box, "-0.0001234567")
    user.click(user.control("projection.rows", QLineEdit, 0))
    assert box.fontMetrics().horizontalAdvance(box.text()) < box.width() - 6
    assert float(box.text()) == pytest.approx(-0.0001234567, rel=0.2)
    user.click(box)
    assert box.text() == "-0.0001234567"
    assert user.store.frame.shown_camera.projection[0, 1] == -0.0001234567


def test_the_boxes_of_a_vector_show_their_axes(user):
    user.panel("camera")
    user.store.edit({"camera.target": (1, 1, 1)})
    user.settle()
    boxes = [user.control("camera.target", QLineEdit, axis) for axis in range(3)]
    assert [(box.accessibleName(), box.text()) for box in boxes] == [(f"Target {axis}", "1") for axis in "xyz"]
    assert len({pixels_of(box.grab().toImage())[:, :12].tobytes() for box in boxes}) == 3
