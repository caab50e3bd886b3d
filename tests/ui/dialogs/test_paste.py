from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from frustumlab_ui.dialogs.paste import PasteDialog
from user import Key


def paste(user, text):
    user.settle()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.settle()
    return user.window.findChildren(PasteDialog)[-1]


def test_pasting_asks_for_names_offers_readings_and_refuses_the_rest(user):
    dialog = paste(user, "1 2 3")
    assert "3 numbers" in dialog.message.text()
    assert not dialog.use.isEnabled()
    QTest.keyClick(dialog, Key.Key_Escape)
    assert user.scene == fl.Scene()
    user.type(paste(user, "gluPerspective(angle, 2, 1, 20);").names["angle"], "70")
    assert (user.scene.projection.fov_y, user.store.frame.shown_camera.aspect) == (70, 2)
    dialog = paste(user, "1.81066 0 0 0 0 2.414213 0 0 0 0 -1.222222 -1 0 0 -2.222222 0")
    user.click(dialog.choices.button(1))
    user.click(dialog.use)
    assert (user.scene.state.api, user.scene.projection.near) == ("direct3d", pytest.approx(1.818, abs=1e-3))


def test_a_paste_with_calls_that_were_not_applied_is_not_called_right(user):
    dialog = paste(user, "gluPerspective(45, 16.0 / 9, 1, 20);\nglRotatef(180, 0, 1, 0);")
    user.click(dialog.use)
    user.settle()
    assert len(user.panel("findings").doubt_cards) == 2
    assert [(doubt.status, doubt.where.line) for doubt in user.window.context.findings_runner.doubts][1:] == [
        ("unchecked", 2)
    ]


def test_a_pasted_camera_alone_is_not_called_a_program_without_problems(user):
    user.click(paste(user, "gluPerspective(45, 16.0 / 9, 1, 20);").use)
    user.settle()
    assert [doubt.status for doubt in user.window.context.findings_runner.doubts] == ["assumed"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("gluPerspective(45, 16.0 / 9, 1, 20);\nglLoadIdentity();\nglutSolidCube(1);", "matrix-overwritten"),
        (
            """public static void perspectiveM(float[] m, float yFovInDegrees, float aspect, float n, float f) {
                final float a = (float) (1.0 / Math.tan(yFovInDegrees * Math.PI / 360.0));
                m[0] = a / aspect; m[5] = a; m[10] = -((f + n) / (f - n));
                m[11] = 1f;
                m[14] = -((2f * f * n) / (f - n));
            }""",
            "projection-malformed",
        ),
    ],
)
def test_a_pasted_fragment_that_draws_or_fills_a_matrix_is_read_whole(user, text, code):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.settle()
    assert user.panel("findings").cards[0].finding.code == code


def test_the_size_that_is_suggested_for_k_gives_way_to_a_photo_and_a_typed_one_stays(user):
    k = "[[712, 0, 331.5], [0, 709, 228.2], [0, 0, 1]]"
    user.type(paste(user, k).names["width"], "700")
    assert (user.scene.projection.width, user.scene.projection.assumed) == (700, "nothing")
    user.click(paste(user, k).use)
    assert user.scene.projection.assumed == "size"
    Image.new("RGB", (640, 480)).save("photo.jpg")
    user.drop(Path("photo.jpg"))
    assert (user.scene.projection.image_size, user.scene.projection.fx) == ((640, 480), 712)
    user.click(paste(user, k.replace("712", "800")).use)
    assert (user.scene.projection.image_size, user.scene.projection.fx) == ((640, 480), 800)
