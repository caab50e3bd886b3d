import numpy as np

import frustumlab as fl
from frustumlab.export.about import driver_lines
from frustumlab.export.offscreen import open_offscreen_renderer
from frustumlab.graphics import driver, gl
from frustumlab.graphics.gpu import Gpu
from frustumlab.graphics.renderer import Renderer
from frustumlab.graphics.tile import Tile
from helpers import RED, flat, frame_of, mask

SIZE = (40, 30)
TILE = Tile(SIZE, (0, 0), SIZE)


def test_what_is_uploaded_is_flushed_for_sharing_contexts(monkeypatch):
    """Mesa's contexts see each other's uploads regardless, so this watches the real calls go by."""
    calls = []

    def watch(name):
        function = getattr(gl, name)

        def watched(*arguments):
            calls.append(name)
            return function(*arguments)

        monkeypatch.setattr(gl, name, watched)

    with open_offscreen_renderer():
        for name in ("glBufferData", "glTexImage2D", "glLinkProgram", "glFlush"):
            watch(name)
        renderer = Renderer(Gpu())
        assert calls[-1] == "glFlush"
        calls.clear()
        renderer.draw_camera_view(frame_of(fl.Scene(), SIZE), TILE)
    assert "glBufferData" in calls
    assert calls[-1] == "glFlush"


def test_without_highp_it_draws_and_says_so(monkeypatch):
    frame = frame_of(flat({"mesh": "plane", "color": RED}), SIZE)
    with open_offscreen_renderer() as offscreen:
        assert "highp" not in offscreen.driver.shortfall(frame.passes[0].state)
        expected = offscreen.camera.draw_camera_view(frame, TILE)[0].read()
        monkeypatch.setattr(driver, "_has_fragment_highp", lambda is_es: False)
        gpu = Gpu()
        pixels = Renderer(gpu).draw_camera_view(frame, TILE)[0].read()
    assert mask(pixels, RED).any()
    assert np.array_equal(pixels, expected)
    assert "no highp" in gpu.driver.shortfall(frame.passes[0].state)
    assert "highp" in driver_lines(gpu.driver)[-1]
