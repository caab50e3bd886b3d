"""What programs may rely on. Names can be added here; none may be taken away."""

import inspect
import json
import math
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.cli import main
from helpers import ROOT, python

PARAMETERS = {
    fl.load: "source z_up camera",
    fl.load_mesh: "path",
    fl.save: "scene path",
    fl.render: "scene size view time samples transparent theme",
    fl.check: "scene size time",
    fl.show: "scene",
    fl.Mesh: "vertices faces vertex_colors face_colors",
    fl.Scene.get: "self key",
    fl.Scene.set: "self key value",
    fl.Scene.add: "self mesh values",
}
SOURCE = "--help --set --size --time --z-up --camera"
FLAGS = {
    "": f"{SOURCE} --version",
    "render": f"{SOURCE} --output --view --samples --transparent --theme --from --sweep --frames --fps --no-scene",
    "matrix": f"{SOURCE} --json --as",
    "check": f"{SOURCE} --json --fix",
    "trace": f"{SOURCE} --point --pixel --json",
    "decode": "--help --let --json --output --reading",
    "lessons": "--help",
    "info": "--help",
}


def strict(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def test_the_public_names():
    names = "GraphicsError InputError Mesh Scene __version__ check load load_mesh render save show"
    assert fl.__all__ == names.split()
    for function, parameters in PARAMETERS.items():
        assert list(inspect.signature(function).parameters) == parameters.split()


def test_no_subpackage_hides_a_public_name():
    assert not {path.stem for path in Path(fl.__file__).parent.iterdir()} & set(fl.__all__)


@pytest.mark.parametrize(("command", "flags"), FLAGS.items())
def test_the_flags_are_all_in_the_manual(command, flags, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) == set(flags.split())
    assert set(flags.split()) <= set(re.findall(r"--[a-z-]+", (ROOT / "docs" / "commands.md").read_text("utf-8")))


def test_set_gives_a_new_scene_and_render_gives_rgba():
    scene = fl.Scene()
    assert (scene.set("projection.near", 0.5).get("projection.near"), scene.get("projection.near")) == (0.5, 1)
    pixels = fl.render(scene, size=(80, 60))
    assert (pixels.shape, pixels.dtype) == ((60, 80, 4), np.uint8)


def test_matrix_json_is_rows(cli):
    result = strict(
        cli("matrix", "--json", "--size", "200x100", "--set", "projection.fov_y=90", "--set", "projection.far=inf")
    )
    assert list(result) == ["projection", "view", "models", "k"]
    np.testing.assert_allclose(result["projection"], [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, -2], [0, 0, -1, 0]])
    assert result["view"][2] == [0, 0, 1, -4]
    assert None in strict(cli("matrix", "--json", "--set", "camera.up=[0,0,1]"))["view"][0]


def test_trace_json(cli):
    point = strict(cli("trace", "--point", "-1,0,0", "--size", "100x100", "--json"))
    assert set(point) == {"world", "eye", "clip", "ndc", "window", "inside", "clipped_by"}
    assert point["window"] == pytest.approx([50 - 12.5 / math.tan(math.pi / 8), 50, 0.75 / 0.9])
    assert strict(cli("trace", "--point", "0,0,4", "--json"))["inside"] is False
    pixel = strict(cli("trace", "--pixel", "640,360", "--json"))
    assert ([each["fate"] for each in pixel["fragments"]], pixel["visible"]) == (["visible", "failed"], 0)
    assert set(pixel["fragments"][0]) == {"object", "triangle", "depth", "stored", "distance", "fate"}
    assert strict(cli("trace", "--pixel", "0,0", "--json")) == {"fragments": [], "visible": None}


def test_check_json_and_a_note_leaves_the_status_0(cli):
    swapped = ["projection.near=10", "projection.far=1", "state.depth_func=greater", "state.clear_depth=0"]
    (note,) = strict(cli("check", "--json", *(f"--set={each}" for each in swapped)))["findings"]
    assert list(note) == ["code", "severity", "message", "objects", "caused_by", "fix"]
    assert (note["severity"], list(note["fix"])) == ("note", ["label", "line", "set"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("matrix --set projection.naer=1", 'Did you mean "near"'),
        ("matrix --set objects.3.spin=1", "the list has 1"),
        ("matrix --set near", "KEY=VALUE"),
        ("matrix --as cobol", "no target"),
        ("check missing.toml", "missing.toml: no such file"),
        ("check z-figthing", 'Did you mean "z-fighting"'),
        ("trace --pixel 9999,0", "outside the 1280x720 image"),
        ("trace --point 1,2", "X,Y,Z"),
        ("render", "required"),
        ("missing.stl", "no such file"),
    ],
)
def test_bad_usage_is_a_line_or_two_and_status_2(words, message, cli):
    error = cli(*words.split(), status=2)
    assert message in error
    assert len(error.splitlines()) <= 2


def test_the_wheel_holds_every_file_and_runs_from_any_folder():
    folders = {
        "viewer/frustumlab": "frustumlab",
        "ui/frustumlab_ui": "frustumlab_ui",
        "shaders": "frustumlab/shaders",
        "resources": "frustumlab/resources",
    }
    expected = set()
    for folder, package in folders.items():
        copy = shutil.copytree(ROOT / folder, Path("source", folder), ignore=shutil.ignore_patterns("__pycache__"))
        expected |= {f"{package}/{path.relative_to(copy).as_posix()}" for path in copy.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    built = python("-c", "import os, setuptools.build_meta as b; os.chdir('source'); b.build_wheel('..')")
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if "dist-info" not in name} == expected
        wheel.extractall("site")
    code = "import frustumlab as fl; print(fl.__file__, fl.render(fl.load('frustum'), (4, 4)).shape)"
    assert re.search(r"site.frustumlab.__init__\.py \(4, 4, 4\)", python("-c", code, PYTHONPATH="site").stdout)
