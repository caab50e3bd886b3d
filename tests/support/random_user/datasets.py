"""Datasets and calibrations: their cameras, the readings of their poses, and photos."""

from PySide6.QtWidgets import QAbstractButton

from frustumlab_ui.dialogs.conventions import ConventionsDialog
from frustumlab_ui.state.dataset_cameras import camera_count
from random_user.action import Need, action


def has_cameras(user):
    user.wait_for_assets()
    return camera_count(user.context) > 1


DATASET = Need("dataset", has_cameras)


@action(2, DATASET)
def look_through_another_camera(user):
    before = user.scene.dataset.camera
    match user.random.randrange(4):
        case 0:
            user.press(user.one_of("N", "Shift+N"))
        case 1:
            user.click_any_row(user.panel("cameras").list)
        case 2:
            panel = user.panel("cameras")
            user.click_any([panel.previous, panel.next, panel.go_back])
        case 3:
            user.menu("choose_camera")
    return user.scene.dataset.camera != before


@action(1, DATASET)
def use_the_cameras_panel(user):
    before = user.scene.dataset
    user.work_any_control(user.panel("cameras"))
    return user.scene.dataset != before


@action(1, DATASET)
def read_the_poses_another_way(user):
    before = user.scene.dataset.poses
    if not user.menu("conventions"):
        return False
    dialog = user.window.findChild(ConventionsDialog)
    user.settle()
    user.click_any([card.use for card in dialog.cards])
    if user.chance(0.7):  # or it stays open, and follows what comes next
        dialog.close()
    return user.scene.dataset.poses != before


@action(0.5, DATASET)
def lock_or_unlock_the_camera(user):
    before = user.store.is_camera_locked
    user.press("L")
    return user.store.is_camera_locked != before


@action()
def put_a_photo_behind(user):
    before = user.scene.photo.path
    user.menu_with_path("add_photo", user.any_file("photo"))
    user.wait_for_assets()
    return user.scene.photo.path != before and user.scene.photo.path in user.store.frame.assets.photos


@action()
def take_a_camera_from_a_file(user):
    before = user.scene.projection
    user.menu_with_path("import_camera", user.any_file("calibration"))
    user.wait_for_assets()
    return user.scene.projection != before


@action(0.5, opens_a_file=True)
def fill_in_what_a_calibration_leaves_open(user):
    user.end_presentation()
    user.open(user.any_file("calibration with gaps"))
    before = user.scene
    user.click_any(each for each in user.notices.findChildren(QAbstractButton) if each.text() == "Fill in…")
    return user.scene is not before
