"""JavaScript against node, and its libraries against what the real ones gave.

Those were gl-matrix 3.4, wgpu-matrix 3.4 and three.js r188. javascript/evaluate.mjs says how to record them again.
"""

import json
import math
import subprocess
from functools import cache
from pathlib import Path

import pytest

from frustumlab.geometry.linalg import allow_nan
from frustumlab.programs.source.files import ProgramFiles, SourceFile
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.languages.javascript.front_end import JavaScript
from frustumlab.programs.source.libraries.javascript.arrays import JsArray
from frustumlab.programs.source.libraries.javascript.objects import JsObject
from frustumlab.programs.source.libraries.javascript.primitives import NULL, to_text
from frustumlab.programs.source.runs import RunOptions
from tools import require_programs

FOLDER = Path(__file__).with_name("javascript")
IMPORTS = {
    "language": "",
    "gl_matrix": "import { glMatrix, mat3, mat4, quat, vec2, vec3, vec4 } from 'gl-matrix';",
    "wgpu_matrix": "import { mat4, utils, vec3 } from 'wgpu-matrix';",
    "three": "import * as THREE from 'three'; import { OrbitControls } from 'three/addons/controls/OrbitControls.js';",
}
LINES = {subject: (FOLDER / f"{subject}.txt").read_text().splitlines() for subject in IMPORTS}


@cache
def real_results(subject):
    if subject != "language":
        return json.loads((FOLDER / f"{subject}.json").read_text())
    require_programs("node")
    return json.loads(subprocess.check_output(["node", FOLDER / "evaluate.mjs", subject]))


@allow_nan
def followed(subject, line):
    body = f"return {line}" if line.startswith("[") else line
    # The draw at the end makes it a whole program, so that its helpers are not entered as a fragment's.
    text = f"""{IMPORTS[subject]} {(FOLDER / "helpers.js").read_text()}
        var result = (function () {{ {body} }})();
        drawSomething();"""
    run = Interpreter(ProgramFiles((SourceFile("line.js", text.encode()),)), RunOptions(), JavaScript)
    run.language.follow()
    assert [remark.text for remark in run.remarks] == ["drawSomething() is not in the text that was read."]
    return run.globals.value("result", run)


def assert_same(value, real, tolerance):
    if isinstance(value, JsArray):
        for mine, its in zip(value.values(), real, strict=True):
            assert_same(mine, its, tolerance)
    elif isinstance(value, JsObject):
        assert value.keys() == list(real)
        assert_same(JsArray([value.get(key) for key in real]), real.values(), tolerance)
    elif value is None or (isinstance(value, float) and not math.isfinite(value)):
        assert f"<{to_text(value)}>" == real
    elif type(value) in (int, float):
        assert value == pytest.approx(real, rel=tolerance, abs=tolerance)
    else:
        assert (None if value is NULL else value) == real
        assert isinstance(value, bool) == isinstance(real, bool)


@pytest.mark.parametrize(("subject", "index"), [(name, index) for name in LINES for index in range(len(LINES[name]))])
def test_a_line_gives_what_the_real_thing_gives(subject, index):
    tolerance = 1e-14 if subject == "language" else 2e-5
    assert_same(followed(subject, LINES[subject][index]), real_results(subject)[index], tolerance)
