from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton

import frustumlab as fl
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.scene import MOST_OBJECTS
from helpers import RED, changed, mask
from pass_scenes import FLAT_CAMERA, PIXELS, SIZE
from user import wait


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


def test_an_object_is_drawn_as_lines_and_given_a_matrix(user):
    user.panel("objects")
    user.choose(user.control("objects.0.primitive", QComboBox), "Lines")
    user.click(user.control("objects.0.matrix", QCheckBox))
    wait(1)
    user.type(user.control("objects.0.matrix", index=3), "0.5")
    item = user.scene.objects[0]
    assert (item.primitive, item.matrix[0]) == ("lines", (1, 0, 0, 0.5))
    user.click(user.control("objects.0.matrix", QCheckBox))
    user.choose(user.control("objects.0.primitive", QComboBox), "Automatic")
    assert user.scene == fl.Scene()


def test_a_new_object_is_seen_in_the_shown_pass_and_can_join_another(user):
    hud = {"projection": PIXELS, "camera": FLAT_CAMERA, "clear": "depth"}
    user.store.reset(fl.Scene(passes=[{}, hud], display={"shown_pass": 1}))
    panel = user.panel("objects")
    user.pick(panel.add_menu, "Plane")
    user.type("objects.1.color", RED)
    assert user.scene.objects[1].passes == (1,)
    assert mask(fl.render(changed(user.scene, style__lit=False), SIZE), RED).sum() > 500
    user.click_row(panel.list, "cube")
    assert user.store.shown_pass == 0
    user.pick(user.control("objects.0.passes", QPushButton).menu(), "Pass 1")
    assert user.scene.objects[0].passes == (0, 1)


def test_a_long_list_is_filtered_and_follows_a_click_in_the_picture(user):
    cubes = [{"name": f"box {n}", "position": (n - 150, 0, 0), "scale": (0.5, 0.5, 0.5)} for n in range(300)]
    user.store.reset(fl.Scene(objects=cubes))
    rows = user.panel("objects").list
    user.type(rows.filter_box, "BOX 29")
    assert (rows.model().rowCount(), user.store.selected) == (11, 0)
    user.click_row(rows, "box 295")
    assert user.control("objects.295.name").text() == "box 295"
    user.click(user.window.camera_view, user.in_picture(0.5, 0.5))
    user.settle()
    assert rows.currentIndex().data() == "151.  box 150"
    assert rows.viewport().rect().contains(rows.visualRect(rows.currentIndex()).center())
    user.press("Ctrl+E")
    keys = user.window.exporter.dialog.sweep_key
    assert keys.findText("objects.150.position.0") > 0
    assert keys.count() < 100


def test_a_full_scene_refuses_another_object(user):
    user.store.reset(fl.Scene(objects=[SceneObject(passes=())] * MOST_OBJECTS))
    user.click(user.panel("objects").duplicate)
    assert "the limit is 10,000" in user.notices.texts["error"]
