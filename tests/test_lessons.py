"""Each lesson, step by step: the picture must show what the text says."""

import math

import numpy as np
import pytest

import frustumlab as fl
from diagram_probes import table_row, texts
from frustumlab.analysis.pixel_history import pixel_history
from frustumlab.analysis.precision import distance_at_depth
from frustumlab.analysis.triangle_counts import count_triangles
from frustumlab.editing.keys import after_steps
from frustumlab.export.offscreen import open_offscreen_renderer
from frustumlab.figures.diagrams.depth_curve import toy_depths
from frustumlab.figures.palette import DARK
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.spaces import lay_out_side_view
from frustumlab.figures.vanishing import horizon, vanishing_points
from frustumlab.formats.lessons import lesson_paths
from frustumlab.geometry import linalg
from frustumlab.scene.scene import image_size
from helpers import camera_of, changed, draw, extent, frame_of, mask, problems, trace

SQUARE = (400, 400)  # as the camera view nearly is in the default layout


def stages(name):
    """As opened, and after each step."""
    scene = fl.load(name)
    scene = scene if scene.image.width else changed(scene, image__width=SQUARE[0], image__height=SQUARE[1])
    return [after_steps(scene, count, image_size(scene)) for count in range(len(scene.steps) + 1)]


def plain(scene):
    return draw(changed(scene, style__lit=False, style__edges=False, display__vanishing_points=False), None)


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


def changed_cells(before, after):
    return np.argwhere(~np.isclose(camera_of(before).projection, camera_of(after).projection)).tolist()


def test_the_list_has_every_lesson_and_each_has_a_test_here(cli):
    names = [line.split()[0] for line in cli("lessons").splitlines()]
    assert names == list(lesson_paths())
    assert len(names) >= 12
    for name in names:
        assert 2 <= len(fl.load(name).steps) <= 4
        assert f"test_{name.replace('-', '_')}" in globals()


def test_orthographic():
    parallel, perspective, farther, again = stages("orthographic")
    assert np.ptp([height(parallel, index) for index in range(3)]) <= 1
    assert height(perspective, 2) < 0.6 * height(parallel, 2)
    assert height(farther, 2) / height(perspective, 2) == pytest.approx(0.5, abs=0.05)
    assert height(again, 2) == pytest.approx(height(again, 0), abs=1)
    assert [problems(each) for each in (parallel, perspective, farther, again)] == [[]] * 4


def test_aspect():
    scenes = stages("aspect")
    assert [np.divide(*extent(seen(each))) for each in scenes] == pytest.approx([1.6, 1, 0.625 / 1.6, 1], abs=0.02)
    assert changed_cells(*scenes[:2]) == [[0, 0]]


def test_frustum():
    start, wide, far, at_the_eye = stages("frustum")
    assert (start.projection.fov_y, start.projection.near, start.projection.far) == (45, 1, 10)
    assert height(wide) < height(start) / 2
    assert 0 < count_triangles(frame_of(far)).clipped < 12
    assert not is_blank(far)
    assert is_blank(at_the_eye)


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


def test_vanishing_points():
    frames = [frame_of(each) for each in stages("vanishing-points")]
    points = [vanishing_points(frame.draws[0]) for frame in frames]
    assert [len(each) for each in points] == [1, 2, 3, 0]
    level, raised = (horizon(frame.shown_camera)[0, 0, 1] for frame in frames[1:3])
    assert [points[1][axis][1] for axis in (0, 2)] == pytest.approx([level] * 2)
    assert raised < level


def test_dolly_zoom():
    start, long_lens, wide = stages("dolly-zoom")
    assert height(start) == height(long_lens) == height(wide)
    assert height(long_lens, 1) > height(start, 1) > height(wide, 1)
    assert problems(long_lens) == problems(wide) == []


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
    assert plain(buffer)[200, 200, 0] < plain(buffer)[0, 0, 0]
    assert np.array_equal(plain(forgotten), plain(start))


def test_culling():
    start, culled, inside, ring, both = scenes = stages("culling")
    assert [is_right(each) for each in scenes] == [False, True, False, False, True]
    assert count_triangles(frame_of(culled)).culled == count_triangles(frame_of(inside)).culled == 6
    assert np.array_equal(plain(inside), plain(start))
    assert seen(ring).sum() < seen(both).sum()


def test_near_clipping():
    start, cut, hollow, zero = stages("near-clipping")
    assert problems(start) == []
    assert problems(cut) == ["clipped-near"]
    assert np.array_equal(seen(cut), seen(start))
    assert seen(hollow).sum() < seen(start).sum() - 500
    assert is_blank(zero)


def test_z_fighting():
    start, nearer_far, farther_near, more_bits = map(lost_share, stages("z-fighting"))
    assert start > 0.3
    assert nearer_far == pytest.approx(start, abs=0.05)
    assert farther_near == more_bits == 0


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


def check_exercise(name, code):
    start, *_, answer = stages(name)
    assert start.exercise
    assert problems(start)[0] == code
    assert problems(answer) == []
    assert not is_blank(answer)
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
    opened, farther, row_w, row_y, depth = stages("similar-triangles")
    for scene, post, image in ((opened, 0, 1.2), (farther, 1, 0.6)):
        assert f"y′ = {image}" in texts(scene)
        assert trace(scene, (0.5, 0.5, 0.5), post).eye == pytest.approx(scene.diagram.point)
        assert height(scene, post) == pytest.approx(image / 1.5 * 300, abs=1)  # t is 1.5, and 300 pixels
    assert "w = -z = 10" in texts(row_w)
    assert "(n)/(t) = (3)/(1.5) = 2" in texts(row_y)
    assert {"A", "B", "(B)/(n) - A = -1      (B)/(f) - A = +1"} <= set(texts(depth))


def test_pipeline():
    opened, world, eye, ndc, window = stages("pipeline")
    assert table_row(opened, "object", 3) == [0.5, 0.5, 0.5]
    assert table_row(world, "world", 3) == [1, 1, 0.5]
    assert table_row(eye, "eye", 3)[2] == -4
    assert table_row(ndc, "clip", 4)[3] == 4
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
    assert all("4 corners are left: 2 triangles." in texts(scene) for scene in (opened, behind))
    assert table_row(first, "A", 4)[1] < 0
    assert divided(first, "A")[1] > 1
    assert side_of_bc("A") == -side_of_bc("P") == -side_of_bc("Q")
    assert "3 corners are left: 1 triangle." in texts(two_go)
