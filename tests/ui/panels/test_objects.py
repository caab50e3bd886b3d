from PySide6.QtCore import QPoint


def test_objects_are_added_duplicated_reordered_and_removed(user):
    def names():
        return [item.name for item in user.scene.objects]

    panel = user.panel("objects")
    user.pick(panel.add_menu, "Torus")
    user.click("Duplicate")
    user.click("Draw earlier")
    assert names() == ["cube", "torus 2", "torus"]
    user.click(panel.list.viewport(), QPoint(20, 5))
    user.click("Draw later")
    assert names() == ["torus 2", "cube", "torus"]
    for left in (["torus 2", "torus"], ["torus 2"], []):
        user.click("Remove")
        assert names() == left
    user.settle()
    assert "no objects" in user.window.camera_view.reason.text()
