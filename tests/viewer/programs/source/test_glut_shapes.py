"""GLUT's solids, against the volumes and radii of geometry."""

import math

import numpy as np
import pytest

from programs import follow_text

GOLDEN_RATIO = (1 + math.sqrt(5)) / 2


@pytest.mark.parametrize(
    ("call", "volume", "radius"),
    [
        ("Cube(2)", 8, math.sqrt(3)),
        ("Sphere(2, 60, 60)", 4 / 3 * math.pi * 8, 2),
        ("Cone(1, 3, 60, 2)", math.pi, 3),
        ("Cylinder(1, 3, 60, 2)", 3 * math.pi, math.sqrt(10)),
        ("Torus(0.5, 2, 60, 60)", 2 * math.pi**2 * 2 * 0.25, 2.5),
        ("Tetrahedron()", 8 * math.sqrt(3) / 27, 1),
        ("Octahedron()", 4 / 3, 1),
        ("Icosahedron()", 2.5362, 1),
        ("Dodecahedron()", (15 + 7 * math.sqrt(5)) / 4 * (2 / GOLDEN_RATIO) ** 3, math.sqrt(3)),
    ],
)
def test_a_solid_has_its_size_and_faces_outwards(call, volume, radius):
    mesh = follow_text(f"int main() {{ glutSolid{call}; }}").recording.frames[0].draws[0].mesh
    assert np.linalg.det(mesh.triangles).sum() / 6 == pytest.approx(volume, rel=0.01)
    assert np.linalg.norm(mesh.vertices, axis=1).max() == pytest.approx(radius, rel=1e-5)


def test_glu_disks_close_a_glu_cylinder():
    text = """int main() {
        GLUquadric *quadric = gluNewQuadric();
        gluCylinder(quadric, 1, 1, 3, 60, 2);
        gluDisk(quadric, 0, 1, 60, 1);
        gluQuadricOrientation(quadric, GLU_INSIDE);
        gluDisk(quadric, 0, 1, 60, 1);
    }"""
    side, top, bottom = (draw.mesh.triangles for draw in follow_text(text).recording.frames[0].draws)
    closed = np.concatenate([side, np.add(top, (0, 0, 3)), bottom]) + 5
    assert np.linalg.det(closed).sum() / 6 == pytest.approx(3 * math.pi, rel=0.01)
