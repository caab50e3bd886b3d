"""Random scenes of several passes, in which every object has a colour of its own."""

import numpy as np

import frustumlab as fl
from helpers import flat

SIZE = (160, 120)
FLAT_CAMERA = {"kind": "look_at", "eye": (0, 0, 0), "target": (0, 0, -1)}
PIXELS = {"kind": "orthographic", "left": 0, "right": 160, "bottom": 120, "top": 0, "near": -1, "far": 1}

# A cube in both halves, each with its own camera, under a bar.
SPLIT_UNDER_A_BAR = fl.Scene(
    passes=[
        {"name": "left", "viewport": (0, 0, 0.5, 1)},
        {"name": "right", "viewport": (0.5, 0, 0.5, 1), "camera": {"kind": "look_at", "eye": (5, 0, 0)}},
        {"name": "hud", "projection": {"kind": "orthographic"}, "camera": {"kind": "look_at"}, "clear": "depth"},
    ],
    objects=[
        {"rotation": (25, 35, 0), "passes": [0, 1]},
        {"name": "bar", "mesh": "plane", "position": (0, -0.8, 0), "scale": (1, 0.2, 1), "passes": [2]},
    ],
)


def color_of(index):
    return f"#{40 + 30 * (index % 7):02x}{40 + 30 * (index // 7 % 7):02x}{200 - 30 * (index // 49):02x}"


def solids(random, count, passes):
    """Cubes, planes, lines and points, placed by position or by matrix."""
    objects = []
    for _ in range(count):
        item = {"mesh": str(random.choice(["cube", "cube", "plane"])), "passes": passes}
        if count < 10 and random.random() < 0.3:
            item |= {"mesh": random.uniform(-1, 1, (12, 3)).tolist(), "primitive": random.choice(["lines", "points"])}
        item["reverse_winding"] = random.random() < 0.3
        if random.random() < 0.4:
            item["matrix"] = np.vstack([random.uniform(-1.3, 1.3, (3, 4)), (0, 0, 0, 1)])
        else:
            item["position"] = random.uniform(-1.5, 1.5, 3)
            item["rotation"] = random.uniform(0, 360, 3)
            item["scale"] = random.uniform(0.6, 1.8, 3) * random.choice([1, 1, 1, -1], 3)
        objects.append(item)
    return objects


def random_camera(random):
    direction = random.normal(size=3) * (1, 0.5, 1)
    return {"kind": "look_at", "eye": direction / np.linalg.norm(direction) * random.uniform(2.5, 6)}


def random_projection(random):
    near, far = random.uniform(0.3, 2), random.uniform(5, 20)
    return {"kind": "perspective", "fov_y": random.uniform(30, 90), "near": near, "far": far}


def random_state(random):
    return {
        "depth_test": random.random() < 0.85,
        "depth_write": random.random() < 0.85,
        "depth_func": random.choice(["less", "less", "less", "lequal", "greater", "always"]),
        "clear_depth": random.choice([1, 1, 1, 0.8]),
        "cull": random.choice(["none", "back", "front"]),
        "front_face": random.choice(["ccw", "cw"]),
    }


def _scene(random, passes, objects):
    colored = [item | {"color": color_of(index)} for index, item in enumerate(objects)]
    scene = flat(projection=random_projection(random), camera=random_camera(random), passes=passes)
    return scene.set("objects", colored)


def overlay(random):
    """A 3D pass under a 2D one in pixels, which tests depth or not."""
    panels = [
        {
            "mesh": "plane",
            "position": (*random.uniform((0, 0), SIZE), random.uniform(-0.99, 0.99)),
            "scale": (*random.uniform(20, 90, 2), 1),
            "passes": [1],
        }
        for _ in range(3)
    ]
    top = {"projection": PIXELS, "camera": FLAT_CAMERA, "state": {"depth_test": random.random() < 0.5}}
    return _scene(random, [{}, top | {"clear": random.choice(["none", "depth"])}], solids(random, 5, [0]) + panels)


def split_viewports(random):
    """The same objects in two halves and an inset, which may reach beyond the image."""
    split, inset = random.integers(40, 120) / 160, np.array([*random.integers(-20, 100, 2), 64, 48]) / [*SIZE, *SIZE]
    passes = [
        {
            "viewport": viewport,
            "camera": random_camera(random),
            "clear": random.choice(["none", "depth", "color", "both"]),
            "scissor": random.random() < 0.8,
            "background": random.choice(["#102030", "#301020"]),
        }
        for viewport in ((0, 0, split, 1), (split, 0, 1 - split, 1), inset)
    ]
    return _scene(random, passes, solids(random, int(random.choice([4, 40])), [0, 1, 2]))


def layers(random):
    """Passes over each other, each with its own state, and with depth cleared between them or not."""
    passes = [{"state": random_state(random), "clear": random.choice(["none", "depth"])} for _ in range(3)]
    passes[2] |= {"projection": random_projection(random), "camera": random_camera(random)}
    return _scene(random, passes, [*solids(random, 3, [2]), *solids(random, 24, [0]), *solids(random, 3, [1])])


KINDS = [overlay, split_viewports, layers]
