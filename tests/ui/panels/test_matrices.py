import json

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QSlider

import frustumlab as fl


def test_a_drag_is_one_undo_step_and_lights_its_cells(user):
    slider, grid = user.control("projection.near", QSlider), user.panels["matrices"].grids["P"]
    user.drag(slider, slider.rect().center(), QPoint(-30, 0))
    dragged = user.scene
    assert dragged.projection.near < 0.1
    assert list(grid.highlights) == [(2, 2), (2, 3)]
    user.press("Ctrl+Z")
    assert user.scene == fl.Scene()
    user.press("Ctrl+Shift+Z")
    assert user.scene == dragged
    user.click("Copy P")
    np.testing.assert_allclose(json.loads(QApplication.clipboard().text()), user.store.frame.shown_camera.projection)
    user.click(grid, QPoint(grid.width() * 3 // 8, grid.height() * 3 // 8))
    assert "1 / tan(fov / 2)" in user.panels["matrices"].formula.text()
