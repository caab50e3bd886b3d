import itertools
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QFont, QFontMetricsF

import frustumlab as fl
from frustumlab.export.pictures import open_image_exporter
from frustumlab.export.request import Request
from frustumlab.figures.marks import Marks
from frustumlab.figures.palette import DARK
from frustumlab.figures.rays import marks_on_image
from frustumlab.figures.shapes import Label, Lines
from frustumlab.figures.side_view.annotations import annotations
from frustumlab.figures.side_view.settings import SideViewSettings
from frustumlab.figures.side_view.spaces import lay_out_side_view
from frustumlab.formats.lessons import lesson_paths
from frustumlab.geometry import linalg
from frustumlab.qt.paint import placed_labels
from helpers import RED, camera_of, changed, extent, flat, frame_of, mask, red_object

WORLD = SideViewSettings("world")


def exported(scene, settings, size=(480, 360)):
    with open_image_exporter(Request("world", size, side_view=settings)) as exporter:
        return exporter.draw(frame_of(scene, size))


@pytest.mark.parametrize(
    ("up", "eye", "where", "sides"),
    [
        ((0, 1, 0), (3, 2, 9), "top", (1, 3)),
        ((0, 1, 0), (3, 2, 9), "side", (3, 2)),
        ((0, 0, 1), (9, -9, 2), "top", (1, 2)),
        ((0, 0, 1), (9, -9, 2), "front", (1, 3)),
    ],
)
def test_views_along_an_axis_are_true_to_their_scale_bar(up, eye, where, sides, cli):
    box = {"color": RED, "scale": (1, 2, 3)}
    fl.save(flat(box, camera__eye=eye, camera__up=up, projection__far=16), "a.toml")
    for suffix in ("png", "svg"):
        cli("render", "a.toml", "--view", "world", "--from", where, "--size", "640x560", "-o", f"a.{suffix}")
    pixels = np.asarray(Image.open("a.png").convert("RGB"))
    texts = [each.text.strip() for each in ElementTree.parse("a.svg").findall(".//{*}text")]
    units = float(next(text for text in texts if "unit" in text).split()[0])
    bar_pixels = extent(pixels[-12:, -160:].min(axis=2) > 140)[0] - 1.4
    assert np.divide(extent(red_object(pixels)), bar_pixels / units) == pytest.approx(sides, rel=0.07)


@pytest.mark.parametrize("far", [10, 30, 10_000, float("inf")])
def test_the_frustum_and_the_object_fill_the_view_whatever_far_is(far):
    pixels = fl.render(flat({"color": RED}, projection__far=far), (640, 480), view="world")
    assert min(extent(red_object(pixels))) > 35
    is_far = np.abs(pixels[..., :3].astype(int) - (240, 168, 48)).max(axis=2) < 70
    assert extent(is_far)[1] > 0.75 * 480


@pytest.mark.parametrize("space", ["world", "eye"])
@pytest.mark.parametrize("preset", ["overview", "top", "side", "front"])
def test_labels_cover_neither_each_other_nor_a_vertex(space, preset, qapp):
    font = QFont()
    font.setPixelSize(12)
    for lesson in lesson_paths():
        frame = frame_of(fl.load(lesson), time=0.7)
        layout = lay_out_side_view(frame, SideViewSettings(space, preset), (520, 420), DARK)
        placed = placed_labels(annotations(frame, layout, DARK), QFontMetricsF(font))
        assert "eye" in [label.text for label, _ in placed], lesson
        for (_, one), (_, other) in itertools.combinations(placed, 2):
            assert not one.intersects(other), lesson
        for draw in frame.shown_group.draws:
            corners = draw.mesh.corners(slice(None))
            points = np.vstack([corners.reshape(-1, 3), corners.mean(axis=1)])
            pixels = layout.to_pixels(linalg.project(layout.from_world @ draw.model, points))
            for label, box in placed:
                is_covered = (pixels > box.topLeft().toTuple()) & (pixels < box.bottomRight().toTuple())
                assert not is_covered.all(axis=1).any(), (lesson, label.text)


def test_a_sweep_of_the_camera_leaves_the_world_where_it_is(cli):
    fl.save(flat({"color": RED}), "a.toml")
    cli("render", "a.toml", "--view", "world", "--sweep", "camera.eye.0=-2:3", "--frames", "3", "-o", "a.png")
    places = [np.median(np.nonzero(red_object(np.asarray(Image.open(f"a-000{n}.png")))), axis=1) for n in (1, 2, 3)]
    assert np.ptp(places, axis=0).max() <= 2


def test_extras_and_other_cameras_are_drawn_and_fitted_in():
    line = Lines(np.array([[(30.0, 0, 0), (30, 9, 0)]]), "#00ff00", 4)
    other = ("A", camera_of(changed(camera__eye=(-25, 0, 0))))
    pixels = exported(fl.Scene(), replace(WORLD, extras=(line,), other_cameras=(other,)))
    assert mask(pixels, "#00ff00").sum() > 40
    assert mask(pixels, DARK.other_camera).sum() > 20


def test_a_label_scale_makes_lines_that_much_wider():
    line = Lines(np.array([[(0.0, -3, 1), (0, 3, 1)]]), "#00ff00", 4)
    settings = replace(WORLD, viewpoint="side", extras=(line,))
    widths = [
        extent(exported(flat(), replace(settings, label_scale=scale))[150:160, :, 1] > 235)[0] for scale in (1, 3)
    ]
    assert widths == pytest.approx([4, 12], abs=1)


def test_a_picked_pixel_keeps_its_ray_on_an_image_of_another_shape():
    marks = marks_on_image(Marks(pixel=(299, 99), image_size=(400, 400)), camera_of(fl.Scene(), (1600, 800)))
    assert marks.pixel == pytest.approx((800 + 199, 199), abs=1)


@pytest.mark.parametrize("fov", [45, 90, 120])
@pytest.mark.parametrize("preset", ["overview", "top", "side"])
def test_the_far_plane_keeps_its_label_when_it_outgrows_the_view(fov, preset, qapp):
    size = (640, 555)
    frame = frame_of(changed(projection__fov_y=fov), size)
    layout = lay_out_side_view(frame, SideViewSettings("world", preset), size, DARK)
    placed = placed_labels(annotations(frame, layout, DARK), QFontMetricsF(QFont()))
    assert any(label.text.endswith("far 10") for label, _ in placed)


@pytest.mark.parametrize("size", [(440, 530), (1280, 720)])
def test_the_whole_far_plane_is_in_view_at_a_fov_of_90(size):
    layout = lay_out_side_view(frame_of(changed(projection__fov_y=90), size), WORLD, size, DARK)
    corners = [(10 * x * size[0] / size[1], 10 * y, 4 - 10) for x in (-1, 1) for y in (-1, 1)]
    pixels = layout.to_pixels(np.array(corners))
    assert ((pixels >= 0) & (pixels <= size)).all()


@pytest.mark.parametrize(("morph", "expected"), [(0, ["fov 70°"]), (0.5, [])])
def test_eye_space_names_the_fov_until_the_morph_bends_it(morph, expected):
    frame = frame_of(changed(projection__fov_y=70, display__morph=morph))
    layout = lay_out_side_view(frame, SideViewSettings("eye"), (520, 420), DARK)
    assert [each.text for each in layout.shapes if isinstance(each, Label) and "fov" in each.text] == expected
