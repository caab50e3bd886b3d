"""Hand-written matrices: each cell damaged in each usual way, and valid ones that only look odd."""

from itertools import product

import numpy as np
import pytest
from pyglm import glm

import frustumlab as fl
from frustumlab.analysis.findings import mend
from helpers import BLUE, RED, camera_of, changed, frame_of, problems

SIZE, ASPECT, EYE = (160, 120), 4 / 3, (2, 1.5, 5)
OBJECTS = [{"color": RED, "rotation": (20, 30, 0)}, {"color": BLUE, "position": (0.6, 0, -2)}]
FLIP_Y = np.diag([1, -1, 1, 1])
PERSPECTIVE = np.array(glm.perspective(0.9, ASPECT, 0.5, 50))
ORTHOGRAPHIC = np.array(glm.ortho(-2, 2, -1.5, 1.5, 1, 20))
VIEW = np.array(glm.lookAt(EYE, (0, 0, 0), (0, 1, 0)), float)
GOOD = {
    "perspective": (PERSPECTIVE, "opengl"),
    "perspective 0..1": (np.array(glm.perspectiveRH_ZO(0.9, ASPECT, 0.1, 100)), "metal"),
    "perspective for Vulkan": (FLIP_Y @ np.array(glm.perspectiveRH_ZO(0.9, ASPECT, 1, 10)), "vulkan"),
    "off-axis": (np.array(glm.frustum(-0.5, 0.7, -0.4, 0.5, 1, 30)), "opengl"),
    "orthographic": (ORTHOGRAPHIC, "opengl"),
    "orthographic 0..1": (np.array(glm.orthoRH_ZO(-2, 2, -1.5, 1.5, 1, 20)), "direct3d"),
}


def scene_of(projection=PERSPECTIVE, view=VIEW, objects=OBJECTS, **state):
    return fl.Scene(
        image={"width": SIZE[0], "height": SIZE[1]},
        projection={"kind": "matrix", "rows": projection},
        camera={"kind": "matrix", "rows": view},
        state=state,
        objects=objects,
    )


def damaged(matrix, cell, value):
    matrix = matrix.copy()
    matrix[cell] = value
    return matrix


def moved(matrix, cell, to):
    return damaged(damaged(matrix, cell, 0), to, matrix[cell])


def name_of(cell):
    return f"row {cell[0]}, column {cell[1]} (m[{4 * cell[1] + cell[0]}])"


def covered(scene):
    return fl.render(scene, transparent=True, samples=1)[..., 3] > 0


def first_problem(scene):
    return next(finding for finding in fl.check(scene) if finding.severity != "note")


def is_same_picture(one, other):
    return (np.abs(fl.render(one, samples=1).astype(int) - fl.render(other, samples=1)).max(axis=2) > 8).mean() < 0.002


@pytest.mark.parametrize("is_transposed", [False, True])
@pytest.mark.parametrize("name", [name for name in GOOD if "orthographic" not in name])
@pytest.mark.parametrize(
    ("cell", "damage"),
    [
        ((3, 3), lambda value: 1),
        ((3, 2), lambda value: -value),
        ((3, 2), lambda value: 0),
        ((2, 2), lambda value: -value),
        ((2, 3), lambda value: -value),
        ((0, 0), lambda value: 0),
        ((1, 1), lambda value: 0),
    ],
)
def test_a_damaged_cell_is_named_and_gets_its_value_back(name, cell, damage, is_transposed):
    good, api = GOOD[name]
    bad = damaged(good, cell, damage(good[cell]))
    finding = first_problem(scene_of(bad.T if is_transposed else bad, api=api))
    assert finding.code in ("projection-malformed", "matrix-singular")
    assert f"{name_of(cell)} holds" in finding.message
    assert ("transposed" in finding.message) == is_transposed
    assert np.allclose(finding.fix.scene.projection.rows, good, rtol=1e-5)


@pytest.mark.parametrize("name", GOOD)
def test_no_damage_that_spoils_the_picture_gets_an_all_clear_and_each_is_mended(name):
    good, api = GOOD[name]
    cells = [cell for cell in product(range(4), range(4)) if good[cell] and cell not in ((0, 2), (1, 2))]
    spoiled = [damaged(good, cell, value) for cell in cells for value in (0, -good[cell])]
    spoiled += [moved(good, cell, to) for cell in cells for to in ((cell[0], 3 - cell[1]), cell[::-1]) if not good[to]]
    spoiled += [damaged(good, 2, 0), damaged(good, 2, (0, 0, 1, 0)), damaged(good, 2, -good[2])]
    healthy = scene_of(good, api=api)
    for bad in spoiled:
        scene = scene_of(bad, api=api)
        if not is_same_picture(scene, healthy):
            assert problems(scene), bad
            report = mend(frame_of(scene))[1]
            assert report.problems == [], bad
            assert covered(report.scene).mean() > 0.02, bad


@pytest.mark.parametrize("planes", [(0.1, 100), (1, 10), (0.137, 83.3)])
def test_the_identitys_last_row_under_a_perspective_is_named(planes):
    good = np.array(glm.perspective(0.9, ASPECT, *planes))
    finding = first_problem(scene_of(damaged(good, 3, (0, 0, 0, 1))))
    assert f"{name_of((3, 2))} holds 0 and should hold -1" in finding.message
    assert np.allclose(finding.fix.scene.projection.rows, good)


@pytest.mark.parametrize("name", GOOD)
def test_a_z_row_of_zeros_is_called_that(name):
    good, api = GOOD[name]
    finding = first_problem(scene_of(damaged(good, 2, 0), api=api))
    assert (finding.code, "z row of zeros" in finding.message) == ("projection-malformed", True)


@pytest.mark.parametrize("name", GOOD)
def test_a_matrix_with_every_sign_turned_gets_them_back(name):
    good, api = GOOD[name]
    assert np.allclose(first_problem(scene_of(-good, api=api)).fix.scene.projection.rows, good)


def test_damage_that_gives_another_valid_matrix_is_told_as_what_is_seen():
    assert problems(scene_of(np.array(glm.perspective(0.9, ASPECT, 50, 0.5)))) == ["depth-compare"]
    without_the_2 = damaged(np.array(glm.perspective(0.9, ASPECT, 1, 10)), (2, 3), -10 / 9)
    assert problems(scene_of(without_the_2)) == ["clipped-far"]
    assert problems(scene_of(damaged(PERSPECTIVE, (0, 0), 1))) == ["aspect-mismatch"]
    assert problems(scene_of(np.array(glm.perspective(0.9, ASPECT, -1, 10))))[0] == "near-not-positive"


def oblique(projection, plane):
    corner = np.linalg.inv(projection) @ (np.sign(plane[0]), np.sign(plane[1]), 1, 1)
    return damaged(projection, 2, 2 * np.array(plane) / np.dot(plane, corner) - projection[3])


def turned(degrees, axis):
    return np.array(glm.rotate(glm.radians(degrees), axis), float)


IDENTITY, UNEVEN, BARE = np.eye(4), np.diag([2, 0.5, 1, 1]), [{"color": RED}]
REVERSED = {"api": "direct3d", "depth_func": "greater", "clear_depth": 0}
VALID = {
    **{name: scene_of(matrix, api=api) for name, (matrix, api) in GOOD.items()},
    "infinite": scene_of(np.array(glm.infinitePerspective(0.9, ASPECT, 0.1))),
    "infinite with an epsilon": scene_of(np.array(glm.tweakedInfinitePerspective(0.9, ASPECT, 0.1, 1e-3))),
    "reversed": scene_of(np.array(glm.perspectiveRH_ZO(0.9, ASPECT, 100, 0.1)), **REVERSED),
    "reversed and infinite": scene_of(damaged(PERSPECTIVE, 2, (0, 0, 0, 1)), **REVERSED),
    "oblique": scene_of(oblique(PERSPECTIVE, (0.2, 0.3, -1, -2))),
    "oblique product": scene_of(oblique(PERSPECTIVE, (0.2, 0.3, -1, -2)) @ VIEW, IDENTITY),
    "scaled by a constant": scene_of(PERSPECTIVE * 3),
    "left-handed": scene_of(
        np.array(glm.perspectiveLH_ZO(0.9, ASPECT, 1, 20)),
        np.array(glm.lookAtLH(EYE, (0, 0, 0), (0, 1, 0))),
        api="direct3d",
    ),
    "OpenCV's eye space": scene_of(PERSPECTIVE * (1, -1, -1, 1), np.diag([1, -1, -1, 1]) @ VIEW),
    "jittered": scene_of(damaged(damaged(PERSPECTIVE, (0, 2), 0.0004), (1, 2), -0.0007)),
    "cabinet": scene_of(ORTHOGRAPHIC @ damaged(damaged(IDENTITY, 0, (1, 0, 0.35, 2)), 1, (0, 1, 0.35, 2))),
    "pre-rotated": scene_of(turned(90, (0, 0, 1)) @ np.array(glm.perspective(0.9, 1 / ASPECT, 1, 20))),
    "thin orthographic box": scene_of(np.array(glm.ortho(-2, 2, -1.5, 1.5, 4.5, 6.5)), objects=BARE),
    "mirror's view": scene_of(view=VIEW @ FLIP_Y),
    "scaled view": scene_of(view=VIEW @ np.diag([0.5, 0.5, 0.5, 1])),
    "view with two digits": scene_of(view=VIEW.round(2)),
    "model-view": scene_of(view=VIEW @ turned(170, (1, 0, 0)) @ UNEVEN, objects=BARE),
    "sheared model-view": scene_of(view=VIEW @ UNEVEN @ turned(40, (1, 1, 0)), objects=BARE),
    "product": scene_of(PERSPECTIVE @ VIEW, IDENTITY, cull="back"),
    "product with five digits": scene_of((PERSPECTIVE @ VIEW).round(4), IDENTITY),
    "product with a scale": scene_of(PERSPECTIVE @ VIEW @ UNEVEN, IDENTITY),
    "product that steps back by 1": scene_of(
        PERSPECTIVE @ damaged(IDENTITY, (2, 3), -1), IDENTITY, [{"scale": (0.4, 0.4, 0.4)}]
    ),
    "product from behind": scene_of(PERSPECTIVE @ VIEW @ turned(180, (0, 1, 0)), IDENTITY),
    "orthographic product": scene_of(ORTHOGRAPHIC @ VIEW, IDENTITY, cull="back"),
    "product for Vulkan": scene_of(GOOD["perspective for Vulkan"][0] @ VIEW, IDENTITY, api="vulkan", cull="back"),
    "product as the view": scene_of(IDENTITY, PERSPECTIVE @ VIEW),
    "product as the model": scene_of(IDENTITY, IDENTITY, [{"matrix": PERSPECTIVE @ VIEW}]),
}


@pytest.mark.parametrize("scene", VALID.values(), ids=list(VALID))
def test_a_valid_but_unusual_matrix_raises_no_alarm(scene):
    assert covered(scene).mean() > 0.01
    assert problems(scene) == []


@pytest.mark.parametrize("eye", [EYE, (-3, 1, -6)])
@pytest.mark.parametrize(
    ("code", "changes"),
    [
        ("clipped-far", {"projection__far": 5.6}),
        ("clipped-near", {"projection__near": 5.5}),
        ("behind-camera", {"camera__target": (0, 9, 0), "camera__eye": (0.1, 5, 1)}),
        ("no-depth-test", {"state__depth_test": False}),
        ("inside-out", {"state__cull": "front"}),
        ("near-not-positive", {"projection__near": 0}),
        ("angle-unit", {"projection__fov_y": 0.7854}),
    ],
)
def test_a_product_gets_the_finding_that_its_factors_get(code, changes, eye):
    apart = changed(fl.Scene(objects=OBJECTS), **{"camera__eye": eye} | changes)
    scene = scene_of(camera_of(apart, SIZE).world_to_clip, IDENTITY).replace(state=apart.state)
    assert problems(scene)[0] == problems(apart)[0] == code
    assert mend(frame_of(scene))[1].problems == []


@pytest.mark.parametrize("matrix", [PERSPECTIVE @ VIEW, ORTHOGRAPHIC @ VIEW, GOOD["off-axis"][0] @ IDENTITY])
def test_a_transposed_product_is_called_that(matrix):
    assert problems(scene_of(matrix.T, IDENTITY))[0] == "matrix-transposed"


@pytest.mark.parametrize("is_transposed", [False, True])
def test_each_damaged_cell_of_a_look_at_is_named_and_gets_its_value_back(is_transposed):
    cells = [cell for cell in product(range(3), range(3)) if abs(VIEW[cell]) > 0.2]
    cases = [(cell, value) for cell in cells for value in (0, -VIEW[cell], 2 * VIEW[cell])]
    for cell, value in [*cases, ((3, 3), 0), ((3, 3), -1), ((0, 1), 1)]:
        bad = damaged(VIEW, cell, value)
        finding = first_problem(scene_of(view=bad.T if is_transposed else bad))
        assert (finding.code, f"{name_of(cell)} holds" in finding.message) == ("view-malformed", True)
        assert np.allclose(finding.fix.scene.camera.rows, VIEW, atol=1e-5)


def look_at_from(axes, translation=None):
    view = np.eye(4)
    view[:3, :3] = axes
    view[:3, 3] = -view[:3, :3] @ EYE if translation is None else translation
    return view


RIGHT, UP, BACK = VIEW[:3, :3]


@pytest.mark.parametrize(
    "view",
    [
        look_at_from([RIGHT, UP, BACK], np.negative(EYE)),
        look_at_from([RIGHT, (0, 1, 0), BACK]),
        look_at_from([RIGHT, UP * 5.6, BACK * 5.6]),
        look_at_from([RIGHT * 0.96, UP * 0.96, BACK]),
    ],
    ids=["translation not rotated", "up as given", "forward not normalised", "right not normalised"],
)
def test_a_faulty_look_at_is_mended_to_the_one_that_was_meant(view):
    finding = first_problem(scene_of(view=view))
    assert finding.code == "view-malformed"
    assert np.allclose(finding.fix.scene.camera.rows, VIEW, atol=1e-5)


def test_a_translation_that_was_not_rotated_is_found_where_the_aim_is_above_the_subject():
    meant = np.array(glm.lookAt(EYE, (0, 0.7, 0), (0, 1, 0)), float)
    finding = first_problem(scene_of(view=look_at_from(meant[:3, :3], np.negative(EYE))))
    assert np.allclose(finding.fix.scene.camera.rows, meant, atol=1e-5)


def test_a_negative_scale_after_the_look_at_flips_the_picture():
    finding = first_problem(scene_of(view=FLIP_Y @ VIEW))
    assert finding.code == "picture-flipped"
    assert np.allclose(finding.fix.scene.camera.rows, VIEW)


def test_a_product_too_large_for_floats_is_not_scaled_into_range():
    scene = scene_of(PERSPECTIVE @ VIEW * 5e37, IDENTITY, [{"position": (0, 0, -9)}])
    assert "matrix-not-finite" in problems(scene)
