"""Files that released versions wrote. They are never edited or written again."""

import numpy as np
from PIL import Image

import frustumlab as fl
from helpers import SAMPLES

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
