"""What released versions wrote, printed and drew. The files are never edited or written again."""

import json
import shlex

import numpy as np
import pytest
from PIL import Image

import frustumlab as fl
from helpers import SAMPLES

# Each command line's exit status and JSON. Messages and titles may be reworded, so they are stored empty.
PRINTED_BY_1_0_0 = json.loads((SAMPLES / "printed-by-1.0.0.json").read_text("utf-8"))
DRAWN_BY_1_0_0 = [  # side by side in one picture
    "samples/saved-by-1.0.0.toml",
    "samples/house.obj",
    "samples/ros.yaml",
    "frustum --time 1.3",
    "off-axis",
    "cases/scenes/mirrored.toml",
    "--transparent",
    "--view depth",
    "--samples 1 --set state.depth_test=false",
    "--samples 16 --set projection.near=3.5",
]
LESSONS_OF_1_0_0 = """
orthographic aspect frustum matrix vanishing-points dolly-zoom back-edges depth-test culling near-clipping z-fighting
reversed-z off-axis find-the-bug-1 find-the-bug-2 find-the-bug-3
"""

SCENE_OF_1_0_0 = fl.Scene(
    title="Exported by 1.0.0",
    notes="Größe: 2 × 3",
    image={"background": "#203040"},
    projection={"kind": "frustum", "left": -0.4, "right": 0.6, "bottom": -0.3, "top": 0.45, "near": 0.9, "far": 40},
    camera={"kind": "look_at", "eye": (2, 2.5, 5), "target": (0, 0.3, 0)},
    state={"cull": "back", "depth_bits": 16, "depth_func": "lequal"},
    objects=[
        {
            "name": "Würfel",
            "position": (-1.2, 0, 0),
            "rotation": (10, 20, 30),
            "scale": (1, -1, 1),
            "reverse_winding": True,
            "spin": 40,
        },
        {"mesh": SAMPLES / "house.obj", "position": (1, 0, 0)},
        {"mesh": "plane", "color": "#507050", "rotation": (-90, 0, 0), "position": (0, -1, 0), "scale": (6, 6, 1)},
    ],
    steps=[{"text": "Closer", "set": {"projection.near": 2}, "panel": "section"}],
)


def test_a_scene_saved_by_1_0_0_opens_whole():
    assert fl.load(SAMPLES / "saved-by-1.0.0.toml") == SCENE_OF_1_0_0


def test_a_png_exported_by_1_0_0_opens_whole_and_draws_itself_again(cli):
    exported = SAMPLES / "exported-by-1.0.0.png"
    assert fl.load(exported) == SCENE_OF_1_0_0.set("image.width", 320).set("image.height", 240)
    cli("render", exported, "-o", "again.png")
    before, again = (np.asarray(Image.open(path), int) for path in (exported, "again.png"))
    assert (np.abs(again - before).max(axis=2) > 40).mean() < 0.002  # any driver passes; another moment does not


def assert_holds(value, released, where=""):
    """Keys may have been added."""
    if isinstance(released, dict):
        for key in released:
            if key in ("message", "title"):
                assert value[key], where
            else:
                assert_holds(value[key], released[key], f"{where}.{key}")
    elif isinstance(released, list):
        assert len(value) == len(released), where
        for index, item in enumerate(released):
            assert_holds(value[index], item, f"{where}.{index}")
    elif isinstance(released, float):
        assert value == pytest.approx(released, rel=1e-7), where
    else:
        assert value == released, where


@pytest.mark.parametrize("line", PRINTED_BY_1_0_0)
def test_a_command_prints_what_it_did_in_1_0_0(line, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES.parent)
    released = PRINTED_BY_1_0_0[line]
    words = [word.format(folder=tmp_path) for word in shlex.split(line)]
    assert_holds(json.loads(cli(*words, "--json", status=released["status"])), released["json"])


@pytest.mark.parametrize("line", DRAWN_BY_1_0_0)
def test_a_command_draws_what_it_did_in_1_0_0(line, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES.parent)
    cli("render", *line.split(), "--size", "160x120", "-o", tmp_path / "again.png")
    sheet = np.asarray(Image.open(SAMPLES / "drawn-by-1.0.0.png"), int)
    before = np.hsplit(sheet, len(DRAWN_BY_1_0_0))[DRAWN_BY_1_0_0.index(line)]
    again = np.asarray(Image.open(tmp_path / "again.png").convert("RGBA"), int)
    assert (np.abs(again - before).max(axis=2) > 40).mean() < 0.002


def test_the_lessons_of_1_0_0_are_still_listed(cli):
    assert set(LESSONS_OF_1_0_0.split()) <= {line.split()[0] for line in cli("lessons").splitlines()}
