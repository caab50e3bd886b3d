"""What is drawn, against geometry. test_contexts.py runs this file again on each kind of context."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image
from pyglm import glm

import frustumlab as fl
from frustumlab.analysis.pixel_history import pixel_history
from frustumlab.analysis.precision import z_fighting_verdict
from frustumlab.export.offscreen import open_offscreen_renderer
from helpers import APIS, BLACK, BLUE, GREEN, RED, changed, draw, extent, flat, frame_of, mask, problems, seeds

SIZE = (320, 240)
INK = 200  # lines are nearly white, and nothing else here is
CUBE = {"rotation": (25, 35, 0), "scale": (1.6, 1.6, 1.6), "color": BLUE}
NEAR_SQUARE = {"mesh": "plane", "color": RED, "position": (0, 0, 1)}
FAR_SQUARE = {"mesh": "plane", "color": GREEN, "scale": (2, 2, 2)}


def pixels_of(points, scene):
    """(row, column) of the first object's points, by GLM."""
    model_view = glm.lookAt((0, 0, 4), (0, 0, 0), (0, 1, 0)) * glm.mat4(scene.objects[0].model_matrix(0))
    projection = glm.perspective(math.pi / 4, SIZE[0] / SIZE[1], 1, 10)
    window = np.array(
        [glm.project(glm.vec3(*point), model_view, projection, glm.vec4(0, 0, *SIZE)) for point in points]
    )
    return (SIZE[1] - window[:, 1]).astype(int), window[:, 0].astype(int)


def inked_share(scene, start, end):
    """Of the places along an edge, away from its ends."""
    rows, columns = pixels_of(np.linspace(start, end, 100)[15:85], scene)
    ink = draw(scene, SIZE)[..., 0] > INK / 3
    return np.mean(
        [ink[row - 1 : row + 2, column - 1 : column + 2].any() for row, column in zip(rows, columns, strict=True)]
    )


def centre_color(scene):
    return "#" + bytes(draw(scene)[60, 80]).hex()


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("kind", ["perspective", "frustum", "orthographic", "intrinsics", "matrix"])
def test_a_square_covers_the_predicted_pixels(api, kind):
    square = {"mesh": "plane", "color": RED, "position": (0.7, 0.4, 0)}
    scene = flat(square, image__width=320, image__height=240, state__api=api, state__cull="back", projection__kind=kind)
    per_unit = 120 / (4 * math.tan(math.pi / 8))
    x, y = (np.arange(320) + 0.5 - 160) / per_unit, (120 - np.arange(240) - 0.5) / per_unit
    assert np.array_equal(mask(draw(scene, SIZE), RED), np.outer(abs(y - 0.4) < 0.5, abs(x - 0.7) < 0.5))


def test_the_opening_cube_shows_three_faces_in_their_own_colours():
    pixels = draw(changed(style__lit=False, style__edges=False), SIZE)
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) == 3 + 1


@pytest.mark.parametrize("size", [(300, 100), (100, 300)])
def test_a_sphere_is_round_at_any_aspect(size):
    width, height = extent(mask(draw(flat({"mesh": "sphere", "color": RED}), size), RED))
    assert abs(width - height) <= 1


@pytest.mark.parametrize(
    ("changes", "color"),
    [
        ({}, RED),
        ({"state__depth_bits": 16}, RED),
        ({"state__depth_test": False}, GREEN),
        ({"state__depth_write": False}, GREEN),
        ({"state__depth_bits": 0}, GREEN),
        ({"state__depth_func": "never"}, BLACK),
        ({"state__depth_func": "greater", "state__clear_depth": 0}, GREEN),
        ({"state__clear_depth": 0.5}, BLACK),
        ({"projection__reversed_z": True, "state__depth_func": "greater", "state__clear_depth": 0}, RED),
        ({"state__cull": "front"}, BLACK),
        ({"state__cull": "back", "state__front_face": "cw"}, BLACK),
        ({"state__cull": "back", "objects__0__scale": (-1, 1, 1)}, GREEN),
        ({"state__cull": "back", "objects__0__reverse_winding": True}, GREEN),
        ({"projection__near": 3.5}, GREEN),
        ({"projection__far": math.inf}, RED),
        ({"projection__near": 10, "projection__far": 1}, GREEN),
        ({"projection__near": 0}, BLACK),
        ({"projection__near": 0, "state__depth_test": False}, GREEN),
        ({"projection__far": 1}, BLACK),
        ({"projection__fov_y": 180}, BLACK),
        ({"camera__up": (0, 0, 1)}, BLACK),
        ({"display__draw_limit": 2, "state__depth_test": False}, RED),
    ],
    ids=str,
)
def test_the_state_decides_which_square_shows(changes, color):
    assert centre_color(flat(NEAR_SQUARE, FAR_SQUARE, **changes)) == color


@pytest.mark.parametrize("style", ["style__edges", "style__wireframe"])
@pytest.mark.parametrize(
    ("depth_test", "cull", "shows"), [(False, "none", True), (True, "none", False), (False, "back", False)]
)
def test_back_edges_show_only_without_depth_test_and_culling(style, depth_test, cull, shows):
    cube = CUBE | {"color": BLUE if style == "style__edges" else RED}  # a wireframe has its object's colour
    scene = flat(cube, state__depth_test=depth_test, state__cull=cull, **{style: True})
    hidden = inked_share(scene, (0.5, -0.5, -0.5), (0.5, -0.5, 0.5))
    assert hidden == 1 if shows else hidden < 0.15  # a visible line may cross it


@pytest.mark.parametrize("bits", [16, 24])
def test_visible_edges_have_no_stitching(bits):
    scene = flat(CUBE, style__edges=True, state__depth_bits=bits, projection__near=0.05)
    pixels = draw(scene, SIZE)
    for end in [(0.5, 0.5, 0.5), (-0.5, -0.5, 0.5), (-0.5, 0.5, -0.5)]:
        assert pixels[pixels_of(np.linspace((-0.5, 0.5, 0.5), end, 100)[3:-3], scene)][:, 0].min() > INK / 2


@pytest.mark.parametrize(
    ("objects", "is_mended"),
    [
        ([CUBE], True),
        ([CUBE, {"color": RED, "position": (0.8, 0, -2)}], False),
        ([{"mesh": "torus", "rotation": (20, 0, 0), "scale": (3, 3, 3)}], False),
    ],
)
def test_culling_alone_mends_only_one_convex_shape(objects, is_mended):
    right = flat(*objects, style__lit=True)
    culled = changed(right, state__depth_test=False, state__cull="back")
    differing = (np.abs(draw(right, SIZE).astype(int) - draw(culled, SIZE)).max(axis=2) > 4).sum()
    assert differing < 10 if is_mended else differing > 100


def test_antialiasing_and_transparency_keep_the_colour_at_the_rim():
    scene = flat({"mesh": "sphere", "color": "#ff8000"})
    assert set(fl.render(scene, SIZE, samples=1, transparent=True)[..., 3].ravel()) == {0, 255}
    pixels = fl.render(scene, SIZE, samples=16, transparent=True)
    rim = pixels[(pixels[..., 3] > 60) & (pixels[..., 3] < 255)]
    assert len(rim) > 100
    assert np.abs(rim[:, :3] - np.array([255, 128, 0])).max() <= 6


def test_tiles_join_up_in_the_widest_picture():
    scene = flat({"mesh": "plane", "color": RED, "scale": (300, 1, 1)})
    covered = mask(fl.render(scene, (16384, 64), samples=4), RED)
    per_unit = 32 / (4 * math.tan(math.pi / 8))
    assert covered[32].sum() == extent(covered)[0] == pytest.approx(300 * per_unit, abs=2)


def test_a_mesh_past_65535_vertices_is_drawn_to_its_last_triangle():
    vertices = np.vstack([np.zeros((300_000, 3)), [(-1, -1, 0), (1, -1, 0), (0, 1, 0)]])
    assert centre_color(flat({"mesh": (vertices, np.arange(len(vertices)).reshape(-1, 3)), "color": RED})) == RED


def test_a_point_cloud_is_drawn_as_points():
    cloud = fl.Mesh([(0, 0, 0), (1, 0, 0)], vertex_colors=[(255, 0, 0), (0, 255, 0)])
    pixels = draw(flat({"mesh": cloud}))
    assert mask(pixels, RED)[59:61, 79:81].all()
    assert mask(pixels, RED).sum() == mask(pixels, GREEN).sum() == 4


def test_depth_views_hold_the_depth():
    scene = flat(NEAR_SQUARE)
    assert draw(scene, view="depth")[60, 80, 0] == pytest.approx(255 * (3 - 1) / (10 - 1), abs=1)
    raw = (1 / 1 - 1 / 3) / (1 / 1 - 1 / 10)
    assert draw(changed(scene, display__overlay="depth-raw"))[60, 80, 0] == pytest.approx(255 * raw, abs=1)


def test_overlays_mark_just_the_overlap():
    beside = NEAR_SQUARE | {"position": (0.7, 0, 1)}
    scene = flat(beside, FAR_SQUARE, state__depth_test=False)
    overlap = mask(draw(flat(beside), SIZE), RED) & mask(draw(flat(FAR_SQUARE), SIZE), GREEN)
    below_caption = np.s_[40:210]
    marked = (draw(changed(scene, display__overlay="occlusion"), SIZE) != draw(scene, SIZE)).any(axis=2)
    assert np.array_equal(marked[below_caption], overlap[below_caption])
    twice = mask(draw(changed(scene, display__overlay="overdraw"), SIZE), "#2f8f8a")
    assert np.array_equal(twice[below_caption], overlap[below_caption])
    turned = changed(scene, display__overlay="back-faces", objects__0__rotation=(0, 180, 0), state__depth_test=True)
    assert not mask(draw(turned, SIZE), RED).any()
    assert mask(draw(turned, SIZE), GREEN).any()


def test_a_photo_lies_upright_behind_the_scene():
    Image.fromarray(np.repeat(np.uint8([[(0, 0, 200)] * 160, [(0, 200, 0)] * 160]), 60, axis=0)).save("photo.png")
    pixels = draw(flat(NEAR_SQUARE, photo__path="photo.png", photo__opacity=0.5))
    np.testing.assert_allclose(pixels[[5, 60, 115], 80], [(0, 0, 100), (255, 0, 0), (0, 100, 0)], atol=1)


@pytest.mark.parametrize("far", [10, 1e6, math.inf])
def test_the_side_view_keeps_the_object_readable(far):
    pixels = draw(flat({"color": RED}, projection__far=far), (640, 480), view="side").astype(int)
    assert min(extent((pixels[..., 0] > 100) & (pixels[..., 1] < 40) & (pixels[..., 2] < 40))) > 25


@pytest.mark.parametrize("changes", [{"projection__far": 3}, {"state__cull": "front"}])
def test_the_side_view_draws_clipped_and_culled_faces_differently(changes):
    def red_pixels(scene):
        pixels = draw(scene, (640, 480), view="side").astype(int)
        return ((pixels[..., 0] > 100) & (pixels[..., 1] < 40)).sum()

    scene = flat(FAR_SQUARE | {"color": RED})
    assert red_pixels(scene) > 500 > 10 > red_pixels(changed(scene, **changes))


@settings(max_examples=40)
@given(seeds)
def test_the_pixel_historys_winner_is_the_gpus(random):
    colors = [RED, GREEN, BLUE, "#ffff00"]
    shapes = ["cube", "sphere", "plane", "torus"]
    objects = [
        {
            "mesh": str(random.choice(shapes)),
            "color": color,
            "position": random.uniform(-1, 1, 3) * (1, 1, 3),
            "rotation": random.uniform(0, 360, 3),
            "scale": random.uniform(1, 3, 3) * random.choice([1, 1, -1], 3),
        }
        for color in colors
    ]
    state = {
        "api": random.choice(APIS),
        "depth_test": random.random() < 0.8,
        "depth_write": random.random() < 0.8,
        "depth_func": random.choice(["less", "less", "lequal", "greater", "gequal", "always", "notequal"]),
        "clear_depth": random.choice([1, 1, 0, 0.7]),
        "depth_bits": random.choice([0, 16, 24, 24]),
        "cull": random.choice(["none", "back", "front"]),
        "front_face": random.choice(["ccw", "cw"]),
    }
    scene = flat(*objects, state=state, projection__near=random.uniform(0.5, 3), projection__far=random.uniform(4, 9))
    scene = changed(scene, projection__kind=random.choice(["perspective", "orthographic"]))
    scene = changed(scene, projection__reversed_z=random.random() < 0.3)
    pixels, frame = draw(scene), frame_of(scene, (160, 120))
    for x, y in random.integers((30, 20), (130, 100), (12, 2)).tolist():
        if (pixels[y - 1 : y + 2, x - 1 : x + 2] == pixels[y, x]).all():
            seen = pixel_history(frame, (x, y)).visible
            assert "#" + bytes(pixels[y, x]).hex() == (colors[seen.object] if seen else BLACK)


def poster_on_wall(gap, **changes):
    """The wall is drawn first, so it wins a tie. Tilted, since planes that face the camera flip whole."""
    wall = {"mesh": "plane", "color": GREEN, "rotation": (0, 10, 0), "scale": (400, 400, 400)}
    poster = wall | {"color": RED, "position": (0, 0, gap)}
    return flat(wall, poster, camera__eye=(0, 0, 50), projection__far=1000, **changes)


@pytest.mark.parametrize("steps", [0.25, 0.5, 0.75, 1.5])
def test_16_bit_fighting_takes_the_share_that_the_step_predicts(steps):
    step = 50**2 * (1000 - 0.1) / (1000 * 0.1 * 65535)
    pixels = draw(poster_on_wall(steps * step, state__depth_bits=16, projection__near=0.1), (240, 240))
    assert mask(pixels, GREEN).mean() == pytest.approx(max(1 - steps, 0), abs=0.06)


@pytest.mark.parametrize("bits", [16, 24])
@pytest.mark.parametrize("near", [0.02, 0.1, 1])
@pytest.mark.parametrize("steps", [0.4, 6])
def test_predicted_fighting_is_what_real_buffers_draw(bits, near, steps):
    gap = steps * 50**2 / (near * 2**bits)
    scene = poster_on_wall(gap, state__depth_bits=bits, projection__near=near)
    fights = not mask(draw(scene, SIZE), RED).all()
    answer = z_fighting_verdict(frame_of(scene).shown_pass, 50, gap)
    assert answer.fights == fights == ("z-fighting" in problems(scene, SIZE))
    if answer.near is not None:
        assert mask(draw(scene.set("projection.near", answer.near), SIZE), RED).all()


def test_reversed_float_depth_cures_fighting_or_the_driver_says_that_it_cannot():
    plain = poster_on_wall(0.01, state__depth_bits=32, state__api="direct3d", projection__near=0.001)
    turned = changed(plain, projection__reversed_z=True, state__depth_func="greater", state__clear_depth=0)
    with open_offscreen_renderer() as offscreen:
        has_both = offscreen.driver.float_depth and offscreen.driver.clip_control
    if has_both:
        assert mask(draw(plain), GREEN).mean() > 0.3
        assert mask(draw(turned), RED).all()
    else:
        with pytest.warns(UserWarning, match="This driver has no"):
            draw(turned)
