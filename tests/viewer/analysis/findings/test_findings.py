import json
import math
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings

import frustumlab as fl
from frustumlab.analysis.findings import mend
from frustumlab.analysis.pixel_history import pixel_history
from helpers import APIS, BLUE, CASES, GREEN, RED, camera_of, changed, draw, flat, frame_of, problems, seeds

EXPECTED = json.loads((CASES / "scenes" / "expected.json").read_text())


def is_visible(scene, share=0.05):
    return fl.render(scene, transparent=True, samples=1)[..., 3].mean() > share


@pytest.mark.parametrize(("name", "code"), EXPECTED.items())
def test_a_case_gets_its_cause_first_and_its_fix_leaves_a_clean_visible_scene(name, code, cli):
    result = json.loads(
        cli("check", CASES / "scenes" / f"{name}.toml", "--json", "--fix", "ok.toml", status=int(bool(code)))
    )
    first = next((each["code"] for each in result["findings"] if each["severity"] != "note"), None)
    assert first in (code if isinstance(code, list) else [code])
    assert result["left"] == []
    assert problems(fl.load("ok.toml")) == []
    assert is_visible(fl.load("ok.toml"), 0.05 if code else 0.005)


def healthy(random):
    """Two solids, one partly in front of the other, seen from anywhere and at any scale."""
    unit, turn = 10.0 ** random.integers(-1, 3), random.uniform(0, math.tau)
    back = np.array([math.sin(turn), random.uniform(-0.6, 0.6), math.cos(turn)])
    back /= np.linalg.norm(back)
    right = np.cross((0, 1, 0), back)
    objects = [
        {
            "mesh": str(random.choice(["cube", "sphere"])),
            "color": color,
            "position": place * unit,
            "rotation": random.uniform(0, 360, 3),
            "scale": random.uniform(0.8, 1.1, 3) * unit,
            "spin": random.choice([0, 0, 30]),
        }
        for color, place in ((RED, back), (BLUE, 0.9 * right - back))
    ]
    projection = {"fov_y": random.choice([40, 45, 60, 75]), "near": random.choice([0.1, 0.5, 1]) * unit}
    return fl.Scene(
        image={"width": 320, "height": int(random.choice([180, 240]))},
        projection={"kind": "perspective", "far": random.choice([20, 50, 100]) * unit, **projection},
        camera={"kind": "look_at", "eye": back * random.uniform(5, 7) * unit},
        state={"api": random.choice(APIS), "cull": random.choice(["none", "back"])},
        objects=objects,
    )


def distance(scene):
    return math.hypot(*scene.camera.eye)


def with_rows(scene, change):
    return scene.set("projection", {"kind": "matrix", "rows": change(camera_of(scene).projection)})


def with_top_and_bottom_swapped(scene):
    return changed(scene, projection__top=scene.projection.bottom, projection__bottom=scene.projection.top)


def with_half_the_faces_turned(scene):
    ball = trimesh.creation.icosphere(2, 0.5)
    faces = np.where(np.arange(len(ball.faces))[:, None] % 3, ball.faces, ball.faces[:, ::-1])
    return changed(scene, objects__0__mesh=(ball.vertices, faces), state__cull="back")


def with_a_skin(scene, growth, **changes):
    first = scene.objects[0]
    return changed(
        scene, objects=[first, first.replace(color=GREEN, scale=np.multiply(first.scale, growth))], **changes
    )


BREAKS = [
    ("near-not-positive", lambda s: changed(s, projection__near=0)),
    ("near-not-positive", lambda s: changed(s, projection__near=-s.projection.near)),
    ("near-far-order", lambda s: changed(s, projection__near=s.projection.far, projection__far=s.projection.near)),
    ("near-far-order", lambda s: changed(s, projection__far=s.projection.near)),
    ("fov-out-of-range", lambda s: changed(s, projection__fov_y=180)),
    ("fov-out-of-range", lambda s: changed(s, projection__fov_y=-s.projection.fov_y)),
    ("angle-unit", lambda s: changed(s, projection__fov_y=math.radians(s.projection.fov_y))),
    ("angle-unit", lambda s: changed(s, projection__fov_y=math.degrees(s.projection.fov_y))),
    ("aspect-mismatch", lambda s: changed(s, projection__aspect=1)),
    ("principal-point", lambda s: changed(s, projection__kind="intrinsics", projection__cx=-20)),
    ("fov-out-of-range", lambda s: changed(s, projection__fov_y=179.97)),
    ("picture-flipped", lambda s: changed(s, camera__up=(0, -1, 0))),
    ("picture-flipped", lambda s: changed(s, projection__aspect=-s.image.width / s.image.height)),
    ("picture-flipped", lambda s: with_rows(s, lambda rows: rows * [[-1], [1], [1], [1]])),
    ("picture-flipped", lambda s: with_top_and_bottom_swapped(s.set("projection.kind", "frustum"))),
    ("picture-flipped", lambda s: with_top_and_bottom_swapped(s.set("projection.kind", "orthographic"))),
    ("projection-malformed", lambda s: with_rows(s, lambda rows: rows + np.diag([0, 0, 0, 1]))),
    ("projection-malformed", lambda s: with_rows(s, lambda rows: np.vstack([rows[:3], (0, 0, 0, 1)]))),
    ("projection-malformed", lambda s: with_rows(s, lambda rows: rows * [[1], [1], [0], [1]])),
    ("camera-degenerate", lambda s: changed(s, camera__up=s.camera.eye)),
    ("camera-degenerate", lambda s: changed(s, camera__target=s.camera.eye)),
    ("matrix-transposed", lambda s: with_rows(s, np.transpose)),
    ("matrix-transposed", lambda s: s.set("camera", {"kind": "matrix", "rows": camera_of(s).view.T})),
    ("matrix-singular", lambda s: with_rows(s, lambda rows: rows * [[1], [1], [1], [0]])),
    (
        "no-projection",
        lambda s: with_rows(changed(s, camera__eye=np.multiply(s.camera.eye, 3)), lambda rows: np.eye(4)),
    ),
    ("api-mismatch", lambda s: changed(s, state__api="opengl", projection__kind="matrix").set("state.api", "vulkan")),
    ("behind-camera", lambda s: changed(s, camera__target=np.multiply(s.camera.eye, 2))),
    ("behind-camera", lambda s: with_rows(s, lambda rows: rows * (1, 1, -1, 1))),
    ("clipped-near", lambda s: changed(s, projection__near=0.9 * distance(s))),
    ("clipped-far", lambda s: changed(s, projection__far=distance(s))),
    ("outside-view", lambda s: changed(s, projection__fov_y=20, camera__target=(0, 1.3 * distance(s), 0))),
    ("too-small", lambda s: s.set("objects", [o.replace(scale=np.divide(o.scale, 1000)) for o in s.objects])),
    ("camera-inside", lambda s: s.set("objects", [s.objects[0].replace(scale=[4 * distance(s)] * 3)])),
    ("inside-out", lambda s: changed(s, state__cull="front")),
    ("inside-out", lambda s: changed(s, state__cull="back", state__front_face="cw")),
    ("inside-out", lambda s: changed(s, state__cull="back", objects__0__scale__1=-s.objects[0].scale[1])),
    ("mixed-winding", with_half_the_faces_turned),
    ("no-depth-test", lambda s: changed(s, state__depth_test=False)),
    ("no-depth-test", lambda s: changed(s, state__depth_write=False)),
    ("no-depth-test", lambda s: changed(s, state__depth_bits=0)),
    ("depth-compare", lambda s: changed(s, projection__reversed_z=True)),
    ("depth-compare", lambda s: changed(s, state__clear_depth=0)),
    ("z-fighting", lambda s: with_a_skin(s, 1.01, state__depth_bits=16, projection__near=distance(s) / 3000)),
    ("coplanar", lambda s: with_a_skin(s, 1)),
]


@pytest.mark.parametrize(("code", "spoil"), BREAKS, ids=[code for code, _ in BREAKS])
@settings(max_examples=settings().max_examples // 20)
@given(seeds)
def test_a_scene_broken_in_one_way_gets_that_cause_and_can_be_mended(code, spoil, random):
    broken = spoil(healthy(random))
    assert problems(broken)[:1] == [code]
    _, report = mend(frame_of(broken))
    assert report.problems == []
    assert is_visible(report.scene)


@given(seeds)
def test_healthy_scenes_raise_no_alarm(random):
    scene = healthy(random).set("projection.kind", random.choice(["perspective", "frustum", "orthographic", "matrix"]))
    assert problems(scene) == []


def test_a_huge_far_over_near_with_nothing_close_together_raises_no_alarm():
    assert problems(changed(projection__near=0.001, projection__far=1e7)) == []


def test_numbers_at_the_end_of_a_floats_range_still_get_findings():
    assert problems(changed(projection__far=np.finfo(np.float32).max)) == []
    assert "clipped-far" in problems(changed(camera__eye=(0, 0, 3e38)))
    assert problems(changed(camera__eye=(0, 0, 3.4e38), camera__target=(0, 0, 3.4e38)))[0] == "camera-degenerate"


@pytest.mark.parametrize(
    ("changes", "origin"),
    [
        ({"projection__aspect": 1e-39}, "The projection holds"),
        ({"camera__eye": (3e38, 3e38, 3e38)}, "The view matrix holds"),
        ({"objects__0__matrix": np.diag([1e30, 1, 1, 1]), "objects__0__scale": (1e30, 1, 1)}, "The model matrix of"),
        ({"objects__0__scale": (3e38, 3e38, 3e38)}, "in the model matrix"),
    ],
)
def test_an_overflow_is_traced_to_where_it_began_and_mended(changes, origin, cli):
    fl.save(changed(**changes), "a.toml")
    result = json.loads(cli("check", "a.toml", "--json", "--fix", "ok.toml", status=1))
    assert result["findings"][0]["code"] == "matrix-not-finite"
    assert origin in result["findings"][0]["message"]
    assert result["left"] == []


@pytest.mark.parametrize("fov_y", [math.radians(45), math.radians(60), 1.0, math.radians(math.radians(45))])
@pytest.mark.parametrize("name", ["skybox", "skybox-with-own-view", "room", "first-person", "terrain", "road"])
def test_radians_are_found_where_the_surroundings_fill_the_picture(name, fov_y):
    assert problems(fl.load(CASES / "scenes" / f"fine-{name}.toml").set("projection.fov_y", fov_y))[0] == "angle-unit"


def test_a_subject_that_far_cuts_is_told_though_the_ground_runs_on():
    scene = fl.load(CASES / "scenes" / "fine-ground-to-the-horizon.toml").set("projection.far", 6.2)
    assert [(finding.code, finding.objects) for finding in fl.check(scene)] == [("clipped-far", (1,))]


def test_a_cause_that_was_not_seen_is_only_a_possibility():
    assert "one possible cause" in fl.check(changed(projection__aspect=1), (800, 600))[0].message
    assert not any("units" in finding.message for finding in fl.check(changed(projection__fov_y=179.97)))


def test_a_floor_at_eye_height_is_explained():
    scene = flat({"mesh": "plane", "rotation": (-90, 0, 0)})
    (finding,) = fl.check(scene)
    assert "edge on" in finding.message
    assert is_visible(finding.fix.scene)


def test_an_error_hides_no_wrong_aspect_and_comes_before_it():
    assert problems(changed(projection__fov_y=3437.75, projection__aspect=1)) == ["angle-unit", "aspect-mismatch"]
    assert problems(changed(projection__far=2, projection__aspect=1)) == ["clipped-far", "aspect-mismatch"]


def test_consequences_are_folded_under_their_cause():
    cause, effect, *_ = fl.check(changed(projection__fov_y=180))
    assert (cause.code, cause.caused_by, effect.caused_by) == ("fov-out-of-range", None, cause.code)


def test_two_mistakes_are_two_causes_and_fix_mends_both(cli):
    spoiled = ["--set", "projection.aspect=1", "--set", "state.depth_test=false"]
    result = json.loads(cli("check", *spoiled, "--json", "--fix", "ok.toml", status=1))
    assert [(each["code"], each["caused_by"]) for each in result["findings"]] == [
        ("aspect-mismatch", None),
        ("no-depth-test", None),
    ]
    assert "Integer division" in result["findings"][0]["message"]
    assert result["findings"][1]["fix"]["line"] == "glEnable(GL_DEPTH_TEST);"
    assert fl.load("ok.toml") == fl.Scene()


def test_fix_says_what_it_could_not_mend(cli):
    corners = [(-1, -1, 0), (1, -1, 0), (0, 1, 0)]
    twins = fl.Mesh(corners, [(0, 1, 2)] * 2, face_colors=[(255, 0, 0), (0, 255, 0)])
    fl.save(fl.Scene(objects=[{"mesh": twins}]), "twins.toml")
    assert "Still wrong:\nwarning coplanar" in cli("check", "twins.toml", "--fix", "ok.toml", status=1)
    assert Path("ok.toml").exists()


def test_findings_hold_still_as_the_cube_spins():
    scene = changed(projection__near=3.25)  # only a corner reaches it, now and then
    assert {tuple(each.code for each in fl.check(scene, time=time)) for time in range(12)} == {("clipped-near",)}


def test_a_pixels_history_says_when_rounding_lost_the_nearer_surface():
    objects = [{"mesh": "plane", "name": name, "position": (0.1, 0, z)} for name, z in (("wall", 0), ("poster", 1e-9))]
    history = pixel_history(frame_of(flat(*objects, state__depth_bits=16), (101, 101)), (50, 50))
    assert "both round to the same 16 bits" in history.hits[1].why


def test_a_pixels_history_gives_every_fate_in_draw_order():
    heights = {"clipped": 3.5, "overwritten": 0, "culled": 2, "visible": 1, "failed": -1}
    objects = [
        {"mesh": "plane", "position": (0.1, 0, z), "rotation": (0, 180 * (fate == "culled"), 0)}
        for fate, z in heights.items()
    ]
    scene = flat(*objects, state__cull="back")
    hits = pixel_history(frame_of(scene, (101, 101)), (50, 50)).hits
    assert [hit.fate for hit in hits] == list(heights)
    assert [hit.distance for hit in hits] == pytest.approx([4 - z for z in heights.values()])
    assert hits[-1].stored == pytest.approx((1 - 1 / 3) / (1 - 1 / 10), abs=1e-6)
    assert draw(scene, (101, 101))[50, 50].any()
