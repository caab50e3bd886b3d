import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frustumlab as fl
from frustumlab.formats.paste import decode
from helpers import CASES, camera_of, seeds
from pasted_text import COLUMNS, USUAL, matches, readings


@pytest.mark.parametrize("case", json.loads((CASES / "pasted.json").read_text()), ids=lambda case: case["text"][:30])
def test_every_case_decodes_and_its_scene_has_that_matrix(case, cli):
    found = readings(cli, case["text"], "-o", "scene.toml")
    assert any(matches(reading, case["expect"], 1e-3) for reading in found[: 1 if case["first"] else None])
    np.testing.assert_allclose(camera_of(fl.load("scene.toml")).projection, found[0]["rows"], rtol=1e-3, atol=1e-6)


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
        "mat4.perspective(45, 4 / 3, 1, 10, pMatrix)",
        "cgmath::perspective(Deg(45.0), 4.0 / 3.0, 1.0, 10.0)",
        "float half(float x) { return x / 2; }\nfor (int i = 0; i < 2; i++) gluPerspective(half(90), 4. / 3, 1, 10);",
        "void key(int k) { if (k == 'p') gluPerspective(45, 4. / 3, 1, 10); }",
        "I call gluPerspective(45, 4.0 / 3, 1, 10) and see nothing",
        "GLU.gluPerspective(gl, 45f, 4f / 3, 1f, 10f);",
        "glu.gluPerspective(45.0, 4.0 / 3, 1, 10);",
        "glm.perspective(glm.radians(45), 4 / 3, 1, 10)",
        "mat4.perspective(out, degToRad(45), 4 / 3, 1, 10);",
        "m.makePerspective(-0.5522847, 0.5522847, 0.4142136, -0.4142136, 1, 10);",
        "XMMatrixPerspectiveFovRH(XMConvertToRadians(45), 4 / 3.0f, 1, 10)",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_other_forms_give_the_usual_camera(text, cli):
    assert matches(readings(cli, text)[0], {"fov_y": 45, "aspect": 4 / 3, "near": 1, "far": 10, "handedness": "right"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ".join(COLUMNS[1:]), "15 numbers; a matrix needs 16"),
        ("setCamera(45, 1.5, 0.1, 100.0)", "not a known projection"),
        ("gluPerspective(45, 1.5, 1, 10", "syntax error"),
        ("while (true) {} glm::perspective(1.f, 1.f, 1.f)", "takes 4 arguments; found 3"),
        ("hello", "no numbers"),
        (" ".join(["nan", *COLUMNS[1:]]), 'found "nan"'),
        ("gluPerspective(45, 1, 10)", "takes 4 arguments; found 3"),
        ("gluPerspective(45, 1/0, 1, 10)", "divided by zero"),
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
