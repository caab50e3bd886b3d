"""One viewer draws one model to a PNG: viewers.py VIEWER MODEL PNG [FRAMES]. With FRAMES, it also times a frame.

All draw 1280x720 with no antialiasing, lit, from the camera that Frustum Lab frames the model with. A viewer with
no fast reader of its own is given trimesh's.
"""

import math
import statistics
import sys
import time
from functools import cache

SIZE, FOV = (1280, 720), 45


def eye(model):
    distance = 4 if model == "cube" else 1.08 * math.sqrt(3) / math.sin(math.radians(FOV / 2))
    direction = (0, 0, 1) if model == "cube" else (0.55, 0.45, 1)
    return [distance * part / math.hypot(*direction) for part in direction]


def arrays(model):
    import numpy as np

    if model == "cube":
        corners = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
        quads = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
        return corners, quads[:, [(0, 1, 2), (0, 2, 3)]].reshape(-1, 3)
    import trimesh

    mesh = trimesh.load(model, process=False)
    return np.asarray(mesh.vertices, np.float32), np.asarray(mesh.faces, np.uint32)


def frustumlab(model, png):
    import frustumlab as fl
    from frustumlab.cli import program

    source = ["--set", "objects.0.rotation=[0,0,0]"] if model == "cube" else [model]
    sys.argv[1:] = ["render", *source, "--samples", "1", "--set", "image.background=#000", "-o", png]
    program()
    saved_scene = cache(lambda: fl.load(png))
    return lambda: fl.render(saved_scene(), samples=1)


def pyqtgraph(model, png):
    import pyqtgraph as pg
    import pyqtgraph.opengl as gl

    pg.mkQApp()
    view, (vertices, faces) = gl.GLViewWidget(), arrays(model)
    view.resize(*SIZE)
    view.addItem(gl.GLMeshItem(vertexes=vertices, faces=faces, smooth=False, shader="shaded"))
    view.opts["fov"] = 2 * math.degrees(math.atan(math.tan(math.radians(FOV / 2)) * SIZE[0] / SIZE[1]))  # across
    view.setCameraPosition(distance=math.hypot(*eye(model)), elevation=0, azimuth=0)
    view.grabFramebuffer().save(png)
    return view.grabFramebuffer


def vispy(model, png):
    from vispy import io, scene

    canvas = scene.SceneCanvas(size=SIZE, app="pyside6")
    view = canvas.central_widget.add_view()
    scene.visuals.Mesh(*arrays(model), shading="flat", color="white", parent=view.scene)
    view.camera = scene.TurntableCamera(fov=FOV, distance=math.hypot(*eye(model)), elevation=0, azimuth=0)
    io.write_png(png, canvas.render())
    return canvas.render


def pyvista(model, png):
    import pyvista as pv

    plotter = pv.Plotter(off_screen=True, window_size=SIZE)
    plotter.disable_anti_aliasing()
    plotter.set_background("black")
    plotter.add_mesh(pv.Cube() if model == "cube" else pv.read(model))
    plotter.camera_position, plotter.camera.view_angle = [eye(model), (0, 0, 0), (0, 1, 0)], FOV
    plotter.screenshot(png)
    return lambda: (plotter.render_window.Render(), plotter.render_window.WaitForCompletion())


def f3d(model, png):
    import f3d

    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create(True)
    engine.options["render.background.color"] = [0.0, 0.0, 0.0]
    engine.window.size = SIZE
    engine.scene.add("cube.obj" if model == "cube" else model)
    camera = engine.window.camera
    camera.focal_point, camera.position, camera.view_angle = (0, 0, 0), eye(model), FOV
    engine.window.render_to_image().save(png)
    return lambda: engine.window.render_to_image()


VIEWERS = {each.__name__: each for each in (frustumlab, pyqtgraph, vispy, pyvista, f3d)}

if __name__ == "__main__":
    name, model, png, *frames = sys.argv[1:]
    draw, seconds = VIEWERS[name](model, png), []
    for _ in range(int(frames[0]) if frames else 0):
        start = time.perf_counter()
        draw()
        seconds.append(time.perf_counter() - start)
    print(statistics.median(seconds or [0]))
