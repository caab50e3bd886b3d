from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

import frustumlab as fl
from user import pixels_of


def test_export_at_any_size_and_open_the_png_again(user):
    user.type("projection.fov_y", "60")
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    dialog.sides[0].setValue(3000)
    user.click(dialog.transparent)
    user.choose(dialog.format, "JPEG")
    assert not dialog.save.isEnabled()
    user.choose(dialog.format, "PNG")
    user.answering(Path("shot"), lambda: user.click(dialog.save))
    with Image.open("shot.png") as image:
        assert np.array_equal(image, fl.render(user.scene, (3000, 720), transparent=True))
    user.press("Ctrl+Z")
    user.drop(Path("shot.png"))
    assert user.scene.projection.fov_y == 60


def test_export_a_figure_and_an_animation_and_copy_a_view(user):
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    user.choose(dialog.view, "Section")
    user.choose(dialog.format, "SVG (vector)")
    user.answering(Path("a"), lambda: user.click(dialog.save))
    assert ">near 1<" in Path("a.svg").read_text("utf-8")
    user.press("Ctrl+E")
    user.choose(dialog.format, "GIF")
    user.choose(dialog.motion, "Sweep a number")
    dialog.frames.setValue(3)
    user.answering(Path("a"), lambda: user.click(dialog.save))
    with Image.open("a.gif") as movie:
        assert movie.n_frames == 3
    user.menu("copy_both_views")
    user.settle()
    assert np.array_equal(
        pixels_of(QApplication.clipboard().image()),
        fl.render(user.scene, view="both", theme=user.window.context.theme.name)[..., :3],
    )
