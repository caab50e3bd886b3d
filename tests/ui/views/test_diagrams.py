from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox

import frustumlab as fl
from frustumlab.scene.diagram import DIAGRAMS
from user import pixels_of, wait_until
from window_fit import misfits


def opened(user, lesson):
    user.window.document.open(lesson)
    user.settle()
    return user.window.side_stack.diagram_views[user.scene.diagram.show]


def test_the_panes_title_and_the_menu_swap_the_side_view_for_a_diagram(user):
    window, width = user.window, user.window.side_view.width()
    user.pick(user.button("Side view ▾").menu(), "Similar triangles")
    for name in DIAGRAMS:
        user.menu(f"diagram_{name}")
        user.settle()
        shown = [each for each, view in window.side_stack.diagram_views.items() if view.isVisible()]
        assert (shown, window.side_view.isVisible(), window.size().toTuple()) == ([name], False, (1280, 720))
        assert window.side_stack.width() > width
        assert misfits(window) == []
    user.pick(user.button("Clipping ▾").menu(), "Side view")
    user.settle()
    assert window.side_view.isVisible()
    assert window.side_view.width() == width


def test_the_point_follows_the_mouse_as_one_undo_step_and_the_window_shows_what_is_exported(user):
    view = opened(user, "similar-triangles")
    before, start, move = user.scene, view.handle_position("point"), QPoint(90, 25)
    user.drag(view, start, move)
    assert (view.handle_position("point") - start - move).manhattanLength() <= 4
    x, y, z = user.scene.diagram.point
    assert (x == 1.5, 0 < y < 2, z < -5) == (True, True, True)
    user.press("Ctrl+Z")
    assert user.scene == before
    user.click("B")
    assert user.scene.diagram.derivation == 5
    exported = fl.render(user.scene, view.size().toTuple(), view="rays", theme=user.window.context.theme.name)
    difference = np.abs(pixels_of(view.grab().toImage()).astype(int) - exported[..., :3]).max(axis=2)
    assert (difference > 100).mean() < 0.01


def test_the_pipeline_glides_to_a_step_and_its_knob_vertex_and_picture_are_dragged(user):
    view = opened(user, "pipeline")
    start = view.handle_position("stage")
    user.click(user.panel("lesson").step_buttons[0])
    assert user.scene.diagram.stage == 1
    assert view.shown_stage < 1
    wait_until(lambda: view.is_at_rest)
    one_space = view.handle_position("stage") - start
    user.drag(view, start + one_space, one_space * 1.5)
    assert view.shown_stage == user.scene.diagram.stage == pytest.approx(2.5, abs=0.03)
    user.click(view, start)
    assert user.scene.diagram.stage == 0
    user.drag(view, view.handle_position("vertex"), QPoint(0, view.height() // 5))
    assert user.scene.diagram.vertex == (0.5, -0.5, 0.5)
    user.drag(view, QPoint(20, view.height() // 2), QPoint(50, 0))
    assert user.scene.diagram.yaw == 46


def test_the_depth_curves_controls_and_marker_edit_the_scene(user):
    view = opened(user, "depth-curve")
    user.drag(view, view.handle_position("distance"), QPoint(-view.width(), 0))
    user.click("Reversed")
    user.click("Logarithmic")
    diagram = user.scene.diagram
    assert (diagram.distance, diagram.direction, diagram.logarithmic) == (1, "reversed", True)


def test_dragging_a_corner_or_the_near_plane_changes_the_cameras_picture(user):
    view = opened(user, "clip-then-divide")
    pictures = [user.sees()]
    for name in ("A", "near"):
        user.drag(view, view.handle_position(name), QPoint(25, 0))
        user.settle()
        pictures.append(user.sees())
        assert (pictures[-1] != pictures[-2]).any()
    assert user.scene.objects[0].mesh.points[0][2] < -0.8
    assert user.scene.projection.near > 2
    user.click(user.control("diagram.divide_first", QCheckBox))
    assert user.scene.diagram.divide_first


def test_the_export_dialog_starts_on_the_shown_diagram(user):
    opened(user, "clip-then-divide")
    user.press("Ctrl+E")
    user.settle()
    dialog = user.window.exporter.dialog
    user.choose(dialog.format, dialog.format.itemText(dialog.format.findText("SVG", Qt.MatchFlag.MatchContains)))
    user.answering(Path("figure.svg"), lambda: user.click(dialog.save))
    assert "Cut each edge where s is 0" in Path("figure.svg").read_text("utf-8")
