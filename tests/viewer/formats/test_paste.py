import io
import json
import math
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglm import glm

import frustumlab as fl
from frustumlab.formats.paste import decode
from frustumlab.formats.paste.expressions import UnknownNames
from helpers import CASES, frame_of, numbers, problems, seeds, vectors

USUAL = glm.perspective(math.pi / 4, 4 / 3, 1, 10)
COLUMNS = [f"{cell:.6f}" for cell in np.array(USUAL).T.ravel()]

PRINTERS = {
    "flat": lambda rows: str(rows.T.ravel().tolist()),
    "numpy": lambda rows: repr(rows.astype(np.float32)),
    "glm": lambda rows: repr(glm.mat4(*rows.T.ravel())),
    "c": lambda rows: "float m[16] = {" + ", ".join(f"{cell:.7f}f" for cell in rows.T.ravel()) + "};",
    "unity": lambda rows: "\r\n".join("\t".join(f"{cell:.5f}" for cell in row) for row in rows),
    "spreadsheet": lambda rows: "\n".join(";".join(f"{cell:.7g}".replace(".", ",") for cell in row) for row in rows),
    "javascript": lambda rows: (
        "Float32Array(16) [" + ", ".join(map(str, rows.astype(np.float32).T.ravel().tolist())) + "]"
    ),
}
conventions = st.fixed_dictionaries(
    {
        "fov_y": st.sampled_from([30, 45, 60, 72.5, 90]),
        "aspect": st.sampled_from([1, 4 / 3, 16 / 9, 9 / 16]),
        "near": st.sampled_from([0.1, 0.3, 1]),
        "far": st.sampled_from([10, 50, 100]),
        "depth_range": st.sampled_from(["-1..1", "0..1"]),
        "handedness": st.sampled_from(["right", "left"]),
        "y_direction": st.sampled_from(["up", "down"]),
        "reversed_z": st.booleans(),
    }
)


def by_glm(values):
    name = f"perspective{values['handedness'][0].upper()}H_{'ZO' if values['depth_range'] == '0..1' else 'NO'}"
    planes = (values["near"], values["far"])[:: -1 if values["reversed_z"] else 1]
    rows = np.array(getattr(glm, name)(math.radians(values["fov_y"]), values["aspect"], *planes), float)
    return rows * [[1], [-1 if values["y_direction"] == "down" else 1], [1], [1]]


def matches(reading, expected, tolerance=1e-4):
    return all(
        reading[key] == (pytest.approx(value, rel=tolerance) if type(value) in (int, float) else value)
        for key, value in expected.items()
    )


@pytest.fixture
def readings(cli):
    return lambda text, *flags: json.loads(cli("decode", text, "--json", *flags))["readings"]


@pytest.mark.parametrize("case", json.loads((CASES / "pasted.json").read_text()), ids=lambda case: case["text"][:30])
def test_every_case_decodes_and_its_scene_has_that_matrix(case, readings):
    found = readings(case["text"], "-o", "scene.toml")
    assert any(matches(reading, case["expect"], 1e-3) for reading in found[: 1 if case["first"] else None])
    np.testing.assert_allclose(frame_of(fl.load("scene.toml")).projection, found[0]["rows"], rtol=1e-3, atol=1e-6)


@settings(max_examples=4 * settings().max_examples)
@given(conventions, st.sampled_from(list(PRINTERS)))
def test_printing_then_decoding_round_trips_over_all_conventions(readings, values, printer):
    rows = by_glm(values)
    found = readings(PRINTERS[printer](rows))
    assert any(matches(reading, values, 1e-2) for reading in found)
    np.testing.assert_allclose(found[0]["rows"], rows, atol=1e-5)


@given(conventions, vectors(3), numbers(5, 20))
def test_a_product_is_split_into_both(values, target, distance):
    look_at = glm.lookAtLH if values["handedness"] == "left" else glm.lookAtRH
    view = np.array(look_at(glm.vec3(target) + glm.vec3(0.6, 0.3, 0.8) * distance, glm.vec3(target), glm.vec3(0, 1, 0)))
    found = decode(PRINTERS["numpy"](by_glm(values) @ view))
    assert {reading.kind for reading in found} == {"product"}
    assert any(
        np.allclose(reading.camera.matrix(), view, atol=1e-3)
        and np.allclose(reading.lens.matrix(), by_glm(values), atol=1e-3)
        for reading in found
    )


def test_views_shifts_and_boxes_are_told_apart(readings):
    view = glm.lookAt((1, 2, 3), (0, 0, 0), (0, 1, 0))
    assert readings(repr(view))[0]["kind"] == "view"
    np.testing.assert_allclose(readings(repr(view))[0]["view"], np.array(view), atol=1e-5)
    assert readings(repr(glm.frustum(0, 2, -1, 3, 1, 10)))[0]["shift"] == pytest.approx([1, 0.5])
    assert matches(
        readings(repr(glm.ortho(-2, 2, -1, 1, 1, 10)))[0], {"fov_y": None, "aspect": 2, "near": 1, "far": 10}
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"[{index}] = {cell}" for index, cell in enumerate(COLUMNS)),
        json.dumps(dict(enumerate(map(float, COLUMNS)))),
        "\n".join(f"2026-12-25 10:04:11.532 4711-4730 Gl com.app D m{n}: {cell}" for n, cell in enumerate(COLUMNS)),
        "\ufeff" + " ".join(COLUMNS).replace("-", "−"),
        "new THREE.PerspectiveCamera(45, 800 / 600, 1, 10)",
        "Matrix.perspectiveM(m, 0, 45f, 800.toFloat() / 600, 1f, 10f)",
        "const float FOV = 45.0f; int w = 800, h = 600;\nglm::perspective(glm::radians(FOV), (float)w / h, 1.f, 10.f);",
        "glFrustum(-0.5522847, 0.5522847, -0.4142136, 0.4142136, 1, 10); // from the book",
        "display = (800, 600)\ngluPerspective(45, (display[0]/display[1]), 1, 10)",
        "mat4.perspective(Math.PI / 4, 800 / 600, 1, 10)",
        "const c = new THREE.PerspectiveCamera(75, 4 / 3, 0.1, 1000);\nc.fov = 45; c.near = 1; c.far = 10;",
        f'tensor({np.array(USUAL).round(6).tolist()}, device="cuda:0")',
        "XMMatrixPerspectiveFovRH(XMConvertToRadians(45), 4 / 3.0f, 1, 10)",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_other_forms_give_the_usual_camera(text, readings):
    assert matches(readings(text)[0], {"fov_y": 45, "aspect": 4 / 3, "near": 1, "far": 10, "handedness": "right"})


@pytest.mark.parametrize(
    ("text", "note", "code"),
    [
        ("gluPerspective(45, 800/600, 1, 10);", "800 / 600 is 1 here", "aspect-mismatch"),
        ("glm::perspective(45.0f, 1.5f, 0.1f, 100.0f)", "takes radians", "angle-unit"),
        ("gluPerspective(0.785, 1.5, 1, 10)", "takes degrees", "angle-unit"),
        ("gluPerspective(45, 1.5, 0, 10)", "Near is 0", "near-not-positive"),
        ("gluPerspective(45, 1.5, 1, 100); gluLookAt(0, 0, 300, 0, 0, 0, 0, 1, 0);", "beyond far", "clipped-far"),
    ],
)
def test_a_mistake_is_pointed_out_and_kept_in_the_scene(text, note, code):
    reading = decode(text)[0]
    assert note in " ".join(reading.notes)
    assert problems(reading.applied_to(fl.Scene()))[:1] == [code]


def test_rounding_that_loses_the_far_plane_is_said():
    text = " ".join(f"{cell:.4f}" for cell in np.array(glm.perspective(1, 1, 0.1, 1e5)).ravel())
    assert "rounding has lost it" in decode(text)[0].notes[0]


def test_several_calls_make_one_camera():
    text = "gluPerspective(60, 1.5, 1, 50);\nglMatrixMode(GL_MODELVIEW);\ngluLookAt(1, 2, 9, 0, 1, 0, 0, 1, 0);"
    scene = decode(text)[0].applied_to(fl.Scene())
    assert (scene.projection.fov_y, scene.camera.eye, scene.camera.target) == (60, (1, 2, 9), (0, 1, 0))


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("glm::vec3 eye(1.0f, 2.0f, 5.0f); glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));", []),
        ("glm::vec3 eye{1, 2, 5}; gluLookAt(eye.x, eye.y, eye[2], 0, 0, 0, 0, 1, 0);", []),
        ("glm::lookAt(eye, at, {0, 1, 0});", ["--let", "eye=1,2,5", "--let", "at=glm::vec3(0.0f, 0, 0)"]),
        ("const c = new THREE.PerspectiveCamera(); c.position.set(1, 2, 5); c.lookAt(0, 0, 0);", []),
    ],
)
def test_vectors_are_read_however_they_are_given(text, flags, readings):
    theirs = np.array(glm.lookAt((1, 2, 5), (0, 0, 0), (0, 1, 0)))
    np.testing.assert_allclose(readings(text, *flags)[0]["view"], theirs, atol=1e-5)


def test_lines_that_change_the_picture_but_are_not_read_are_named():
    text = "glDisable(GL_DEPTH_TEST); p = glm::perspective(1.f, 1.f, 1.f, 9.f); p = glm::transpose(p);"
    assert decode(text)[0].notes == ("Not applied: glDisable, glm::transpose.",)


def test_a_2d_projection_gets_something_to_see_and_no_alarm():
    scene = decode("glm::ortho(0.0f, 800.0f, 600.0f, 0.0f, -1.0f, 1.0f)")[0].applied_to(fl.Scene())
    assert problems(scene) == []
    assert (fl.render(scene, transparent=True)[..., 3] > 0).mean() > 0.05


def test_unknown_names_are_named_assumed_or_given(cli, readings):
    text = "gluPerspective(angle, (float) width / height, 1, 10)"
    with pytest.raises(UnknownNames) as caught:
        decode(text)
    assert caught.value.names == ["angle", "width", "height"]
    assert "--let angle=VALUE" in cli("decode", text, status=2)
    assert "Assumed width = 1280, height = 720" in cli("decode", text, "--let", "angle=50")
    assert matches(readings(text, "--let", "angle=50", "--let", "width=1440")[0], {"fov_y": 50, "aspect": 2})


def test_a_dash_reads_standard_input(readings, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(" ".join(COLUMNS).encode("utf-8-sig"))))
    assert readings("-")[0]["fov_y"] == pytest.approx(45)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ".join(COLUMNS[1:]), "15 numbers; a matrix needs 16"),
        ("mat4.perspective(45, 1.5, 1, 10, pMatrix)", "not a number"),
        ("cgmath::perspective(Deg(45.0), 1.5, 0.1, 100.0)", "not a known projection"),
        ("hello", "no numbers"),
        (" ".join(["nan", *COLUMNS[1:]]), 'found "nan"'),
        ("gluPerspective(45, 1, 10)", "takes 4 or 5 arguments; found 3"),
        ("gluPerspective(45, 1/0, 1, 10)", "divides by zero"),
        ("gluPerspective(open('x', 'w'), 1, 1, 10)", "cannot read the arithmetic"),
        ("gluPerspective(" + "(" * 9000 + "1" + ")" * 9000 + ", 1, 1, 10)", "cannot read the arithmetic"),
        ("1 " * 60_000, "more than 100,000 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_anything_else_says_what_was_found(text, message, cli, tmp_path):
    assert message in cli("decode", text, "-o", "scene.toml", status=2)
    assert not list(tmp_path.iterdir())


@settings(max_examples=4 * settings().max_examples)
@given(st.sampled_from([case["text"] for case in json.loads((CASES / "pasted.json").read_text())]), seeds)
def test_mutated_text_gives_a_scene_or_our_error(text, random):
    for _ in range(random.integers(1, 4)):
        at = random.integers(len(text))
        text = (
            text[:at]
            + random.choice(["", "-", "0", "e30", "e-30", ",", "(", "/", "*0"])
            + text[at + random.integers(3) :]
        )
    try:
        for reading in decode(text):
            assert reading.details()
            assert reading.applied_to(fl.Scene()).objects
    except fl.InputError as error:
        assert "\n" not in str(error)
