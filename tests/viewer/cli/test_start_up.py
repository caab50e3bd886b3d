"""A command loads only what its source and its view need."""

import subprocess
import sys

import pytest

LOADED_ON_FIRST_USE = (
    "PySide6",
    "pyqtgraph",
    "tree_sitter",
    "cramjam",
    "yaml",
    "tomlkit",
    "markdown_it",
    "DracoPy",
    "frustumlab_ui",
    "frustumlab.formats.paste",
    "frustumlab.formats.cameras.camera_file",
    "frustumlab.formats.models.gltf",
    "frustumlab.programs.capture",
    "frustumlab.programs.machine",
    "frustumlab.figures.diagrams",
    "frustumlab.figures.side_view.spaces",
)


def modules_loaded_by(*words):
    code = "import sys; from frustumlab.cli import main; assert main(sys.argv[1:]) == 0; print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", code, *words], check=True, capture_output=True, text=True
    ).stdout.split()


@pytest.mark.parametrize("words", [["render", "-o", "cube.png"], ["check"], ["trace", "--pixel", "5,5"]])
def test_a_plain_scene_loads_no_other_reader_or_view(words):
    loaded = set(LOADED_ON_FIRST_USE) & set(modules_loaded_by(*words))
    if sys.platform != "linux":
        loaded.discard("PySide6")  # there the context is Qt's
    assert not loaded


@pytest.mark.parametrize("words", [["--view", "depth", "-o", "a.npy"], ["--view", "section", "-o", "a.png"]])
def test_a_picture_that_needs_no_opengl_does_not_start_it(words):
    assert "OpenGL" not in modules_loaded_by("render", *words)
