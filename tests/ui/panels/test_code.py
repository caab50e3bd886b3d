from PySide6.QtWidgets import QApplication


def test_the_code_panel_is_live(user):
    panel = user.panel("code")
    user.choose(panel.target, "three.js")
    user.type("projection.fov_y", "61")
    user.click(panel.copy)
    assert "PerspectiveCamera(61.0," in QApplication.clipboard().text()
