import pytest
from PySide6.QtCore import QPointF


@pytest.mark.parametrize(
    ("name", "to", "key", "value"),
    [("near", (2, 0), "near", 2), ("far", (7, 0), "far", 7), ("fov", (6, 1.608), "fov_y", 30)],
)
def test_the_sections_handles_are_dragged_in_real_units(user, name, to, key, value):
    plot = user.panels["section"].view

    def place(x, y):
        return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))

    start = place(*user.panels["section"].handles[name].pos())
    user.drag(plot.viewport(), start, place(*to) - start)
    assert user.scene.get(f"projection.{key}") == pytest.approx(value, rel=0.04)
    assert user.store.history.count() == 1
