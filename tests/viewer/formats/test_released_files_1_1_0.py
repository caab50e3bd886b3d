"""What release 1.1.0 wrote, with the tables and keys that it added. The files are never edited or written again."""

import pytest

import frustumlab as fl
from helpers import SAMPLES

SCENE_OF_1_1_0 = fl.Scene(
    title="Saved by 1.1.0",
    chapter="Größen",
    details="More about $z_e$.",
    exercise=True,
    image={"width": 160, "height": 120},
    projection={"kind": "intrinsics", "fx": 150, "fy": 140, "width": 160, "height": 120, "assumed": "size"},
    style={"affine_textures": True, "depth_sort": True},
    display={"winding": True, "shown_pass": 1},
    photo={"as_stored": True},
    dataset={
        "path": SAMPLES / "ros.yaml",
        "poses": "camera-to-world,opengl",
        "show_photos": False,
        "frustum_scale": 2,
    },
    diagram={"show": "pipeline", "point": (0.5, 0.2, -3), "derivation": 3, "stage": 2.5, "buffer": "float", "bits": 5},
    passes=[
        {"name": "world"},
        {
            "name": "overlay",
            "viewport": (0.5, 0.5, 0.5, 0.5),
            "clear": "both",
            "scissor": False,
            "background": "#102030",
            "projection": {"kind": "orthographic", "near": -1, "far": 9},
            "camera": {"kind": "look_at", "eye": (0, 0, 2)},
            "state": {"depth_test": False, "cull": "front"},
            "style": {"lit": False},
        },
    ],
    objects=[
        {"texture": "checker", "matrix": ((1, 0.5, 0, 0), (0, 1, 0, 0), (0, 0, 1, -1), (0, 0, 0, 1)), "passes": (0, 1)},
        {"mesh": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)], "primitive": "lines", "passes": (1,)},
    ],
    steps=[{"text": "Look", "role": "hint", "panel": "passes", "figure": "world", "vertex": (0.5, 0.5, 0.5)}],
    goals=[
        {"text": "Fill half", "check": "height", "object": 1, "least": 0.4, "most": 0.6},
        {"check": "lands", "point": (0, 0, 0), "ndc": (0, 0, 0.5)},
        {"check": "keys", "keys": {"state.cull": "back"}},
    ],
)


@pytest.mark.parametrize("name", ["saved-by-1.1.0.toml", "exported-by-1.1.0.png"])
def test_a_scene_written_by_1_1_0_opens_whole(name):
    assert fl.load(SAMPLES / name) == SCENE_OF_1_1_0
