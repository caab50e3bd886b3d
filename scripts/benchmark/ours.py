"""Measures one thing in Frustum Lab, and prints it: ours.py launch|drag|idle, handle NAME,
blocked|read|findings|pixel MODEL, opens|orbits DATASET, or cubes|merged|orbits_cubes|many_findings|many_pixel COUNT"""

import gc
import os
import statistics
import sys
import time
from functools import partial

import frustumlab as fl


def in_window(measure):
    """Through the real start-up."""
    gc.set_threshold(50_000)  # the command does this, and the next, before it imports the window
    from frustumlab.cli import program
    from frustumlab_ui.app.launch import remove_pyside_import_hook

    remove_pyside_import_hook()
    from frustumlab_ui.shell.window import Window

    show = Window.show

    def show_and_measure(window):
        window.resize(1280, 720)
        window.reset_layout()
        show(window)
        print(measure(window), flush=True)
        os._exit(0)

    Window.show = show_and_measure
    del sys.argv[1:]
    program()


def launch(window):
    from timing import report_launch, wait

    window.camera_view.frameSwapped.connect(report_launch)
    wait(60_000)


def drag(window):
    from PySide6.QtWidgets import QSlider, QWidget
    from timing import time_edits, wait

    window.context.clock.play(False)
    wait(1000)
    slider = window.findChild(QWidget, "projection.fov_y").findChild(QSlider)
    slider.setSliderDown(True)
    return time_edits(lambda fov: slider.setSliderPosition(round(fov / 180 * 1000)), window.camera_view.frameSwapped)


def handle(name, window):
    """Drags a handle of the side view to and fro, with mouse events."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest
    from timing import time_edits, wait

    window.context.clock.play(False)
    view = window.side_view
    view.choose_tool("move" if name == "move" else None)
    wait(1000)
    start = QPoint(*(round(value) for value in next(each.at for each in view.handles() if each.name == name)))
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, start + QPoint(0, 8))
    return time_edits(lambda fov: QTest.mouseMove(view, start + QPoint(0, 60 - fov)), window.camera_view.frameSwapped)


def idle(window):
    """CPU seconds in three seconds."""
    from timing import wait

    window.context.clock.play(False)
    wait(3000)
    window.camera_view.frameSwapped.connect(lambda: sys.exit("a paused window repainted"))
    start = time.process_time()
    wait(3000)
    return time.process_time() - start


def blocked(model, window):
    """The longest gap between a timer's ticks, from opening to the last finding, less the views' own drawing."""
    from PySide6.QtCore import QTimer
    from timing import wait

    from frustumlab.graphics import gl
    from frustumlab_ui.state.worker import Worker

    window.context.clock.play(False)
    wait(2000)
    gaps, last = [], [time.perf_counter()]

    def excused(draw, renderer):
        start, result = time.perf_counter(), draw(renderer)
        gl.glFinish()
        last[0] += time.perf_counter() - start
        return result

    def tick():
        gaps.append(time.perf_counter() - last[0])
        last[0] = time.perf_counter()

    for view in (window.camera_view, window.side_view):
        view.draw = partial(excused, view.draw)
    timer = QTimer(interval=2)
    timer.timeout.connect(tick)
    timer.start()
    window.document.open(model)
    for changes in ({}, {"style.edges": True, "state.depth_test": False}):
        if changes:
            window.context.store.edit(changes)
        while any(worker.is_busy for worker in window.findChildren(Worker)):
            wait(100)
    return max(gaps)


def opens(source, window):
    """From asking for it to the first frame that shows it."""
    from PySide6.QtCore import QEventLoop
    from timing import wait

    window.context.clock.play(False)
    wait(2000)
    loop, start = QEventLoop(), time.perf_counter()
    window.document.opened.connect(lambda: window.side_view.frameSwapped.connect(loop.quit))
    window.document.open(source)
    loop.exec()
    return time.perf_counter() - start


def orbits(source, window):
    """Drags the world view to and fro."""
    opens(source, window)
    return time_orbit(window, window.side_view)


def time_orbit(window, view):
    """With mouse events, once the work in the background is done."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest
    from timing import time_edits, wait

    from frustumlab_ui.state.worker import Worker

    while any(worker.is_busy for worker in window.findChildren(Worker)):
        wait(100)
    start = QPoint(100, 30)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, start + QPoint(8, 0))
    return time_edits(lambda fov: QTest.mouseMove(view, start + QPoint(fov - 60, 0)), view.frameSwapped)


def orbits_cubes(count, window):
    """Drags the camera to and fro around a block of cubes."""
    from frustumlab.formats.sources import Opened

    window.document.replace_with(Opened(cubes(int(count)), "new"))
    return time_orbit(window, window.camera_view)


def cubes(count, *, as_one_mesh=False):
    """A block of cubes, all in view: as that many objects, or as the same triangles in one."""
    import numpy as np

    from frustumlab.geometry.builtin_meshes import SHAPES

    side = int(np.ceil(count ** (1 / 3)))
    positions = 2 * (np.indices((side, side, side)).reshape(3, -1).T[:count] - (side - 1) / 2)
    objects = [{"position": position} for position in positions]
    if as_one_mesh:
        cube = SHAPES["cube"]()
        vertices = (cube.vertices + positions[:, None]).reshape(-1, 3)
        faces = (cube.faces + len(cube.vertices) * np.arange(count)[:, None, None]).reshape(-1, 3)
        objects = [{"mesh": fl.Mesh(vertices, faces, face_colors=np.tile(cube.face_colors, (count, 1)))}]
    camera = {"kind": "look_at", "eye": (2 * side, 1.5 * side, 3 * side)}
    return fl.Scene(objects=objects, camera=camera, projection={"kind": "perspective", "far": 8 * side})


def time_both_views(scene):
    """The median of nine frames, after one that compiles the shaders."""
    seconds = []
    for _ in range(10):
        start = time.perf_counter()
        fl.render(scene, view="both", samples=1)
        seconds.append(time.perf_counter() - start)
    print(statistics.median(seconds[1:]))


def timed(work):
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    if task == "read":
        fl.load_mesh("cube.obj")
        timed(lambda: fl.load_mesh(*arguments))
    elif task in ("cubes", "merged"):
        time_both_views(cubes(int(*arguments), as_one_mesh=task == "merged"))
    elif task == "many_findings":
        timed(partial(fl.check, cubes(int(*arguments)).set("state.depth_test", False)))
    elif task == "many_pixel":
        from frustumlab.analysis.pixel_history import pixel_history
        from frustumlab.scene.frame import Frame

        timed(partial(pixel_history, Frame(cubes(int(*arguments)), (1280, 720)), (600, 333)))
    elif task in ("findings", "pixel"):
        from frustumlab.cli import main

        scene = fl.load(*arguments).set("state.depth_test", False)
        fl.save(scene, "asked.toml")
        timed(lambda: fl.check(scene) if task == "findings" else main(["trace", "asked.toml", "--pixel", "600,333"]))
    else:
        tasks = {each.__name__: each for each in (launch, drag, handle, idle, blocked, opens, orbits, orbits_cubes)}
        in_window(partial(tasks[task], *arguments))
