from PySide6.QtGui import QPainter, QPicture


def test_the_precision_question_offers_a_near_plane_that_cures_it(user):
    user.store.edit({"projection.near": 0.001, "state.depth_bits": 16})
    panel = user.panel("precision")
    user.type(panel.gap, "0.02")
    assert panel.answer.text().startswith("Yes")
    user.settle()
    user.click(panel.fix)
    assert panel.answer.text().startswith("No")


def test_the_distance_axis_is_numbered_from_near_to_far(user):
    panel = user.panel("precision")
    user.settle()
    picture = QPicture()
    with QPainter(picture) as painter:
        _, _, numbers = panel.view.getAxis("bottom").generateDrawSpecs(painter)
    assert [text for _, _, text in numbers] == ["1", "2", "5", "10"]
