"""Draws every picture in the README and the manual again, and writes the table of scene keys."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget
from scene_keys import write_scene_keys

from frustumlab.cli import main
from frustumlab.editing.new_passes import with_overlay, with_second_viewport
from frustumlab_ui.actions.paste import open_paste_dialog
from frustumlab_ui.app.application import start_application
from frustumlab_ui.dialogs.paste import PasteDialog
from frustumlab_ui.shell.window import Window
from frustumlab_ui.state.worker import Worker

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
FIGURES = {
    "frustum.svg": "culling --view side --set state.cull=back --set projection.far=4.2",
    "section.svg": "orthographic --view section --set projection.kind=perspective",
    "precision.svg": "z-fighting --view precision",
    "rays.svg": "similar-triangles --view rays --set diagram.derivation=2",
    "pipeline.svg": "pipeline --view pipeline --set diagram.stage=3",
    "depth-curve.svg": "depth-curve --view depth-curve --set diagram.direction=both --set diagram.buffer=float",
    "clipping.svg": (
        "clip-then-divide --view clipping --set diagram.divide_first=true --set objects.0.position=[0,0,2]"
    ),
}


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window):
    wait(300)
    while any(worker.is_busy for worker in window.findChildren(Worker)):
        wait(100)
    wait(500)


def grab(widget: QWidget):
    return Image.fromqpixmap(widget.grab()).convert("RGB")


def save(window, name, widget=None):
    settle(window)
    grab(widget or window).save(FOLDER / name, optimize=True)


def tour(window):
    """The cube turns, the fov changes, the far plane cuts, and the depth test is turned off and put back."""
    store, frames = window.context.store, []

    def film(key=None, values=(None,) * 12):
        for value in values:
            if key:
                store.edit({key: value})
            store.set_time(store.frame.time + 12 / 72)
            wait(20)
            frames.append(grab(window))

    film("projection.fov_y", [*range(45, 25, -3), *range(24, 46, 3)])
    film("projection.far", [9, 8, 7, 6, 5.5, 5, 4.6, 4.3, 4.1, 3.9])
    settle(window)
    film()
    store.edit({"projection.far": 10, "state.depth_test": False})
    window.docks.show("findings")
    settle(window)
    film(values=[None] * 20)
    window.docks.panels["findings"].cards[0].fix.click()
    settle(window)
    film(values=[None] * 14)
    # One palette for all, so that only what moves is stored again.
    strip = Image.fromarray(np.vstack(frames)).quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (strip.crop((0, top, 1280, top + 720)) for top in range(0, strip.height, 720))
    first.save(FOLDER / "tour.gif", save_all=True, append_images=rest, duration=110, loop=0)


def comparison(window):
    window.context.theme.choose("light")
    window.context.compare.pin()
    window.context.store.edit({"projection.fov_y": 22, "camera.eye": (0, 0, 8.5)})
    save(window, "compare.png")
    window.context.compare.stop()
    window.context.store.history.undo()
    window.context.theme.choose("dark")


def window_pictures():
    window = Window()
    store = window.context.store
    window.context.theme.choose("dark")
    window.context.clock.play(False)
    window.resize(1280, 720)
    window.show()
    settle(window)
    window.reset_layout()
    store.history.cleanChanged.connect(store.history.setClean)  # or the next file would ask to save this one
    save(window, "window.png")
    comparison(window)
    tour(window)

    window.context.theme.choose("light")
    window.document.open("z-fighting")
    save(window, "lesson.png")
    window.document.open_lesson("matrix")
    window.action_table.by_id["present"].trigger()
    window.windowHandle().resize(1280, 720)
    window.lesson.go_to(2)
    save(window, "present.png")
    window.action_table.by_id["present"].trigger()
    window.document.open_lesson("z-fighting")
    window.reset_layout()
    window.camera_view.picked.emit((160, 190), False)
    save(window, "findings.png")

    window.context.theme.choose("dark")
    window.document.new()
    window.context.clock.play(False)
    window.reset_layout()
    window.docks.show("passes")
    store.edit({"camera.eye": (0, 0, 5)})
    store.commit(with_second_viewport(store.frame), "add pass")
    store.commit(with_overlay(store.frame), "add pass")
    store.show_pass(1)
    save(window, "passes.png")

    window.context.theme.choose("light")
    window.document.new()
    calls = "gluPerspective(45, 800/600, 0.1, 100);\ngluLookAt(0, 2, 5,  0, 0, 0,  0, 1, 0);"
    open_paste_dialog(window.context, calls, window)
    save(window, "paste.png", window.findChild(PasteDialog))
    window.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["FRUSTUMLAB_CONFIG"]:
        start_application()
        window_pictures()
    for name, words in FIGURES.items():
        if status := main(
            ["render", *words.split(), "--theme", "light", "--size", "720x440", "-o", str(FOLDER / name)]
        ):
            sys.exit(status)
    write_scene_keys()
