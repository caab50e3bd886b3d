"""The real driver is made to hand out another depth format than the one asked for, as some drivers do."""

import pytest

from frustumlab.export.about import driver_lines
from frustumlab.export.offscreen import open_offscreen_renderer
from frustumlab.graphics import gl, target
from frustumlab.graphics.gpu import Gpu
from frustumlab.scene.state import State
from helpers import python

FORMATS = {
    "16-bit": gl.GL_DEPTH_COMPONENT16,
    "24-bit": gl.GL_DEPTH_COMPONENT24,
    "32-bit float": gl.GL_DEPTH_COMPONENT32F,
}
ASKED = {16: "16-bit", 24: "24-bit", 32: "32-bit float"}


def new_driver():
    with open_offscreen_renderer():
        return Gpu().driver


@pytest.mark.parametrize("bits", ASKED)
@pytest.mark.parametrize("given", FORMATS)
def test_a_depth_buffer_measures_as_what_it_really_is(monkeypatch, bits, given):
    monkeypatch.setitem(target._DEPTH_FORMATS, bits, FORMATS[given])
    driver = new_driver()
    assert f"{ASKED[bits]} measures as {given}" in " ".join(driver_lines(driver))
    shortfall = driver.shortfall(State(depth_bits=bits))
    if given == ASKED[bits]:
        assert shortfall == ""
    else:
        assert f"no {ASKED[bits]} depth buffer. The picture uses one that measures as {given}," in shortfall


def test_a_scene_without_a_depth_buffer_is_not_affected(monkeypatch):
    monkeypatch.setitem(target._DEPTH_FORMATS, 24, FORMATS["16-bit"])
    assert new_driver().shortfall(State(depth_bits=0)) == ""


def test_a_refused_buffer_does_not_stop_the_others(monkeypatch):
    monkeypatch.setitem(target._DEPTH_FORMATS, 16, gl.GL_RGBA4)
    assert list(new_driver().measured_depth_bits) == [24, 32]


def test_render_and_the_command_line_say_so():
    code = """
import frustumlab as fl
from frustumlab.cli import main
from frustumlab.graphics import gl, target

target._DEPTH_FORMATS[24] = gl.GL_DEPTH_COMPONENT16
fl.render(fl.Scene(), (8, 6))
main(["render", "-o", "x.png"])
main(["info"])
"""
    result = python("-c", code)
    assert result.stderr.count("uses one that measures as 16-bit") == 2
    assert "24-bit measures as 16-bit" in result.stdout
