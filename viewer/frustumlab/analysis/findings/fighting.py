"""Findings where surfaces are too close for the depth buffer, or for any."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.findings.fixes import closest_distance, planes_fix, roomy_far, roomy_near, state_fix
from frustumlab.analysis.findings.model import Finding, Fix
from frustumlab.analysis.findings.survey import Moment, Survey
from frustumlab.analysis.precision import buffer_name, curing_near, has_precision, safe_gap, smallest_gap
from frustumlab.camera.lens import Lens
from frustumlab.common.numbers import brief, round_down, round_up
from frustumlab.geometry import linalg
from frustumlab.geometry.linalg import Array
from frustumlab.scene.settings import cleared_depth, is_testing_depth

_SUBPIXELS = 256  # vertices snap to this grid, which tilts a triangle's depths a little


def close_surfaces(survey: Survey) -> Iterator[Finding]:
    lens, state = survey.frame.lens, survey.scene.state
    funcs = ("less", "lequal") if survey.frame.nearer_is_less else ("greater", "gequal")
    if not has_precision(lens) or not (is_testing_depth(state) and state.depth_write) or state.depth_func not in funcs:
        return
    found: dict[str, Finding] = {}
    for moment in survey:
        for finding in _in_moment(survey, moment, lens):
            if finding.code not in found or (found[finding.code].severity == "note" != finding.severity):
                found[finding.code] = finding
    yield from sorted(found.values(), key=lambda finding: finding.code)


def _blur(moment: Moment, lens: Lens, rows: Array) -> Array:
    """How far float vertices and snapping move a surface along the ray, whatever the depth buffer."""
    point, frame = moment.fragments.point_eye[rows], moment.frame
    reach = np.linalg.norm(point, axis=1)
    ray = point / reach[:, None] if lens.perspective else np.array([0, 0, 1.0])
    cosine = np.abs((moment.fragments.normal_eye[rows] * ray).sum(axis=1)).clip(0.02, 1)
    pixel = abs(lens.top - lens.bottom) / frame.size[1] * (moment.distance[rows] if lens.perspective else 1)
    return np.asarray(
        (3e-7 * (reach + linalg.length(frame.view[:3, 3])) + pixel * np.sqrt(1 - cosine**2) / _SUBPIXELS) / cosine
    )


def _in_moment(survey: Survey, moment: Moment, lens: Lens) -> Iterator[Finding]:
    state = survey.scene.state
    front, back = moment.nearest_pairs()
    differ = moment.look_different(front, back)
    front, back = front[differ], back[differ]
    distance, gap = moment.distance[front], moment.distance[back] - moment.distance[front]
    coincide = (gap <= _blur(moment, lens, front)) & (moment.cosine(front, back) > 0.9999)
    safe, step = safe_gap(lens, state.depth_bits, distance), smallest_gap(lens, state.depth_bits, distance)
    # Rounding alone can only make a tie, and a tie is harmless if the nearer surface wins it.
    wins_ties = (front > back) == state.depth_func.endswith("equal")
    fights = ~coincide & (gap < np.where(wins_ties, safe - step, safe))

    def patch(chosen: Array) -> tuple[Array, Array]:
        within = moment.patches(front[chosen])
        return front[chosen][within], back[chosen][within]

    if len((pair := patch(coincide))[0]):
        who, objects = _who(survey, moment, *pair)
        message = (
            f"{who} lie in the same plane, so rounding picks the winner of each pixel. No near plane or buffer can"
            " help: move them apart."
        )
        yield Finding(
            "coplanar",
            "warning",
            message,
            _separation(survey, moment, lens, *pair),
            objects,
            region=moment.region(pair[0]),
        )
    if len((pair := patch(fights))[0]):
        yield _fighting(survey, moment, lens, *pair)
    elif len((pair := patch(~coincide & (gap < safe)))[0]):
        finding = _fighting(survey, moment, lens, *pair)
        yield replace(finding, severity="note", message=finding.message + " For now the draw order hides it.")
    nearest = moment.nearest(moment.is_drawn)
    lost = nearest[moment.winner[moment.fragments.sample[nearest]] < 0]
    if cleared_depth(state) == survey.frame.nearer_is_less and moment.patches(lost).any():
        message = (
            f"With near = {brief(lens.near)}, the depth of {survey.names(moment.objects(lost))} rounds to the clear"
            f" value in a {buffer_name(survey.frame)} buffer, so it fails the test against the empty background."
        )
        fix = planes_fix(
            survey,
            max(lens.near, roomy_near(survey)),
            max(lens.far, roomy_far(survey, float(moment.distance[lost].max()))),
        )
        yield Finding("z-fighting", "error", message, fix, moment.objects(lost), ("near",), moment.region(lost))


def _who(survey: Survey, moment: Moment, front: Array, back: Array) -> tuple[str, tuple[int, ...]]:
    row = len(front) // 2
    objects = tuple(dict.fromkeys(int(moment.fragments.object[rows[row]]) for rows in (front, back)))
    return ("Two surfaces of " if len(objects) == 1 else "") + survey.names(objects), objects


def _fighting(survey: Survey, moment: Moment, lens: Lens, front: Array, back: Array) -> Finding:
    bits, (who, objects) = survey.scene.state.depth_bits, _who(survey, moment, front, back)
    distances, gaps = moment.distance[front], moment.distance[back] - moment.distance[front]
    worst = np.argsort(gaps / safe_gap(lens, bits, distances))[len(gaps) // 10]
    distance, gap = float(distances[worst]), max(float(gaps[worst]), 1e-300)
    closest = closest_distance(survey)
    cause = f"near = {brief(lens.near)}" if lens.perspective else f"near to far spanning {brief(lens.far - lens.near)}"
    message = (
        f"{who} are {brief(gap, 2)} apart at distance {brief(distance, 3)}, where a {buffer_name(survey.frame)} depth"
        f" buffer with {cause} cannot tell apart less than {brief(float(safe_gap(lens, bits, distance)), 2)}."
    )

    def cures(near: float, far: float, with_bits: int) -> bool:
        return near < far and bool(safe_gap(replace(lens, near=near, far=far), with_bits, distance) < gap / 1.2)

    near, highest = curing_near(lens, bits, distance, gap), max(lens.near, round_down(0.95 * closest, 2))
    tight_far = min(lens.far, roomy_far(survey))
    fix: Fix | None
    if near is not None and near <= highest:
        fix = planes_fix(survey, near)
        message += (
            f" Raise near to {brief(near)} (nothing is closer than {brief(closest, 2)})"
            + ", or use 24 bits" * (bits == 16 and cures(lens.near, lens.far, 24))
            + "."
        )
    elif bits == 16 and cures(lens.near, lens.far, 24):
        fix = state_fix(survey, "Use a 24-bit depth buffer", depth_bits=24)
    elif cures(highest, tight_far, bits) or (bits == 16 and cures(highest, tight_far, 24)):
        fix = planes_fix(survey, highest, tight_far)
    else:
        fix = _separation(survey, moment, lens, front, back)
        message += " No near plane is enough: move them apart, or use reversed z with a float buffer."
    return Finding("z-fighting", "warning", message, fix, objects, ("near",), moment.region(front))


def _separation(survey: Survey, moment: Moment, lens: Lens, front: Array, back: Array) -> Fix | None:
    """Lift the smaller object, which is the poster and not the wall, towards the eye."""
    row, frame, fragments = len(front) // 2, survey.frame, moment.fragments
    items = [item for item in frame.placed if item.index in (fragments.object[front[row]], fragments.object[back[row]])]
    if len(items) < 2:
        if survey.scene.state.cull == "none" and fragments.is_front[front[row]] != fragments.is_front[back[row]]:
            return state_fix(survey, "Cull back faces", cull="back")  # two sides of one sheet
        return None
    item = min(reversed(items), key=lambda each: each.sphere[1])
    needed = safe_gap(lens, survey.scene.state.depth_bits, moment.distance[front]) + _blur(moment, lens, front)
    lift = round_up(max(4 * float(needed.max()), 1e-3 * item.sphere[1]))
    normal = fragments.normal_eye[front[row]]
    away = fragments.point_eye[front[row]] if lens.perspective else frame.distance(np.eye(3))
    direction = linalg.unit(linalg.inverse(frame.view)[:3, :3] @ (normal * -np.sign(normal @ away)))
    if not (linalg.is_finite(direction) and lift < 1e30):
        return None
    scene = survey.scene.set(
        f"objects.{item.index}.position", linalg.as_vector(item.object.position + lift * direction, 9)
    )
    line = "glEnable(GL_POLYGON_OFFSET_FILL); glPolygonOffset(-1, -1);  // while drawing it, or move it"
    return Fix(
        f"Move {survey.names((item.index,))} out by {brief(lift)}",
        scene,
        line if survey.scene.state.api == "opengl" else f"position += normal * {brief(lift)};  // or a depth bias",
    )
