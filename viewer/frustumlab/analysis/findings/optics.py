"""Findings in the projection's numbers: planes, angle, aspect and API."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.fixes import planes_fix, projection_fix, roomy_far, roomy_near
from frustumlab.analysis.findings.model import Finding, Severity
from frustumlab.analysis.findings.survey import Survey
from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.camera.decode_projection import USUAL_ANGLES, candidates, degrees_taken_as_radians
from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Frustum, Intrinsics, Perspective, Projection, ProjectionMatrix
from frustumlab.common.numbers import brief, round_down, significant
from frustumlab.geometry.linalg import as_rows


def near_not_positive(survey: Survey) -> Iterator[Finding]:
    lens, projection = survey.frame.lens, survey.scene.projection
    if lens is None or not lens.perspective:
        return
    near, far = lens.near, lens.far
    if isinstance(projection, ProjectionMatrix):
        if candidates(survey.frame.projection):
            return
        near, far = sorted((near if math.isfinite(near) else 0.0, far))  # a negative near reads as reversed z
    if not near <= 0:
        return
    if near:
        message = (
            f"Near is {brief(near)}. Near and far are distances in front of the eye, not z coordinates, so both must be"
            " positive."
        )
    elif isinstance(projection, Frustum):
        message = (
            "Near is 0, so the frustum's sides, which lie on the near plane, are at the eye itself. Nothing is drawn."
        )
    else:
        message = "Near is 0, so every point gets the far plane's depth, and the depth test cannot tell anything apart."
    new_near, new_far = (-near, -far) if far < near < 0 else (roomy_near(survey), far)
    if isinstance(projection, Frustum) and not near:
        new_near = round_down(abs(projection.top - projection.bottom)) or new_near
    new_far = new_far if new_far > new_near else roomy_far(survey, new_near)
    fix = planes_fix(survey, new_near, new_far)
    if isinstance(projection, ProjectionMatrix):
        mended = replace(lens, near=new_near, far=new_far, reversed_z=False).matrix()
        fix = projection_fix(
            survey,
            f"Set near to {brief(new_near)}",
            ProjectionMatrix(rows=as_rows(mended)),
            f"zNear = {brief(new_near)};",
        )
    yield Finding("near-not-positive", "error", message, fix, places=("near", "eye"))


def near_far_order(survey: Survey) -> Iterator[Finding]:
    lens, state = survey.frame.lens, survey.scene.state
    if lens is None or isinstance(survey.scene.projection, ProjectionMatrix) or lens.near < lens.far:
        return
    severity: Severity = "error"
    near, far = brief(lens.near), brief(lens.far)
    if lens.near == lens.far:
        message = f"Near and far are both {near}. The matrix divides by far - near, so nothing is drawn."
        fix = planes_fix(survey, min(lens.near, roomy_near(survey)), roomy_far(survey, lens.near))
    elif lens.perspective and lens.far <= 0:
        message = f"Far is {far}, at or behind the eye. It is a distance, and must be more than near, {near}."
        fix = planes_fix(survey, far=-lens.far if -lens.far > lens.near else roomy_far(survey, lens.near))
    else:
        message = f"Near, {near}, lies beyond far, {far}, so depth runs backwards and far things hide near ones."
        fix = planes_fix(survey, lens.far, lens.near)
        if state.depth_func in (("less", "lequal") if survey.frame.nearer_is_less else ("greater", "gequal")):
            severity, message = (
                "note",
                f"Near, {near}, lies beyond far, {far}. That reverses z, and the depth function matches it.",
            )
            fix = replace(
                fix, scene=fix.scene.set("projection.reversed_z", not lens.reversed_z), label="Say so with reversed z"
            )
    yield Finding("near-far-order", severity, message, fix, places=("near", "far"))


def _with_fov(survey: Survey, fov_y: float) -> Projection:
    projection, lens = survey.scene.projection, survey.frame.lens
    if isinstance(projection, Perspective):
        return projection.replace(fov_y=fov_y)
    assert lens is not None
    top = math.tan(math.radians(fov_y) / 2)
    return ProjectionMatrix(
        rows=as_rows(replace(lens, left=-top * lens.aspect, right=top * lens.aspect, bottom=-top, top=top).matrix())
    )


def angle_unit(survey: Survey) -> Iterator[Finding]:
    frame, lens, projection = survey.frame, survey.frame.lens, survey.scene.projection
    if (
        lens is None
        or not (lens.perspective and lens.is_symmetric)
        or not isinstance(projection, Perspective | ProjectionMatrix)
    ):
        return
    fov = projection.fov_y if isinstance(projection, Perspective) else abs(lens.fov_y)
    low, high = USUAL_ANGLES
    if low <= math.degrees(fov) <= high + 20:
        meant = significant(math.degrees(fov), 3)
        # A telephoto lens has such an angle too, but then its subject fits the picture.
        extents = [np.ptp(frame.window_bounds(item), axis=0).max() / max(frame.size) for item in frame.placed]
        if max(extents, default=0) > 3 and (not extents or np.median(extents) > 1.5):
            message = (
                f"The field of view is {brief(fov)}°, which shows only a speck of the scene. {brief(fov)} radians is "
                f"{brief(meant)}°: radians went to a function that takes degrees, such as gluPerspective."
            )
            fix = projection_fix(
                survey,
                f"Set the fov to {brief(meant)}°",
                _with_fov(survey, meant),
                f"fovy = {brief(meant)};  // degrees",
            )
            yield Finding("angle-unit", "error", message, fix, places=("sides",))
            return
    degrees = degrees_taken_as_radians(lens)
    if low <= (radians := math.radians(fov)) <= high and abs(radians - round(radians)) < 0.002:
        degrees = round(radians)  # a fov such as 3437.75, typed with too few digits for the matrix to tell
    if degrees and not 0 < abs(fov) < 3:
        effect = f"comes to {brief(abs(lens.fov_y))}°" + ", with the picture upside down" * (lens.right < 0)
        message = (
            f"The matrix is what {degrees} radians gives, which {effect}. Degrees went to a function that takes"
            " radians, such as glm::perspective."
        )
        fix = projection_fix(
            survey,
            f"Set the fov to {degrees}°",
            _with_fov(survey, degrees),
            f"glm::perspective(glm::radians({degrees}.0f), aspect, zNear, zFar)",
        )
        yield Finding("angle-unit", "error" if lens.right < 0 else "warning", message, fix, places=("sides",))


def fov_out_of_range(survey: Survey) -> Iterator[Finding]:
    projection = survey.scene.projection
    if not isinstance(projection, Perspective) or 0 < projection.fov_y < 180:
        return
    fov, half = projection.fov_y, projection.fov_y % 360
    effects: dict[float, str] = {
        0: "is 0, and the matrix divides by it",
        180: "is infinite, so everything shrinks to a point",
    }
    effect = effects.get(
        half, "is negative, so the picture is upside down" if half > 180 else f"is the same as for {brief(half)}°"
    )
    mended = -fov if 0 < -fov < 180 else 45.0
    message = f"The field of view is {brief(fov)}°, and must be between 0 and 180. The tangent of its half {effect}."
    fix = projection_fix(survey, f"Set the fov to {brief(mended)}°", projection.replace(fov_y=mended))
    yield Finding("fov-out-of-range", "error", message, fix, places=("sides",))


def api_mismatch(survey: Survey) -> Iterator[Finding]:
    frame, lens, camera = survey.frame, survey.frame.lens, survey.scene.camera
    if (
        lens is None
        or not isinstance(survey.scene.projection, ProjectionMatrix)
        or not (readings := candidates(frame.projection))
    ):
        return
    meant, api = readings[0].lens, API_NAMES[survey.scene.state.api]
    # A flipped glOrtho for 2D drawing, or an up vector that points down, is on purpose.
    on_purpose = not (lens.perspective or lens.is_symmetric) or (isinstance(camera, LookAt) and camera.up == (0, -1, 0))
    flipped = meant.rules.y_down != frame.rules.y_down and lens.right > lens.left and not on_purpose
    other_range = meant.rules.zero_to_one != frame.rules.zero_to_one and (
        len(readings) == 1 or readings[1].oddness - readings[0].oddness > 1.5
    )
    if not (flipped or other_range):
        return
    causes, lines, loses_picture = [], [], False
    if flipped:
        causes.append(
            f"This matrix is for y {'down' if meant.rules.y_down else 'up'}, but in {api} y points"
            f" {'down' if frame.rules.y_down else 'up'}, so the picture is upside down."
        )
        lines.append("projection[1][1] *= -1;" if frame.rules.y_down else "// remove: projection[1][1] *= -1;")
    if other_range:
        plane = "far" if meant.reversed_z else "near"
        actual = getattr(lens, plane)
        moved = (
            f"moves from {brief(getattr(meant, plane))} to {brief(actual)}"
            if actual > 0 or not lens.perspective
            else "is lost"
        )
        causes.append(
            f"Its depth runs over {meant.rules.depth_range}, but {api} clips at {frame.rules.depth_range}, so the"
            f" {plane} plane {moved}."
        )
        lines.append(("" if frame.rules.zero_to_one else "// remove: ") + "#define GLM_FORCE_DEPTH_ZERO_TO_ONE")
        loses_picture = any(
            ((m.fate == Fate.clipped) & (m.distance > meant.near) & (m.distance < meant.far)).any() for m in survey
        )
    rules = replace(frame.rules, y_down=frame.rules.y_down if flipped else meant.rules.y_down)
    mended = replace(meant, rules=rules) if other_range else replace(meant, rules=rules, near=lens.near, far=lens.far)
    fix = projection_fix(
        survey, f"Rebuild the matrix for {api}", ProjectionMatrix(rows=as_rows(mended.matrix())), "\n".join(lines)
    )
    yield Finding(
        "api-mismatch", "error" if flipped or loses_picture else "note", " ".join(causes), fix, places=("near",)
    )


def aspect_mismatch(survey: Survey) -> Iterator[Finding]:
    frame, lens, projection = survey.frame, survey.frame.lens, survey.scene.projection
    if lens is None or not frame.is_drawable or not frame.placed:
        return
    # A calibration's pixels need not be square; only another image shape stretches it.
    aspect = projection.width / projection.height if isinstance(projection, Intrinsics) else lens.aspect
    stretch, (width, height) = frame.aspect / aspect if aspect else math.nan, frame.size
    mirrored = isinstance(projection, Perspective) and (projection.aspect or 0) < 0
    if not mirrored and not abs(math.log(stretch)) > 0.015 + 1 / min(frame.size):
        return
    how = f"{brief(max(stretch, 1 / stretch), 3)} times too {'wide' if stretch > 1 else 'tall'}"
    message = (
        f"The projection's aspect is {brief(aspect)}, but the image is {width}x{height}, or {brief(frame.aspect)}, so"
        f" everything is {how}."
    )
    if mirrored:
        message = "The aspect is negative, so the picture is mirrored."
    elif math.isclose(aspect, width // height, rel_tol=1e-3):
        message += f" Integer division does that: {width} / {height} is {width // height}."
    elif math.isclose(aspect, height / width, rel_tol=1e-2):
        message += " It is height / width, where width / height is wanted."
    line, label = "aspect = (float) width / height;", "Match the image's aspect"
    if isinstance(projection, Intrinsics):
        mended: Projection = projection.replace(
            width=width,
            height=height,
            cx=None,
            cy=None,
            fx=projection.fx * height / projection.height,
            fy=projection.fy * height / projection.height,
        )
        line = f"glViewport(0, 0, {projection.width}, {projection.height});  // or scale K with the image"
    elif isinstance(projection, ProjectionMatrix):
        mended = ProjectionMatrix(rows=as_rows(frame.projection / [[stretch], [1], [1], [1]]))
    elif isinstance(projection, Perspective):
        mended = projection.replace(aspect=None)
    elif lens.is_symmetric:
        mended = projection.replace(left=None, right=None)
    else:
        scale = projection.near if lens.perspective else 1.0
        middle, half = (lens.left + lens.right) * scale / 2, (lens.right - lens.left) * scale * stretch / 2
        mended = projection.replace(left=significant(middle - half, 6), right=significant(middle + half, 6))
    yield Finding("aspect-mismatch", "warning", message, projection_fix(survey, label, mended, line), places=("sides",))
