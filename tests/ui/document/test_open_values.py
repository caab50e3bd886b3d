from pathlib import Path

import numpy as np
import pycolmap
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from calibrated_camera import K
from camera_files import SAMPLE_FILES, TO_CAMERA


def fill_in(user, *, fisheye=False, **texts):
    """Types into the dialog and presses OK. Returns its complaint, if it stayed open."""
    complaints = []

    def reply():
        dialog = QApplication.activeModalWidget()
        for name, text in texts.items():
            QTest.keyClicks(dialog.boxes[name], text)
        if fisheye:
            user.click(dialog.fisheye)
        user.click(user.button("OK", dialog))
        complaints.append(dialog.problem.text())
        if dialog.isVisible():
            dialog.reject()

    QTimer.singleShot(0, reply)
    user.click("Fill in…")
    return complaints[0]


def test_a_photo_gives_the_size_and_the_dialog_the_lens_model(user):
    Path("k.yaml").write_text(f"K: {K.tolist()}\nD: [0.1, 0.2, 0.01, 0.02]\n")
    Image.new("RGB", (640, 480)).save("photo.jpg")
    user.drop(Path("k.yaml"))
    assert "no image size" in user.notices.texts["opened"]
    user.drop(Path("photo.jpg"))
    assert (user.scene.projection.image_size, user.scene.projection.fx) == ((640, 480), K[0, 0])
    assert "no image size" not in user.notices.texts["opened"]
    assert fill_in(user, fisheye=True) == ""
    assert user.scene.projection.fisheye
    assert user.notices.texts["opened"] == "The file gives no pose for this camera."


def test_a_trajectory_is_given_its_intrinsics_and_can_then_be_exported(user):
    Path("path.txt").write_text(3 * SAMPLE_FILES["tum"][0])
    user.drop(Path("path.txt"))
    user.answering(Path("out.yaml"), lambda: user.menu("export_opencv"))
    assert "no focal length" in user.notices.texts["error"]
    assert "both the width and the height" in fill_in(user, width="752")
    assert fill_in(user, width="752", height="480") == ""
    user.answering(Path("out.yaml"), lambda: user.menu("export_opencv"))
    assert not Path("out.yaml").exists()
    assert fill_in(user, fx="458", cx="367", cy="248") == ""
    user.answering(Path("out.yaml"), lambda: user.menu("export_opencv"))
    _, _, camera = fl.load_cameras("out.yaml")
    assert (camera.width, camera.fx, camera.fy, camera.cx, camera.cy) == (752, 458, 458, 367, 248)
    Path("model").mkdir()
    user.answering(Path("model"), lambda: user.menu("export_colmap"))
    pose = pycolmap.Reconstruction("model").images[3].cam_from_world()
    np.testing.assert_allclose(pose.matrix(), TO_CAMERA[:3], atol=1e-9)


def test_what_is_filled_in_holds_for_both_of_a_stereo_pair(user):
    second = [500, 0, 300, 0, 500, 200, 0, 0, 1]
    Path("pair.yaml").write_text(f"M1: {K.tolist()}\nD1: [1, 2, 3, 4]\nM2: {second}\nD2: [4, 3, 2, 1]\n")
    user.drop(Path("pair.yaml"))
    assert fill_in(user, width="640", height="480", fisheye=True) == ""
    user.press("N")
    lens = user.scene.projection
    assert (lens.image_size, lens.fx, lens.fisheye) == ((640, 480), 500, True)
    user.answering(Path("out.yaml"), lambda: user.menu("export_opencv"))
    assert [(each.width, each.fx, each.fisheye) for each in fl.load_cameras("out.yaml")] == [
        (640, K[0, 0], True),
        (640, 500, True),
    ]
