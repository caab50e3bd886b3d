"""What programs may rely on. Names can be added here; none may be taken away."""

import inspect
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

import frustumlab as fl
from frustumlab.cli import main
from helpers import ROOT

PARAMETERS = {
    fl.load: "source z_up camera",
    fl.load_cameras: "path size",
    fl.load_mesh: "path",
    fl.save: "scene path",
    fl.render: "scene size view time samples transparent theme",
    fl.render_depth: "scene size time",
    fl.check: "scene size time",
    fl.show: "scene",
    fl.Mesh: "vertices faces vertex_colors face_colors",
    fl.Scene.get: "self key",
    fl.Scene.set: "self key value",
    fl.Scene.add: "self mesh values",
}
SOURCE = "--help --set --step --size --time --z-up --camera --poses --model --language --let --at-frame"
FLAGS = {
    "": f"{SOURCE} --version",
    "render": f"{SOURCE} --output --view --samples --transparent --theme --from --sweep --frames --fps --no-scene",
    "matrix": f"{SOURCE} --json --as",
    "check": f"{SOURCE} --json --fix --diff",
    "capture": "--help --output --json --open --at-frame --timeout",
    "trace": f"{SOURCE} --point --pixel --json",
    "decode": "--help --let --json --output --reading",
    "cameras": f"{SOURCE} --conventions --json --output",
    "lessons": "--help",
    "handout": "--help --output --chapter --paper --no-answers",
    "info": "--help",
}


def strict(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def test_the_public_names():
    classes = "GraphicsError InputError Mesh Scene"
    names = f"{classes} __version__ check load load_cameras load_mesh render render_depth save show"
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


def test_cameras_json(cli):
    Path("k.txt").write_text("500 0 320\n0 510 240\n0 0 1\n")
    result = strict(cli("cameras", "k.txt", "--json"))
    assert (list(result), result["format"]) == (["format", "cameras", "notes"], "k-txt")
    keys = "name fx fy cx cy width height centre forward up k distortion fisheye other_model world_to_camera photo"
    assert list(result["cameras"][0]) == list(vars(fl.load_cameras("k.txt")[0])) == keys.split()
    assert list(result["cameras"][0].values())[:9] == ["k", 500, 510, 320, 240, None, None, None, None]


def test_trace_json(cli):
    point = strict(cli("trace", "--point", "-1,0,0", "--size", "100x100", "--json"))
    assert set(point) == {"world", "eye", "clip", "ndc", "window", "inside", "clipped_by"}
    assert point["window"] == pytest.approx([50 - 12.5 / math.tan(math.pi / 8), 50, 0.75 / 0.9])
    assert strict(cli("trace", "--point", "0,0,4", "--json"))["inside"] is False
    pixel = strict(cli("trace", "--pixel", "640,360", "--json"))
    assert ([each["fate"] for each in pixel["fragments"]], pixel["visible"]) == (["visible", "failed"], 0)
    assert set(pixel["fragments"][0]) == {"object", "triangle", "depth", "stored", "distance", "fate", "pass"}
    assert strict(cli("trace", "--pixel", "0,0", "--json")) == {"fragments": [], "visible": None}


def test_check_json_and_a_note_leaves_the_status_0(cli):
    swapped = ["projection.near=10", "projection.far=1", "state.depth_func=greater", "state.clear_depth=0"]
    (note,) = strict(cli("check", "--json", *(f"--set={each}" for each in swapped)))["findings"]
    assert list(note) == ["code", "severity", "message", "objects", "caused_by", "fix", "pass", "where"]
    assert (note["severity"], list(note["fix"])) == ("note", ["label", "line", "set", "edits"])
