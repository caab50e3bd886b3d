import ast
from dataclasses import replace

import numpy as np
import trimesh

import frustumlab as fl
from frustumlab.scene.draw_order import edge_line_counts
from helpers import ROOT, frame_of

PACKAGE = ROOT / "viewer" / "frustumlab"
FINDINGS = PACKAGE / "analysis" / "findings"
MAKE_CHANGED_SCENES = {FINDINGS / name for name in ("__init__.py", "fixes.py", "evidence.py", "raw_matrices.py")}
MAKE_CHANGED_SCENES |= set((PACKAGE / "figures" / "handles").glob("*.py"))
# A comparison holds a second scene, and a lesson's goals are about the scene's keys.
ARE_ABOUT_SCENES = {PACKAGE / "figures" / "comparison.py", PACKAGE / "analysis" / "goals.py"}
# A draw has only the view matrix. These ask how the pose was written down, and whether the cube is a stand-in.
ARE_ABOUT_SCENES |= {PACKAGE / "analysis" / "conventions" / "finding.py", PACKAGE / "analysis" / "dataset_notes.py"}
EXPLAINS_MISSING_DRAWS = FINDINGS / "checks" / "blank_picture.py"


def test_what_renders_or_explains_reads_draws_and_never_the_scene():
    readers = [
        path for name in ("graphics", "figures", "analysis", "codegen") for path in (PACKAGE / name).rglob("*.py")
    ]
    uses = [
        f"{path.name}:{node.lineno}"
        for path in set(readers) - MAKE_CHANGED_SCENES - ARE_ABOUT_SCENES - {EXPLAINS_MISSING_DRAWS}
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "scene" and ast.unparse(node.value) != "fix"
    ]
    assert len(readers) > 50
    assert uses == []


def test_draws_are_in_pass_order_and_then_in_object_order():
    objects = [{"passes": [1]}, {"passes": [0, 1]}, {"passes": []}, {}]
    frame = frame_of(fl.Scene(passes=[{}, {"state": {"cull": "back"}}], objects=objects))
    found = [(draw.pass_index, draw.object_index, draw.state.cull) for draw in frame.draws]
    assert found == [(0, 1, "none"), (0, 3, "none"), (1, 0, "back"), (1, 1, "back")]


def test_a_large_meshs_edge_lines_depend_on_the_frame_alone():
    box = trimesh.creation.box()
    for _ in range(6):
        box = box.subdivide()
    frame = frame_of(fl.Scene(objects=[{"mesh": box}]))
    without = replace(frame, meshes_without_edges=frozenset([frame.draws[0].mesh]))
    assert edge_line_counts(frame, frame.passes[0]) == [12 * 64]
    assert edge_line_counts(without, without.passes[0]) == [0]


def test_faces_give_each_side_and_each_vertex_once():
    ball = trimesh.creation.icosphere(1)
    lines, points = (frame_of(fl.Scene().add(ball, primitive=each)).draws[1].mesh for each in ("lines", "points"))
    assert (lines.primitive_count, points.primitive_count) == (len(ball.edges_unique), len(ball.vertices))
    lengths = np.linalg.norm(np.diff(lines.corners(slice(None)), axis=1), axis=2)
    np.testing.assert_allclose(lengths.sum(), ball.edges_unique_length.sum(), rtol=1e-6)
