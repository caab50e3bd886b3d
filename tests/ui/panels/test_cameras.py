"""A dataset in the window: moving between its cameras, the lock, a dropped model, and the readings of its poses."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog, QLabel

import frustumlab as fl
from frustumlab_ui.dialogs.conventions import ConventionsDialog
from photographed_ring import COUNT, camera_to_world, photo_color, write_model, write_ring
from user import wait_until
from window_fit import misfits_of_each_tab


def assert_looks_through(user, index):
    to_world = np.linalg.inv(user.store.frame.shown_camera.view) * (1, -1, -1, 1)
    assert to_world == pytest.approx(camera_to_world(index), abs=1e-6)


def sees_photo_of(user, index):
    user.settle()
    picture = user.sees()
    return tuple(picture[len(picture) // 2, 3]) == photo_color(index)


def test_a_frustum_a_row_or_a_key_leads_to_a_camera_and_its_photo(user):
    user.drop(write_ring())
    panel, view = user.panels["cameras"], user.window.side_view
    assert panel.is_exposed and panel.summary.text().startswith("8 cameras, 8 photos, 60 points")
    assert 0 < panel.previous.y() - panel.list.geometry().bottom() < 12
    viewpoint = view.view_layout.viewpoint
    x, y = view.view_layout.to_pixels(camera_to_world(3)[:3, 3])
    user.click(view, QPoint(round(x), round(y)))
    assert_looks_through(user, 3)
    assert sees_photo_of(user, 3) and panel.place.text() == " 4 of 8"
    user.click_row(panel.list, "view7")
    assert_looks_through(user, 7)
    user.press("N")
    assert sees_photo_of(user, 0)
    user.press("Shift+N")
    user.click(panel.previous)
    assert_looks_through(user, 6)
    user.settle()
    assert view.view_layout.viewpoint == viewpoint
    assert misfits_of_each_tab(user) == []


def test_over_a_photo_the_camera_is_locked_until_it_is_unlocked(user):
    user.drop(write_ring())
    view, before = user.window.camera_view, user.scene
    user.drag(view, QPoint(100, 200), QPoint(60, 20))
    user.scroll(view, 2)
    user.press("Left")
    assert user.scene is before and "locked" in user.notices.texts
    assert {handle.name for handle in user.window.side_view.handles()} <= {"near", "far"}
    user.click("Locked")
    assert "locked" not in user.notices.texts
    assert "eye" in {handle.name for handle in user.window.side_view.handles()}
    user.drag(view, QPoint(100, 200), QPoint(60, 20))
    assert user.scene.camera != before.camera
    user.settle()
    user.click("Go back")
    assert user.scene == before
    user.press("N")
    assert user.button("Locked").isChecked()
    for keys in ("L", "Left", "R"):
        user.press(keys)
    assert_looks_through(user, 1)


def test_a_dropped_model_takes_the_cubes_place_and_a_saved_scene_keeps_it_all(user):
    user.drop(write_ring(has_points=False))
    user.press("N")
    assert [item.mesh for item in user.scene.objects] == ["cube"]
    user.drop(write_model())
    assert [item.name for item in user.scene.objects] == ["model"]
    assert_looks_through(user, 1)
    assert user.window.context.findings_runner.report.problems == []
    user.answering(Path("saved.toml"), lambda: user.menu("save"))
    saved = user.scene
    user.window.document.new()
    user.drop(Path("saved.toml"))
    assert user.scene == saved and len(user.panel("cameras").list.titles) == COUNT
    user.press("N")
    assert_looks_through(user, 2)


def test_a_misread_dataset_is_a_finding_and_one_click_reads_it_rightly(user):
    user.drop(write_ring(axes="opencv"))
    runner, misread = user.window.context.findings_runner, user.scene
    assert runner.report.findings[0].code == "pose-convention" and user.panels["findings"].is_exposed
    user.click(user.panel("cameras").conventions)
    dialog = user.window.findChild(ConventionsDialog)
    wait_until(lambda: dialog.cards)
    user.settle()
    best = dialog.cards[0]
    assert "OpenCV axes" in dialog.conclusion.text() and "and not for how" in dialog.conclusion.text()
    assert [card.use.text() for card in dialog.cards].count("In use") == 1
    user.click(best.copy)
    names = {"np": np, "T": camera_to_world(1)}
    exec(QGuiApplication.clipboard().text(), names)
    assert names["T"] == pytest.approx(camera_to_world(1) * (1, -1, -1, 1))
    user.click(best.use)
    user.settle()
    assert_looks_through(user, 0)
    assert runner.report.findings == [] and best.use.text() == "In use"
    assert dialog.conclusion.text().endswith("as they are read.")
    user.answering(Path("right.json"), lambda: user.menu("export_transforms"))
    forwards = [camera.forward for camera in fl.load_cameras("right.json")]
    assert forwards == pytest.approx(np.array([camera_to_world(index)[:3, 2] for index in range(COUNT)]))
    user.press("Ctrl+Z")
    assert user.scene == misread and best.use.text() == "Use"


def test_the_dialog_says_when_the_evidence_cannot_decide(user):
    Path("walk.txt").write_text("".join(f"{step}.5 {step} 0 0 0 0 0 1\n" for step in range(9)))
    user.drop(Path("walk.txt"))
    user.menu("conventions")
    dialog = user.window.findChild(ConventionsDialog)
    wait_until(lambda: dialog.cards)
    assert "cannot decide" in dialog.conclusion.text()
    user.window.document.new()
    assert not dialog.isVisible()


def test_a_model_that_is_open_can_take_a_datasets_cameras(user):
    user.drop(write_model())
    path = write_ring() / "transforms.json"
    chooser = QTimer(interval=10)
    chooser.timeout.connect(lambda: [dialog.accept() for dialog in user.window.findChildren(QInputDialog)])
    chooser.start()
    user.answering(path, lambda: user.menu("import_camera"))
    wait_until(lambda: user.store.frame.dataset)
    chooser.stop()
    user.press("N")
    assert_looks_through(user, 1)
    assert sees_photo_of(user, 1) and [item.name for item in user.scene.objects] == ["model"]
    assert user.window.context.findings_runner.report.problems == []


def test_a_long_fix_keeps_its_beginning_and_no_finding_claims_to_have_seen_the_photo(user):
    user.drop(write_ring(axes="opencv"))
    panel = user.panel("findings")
    fix = panel.cards[0].fix
    assert fix.shown_text() == "Read the poses with OpenCV's axes"
    fix.setFixedWidth(100)
    assert fix.shown_text().startswith("Read") and fix.shown_text().endswith("…")
    user.click(fix)
    user.settle()
    assert any("photo was not compared" in label.text() for label in panel.findChildren(QLabel))


def test_an_empty_workspace_says_how_to_begin_and_opens_a_folder(user):
    user.press("Ctrl+4")
    user.settle()
    panel = user.panels["cameras"]
    assert panel.is_exposed and panel.summary.text().startswith("Open a calibration")
    opener = user.button("Open a dataset's folder…", panel)
    user.answering(write_ring(), lambda: user.click(opener))
    assert_looks_through(user, 0)
    assert not opener.isVisible()


def test_a_wide_image_gets_more_of_the_width_while_it_is_calibrated(user):
    view = user.window.camera_view
    half = view.width()
    user.drop(write_ring())
    assert view.width() > 1.15 * half
    user.press("Ctrl+N")
    user.settle()
    assert view.width() == pytest.approx(half, abs=2)
