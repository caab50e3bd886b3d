"""QMatrix4x4 in C++, against the real one."""

import numpy as np
from PySide6.QtGui import QMatrix4x4, QVector3D

from programs import doubts, follow_text

STEPS = [
    "m.perspective(50, 1.5, 0.5, 40)",
    "m.lookAt(QVector3D(1, 2, 6), QVector3D(), QVector3D.crossProduct(QVector3D(0, 1, 2), QVector3D(1, 0, 0)))",
    "m.translate(1, 2)",
    "m.rotate(30, 1, 2, 3)",
    "m.scale(2)",
    "m.scale(1, 2)",
    "m.translate(QVector3D(3, 4, 0).normalized())",
    "m.frustum(-1, 2, -3, 4, 1, 9)",
    "m.ortho(-1, 2, -3, 4, 1, 9)",
]


def test_methods_multiply_from_the_right_as_in_qt():
    m = QMatrix4x4(1, 2, 0, 3, 0, 1, 0, 4, 0, 0, 1, 5, 0, 0, 0, 1)
    for step in STEPS:
        eval(step, {"m": m, "QVector3D": QVector3D})
    statements = ";\n".join(STEPS).replace("QVector3D.", "QVector3D::")
    run = follow_text(
        f"""int main() {{
            QMatrix4x4 m(1, 2, 0, 3, 0, 1, 0, 4, 0, 0, 1, 5, 0, 0, 0, 1), identity;
            {statements};
            glLoadMatrixf((identity * m).transposed().constData());
            glutSolidCube(1);
        }}"""
    )
    assert doubts(run) == []
    drawn = run.recording.frames[0].draws[0].chain[-1].record.matrix
    assert np.allclose(drawn, np.reshape(m.data(), (4, 4)), rtol=1e-4, atol=1e-5)
