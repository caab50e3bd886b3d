"""Mesa answers a request for ES 2.0 with 3.2, which hides mistakes. So each context is pinned in a process."""

import sys

import pytest

from helpers import ROOT, headless, python

PIXEL_TESTS = ROOT / "tests" / "viewer" / "graphics" / "test_pixels.py"
ES_2 = {"MESA_GLES_VERSION_OVERRIDE": "2.0"}
# With only ES 1.1 on offer, the fallback is really taken.
DESKTOP = {"MESA_GLES_VERSION_OVERRIDE": "1.1", "MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
NO_DRIVER = {
    "LIBGL_DRIVERS_PATH": "/nowhere",
    "__EGL_VENDOR_LIBRARY_FILENAMES": "/nowhere",
    "__GLX_VENDOR_LIBRARY_NAME": "none",
}

if sys.platform != "linux":
    pytest.skip("Mesa's switches and EGL are for Linux", allow_module_level=True)


@pytest.fixture(autouse=True)
def with_mesa(monkeypatch):
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")


@pytest.mark.parametrize(("pins", "context"), [(ES_2, "OpenGL ES 2.0"), (DESKTOP, "OpenGL 2.1")])
def test_the_pixels_are_right_on_a_pinned_context(pins, context):
    assert f"Context: {context}" in headless("-m", "frustumlab", "info", **pins).stdout
    views = ROOT / "tests" / "ui" / "views"
    files = [PIXEL_TESTS, views / "test_camera_view.py", views / "test_side_view.py"]
    result = python("-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", *files, **pins)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(("pins", "chosen"), [({}, "test_"), (ES_2, "stitching"), (DESKTOP, "stitching")])
def test_the_pixels_are_right_on_softpipe(pins, chosen):
    pins = pins | {"GALLIUM_DRIVER": "softpipe"}
    info = headless("-m", "frustumlab", "info", **pins).stdout
    assert "Renderer: softpipe" in info
    assert "16-bit measures as 16-bit; 24-bit measures as 24-bit" in info
    result = headless("-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", PIXEL_TESTS, "-k", chosen, **pins)
    assert result.returncode == 0, result.stdout + result.stderr


def test_without_the_surfaceless_platform_a_device_draws_the_same():
    code = """
import zlib, frustumlab as fl
from frustumlab.graphics import egl
egl._PLATFORM_SURFACELESS += {}
print(zlib.crc32(fl.render(fl.Scene(), (80, 60))))
"""
    unknown_platform = headless("-c", code.format(0x1000))
    assert unknown_platform.returncode == 0, unknown_platform.stderr
    assert unknown_platform.stdout == headless("-c", code.format(0)).stdout


@pytest.mark.parametrize("value", ["egl", "glx", "no-such-platform"])
def test_a_pyopengl_platform_that_means_the_systems_opengl_works(value):
    result = headless("-m", "frustumlab", "render", "-o", "x.png", PYOPENGL_PLATFORM=value)
    assert (result.returncode, result.stderr) == (0, "")


def test_without_extensions_it_still_draws_and_says_what_it_lacks():
    pins = ES_2 | {"MESA_EXTENSION_OVERRIDE": "-GL_OES_standard_derivatives -GL_OES_element_index_uint"}
    assert "Lacks: shader derivatives" in headless("-m", "frustumlab", "info", **pins).stdout
    chosen = "test_a_square_covers or test_a_sphere_is_round or test_a_mesh_past or test_the_state_decides"
    result = headless("-m", "pytest", "-q", "-p", "no:cacheprovider", PIXEL_TESTS, "-k", chosen, **pins)
    assert result.returncode == 0, result.stdout + result.stderr


def test_importing_loads_neither_qt_nor_opengl_and_rendering_needs_no_qt():
    code = """
import sys, frustumlab as fl
print([name for name in ("PySide6", "OpenGL") if name in sys.modules])
print(fl.render(fl.Scene(), (8, 6)).shape, "PySide6" in sys.modules)
"""
    assert headless("-c", code).stdout.splitlines() == ["[]", "(6, 8, 4) False"]


@pytest.mark.parametrize("name", ["both.png", "side.svg", "section.pdf", "precision.png"])
def test_figures_with_text_need_no_display(name, tmp_path):
    result = headless("-m", "frustumlab", "render", "--view", name[:-4], "-o", name)
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / name).stat().st_size > 2000


@pytest.mark.parametrize(
    ("run", "words", "environment", "remedy"),
    [
        (headless, [], {}, "there is no display"),
        (headless, [], {"QT_QPA_PLATFORM": "offscreen"}, "Unset it"),
        (headless, [], {"DISPLAY": ":4711"}, "cannot be opened"),
        (headless, ["render", "-o", "x.png"], NO_DRIVER, "apt install"),
        (python, [], NO_DRIVER, "apt install"),
        (headless, ["render", "-o", "x.png"], {"PYOPENGL_PLATFORM": "osmesa"}, "Unset it"),
        (headless, ["info"], {"PYOPENGL_PLATFORM": "darwin"}, "Unset it"),
        (python, [], {"PYOPENGL_PLATFORM": "osmesa"}, "Unset it"),
    ],
)
def test_no_display_or_driver_gives_the_remedy(run, words, environment, remedy):
    result = run("-m", "frustumlab", *words, **environment)
    assert result.returncode == 3
    assert remedy in result.stderr
    assert "Traceback" not in result.stderr
