from functools import partial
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
    user.choose(dialog.sizes.presets, "HD")
    user.start_typing(dialog.sizes.sides[0], "3000")
    assert dialog.sizes.presets.currentText() == "Custom"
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
    user.click("Eye space")
    user.menu("copy_both_views")
    user.settle()
    copied, (width, height) = pixels_of(QApplication.clipboard().image()), user.store.frame.size
    assert copied.shape[:2] == (2 * height, 4 * width)
    assert np.array_equal(copied[:, : 2 * width], fl.render(user.scene, (2 * width, 2 * height))[..., :3])


def test_numbered_frames_are_replaced_only_if_the_user_agrees_and_leftovers_are_named(user):
    user.store.edit({"image.width": 32, "image.height": 32})
    for name in ("n-0002.png", "n-0003.png"):
        Path(name).write_text("mine")
    for answer in ("Cancel", "Replace"):
        assert Path("n-0002.png").read_text() == "mine"
        assert not Path("n-0001.png").exists()
        user.press("Ctrl+E")
        dialog = user.window.exporter.dialog
        user.choose(dialog.motion, "One turn of the spin")
        dialog.frames.setValue(2)
        assert "n-0002.png" in user.answering_each(Path("n"), answer, partial(user.click, dialog.save))
    assert Path("n-0002.png").read_bytes().startswith(b"\x89PNG")
    assert "n-0003.png" in user.notices.texts["export"]


def test_the_opened_picture_is_not_exported_over(user, cli):
    cli("render", "z-fighting", "--size", "32x32", "-o", "a.png")
    before = Path("a.png").read_bytes()
    user.drop(Path("a.png"))
    user.press("Ctrl+E")
    user.answering_each(Path("a.png"), "Yes", partial(user.click, user.window.exporter.dialog.save))
    assert "one of the inputs" in user.notices.texts["error"]
    assert Path("a.png").read_bytes() == before


def test_the_dialog_tells_of_folder_names_and_of_a_capped_frame_rate(user):
    user.press("Ctrl+E")
    dialog = user.window.exporter.dialog
    assert dialog.embed_note.isVisible()
    assert "names of your folders" in dialog.embed_note.text()
    user.choose(dialog.format, "GIF")
    user.choose(dialog.motion, "One turn of the spin")
    assert not dialog.embed_note.isVisible()
    dialog.fps.setValue(60)
    assert "capped at 50" in dialog.message.text()
