"""Each lesson, step by step: the picture must show what the text says."""

import itertools
import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import asdict
from pyglm import glm

import frustumlab as fl
from diagram_probes import table_row, texts
from frustumlab.analysis.goals import goal_results
from frustumlab.analysis.pixel_history import pixel_history
from frustumlab.analysis.precision import distance_at_depth
from frustumlab.analysis.triangle_counts import count_triangles
from frustumlab.export.offscreen import open_offscreen_renderer
from frustumlab.figures.diagrams.depth_curve import toy_depths
from frustumlab.figures.diagrams.derivation import STEP_NAMES
from frustumlab.figures.palette import DARK
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.spaces import lay_out_side_view
from frustumlab.figures.vanishing import horizon, vanishing_points
from frustumlab.figures.winding import winding_marks
from frustumlab.formats.lesson_steps import at_step
from frustumlab.formats.lessons import chapters, lesson_paths
from frustumlab.formats.sources import open_lesson
from frustumlab.formats.tex import parse_tex
from frustumlab.geometry import linalg
from frustumlab.scene.scene import fixed_size, image_size
from helpers import ROOT, camera_of, changed, draw, extent, frame_of, mask, problems, trace

SQUARE = (400, 400)
NARROW = (437, 586)  # the camera view on a 1280x720 screen
CUT_ON_PURPOSE = ("dolly-zoom", "clip-then-divide", "find-the-bug-1", "find-the-bug-3")


def stages(name):
    """As opened, and after each step."""
    lesson = open_lesson(name)
    if not lesson.scene.image.width:
        lesson = replace(lesson, scene=lesson.scene.replace(image={"width": SQUARE[0], "height": SQUARE[1]}))
    scenes = [at_step(lesson, count, image_size(lesson.scene)).scene for count in range(len(lesson.scene.steps) + 1)]
    return [fl.Scene(**asdict(scene)) for scene in scenes]


def plain(scene):
    display = scene.display.replace(vanishing_points=False, winding=False)
    return draw(scene.replace(style=scene.style.replace(lit=False, edges=False), display=display), None)


def seen(scene, index=0):
    return mask(plain(scene.set(f"objects.{index}.color", "#ff0000")), "#ff0000")


def height(scene, index=0):
    return extent(seen(scene, index))[1]


def is_blank(scene):
    return mask(plain(scene), scene.image.background).all()


def is_right(scene):
    """The same picture as with a working depth test and no culling."""
    return (plain(scene) != plain(changed(scene, state={}, display={}))).any(axis=2).mean() < 1e-4


def is_ink_at(scene, point):
    x, y = trace(scene, point, 0).window[:2].astype(int)
    return bool((draw(scene, None)[y - 1 : y + 2, x - 1 : x + 2].min(axis=2) > 150).any())


def lost_share(scene):
    """Of the second object, to the first."""
    return 1 - seen(scene, 1).sum() / seen(scene.set("objects", scene.objects[1:])).sum()


def goals_met(scene):
    return [result.is_met for result in goal_results(frame_of(scene), is_clean=not problems(scene))]


def changed_cells(before, after):
    return np.argwhere(~np.isclose(camera_of(before).projection, camera_of(after).projection)).tolist()


def test_the_list_has_every_lesson_and_each_has_a_test_here(cli):
    names = [line.split()[0] for line in cli("lessons").splitlines()]
    assert names == list(lesson_paths())
    assert len(names) >= 24
    assert ", ".join(f"`{name}`" for name in names) == ", ".join(
        re.findall(r"(?m)^\| \d\. .* \| (.*) \|$", (ROOT / "docs" / "teaching.md").read_text("utf-8"))
    )
    assert [name for chapter in chapters().values() for name in chapter] == names and "" not in chapters()
    for name in names:
        assert 2 <= len(fl.load(name).steps) <= 5
        assert f"test_{name.replace('-', '_')}" in globals()


def test_the_released_names_and_the_second_name_open(cli):
    released = "orthographic aspect frustum matrix vanishing-points dolly-zoom back-edges depth-test culling"
    released += " near-clipping z-fighting reversed-z off-axis find-the-bug-1 find-the-bug-2 find-the-bug-3"
    assert set(released.split()) <= set(lesson_paths())
    assert fl.load("projection-matrix") == fl.load("matrix")
    assert "open it as projection-matrix" in cli("lessons")


@pytest.mark.parametrize("name", lesson_paths())
def test_every_formula_can_be_set(name):
    scene = fl.load(name)
    for text in (scene.notes, scene.details, *(each.text for each in (*scene.steps, *scene.goals))):
        assert text.count("$") % 2 == 0
        assert all(parse_tex(formula) for formula in re.findall(r"\$+([^$]+)\$+", text))


@pytest.mark.parametrize("name", [name for name in lesson_paths() if name not in CUT_ON_PURPOSE])
def test_nothing_is_cut_by_the_sides_of_a_narrow_view(name):
    lesson = open_lesson(name)
    for count in range(len(lesson.scene.steps) + 1):
        scene = at_step(lesson, count, NARROW).scene
        for each in frame_of(scene, fixed_size(scene) or NARROW).draws:
            x, _, _, w = linalg.transform(each.to_clip, each.mesh.vertices).T
            assert not each.is_triangles or (w < 1).all() or (np.abs(x) <= w).all(), (count, each.object.name)


def test_orthographic():
    parallel, perspective, farther, again = stages("orthographic")
    assert np.ptp([height(parallel, index) for index in range(3)]) <= 1
    assert height(perspective, 2) < 0.6 * height(parallel, 2)
    assert height(farther, 2) / height(perspective, 2) == pytest.approx(0.5, abs=0.05)
    assert height(again, 2) == pytest.approx(height(again, 0), abs=1)
    assert [problems(each) for each in (parallel, perspective, farther, again)] == [[]] * 4
    assert [trace(each, (0, 0, 0), 2).clip[3] for each in (perspective, farther)] == pytest.approx([11, 22], abs=0.1)


def test_aspect():
    scenes = stages("aspect")
    assert [np.divide(*extent(seen(each))) for each in scenes] == pytest.approx([1.6, 1, 0.625 / 1.6, 1], abs=0.02)
    assert changed_cells(*scenes[:2]) == [[0, 0]]
    cotangent = 1 / math.tan(math.radians(22.5))
    assert np.diag(camera_of(scenes[1]).projection)[:2] == pytest.approx([cotangent / 1.6, cotangent])


@pytest.mark.parametrize("name", lesson_paths())
def test_a_sentence_that_needs_the_window_says_so_since_handouts_print_it(name):
    scene = open_lesson(name).scene
    for text in (scene.notes, scene.details, *(step.text for step in scene.steps)):
        for sentence in " ".join(text.lower().split()).split(". "):
            if re.search(r"\b(drag|click|panel|slider|side view)\b", sentence):
                assert sentence.startswith("in the window")


def test_frustum():
    start, wide, near, far, at_the_eye = stages("frustum")
    assert (start.projection.fov_y, start.projection.near, start.projection.far) == (45, 1, 10)
    assert height(wide) < height(start) / 2
    for cut in (near, far):
        assert 0 < count_triangles(frame_of(cut)).clipped < 12
        assert not is_blank(cut)
    assert height(near) == height(start)
    assert is_blank(at_the_eye)
    assert trace(start, (0, 0.414, 3)).ndc[1:] == pytest.approx([1, -1], abs=1e-3)
    assert height(changed(start, projection__near=2, projection__far=50)) == height(start)
    assert trace(far, (0, 0, 0), 0).ndc[2] == pytest.approx(1)


def test_matrix():
    _, wide, nearer, traced, divided = stages("matrix")
    assert np.diag(camera_of(wide).projection)[:2] == pytest.approx([1, 1])
    assert changed_cells(wide, nearer) == [[2, 2], [2, 3]]
    assert linalg.project(camera_of(nearer).projection, [(0, 0, -2), (0, 0, -10)])[:, 2] == pytest.approx([-1, 1])
    corner = trace(traced, (0.5, 0.5, 0.5), 0)
    assert (corner.clip[3], corner.ndc[1]) == pytest.approx((3.5, 0.5 / 3.5))
    stage = lay_out_side_view(frame_of(divided), SideViewSettings(), SQUARE, DARK)
    frustum = [(x * far, y * far, 4 - far) for far in (2, 10) for y in (-1, 1) for x in (-1, 1)]
    edges = np.linalg.norm(np.diff(linalg.project(stage.from_world, frustum)[linalg.BOX_EDGES], axis=1), axis=2)
    assert edges == pytest.approx(edges[0, 0])
    assert traced.steps[2].vertex == (0.5, 0.5, 0.5)
    aspect, near, far = 2, 2, 10
    rows = [[1 / aspect, 0, 0, 0], [0, 1, 0, 0], [0, 0, (near + far) / (near - far), 2 * near * far / (near - far)]]
    assert camera_of(nearer, (200, 100)).projection == pytest.approx(np.array([*rows, [0, 0, -1, 0]]))


def test_vanishing_points():
    frames = [frame_of(each) for each in stages("vanishing-points")]
    points = [vanishing_points(frame.draws[0]) for frame in frames]
    assert [len(each) for each in points] == [1, 2, 3, 0]
    level, raised = (horizon(frame.shown_camera)[0, 0, 1] for frame in frames[1:3])
    assert [points[1][axis][1] for axis in (0, 2)] == pytest.approx([level] * 2)
    assert raised < level
    assert all(np.array_equal(each.shown_camera.projection, frames[0].shown_camera.projection) for each in frames[:3])
    assert all(0 < x < 900 and 0 < y < 700 for each in points for x, y in each.values())


def test_dolly_zoom():
    start, long_lens, wide = scenes = stages("dolly-zoom")
    assert height(start) == height(long_lens) == height(wide)
    assert [each.camera.eye[2] for each in (long_lens, wide)] == pytest.approx([15.8, 2.4], abs=0.05)
    for scene in scenes:
        distance = 4 * math.tan(math.radians(22.5)) / math.tan(math.radians(scene.projection.fov_y / 2))
        door_scale = (height(scene, 1) / 1.8) / (height(scene) / 0.8)
        assert door_scale == pytest.approx(distance / (distance + 8), abs=0.015)
        assert not mask(plain(scene), scene.image.background)[-1, 150:250].any()  # the floor reaches the bottom
        assert problems(scene) == []


def test_back_edges():
    start, faces, six, eight = stages("back-edges")
    assert is_ink_at(start, (0, 0.5, -0.5))
    assert mask(draw(faces, None), faces.objects[0].color)[seen(faces)].all()
    right = draw(changed(six, state={}, display={}, style__edges=False), None).astype(int)
    assert (np.abs(draw(six, None) - right).max(axis=2) > 3).mean() < 1e-3
    assert (np.abs(draw(eight, None) - right).max(axis=2) > 3).mean() > 0.05


def test_depth_test():
    start, marked, mended, buffer, forgotten = stages("depth-test")
    assert (plain(marked) != plain(start)).any(axis=2)[seen(start)].mean() > 0.95
    assert is_right(mended.set("display", {}))
    assert np.array_equal(plain(mended)[40:], plain(mended.set("display", {}))[40:])
    assert is_ink_at(start, (0.5, -0.5, -0.2))
    assert not is_ink_at(mended, (0.5, -0.5, -0.2))
    distance = min(trace(buffer, corner, 0).clip[3] for corner in itertools.product((-0.5, 0.5), repeat=3))
    assert (distance - 1) / 9 == pytest.approx(0.2, abs=0.02)
    assert 10 / 9 * (distance - 1) / distance == pytest.approx(0.7, abs=0.005)
    assert (plain(buffer).min() / 255, plain(buffer).max()) == pytest.approx((0.7, 255), abs=0.01)
    assert np.array_equal(plain(forgotten), plain(start))


def test_culling():
    start, culled, inside, ring, both = scenes = stages("culling")
    assert [is_right(each) for each in scenes] == [False, True, False, False, True]
    assert count_triangles(frame_of(culled)).culled == count_triangles(frame_of(inside)).culled == 6
    assert np.array_equal(plain(inside), plain(start))
    assert seen(ring).sum() < seen(both).sum()
    captions = [winding_marks(frame_of(each), 0, SQUARE)[1] for each in (start, culled, inside) if each.display.winding]
    assert [re.findall(r"\d", each) for each in captions] == [["0", "6"], ["6", "0"], ["0", "6"]]


def test_near_clipping():
    start, cut, hollow, zero = stages("near-clipping")
    assert problems(start) == []
    assert problems(cut) == ["clipped-near"]
    assert np.array_equal(seen(cut), seen(start))
    assert seen(hollow).sum() < seen(start).sum() - 500
    assert is_blank(zero)
    assert np.array_equal(*camera_of(zero).projection[2:])


def test_z_fighting():
    start, nearer_far, farther_near, more_bits = map(lost_share, stages("z-fighting"))
    assert start > 0.3
    assert nearer_far == pytest.approx(start, abs=0.05)
    assert farther_near == more_bits == 0
    scene = stages("z-fighting")[0]
    here, one_step_on = (trace(scene, (0, 0, z)).window[2] for z in (0.019, -0.019))
    assert (one_step_on - here) * 2**16 == pytest.approx(1, abs=0.01)
    assert math.dist(*(each.position for each in scene.objects)) == pytest.approx(0.01, rel=1e-3)


@pytest.mark.filterwarnings("ignore:This driver has no")
def test_reversed_z():
    start, turned, mended, endless, whole_numbers = stages("reversed-z")
    assert lost_share(start) > 0.2
    hits = pixel_history(frame_of(turned), (210, 190)).hits
    assert max(hits, key=lambda hit: hit.distance).fate == "visible"
    assert problems(mended) == problems(endless) == []
    assert lost_share(whole_numbers) > 0.2
    with open_offscreen_renderer() as offscreen:
        shortfall = offscreen.driver.shortfall(mended.state)
    assert bool(shortfall) != (lost_share(mended) == lost_share(endless) == 0)
    assert trace(endless, (0, 0, 0)).window[2] == pytest.approx(0.1 / 2000)
    assert trace(endless.set("projection.reversed_z", False), (0, 0, 1999)).window[2] == pytest.approx(1 - 0.1 / 1)


def test_off_axis():
    def lean(scene):
        foot, top = (trace(scene, (0.5, y, 0.5), 0).window[0] for y in (-0.5, 0.5))
        return foot - top

    start, tilted, shifted = stages("off-axis")
    assert seen(start)[0].any()
    assert lean(tilted) > 10
    assert lean(shifted) == pytest.approx(0)
    assert not seen(shifted)[[0, -1]].any()
    assert not seen(tilted)[[0, -1]].any()
    assert [camera_of(each).projection[1, 2] for each in (start, shifted)] == pytest.approx([0, 0.8])
    assert trace(shifted, (0, 0, 0)).ndc[1] == pytest.approx(-0.8)


def check_exercise(name, code):
    start, *_, answer = stages(name)
    assert start.exercise
    assert problems(start)[0] == code
    assert problems(answer) == []
    assert not is_blank(answer)
    assert all(goals_met(answer)) and not any(all(goals_met(each)) for each in stages(name)[:-1])
    assert [step.role for step in start.steps] == ["hint", "answer"]
    return start


def test_find_the_bug_1():
    assert is_blank(check_exercise("find-the-bug-1", "camera-degenerate"))


def test_find_the_bug_2():
    assert fl.check(check_exercise("find-the-bug-2", "inside-out"))[0].objects == (1,)


def test_find_the_bug_3():
    start = check_exercise("find-the-bug-3", "angle-unit")
    assert len(np.unique(plain(start).reshape(-1, 3), axis=0)) == 1
    assert math.degrees(start.projection.fov_y) == pytest.approx(60, abs=0.02)


def test_similar_triangles():
    opened, farther, row_w, row_y, row_x = stages("similar-triangles")
    for scene, post, image in ((opened, 0, 1.2), (farther, 1, 0.6)):
        assert f"y′ = {image}" in texts(scene)
        assert trace(scene, (0.5, 0.5, 0.5), post).eye == pytest.approx(scene.diagram.point)
        assert height(scene, post) == pytest.approx(image / 1.5 * 300, abs=1)  # t is 1.5, and 300 pixels
    assert "w = -z = 10" in texts(row_w)
    assert "(n)/(t) = (3)/(1.5) = 2" in texts(row_y)
    assert "(n)/(r) = (3)/(2) = 1.5" in texts(row_x)
    assert changed_cells(row_x, row_x.set("projection.near", 1)) == [[2, 2], [2, 3]]


def test_depth_row():
    opened, b, a, checked, halfway = stages("depth-row")
    assert opened.projection == fl.load("similar-triangles").projection
    assert {"A", "B", "(B)/(n) - A = -1      (B)/(f) - A = +1"} <= set(texts(opened))
    assert "B = (2fn)/(n - f) = -8.25" in texts(b)
    assert "A = (f + n)/(n - f) = -1.75" in texts(a)
    matrix = np.array(glm.frustum(-2, 2, -1.5, 1.5, 3, 11))
    assert matrix[2] == pytest.approx([0, 0, -1.75, -8.25])
    assert table_row(checked, "÷ w", 3) == [0.225, 0.4, 0.925]
    assert linalg.project(matrix, checked.diagram.point) == pytest.approx([0.225, 0.4, 0.925])
    assert (halfway.diagram.point[2], table_row(halfway, "÷ w", 3)) == (-(3 + 11) / 2, [0.225, 0.4, 0.571])
    assert camera_of(opened.set("state.api", "vulkan")).projection[2, 2:] == pytest.approx([11 / -8, 3 * 11 / -8])


def test_the_steps_alone_reach_every_part_of_the_derivation_and_every_space():
    derivation = [each.diagram.derivation for name in ("similar-triangles", "depth-row") for each in stages(name)]
    assert list(dict.fromkeys(derivation)) == list(range(len(STEP_NAMES)))
    assert [each.diagram.stage for each in stages("pipeline")] == list(range(6))


def test_pipeline():
    opened, world, eye, clip, ndc, window = stages("pipeline")
    assert table_row(opened, "object", 3) == [0.5, 0.5, 0.5]
    assert table_row(world, "world", 3) == [1, 1, 0.5]
    assert table_row(eye, "eye", 3)[2] == -4
    assert table_row(clip, "clip", 4)[3] == 4
    assert {"near: z = -1", "far: z = +1"} <= set(texts(ndc))
    assert "(800, 600)" in texts(window)
    x, y = map(int, table_row(window, "window", 2))
    assert seen(changed(window, diagram={}))[y - 4 : y + 5, x - 4 : x + 5].mean() == pytest.approx(0.35, abs=0.25)


def test_depth_curve():
    def step_distances(scene, *, is_reversed):
        lens = camera_of(scene.set("projection.reversed_z", is_reversed)).lens
        return np.sort(distance_at_depth(lens, toy_depths(scene.diagram.buffer, scene.diagram.bits)))

    opened, nearer, both, floats, logarithmic = stages("depth-curve")
    assert trace(opened, (0, 0, 6 - 1.82)).window[2] == pytest.approx(0.5, abs=0.002)
    assert trace(nearer, (0, 0, 6 - 0.49)).window[2] == pytest.approx(0.5, abs=0.003)
    assert trace(opened, (0, 0, 6 - 2 * 1 * 10 / (1 + 10))).window[2] == pytest.approx(0.5)
    assert step_distances(both, is_reversed=True) == pytest.approx(step_distances(both, is_reversed=False))
    assert (step_distances(floats, is_reversed=False) < 0.49).mean() > 0.85
    per_doubling, _ = np.histogram(step_distances(logarithmic, is_reversed=True), [0.26, 0.52, 1.04, 2.08, 4.16])
    assert 4 <= per_doubling.min() <= per_doubling.max() <= 6


def test_clip_then_divide():
    def divided(scene, name):
        x, y, _, w = table_row(scene, name, 4)
        return np.array([x / w, y / w, 1])

    def side_of_bc(name):
        return np.sign(np.linalg.det([divided(first, each) for each in ("B", "C", name)]))

    opened, behind, first, two_go = stages("clip-then-divide")
    assert 0 < table_row(opened, "A", 4)[3] < opened.projection.near
    assert table_row(behind, "A", 4)[3] < 0
    a, b = (trace(behind, corner, 0).clip for corner in behind.objects[0].mesh.points[:2])
    share = a[2:].sum() / (a[2:].sum() - b[2:].sum())
    assert table_row(behind, "P", 4) == pytest.approx(a + share * (b - a), abs=0.01)
    assert all("4 corners are left: 2 triangles." in texts(scene) for scene in (opened, behind))
    assert table_row(first, "A", 4)[1] < 0
    assert divided(first, "A")[1] > 1
    assert trace(first, np.negative(first.objects[0].mesh.points[0])).ndc[:2] == pytest.approx(divided(first, "A")[:2])
    assert side_of_bc("A") == -side_of_bc("P") == -side_of_bc("Q")
    assert "3 corners are left: 1 triangle." in texts(two_go)


def test_model_transform():
    start, scaled, turned, moved, swapped = scenes = stages("model-transform")
    corners = [trace(each, (0.5, 0.5, 0.5), 0).world for each in (scaled, turned, moved)]
    assert np.array(corners) == pytest.approx(np.array([(1, 0.5, 0.5), (-0.5, 1, 0.5), (1.5, 1, 0.5)]))
    move, turn = glm.translate(glm.vec3(2, 0, 0)), glm.rotate(math.pi / 2, glm.vec3(0, 0, 1))
    scale = glm.scale(glm.vec3(2, 1, 1))
    assert np.array_equal(start.objects[0].model_matrix(0), np.eye(4))
    assert moved.objects[0].model_matrix(0) == pytest.approx(np.array(move * turn * scale), abs=1e-6)
    assert moved.objects[0].model_matrix(0)[:2] == pytest.approx(np.array([[0, -1, 0, 2], [2, 0, 0, 0]]))
    assert swapped.objects[0].model_matrix(0) == pytest.approx(np.array(turn * move * scale), abs=1e-6)
    assert trace(swapped, (0, 0, 0), 0).world == pytest.approx([0, 2, 0])
    assert all(trace(each, (0.5, 0.5, 0.5), 0).inside for each in scenes)


def test_view_transform():
    start, stepped, pushed, turned, in_eye_space = stages("view-transform")
    assert camera_of(stepped).view[:3, 3] == pytest.approx([-0.6, 0, -4])
    assert (plain(stepped) != plain(pushed)).any(axis=2).sum() <= 2 < (plain(stepped) != plain(start)).sum()
    eye = np.array([3, 0, 4])
    back = eye / 5
    right = np.cross((0, 1, 0), back)
    rows = [[*axis, -axis @ eye] for axis in (right, np.cross(back, right), back)]
    assert camera_of(turned).view[:3] == pytest.approx(np.array(rows))
    assert trace(in_eye_space, (0, 0, 0), 0).eye == pytest.approx([0, 0, -5])


def test_viewport():
    _, whole, quarter, half, mended = stages("viewport")
    for scene, (x, y) in ((whole, (550, 150)), (quarter, (675, 375))):
        corner = trace(scene, (0.5, 0.5, 0.5), 0)
        assert [*corner.ndc, *corner.window] == pytest.approx([0.375, 0.5, 0.25, x, y, 0.625])
        rows, columns = np.nonzero(seen(scene))
        assert (columns.max() + 1, rows.min()) == (x, y)
    left, top, width, height = camera_of(quarter).viewport
    assert (left, 600 - top - height, width, height) == (400, 0, 400, 300)
    assert [extent(seen(each)) for each in (whole, half, mended)] == [(300, 300), (150, 300), (300, 300)]


def test_hand_written(cli):
    def widths(scene):
        return [extent(seen(scene.set("objects", [each])))[0] for each in scene.objects]

    def in_front(scene):
        return pixel_history(frame_of(scene), (420, 280)).visible.object

    start, divided, _, answer = scenes = stages("hand-written")
    assert (widths(start), widths(divided)) == ([300, 300], [100, 200])
    assert (in_front(divided), in_front(answer)) == (0, 1)
    assert camera_of(answer).projection == pytest.approx(np.array(glm.perspective(math.pi / 2, 4 / 3, 1, 10)), abs=1e-5)
    assert [goals_met(each) for each in scenes] == [[False, False]] * 3 + [[True, True]]
    (_, _, a, b) = camera_of(answer).projection[2]
    assert trace(answer, (0, 0, -4)).ndc[2] == pytest.approx(b / 4 - a)
    assert json.loads(cli("check", "hand-written", "--step", 3, "--json"))["verdict"] == "clean"


def test_textures():
    def misplaced_share(scene):
        """Of the squares, those that do not have their colour where geometry puts their middle."""
        middles = [((column - 3.5) / 8, (row - 3.5) / 8, 0) for row in range(8) for column in range(8)]
        pixels = plain(scene)
        is_light = np.array([pixels[*trace(scene, each, 0).window[1::-1].astype(int), 0] > 128 for each in middles])
        wrong = (is_light.reshape(8, 8) != np.indices((8, 8)).sum(axis=0) % 2).mean()
        return min(wrong, 1 - wrong)

    start, affine, facing, turned, correct = stages("textures")
    assert len(frame_of(start).draws[0].mesh.faces) == 2
    assert [misplaced_share(each) for each in (start, facing, correct)] == [0, 0, 0]
    assert facing.style.affine_textures
    assert min(map(misplaced_share, (affine, turned))) > 0.2 > misplaced_share(turned.set("objects.0.rotation.1", 8))


def test_painters_algorithm():
    def wrong_crossings(scene):
        drawn, right = plain(scene), plain(scene.set("state.depth_test", True))
        return len(np.unique(np.dstack([drawn, right])[(drawn != right).any(axis=2)], axis=0))

    start, in_order, cycle, marked, tested = stages("painters-algorithm")
    assert [wrong_crossings(each) for each in (start, in_order, cycle)] == [3, 0, 1]
    assert seen(start, 2).sum() == seen(start.set("objects", start.objects[2:])).sum()
    for order in itertools.permutations(cycle.objects):
        assert not is_right(changed(cycle, objects=order, style__depth_sort=False))
    assert not np.array_equal(plain(marked), plain(cycle))
    assert is_right(tested) and problems(tested) == []


def test_parallel_projections():
    def axes_in_picture(scene):
        """In units of the scene, 280 pixels each."""
        origin, *ends = (trace(scene, point).window[:2] for point in np.vstack([np.zeros(3), np.eye(3)]))
        return (np.array(ends) - origin) / 280

    scenes = stages("parallel-projections")
    lengths = [np.linalg.norm(axes_in_picture(each), axis=1) for each in scenes]
    wanted = [[0.816] * 3, [0.943, 0.943, 0.943 / 2], [1, 1, 1], [1, 1, 0.5]]
    assert np.array(lengths) == pytest.approx(np.array(wanted), abs=1e-3)
    assert axes_in_picture(scenes[2])[2] == pytest.approx([-(0.5**0.5), 0.5**0.5], abs=1e-3)
    assert [problems(each) for each in scenes] == [[]] * 4


def test_fit_the_tower():
    start, _, answer = stages("fit-the-tower")
    assert goals_met(start) == [False, True, True, True] and all(goals_met(answer))
    assert goals_met(changed(answer, projection__bottom=-1.2)) == [True, True, False, True]
    assert goals_met(changed(start, camera__target=[0, 3, 0], projection__bottom=-0.6)) == [True, False, True, True]
    assert not goals_met(answer.set("camera.eye", [0, 0.5, 6.5]))[3]
    assert not seen(answer)[[0, -1]].any() and height(answer) > 0.8 * 700


def test_stereo():
    def disparity(scene, point):
        """From the left picture to the right one, in pixels."""
        left, right = (trace(scene.set("display.shown_pass", index), point).window[:2] for index in (0, 1))
        return right - left - (600, 0)

    parallel, toed_in, off_axis = stages("stereo")
    middle, corner, ball = (0, 0, 0), (1.4, 1.4, 0), parallel.objects[1].position
    assert abs(disparity(parallel, middle)[0]) > 100
    assert disparity(toed_in, middle) == pytest.approx([0, 0]) and abs(disparity(toed_in, corner)[1]) > 15
    assert np.array([disparity(off_axis, each) for each in (middle, corner)]) == pytest.approx(np.zeros((2, 2)))
    assert abs(disparity(off_axis, ball)[0]) > 50 and disparity(off_axis, ball)[1] == pytest.approx(0)
    assert off_axis.passes[0].projection.left - parallel.passes[0].projection.left == 1 / 2 * 1 / 4
