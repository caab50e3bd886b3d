"""Random scenes with anything that a scene may hold: extreme numbers, damaged matrices, every state, passes."""

import numpy as np

import frustumlab as fl
from frustumlab.geometry import linalg
from helpers import APIS, camera_of

BACKGROUND = "#204060"
FUNCS = ("never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always")
EXTREMES = (0, 1e-38, 1e-30, 1e-19, 1e-9, 1e-4, 0.01, 1, 30, 1e4, 1e7, 1e10, 1e19, 1e30, 1e38, 3.4e38)


class _Dice:
    """Each value is the usual one, but for a small chance: one fault alone is the hardest to notice."""

    def __init__(self, random):
        self.random = random
        self.chance = random.choice([0.02, 0.05, 0.12])

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def mostly(self, usual, *others):
        return self.pick(*others) if self.random.random() < 2 * self.chance else usual

    def number(self, usual):
        if self.random.random() < self.chance:
            return float(self.pick(*EXTREMES) * self.pick(1, 1, -1))
        return float(usual)

    def vector(self, usual):
        return self.mostly(usual, [self.number(part) for part in usual], np.multiply(np.sign(usual), self.number(1)))

    def damaged(self, matrix):
        matrix = np.nan_to_num(matrix).clip(-3e38, 3e38)
        cell = tuple(self.random.integers(4, size=2))
        matrix[cell] = self.pick(matrix[cell], -matrix[cell], 0, 1, self.pick(*EXTREMES))
        matrix = matrix * self.mostly(1, -1, *EXTREMES)
        return self.mostly(matrix, matrix.T).clip(-3e38, 3e38)


def _projection(dice):
    planes = {
        "near": dice.number(1),
        "far": dice.mostly(dice.number(20), np.inf),
        "reversed_z": dice.mostly(False, True),
    }
    sides = {"bottom": dice.number(-1), "top": dice.number(1), "left": dice.mostly(None, dice.number(-1))}
    given = dice.pick(
        {"kind": "perspective", "fov_y": dice.number(50), "aspect": dice.mostly(None, dice.number(1))},
        {"kind": "frustum"} | sides,
        {"kind": "orthographic"} | sides,
        {"kind": "intrinsics", "fx": dice.number(90), "fy": dice.number(90), "width": 96, "height": 72},
    )
    if dice.random.random() < 0.7:
        return given | planes
    camera = camera_of(fl.Scene(projection=given | planes), (96, 72))
    matrix = dice.pick(camera.projection, camera.projection, camera.world_to_clip)
    return {"kind": "matrix", "rows": dice.damaged(matrix)}


def _camera(dice):
    eye = dice.pick((0, 0, 4), (2, 2, 4))
    look_at = {
        "kind": "look_at",
        "eye": dice.vector(eye),
        "target": dice.vector((0, 0, 0)),
        "up": dice.vector((0, 1, 0)),
    }
    raw = {"kind": "matrix", "rows": dice.damaged(linalg.look_at(eye, (0, 0, 0), (0, 1, 0)))}
    return dice.pick(look_at, look_at, look_at, raw, {"kind": "opencv", "tvec": dice.vector((0, 0, 4))})


def _state(dice):
    return {
        "depth_test": dice.mostly(True, False),
        "depth_write": dice.mostly(True, False),
        "depth_func": dice.mostly("less", *FUNCS),
        "clear_depth": dice.mostly(1, 0, 0.5, -1, 2),
        "cull": dice.mostly("none", "back", "front"),
        "front_face": dice.mostly("ccw", "cw"),
    }


def _style(dice):
    return {
        "wireframe": dice.mostly(False, True),
        "see_through": dice.mostly(False, True),
        "edges": dice.pick(True, False),
        "lit": dice.pick(True, False),
    }


def _pass(dice):
    return {
        "viewport": dice.mostly(
            (0, 0, 1, 1), (0, 0, 0.5, 1), (0.5, 0.5, 0.01, 0.01), (0.9, 0, 1, 1), (-90, -90, 99, 99)
        ),
        "clear": dice.pick("none", "none", "depth", "color", "both"),
        "scissor": dice.pick(True, False),
        "projection": dice.mostly(None, _projection(dice)),
        "camera": dice.mostly(None, _camera(dice)),
        "state": dice.pick(None, _state(dice)),
        "style": dice.pick(None, _style(dice)),
    }


def _object(dice, pass_count):
    own_vertices = [
        tuple(dice.vector(point)) for point in dice.random.uniform(-1, 1, (dice.pick(1, 2, 3, 6), 3)).tolist()
    ]
    return {
        "mesh": dice.pick("cube", "cube", "plane", "plane", "torus", own_vertices),
        "primitive": dice.mostly(None, "lines", "points", "triangles"),
        "color": dice.mostly("#e0a040", BACKGROUND, None),
        "position": dice.vector((0.1, 0.1, 0.1)),
        "rotation": dice.pick((0, 0, 0), (25, 35, 0), (0, dice.pick(90, 89.9, 180), 0), (-90, 0, 0)),
        "scale": dice.mostly(dice.vector((1, 1, 1)), [10 ** dice.random.uniform(-3, 9)] * 3, (2, 0.004, 0.004)),
        "matrix": dice.mostly(None, dice.damaged(np.eye(4))),
        "spin": dice.mostly(0, 30, dice.number(30)),
        "passes": dice.mostly([dice.random.integers(pass_count)], [], list(range(pass_count))),
    }


@linalg.allow_nan
def wild_scene(random):
    dice = _Dice(random)
    pass_count = dice.pick(1, 1, 1, 2, 3)
    width, height = dice.mostly((96, 72), (1, 1), (4, 3), (640, 480))
    return fl.Scene(
        image={"width": width, "height": height, "background": BACKGROUND},
        projection=_projection(dice),
        camera=_camera(dice),
        state=_state(dice) | {"api": dice.pick(*APIS), "depth_bits": dice.mostly(24, 0, 16, 32)},
        style=_style(dice),
        passes=[_pass(dice) for _ in range(pass_count)] if pass_count > 1 else [],
        objects=[_object(dice, pass_count) for _ in range(dice.pick(1, 1, 2, 3))],
    )
