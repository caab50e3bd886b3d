"""A lone matrix function is compared with what its arguments describe."""

from pathlib import Path

import pytest

from frustumlab.programs.diagnosis.report import mend_program
from sample_programs import report_on

SOURCES = {
    "lens.java": """class MatrixHelper {
    public static void perspectiveM(float[] m, float yFovInDegrees, float aspect, float n, float f) {
        final float angle = (float) (yFovInDegrees * Math.PI / 180.0);
        final float a = (float) (1.0 / Math.tan(angle / 2.0));
        m[0] = a / aspect; m[1] = 0f; m[2] = 0f; m[3] = 0f;
        m[4] = 0f; m[5] = a; m[6] = 0f; m[7] = 0f;
        m[8] = 0f; m[9] = 0f;
        m[10] = -((f + n) / (f - n));
        m[11] = -1f;
        m[12] = 0f; m[13] = 0f;
        m[14] = -((2f * f * n) / (f - n));
        m[15] = 0f;
    }
}
""",
    "box.py": """import numpy as np

def ortho(left, right, bottom, top, near, far):
    m = np.identity(4)
    m[0, 0] = 2 / (right - left)
    m[1, 1] = 2 / (top - bottom)
    m[2, 2] = -2 / (far - near)
    m[0, 3] = -(right + left) / (right - left)
    m[1, 3] = -(top + bottom) / (top - bottom)
    m[2, 3] = -(far + near) / (far - near)
    return m
""",
    "view.py": """import numpy as np

def look_at(eye, target, up):
    f = np.array(target) - np.array(eye)
    f = f / np.linalg.norm(f)
    s = np.cross(f, up)
    s = s / np.linalg.norm(s)
    u = np.cross(s, f)
    return np.array([
        [s[0], s[1], s[2], -np.dot(s, eye)],
        [u[0], u[1], u[2], -np.dot(u, eye)],
        [-f[0], -f[1], -f[2], np.dot(f, eye)],
        [0, 0, 0, 1],
    ])
""",
    "frustum.cpp": """struct Mat4 { float m[4][4]; };
Mat4 frustum(float l, float r, float b, float t, float n, float f) {
    Mat4 p = {};
    p.m[0][0] = 2 * n / (r - l);
    p.m[1][1] = 2 * n / (t - b);
    p.m[2][0] = (r + l) / (r - l);
    p.m[2][1] = (t + b) / (t - b);
    p.m[2][2] = -(f + n) / (f - n);
    p.m[2][3] = -1;
    p.m[3][2] = -2 * f * n / (f - n);
    return p;
}
""",
}
# The file, the old and new text, the code, and the line.
SLIPS = [
    ("lens.java", "m[15] = 0f", "m[15] = 1f", "projection-malformed", 12),
    ("lens.java", "m[11] = -1f", "m[11] = 0f", "projection-malformed", 9),
    ("lens.java", "(2f * f * n)", "(2f * f + n)", "projection-malformed", 11),
    ("lens.java", "angle / 2.0", "angle", "projection-malformed", 4),
    ("lens.java", "(float) (yFovInDegrees * Math.PI / 180.0)", "yFovInDegrees", "angle-unit", 4),
    ("box.py", "-(right + left)", "(right + left)", "projection-malformed", 8),
    ("box.py", "2 / (top - bottom)", "2 / top - bottom", "projection-malformed", 6),
    ("view.py", " np.dot(f, eye)", " -np.dot(f, eye)", "view-malformed", 12),
    ("view.py", "np.cross(s, f)", "np.cross(f, s)", "view-malformed", 11),
    ("frustum.cpp", "    p.m[2][3] = -1;\n", "", "projection-malformed", 9),
    ("frustum.cpp", "2 * n / (t", "2 / (t", "projection-malformed", 5),
]


@pytest.mark.parametrize("name", SOURCES)
def test_a_right_function_has_no_finding(name):
    Path(name).write_text(SOURCES[name])
    report = report_on(name)
    assert report.reading.run.lone_matrices
    assert (report.verdict, report.findings) == ("incomplete", [])


@pytest.mark.parametrize(("name", "old", "new", "code", "line"), SLIPS)
def test_a_slip_is_named_at_its_line_and_mended(name, old, new, code, line):
    Path(name).write_text(SOURCES[name].replace(old, new))
    report = report_on(name)
    assert [(each.code, each.where.line) for each in report.problems] == [(code, line)]
    assert not mend_program(report).report.findings
