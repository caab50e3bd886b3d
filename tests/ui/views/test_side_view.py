import numpy as np
from PySide6.QtCore import QPoint

from frustumlab.figures.side_view import PRESETS
from user import pixels_of


def test_the_side_view_has_its_own_orbit_and_presets(user):
    view = user.window.side_view
    before = pixels_of(view.grabFramebuffer())
    user.drag(view, view.rect().center(), QPoint(60, 30))
    assert not np.array_equal(pixels_of(view.grabFramebuffer()), before)
    for name in ("Top", "Front", "Side"):
        user.click(user.button(name, view.parentWidget()))
        assert view.viewpoint == PRESETS[name.lower()]
    assert np.array_equal(pixels_of(view.grabFramebuffer()), before)
    assert user.store.history.count() == 0
