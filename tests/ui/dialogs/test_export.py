from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from helpers import RED, changed, mask
from user import SHIFT, Key, pixels_of, wait_until

TWO = fl.Scene(objects=[{"name": "left", "position": (-0.5, 0, 0), "color": RED}, {"position": (1, 0, -2)}])


def open_dialog(user):
    user.press("Ctrl+E")
    user.settle()
    return user.window.exporter.dialog


def previewed(user):
    user.settle()
    return pixels_of(user.window.exporter.dialog.preview.image)


def exported(user, name):
    user.answering(Path(name), lambda: user.click(user.window.exporter.dialog.save))
    if not name.endswith(".svg"):
        return np.asarray(Image.open(name).convert("RGB"))
    renderer = QSvgRenderer(name)
    image = QImage(renderer.defaultSize(), QImage.Format.Format_RGBA8888)
    with QPainter(image) as painter:
        renderer.render(painter)
    return pixels_of(image)


def difference(one, other):
    """The mean difference of two pictures of one shape, once both are small."""
    assert one.shape[0] / one.shape[1] == pytest.approx(other.shape[0] / other.shape[1], rel=0.01)
    small = [
        np.asarray(Image.fromarray(each).resize((60, 60), Image.Resampling.BILINEAR), int) for each in (one, other)
    ]
    return np.abs(small[0] - small[1]).mean()


def bounds(is_set):
    """The top, left, bottom and right of the set pixels, as fractions of the picture."""
    places = np.argwhere(is_set) / is_set.shape
    return [*places.min(axis=0), *places.max(axis=0)]


def has_color(pixels, color):
    return np.abs(pixels.astype(int) - list(bytes.fromhex(color[1:]))).max(axis=2) < 25


def is_red(pixels):
    return (pixels[..., 0] > 110) & (pixels[..., 1:].max(axis=2) < 25)


def test_the_preview_follows_the_choices_and_looks_like_the_file(user):
    user.window.context.theme.choose("light")
    dialog = open_dialog(user)
    assert difference(previewed(user), user.sees()) < 1
    user.choose(dialog.view, "Both views")
    user.choose(dialog.sizes.presets, "Full HD")
    on_screen = previewed(user)
    user.choose(dialog.theme, "Dark")
    preview = previewed(user)
    assert difference(preview, on_screen) > 50
    assert difference(preview, exported(user, "a.png")) < 1
    user.press("Ctrl+E")
    user.choose(dialog.format, "PDF (vector)")
    user.settle()
    assert dialog.preview.image is None
    assert not dialog.save.isEnabled()


@pytest.mark.parametrize(("kind", "name"), [("PNG", "a.png"), ("SVG (vector)", "a.svg")])
def test_the_side_view_is_exported_with_its_viewpoint_selection_ray_and_vertex(kind, name, user):
    view = user.window.side_view
    user.window.context.theme.choose("light")
    user.store.reset(TWO)
    user.settle()
    user.click(user.window.camera_view, user.in_picture(0.4, 0.5))
    user.settle()
    user.click(user.window.camera_view, user.in_picture(0.4, 0.4), SHIFT)
    user.drag(view, QPoint(12, 40), QPoint(40, 25))
    user.scroll(view, 4)
    user.settle()
    wait_until(lambda: view.framing.is_at_rest)
    marks, palette = user.store.marks, user.window.context.theme.palette
    assert None not in (marks.pixel, marks.point, marks.selected)
    screen = pixels_of(view.grab().toImage())
    dialog = open_dialog(user)
    user.choose(dialog.view, "World view")
    user.choose(dialog.format, kind)
    preview = previewed(user)
    picture = exported(user, name)
    assert difference(preview, picture) < 1
    assert bounds(has_color(picture, palette.selected)) == pytest.approx(
        bounds(has_color(screen, palette.selected)), abs=0.02
    )
    assert bounds(is_red(picture))[::3] == pytest.approx(bounds(is_red(screen))[::3], abs=0.02)  # top and right
    x, y = view.view_layout.to_pixels(np.array(marks.point)) / view.view_layout.size * picture.shape[1::-1]
    assert mask(picture, palette.ink)[int(y) - 2 : int(y) + 3, int(x) - 2 : int(x) + 3].all()
    user.press("Ctrl+E")
    user.click(dialog.marks)
    assert not has_color(previewed(user), palette.selected).any()


@pytest.mark.parametrize("keys", [["A"], ["A", "B"]])
def test_a_comparison_is_exported_as_it_is_shown(keys, user):
    for key in keys:
        user.press(key)
    user.window.camera_view.wipe_handle.setValue(900)
    user.store.edit({"projection.fov_y": 25, "image.background": "#204060"})
    dialog = open_dialog(user)
    screen = pixels_of(user.window.camera_view.grab().toImage())
    only_b = fl.render(user.scene, dialog.sizes.size)[..., :3]
    assert difference(exported(user, "a.png"), screen) < difference(only_b, screen) / 5  # the tags differ in size
    user.press("Ctrl+E")
    user.choose(dialog.view, "Eye space")
    user.choose(dialog.format, "SVG (vector)")
    exported(user, "a.svg")
    assert all(f">{title}<" in Path("a.svg").read_text("utf-8") for title in ("A: pinned", "B: now"))


def test_an_animation_is_previewed_by_keyboard_and_the_clock_waits(user):
    clock = user.window.context.clock
    clock.play(True)
    dialog = open_dialog(user)
    assert not clock.is_playing
    dialog.activateWindow()
    wait_until(dialog.isActiveWindow)
    QTest.keyClick(dialog, Key.Key_M, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(QApplication.focusWidget(), Key.Key_End)
    for _ in range(30):
        if not dialog.position.hasFocus():
            QTest.keyClick(QApplication.focusWidget(), Key.Key_Tab)
    for key, fov in ((Key.Key_End, 90), (Key.Key_Home, 22.5)):
        QTest.keyClick(QApplication.focusWidget(), key)
        expected = fl.render(changed(fl.Scene(), projection__fov_y=fov), dialog.sizes.size, time=user.store.frame.time)
        assert difference(previewed(user), expected[..., :3]) < 1
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Escape)
    assert (dialog.isVisible(), clock.is_playing) == (False, True)


def test_the_pinned_scenes_photo_is_not_exported_over(user):
    Image.new("RGB", (8, 8)).save("photo.png")
    before = Path("photo.png").read_bytes()
    user.drop(Path("photo.png"))
    user.press("A")
    user.press("Ctrl+Z")
    dialog = open_dialog(user)
    user.answering_each(Path("photo.png"), "Yes", lambda: user.click(dialog.save))
    assert "one of the inputs" in user.notices.texts["error"]
    assert Path("photo.png").read_bytes() == before


def test_a_depth_map_holds_distances(user):
    fl.save(fl.Scene(camera={"kind": "look_at", "eye": (0, 0, 4)}, objects=[{"mesh": "sphere"}]), "ball.toml")
    user.drop(Path("ball.toml"))
    user.press("A")  # a comparison must not halve it
    dialog = open_dialog(user)
    user.choose(dialog.format, "Depth map (NumPy)")
    assert dialog.view.value == "depth" and "float32" in dialog.message.text()
    width, height = dialog.sizes.size
    user.answering(Path("depth.npy"), lambda: user.click(dialog.save))
    depth = np.load("depth.npy")
    radius = np.abs(user.store.frame.draws[0].mesh.sampled_vertices).max()
    assert (depth.shape, depth[0, 0]) == ((height, width), 0)
    assert depth[height // 2, width // 2] == pytest.approx(4 - radius, abs=0.02)
