"""What holds for every diagram."""

import math
from pathlib import Path
from typing import get_args, get_type_hints
from xml.etree import ElementTree

import numpy as np
import pytest

import frustumlab as fl
from diagram_probes import TALL, WIDE, drawn
from frustumlab.figures.diagrams.page import page_for
from frustumlab.figures.palette import DARK
from frustumlab.figures.shapes import Formula, points_of
from frustumlab.scene.diagram import DIAGRAMS, Diagram
from helpers import changed

STATES = [
    *({"show": "rays", "derivation": step} for step in range(8)),
    *({"show": "pipeline", "stage": stage} for stage in (0, 0.5, 1.5, 2.5, 3, 3.5, 4.5, 5)),
    {"show": "depth-curve"},
    {"show": "depth-curve", "buffer": "float", "bits": 8, "logarithmic": True, "distance": -1},
    {"show": "clipping"},
    {"show": "clipping", "divide_first": True, "seen_from": "top"},
]
AWKWARD = [
    {},
    {"projection__near": 3.6, "state__api": "vulkan"},
    {"projection__far": math.inf, "projection__reversed_z": True, "state__depth_bits": 0},
    {"projection__near": 1e-30, "projection__far": 1e30},
    {"projection__near": 0},
    {"projection__near": 20},
    {"projection__fov_y": 0},
    {"projection__fov_y": 180},
    {"projection__fov_y": -45, "projection__aspect": 0},
    {"projection__kind": "orthographic", "projection__near": -3},
    {"projection__kind": "intrinsics", "projection__skew": 9, "projection__cx": 0},
    {"projection": {"kind": "matrix", "rows": np.arange(16).reshape(4, 4)}},
    {"projection": {"kind": "matrix", "rows": np.zeros((4, 4))}},
    {"camera__up": (0, 0, 1)},
    {"camera__eye": (0, 0, 0.1), "diagram__point": (0, 1, 0)},
    {"objects__0__scale": (0, 0, 0), "diagram__point": (3e38, -3e38, 3e38)},
    {"objects__0__scale": (-1, 1e20, 1), "diagram__point": (0, 0, 0)},
    {"objects__0__primitive": "lines"},
    {"objects": []},
]


def test_each_diagram_can_be_named_in_a_scene():
    assert get_args(get_type_hints(Diagram)["show"]) == ("none", *DIAGRAMS)


@pytest.mark.parametrize("changes", AWKWARD, ids=lambda changes: str(changes)[:50])
def test_whatever_the_scene_all_is_on_the_page_and_no_card_overflows(changes):
    for index, state in enumerate(STATES):
        size = (WIDE, TALL)[index % 2]
        scene = changed(fl.Scene(diagram=state), **changes)
        page, shapes = page_for(size, DARK), drawn(scene, size=size).drawing.shapes
        for shape in shapes:
            points = points_of(shape)
            assert ((points >= -1e-6) & (points <= np.add(page.size, 1e-6))).all(), (state, shape)
        formulas = [shape for shape in shapes if isinstance(shape, Formula) and not page.figure.contains(shape.at)]
        for formula in formulas[1:]:  # after the title
            assert any(card.inset(0, 9, 0, 9).contains(formula.at) for card in page.cards) or len(shapes) < 5, state


@pytest.mark.parametrize(
    ("lesson", "view", "text"),
    [
        ("similar-triangles", "rays", "y′ = 1.2"),
        ("pipeline", "pipeline", "Object space"),
        ("depth-curve", "depth-curve", "stored depth"),
        ("clip-then-divide", "clipping", "Cut each edge where s is 0"),
    ],
)
def test_a_diagram_is_exported_as_vectors_with_its_text(lesson, view, text, cli):
    cli("render", lesson, "--view", view, "-o", "figure.svg")
    cli("render", lesson, "--view", view, "-o", "figure.pdf")
    root = ElementTree.parse("figure.svg").getroot()
    assert text in [each.text for each in root.findall(".//{*}text")]
    assert not root.findall(".//{*}image")
    pdf = Path("figure.pdf").read_bytes()
    assert b"/Font" in pdf
    assert b"/Subtype /Image" not in pdf


def test_a_diagram_does_not_take_the_size_of_the_scenes_image():
    assert fl.render(fl.load("pipeline"), view="pipeline").shape == (720, 1280, 4)


def test_an_exported_png_brings_back_what_the_diagram_showed(cli):
    cli("render", "pipeline", "--view", "pipeline", "--set", "diagram.stage=2.5", "--size", "320x180", "-o", "a.png")
    assert fl.load("a.png").diagram == Diagram(show="pipeline", stage=2.5)
